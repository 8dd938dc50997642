//! The lines of source that instructions came from.

use std::{fmt, str::FromStr};

use super::{Module, Part};
use crate::{
    base::{
        Error,
        text::{Table, Text},
        words::push_new,
    },
    syntax::structure::{FileFact, OriginFact, SourceFile, Subject},
};

/// A place in a source file. A column that is not known is 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Location<'a> {
    pub file: SourceFile<'a>,
    pub line: usize,
    pub column: usize,
}

/// A line of source that was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SourceLine {
    pub file: String,
    pub line: usize,
}

/// Where the facts that have names are. Each is read when an instruction leads to it.
pub(crate) struct Origins(Table);

/// Bounds the facts that are followed from one instruction, which may refer to each other.
const MOST_FACTS: usize = 256;

impl Origins {
    pub(super) fn find(module: &Module) -> Self {
        let (mut offsets, structure) = (Table::default(), module.structure());
        for line in module.text().whole_lines() {
            if let Some(name) = structure.origin_name(line) {
                offsets.entry(name).or_insert(module.source.offset_of(line) as u32);
            }
        }
        Self(offsets)
    }
}

impl Module {
    /// Gives `found` each line of a function in `part` that has a location, followed by those of
    /// the calls that it was inlined through.
    pub fn locate<'a>(&'a self, part: &Part, found: &mut dyn FnMut(Part, &[Location<'a>])) {
        // A location that is in force where the part starts may have been given above it.
        let from = self.function_at(part.bytes.start).map_or(part.clone(), Part::of);
        // So may that of an operation with regions be given below it.
        let to = self
            .function_at(part.bytes.end.saturating_sub(1))
            .map_or(part.bytes.end, |own| own.bytes.end);
        let text = &self.source[from.bytes.start..to.max(from.bytes.start)];
        let (mut current, mut open, mut lines) = ((usize::MAX, Vec::new()), Vec::new(), Vec::new());
        // The earlier lines of an instruction whose location is on its last.
        let mut instruction = Vec::new();
        for (first_line, text) in (from.first_line..).zip(text.whole_lines()) {
            let (start, code) = (self.source.offset_of(text), text.trimmed());
            let Some(function) = self.function_at(start) else { continue };
            let line = Part { bytes: start..start + text.len(), first_line };
            let opener = if code.starts_with('}') { open.pop() } else { Some(line.clone()) };
            open.extend(opener.clone().filter(|_| code.ends_with('{')));
            if !self.structure().continues(code) {
                instruction.clear();
            }
            match self.structure().origin(code) {
                Some(fact) => match fact.of {
                    Subject::Following => current = (function.bytes.start, self.locations(fact)),
                    Subject::Instruction => {
                        let locations = self.locations(fact);
                        let own = instruction.drain(..).chain([line]);
                        lines.extend(own.map(|line| (line, locations.clone())));
                    }
                    Subject::Region => lines.push((opener.unwrap_or(line), self.locations(fact))),
                    Subject::Name(_) => {}
                },
                None if current.0 == function.bytes.start && self.structure().is_code(code) => {
                    lines.push((line, current.1.clone()))
                }
                None => instruction.push(line),
            }
        }
        lines.sort_by_key(|(line, _)| line.first_line);
        for (line, locations) in lines {
            if part.bytes.contains(&line.bytes.start) && !locations.is_empty() {
                found(line, &locations);
            }
        }
    }

    /// The lines in `parts` that came from the `wanted` line of source.
    pub fn parts_from(&self, parts: &[Part], wanted: &SourceLine) -> Result<Vec<Part>, Error> {
        let (mut kept, mut files) = (Vec::new(), Vec::new());
        for part in parts {
            self.locate(part, &mut |line, locations| {
                for location in locations {
                    push_new(&mut files, location.file.path);
                }
                if locations.iter().any(|location| location.is_on(&wanted.file, wanted.line)) {
                    line.push_to(&mut kept);
                }
            });
        }
        match (&kept[..], &files[..]) {
            (_, []) => Err(Error::NoLocations),
            ([], _) => Err(Error::UnknownSourceLine {
                file: wanted.file.clone(),
                line: wanted.line,
                known: files,
            }),
            _ => Ok(kept),
        }
    }

    fn locations<'a>(&'a self, fact: OriginFact<'a>) -> Vec<Location<'a>> {
        let (mut locations, mut facts) = (Vec::new(), vec![fact]);
        for _ in 0..MOST_FACTS {
            let Some(fact) = facts.pop() else { break };
            for (file, line, column) in fact.places.into_iter().filter(|(_, line, _)| *line > 0) {
                locations.extend(self.file(file).map(|file| Location { file, line, column }));
            }
            facts.extend(fact.refers.iter().rev().filter_map(|name| self.named_origin(*name)));
        }
        locations
    }

    fn file<'a>(&'a self, mut file: FileFact<'a>) -> Option<SourceFile<'a>> {
        for _ in 0..MOST_FACTS {
            match file {
                FileFact::Is(file) => return Some(file),
                FileFact::Beside(name, file) => {
                    return Some(
                        match self.named_origin(name).and_then(|mut own| own.places.pop()) {
                            Some((FileFact::Is(SourceFile { folder, .. }), ..)) => {
                                SourceFile { folder, ..file }
                            }
                            _ => file,
                        },
                    );
                }
                FileFact::Of(name) => file = self.named_origin(name)?.places.first()?.0,
            }
        }
        None
    }

    fn named_origin(&self, name: u64) -> Option<OriginFact<'_>> {
        let offset = *self.origins().0.get(&name)? as usize;
        self.structure().origin(self.source[offset..].whole_lines().next()?.trimmed())
    }
}

impl Location<'_> {
    /// Either path may be only the end of the other.
    pub fn is_on(&self, file: &str, line: usize) -> bool {
        let [own, others] =
            [self.file.path, file].map(|path| path.trim_start_matches("./").rsplit(['/', '\\']));
        self.line == line && own.zip(others).all(|(own, others)| own == others)
    }
}

/// `a.c:3`, without the folders.
impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file.path.rsplit(['/', '\\']).next().unwrap_or_default(), self.line)
    }
}

impl FromStr for SourceLine {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let wanted = text
            .rsplit_once(':')
            .and_then(|(file, line)| Some(Self { file: file.into(), line: line.parse().ok()? }));
        wanted.ok_or("expected FILE:LINE, as in main.c:12")
    }
}
