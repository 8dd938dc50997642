//! Searching and cutting text.
//!
//! The standard library's searches are generic and inlined, so each use of one is compiled anew,
//! in every `:dep`. These are compiled once, and are quicker on short lines too.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

pub(crate) trait Text {
    /// Where `part` first stands.
    fn at(&self, part: &str) -> Option<usize>;
    fn has(&self, part: &str) -> bool;
    fn has_any(&self, parts: &[&str]) -> bool;
    fn starts_with_any(&self, prefixes: &[&str]) -> bool;
    fn ends_with_any(&self, suffixes: &[&str]) -> bool;
    /// Whether this is one of some `words`, which have spaces between them.
    fn is_in(&self, words: &str) -> bool;
    /// What comes before the first `part`, and what comes after.
    fn cut(&self, part: &str) -> Option<(&str, &str)>;
    /// The same for the last.
    fn cut_last(&self, part: &str) -> Option<(&str, &str)>;
    /// What comes before the first of the ASCII characters `ends`, or else everything.
    fn until(&self, ends: &str) -> &str;
    /// Without ASCII white space at either end.
    fn trimmed(&self) -> &str;
    /// Without the digits at the start.
    fn after_digits(&self) -> &str;
    /// Whether this is `prefix` and then a number, as `i32` and `bb3` are.
    fn is_numbered(&self, prefix: &str) -> bool;
    fn indentation(&self) -> usize;
    /// Where `part`, which is a slice of this, starts.
    fn offset_of(&self, part: &str) -> usize;
    /// What comes before `part`, which is a slice of this, and what comes after.
    fn around(&self, part: &str) -> (&str, &str);
    /// Each line, with its line break.
    fn whole_lines(&self) -> Lines<'_>;
    fn line_count(&self) -> usize;
    /// Without the line break at the end.
    fn content(&self) -> &str;
    fn hashed(&self) -> u64;
}

impl Text for str {
    #[inline(never)]
    fn at(&self, part: &str) -> Option<usize> {
        match part.as_bytes() {
            [byte] => memchr::memchr(*byte, self.as_bytes()),
            part => memchr::memmem::find(self.as_bytes(), part),
        }
    }

    #[inline(never)]
    fn has(&self, part: &str) -> bool {
        self.contains(part)
    }

    #[inline(never)]
    fn has_any(&self, parts: &[&str]) -> bool {
        parts.iter().any(|part| self.has(part))
    }

    #[inline(never)]
    fn starts_with_any(&self, prefixes: &[&str]) -> bool {
        let first = self.as_bytes().first();
        prefixes.iter().any(|prefix| prefix.as_bytes().first() == first && self.starts_with(prefix))
    }

    #[inline(never)]
    fn ends_with_any(&self, suffixes: &[&str]) -> bool {
        suffixes.iter().any(|suffix| self.ends_with(suffix))
    }

    #[inline(never)]
    fn is_in(&self, words: &str) -> bool {
        words.has(self) && words.split(' ').any(|word| word == self)
    }

    #[inline(never)]
    fn cut(&self, part: &str) -> Option<(&str, &str)> {
        let start = self.at(part)?;
        Some((&self[..start], &self[start + part.len()..]))
    }

    #[inline(never)]
    fn cut_last(&self, part: &str) -> Option<(&str, &str)> {
        self.rsplit_once(part)
    }

    #[inline(never)]
    fn until(&self, ends: &str) -> &str {
        let is_end = |byte| ends.bytes().any(|end| end == byte);
        &self[..self.bytes().position(is_end).unwrap_or(self.len())]
    }

    #[inline(never)]
    fn trimmed(&self) -> &str {
        self.trim_ascii()
    }

    #[inline(never)]
    fn after_digits(&self) -> &str {
        &self[self.bytes().take_while(u8::is_ascii_digit).count()..]
    }

    #[inline(never)]
    fn is_numbered(&self, prefix: &str) -> bool {
        // Most words fail at their last byte.
        self.as_bytes().last().is_some_and(u8::is_ascii_digit)
            && self
                .strip_prefix(prefix)
                .is_some_and(|n| !n.is_empty() && n.after_digits().is_empty())
    }

    #[inline(never)]
    fn indentation(&self) -> usize {
        self.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
    }

    fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.as_ptr().addr()
    }

    #[inline(never)]
    fn around(&self, part: &str) -> (&str, &str) {
        let (before, rest) = self.split_at(self.offset_of(part));
        (before, &rest[part.len()..])
    }

    fn whole_lines(&self) -> Lines<'_> {
        Lines(self)
    }

    #[inline(never)]
    fn line_count(&self) -> usize {
        let is_unended = !self.is_empty() && !self.ends_with('\n');
        memchr::memchr_iter(b'\n', self.as_bytes()).count() + usize::from(is_unended)
    }

    #[inline(never)]
    fn content(&self) -> &str {
        self.strip_suffix('\n').map_or(self, |line| line.strip_suffix('\r').unwrap_or(line))
    }

    #[inline(never)]
    fn hashed(&self) -> u64 {
        FixedState::default().hash_one(self)
    }
}

#[derive(Clone)]
pub(crate) struct Lines<'a>(&'a str);

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    #[inline(never)]
    fn next(&mut self) -> Option<&'a str> {
        let end = memchr::memchr(b'\n', self.0.as_bytes()).map_or(self.0.len(), |end| end + 1);
        let line;
        (line, self.0) = self.0.split_at(end);
        (end > 0).then_some(line)
    }
}

impl DoubleEndedIterator for Lines<'_> {
    #[inline(never)]
    fn next_back(&mut self) -> Option<Self::Item> {
        let (_, before_last) = self.0.as_bytes().split_last()?;
        let line;
        (self.0, line) =
            self.0.split_at(memchr::memrchr(b'\n', before_last).map_or(0, |at| at + 1));
        Some(line)
    }
}

/// One hash of two, which depends on their order.
pub(crate) fn mix(first: u64, second: u64) -> u64 {
    let product = u128::from(first ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    let product =
        u128::from((product >> 64) as u64 ^ product as u64 ^ second) * 0xd6e8_feb8_6659_fd93;
    (product >> 64) as u64 ^ product as u64
}

/// A table from hashes to indices. Every such table is of this type, so it is compiled once.
pub(crate) type Table = foldhash::HashMap<u64, u32>;
