//! Numbered names, and where they are defined.

use super::{Structure, Token, TokenKind};

/// A name whose number the compiler chose, and may choose differently next time.
#[derive(Clone, Copy)]
pub(crate) struct Numbered<'a> {
    /// The part of the word that all mentions share: `5` for both `%5` and the label `5:`.
    pub id: &'a str,
    pub reach: Reach,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    Function,
    Module,
    /// The module's too, but only a reference to an annotation, as `!12` is. Dumps of a function
    /// leave out its definition, and number it afresh.
    Annotation,
}

impl<'a> Numbered<'a> {
    pub fn local(id: &'a str) -> Self {
        Self { id, reach: Reach::Function }
    }

    pub fn global(id: &'a str) -> Self {
        Self { id, reach: Reach::Module }
    }

    pub fn annotation(id: &'a str) -> Self {
        Self { id, reach: Reach::Annotation }
    }
}

/// What a mention does for its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Use,
    /// Says that the name exists, and little about which one it is: `let _1: u32`.
    Declaration,
    /// Defines it in a function's header.
    Parameter,
    /// Defines it as a result, a label or a block's argument.
    Definition,
}

/// Tells the role of each name in a line, from left to right. Where the language has no rule of
/// its own, a name is defined before `=`, on a label's line, or in a header.
pub(crate) struct Roles<'a> {
    structure: &'static Structure,
    line: &'a str,
    tokens: &'a [Token<'a>],
    is_header: bool,
    is_label: bool,
    /// Where the last list of names ends, and whether `=` follows it.
    list: (usize, bool),
}

impl<'a> Roles<'a> {
    pub fn new(
        structure: &'static Structure,
        line: &'a str,
        tokens: &'a [Token<'a>],
        is_header: bool,
    ) -> Self {
        let mut code = tokens
            .iter()
            .rev()
            .filter(|token| token.kind != TokenKind::Comment)
            .map(|token| token.text);
        let is_label =
            matches!([code.next(), code.next()], [Some(":"), _] | [Some("{"), Some(":")]);
        Self { structure, line, tokens, is_header, is_label, list: (0, false) }
    }

    /// The role of the name in the token at `index`.
    pub fn of(&mut self, index: usize, reach: Reach) -> Role {
        if index >= self.list.0 {
            self.list = result_list(self.tokens, index);
        }
        let is_local = reach == Reach::Function;
        match (self.structure.role)(self.line, self.tokens[index].text) {
            Some(role) => role,
            None if self.is_header && is_local => Role::Parameter,
            None if self.list.1 || self.is_label && (is_local || index == 0) => Role::Definition,
            None => Role::Use,
        }
    }
}

/// From the name at `start`: where its list ends, and whether `=` follows, as in `%a, %b:2 = `.
fn result_list(tokens: &[Token], start: usize) -> (usize, bool) {
    // In `iter_args(%a = %b, %c = %d)`, `%b` starts no list.
    if start > 0 && tokens[start - 1].text == "=" {
        return (start + 1, false);
    }
    let sigil = tokens[start].text.bytes().next();
    let mut end = start + 1;
    while let [last, separator, word, ..] = &tokens[end - 1..]
        && match separator.text {
            "," => word.text.bytes().next() == sigil,
            ":" => last.range().end + 1 == word.start,
            _ => false,
        }
    {
        end += 2;
    }
    let next = tokens[end..].iter().map(|token| token.text).take(2).find(|text| *text != ")");
    (end, next == Some("="))
}
