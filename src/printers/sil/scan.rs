//! Finds the extent of text outside the model, and reports broken structure in it.

use super::{MAX_TYPE_DEPTH, cursor::Cursor};
use crate::Error;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    /// A declaration, in which `<` may be an operator.
    Declaration,
    /// An instruction, which goes on after a line that ends in a comma.
    Instruction,
    /// A function's type, which its body's `{` ends.
    FunctionType,
    /// A block argument's type, which `,` or `)` ends.
    ArgumentType,
}

impl<'a> Cursor<'a> {
    pub fn error(&self, at: usize, message: impl ToString) -> Error {
        Error::syntax(self.text, at, message)
    }

    pub fn check_depth(&self) -> Result<(), Error> {
        let message =
            || format!("this type nests deeper than the limit of {MAX_TYPE_DEPTH} levels");
        self.too_deep.map_or(Ok(()), |at| Err(self.error(at, message())))
    }

    pub fn is_at_comment(&self) -> bool {
        matches!(self.text.as_bytes()[self.at..], [b'/', b'/' | b'*', ..])
    }

    /// Skips spaces, and tells whether the line has nothing more than a comment.
    pub fn is_at_line_end(&mut self) -> bool {
        self.peek() == b'\n' || self.at == self.text.len() || self.is_at_comment()
    }

    /// Takes the comment that starts here.
    pub fn comment(&mut self) -> Result<&'a str, Error> {
        let (start, rest) = (self.at, self.rest());
        if rest.starts_with("//") {
            self.at += memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len());
            return Ok(self.text[start..self.at].trim_end());
        }
        // Swift's block comments nest.
        let mut depth = 0;
        loop {
            let (change, length) = match self.text.as_bytes()[self.at..] {
                [b'/', b'*', ..] => (1, 2),
                [b'*', b'/', ..] => (-1, 2),
                [_, ..] => (0, 1),
                [] => return Err(self.error(start, "this comment is not closed")),
            };
            self.at += length;
            depth += change;
            if depth == 0 {
                return Ok(&self.text[start..self.at]);
            }
        }
    }

    /// Takes text up to the end of its line, or further while a bracket is open. A comment at
    /// the end is left.
    pub fn scan(&mut self, extent: Extent) -> Result<&'a str, Error> {
        self.check_depth()?;
        self.peek();
        let (start, mut end) = (self.at, self.at);
        let mut open: Vec<usize> = Vec::new();
        while self.at < self.text.len() {
            let (byte, at) = (self.peek(), self.at);
            let is_outside = open.is_empty();
            let continues = !is_outside
                || extent == Extent::Instruction && self.text[start..end].ends_with(',');
            let innermost = open.last().map(|&at| self.text.as_bytes()[at]);
            match byte {
                b'\n' if !continues => break,
                b'/' if self.is_at_comment() => {
                    self.comment()?;
                    let after = self.at;
                    let is_last = self.is_at_line_end() || is_outside && self.byte() == b'}';
                    match (is_last, continues) {
                        (true, true) => continue,
                        (true, false) => break,
                        (false, _) => self.at = after,
                    }
                }
                b'\n' => {
                    self.at += 1;
                    continue;
                }
                _ if at == self.text.len() => break,
                b'"' => self.string()?,
                b'{' if is_outside && extent == Extent::FunctionType && self.opens_body(start) => {
                    break;
                }
                b',' | b')' if is_outside && extent == Extent::ArgumentType => break,
                b'}' if is_outside && extent == Extent::Instruction => break,
                _ => {
                    match byte {
                        b'(' | b'[' | b'{' => open.push(at),
                        b'<' if extent != Extent::Declaration => open.push(at),
                        b'>' if innermost == Some(b'<') && !self.text[..at].ends_with('-') => {
                            _ = open.pop()
                        }
                        b')' | b']' | b'}' => match (open.pop(), innermost, byte) {
                            (_, Some(b'('), b')')
                            | (_, Some(b'['), b']')
                            | (_, Some(b'{'), b'}') => {}
                            (Some(opener), ..) => return Err(self.unclosed(opener)),
                            _ => {
                                return Err(self
                                    .error(at, format!("this `{}` closes nothing", byte as char)));
                            }
                        },
                        _ => {}
                    }
                    self.at = self.text.ceil_char_boundary(at + 1);
                }
            }
            end = self.at;
        }
        if let Some(&opener) = open.last() {
            return Err(self.unclosed(opener));
        }
        self.at = end;
        Ok(&self.text[start..end])
    }

    /// Whether the `{` here starts a function's body, and not a box type.
    fn opens_body(&mut self, type_start: usize) -> bool {
        let brace = self.at;
        self.at += 1;
        let is_box =
            brace == type_start || self.peek() == b'}' || matches!(self.next_word(), "var" | "let");
        self.at = brace;
        !is_box
    }

    fn string(&mut self) -> Result<(), Error> {
        let start = self.at;
        let closed = match self.rest().strip_prefix(r#"""""#) {
            Some(rest) => rest.find(r#"""""#).map(|length| self.at += length + 6),
            None => self.quoted().map(drop),
        };
        closed.ok_or_else(|| self.error(start, "this string is not closed"))
    }

    fn unclosed(&self, opener: usize) -> Error {
        self.error(opener, format!("this `{}` is not closed", &self.text[opener..=opener]))
    }
}
