//! Finds the text to underline in a line as it is shown.

use std::ops::Range;

use crate::{
    base::text::Text,
    model::{AccentKind, Interval, Line, symbols::Symbols},
    syntax::structure::{Facts, Position, Structure, TokenKind},
};

const SIGILS: [char; 6] = ['%', '@', '$', '^', '!', '#'];

pub(super) struct Needle<'a> {
    text: &'a str,
    /// Whether it may be in a comment or a string, or be a part of a name such as `arith.addi`.
    is_loose: bool,
    /// If it is a value that is followed through a log: its name in each stretch of lines, in order.
    names: Vec<(Interval, String)>,
}

impl<'a> Needle<'a> {
    /// The second is for a text in which the first finds nothing.
    pub fn strict_then_loose(text: &'a str, names: Vec<(Interval, String)>) -> [Self; 2] {
        [(false, names), (true, Vec::new())].map(|(is_loose, names)| Self { text, is_loose, names })
    }

    pub fn find(
        &self,
        line: &Line,
        structure: &dyn Structure,
        symbols: &mut Symbols,
    ) -> Vec<Range<usize>> {
        if !self.names.is_empty() {
            let next =
                self.names.get(self.names.partition_point(|(lines, _)| lines.last < line.number));
            let Some((_, text)) = next.filter(|(lines, _)| lines.contains(line.number)) else {
                return Vec::new();
            };
            return Needle { text, is_loose: false, names: Vec::new() }
                .find(line, structure, symbols);
        }
        let (text, bare) = (&*line.text, self.text.trim_start_matches(SIGILS));
        let mut found = Vec::new();
        // A symbol has both its spellings, whichever is shown.
        let mut names = Vec::new();
        for accent in &line.accents {
            if let AccentKind::Symbol(mangled) = &accent.kind {
                found.extend((**mangled == *bare).then(|| accent.range.clone()));
                names.push(accent.range.clone());
            }
        }
        for (range, name) in
            if self.text.starts_with('%') { Vec::new() } else { symbols.find(text) }
        {
            found.extend(
                name.match_indices(self.text)
                    .any(|(at, _)| self.stands_alone(&name, at, &is_in_identifier))
                    .then_some(range),
            );
        }
        let may_be_label = || {
            text.has(bare)
                && (text.ends_with(':')
                    || text.until(" ").has(bare) && text.until(" ").ends_with(':'))
        };
        if bare.is_empty() || !(text.has(self.text) || may_be_label()) {
            return found;
        }

        let (facts, own) = (read(text, structure), read(self.text, structure));
        // A label has no sigil where it is defined.
        let id = own
            .names
            .first()
            .filter(|name| name.kind.is_local() && own.tokens.len() == 1)
            .map(|name| name.id);
        let mut mentions = facts
            .names
            .iter()
            .filter(|name| name.kind.is_local() && Some(name.id) == id)
            .map(|name| text.offset_of(name.id))
            .peekable();
        let mut prose = Vec::new();
        for token in &facts.tokens {
            let range = text.offset_of(token.text)..text.offset_of(token.text) + token.text.len();
            let is_mention = mentions.next_if(|at| *at < range.end).is_some();
            match token.kind {
                TokenKind::Word
                    if is_mention
                        || token.text == self.text
                        || token.text.strip_prefix(SIGILS) == Some(self.text) =>
                {
                    found.push(range)
                }
                TokenKind::String | TokenKind::Comment if !self.is_loose => prose.push(range),
                _ => {}
            }
        }
        let continues_word = |byte: u8| structure.lexicon().continues_word[usize::from(byte)];
        let whole_words = found.len();
        for (at, _) in text.match_indices(self.text) {
            let is_in = |ranges: &[Range<usize>]| ranges.iter().any(|range| range.contains(&at));
            let is_part_enough = is_in(&names) || self.is_loose && bare == self.text;
            let stands_alone = self.stands_alone(
                text,
                at,
                if is_part_enough { &is_in_identifier } else { &continues_word },
            );
            if stands_alone && (is_in(&names) || !is_in(&prose)) && !is_in(&found[..whole_words]) {
                found.push(at..at + self.text.len());
            }
        }
        found
    }

    /// Whether this, at byte `at` of a `text`, is not just a part of a word.
    fn stands_alone(&self, text: &str, at: usize, is_in_word: &dyn Fn(u8) -> bool) -> bool {
        let is_break = |at: usize| !matches!(text.as_bytes().get(at.wrapping_sub(1)..at + 1), Some([before, after]) if is_in_word(*before) && is_in_word(*after));
        is_break(at) && is_break(at + self.text.len())
    }
}

fn is_in_identifier(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn read<'a>(line: &'a str, structure: &dyn Structure) -> Facts<'a> {
    let mut facts = Facts { line, position: Position::Body, ..Facts::default() };
    structure.lexicon().push_tokens(line, &mut facts.tokens);
    structure.read(&mut facts);
    facts
}
