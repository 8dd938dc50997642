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
}

impl<'a> Condenser<'a> {
    /// The `language` matters only if it is a user's. Memory that is never used costs nothing, so
    /// `capacity` may be the size of the whole log.
    pub fn new(language: &'a Language, capacity: usize) -> Self {
        let (formats, text) = (Formats::of(language), String::with_capacity(capacity));
        Self { formats, text, line: 0, section: None, kept: 0..0 }
    }

    pub fn push(&mut self, piece: &str) {
        for part in piece.whole_lines() {
            self.text += part;
            if part.ends_with('\n') {
                if self.formats.banner(&self.text[self.line..]).is_some() {
                    self.end_section();
                }
                self.line = self.text.len();
            }
        }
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
        self.section = Some(self.text.len());
    }

    pub fn finish(self) -> String {
        self.text
    }
}
