//! A writer that knows whether it has stopped in the middle of a line.

use std::io::{self, Write};

/// Lets a prompt or a heading start on a fresh line, whatever was written before it.
pub struct Lines<'a> {
    out: &'a mut dyn Write,
    is_mid_line: bool,
}

impl<'a> Lines<'a> {
    /// Starts at the start of a line.
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { out, is_mid_line: false }
    }

    /// Writes a line break, unless the last thing written was one.
    pub fn end_line(&mut self) -> io::Result<()> {
        if self.is_mid_line { writeln!(self) } else { Ok(()) }
    }
}

impl Write for Lines<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        self.is_mid_line = bytes[..written].last().map_or(self.is_mid_line, |last| *last != b'\n');
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
