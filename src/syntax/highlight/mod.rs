//! Turns text into scoped spans, with a tree-sitter grammar and its query.
//!
//! The built-in grammars look at one line at a time. That keeps a broken line from spoiling
//! the next, lets a text be cut into [`chunks`] for threads and bounded memory, and lets
//! lines of the same [`shapes`] share one parse.

mod chunks;
mod records;
mod shapes;

use std::ops::Range;

use tree_sitter::{Query, QueryCursor, StreamingIterator};

#[cfg(feature = "files")]
pub(crate) use self::chunks::PIECE_BYTES;
pub(crate) use self::chunks::{Chunk, Chunks, LONGEST_DOCUMENT, pieces};
use self::records::Records;
pub(crate) use self::shapes::Shapes;
use super::scope::{Scope, Scoped, Span, push_lines};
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

/// A tree-sitter grammar with its compiled query.
struct Queried {
    language: tree_sitter::Language,
    query: Query,
    /// The scope of each of the query's captures.
    scopes: Vec<Option<Scope>>,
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
        let query = Query::new(&language, query).map_err(|error| error.to_string())?;
        let scopes = query.capture_names().iter().map(|name| Scope::for_capture(name)).collect();
        Ok(Self { engine: Engine::Tree(Queried { language, query, scopes }), unit })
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

/// This reads the query's captures itself. `tree-sitter-highlight` would add injections and locals,
/// which we do not use, and every engine of `regex`, which is a fifth of a cold `:dep`.
struct Parser<'g> {
    grammar: &'g Queried,
    engine: tree_sitter::Parser,
    cursor: QueryCursor,
}

impl<'g> Parser<'g> {
    fn new(grammar: &'g Queried) -> Self {
        let mut engine = tree_sitter::Parser::new();
        engine.set_language(&grammar.language).expect("its query compiled");
        Self { grammar, engine, cursor: QueryCursor::new() }
    }

    /// Reports each highlighted range of `source`, in order, with its innermost scope.
    fn run(&mut self, source: &[u8], found: &mut dyn FnMut(Range<usize>, Scope)) {
        let Some(tree) = self.engine.parse(source, None) else { return };
        let mut captures = self.cursor.captures(&self.grammar.query, tree.root_node(), source);
        // The nodes around the present place: the id of each, where it ends, and its scope.
        let (mut open, mut reported) = (Vec::<(usize, usize, Option<Scope>)>::new(), 0);
        loop {
            let capture = captures.next().map(|(matched, index)| matched.captures()[*index]);
            // Of the patterns that match one node, the last wins.
            open.pop_if(|(id, ..)| capture.is_some_and(|capture| capture.node.id() == *id));
            let start = capture.map_or(usize::MAX, |capture| capture.node.start_byte());
            while let Some(&(_, end, _)) = open.last() {
                let part = reported..end.min(start);
                if let Some(scope) =
                    open.iter().rev().find_map(|(.., scope)| *scope).filter(|_| !part.is_empty())
                {
                    found(part.clone(), scope);
                }
                reported = reported.max(part.end);
                if end > start {
                    break;
                }
                open.pop();
            }
            let Some(capture) = capture else { return };
            reported = reported.max(start);
            open.push((
                capture.node.id(),
                capture.node.end_byte(),
                self.grammar.scopes[capture.index as usize],
            ));
        }
    }
}
