//! The symbols in lines of IR.

use std::ops::Range;

use foldhash::HashMap;

use super::demangle;
use crate::{
    sheet::{Accent, AccentKind, Line},
    structure::{Structure, Token, TokenKind},
};

/// Finds the symbols in lines, and demangles each once.
#[derive(Default)]
pub(crate) struct Symbols(HashMap<String, Option<String>>);

impl Symbols {
    /// Gives each symbol its name as a tooltip.
    pub fn explain(&mut self, line: &mut Line) {
        if line.accents.iter().any(|accent| matches!(accent.kind, AccentKind::Symbol(_))) {
            return;
        }
        for (range, name) in self.find(&line.text) {
            line.accents.push(Accent { range, kind: AccentKind::Symbol(name.into()) });
        }
    }

    /// Puts each name in place of its symbol, which becomes the tooltip. So that the line means
    /// what it did, the program's own strings stay, and names get quotes if the language has them.
    pub fn demangle(&mut self, line: &mut Line, structure: &Structure) {
        let found = self.find(&line.text);
        let mut tokens = structure.lexicon.tokens(&line.text).peekable();
        let mut edits: Vec<(Range<usize>, String)> = Vec::new();
        for (mut range, name) in found {
            while tokens.next_if(|token| token.range().end <= range.start).is_some() {}
            let mut name = name.replace('"', "'");
            match tokens.peek() {
                _ if edits.last().is_some_and(|(last, _)| last.end > range.start) => continue,
                Some(Token { kind: TokenKind::String, start, .. })
                    if (structure.opens_data)(line.text[..*start].trim_end()) =>
                {
                    continue;
                }
                // The symbol may be only a part of the word: `@switch.table._Z1fi`.
                Some(word @ Token { kind: TokenKind::Word, text, .. })
                    if structure.quotes_symbols && !text.contains('"') =>
                {
                    let start = word.start + usize::from(text.starts_with(['@', '$', '%']));
                    let end = word.range().end.max(range.end);
                    let [before, after] =
                        [start..range.start, range.end..end].map(|part| &line.text[part]);
                    (name, range) = (format!("\"{before}{name}{after}\""), start..end);
                }
                _ => {}
            }
            edits.push((range, name));
        }
        drop(tokens);
        for (range, _) in &edits {
            let symbol = line.text[range.clone()].into();
            line.accents.push(Accent { range: range.clone(), kind: AccentKind::Symbol(symbol) });
        }
        line.replace(&edits);
    }

    fn find(&mut self, text: &str) -> Vec<(Range<usize>, String)> {
        let (mut found, mut searched) = (Vec::new(), 0);
        for at in memchr::memchr2_iter(b'Z', b'R', text.as_bytes()) {
            let before = &text[..at];
            let start = before.strip_suffix("__").or(before.strip_suffix('_')).map_or(at, str::len);
            let is_inside_word = text[..start].ends_with(|c: char| c.is_alphanumeric() || c == '_');
            if start == at || start < searched || is_inside_word {
                continue;
            }
            let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || b"_$.".contains(byte);
            searched = start + text[start..].bytes().take_while(is_part).count();
            let symbol = text[start..searched].trim_end_matches('.');
            if !self.0.contains_key(symbol) {
                self.0.insert(symbol.into(), demangle(symbol));
            }
            found.extend(self.0[symbol].clone().map(|name| (start..start + symbol.len(), name)));
        }
        found
    }
}
