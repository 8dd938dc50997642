//! Regroups text that arrives in arbitrary pieces into chunks that can be highlighted apart.

use std::{iter, mem};

use super::{Grammar, Unit, records::Records};
use crate::base::Error;

/// The size to feed text in. Its chunks fit in a core's cache, and keep two cores busy on 50 KB.
pub(crate) const PIECE_BYTES: usize = 16 << 10;

/// How much of one line is highlighted. A syntax tree takes many times the memory of its text,
/// and nobody reads that far along a line.
const LONGEST_LINE: usize = 1 << 20;

/// How much text a grammar for whole documents is given at once, for the same reason.
pub(crate) const LONGEST_DOCUMENT: usize = 4 << 20;

pub(crate) struct Chunk {
    pub text: String,
    /// Where it starts in the whole text.
    pub offset: usize,
    /// Whether this is part of a line past [`LONGEST_LINE`].
    pub is_overflow: bool,
}

/// Text in memory, as the input of [`Chunks`].
pub(crate) fn pieces(mut text: &str) -> impl Iterator<Item = Result<&str, Error>> {
    iter::from_fn(move || {
        let piece;
        (piece, text) = text.split_at(text.floor_char_boundary(PIECE_BYTES));
        (!piece.is_empty()).then_some(Ok(piece))
    })
}

pub(crate) struct Chunks<I> {
    pieces: I,
    unit: Unit,
    pending: String,
    offset: usize,
    in_overflow: bool,
    is_exhausted: bool,
    /// A failure to read, held until the text before it is out.
    failure: Option<Error>,
}

impl<I> Chunks<I> {
    pub fn new(pieces: I, grammar: Option<&Grammar>) -> Self {
        Self {
            pieces,
            unit: grammar.map_or(Unit::Line(None), |grammar| grammar.unit),
            pending: String::new(),
            offset: 0,
            in_overflow: false,
            is_exhausted: false,
            failure: None,
        }
    }

    /// How much of the pending text can go now, and whether that leaves us in a long line.
    fn cut(&self) -> (usize, bool) {
        let text = self.pending.as_str();
        if self.in_overflow {
            return match text.find('\n') {
                Some(end) => (end + 1, false),
                None if self.is_exhausted => (text.len(), false),
                None => (cut_line(text, text.len()), true),
            };
        }
        let (complete, longest) = match self.unit {
            Unit::Line(enclosure) => {
                let records = Records::new(text, enclosure, self.is_exhausted);
                let short = records.take_while(|record| record.len() <= LONGEST_LINE);
                (short.last().map(|record| record.end), LONGEST_LINE)
            }
            Unit::Document if text.len() > LONGEST_DOCUMENT => {
                let head = &text[..text.floor_char_boundary(LONGEST_DOCUMENT)];
                (head.rfind('\n').map(|end| end + 1), LONGEST_DOCUMENT)
            }
            Unit::Document => (self.is_exhausted.then_some(text.len()), LONGEST_DOCUMENT),
        };
        match complete {
            Some(end) => (end, false),
            None if text.len() > longest => (cut_line(text, longest), true),
            None => (0, false),
        }
    }
}

/// A place at or just before `at` that splits neither a character nor a CRLF.
fn cut_line(text: &str, at: usize) -> usize {
    let head = &text[..text.floor_char_boundary(at)];
    head.strip_suffix('\r').unwrap_or(head).len()
}

impl<S: AsRef<str>, I: Iterator<Item = Result<S, Error>>> Iterator for Chunks<I> {
    type Item = Result<Chunk, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (end, in_overflow) = self.cut();
            if end > 0 {
                let rest = self.pending.split_off(end);
                self.offset += end;
                return Some(Ok(Chunk {
                    offset: self.offset - end,
                    text: mem::replace(&mut self.pending, rest),
                    is_overflow: mem::replace(&mut self.in_overflow, in_overflow),
                }));
            }
            if self.is_exhausted {
                return self.failure.take().map(Err);
            }
            match self.pieces.next().transpose() {
                Ok(Some(piece)) => self.pending.push_str(piece.as_ref()),
                end => (self.is_exhausted, self.failure) = (true, end.err()),
            }
        }
    }
}
