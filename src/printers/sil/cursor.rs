//! A place in SIL text, and the tokens there. Parsing backtracks, so a mismatch is only `None`.

use super::MAX_TYPE_DEPTH;

pub(super) struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
    /// Whether line breaks count as spaces.
    pub crosses_lines: bool,
    depth: usize,
    /// Where a type went past the limit. Backtracking does not undo that.
    pub too_deep: Option<usize>,
}

/// Swift allows most of Unicode in a name.
pub(super) const fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte >= 0x80
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, crosses_lines: false, depth: 0, too_deep: None }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The byte right here, or 0 at the end.
    #[inline]
    pub fn byte(&self) -> u8 {
        self.text.as_bytes().get(self.at).copied().unwrap_or(0)
    }

    /// Skips spaces, and returns the byte after them.
    #[inline]
    pub fn peek(&mut self) -> u8 {
        loop {
            match self.byte() {
                b' ' | b'\t' | b'\x0b'..=b'\r' => self.at += 1,
                b'\n' if self.crosses_lines => self.at += 1,
                0xc0.. if self.is_at_wide_space() => {
                    self.at = self.text.ceil_char_boundary(self.at + 1)
                }
                byte => return byte,
            }
        }
    }

    /// Web pages leave no-break spaces in text, and joining files leaves byte-order marks.
    fn is_at_wide_space(&self) -> bool {
        self.rest().starts_with(is_space)
    }

    /// Runs `parse`, and goes back if it fails.
    #[inline]
    pub fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let parsed = parse(self);
        if parsed.is_none() {
            self.at = start;
        }
        parsed
    }

    /// Runs `parse` one level deeper in a type.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.depth > MAX_TYPE_DEPTH {
            self.too_deep.get_or_insert(self.at);
        }
        if self.too_deep.is_some() {
            return None;
        }
        self.depth += 1;
        let parsed = crate::base::stack::with_room(|| parse(self));
        self.depth -= 1;
        parsed
    }

    /// Takes the tokens of `literal`, however they are spaced, or else nothing.
    #[inline]
    pub fn eat(&mut self, literal: &str) -> Option<()> {
        self.attempt(|cursor| {
            let mut in_word = false;
            for &expected in literal.as_bytes() {
                let continues_word = in_word && is_word_byte(expected);
                if in_word && !continues_word && cursor.is_in_word() {
                    return None;
                }
                in_word = is_word_byte(expected);
                if expected != b' ' {
                    let found = if continues_word { cursor.byte() } else { cursor.peek() };
                    (found == expected).then(|| cursor.at += 1)?;
                }
            }
            (!(in_word && cursor.is_in_word())).then_some(())
        })
    }

    #[inline]
    fn is_in_word(&self) -> bool {
        match self.byte() {
            0xc0.. => !self.is_at_wide_space(),
            byte => is_word_byte(byte),
        }
    }

    /// Takes a run of word characters and `also`, starting right here.
    #[inline]
    pub fn run(&mut self, also: &[u8]) -> Option<&'a str> {
        let start = self.at;
        while self.is_in_word() || also.contains(&self.byte()) {
            self.at += 1;
        }
        (self.at > start).then(|| &self.text[start..self.at])
    }

    #[inline]
    pub fn word(&mut self) -> Option<&'a str> {
        self.peek();
        self.run(b"")
    }

    /// The word that comes next, looking past a `[` or an `@`.
    pub fn next_word(&mut self) -> &'a str {
        let start = self.at;
        if matches!(self.peek(), b'[' | b'@') {
            self.at += 1;
        }
        let word = self.word();
        self.at = start;
        word.unwrap_or_default()
    }

    /// Takes a string literal, and returns what is between its quotes.
    pub fn quoted(&mut self) -> Option<&'a str> {
        self.eat("\"")?;
        let start = self.at;
        loop {
            match *self.text.as_bytes().get(self.at)? {
                b'"' => break,
                b'\n' => return None,
                b'\\' if !self.rest().starts_with("\\\n") => self.at += 2,
                _ => self.at += 1,
            }
        }
        self.at += 1;
        Some(&self.text[start..self.at - 1])
    }

    /// Takes text up to and with the `close` that matches an `open` just taken, on this line.
    pub fn balanced(&mut self, open: u8, close: u8) -> Option<&'a str> {
        let (start, mut depth) = (self.at, 1);
        while depth > 0 {
            match self.byte() {
                b'"' => _ = self.quoted()?,
                0 | b'\n' | b'/' => return None,
                byte => {
                    depth += i32::from(byte == open) - i32::from(byte == close);
                    self.at += 1;
                }
            }
        }
        Some(&self.text[start..self.at - 1])
    }

    /// Takes as many of `item` as there are, with `separator` between them.
    #[inline]
    pub fn separated<T>(
        &mut self,
        separator: &str,
        item: impl Fn(&mut Self) -> Option<T>,
    ) -> Vec<T> {
        let mut items = Vec::new();
        while let Some(next) = self.attempt(|cursor| {
            if !items.is_empty() {
                cursor.eat(separator)?;
            }
            item(cursor)
        }) {
            items.push(next);
        }
        items
    }
}

/// Files that were joined can have a byte-order mark anywhere.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}
