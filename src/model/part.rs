//! Stretches of a text.

use std::ops::Range;

use super::Interval;
use crate::{base::text::Text, syntax::structure::Function};

/// A run of lines.
#[derive(Clone)]
pub(crate) struct Part {
    pub bytes: Range<usize>,
    /// Counted from 1.
    pub first_line: usize,
}

impl Part {
    pub fn of(function: &Function) -> Self {
        Self { bytes: function.bytes.clone(), first_line: function.lines.start + 1 }
    }

    pub fn text<'a>(&self, source: &'a str) -> &'a str {
        &source[self.bytes.clone()]
    }

    pub fn last_line(&self, source: &str) -> usize {
        self.first_line + self.text(source).line_count() - 1
    }

    /// What lies in `window`, if anything does.
    pub fn within(&self, window: Interval, source: &str) -> Option<Self> {
        let mut found: Option<Self> = None;
        for (number, line) in (self.first_line..=window.last).zip(self.text(source).whole_lines()) {
            if number >= window.first {
                let start = source.offset_of(line);
                found.get_or_insert(Self { bytes: start..start, first_line: number }).bytes.end +=
                    line.len();
            }
        }
        found
    }

    /// The same lines, in the order of the text.
    pub fn in_order(parts: Vec<Self>) -> Vec<Self> {
        let mut order: Vec<_> =
            (0..).zip(&parts).map(|(index, part)| (part.bytes.start as u64, index)).collect();
        order.sort_unstable();
        let mut sorted = Vec::new();
        for (_, index) in order.into_iter() {
            parts[index as usize].clone().push_to(&mut sorted);
        }
        sorted
    }

    /// Adds this to the end of `parts`, as more of the last one if it goes on from that.
    pub fn push_to(self, parts: &mut Vec<Self>) {
        match parts.last_mut() {
            _ if self.bytes.is_empty() => {}
            Some(last) if last.bytes.end == self.bytes.start => last.bytes.end = self.bytes.end,
            _ => parts.push(self),
        }
    }
}
