//! Cuts a line into words, strings and punctuation. That is all it takes to find names, and is
//! many times quicker than a grammar.

use std::{iter, ops::Range};

pub(crate) struct Lexicon {
    /// What opens a comment that runs to the end of the line.
    pub comment: &'static str,
    continues_word: [bool; 256],
}

#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
    pub kind: TokenKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TokenKind {
    /// With its sigil, if it has one: `add`, `42`, `%x`, `@"a b"`.
    Word,
    String,
    Punctuation,
    Comment,
}

impl Token<'_> {
    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

impl Lexicon {
    /// Words are made of letters, digits, `_` and the characters `in_words`.
    pub const fn new(comment: &'static str, in_words: &str) -> Self {
        let mut continues_word = [true; 256];
        let mut byte = 0;
        while byte < 128 {
            continues_word[byte] = (byte as u8).is_ascii_alphanumeric() || byte as u8 == b'_';
            byte += 1;
        }
        // This starts a no-break space, as text from a web page has.
        continues_word[0xc2] = false;
        let mut extras = in_words.as_bytes();
        while let [extra, rest @ ..] = extras {
            continues_word[*extra as usize] = true;
            extras = rest;
        }
        Self { comment, continues_word }
    }

    pub fn tokens<'a>(&self, line: &'a str) -> impl Iterator<Item = Token<'a>> {
        let mut end = 0;
        iter::from_fn(move || {
            let start =
                end + line.as_bytes()[end..].iter().position(|b| !b.is_ascii_whitespace())?;
            let (kind, length) = self.first(&line.as_bytes()[start..]);
            end = start + length;
            Some(Token { text: &line[start..end], start, kind })
        })
        .filter(|token| token.text != "\u{a0}")
    }

    /// The words of a line, outside its strings and its comment.
    pub fn words<'a>(&self, line: &'a str) -> impl Iterator<Item = Token<'a>> {
        self.tokens(line).filter(|token| token.kind == TokenKind::Word)
    }

    /// A line without its comment, if that starts with one of `openings`.
    pub fn without_comment<'a>(&self, line: &'a str, openings: &[&str]) -> &'a str {
        if !line.contains(self.comment) {
            return line;
        }
        match self.tokens(line).last() {
            Some(Token { kind: TokenKind::Comment, text, start })
                if super::starts_with_any(text[self.comment.len()..].trim_start(), openings) =>
            {
                line[..start].trim_end()
            }
            _ => line,
        }
    }

    /// How many more `open` brackets than `close` ones a line has.
    pub fn depth_change(&self, line: &str, [open, close]: [u8; 2]) -> isize {
        if memchr::memchr2(open, close, line.as_bytes()).is_none() {
            return 0;
        }
        let change = |token: Token| match token.text.as_bytes() {
            [byte] => isize::from(*byte == open) - isize::from(*byte == close),
            _ => 0,
        };
        self.tokens(line).map(change).sum()
    }

    #[inline]
    fn first(&self, text: &[u8]) -> (TokenKind, usize) {
        let word = |from: usize| {
            from + text[from..].iter().take_while(|b| self.continues_word[**b as usize]).count()
        };
        let comment = self.comment.as_bytes();
        match text {
            _ if comment.first() == text.first() && text.starts_with(comment) => {
                (TokenKind::Comment, text.len())
            }
            [0xc2, ..] => (TokenKind::Punctuation, 2),
            [b'"', ..] => (TokenKind::String, string_length(text)),
            [b'%' | b'@' | b'$', b'"', ..] => (TokenKind::Word, 1 + string_length(&text[1..])),
            [b'%' | b'@' | b'$' | b'!' | b'#' | b'^', ..] => (TokenKind::Word, word(1)),
            _ => match word(0) {
                0 => (TokenKind::Punctuation, 1),
                length => (TokenKind::Word, length),
            },
        }
    }
}

/// A string that is left open ends with its line.
fn string_length(text: &[u8]) -> usize {
    let mut is_escaped = false;
    let is_end = |byte: &u8| {
        let is_end = *byte == b'"' && !is_escaped;
        is_escaped = *byte == b'\\' && !is_escaped;
        is_end
    };
    text[1..].iter().position(is_end).map_or(text.len(), |length| length + 2)
}
