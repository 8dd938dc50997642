//! Scoped text, which goes from languages to themes. What produces it knows no
//! colour, and what consumes it knows no language.

use std::{fmt, iter, ops::Range};

macro_rules! scopes {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// What a piece of text is. The names are tree-sitter's usual dotted ones, and a theme
        /// with no style for `type.builtin` uses the one for `type`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Scope {
            $(#[doc = concat!("`", $name, "`:")] $(#[$doc])* $variant,)*
        }

        impl Scope {
            /// Every scope, each after its parent.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The dotted name, as queries and theme files write it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

scopes! {
    /// attributes, flags and decorators.
    Attribute = "attribute",
    /// debug information and source locations.
    Metadata = "attribute.metadata",
    /// comments.
    Comment = "comment",
    /// named constants.
    Constant = "constant",
    /// `true`, `null`, `undef`.
    BuiltinConstant = "constant.builtin",
    /// constructors and enum variants.
    Constructor = "constructor",
    /// functions and other global symbols.
    Function = "function",
    /// intrinsics.
    BuiltinFunction = "function.builtin",
    /// opcodes and other keywords.
    Keyword = "keyword",
    /// `import`, `from`.
    Import = "keyword.import",
    /// `and`, `in`.
    WordOperator = "keyword.operator",
    /// basic blocks.
    Label = "label",
    /// modules and namespaces.
    Module = "module",
    /// numeric literals.
    Number = "number",
    /// `+`, `->`.
    Operator = "operator",
    /// fields and members.
    Property = "property",
    /// brackets and separators.
    Punctuation = "punctuation",
    /// string literals.
    String = "string",
    /// escapes in a string.
    Escape = "string.escape",
    /// markup tags.
    Tag = "tag",
    /// types.
    Type = "type",
    /// `i32`, `"float16"`.
    BuiltinType = "type.builtin",
    /// the name that a class or struct declares.
    TypeDefinition = "type.definition",
    /// SSA values and variables.
    Variable = "variable",
    /// `self`.
    BuiltinVariable = "variable.builtin",
    /// parameters.
    Parameter = "variable.parameter",
}

impl Scope {
    /// The scope with exactly this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|scope| scope.name() == name)
    }

    /// The closest scope to a query's capture, such as `keyword` for `keyword.control.repeat`.
    pub(crate) fn for_capture(capture: &str) -> Option<Self> {
        lineage(capture).find_map(|name| match name {
            "boolean" => Some(Self::BuiltinConstant),
            "character" => Some(Self::String),
            "escape" => Some(Self::Escape),
            "float" => Some(Self::Number),
            "namespace" => Some(Self::Module),
            _ => Self::named(name),
        })
    }

    /// This scope, then its parents.
    pub(crate) fn fallbacks(self) -> impl Iterator<Item = Self> {
        lineage(self.name()).filter_map(Self::named)
    }
}

fn lineage(name: &str) -> impl Iterator<Item = &str> {
    iter::successors(Some(name), |name| Some(name.rsplit_once('.')?.0))
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A scoped range of bytes. It is never empty and never holds a line break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
    pub scope: Scope,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The part of this span in `range`, once that range is copied to offset `to`.
    pub fn moved(self, range: Range<usize>, to: usize) -> Option<Self> {
        let [start, end] = [self.start, self.end]
            .map(|at| ((at as usize).clamp(range.start, range.end) - range.start + to) as u32);
        (start < end).then_some(Self { start, end, ..self })
    }

    /// The same for each of `spans`.
    pub fn within(spans: &[Self], range: Range<usize>, to: usize) -> impl Iterator<Item = Self> {
        let first = spans.partition_point(|span| span.range().end <= range.start);
        spans[first..].iter().map_while(move |span| span.moved(range.clone(), to))
    }
}

/// Text with its spans, which are in order and do not overlap. What lies between them is plain.
#[derive(Clone, Copy)]
pub(crate) struct Scoped<'a> {
    pub text: &'a str,
    pub spans: &'a [Span],
}

impl<'a> Scoped<'a> {
    pub fn plain(text: &'a str) -> Self {
        Self { text, spans: &[] }
    }

    /// The whole text in pieces, plain ones included.
    pub fn pieces(self) -> impl Iterator<Item = (Option<Scope>, &'a str)> {
        let mut spans = self.spans.iter().peekable();
        let mut at = 0;
        iter::from_fn(move || {
            let (scope, end) = match spans.next_if(|span| span.range().start == at) {
                Some(span) => (Some(span.scope), span.range().end),
                None => (None, spans.peek().map_or(self.text.len(), |span| span.range().start)),
            };
            let piece = &self.text[at..end];
            at = end;
            (!piece.is_empty()).then_some((scope, piece))
        })
    }
}

/// Adds `range` of `text` to `spans`, as one span for each line that it touches.
pub(crate) fn push_lines(spans: &mut Vec<Span>, text: &str, range: Range<usize>, scope: Scope) {
    let mut start = range.start;
    for line in text[range].split_inclusive('\n') {
        let end = start + line.trim_end_matches(['\r', '\n']).len();
        if start < end {
            spans.push(Span { start: start as u32, end: end as u32, scope });
        }
        start += line.len();
    }
}
