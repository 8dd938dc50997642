//! The facts of one line: the names in it, and what it does to them.

use super::{Lexicon, Text, Token, TokenKind};

/// A line with its tokens, and what its language has stated of them so far.
#[derive(Default)]
pub(crate) struct Facts<'a> {
    pub line: &'a str,
    pub tokens: Vec<Token<'a>>,
    pub position: Position,
    /// Whether the choice of registers and of places on the stack is to count as derived.
    pub ignores_registers: bool,
    /// Whether an earlier line made a register point into the stack.
    pub has_frame: bool,

    /// From left to right.
    pub names: Vec<NameFact<'a>>,
    /// Outside functions: whether it means the same wherever it stands.
    pub is_movable: bool,
    /// Whether it goes on with what the line above defines.
    pub continues: bool,
    /// Outside functions: whether it bears on them all, although none names it.
    pub is_ambient: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Position {
    #[default]
    Outside,
    /// In a function's signature.
    Header,
    Body,
}

#[derive(Clone, Copy)]
pub(crate) struct NameFact<'a> {
    /// The slice of the line that all mentions share: `5` for both `%5` and the label `5:`.
    pub id: &'a str,
    pub kind: Kind,
    pub spelling: Spelling,
    pub role: Role,
    /// What it is one of, if names of several things can clash: for a block's address, the function.
    pub owner: Option<&'a str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// These two belong to a function.
    Value,
    Block,
    /// The rest belong to the module.
    Type,
    Symbol,
    /// A reference to an annotation, as `!12` is. A dump of one function leaves out its
    /// definition, and numbers it afresh.
    Annotation,
    /// A variable in a FileCheck pattern, which belongs to the function around it.
    Pattern,
    /// No name, but text that follows from other text, such as a count of registers.
    Derived,
    /// No names, but the braces of a region. What a region defines ends with it.
    Opening,
    Closing,
}

/// How much of a name's text has meaning.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// All of it, as for a function that is linked by name.
    Fixed,
    /// All but its numbers: `@.str.1` may become `@.str.2`, but not `@table`.
    Numbered,
    /// None: `%5` may become `%sum`.
    Free,
    /// None, and it does not even hint at which name this is.
    #[cfg_attr(not(feature = "all-languages"), expect(dead_code))]
    Address,
}

/// What a mention does for its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Use,
    /// Says that the name exists, or something about it: `let _1: u32`, `.globl f`.
    Declaration,
    /// Defines it as a result, a label or a parameter.
    Definition,
    /// Defines it for the region that the line opens, unless it is defined already.
    Binding,
}

impl Kind {
    pub fn is_local(self) -> bool {
        matches!(self, Self::Value | Self::Block | Self::Pattern)
    }
}

impl Role {
    pub fn defining_if(defines: bool) -> Self {
        if defines { Self::Definition } else { Self::Use }
    }
}

impl<'a> Facts<'a> {
    /// The text of the token at `index`, or nothing if there is none.
    pub fn text(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    /// The same for the token that comes `count` before it.
    pub fn before(&self, index: usize, count: usize) -> &'a str {
        self.text(index.wrapping_sub(count))
    }

    /// The token at `index` if it is a word, or else nothing.
    pub fn word(&self, index: usize) -> &'a str {
        let token = self.tokens[index];
        if token.kind == TokenKind::Word { token.text } else { "" }
    }

    pub fn name(&mut self, id: &'a str, kind: Kind, spelling: Spelling, role: Role) {
        self.names.push(NameFact { id, kind, spelling, role, owner: None });
    }

    pub fn local(&mut self, id: &'a str, kind: Kind, role: Role) {
        self.name(id, kind, Spelling::Free, role);
    }

    pub fn symbol(&mut self, id: &'a str, role: Role) {
        self.name(id, Kind::Symbol, Spelling::Fixed, role);
    }

    pub fn derived(&mut self, text: &'a str) {
        self.name(text, Kind::Derived, Spelling::Free, Role::Use);
    }

    /// Cuts the line anew, so that each name is one token, whatever it has in it. Drops those that
    /// are empty, or overlap an earlier one.
    pub fn split_at_names(&mut self, lexicon: &Lexicon) {
        let (line, tokens, mut done) = (self.line, &mut self.tokens, 0);
        tokens.clear();
        self.names.retain(|name| {
            let is_kept = !name.id.is_empty() && line.offset_of(name.id) >= done;
            if is_kept {
                lexicon.push_tokens(&line[done..line.offset_of(name.id)], tokens);
                tokens.push(Token { text: name.id, kind: TokenKind::Word });
                done = line.offset_of(name.id) + name.id.len();
            }
            is_kept
        });
        lexicon.push_tokens(&line[done..], tokens);
    }

    /// States that `token` opens or closes a region, if it is a brace.
    pub fn brace(&mut self, token: &'a str) {
        match token {
            "{" => self.local(token, Kind::Opening, Role::Use),
            "}" => self.local(token, Kind::Closing, Role::Use),
            _ => {}
        }
    }

    /// Whether the token after the one at `index` is `text`, with no space between.
    pub fn is_touched_by(&self, index: usize, text: &str) -> bool {
        self.text(index + 1) == text && self.line.around(self.text(index)).1.starts_with(text)
    }

    /// How many tokens come before the `=` of a line that starts with its results, as in
    /// `%a, %b:2 =` and `(%a, %b) =`. Otherwise 0.
    pub fn results(&self, first: usize, is_value: fn(&str) -> bool) -> usize {
        for index in first..self.tokens.len() {
            match self.text(index) {
                "=" => return index,
                "," | "(" | ")" | ":" => {}
                word if is_value(word) || self.before(index, 1) == ":" => {}
                _ => break,
            }
        }
        0
    }

    /// States the variables in a comment that is a FileCheck pattern: `[[X:%.*]]` and `[[X]]`.
    pub fn patterns(&mut self) {
        let Some(Token { text: mut rest, kind: TokenKind::Comment }) = self.tokens.last().copied()
        else {
            return;
        };
        while let Some((_, inside)) = rest.cut("[[") {
            let inside = inside.trim_start_matches('[');
            let id = inside.until(":] ");
            rest = &inside[id.len()..];
            if !id.is_empty() && rest.starts_with_any(&[":", "]]"]) {
                self.local(id, Kind::Pattern, Role::defining_if(rest.starts_with(':')));
            }
        }
    }
}
