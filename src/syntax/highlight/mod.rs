//! Turns text into scoped spans, through `tree-sitter-highlight`.
//!
//! The built-in grammars look at one line at a time. That keeps a broken line from spoiling
//! the next, lets a text be cut into [`chunks`] for threads and bounded memory, and lets
//! lines of the same [`shapes`] share one parse.

mod chunks;
mod records;
mod shapes;

use std::ops::Range;

use tree_sitter_highlight::{HighlightConfiguration, HighlightEvent};

#[cfg(feature = "files")]
pub(crate) use self::chunks::PIECE_BYTES;
pub(crate) use self::chunks::{Chunk, Chunks, LONGEST_DOCUMENT, pieces};
use self::{records::Records, shapes::Shapes};
use super::scope::{Scope, Scoped, Span, push_lines};

/// A grammar with its compiled query.
pub(crate) struct Grammar {
    configuration: HighlightConfiguration,
    /// The scope of each highlight that `configuration` reports.
    scopes: Vec<Scope>,
    unit: Unit,
}

/// How much text a grammar needs to see at once.
#[derive(Clone, Copy)]
pub(crate) enum Unit {
    /// The grammar is built with `languages/common.js`.
    Line(Option<Enclosure>),
    Document,
}

/// The delimiters of the one construct that may span lines, such as `/*` and `*/`.
#[derive(Clone, Copy)]
pub(crate) struct Enclosure {
    pub open: &'static str,
    pub close: &'static str,
}

impl Grammar {
    pub fn new(language: tree_sitter::Language, query: &str, unit: Unit) -> Result<Self, String> {
        let mut configuration = HighlightConfiguration::new(language, "", query, "", "")
            .map_err(|error| error.to_string())?;
        let (captures, scopes): (Vec<_>, _) = configuration
            .names()
            .iter()
            .filter_map(|name| Some((name.to_string(), Scope::for_capture(name)?)))
            .unzip();
        configuration.configure(&captures);
        Ok(Self { configuration, scopes, unit })
    }
}

/// Where a text gets its scopes from.
#[derive(Clone, Copy)]
pub(crate) enum Scopes<'a> {
    /// With no grammar, it is plain.
    Grammar(Option<&'a Grammar>),
    /// A printer has given them already.
    Given(&'a [Span]),
}

impl<'a> Scopes<'a> {
    pub fn grammar(self) -> Option<&'a Grammar> {
        match self {
            Self::Grammar(grammar) => grammar,
            Self::Given(_) => None,
        }
    }
}

/// All the spans of `text`.
pub(crate) fn spans(grammar: Option<&Grammar>, text: &str) -> Vec<Span> {
    Highlighter::new(Scopes::Grammar(grammar)).spans(text)
}

/// One thread's highlighting state, which it keeps from chunk to chunk.
pub(crate) struct Highlighter<'g> {
    scopes: Scopes<'g>,
    parser: Option<Parser<'g>>,
    shapes: Shapes,
    spans: Vec<Span>,
}

impl<'g> Highlighter<'g> {
    pub fn new(scopes: Scopes<'g>) -> Self {
        let parser = scopes.grammar().map(|grammar| Parser { grammar, engine: Default::default() });
        Self { scopes, parser, shapes: Shapes::default(), spans: Vec::new() }
    }

    /// All the spans of `text`.
    pub fn spans(&mut self, text: &str) -> Vec<Span> {
        let mut all = Vec::new();
        for chunk in Chunks::new(pieces(text), self.scopes.grammar()).flatten() {
            let spans = self.highlight(&chunk).spans;
            all.extend(Span::within(spans, 0..chunk.text.len(), chunk.offset));
        }
        all
    }

    pub fn highlight<'a>(&'a mut self, chunk: &'a Chunk) -> Scoped<'a> {
        let (text, spans) = (chunk.text.as_str(), &mut self.spans);
        spans.clear();
        if let Scopes::Given(given) = self.scopes {
            spans.extend(Span::within(given, chunk.offset..chunk.offset + text.len(), 0));
        } else if let Some(parser) = self.parser.as_mut().filter(|_| !chunk.is_overflow) {
            match parser.grammar.unit {
                Unit::Line(enclosure) => {
                    self.shapes.highlight(parser, text, Records::of_whole(text, enclosure), spans);
                }
                Unit::Document => parser.run(text.as_bytes(), |range, scope| {
                    // A user's scanner could end a token inside a character.
                    let [start, end] =
                        [range.start, range.end].map(|i| text.floor_char_boundary(i));
                    push_lines(spans, text, start..end, scope);
                }),
            }
        }
        Scoped { text, spans }
    }
}

struct Parser<'g> {
    grammar: &'g Grammar,
    engine: tree_sitter_highlight::Highlighter,
}

impl Parser<'_> {
    /// Reports each highlighted range of `source`, in order, with its innermost scope.
    fn run(&mut self, source: &[u8], mut found: impl FnMut(Range<usize>, Scope)) {
        let Grammar { configuration, scopes, .. } = self.grammar;
        // The only errors are cancellation, which we never ask for, and an incompatible
        // grammar, whose query would not have compiled.
        let events = self.engine.highlight(configuration, source, None, None, |_| None);
        let mut open = Vec::new();
        for event in events.into_iter().flatten().flatten() {
            match event {
                HighlightEvent::HighlightStart(highlight) => open.push(scopes[highlight.0]),
                HighlightEvent::HighlightEnd => drop(open.pop()),
                HighlightEvent::Source { start, end } => {
                    if let Some(&scope) = open.last() {
                        found(start..end, scope);
                    }
                }
            }
        }
    }
}
