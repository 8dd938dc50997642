//! The options that say in what form and where IR is written, which every command shares.

use std::{
    env,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use irview::{Error, Format, Lines, View, WebPage, cells::ViewOptions};
use tempfile::TempPath;

use crate::{Status, input::Input, output::Output, pager::Pager, report, tell};

#[derive(Args, Default)]
#[command(next_help_heading = "Output")]
pub struct Destination {
    /// What to write [default: ansi to a terminal, what FILE's extension says, or else text]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<To>,

    /// Write to this file; FILE.html gets a whole page
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Open the result as a page, in a browser
    #[arg(long, conflicts_with = "to")]
    open: bool,

    /// Write to the terminal even what is longer than a screen
    #[arg(long)]
    no_pager: bool,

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

    /// The names of a diff's two sides.
    #[arg(skip)]
    sides: Option<[String; 2]>,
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

type Show<'a> = dyn Fn(&mut Sink) -> Result<(), Error> + 'a;

pub enum Sink<'s, 'w> {
    Stream(Format, &'s mut dyn Write),
    Page(&'s mut WebPage<'w>),
}

impl Sink<'_, '_> {
    /// Takes a view that the `options` have been applied to, or the summary that they ask for.
    pub fn write(&mut self, options: &ViewOptions, view: &View) -> Result<(), Error> {
        let summary = options.summary(view)?;
        for remark in summary.iter().flat_map(|own| &own.remarks) {
            tell(remark);
        }
        let view = summary.as_ref().map_or(view, |own| &own.view);
        match self {
            Self::Stream(format, out) => view.write(*format, out),
            Self::Page(page) => page.add(view),
        }
    }
}

/// Writes a view to a file as `-o` does, in the format that its extension calls for.
pub fn save(view: &View, path: &Path) -> Result<()> {
    let mut destination = Destination {
        output: Some(Path::new(".").join(path)),
        is_for_summary: true,
        ..Destination::default()
    };
    destination.titled(&path.file_stem().unwrap_or_default().to_string_lossy());
    destination.show(&[], &|sink| sink.write(&ViewOptions::default(), view)).map(drop)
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

    pub fn comparing(&mut self, sides: [String; 2]) {
        self.sides = Some(sides);
    }

    pub fn for_graph(self) -> Self {
        Self { is_for_graph: true, ..self }
    }

    /// Writes one result that is made from all the `inputs`.
    pub fn show(self, inputs: &[Input], show: &Show) -> Result<Status> {
        self.write(inputs, &[(String::new(), show)])
    }

    /// Writes a result for each input, with headings if there are several.
    pub fn show_each(
        self,
        inputs: &[Input],
        show: impl Fn(&Input, &mut Sink) -> Result<(), Error>,
    ) -> Result<Status> {
        let show = &show;
        let shows: Vec<_> =
            inputs.iter().map(|input| move |sink: &mut Sink| show(input, sink)).collect();
        let named: Vec<_> =
            inputs.iter().zip(&shows).map(|(input, show)| (input.name(), show as &Show)).collect();
        self.write(inputs, &named)
    }

    fn write(mut self, inputs: &[Input], results: &[(String, &Show)]) -> Result<Status> {
        // A browser reads the page after we are gone, so it has to stay.
        let mut kept = None;
        if self.open && self.file().is_none() {
            let file = tempfile::Builder::new().prefix("irview-").suffix(".html").tempfile()?;
            self.output = Some(kept.insert(file.into_temp_path()).to_path_buf());
        }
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
        let read: Vec<_> =
            inputs.iter().cloned().chain(self.named.iter().cloned().map(Input::File)).collect();
        let mut output = Output::open(self.output.as_deref().unwrap_or(Path::new("-")), &read)?;
        if self.is_for_reading() && !self.no_pager {
            output = Output::Stream(Box::new(Pager::new()));
        }
        let status = if is_page {
            let names = || inputs.iter().map(Input::name).collect::<Vec<_>>().join(", ");
            self.write_page(&self.title.clone().unwrap_or_else(names), results, output.writer())?
        } else {
            self.write_stream(results, output.writer())?
        };
        output.finish()?;
        kept.map(TempPath::keep).transpose()?;
        if let Some(path) = self.file().filter(|_| self.open) {
            let path = std::path::absolute(path)?;
            webbrowser::open(&path.to_string_lossy())
                .with_context(|| format!("no browser opened {}", path.display()))?;
        }
        Ok(status)
    }

    fn write_page(
        &self,
        title: &str,
        results: &[(String, &Show)],
        out: &mut dyn Write,
    ) -> Result<Status> {
        let mut page = WebPage::start(title, out)?;
        if let Some([old, new]) = &self.sides {
            page.sides(old, new)?;
        }
        for (name, show) in results {
            if results.len() > 1 {
                page.heading(name)?;
            }
            show(&mut Sink::Page(&mut page))?;
        }
        page.finish()?;
        Ok(Status::Success)
    }

    fn write_stream(&self, results: &[(String, &Show)], out: &mut dyn Write) -> Result<Status> {
        let (format, out, mut status) = (self.format(), &mut Lines::new(out), Status::Success);
        for (index, (name, show)) in results.iter().enumerate() {
            if results.len() > 1 && self.is_for_reading() {
                irview::code("text", format_args!("==> {name} <==\n"))
                    .write(Format::Monochrome, out)?;
            }
            let shown = match show(&mut Sink::Stream(format, out)) {
                Err(error) if matches!(error, Error::Write(_)) || self.file().is_some() => {
                    return Err(error.into());
                }
                shown => shown,
            };
            // A pipe gets the last text exactly as it is.
            if self.is_for_reading() || format == Format::Html || index + 1 < results.len() {
                out.end_line()?;
            }
            // Like `cat`, go on to the other files.
            if let Err(error) = shown {
                status = report(&error.into());
            }
        }
        Ok(status)
    }

    fn is_for_reading(&self) -> bool {
        self.writes_to_terminal() && matches!(self.format(), Format::Ansi | Format::Monochrome)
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
            // Under git's pager, standard output is a pipe that ends in a terminal.
            None if self.file().is_none() => Format::for_stream(
                io::stdout().is_terminal() || env::var_os("GIT_PAGER_IN_USE").is_some(),
            ),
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
