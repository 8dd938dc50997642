//! The options that say in what form and where IR is written, which every command shares.

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::Result;
use clap::{Args, ValueEnum};
use irview::{Error, Format};

use crate::{input::Input, output::Output, page, report};

#[derive(Args)]
pub struct Destination {
    /// What to write [default: ansi to a terminal, html to FILE.html, or else text]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<To>,

    /// Write to this file; FILE.html gets a whole page
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum To {
    Ansi,
    Html,
    Text,
    Spans,
}

impl Destination {
    /// Calls `show` for each input, adding what goes around and between their listings.
    pub fn show_each(
        mut self,
        inputs: &[Input],
        show: impl Fn(&Input, Format, &mut dyn Write) -> Result<(), Error>,
    ) -> Result<ExitCode> {
        self.output.take_if(|path| path == Path::new("-"));
        let format = self.format();
        let is_page = format == Format::Html && self.writes_html_file();
        let is_for_reading =
            self.writes_to_terminal() && matches!(format, Format::Ansi | Format::Monochrome);

        let mut output = match &self.output {
            Some(path) => Output::file(path, inputs)?,
            None => Output::stdout(),
        };
        let out = &mut LineTracker { out: output.writer(), is_mid_line: false };
        let names: Vec<_> = inputs.iter().map(Input::name).collect();
        let (page_start, page_end) =
            if is_page { page::shell(&names.join(", ")) } else { <_>::default() };

        let mut status = ExitCode::SUCCESS;
        out.write_all(page_start.as_bytes())?;
        for (input, name) in inputs.iter().zip(&names) {
            if out.is_mid_line && !is_page {
                writeln!(out)?;
            }
            if inputs.len() > 1 && is_page {
                out.write_all(page::heading(name).as_bytes())?;
            } else if inputs.len() > 1 && is_for_reading {
                irview::code("text", format_args!("==> {name} <==\n"))
                    .write(Format::Monochrome, out)?;
            }
            let shown = show(input, format, out);
            if out.is_mid_line && (is_for_reading || format == Format::Html) {
                writeln!(out)?;
            }
            match shown {
                Err(error) if matches!(error, Error::Write(_)) || self.output.is_some() => {
                    return Err(error.into());
                }
                // Like `cat`, go on to the other files.
                Err(error) => status = report(&error.into()),
                Ok(()) => {}
            }
        }
        out.write_all(page_end.as_bytes())?;
        output.finish()?;
        Ok(status)
    }

    fn format(&self) -> Format {
        match self.to {
            Some(To::Ansi) => Format::Ansi,
            Some(To::Html) => Format::Html,
            Some(To::Spans) => Format::Spans,
            Some(To::Text) if self.writes_to_terminal() => Format::Monochrome,
            None if self.writes_html_file() => Format::Html,
            None if self.output.is_none() => Format::for_stdout(),
            Some(To::Text) | None => Format::Text,
        }
    }

    fn writes_to_terminal(&self) -> bool {
        self.output.is_none() && io::stdout().is_terminal()
    }

    fn writes_html_file(&self) -> bool {
        let extension = self.output.as_deref().and_then(Path::extension).unwrap_or_default();
        extension.eq_ignore_ascii_case("html") || extension.eq_ignore_ascii_case("htm")
    }
}

/// Notes whether the output stops mid-line, so that a prompt or a heading can get a fresh one.
struct LineTracker<'a> {
    out: &'a mut dyn Write,
    is_mid_line: bool,
}

impl Write for LineTracker<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        self.is_mid_line = bytes[..written].last().map_or(self.is_mid_line, |last| *last != b'\n');
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
