//! Leaves out the details that a reader does not want, line by line.

use std::ops::Range;

use super::{Line, Module, Part};
use crate::{
    base::{stop, text::Text, words::counted},
    syntax::structure::{Detail, Hiding, Lexicon, TokenKind},
};

pub(crate) struct Reader<'a> {
    module: &'a Module,
    hiding: Hiding<'a>,
    pub folds_constants: bool,
    hidden_lines: usize,
    hidden_parts: usize,
    folded_constants: usize,
    /// Whether the last line that stayed was blank.
    follows_blank: bool,
    /// Whether any line has gone since that one.
    follows_hidden: bool,
}

impl<'a> Reader<'a> {
    pub fn new(module: &'a Module, hides: Detail) -> Self {
        Self {
            module,
            hiding: Hiding::new(hides, module),
            folds_constants: false,
            folded_constants: 0,
            hidden_lines: 0,
            hidden_parts: 0,
            follows_blank: true,
            follows_hidden: false,
        }
    }

    /// Gives `found` each line of `part` that stays, and the line as the source has it.
    pub fn read(&mut self, part: &Part, found: &mut dyn FnMut(Line<'a>, &'a str)) {
        stop::check();
        for (number, text) in (part.first_line..).zip(part.text(&self.module.source).whole_lines())
        {
            let mut line = self.module.line(number, text);
            if self.edit(&mut line) {
                found(line, text);
            }
        }
    }

    /// Forgets where it was, before lines that do not follow the last.
    pub fn restart(&mut self) {
        self.hiding.sections.clear();
    }

    /// Edits the next line. Returns false if it is to be hidden.
    pub fn edit(&mut self, line: &mut Line) -> bool {
        if self.hiding.detail == Detail::Nothing {
            return true;
        }
        let structure = self.module.structure();
        self.hiding.is_whole_line = false;
        self.hiding.next_line = self.module.text_after(&line.text).trim_start_matches(['\r', '\n']);
        self.hiding.parts.clear();
        structure.hide(&line.text, &mut self.hiding);
        let is_blank = line.text.trimmed().is_empty();
        // The blank lines around a hidden run would pile up.
        if self.hiding.is_whole_line || is_blank && self.follows_blank && self.follows_hidden {
            self.hidden_lines += usize::from(!is_blank);
            self.follows_hidden = true;
            return false;
        }
        (self.follows_blank, self.follows_hidden) = (is_blank, false);
        self.cut(line, "");
        if self.hiding.hides_clutter() {
            self.hiding.parts = long_constants(structure.lexicon(), &line.text);
            self.cut(line, "…");
        } else if self.folds_constants {
            let constants = long_constants(structure.lexicon(), &line.text);
            self.folded_constants += constants.len();
            line.replace(&Vec::from_iter(constants.into_iter().map(|part| (part, "…"))));
        }
        true
    }

    /// Follows a line that is not to be shown, and does not count what it would hide.
    pub fn skip(&mut self, line: &mut Line) {
        let counts = (self.hidden_lines, self.hidden_parts, self.folded_constants);
        self.edit(line);
        (self.hidden_lines, self.hidden_parts, self.folded_constants) = counts;
    }

    fn cut(&mut self, line: &mut Line, mark: &str) {
        let edits: Vec<_> = self.hiding.parts.iter().map(|part| (part.clone(), mark)).collect();
        self.hidden_parts += edits.len();
        line.replace(&edits);
    }

    pub fn has_hidden(&self) -> bool {
        self.hidden_lines + self.hidden_parts > 0
    }

    /// Says how much has been hidden, if anything has.
    pub fn hidden(&self) -> Option<String> {
        let what = if self.hiding.hides_clutter() { "Details" } else { "Debug information" };
        let (lines, parts) =
            (counted(self.hidden_lines, "line"), counted(self.hidden_parts, "annotation"));
        let hidden = match (self.hidden_lines, self.hidden_parts) {
            (0, 0) => None,
            (_, 0) => Some(format!("{what} hidden: {lines}")),
            (0, _) => Some(format!("{what} hidden: {parts}")),
            _ => Some(format!("{what} hidden: {lines} and {parts}")),
        };
        let folded = (self.folded_constants > 0)
            .then(|| format!("{} folded", counted(self.folded_constants, "long constant")));
        hidden.into_iter().chain(folded).reduce(|hidden, folded| format!("{hidden}; {folded}"))
    }
}

/// The middle of each long string, and of each long list of numbers.
fn long_constants(lexicon: &Lexicon, line: &str) -> Vec<Range<usize>> {
    const LONG: usize = 200;
    const KEPT: usize = 32;
    let mut cuts = Vec::new();
    let mut end_run = |run: Range<usize>| {
        if run.len() > LONG {
            cuts.push(
                line.floor_char_boundary(run.start + KEPT)
                    ..line.floor_char_boundary(run.end - KEPT / 4),
            );
        }
    };
    // One word may come between numbers, as a type does in `i32 1, i32 2`.
    let (mut run, mut words) = (0..0, 0);
    for token in lexicon.tokens(if line.len() > LONG { line } else { "" }) {
        let start = line.offset_of(token.text);
        let is_number =
            token.text.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
        if is_number || token.kind == TokenKind::String {
            if words > 1 || run.is_empty() || !is_number {
                end_run(std::mem::replace(&mut run, start..start));
            }
            (run.end, words) = (start + token.text.len(), if is_number { 0 } else { 2 });
        } else if matches!(token.text, ">" | ":") {
            words += 2;
        } else if token.kind == TokenKind::Word {
            words += if token.text.starts_with(char::is_alphabetic) { 1 } else { 2 };
        }
    }
    end_run(run);
    cuts
}
