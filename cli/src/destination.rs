//! The options that say in what form and where IR is written, which every command shares.

use std::{
    env,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use irview::{Error, Format, Lines, View, cells::ViewOptions};

use crate::{input::Input, output::Output, page, report, tell};

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Destination {
    /// What to write [default: ansi to a terminal, what FILE's extension says, or else text]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<To>,

    /// Write to this file; FILE.html gets a whole page
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Whether SVG takes the place of text as the default.
    #[arg(skip)]
    is_for_graph: bool,

    /// Whether `FILE.json` means JSON, which only a summary has.
    #[arg(skip)]
    is_for_summary: bool,

    /// The files that options name, which are inputs too.
    #[arg(skip)]
    named: Vec<PathBuf>,

    /// That of a page, if not the names of the inputs.
    #[arg(skip)]
    title: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum To {
    Ansi,
    #[value(alias = "htm")]
    Html,
    #[value(alias = "txt")]
    Text,
    Spans,
    Svg,
    #[value(alias = "gv")]
    Dot,
    Json,
}

type Show<'a> = dyn Fn(Format, &mut dyn Write) -> Result<(), Error> + 'a;

/// Writes a view that the `options` have been applied to, or the summary that they ask for.
pub fn write(
    options: &ViewOptions,
    view: &View,
    format: Format,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let Some(summary) = options.summary(view)? else { return view.write(format, out) };
    summary.remarks.iter().for_each(|remark| tell(remark));
    summary.view.write(format, out)
}

pub fn terminal_width() -> Option<u16> {
    terminal_size::terminal_size().map(|(width, _)| width.0)
}

impl Destination {
    pub fn with(self, options: &ViewOptions) -> Self {
        Self {
            is_for_summary: options.summary,
            named: options.files().chain(env::var_os("IRVIEW_THEME").map(Into::into)).collect(),
            ..self
        }
    }

    pub fn titled(&mut self, title: &str) {
        self.title = Some(title.into());
    }

    pub fn for_graph(self) -> Self {
        Self { is_for_graph: true, ..self }
    }

    /// Writes one result that is made from all the `inputs`.
    pub fn show(self, inputs: &[Input], show: &Show) -> Result<ExitCode> {
        self.write(inputs, &[(String::new(), show)])
    }

    /// Writes a result for each input, with headings if there are several.
    pub fn show_each(
        self,
        inputs: &[Input],
        show: impl Fn(&Input, Format, &mut dyn Write) -> Result<(), Error>,
    ) -> Result<ExitCode> {
        let show = &show;
        let shows: Vec<_> = inputs
            .iter()
            .map(|input| move |format, out: &mut dyn Write| show(input, format, out))
            .collect();
        let named: Vec<_> =
            inputs.iter().zip(&shows).map(|(input, show)| (input.name(), show as &Show)).collect();
        self.write(inputs, &named)
    }

    fn write(self, inputs: &[Input], results: &[(String, &Show)]) -> Result<ExitCode> {
        let extension = self.file().and_then(Path::extension).unwrap_or_default();
        let is_picture =
            ["png", "jpg", "jpeg", "pdf"].iter().any(|kind| extension.eq_ignore_ascii_case(kind));
        ensure!(
            !is_picture,
            "irview does not write {}; it writes HTML, and graphs as SVG or DOT",
            extension.display()
        );
        let format = self.format();
        let is_page = format == Format::Html && matches!(self.by_extension(), Some(To::Html));
        let is_for_reading =
            self.writes_to_terminal() && matches!(format, Format::Ansi | Format::Monochrome);

        let read: Vec<_> =
            inputs.iter().cloned().chain(self.named.iter().cloned().map(Input::File)).collect();
        let mut output = Output::open(self.output.as_deref().unwrap_or(Path::new("-")), &read)?;
        let out = &mut Lines::new(output.writer());
        let title = self
            .title
            .clone()
            .unwrap_or_else(|| inputs.iter().map(Input::name).collect::<Vec<_>>().join(", "));
        let (page_start, page_end) = if is_page { page::shell(&title) } else { <_>::default() };

        let mut status = ExitCode::SUCCESS;
        out.write_all(page_start.as_bytes())?;
        for (index, (name, show)) in results.iter().enumerate() {
            if results.len() > 1 && is_page {
                out.write_all(page::heading(name).as_bytes())?;
            } else if results.len() > 1 && is_for_reading {
                irview::code("text", format_args!("==> {name} <==\n"))
                    .write(Format::Monochrome, out)?;
            }
            let shown = match show(format, out) {
                Err(error) if matches!(error, Error::Write(_)) || self.file().is_some() => {
                    return Err(error.into());
                }
                shown => shown,
            };
            // A pipe gets the last text exactly as it is.
            if is_for_reading || format == Format::Html || index + 1 < results.len() {
                out.end_line()?;
            }
            // Like `cat`, go on to the other files.
            if let Err(error) = shown {
                status = report(&error.into());
            }
        }
        out.write_all(page_end.as_bytes())?;
        output.finish()?;
        Ok(status)
    }

    fn format(&self) -> Format {
        match self.to.or(self.by_extension()) {
            Some(To::Ansi) => Format::Ansi,
            Some(To::Html) => Format::Html,
            Some(To::Spans) => Format::Spans,
            Some(To::Svg) => Format::Svg,
            Some(To::Dot) => Format::Dot,
            Some(To::Json) => Format::Json,
            Some(To::Text) if self.writes_to_terminal() => Format::Monochrome,
            None if self.is_for_graph && !self.writes_to_terminal() => Format::Svg,
            None if self.file().is_none() => Format::for_stdout(),
            Some(To::Text) | None => Format::Text,
        }
    }

    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !Output::is_stdout(path))
    }

    fn writes_to_terminal(&self) -> bool {
        self.file().is_none() && io::stdout().is_terminal()
    }

    fn by_extension(&self) -> Option<To> {
        To::from_str(self.file()?.extension()?.to_str()?, true)
            .ok()
            .filter(|to| self.is_for_summary || !matches!(to, To::Json))
    }
}
