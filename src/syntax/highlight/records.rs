//! Cuts text into records: what a line grammar sees as one line. A record is one line, or the
//! few that a block comment or a docstring joins.

use std::ops::Range;

use memchr::{memchr, memmem};

use super::Enclosure;

/// How far past its first line a record can reach. An opener that is not closed by then is
/// taken for a mistake, which ends with its line.
const REACH: usize = 16 << 10;

pub(super) struct Records<'a> {
    text: &'a [u8],
    /// Whether nothing follows `text`. If something may, unfinished records are held back.
    is_whole: bool,
    delimiters: Option<(Next<'a>, Next<'a>)>,
    at: usize,
}

impl<'a> Records<'a> {
    pub fn of_whole(text: &'a str, enclosure: Option<Enclosure>) -> Self {
        Self::new(text, enclosure, true)
    }

    pub fn new(text: &'a str, enclosure: Option<Enclosure>, is_whole: bool) -> Self {
        let text = text.as_bytes();
        let delimiters = enclosure.map(|e| (Next::new(text, e.open), Next::new(text, e.close)));
        Self { text, is_whole, delimiters, at: 0 }
    }
}

impl Iterator for Records<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        let line_end = |from: usize| match memchr(b'\n', &self.text[from..]) {
            Some(length) => Some(from + length + 1),
            None => self.is_whole.then_some(self.text.len()),
        };
        let start = self.at;
        let mut end = line_end(start).filter(|end| *end > start)?;
        if let Some((openers, closers)) = &mut self.delimiters {
            let limit = end + REACH;
            let mut from = start;
            while let Some(opened) = openers.end_from(from).filter(|opened| *opened <= end) {
                match closers.end_from(opened) {
                    Some(closed) if closed <= limit => {
                        from = closed;
                        if closed > end {
                            end = line_end(closed)?;
                        }
                    }
                    None if !self.is_whole && self.text.len() < limit => return None,
                    _ => break,
                }
            }
        }
        self.at = end;
        Some(start..end)
    }
}

/// The next occurrence of a delimiter, remembered so that the text is searched only once.
struct Next<'a> {
    text: &'a [u8],
    delimiter: &'static [u8],
    found: Option<usize>,
}

impl<'a> Next<'a> {
    fn new(text: &'a [u8], delimiter: &'static str) -> Self {
        let delimiter = delimiter.as_bytes();
        Self { text, delimiter, found: memmem::find(text, delimiter) }
    }

    /// The end of the first occurrence that starts at or after `from`.
    fn end_from(&mut self, from: usize) -> Option<usize> {
        if self.found? < from {
            self.found = memmem::find(&self.text[from..], self.delimiter).map(|i| from + i);
        }
        Some(self.found? + self.delimiter.len())
    }
}
