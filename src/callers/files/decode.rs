//! Turns a stream of bytes into pieces of clean text.

use std::io::{Cursor, ErrorKind, Read};

use encoding_rs::UTF_8;
use flate2::read::MultiGzDecoder;

use crate::{Error, MAX_INPUT, MAX_LOG, base::stop, host, syntax::highlight::PIECE_BYTES};

/// As in git, a NUL this early means a binary file. A later one is shown, as is one that
/// ends a line: clang writes those in the comments of its assembly.
const SNIFF_BYTES: usize = 8000;

/// A longer run of parameters is not taken for a colour code.
const LONGEST_COLOR_CODE: usize = 64;

pub(super) struct Decoder<'a> {
    pub name: String,
    /// `None` once the stream has ended or failed.
    reader: Option<Box<dyn Read + Send + 'a>>,
    encoding: encoding_rs::Decoder,
    buffer: Vec<u8>,
    bytes_read: usize,
    /// What the stream is known to hold, if it is a file.
    pub size: Option<usize>,
    /// A log may be larger than other text, since it is not kept whole.
    pub is_log: bool,
    is_gzipped: bool,
    /// Whether CRs end the lines. They do if the text starts with some, and with no LF.
    is_cr_ended: Option<bool>,
    /// The start of a CRLF or a colour code that the next read may complete.
    held: String,
}

impl<'a> Decoder<'a> {
    pub fn new(name: &str, reader: impl Read + Send + 'a) -> Self {
        Self {
            name: name.into(),
            reader: Some(Box::new(reader)),
            encoding: UTF_8.new_decoder(),
            buffer: vec![0; PIECE_BYTES],
            bytes_read: 0,
            size: None,
            is_log: false,
            is_gzipped: false,
            is_cr_ended: None,
            held: String::new(),
        }
    }

    fn check_size(&self) -> Result<(), Error> {
        let (limit, error) =
            if self.is_log { (MAX_LOG, Error::LogTooLarge) } else { (MAX_INPUT, Error::TooLarge) };
        if self.bytes_read.max(self.size.unwrap_or(0)) > limit { Err(error) } else { Ok(()) }
    }

    /// The room to make for all its text. Growing by doubling would take up to three times as much.
    pub fn capacity(&self) -> usize {
        self.size.filter(|_| self.check_size().is_ok()).unwrap_or(0)
    }

    /// Cleans up the first `count` bytes of the buffer. None means that the stream has ended.
    fn decode(&mut self, count: usize) -> Result<String, Error> {
        let bytes = &self.buffer[..count];
        let mut text = std::mem::take(&mut self.held);
        text.reserve(self.encoding.max_utf8_buffer_length(count).unwrap_or_default());
        let (_, _, was_malformed) = self.encoding.decode_to_string(bytes, &mut text, count == 0);

        let start = &text.as_bytes()[..text.len().min(SNIFF_BYTES.saturating_sub(self.bytes_read))];
        if memchr::memchr_iter(0, start).any(|at| !text[at + 1..].starts_with(['\r', '\n'])) {
            return Err(Error::Binary(describe_binary(bytes)));
        }
        self.bytes_read += count;
        self.check_size()?;
        if was_malformed {
            let (name, encoding) = (&self.name, self.encoding.encoding().name());
            host::warn_once(format!("{name}: bytes that are not valid {encoding} are shown as �"));
        }

        if self.is_cr_ended.is_none() {
            match (text.contains('\n'), text.contains('\r')) {
                (false, false) => {}
                (false, true) if count > 0 && self.bytes_read < PIECE_BYTES => {
                    self.held = text;
                    return Ok(String::new());
                }
                (has_lf, _) => self.is_cr_ended = Some(!has_lf),
            }
        }
        if memchr::memchr2(b'\r', 0x1b, text.as_bytes()).is_none() {
            return Ok(text);
        }
        let (clean, unfinished) = clean(&text, count == 0);
        self.held = unfinished.into();
        Ok(if self.is_cr_ended == Some(true) { clean.replace('\r', "\n") } else { clean })
    }
}

impl Iterator for Decoder<'_> {
    type Item = Result<String, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut reader = self.reader.take()?;
        if let Err(error) = self.check_size() {
            return Some(Err(error.at(&self.name)));
        }
        let count = loop {
            stop::check();
            match reader.read(&mut self.buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                count => break count.map_err(Error::read),
            }
        };
        if let (0, Ok(count), [0x1f, 0x8b, ..]) = (self.bytes_read, &count, &self.buffer[..])
            && !std::mem::replace(&mut self.is_gzipped, true)
        {
            self.reader = Some(Box::new(MultiGzDecoder::new(
                Cursor::new(self.buffer[..*count].to_vec()).chain(reader),
            )));
            return self.next();
        }
        let piece = count.clone().and_then(|count| self.decode(count));
        if piece.is_ok() && matches!(count, Ok(1..)) {
            self.reader = Some(reader);
        }
        Some(piece.map_err(|error| error.at(&self.name)))
    }
}

fn describe_binary(bytes: &[u8]) -> &'static str {
    match bytes {
        [b'B', b'C', 0xc0, 0xde, ..] => {
            "this is binary LLVM bitcode; `llvm-dis` turns it into text"
        }
        [b'M', b'L', 0xef, b'R', ..] => {
            "this is binary MLIR bytecode; `mlir-opt` turns it into text"
        }
        [1..=127, 0, 1..=127, 0, ..] | [0, 1..=127, 0, 1..=127, ..] => {
            "this is binary, or UTF-16 without a byte-order mark; save it as UTF-8"
        }
        _ => "this is a binary file: it has a NUL byte",
    }
}

/// Removes colour codes and the CR of each CRLF. Also returns the end of `text`, if that may
/// be the start of one.
fn clean(text: &str, is_last: bool) -> (String, &str) {
    let mut clean = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(at) = memchr::memchr2(b'\r', 0x1b, rest.as_bytes()) {
        clean.push_str(&rest[..at]);
        rest = &rest[at..];
        match noise(rest.as_bytes()) {
            None if !is_last => return (clean, rest),
            None | Some(0) => {
                clean.push_str(&rest[..1]);
                rest = &rest[1..];
            }
            Some(length) => rest = &rest[length..],
        }
    }
    (clean + rest, "")
}

/// How many bytes to drop from the start of `bytes`, or `None` if that depends on what follows.
fn noise(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [_] | [0x1b, b'('] => None,
        [b'\r', b'\n', ..] => Some(1),
        // `tput sgr0` starts with this.
        [0x1b, b'(', b'B', ..] => Some(3),
        [0x1b, b'[', code @ ..] => {
            let is_parameter = |byte: &&u8| matches!(byte, b'0'..=b';');
            let length = code.iter().take(LONGEST_COLOR_CODE).take_while(is_parameter).count();
            // GCC and grep follow each colour with `K`, "erase to the end of the line".
            code.get(length).map(|end| if matches!(end, b'm' | b'K') { length + 3 } else { 0 })
        }
        _ => Some(0),
    }
}
