//! The structure that a printer has marked in its own output.

use std::{ops::Range, sync::Arc};

use super::*;
use crate::syntax::{Scope, scope::Span};

pub(crate) struct Outline {
    /// The lines that are asked about are slices of this.
    source: Arc<String>,
    /// In the order of their starts.
    tags: Vec<Tag>,
    spans: Arc<Vec<Span>>,
}

#[derive(Clone)]
pub(crate) struct Tag {
    pub bytes: Range<usize>,
    pub meaning: Meaning,
}

#[derive(Clone)]
pub(crate) enum Meaning {
    /// All of the function with this name.
    Function(Box<str>),
    Label,
    /// The label that is branched to, and when. An empty one is that of the next block.
    Branch(Box<str>),
    Definition,
    Use,
}

/// Notes and marks are written as comments.
static LEXICON: Lexicon = Lexicon::new("//", ".");

impl Outline {
    pub fn new(source: Arc<String>, tags: Vec<Tag>, spans: Arc<Vec<Span>>) -> Self {
        Self { source, tags, spans }
    }

    /// Where `text` is, unless it is a copy.
    fn range_of(&self, text: &str) -> Option<Range<usize>> {
        let start = text.as_ptr().addr().checked_sub(self.source.as_ptr().addr())?;
        Some(start..start + text.len()).filter(|range| range.end <= self.source.len())
    }

    /// What is marked within a line.
    fn tags_in<'a>(&self, line: &'a str) -> Vec<(&'a str, &Meaning)> {
        let Some(Range { start, end }) = self.range_of(line) else { return Vec::new() };
        let later = &self.tags[self.tags.partition_point(|tag| tag.bytes.start < start)..];
        let own = later
            .iter()
            .take_while(|tag| tag.bytes.start <= end)
            .filter(|tag| tag.bytes.end <= end);
        own.map(|tag| (&line[tag.bytes.start - start..tag.bytes.end - start], &tag.meaning))
            .collect()
    }

    /// The first text in a line that has one of some `scopes`.
    fn scoped<'a>(&self, line: &'a str, scopes: &[Scope]) -> Option<&'a str> {
        let mut spans = Span::within(&self.spans, self.range_of(line)?, 0);
        Some(line[spans.find(|span| scopes.contains(&span.scope))?.range()].trimmed())
    }
}

impl Structure for Outline {
    fn lexicon(&self) -> &Lexicon {
        &LEXICON
    }

    /// A function takes its lines whole, and one inside another is only a part of that.
    fn functions(&self, text: &str) -> Vec<Function> {
        let (mut functions, mut taken, mut lines) = (Vec::new(), 0, 0);
        for Tag { bytes, meaning } in &self.tags {
            if let Meaning::Function(name) = meaning
                && bytes.start >= taken
                && !bytes.is_empty()
            {
                let start = text[..bytes.start].rfind('\n').map_or(0, |at| at + 1);
                let line_end =
                    |from: usize| text[from..].at("\n").map_or(text.len(), |at| from + at + 1);
                let end = line_end(text.floor_char_boundary(bytes.end - 1));
                let first = lines + text[taken..start].line_count();
                (taken, lines) = (end, first + text[start..end].line_count());
                let header = Function::at(name.to_string(), start..line_end(start), first);
                functions.push(Function { bytes: start..end, lines: first..lines, ..header });
            }
        }
        functions
    }

    fn read(&self, line: &mut Facts) {
        for (text, meaning) in self.tags_in(line.line) {
            match meaning {
                Meaning::Function(_) => {}
                Meaning::Label => line.local(text, Kind::Block, Role::Definition),
                Meaning::Branch(_) => line.local(text, Kind::Block, Role::Use),
                Meaning::Definition => line.local(text, Kind::Value, Role::Definition),
                Meaning::Use => line.local(text, Kind::Value, Role::Use),
            }
        }
        line.split_at_names(&LEXICON);
    }

    fn operation<'a>(&self, code: &'a str) -> Option<Operation<'a>> {
        let tags = self.tags_in(code);
        let is_label = tags.iter().any(|(_, meaning)| matches!(meaning, Meaning::Label));
        let last_result = tags.iter().rfind(|(_, meaning)| matches!(meaning, Meaning::Definition));
        let own = last_result.map_or(code, |(result, _)| code.around(result).1);
        let opcode = self.scoped(own, &[Scope::Keyword, Scope::Operator, Scope::Function]);
        (!is_label && (opcode.is_some() || !tags.is_empty()))
            .then(|| Operation::named(opcode.unwrap_or(&own[..0])))
    }

    fn type_of<'a>(&self, line: &'a str, name: &'a str) -> Option<&'a str> {
        self.scoped(line.around(name).1, &[Scope::Type, Scope::BuiltinType])
    }

    fn flow(&self) -> Option<&dyn Flow> {
        Some(self)
    }
}

impl Flow for Outline {
    fn entry(&self, _: &str) -> Option<String> {
        Some("entry".into())
    }

    fn leads_label(&self, _: &str) -> bool {
        true
    }

    fn branches<'a>(&self, _: &str, block: &[&'a str]) -> Vec<Branch<'a>> {
        let mut branches = Vec::new();
        for (target, meaning) in block.iter().flat_map(|line| self.tags_in(line)) {
            if let Meaning::Branch(when) = meaning {
                branches.push(Branch {
                    target: Some(target).filter(|own| !own.is_empty()),
                    label: when.to_string(),
                });
            }
        }
        branches
    }
}
