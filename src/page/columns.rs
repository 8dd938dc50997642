//! Lines, measured in columns.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use crate::model::Line;

const TAB_STOP: usize = 8;

impl Line<'_> {
    /// Where we count columns ourselves, tabs must be spaces.
    pub fn expand_tabs(&mut self) {
        let (mut column, mut measured) = (0, 0);
        let tabs = self.text.match_indices('\t').map(|(at, _)| {
            column += width(&self.text[measured..at]);
            let spaces = TAB_STOP - column % TAB_STOP;
            (column, measured) = (column + spaces, at + 1);
            (at..at + 1, &"        "[..spaces])
        });
        self.replace(&tabs.collect::<Vec<_>>());
    }

    /// The text in at least one part, each of at most `columns`. It breaks after a comma, or else a space.
    pub fn wrap(&self, columns: usize) -> Vec<Range<usize>> {
        let (mut parts, mut start, mut used) = (Vec::new(), 0, 0);
        let mut after_space = None;
        for (at, c) in self.text.char_indices() {
            if used + char_width(c) > columns && at > start {
                let end = after_space.take().unwrap_or(at);
                parts.push(start..end);
                (start, used) = (end, width(&self.text[end..at]));
            }
            used += char_width(c);
            let follows_comma = self.text[..at].ends_with(',');
            let has_comma = after_space.is_some_and(|end: usize| self.text[..end].ends_with(", "));
            if c == ' ' && used > columns / 2 && (follows_comma || !has_comma) {
                after_space = Some(at + 1);
            }
        }
        parts.push(start..self.text.len());
        parts
    }
}

/// How many columns `text` takes, once its control characters are made visible.
pub(crate) fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().map(char_width).sum() }
}

fn char_width(c: char) -> usize {
    c.width().unwrap_or(if c.is_ascii() { 1 } else { "‹U+0080›".chars().count() })
}
