//! Cuts a line into words, strings and punctuation.
//!
//! This is a second lexer beside the grammar. It is all that the model needs, and it is ten
//! times as quick as tree-sitter on lines that do not repeat, as those of a diff do not.

use super::Text;

pub(crate) struct Lexicon {
    /// What opens a comment that runs to the end of the line.
    pub comment: &'static str,
    /// What opens one at the margin, which YAML makes another thing in Machine IR.
    pub margin_comment: &'static str,
    /// Whether the spaces between tokens, and blank lines, mean nothing.
    pub is_free_form: bool,
    /// Whether `@"any text"` is a symbol.
    pub quotes_symbols: bool,
    /// Whether `'{'` is a character.
    pub has_characters: bool,
    /// Whether a string that comes after this start of a line is the program's data, not a name.
    pub opens_data: fn(&str) -> bool,
    pub continues_word: [bool; 256],
}

#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub text: &'a str,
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

pub(crate) struct Tokens<'a, 'l> {
    lexicon: &'l Lexicon,
    rest: &'a str,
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
        // These start a no-break space, as text from a web page has, and the lines of a box.
        continues_word[0xc2] = false;
        continues_word[0xe2] = false;
        let mut extras = in_words.as_bytes();
        while let [extra, rest @ ..] = extras {
            continues_word[*extra as usize] = true;
            extras = rest;
        }
        Self {
            comment,
            margin_comment: comment.trim_ascii_end(),
            is_free_form: true,
            quotes_symbols: false,
            has_characters: false,
            opens_data: |_| false,
            continues_word,
        }
    }

    /// The same for text whose layout counts.
    pub const fn laid_out(comment: &'static str) -> Self {
        Self { is_free_form: false, ..Self::new(comment, "") }
    }

    pub fn tokens<'a>(&self, line: &'a str) -> Tokens<'a, '_> {
        Tokens { lexicon: self, rest: line }
    }

    /// Appends the tokens of a line.
    #[inline(never)]
    pub fn push_tokens<'a>(&self, line: &'a str, tokens: &mut Vec<Token<'a>>) {
        /// In a longer line, a run of numbers is one token, or a constant would take many
        /// times its own memory.
        const LONG: usize = 1 << 16;
        let mut source = self.tokens(line);
        let is_long = line.len() > LONG;
        while let Some(mut token) = source.advance() {
            if is_long && token.text.as_bytes()[0].is_ascii_digit() {
                let is_numeric =
                    |byte: &u8| byte.is_ascii_hexdigit() || b" ,.+-[]xi".contains(byte);
                let run = source.rest.bytes().take_while(is_numeric).count();
                let end = source.rest[..run].cut_last(",").map_or(0, |(run, _)| run.len());
                token.text = &line[line.offset_of(token.text)..][..token.text.len() + end];
                source.rest = &source.rest[end..];
            }
            tokens.push(token);
        }
    }

    /// The texts of a line's tokens, without its comment.
    #[inline(never)]
    pub fn split<'a>(&self, line: &'a str) -> Vec<&'a str> {
        let mut tokens = Vec::new();
        self.push_tokens(line, &mut tokens);
        tokens.iter().filter(|token| token.kind != TokenKind::Comment).map(|t| t.text).collect()
    }

    /// The first token of a line, or else its empty start. White space may come before it.
    pub fn first<'a>(&self, line: &'a str) -> &'a str {
        self.tokens(line).next().map_or(&line[..0], |token| token.text)
    }

    /// The first word of a line that starts with `sigil`.
    pub fn word_with<'a>(&self, line: &'a str, sigil: u8) -> Option<&'a str> {
        let is_it =
            |token: &Token| token.kind == TokenKind::Word && token.text.as_bytes()[0] == sigil;
        Some(self.tokens(line).find(is_it)?.text)
    }

    /// Whether a `token` of a `line` is a string that holds the program's data.
    pub fn is_data(&self, line: &str, token: Token) -> bool {
        token.kind == TokenKind::String && (self.opens_data)(line.around(token.text).0.trim_end())
    }

    /// A line without its comment.
    pub fn code<'a>(&self, line: &'a str) -> &'a str {
        self.without_comment(line, &[])
    }

    /// The same if the comment starts with one of some `openings`, or none is given.
    #[inline(never)]
    pub fn without_comment<'a>(&self, line: &'a str, openings: &[&str]) -> &'a str {
        if self.comment.is_empty() || line.at(&self.comment[..1]).is_none() {
            return line;
        }
        match self.tokens(line).last() {
            Some(Token { kind: TokenKind::Comment, text })
                if openings.is_empty()
                    || text[self.comment.len()..].trimmed().starts_with_any(openings) =>
            {
                line.around(text).0.trim_end()
            }
            _ => line,
        }
    }

    /// How many more `open` brackets than `close` ones a line has.
    #[inline(never)]
    pub fn depth_change(&self, line: &str, [open, close]: [u8; 2]) -> isize {
        let mut change = 0;
        if memchr::memchr2(open, close, line.as_bytes()).is_some() {
            for token in self.tokens(line) {
                if let [byte] = token.text.as_bytes() {
                    change += isize::from(*byte == open) - isize::from(*byte == close);
                }
            }
        }
        change
    }

    /// `text`, which is one line, as a comment.
    pub fn as_comment(&self, text: &str) -> String {
        format!("{} {text}", self.margin_comment).trim_start().into()
    }

    #[inline]
    fn measure(&self, text: &[u8]) -> (TokenKind, usize) {
        let word = |mut end: usize| {
            while end < text.len() && self.continues_word[text[end] as usize] {
                end += 1;
            }
            end
        };
        let comment = self.comment.as_bytes();
        match text {
            _ if comment.first() == text.first() && text.starts_with(comment) => {
                (TokenKind::Comment, text.len())
            }
            [0xc2, ..] => (TokenKind::Punctuation, 2),
            [0xe2, ..] => (TokenKind::Punctuation, 3),
            [b'"', ..] => (TokenKind::String, string_length(text)),
            [b'\'', b'\\', _, b'\'', ..] if self.has_characters => (TokenKind::String, 4),
            [b'\'', _, b'\'', ..] if self.has_characters => (TokenKind::String, 3),
            [b'%' | b'@' | b'$', b'"', ..] => (TokenKind::Word, 1 + string_length(&text[1..])),
            // MLIR's blocks and values may have dashes, where other words may not: `%a-b`.
            [b'^' | b'%', b'a'..=b'z' | b'A'..=b'Z', ..] if self.quotes_symbols => {
                let mut end = word(1);
                while matches!(text[end..], [b'-', next, ..] if next != b'>') {
                    end = word(end + 1);
                }
                (TokenKind::Word, end)
            }
            [b'%' | b'@' | b'$' | b'!' | b'#' | b'^', ..] => (TokenKind::Word, word(1)),
            _ => match word(0) {
                0 => (TokenKind::Punctuation, 1),
                length => (TokenKind::Word, length),
            },
        }
    }
}

impl<'a> Tokens<'a, '_> {
    #[inline(always)]
    fn advance(&mut self) -> Option<Token<'a>> {
        let (bytes, mut start) = (self.rest.as_bytes(), 0);
        loop {
            match bytes[start..] {
                [] => return None,
                [b' ' | b'\t' | b'\r' | b'\n' | b'\x0c', ..] => start += 1,
                [0xc2, 0xa0, ..] => start += 2,
                _ => break,
            }
        }
        let (kind, length) = self.lexicon.measure(&bytes[start..]);
        let text = &self.rest[start..start + length];
        self.rest = &self.rest[start + length..];
        Some(Token { text, kind })
    }
}

impl<'a> Iterator for Tokens<'a, '_> {
    type Item = Token<'a>;

    #[inline(never)]
    fn next(&mut self) -> Option<Token<'a>> {
        self.advance()
    }
}

/// A string that is left open ends with its line.
fn string_length(text: &[u8]) -> usize {
    let mut at = 1;
    while at < text.len() {
        match text[at] {
            b'"' => return at + 1,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
    text.len()
}
