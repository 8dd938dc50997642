//! What views may ask about a language: where its functions, blocks, names and debug
//! information are. Each language answers in its own `structure.rs`, with the helpers here.
//!
//! The answers come from scanning lines, not from a parse. So they hold for fragments and for
//! newer compilers, and finding one function costs a small part of highlighting the rest.

mod blocks;
mod functions;
mod logs;
mod names;
mod tokens;

use std::ops::Range;

pub(crate) use self::{
    blocks::{Block, Edge, Flow},
    functions::{Extent, Function, Functions, bare_name, indentation, lines_at},
    logs::{Banner, Event, LogFormat, length_while},
    names::{Numbered, Reach, Role, Roles},
    tokens::{Lexicon, Token, TokenKind},
};

pub(crate) struct Structure {
    pub lexicon: Lexicon,
    /// The functions that have a body, in order.
    pub functions: fn(&str) -> Vec<Function<'_>>,
    /// The name of the module or section that a line opens for the functions after it, which
    /// may be empty. The line has no indentation.
    pub place: Option<fn(&str) -> Option<&str>>,
    /// Whether a text would mean something else with its functions in another order.
    pub depends_on_order: fn(&str) -> bool,
    /// Whether a line outside functions means the same wherever it is.
    pub is_movable: fn(&str) -> bool,
    /// How a function divides into blocks, if the language has a control-flow graph.
    pub flow: Option<Flow>,
    /// The numbered name in a word, which is a slice of the line.
    pub numbered: for<'a> fn(line: &str, word: &'a str) -> Option<Numbered<'a>>,
    /// The role of such a word, where it is not what [`Roles`] would take it for.
    pub role: fn(line: &str, word: &str) -> Option<Role>,
    /// Whether a name may be defined anew, as in two of MLIR's sibling regions.
    pub is_reusable: fn(word: &str) -> bool,
    /// The name that a line outside functions defines or describes, given that of the line above.
    pub subject: Option<Subject>,
    /// The word that lets a block be named from outside its function: `blockaddress(@f, %5)`.
    pub block_address: Option<&'static str>,
    /// A line without what the compiler derives from other lines, such as `; preds = %1`.
    pub essence: fn(&str) -> &str,
    /// Finds the debug information in a line.
    pub debug: fn(&str, &mut DebugInfo),
    /// The format of the compiler's pass dumps.
    pub log: Option<LogFormat>,
    /// Whether the spaces between tokens mean nothing.
    pub is_free_form: bool,
    /// Whether `@"any text"` is a symbol.
    pub quotes_symbols: bool,
    /// Whether a string that comes after this start of a line is the program's data, not a name.
    pub opens_data: fn(&str) -> bool,
    /// What opens a comment at the margin, if the lexicon's opener will not do there.
    pub margin_comment: Option<&'static str>,
}

type Subject = for<'a> fn(line: &'a str, above: Option<&'a str>) -> Option<&'a str>;

impl Structure {
    /// Text of which nothing is known.
    pub const PLAIN: Self = Self {
        lexicon: Lexicon::new("", ""),
        functions: |_| Vec::new(),
        place: None,
        depends_on_order: |_| false,
        is_movable: |_| false,
        flow: None,
        numbered: |_, _| None,
        role: |_, _| None,
        is_reusable: |_| false,
        subject: None,
        block_address: None,
        essence: |line| line,
        debug: |_, _| {},
        log: None,
        is_free_form: false,
        quotes_symbols: false,
        opens_data: |_| false,
        margin_comment: None,
    };

    /// What most IRs start from.
    pub const FREE_FORM: Self = Self { is_free_form: true, ..Self::PLAIN };

    /// If the name that follows the tokens `before` is in a block's address, its function.
    pub fn block_owner<'a>(&self, before: &[Token<'a>]) -> Option<&'a str> {
        let [.., keyword, _, function, _] = before else { return None };
        (self.block_address == Some(keyword.text)).then(|| bare_name(function.text))
    }

    /// `text`, which is one line, as a comment.
    pub fn comment(&self, text: &str) -> String {
        let opener = self.margin_comment.unwrap_or(self.lexicon.comment.trim_end());
        format!("{opener} {text}").trim_start().into()
    }
}

/// The debug information in one line.
#[derive(Default)]
pub(crate) struct DebugInfo {
    pub is_whole_line: bool,
    /// The parts to cut from a line that stays, in order.
    pub parts: Vec<Range<usize>>,
    /// Kept from line to line, for a section that is all debug information.
    pub in_section: bool,
}

/// Whether `word` is `prefix` and then a number, as `i32` and `bb3` are.
pub(crate) fn is_numbered(word: &str, prefix: &str) -> bool {
    word.strip_prefix(prefix)
        .is_some_and(|number| !number.is_empty() && number.bytes().all(|b| b.is_ascii_digit()))
}

pub(crate) fn starts_with_any(line: &str, prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| line.starts_with(prefix))
}

pub(crate) fn contains_any(line: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| line.contains(part))
}

/// What comes before `word` in `line`, of which it is a slice, and what comes after.
pub(crate) fn around<'a>(line: &'a str, word: &str) -> (&'a str, &'a str) {
    let (before, rest) = line.split_at(offset_in(line, word));
    (before, &rest[word.len()..])
}

/// Where `part`, a slice of `text`, starts in it.
pub(crate) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
