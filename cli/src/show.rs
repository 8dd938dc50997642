//! `irview FILE…`: highlights files, or standard input.

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use irview::{Format, Source, Theme};

use crate::{output::Output, page, report};

#[derive(Args)]
pub struct Show {
    /// The files to show; `-` or none reads standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The language [default: from the file's name, or else its content]
    #[arg(short, long, value_name = "LANGUAGE")]
    lang: Option<String>,

    /// A theme's name, or a theme file [default: $IRVIEW_THEME, or one that suits the output]
    #[arg(short, long)]
    theme: Option<String>,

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

const STDIN: &str = "-";

impl Show {
    pub fn run(mut self) -> Result<ExitCode> {
        if self.files.is_empty() {
            ensure!(!io::stdin().is_terminal(), "give a file, or pipe IR in; see `irview --help`");
            self.files.push(STDIN.into());
        }
        self.output.take_if(|path| path == Path::new(STDIN));
        let theme = self.theme.as_deref().map(Theme::load).transpose()?;
        let format = self.format();
        let is_page = format == Format::Html && self.writes_html_file();
        let is_for_reading =
            self.writes_to_terminal() && matches!(format, Format::Ansi | Format::Monochrome);

        let mut output = match &self.output {
            Some(path) => Output::file(path, &self.files)?,
            None => Output::stdout(),
        };
        let out = &mut LineTracker { out: output.writer(), is_mid_line: false };
        let names: Vec<_> = self.files.iter().map(|path| name(path)).collect();
        let (page_start, page_end) =
            if is_page { page::shell(&names.join(", ")) } else { <_>::default() };

        let mut status = ExitCode::SUCCESS;
        out.write_all(page_start.as_bytes())?;
        for (path, name) in self.files.iter().zip(&names) {
            let shown = self.source(path, theme.as_ref()).and_then(|source| {
                if names.len() > 1 && is_page {
                    out.write_all(page::heading(name).as_bytes()).map_err(cannot_write)?;
                } else if names.len() > 1 && is_for_reading {
                    irview::code("text", format_args!("==> {name} <==\n"))
                        .write(Format::Monochrome, out)?;
                }
                source.write(format, out)
            });
            if out.is_mid_line && (is_for_reading || format == Format::Html) {
                writeln!(out)?;
            }
            match shown {
                Err(error @ irview::Error::Write(_)) => return Err(error.into()),
                Err(error) if self.output.is_some() => return Err(error.into()),
                // Like `cat`, go on to the other files.
                Err(error) => status = report(&error.into()),
                Ok(()) => {}
            }
        }
        out.write_all(page_end.as_bytes())?;
        output.finish()?;
        Ok(status)
    }

    fn source(&self, path: &Path, theme: Option<&Theme>) -> Result<Source<'static>, irview::Error> {
        let source = match path == Path::new(STDIN) {
            true => Source::new(&name(path), io::stdin()),
            false => Source::open(path)?,
        };
        let source = source.language(self.lang.as_deref().unwrap_or("auto"));
        theme.into_iter().try_fold(source, Source::theme)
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

fn name(path: &Path) -> String {
    if path == Path::new(STDIN) { "standard input".into() } else { path.display().to_string() }
}

fn cannot_write(error: io::Error) -> irview::Error {
    irview::Error::Write(error.into())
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
