//! `irview export` and `irview run`.

use std::{
    collections::HashSet,
    io::{self, Write},
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use irview::{
    Format, Source,
    export::{Notebook, Options},
};
use irview_kernel::{Runner, summary};
use serde::Serialize;

use crate::{Status, input::Input, kernel, output::Output, report, tell};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  irview export lesson.ipynb\n  irview export *.ipynb --no-input -o site/"
)]
pub struct Export {
    /// The notebooks, in nbformat 4
    #[arg(value_name = "NOTEBOOK", required = true)]
    notebooks: Vec<PathBuf>,

    /// The page, `-` for standard output, or a folder for the pages [default: NOTEBOOK.html]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    #[command(flatten)]
    options: Options,
}

impl Export {
    pub fn run(self) -> Result<Status> {
        let pages: Vec<_> =
            self.notebooks.iter().map(|path| page_for(path, self.output.as_deref())).collect();
        let mut seen = HashSet::new();
        for page in &pages {
            let name = page.display();
            ensure!(
                seen.insert(page),
                "several notebooks would go to the one page {name}; -o takes a folder that exists, and their names must differ"
            );
            ensure!(
                !is_notebook(page),
                "{name}: `export` writes HTML, and will not put it in a notebook"
            );
        }

        let inputs = Input::all(self.notebooks.clone())?;
        let mut status = Status::Success;
        for (notebook, page) in self.notebooks.iter().zip(pages) {
            let export = || {
                let html = to_html(&Notebook::open(notebook)?, notebook, &self.options);
                Output::open(&page, &inputs)?.write_whole(html.as_bytes())
            };
            match export() {
                Err(error) if inputs.len() > 1 => status = report(&error),
                outcome => outcome?,
            }
        }
        Ok(status)
    }
}

#[derive(Args)]
#[command(
    after_help = "Examples:\n  irview run lesson.ipynb\n  irview run lesson.ipynb -o executed.ipynb"
)]
pub struct Run {
    /// A notebook of Rust and IR cells
    notebook: PathBuf,

    /// OUT.html exports the result, and OUT.ipynb saves it [default: NOTEBOOK.html]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Go on after a cell fails
    #[arg(long)]
    allow_errors: bool,

    /// How long one cell may take
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = seconds)]
    timeout: Duration,

    #[command(flatten)]
    options: Options,
}

impl Run {
    pub fn run(self, launcher: crate::Launcher) -> Result<()> {
        let mut notebook = Notebook::open(&self.notebook)?;
        let path = page_for(&self.notebook, self.output.as_deref());
        let open = || Output::open(&path, &[Input::File(self.notebook.clone())]);
        // A bad path should fail now, and not after the cells have run.
        drop(open()?);

        let words = kernel::start(launcher)?;
        let mut kernel = Command::new(&words[0]);
        kernel.args(&words[1..]);
        let progress = &|number, total, source: &str| {
            let line =
                irview::code("text", format_args!("[{number}/{total}] {}\n", summary(source)));
            let _ = line.write(Format::Monochrome, &mut io::stderr());
        };
        let runner = Runner {
            kernel,
            cell_timeout: self.timeout,
            allow_errors: self.allow_errors,
            progress,
        };
        runner
            .run(&mut notebook)
            .map_err(without_colour)
            .with_context(|| self.notebook.display().to_string())?;

        open()?.write_whole(&if is_notebook(&path) {
            as_jupyter_saves(&notebook)?
        } else {
            to_html(&notebook, &self.notebook, &self.options).into()
        })
    }
}

fn to_html(notebook: &Notebook, path: &Path, options: &Options) -> String {
    notebook.to_html_reporting(options, |problem| {
        tell(&format!("warning: {}: {problem}", path.display()))
    })
}

fn is_notebook(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ipynb"))
}

fn page_for(notebook: &Path, output: Option<&Path>) -> PathBuf {
    let beside = notebook.with_extension("html");
    match output {
        Some(folder) if folder.is_dir() => folder.join(beside.file_name().unwrap_or_default()),
        Some(file) => file.into(),
        None => beside,
    }
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

/// evcxr colours its compile errors.
fn without_colour(error: anyhow::Error) -> anyhow::Error {
    Source::new("", format!("{error:#}").as_bytes()).into_text().map_or(error, |text| anyhow!(text))
}

/// Jupyter indents by one space, and a saved notebook should differ from its source only in outputs.
fn as_jupyter_saves(notebook: &Notebook) -> Result<Vec<u8>> {
    let mut json = Vec::new();
    let formatter = serde_json::ser::PrettyFormatter::with_indent(b" ");
    notebook.json.serialize(&mut serde_json::Serializer::with_formatter(&mut json, formatter))?;
    writeln!(json)?;
    Ok(json)
}
