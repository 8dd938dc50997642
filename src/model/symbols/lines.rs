//! The symbols in lines of IR.

use std::{borrow::Cow, ops::Range};

use super::{OTHER_SCHEMES, demangle};
use crate::{
    base::text::{Table, Text},
    model::{Accent, AccentKind, Line},
    syntax::structure::{Lexicon, Token, TokenKind},
};

/// Finds the symbols in lines, and demangles each once.
#[derive(Default)]
pub(crate) struct Symbols {
    names: Vec<Option<String>>,
    indices: Table,
}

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
    pub fn demangle(&mut self, line: &mut Line, lexicon: &Lexicon) {
        let found = self.find(&line.text);
        let end_of = |token: &Token| line.text.offset_of(token.text) + token.text.len();
        let mut tokens = lexicon.tokens(&line.text).peekable();
        let mut edits: Vec<(Range<usize>, String)> = Vec::new();
        for (mut range, name) in found {
            while tokens.next_if(|token| end_of(token) <= range.start).is_some() {}
            let mut name = name.replace('"', "'");
            match tokens.peek() {
                _ if edits.last().is_some_and(|(last, _)| last.end > range.start) => continue,
                Some(token) if lexicon.is_data(&line.text, *token) => continue,
                // The symbol may be only a part of the word: `@switch.table._Z1fi`.
                Some(word @ Token { kind: TokenKind::Word, text, .. })
                    if lexicon.quotes_symbols && !text.contains('"') =>
                {
                    let start =
                        line.text.offset_of(text) + usize::from(text.starts_with(['@', '$', '%']));
                    let end = end_of(word).max(range.end);
                    let [before, after] =
                        [start..range.start, range.end..end].map(|part| &line.text[part]);
                    (name, range) = (format!("\"{before}{name}{after}\""), start..end);
                }
                _ => {}
            }
            edits.push((range, name));
        }
        for (range, _) in &edits {
            let symbol = line.text[range.clone()].into();
            line.accents.push(Accent { range: range.clone(), kind: AccentKind::Symbol(symbol) });
        }
        line.replace(
            &edits.iter().map(|(range, name)| (range.clone(), &**name)).collect::<Vec<_>>(),
        );
    }

    /// `text` with each name in place of its symbol. It is borrowed if it has none.
    pub fn replace_all<'t>(&mut self, text: &'t str) -> Cow<'t, str> {
        let (mut replaced, mut copied) = (String::new(), 0);
        for (range, name) in self.find(text) {
            replaced.extend([&text[copied..range.start], &name]);
            copied = range.end;
        }
        if copied == 0 { text.into() } else { (replaced + &text[copied..]).into() }
    }

    /// Where each symbol is, and its name.
    pub fn find(&mut self, text: &str) -> Vec<(Range<usize>, String)> {
        let (mut found, mut searched) = (Vec::new(), 0);
        while let Some(range) = next_symbol(text, searched) {
            let (symbol, next) = (&text[range.clone()], self.names.len() as u32);
            let index = *self.indices.entry(symbol.hashed()).or_insert(next);
            if index == next {
                self.names.push(demangle(symbol));
            }
            searched = range.end;
            found.extend(self.names[index as usize].clone().map(|name| (range, name)));
        }
        found
    }
}

/// The next word, from the byte `from` on, that starts as a mangled symbol does.
fn next_symbol(text: &str, mut from: usize) -> Option<Range<usize>> {
    let bytes = text.as_bytes();
    let searched = from;
    loop {
        let at = from + memchr::memchr3(b'_', b'$', b'?', &bytes[from..])?;
        from = at + 1;
        let extras: &[u8] = match bytes[at..] {
            [b'_', b'Z' | b'R', ..] => b"_$.",
            [b'$', b's' | b'S', ..] if OTHER_SCHEMES => b"_$",
            [b'?', b'?' | b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] if OTHER_SCHEMES => b"_$?@<>-",
            _ => continue,
        };
        // Mach-O adds an underscore, and Windows a word for what is imported.
        let before = &text[searched..at];
        let start = at - usize::from(before.ends_with('_') && !before.ends_with("__imp_"));
        if text[..start].ends_with("__imp_")
            || !text[..start].ends_with(|c: char| c.is_alphanumeric() || c == '_')
        {
            let length = bytes[at..]
                .iter()
                .take_while(|byte| byte.is_ascii_alphanumeric() || extras.contains(byte))
                .count();
            return Some(start..at + text[at..at + length].trim_end_matches('.').len());
        }
    }
}
