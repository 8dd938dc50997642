//! Chooses where lines break, by the rule of Haskell's HughesPJ library. Going from the outside
//! in, a group stays flat when
//!
//! ```text
//! column + flat width + tail <= min(width, indentation of this line + ribbon)
//! ```
//!
//! where the tail is the text after the group, up to the next place where a line could break.

use std::{borrow::Cow, iter};

use super::{Doc, MarkKind, NEVER_FLAT, TO_THE_END};
use crate::{
    Error, MAX_INPUT,
    syntax::{highlight, scope::Span, structure::Tag},
};

/// The text of `doc` with its line breaks, and `spans` and `tags` moved to match.
pub(super) fn lay_out(
    doc: &Doc,
    spans: &[Span],
    mut tags: Vec<Tag>,
) -> Result<(String, Vec<Span>, Vec<Tag>), Error> {
    doc.error.clone().map_or(Ok(()), Err)?;
    let ribbon = doc.ribbon.unwrap_or((doc.width as f64 / 1.5).round() as usize);
    let total_width = doc.position();
    let mut out = Output::new(&doc.text, spans);
    let mut indents = Vec::new();
    // The position at which this line's text starts.
    let mut line_start = 0;

    let mut next = 0;
    while let Some(mark) = doc.marks.get(next) {
        next += 1;
        let indent = indents.last().copied().unwrap_or(0);
        let column_at = |position: u32| out.indent + (position - line_start) as usize;
        match mark.kind {
            MarkKind::Group { end, reach } => {
                let limit = doc.width.min(out.indent.saturating_add(ribbon));
                let reach = if reach == TO_THE_END { total_width } else { reach };
                if reach != NEVER_FLAT && column_at(reach) <= limit {
                    next = end as usize + 1;
                } else {
                    indents.push(column_at(mark.position));
                }
            }
            MarkKind::Indent(columns) => indents.push(indent + columns as usize),
            MarkKind::End => drop(indents.pop()),
            MarkKind::Break { skip } => {
                out.finish_line(mark.offset as usize)?;
                out.text.push('\n');
                out.copied += usize::from(skip);
                out.indent = indent;
                line_start = mark.position + u32::from(skip);
            }
        }
    }
    out.finish_line(doc.text.len())?;
    // A line break takes no room in the source, so what starts at one is after it, and what ends
    // there is before it.
    for Tag { bytes, .. } in &mut tags {
        let moved = |at: usize, is_start: bool| {
            let line = out.starts.partition_point(|(start, _)| *start < at + usize::from(is_start));
            out.starts[..line].last().map_or(0, |(from, to)| (to + at - from).min(out.text.len()))
        };
        *bytes = moved(bytes.start, bytes.start < bytes.end)..moved(bytes.end, false);
    }
    Ok((out.text, out.spans, tags))
}

struct Output<'a> {
    source: &'a str,
    source_spans: &'a [Span],
    copied: usize,
    /// The indentation of the line being laid out.
    indent: usize,
    text: String,
    spans: Vec<Span>,
    /// Where each line starts, in the source and in the text.
    starts: Vec<(usize, usize)>,
}

impl<'a> Output<'a> {
    fn new(source: &'a str, source_spans: &'a [Span]) -> Self {
        let text = String::with_capacity(source.len() + source.len() / 4);
        let spans = Vec::with_capacity(source_spans.len());
        Self { source, source_spans, copied: 0, indent: 0, text, spans, starts: Vec::new() }
    }

    /// Copies the source up to `end`. An empty line gets no indentation.
    fn finish_line(&mut self, end: usize) -> Result<(), Error> {
        let start = std::mem::replace(&mut self.copied, end);
        if start == end {
            return Ok(());
        }
        if self.text.len() + self.indent + (end - start) > MAX_INPUT {
            return Err(Error::TooLarge);
        }
        self.text.extend(iter::repeat_n(' ', self.indent));
        self.starts.push((start, self.text.len()));
        while let [span, later @ ..] = self.source_spans
            && span.range().start < end
        {
            self.spans.extend(span.moved(start..end, self.text.len()));
            if span.range().end > end {
                break;
            }
            self.source_spans = later;
        }
        self.text.push_str(&self.source[start..end]);
        Ok(())
    }
}

/// The spans of `doc`, with those that the grammar finds in its quotes.
pub(super) fn with_quotes_highlighted(doc: &Doc) -> Cow<'_, [Span]> {
    if doc.quotes.is_empty() {
        return Cow::Borrowed(&doc.spans);
    }
    // The quotes go through the grammar together, since each call has a fixed cost.
    let mut batch = String::new();
    let mut places = Vec::new();
    for quote in &doc.quotes {
        batch += quote.context;
        places.push((batch.len()..batch.len() + quote.range.len(), quote.range.start));
        batch += &doc.text[quote.range.clone()];
        batch.push('\n');
    }
    let found = highlight::spans(doc.language.grammar(), &batch);
    let mut spans = Vec::with_capacity(doc.spans.len() + found.len());
    let mut own = &doc.spans[..];
    for (range, to) in places {
        let earlier;
        (earlier, own) = own.split_at(own.partition_point(|span| span.range().start < to));
        spans.extend_from_slice(earlier);
        spans.extend(Span::within(&found, range, to));
    }
    spans.extend_from_slice(own);
    Cow::Owned(spans)
}
