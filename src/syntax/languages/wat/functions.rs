//! Where functions are. A module may be all on one line, so they are found by their parentheses.

use super::structure::LEXICON;
use crate::syntax::structure::*;

pub(super) fn find(text: &str) -> Vec<Function> {
    let mut functions = Vec::new();
    // The first word and the start of each list that is open, as far in as a function.
    let mut open: Vec<(&str, usize)> = Vec::new();
    let (mut at, mut depth_in_function, mut count) = (0, 0, 0);
    let mut lines = LineCounter { text, byte: 0, line: 0 };
    while let Some(offset) = memchr::memchr3(b'(', b')', b';', &text.as_bytes()[at..]) {
        let quote = text[at..at + offset].at("\"");
        let start = at + quote.unwrap_or(offset);
        let rest = &text[start..];
        at = start + 1;
        match rest.as_bytes() {
            [b'"', ..] => at = start + LEXICON.first(rest).until("\n").len(),
            [b';', b';', ..] => at = start + rest.at("\n").unwrap_or(rest.len()),
            [b'(', b';', ..] => at = start + rest[2..].at(";)").map_or(rest.len(), |end| end + 4),
            [b'(', ..] if open.last().is_some_and(|(word, _)| *word == "func") => {
                depth_in_function += 1
            }
            [b'(', ..] => {
                let word = rest[1..].trim_ascii_start().until(" \t\r\n();");
                let is_module =
                    word == "core" && rest[1..].trim_ascii_start().starts_with("core module");
                count = if word == "module" || is_module { 0 } else { count };
                open.push((if is_module { "module" } else { word }, start));
            }
            [b')', ..] if depth_in_function > 0 => depth_in_function -= 1,
            [b')', ..] => {
                let Some(("func", first)) = open.pop() else { continue };
                let outer = open.last().map_or("module", |(word, _)| word);
                let is_imported = outer == "import" || text[first..at].until("\n").has("(import");
                if outer == "module" && !is_imported {
                    functions.push(function(first..at, count, &mut lines));
                }
                count += usize::from(outer == "module" || is_imported);
            }
            _ => {}
        }
    }
    if let Some(("func", first)) = open.pop() {
        let end = text.trim_ascii_end().len();
        functions.push(Function { is_complete: false, ..function(first..end, count, &mut lines) });
    }
    functions
}

struct LineCounter<'a> {
    text: &'a str,
    byte: usize,
    line: usize,
}

impl LineCounter<'_> {
    /// The line of a byte that comes after the last one, counted from 0.
    fn line_of(&mut self, byte: usize) -> usize {
        self.line += memchr::memchr_iter(b'\n', &self.text.as_bytes()[self.byte..byte]).count();
        self.byte = byte;
        self.line
    }
}

/// The function whose list is at `bytes`. It takes its whole lines, unless it shares them.
fn function(bytes: std::ops::Range<usize>, index: usize, lines: &mut LineCounter) -> Function {
    let text = lines.text;
    let before = text[..bytes.start].trim_end_matches([' ', '\t']);
    let start =
        if before.is_empty() || before.ends_with('\n') { before.len() } else { bytes.start };
    let after = text[bytes.end..].trim_start_matches([' ', '\t', '\r', ')']);
    let end = match after.starts_with_any(&["\n", ";;"]) || after.is_empty() {
        true => text.offset_of(after) + after.whole_lines().next().map_or(0, str::len),
        false => bytes.end,
    };
    let header = text[start..end].whole_lines().next().unwrap_or_default();
    Function {
        name: name(&text[bytes.clone()]).map_or_else(|| index.to_string(), String::from),
        lines: lines.line_of(bytes.start)..lines.line_of(bytes.end) + 1,
        header: start..start + header.len(),
        bytes: start..end,
        is_complete: true,
        is_numbered: false,
        kind: FunctionKind::Code,
    }
}

/// A function goes by its name, or else its export or its index.
fn name(function: &str) -> Option<&str> {
    let rest = function.cut("func")?.1.trimmed();
    let forms = [("$\"", "\""), ("$", " \t\r\n()"), ("(export \"", "\""), ("(;", ";")];
    let name = forms.iter().find_map(|(start, ends)| Some(rest.strip_prefix(start)?.until(ends)));
    name.filter(|name| !name.is_empty())
}
