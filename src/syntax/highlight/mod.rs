//! Turns text into scoped spans, with a tree-sitter grammar and its query.
//!
//! The built-in grammars look at one line at a time. That keeps a broken line from spoiling
//! the next, lets a text be cut into [`chunks`] for threads and bounded memory, and lets
//! lines of the same [`shapes`] share one parse.

mod chunks;
mod parser;
mod records;
mod shapes;

#[cfg(feature = "files")]
pub(crate) use self::chunks::PIECE_BYTES;
pub(crate) use self::chunks::{Chunk, Chunks, LONGEST_DOCUMENT, pieces};
pub(crate) use self::shapes::Shapes;
use self::{
    parser::{Parser, Queried},
    records::Records,
};
use super::scope::{Scoped, Span, push_lines};
use crate::base::text::Text;

/// What finds a language's scopes.
pub(crate) struct Grammar {
    engine: Engine,
    unit: Unit,
}

enum Engine {
    Tree(Queried),
    /// Appends the spans of a line, which starts at an offset.
    #[cfg_attr(not(feature = "language-files"), expect(dead_code))]
    Lines(Box<LinePainter>),
}

type LinePainter = dyn Fn(&str, usize, &mut Vec<Span>) + Send + Sync;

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
        Ok(Self { engine: Engine::Tree(Queried::new(language, query, unit)?), unit })
    }

    #[cfg(feature = "language-files")]
    pub fn of_lines(painter: Box<LinePainter>) -> Self {
        Self { engine: Engine::Lines(painter), unit: Unit::Line(None) }
    }

    pub fn is_by_line(&self) -> bool {
        matches!(self.unit, Unit::Line(_))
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
    /// They can be handed on to another highlighter of the same grammar.
    pub shapes: Shapes,
    spans: Vec<Span>,
}

impl<'g> Highlighter<'g> {
    pub fn new(scopes: Scopes<'g>) -> Self {
        let parser = match scopes.grammar().map(|grammar| &grammar.engine) {
            Some(Engine::Tree(queried)) => Some(Parser::new(queried)),
            _ => None,
        };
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
        } else if let Some(grammar) = self.scopes.grammar().filter(|_| !chunk.is_overflow) {
            match (&grammar.engine, &mut self.parser, grammar.unit) {
                (Engine::Lines(paint), ..) => text
                    .whole_lines()
                    .for_each(|line| paint(line.content(), text.offset_of(line), spans)),
                (_, None, _) => {}
                (_, Some(parser), Unit::Line(enclosure)) => {
                    self.shapes.highlight(parser, text, Records::of_whole(text, enclosure), spans);
                }
                (_, Some(parser), Unit::Document) => {
                    parser.run(text.as_bytes(), &mut |range, scope| {
                        // A user's scanner could end a token inside a character.
                        let [start, end] =
                            [range.start, range.end].map(|i| text.floor_char_boundary(i));
                        push_lines(spans, text, start..end, scope);
                    })
                }
            }
        }
        Scoped { text, spans }
    }
}
