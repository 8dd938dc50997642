//! Runs a tree-sitter grammar, and reads scopes off its tree as its query says.

use std::ops::Range;

use tree_sitter::{Language, Node, Query, QueryCursor, StreamingIterator};

use super::Unit;
use crate::{base::text::Text, syntax::scope::Scope};

/// A tree-sitter grammar with its compiled query.
pub(super) struct Queried {
    language: Language,
    rules: Rules,
}

enum Rules {
    /// The scope of each kind of token. Most queries of line grammars say no more, and to run one
    /// takes a fifth of the time.
    ByKind(Vec<Option<Scope>>),
    /// With the scope of each of its captures.
    Query(Query, Vec<Option<Scope>>),
}

type Found<'a> = &'a mut dyn FnMut(Range<usize>, Scope);

impl Queried {
    pub fn new(language: Language, query: &str, unit: Unit) -> Result<Self, String> {
        let rules = match unit {
            Unit::Line(_) if let Some(scopes) = scopes_by_kind(&language, query) => {
                Rules::ByKind(scopes)
            }
            _ => {
                let query = Query::new(&language, query).map_err(|error| error.to_string())?;
                let scopes = query.capture_names().iter().map(|name| Scope::for_capture(name));
                let scopes = scopes.collect();
                Rules::Query(query, scopes)
            }
        };
        Ok(Self { language, rules })
    }
}

/// Reads a query whose every line is like `[(local) (global)] @variable`.
fn scopes_by_kind(language: &Language, query: &str) -> Option<Vec<Option<Scope>>> {
    let mut scopes = vec![None; language.node_kind_count()];
    for line in query.whole_lines().map(Text::trimmed) {
        if line.is_empty() || line.starts_with(';') {
            continue;
        }
        let (kinds, capture) = line.cut(" @")?;
        for kind in kinds.trim_matches(['[', ']']).split(' ') {
            let id = language.id_for_node_kind(kind.strip_prefix('(')?.strip_suffix(')')?, true);
            *scopes.get_mut(usize::from(id)).filter(|_| id > 0)? = Some(Scope::named(capture)?);
        }
    }
    Some(scopes)
}

pub(super) struct Parser<'g> {
    grammar: &'g Queried,
    pub engine: tree_sitter::Parser,
}

impl<'g> Parser<'g> {
    pub fn new(grammar: &'g Queried) -> Self {
        let mut engine = tree_sitter::Parser::new();
        engine.set_language(&grammar.language).expect("its query was read");
        Self { grammar, engine }
    }

    /// Reports each highlighted range of `source`, in order, with its innermost scope.
    pub fn run(&mut self, source: &[u8], found: Found) {
        let Some(tree) = self.engine.parse(source, None) else { return };
        match &self.grammar.rules {
            Rules::ByKind(scopes) => {
                for token in tree.root_node().children(&mut tree.walk()) {
                    if let Some(Some(scope)) = scopes.get(usize::from(token.kind_id())) {
                        found(token.byte_range(), *scope);
                    }
                }
            }
            Rules::Query(query, scopes) => captures(query, scopes, tree.root_node(), source, found),
        }
    }
}

/// This reads the query's captures itself. `tree-sitter-highlight` would add injections and locals,
/// which we do not use, and every engine of `regex`, which is a fifth of a cold `:dep`.
fn captures(query: &Query, scopes: &[Option<Scope>], root: Node, source: &[u8], found: Found) {
    let mut cursor = QueryCursor::new();
    let mut captures = cursor.captures(query, root, source);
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
        open.push((capture.node.id(), capture.node.end_byte(), scopes[capture.index as usize]));
    }
}
