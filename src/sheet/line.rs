//! One line of IR, on its way from a text to a sheet.

use std::{borrow::Cow, ops::Range};

use unicode_width::UnicodeWidthChar;

use super::Look;
use crate::scope::Span;

const TAB_STOP: usize = 8;

#[derive(Clone, Default)]
pub(crate) struct Line<'a> {
    /// Its place in the input, from 1. A line of our own has 0.
    pub number: usize,
    /// Without its line break.
    pub text: Cow<'a, str>,
    /// `None` leaves them to the grammar.
    pub spans: Option<Vec<Span>>,
    pub accents: Vec<Accent>,
    /// Whether the input ends here, with no line break.
    pub is_unended: bool,
}

/// A part of a line that stands out. Accents may overlap.
#[derive(Clone)]
pub(crate) struct Accent {
    pub range: Range<usize>,
    pub kind: AccentKind,
}

#[derive(Clone)]
pub(crate) enum AccentKind {
    Look(Look),
    /// A symbol, with its other spelling.
    Symbol(Box<str>),
}

impl<'a> Line<'a> {
    /// The line `text`, which may end with its line break.
    pub fn new(number: usize, text: &'a str) -> Self {
        let content = text.strip_suffix('\n').map(|text| text.strip_suffix('\r').unwrap_or(text));
        let is_unended = content.is_none();
        Self { number, text: content.unwrap_or(text).into(), is_unended, ..Self::default() }
    }

    /// Words of our own, which no grammar should see.
    pub fn remark(text: String, look: Look) -> Self {
        let mut line = Self { text: text.into(), spans: Some(Vec::new()), ..Self::default() };
        line.accent(0..line.text.len(), look);
        line
    }

    pub fn accent(&mut self, range: Range<usize>, look: Look) {
        self.accents.push(Accent { range, kind: AccentKind::Look(look) });
    }

    /// Makes several replacements, given in order. Spans and accents keep to their text.
    pub fn replace(&mut self, edits: &[(Range<usize>, impl AsRef<str>)]) {
        if edits.is_empty() {
            return;
        }
        let mut text = String::with_capacity(self.text.len());
        let mut copied = 0;
        let mut new_ends = Vec::with_capacity(edits.len());
        for (range, with) in edits {
            text.extend([&self.text[copied..range.start.max(copied)], with.as_ref()]);
            copied = range.end.max(copied);
            new_ends.push(text.len());
        }
        text += &self.text[copied..];
        self.text = text.into();

        let moved = |at: usize| match edits.partition_point(|(range, _)| range.start < at) {
            0 => at,
            past => new_ends[past - 1] + at.saturating_sub(edits[past - 1].0.end),
        };
        self.accents.retain_mut(|accent| {
            accent.range = moved(accent.range.start)..moved(accent.range.end);
            !accent.range.is_empty()
        });
        if let Some(spans) = &mut self.spans {
            spans.retain_mut(|span| {
                [span.start, span.end] = [span.start, span.end].map(|at| moved(at as usize) as u32);
                span.start < span.end
            });
        }
    }

    /// Keeps only `range` of the text.
    pub fn crop(&mut self, range: Range<usize>) {
        if range.len() < self.text.len() {
            self.replace(&[(0..range.start, ""), (range.end..self.text.len(), "")]);
        }
    }

    /// Where we count columns ourselves, tabs must be spaces.
    pub fn expand_tabs(&mut self) {
        let (mut column, mut measured) = (0, 0);
        let tabs = self.text.match_indices('\t').map(|(at, _)| {
            column += width(&self.text[measured..at]);
            let spaces = TAB_STOP - column % TAB_STOP;
            (column, measured) = (column + spaces, at + 1);
            (at..at + 1, " ".repeat(spaces))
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
