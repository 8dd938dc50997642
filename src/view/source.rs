//! Lines of source, to go above the instructions that came from them.

use std::{cell::RefCell, ptr, rc::Rc};

use super::{Options, marks::Shown};
use crate::{
    analysis::source::{Sources, own},
    base::{
        Error,
        text::{Table, Text, mix},
    },
    model::{Accent, AccentKind, Line, Location, Look, Module, Part},
    syntax::{Language, highlight, scope::Span},
};

pub(super) struct SourceLines<'a> {
    sources: Sources<'a>,
    /// Whether to write out what each instruction was inlined from, and not leave it to a tooltip.
    spells_chains: bool,
    /// For each module, the function that was asked about last.
    functions: RefCell<Vec<Located>>,
    /// The files of which it has been said why they are not shown.
    excused: RefCell<Table>,
}

struct Located {
    /// The module's address and the function's index.
    key: (usize, usize),
    /// By the numbers of their lines.
    origins: Vec<(usize, Rc<Origin>)>,
}

struct Origin {
    /// The same for two instructions that go under one line of source, and 0 for none.
    key: u64,
    file: u64,
    /// The same in every stage of a program.
    place: Option<u64>,
    heading: String,
    tooltip: String,
    text: Result<(String, Language), &'static str>,
}

/// The line of source that was shown last, so that a run of instructions gets it once.
#[derive(Clone, Copy, Default)]
pub(super) struct Latest(u64);

impl<'a> SourceLines<'a> {
    /// Fails if nothing that is `shown` has a location.
    pub fn new(options: &'a Options, shown: &[Shown<'a>]) -> Result<Self, Error> {
        let mut has_any = false;
        for Shown { module, parts, .. } in shown {
            module.prepare_for_source();
            for function in module.functions() {
                let next = parts.iter().find(|part| {
                    part.bytes.start < function.bytes.end && function.bytes.start < part.bytes.end
                });
                if next.is_some() {
                    module.locate(&Part::of(function), &mut |_, _| has_any = true);
                }
                if has_any {
                    let (functions, excused) = <_>::default();
                    return Ok(Self {
                        sources: options.sources(),
                        spells_chains: options.source_line.is_some(),
                        functions,
                        excused,
                    });
                }
            }
        }
        Err(Error::NoLocations)
    }

    /// The comment to go above the line with this `number`, if it starts a run.
    pub fn above(
        &self,
        module: &Module,
        number: usize,
        latest: &mut Latest,
    ) -> Option<Line<'static>> {
        let origin = self.origin(module, number)?;
        if std::mem::replace(&mut latest.0, origin.key) == origin.key {
            return None;
        }
        let comment = module.structure().lexicon().as_comment(&origin.heading);
        let mut line = match &origin.text {
            Ok((text, language)) => prefixed(&format!("{comment}  "), text.trimmed(), language),
            Err("") => return Some(Line::remark(comment, Look::Faint)),
            Err(why) if self.excused.borrow_mut().insert(origin.file, 0).is_none() => {
                Line::remark(format!("{comment}  ({why})"), Look::Note)
            }
            Err(_) => Line::remark(comment.clone(), Look::Faint),
        };
        line.accents.push(Accent {
            range: 0..comment.len(),
            kind: AccentKind::Tooltip(origin.tooltip.as_str().into()),
        });
        Some(line)
    }

    pub fn is_located(&self, module: &Module, number: usize) -> bool {
        self.origin(module, number).is_some_and(|origin| origin.key != 0)
    }

    pub fn place(&self, module: &Module, number: usize) -> Option<u64> {
        self.origin(module, number)?.place
    }

    fn origin(&self, module: &Module, number: usize) -> Option<Rc<Origin>> {
        let index = module.functions().partition_point(|function| function.lines.end < number);
        let (function, key) =
            (module.functions().get(index)?, (ptr::from_ref(module).addr(), index));
        let mut known = self.functions.borrow_mut();
        if !known.iter().any(|own| own.key == key) {
            let mut origins = Vec::<(usize, Rc<Origin>)>::new();
            module.locate(&Part::of(function), &mut |line, chain| {
                origins.push((line.first_line, self.describe(chain, module, &function.name).into()))
            });
            // An instruction with no location must not seem to be from the line above it.
            let (part, structure, count) = (Part::of(function), module.structure(), origins.len());
            let nowhere = Rc::new(Origin {
                key: 0,
                file: 0,
                place: None,
                heading: "no line of source".into(),
                tooltip: String::new(),
                text: Err(""),
            });
            for (number, line) in (part.first_line..).zip(part.text(&module.source).whole_lines()) {
                if origins[..count].binary_search_by_key(&number, |(own, _)| *own).is_err()
                    && structure.operation(structure.lexicon().code(line).trimmed()).is_some()
                {
                    origins.push((number, nowhere.clone()));
                }
            }
            origins.sort_by_key(|(number, _)| *number);
            known.retain(|own| own.key.0 != key.0);
            known.push(Located { key, origins });
        }
        let origins = &known.iter().find(|own| own.key == key)?.origins;
        Some(origins[origins.binary_search_by_key(&number, |(own, _)| *own).ok()?].1.clone())
    }

    fn describe(&self, chain: &[Location], module: &Module, function: &str) -> Origin {
        let location = own(chain);
        let inlined = (chain.len() > 1).then(|| {
            chain.iter().map(Location::to_string).collect::<Vec<_>>().join(", inlined at ")
        });
        let heading =
            inlined.clone().filter(|_| self.spells_chains).unwrap_or_else(|| location.to_string());
        let text = self.sources.line(location, module.input.as_ref());
        let key = [&*heading, function, text.as_ref().map_or("", |(text, _)| text)]
            .iter()
            .fold(0, |key, part| mix(key, part.hashed()));
        Origin {
            key,
            file: location.file.path.hashed(),
            place: Some(place_key(location.file.path, location.line)),
            heading,
            tooltip: inlined.unwrap_or_else(|| location.file.path.into()),
            text,
        }
    }
}

/// Stands for a line of source. Each stage may know the file by another path.
pub(super) fn place_key(path: &str, line: usize) -> u64 {
    mix(path.rsplit(['/', '\\']).next().unwrap_or(path).hashed(), line as u64)
}

/// Some words of our own, and then a line of `code`, highlighted.
pub(super) fn prefixed(words: &str, code: &str, language: &Language) -> Line<'static> {
    prefixed_with_spans(words, code, &highlight::spans(language.grammar(), code), 0)
}

/// The same with the `spans` of a text in which the code starts at `offset`.
pub(super) fn prefixed_with_spans(
    words: &str,
    code: &str,
    spans: &[Span],
    offset: usize,
) -> Line<'static> {
    let mut line = Line::remark(words.into(), Look::Faint);
    line.text.to_mut().push_str(code);
    line.spans = Some(Span::within(spans, offset..offset + code.len(), words.len()).collect());
    line
}
