//! Chooses parts of a text, and reads their lines as the options would have them.

use std::{mem, ops::Range, sync::Arc};

use super::{Interval, pick::pick_by_place};
use crate::{
    Error, Scope,
    highlight::{self, LONGEST_DOCUMENT},
    scope::Span,
    sheet::{Line, Look, Sheet, counted},
    structure::{DebugInfo, Function, Structure, lines_at},
    symbols::Symbols,
    view::{Code, CommonOptions},
};

/// A run of whole lines.
#[derive(Clone)]
pub(crate) struct Part {
    pub bytes: Range<usize>,
    pub first_line: usize,
}

impl Part {
    pub fn of(function: &Function) -> Self {
        Self { bytes: function.bytes.clone(), first_line: function.lines.start + 1 }
    }

    pub fn whole(code: &Code) -> Self {
        Self { bytes: 0..code.text.len(), first_line: 1 }
    }

    /// What lies before, between and after the `functions` in this part.
    pub fn outside(self, functions: &[Function]) -> Vec<Self> {
        let mut rest = self;
        let before = |function: &Function| {
            let after = Self {
                bytes: function.bytes.end..rest.bytes.end,
                first_line: function.lines.end + 1,
            };
            let before = mem::replace(&mut rest, after);
            Self { bytes: before.bytes.start..function.bytes.start, ..before }
        };
        let mut parts: Vec<_> = functions.iter().map(before).collect();
        parts.push(rest);
        parts
    }

    /// This part of the text of `outer`, as a part of the text that `outer` is in.
    pub fn inside(&self, outer: &Self) -> Self {
        let start = outer.bytes.start;
        Self {
            bytes: start + self.bytes.start..start + self.bytes.end,
            first_line: outer.first_line + self.first_line - 1,
        }
    }

    pub fn last_line(&self, code: &Code) -> usize {
        self.first_line + lines_at(&code.text[self.bytes.clone()]).count() - 1
    }

    /// What lies in `window`, if anything does.
    fn within(self, window: Interval, text: &str) -> Option<Self> {
        let lines = (self.first_line..=window.last).zip(lines_at(&text[self.bytes.clone()]));
        let mut lines = lines.skip(window.first.saturating_sub(self.first_line));
        let first @ (first_line, (start, _)) = lines.next()?;
        let (_, (last_start, last)) = lines.last().unwrap_or(first);
        Some(Self {
            bytes: self.bytes.start + start..self.bytes.start + last_start + last.len(),
            first_line,
        })
    }
}

impl Code {
    pub fn functions(&self) -> Vec<Function<'_>> {
        (self.language.structure().functions)(&self.text)
    }

    pub fn line_count(&self) -> usize {
        lines_at(&self.text).count()
    }

    /// The functions that `queries` pick, or `None` if there are no queries.
    pub fn picked_functions(&self, queries: &[String]) -> Result<Option<Vec<Function<'_>>>, Error> {
        if queries.is_empty() {
            return Ok(None);
        }
        let mut functions = self.functions();
        let names: Vec<_> = functions.iter().map(|function| function.name).collect();
        let mut picked = pick_by_place(&names, queries)?.into_iter();
        functions.retain(|_| picked.next() == Some(true));
        Ok(Some(functions))
    }

    /// The `functions`, or else everything, as far as that lies in `lines`.
    pub fn parts(
        &self,
        functions: Option<&[Function]>,
        lines: Option<Interval>,
    ) -> Result<Vec<Part>, Error> {
        let parts = match functions {
            Some(functions) => functions.iter().map(Part::of).collect(),
            None => vec![Part::whole(self)],
        };
        let Some(window) = lines else { return Ok(parts) };
        window.check("line", usize::MAX)?;
        let parts: Vec<_> =
            parts.into_iter().filter_map(|part| part.within(window, &self.text)).collect();
        if parts.is_empty() {
            window.check("line", self.line_count())?;
            return Err(Error::OutOfRange(
                "none of those lines is in the function; they count from the start of the input"
                    .into(),
            ));
        }
        Ok(parts)
    }
}

/// Gives out the lines of a text, as they are.
#[derive(Clone)]
pub(crate) struct Source<'a> {
    text: &'a str,
    spans: Option<Arc<Vec<Span>>>,
}

impl<'a> Source<'a> {
    pub fn lines(&self, part: &Part) -> impl Iterator<Item = Line<'a>> + use<'a> {
        let (spans, offset) = (self.spans.clone(), part.bytes.start);
        (part.first_line..).zip(lines_at(&self.text[part.bytes.clone()])).map(
            move |(number, (start, text))| {
                let bytes = offset + start..offset + start + text.len();
                let spans = spans.as_ref().map(|spans| Span::within(spans, bytes, 0).collect());
                Line { spans, ..Line::new(number, text) }
            },
        )
    }
}

/// Hides debug information and demangles symbols, line by line.
pub(crate) struct Reader<'a> {
    code: &'a Code,
    source: Source<'a>,
    hides_debug: bool,
    demangles: bool,
    has_tooltips: bool,
    symbols: Symbols,
    debug: DebugInfo,
    hidden_lines: usize,
    hidden_parts: usize,
    /// Whether the last line that stayed was blank, and whether any has gone since.
    last: (bool, bool),
}

impl<'a> Reader<'a> {
    /// A reader for lines that go straight to `sheet`.
    pub fn new(code: &'a Code, options: &CommonOptions, sheet: &Sheet) -> Self {
        let mut reader = Self::for_analysis(code, options.no_debug, options.demangle);
        reader.has_tooltips = sheet.is_html();
        // A grammar for whole documents would stumble over a few lines of one.
        let is_short_document = !code.language.is_by_line() && code.text.len() <= LONGEST_DOCUMENT;
        if code.spans.is_none() && is_short_document && sheet.renderer().shows_scopes() {
            reader.source.spans =
                Some(highlight::spans(code.language.grammar(), &code.text).into());
        }
        reader
    }

    pub fn for_analysis(code: &'a Code, hides_debug: bool, demangles: bool) -> Self {
        Self {
            code,
            source: Source { text: &code.text, spans: code.spans.clone() },
            hides_debug,
            demangles,
            has_tooltips: false,
            symbols: Symbols::default(),
            debug: DebugInfo::default(),
            hidden_lines: 0,
            hidden_parts: 0,
            last: (true, false),
        }
    }

    pub fn source(&self) -> Source<'a> {
        self.source.clone()
    }

    /// The lines of `part` that stay, edited.
    pub fn read(&mut self, part: &Part) -> impl Iterator<Item = Line<'a>> {
        self.source.lines(part).filter_map(|mut line| self.edit(&mut line).then_some(line))
    }

    /// Edits the next line. Returns false if it is to be hidden.
    pub fn edit(&mut self, line: &mut Line) -> bool {
        let structure = self.code.language.structure();
        if self.hides_debug {
            self.debug.is_whole_line = false;
            (structure.debug)(&line.text, &mut self.debug);
            let parts: Vec<_> =
                mem::take(&mut self.debug.parts).into_iter().map(|part| (part, "")).collect();
            let is_blank = line.text.trim().is_empty();
            // The blank lines around a hidden run would pile up.
            if self.debug.is_whole_line || is_blank && self.last == (true, true) {
                self.hidden_lines += usize::from(!is_blank);
                self.last.1 = true;
                return false;
            }
            self.last = (is_blank, false);
            self.hidden_parts += parts.len();
            line.replace(&parts);
        }
        self.spell(line, structure);
        true
    }

    fn spell(&mut self, line: &mut Line, structure: &Structure) {
        if self.demangles {
            self.symbols.demangle(line, structure);
        } else if self.has_tooltips {
            self.symbols.explain(line);
        }
    }

    /// How many lines of `part` are neither blank nor hidden.
    pub fn visible_lines(&self, part: &Part) -> usize {
        let mut reader = Self::for_analysis(self.code, self.hides_debug, false);
        reader.read(part).filter(|line| !line.text.trim().is_empty()).count()
    }

    /// A function's name after some `figures`, spelt as its symbol would be.
    pub fn name_line(&mut self, figures: String, name: &str) -> Line<'static> {
        let mut line = Line::remark(figures, Look::Faint);
        let start = line.text.len() as u32;
        line.text.to_mut().push_str(name);
        line.spans =
            Some(vec![Span { start, end: line.text.len() as u32, scope: Scope::Function }]);
        self.spell(&mut line, &Structure::PLAIN);
        line
    }

    /// Says how much has been hidden, if anything has.
    pub fn hidden(&self) -> Option<String> {
        let amounts = [(self.hidden_lines, "line"), (self.hidden_parts, "annotation")];
        let amounts: Vec<_> = amounts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, noun)| counted(*count, noun))
            .collect();
        (!amounts.is_empty())
            .then(|| format!("Debug information hidden: {}", amounts.join(" and ")))
    }
}
