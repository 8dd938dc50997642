//! One line of IR, on its way from a text to a page.

use std::{borrow::Cow, ops::Range};

use super::Link;
use crate::{base::text::Text, syntax::scope::Span};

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
    /// More that can be said of it.
    Tooltip(Box<str>),
    /// A mention of a name.
    Link(Link),
}

impl AccentKind {
    pub fn link(&self) -> Option<Link> {
        if let Self::Link(link) = self { Some(*link) } else { None }
    }
}

/// What sets something apart. How that looks is for the page to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    // Behind a whole line.
    AddedLine,
    RemovedLine,
    MarkedLine,
    /// These two take turns, to show which lines belong together.
    OddGroup,
    EvenGroup,
    // On a part of one.
    AddedToken,
    RemovedToken,
    Underlined,
    // For words of our own.
    Added,
    Removed,
    Note,
    Faint,
    /// This one stays last.
    Strong,
}

impl<'a> Line<'a> {
    /// The line `text`, which may end with its line break.
    pub fn new(number: usize, text: &'a str) -> Self {
        Self {
            number,
            text: text.content().into(),
            is_unended: !text.ends_with('\n'),
            ..Self::default()
        }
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

    /// The bytes that are underlined, in order.
    pub fn underlines(&self) -> Vec<Range<usize>> {
        let underlined = self
            .accents
            .iter()
            .filter(|accent| matches!(accent.kind, AccentKind::Look(Look::Underlined)));
        let mut ranges: Vec<_> =
            underlined.map(|accent| (accent.range.start as u64, accent.range.end as u64)).collect();
        ranges.sort_unstable();
        ranges.into_iter().map(|(start, end)| start as usize..end as usize).collect()
    }

    /// Makes several replacements, given in order. Spans and accents keep to their text.
    pub fn replace(&mut self, edits: &[(Range<usize>, &str)]) {
        if edits.is_empty() {
            return;
        }
        let mut text = String::with_capacity(self.text.len());
        let mut copied = 0;
        let mut new_ends = Vec::with_capacity(edits.len());
        for (range, with) in edits {
            text.extend([&self.text[copied..range.start.max(copied)], with]);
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
}
