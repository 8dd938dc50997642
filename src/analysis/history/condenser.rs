//! Shortens a log as it is read. Most passes change nothing, so most dumps repeat the one before,
//! and a short line can stand for them.

use std::ops::Range;

use super::log::{Formats, REPEAT};
use crate::{base::text::Text, syntax::Language};

pub(crate) struct Condenser<'a> {
    formats: Formats<'a>,
    text: String,
    /// Where the last line starts, which may not be whole yet.
    line: usize,
    /// Where the text after the last banner starts, once there has been one.
    section: Option<usize>,
    /// The last such section that was kept.
    kept: Range<usize>,
    /// What the text must go on with to repeat that section, as long as it may.
    expected: Range<usize>,
}

impl<'a> Condenser<'a> {
    /// The `language` matters only if it is a user's. Memory that is never used costs nothing, so
    /// `capacity` may be the size of the whole log.
    pub fn new(language: &'a Language, capacity: usize) -> Self {
        let (formats, text) = (Formats::of(language), String::with_capacity(capacity));
        Self { formats, text, line: 0, section: None, kept: 0..0, expected: 0..0 }
    }

    pub fn push(&mut self, mut piece: &str) {
        loop {
            piece = self.after_expected(piece);
            let Some(part) = piece.whole_lines().next() else { return };
            piece = &piece[part.len()..];
            self.text += part;
            if part.ends_with('\n') {
                if self.formats.banner(&self.text[self.line..]).is_some() {
                    self.end_section();
                }
                self.line = self.text.len();
            }
        }
    }

    /// Takes what is expected from the start of a `piece`. A section has no banner, so text
    /// that repeats one need not be read line by line.
    fn after_expected<'p>(&mut self, piece: &'p str) -> &'p str {
        let length = piece.len().min(self.expected.len());
        if length == 0 {
            return piece;
        } else if piece.as_bytes()[..length]
            != self.text.as_bytes()[self.expected.start..][..length]
        {
            self.expected = 0..0;
            return piece;
        }
        let (same, rest) = piece.split_at(length);
        self.line = same.rfind('\n').map_or(self.line, |at| self.text.len() + at + 1);
        self.text += same;
        self.expected.start += length;
        rest
    }

    fn end_section(&mut self) {
        let section = self.section.unwrap_or(self.line)..self.line;
        if section.len() > REPEAT.len()
            && self.text[section.clone()] == self.text[self.kept.clone()]
        {
            self.text.replace_range(section, REPEAT);
        } else {
            self.kept = section;
        }
        (self.section, self.expected) = (Some(self.text.len()), self.kept.clone());
    }

    pub fn finish(self) -> String {
        self.text
    }
}
