//! A text in a language.

use std::sync::{Arc, OnceLock};

use super::{Interval, Line, Part, Places, jumps, links, origins::Origins};
use crate::{
    base::{
        Error, parallel,
        text::{Table, Text},
    },
    syntax::{
        Language,
        highlight::{self, LONGEST_DOCUMENT},
        scope::Span,
        structure::{DebugNames, Function, Outline, Structure, Tag},
    },
};

pub(crate) struct Module {
    /// Every offset and line number is in this. The dumps of a log share it.
    pub source: Arc<String>,
    pub whole: Part,
    pub language: Language,
    /// What the compiler that wrote this was given on its standard input, if that is known.
    pub input: Option<Arc<Module>>,
    /// Given by a printer, or found by a grammar that needs the whole text.
    spans: OnceLock<Arc<Vec<Span>>>,
    /// What a printer has marked. It takes the place of the language's structure.
    outline: Option<Arc<Outline>>,
    functions: OnceLock<Vec<Function>>,
    places: OnceLock<Places>,
    origins: OnceLock<Origins>,
    debug_names: OnceLock<Table>,
    has_block_addresses: OnceLock<bool>,
    tables: OnceLock<Table>,
    definitions: OnceLock<Table>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FunctionId(pub usize);

impl Module {
    pub fn new(language: Language, text: String) -> Self {
        let whole = Part { bytes: 0..text.len(), first_line: 1 };
        Self::within(language, text.into(), whole)
    }

    pub fn within(language: Language, source: Arc<String>, whole: Part) -> Self {
        Self {
            source,
            whole,
            language,
            input: None,
            spans: OnceLock::new(),
            functions: OnceLock::new(),
            places: OnceLock::new(),
            origins: OnceLock::new(),
            debug_names: OnceLock::new(),
            has_block_addresses: OnceLock::new(),
            tables: OnceLock::new(),
            definitions: OnceLock::new(),
            outline: None,
        }
    }

    /// With what a printer has said of it. A language that knows its own structure needs no `tags`.
    pub fn printed(self, spans: Vec<Span>, tags: Vec<Tag>) -> Self {
        let spans = Arc::new(spans);
        let outline = (!tags.is_empty() && !self.structure().has_names())
            .then(|| Outline::new(self.source.clone(), tags, spans.clone()).into());
        Self { spans: spans.into(), outline, ..self }
    }

    /// The same text, read as `language`.
    pub fn in_language(&self, language: &Language) -> Self {
        let module = Self::within(language.clone(), self.source.clone(), self.whole.clone());
        Self {
            spans: self.spans.clone(),
            outline: self.outline.clone(),
            input: self.input.clone(),
            ..module
        }
    }

    pub fn text(&self) -> &str {
        self.whole.text(&self.source)
    }

    /// The source after `part`, or nothing if that is a copy.
    pub fn text_after(&self, part: &str) -> &str {
        let is_slice = self.source.as_bytes().as_ptr_range().contains(&part.as_ptr());
        if is_slice { self.source.around(part).1 } else { "" }
    }

    pub fn structure(&self) -> &dyn Structure {
        self.outline.as_deref().map_or(self.language.structure(), |outline| outline)
    }

    pub fn spans(&self) -> Option<&[Span]> {
        self.spans.get().map(|spans| spans.as_slice())
    }

    /// Finds the spans now, if the grammar would stumble over a few lines on their own.
    pub fn highlight_whole(&self) {
        if !self.language.is_by_line() && self.source.len() <= LONGEST_DOCUMENT {
            self.spans
                .get_or_init(|| highlight::spans(self.language.grammar(), &self.source).into());
        }
    }

    pub fn functions(&self) -> &[Function] {
        self.functions.get_or_init(|| {
            let mut functions = self.structure().functions(self.text());
            let (start, lines) = (self.whole.bytes.start, self.whole.first_line - 1);
            for function in &mut functions {
                for (range, by) in [
                    (&mut function.bytes, start),
                    (&mut function.header, start),
                    (&mut function.lines, lines),
                ] {
                    *range = range.start + by..range.end + by;
                }
            }
            functions
        })
    }

    /// Fails if there are no functions only because of how the text was copied.
    pub fn check_functions(&self) -> Result<(), Error> {
        let number = |line: &str| line.trim_start().until(" \t:|\r\n").parse::<usize>().ok();
        let numbers: Vec<_> = self.text().whole_lines().take(3).map_while(number).collect();
        match numbers[..] {
            [a, b, c]
                if b.checked_sub(a) == Some(1)
                    && c.checked_sub(b) == Some(1)
                    && self.functions().is_empty() =>
            {
                Err(Error::NumberedLines)
            }
            _ => Ok(()),
        }
    }

    pub fn function(&self, id: FunctionId) -> &Function {
        &self.functions()[id.0]
    }

    /// The function that has the byte at `offset`.
    pub fn function_at(&self, offset: usize) -> Option<&Function> {
        let functions = self.functions();
        let next =
            functions.get(functions.partition_point(|function| function.bytes.end <= offset));
        next.filter(|function| function.bytes.start <= offset)
    }

    pub fn function_ids(&self) -> Vec<FunctionId> {
        (0..self.functions().len()).map(FunctionId).collect()
    }

    pub fn places(&self) -> &Places {
        self.places.get_or_init(|| Places::find(self))
    }

    /// Showing source takes two scans of the whole text, which can run at once.
    pub fn prepare_for_source(&self) {
        parallel::join(self.text().len(), &mut || _ = self.origins(), &mut || {
            _ = self.debug_names()
        });
    }

    pub(super) fn origins(&self) -> &Origins {
        self.origins.get_or_init(|| Origins::find(self))
    }

    /// Where each table of addresses starts, by the hash of its label.
    pub(super) fn tables(&self) -> &Table {
        self.tables.get_or_init(|| {
            self.structure().steps().map(|steps| jumps::tables(self, steps)).unwrap_or_default()
        })
    }

    /// The line that defines the global name with this key.
    pub fn definition(&self, key: u64) -> Option<&str> {
        let start = self.definitions.get_or_init(|| links::definitions(self)).get(&key)?;
        self.source[*start as usize..].whole_lines().next().map(Text::trimmed)
    }

    pub fn has_block_addresses(&self) -> bool {
        *self.has_block_addresses.get_or_init(|| self.structure().has_block_addresses(self.text()))
    }

    /// What lies before each function, and then after the last.
    pub fn outside(&self) -> Vec<Part> {
        let (mut parts, mut rest) = (Vec::new(), self.whole.clone());
        for function in self.functions() {
            parts.push(Part { bytes: rest.bytes.start..function.bytes.start, ..rest });
            // A function can end in the middle of a line.
            let ends_line = self.source[..function.bytes.end].ends_with('\n');
            (rest.bytes.start, rest.first_line) =
                (function.bytes.end, function.lines.end + usize::from(ends_line));
        }
        parts.push(rest);
        parts
    }

    /// The `functions`, or else everything, as far as that lies in `lines`.
    pub fn parts(
        &self,
        functions: Option<&[FunctionId]>,
        lines: Option<Interval>,
    ) -> Result<Vec<Part>, Error> {
        let parts = match functions {
            Some(functions) => functions.iter().map(|id| Part::of(self.function(*id))).collect(),
            None => vec![self.whole.clone()],
        };
        let Some(window) = lines else { return Ok(parts) };
        window.check("line", usize::MAX)?;
        let parts: Vec<_> =
            parts.iter().filter_map(|part| part.within(window, &self.source)).collect();
        if parts.is_empty() {
            window.check("line", self.source.line_count())?;
            return Err(Error::LinesOutsideFunction);
        }
        Ok(parts)
    }

    /// The line `text`, which is a slice of the source.
    pub fn line<'a>(&self, number: usize, text: &'a str) -> Line<'a> {
        let mut line = Line::new(number, text);
        if let Some(spans) = self.spans() {
            let start = self.source.offset_of(text);
            line.spans = Some(Span::within(spans, start..start + text.len(), 0).collect());
        }
        line
    }
}

impl DebugNames for Module {
    fn debug_names(&self) -> &Table {
        self.debug_names.get_or_init(|| self.structure().debug_names(self.text()))
    }
}
