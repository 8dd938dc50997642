//! `irview diff`

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Result, ensure};
use clap::Args;
use irview::cells::{DiffOptions, ViewOptions};

use crate::{destination::Destination, input::Input};

const EXAMPLES: &str = "\
The exit status is 0 if nothing changed, 1 if something did, and 2 for an error.

Examples:
  irview diff before.ll after.ll
  opt -passes=licm -S main.ll | irview diff main.ll - --side-by-side
  irview diff O1.ll O2.ll --function parse --no-debug -o parse.html";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Diff {
    /// The earlier IR; `-` reads standard input
    old: PathBuf,

    /// The later IR; `-` reads standard input
    new: PathBuf,

    /// Only count the lines added and removed, as +N -M
    #[arg(long)]
    stat: bool,

    #[command(flatten)]
    view: ViewOptions,

    #[command(flatten)]
    diff: DiffOptions,

    #[command(flatten)]
    destination: Destination,
}

impl Diff {
    pub fn run(self) -> Result<ExitCode> {
        let inputs = Input::all([self.old, self.new])?;
        ensure!(
            inputs.iter().any(|input| input.path().is_some()),
            "only one side can be standard input"
        );
        let read = |input: &Input| anyhow::Ok(self.view.prepare(input.open()?)?.into_view());
        let view = irview::diff(read(&inputs[0])?, read(&inputs[1])?);
        let view = self.view.apply(fit_to_terminal(self.diff).apply(view));

        let status = self.destination.show(&inputs, &|format, out| match self.stat {
            true => irview::code("text", format_args!("{}\n", view.stat()?)).write(format, out),
            false => view.write(format, out),
        })?;
        Ok(if status == ExitCode::SUCCESS && !view.stat()?.is_empty() {
            ExitCode::from(1)
        } else {
            status
        })
    }
}

pub fn fit_to_terminal(options: DiffOptions) -> DiffOptions {
    options.or_width(terminal_size::terminal_size().map(|(width, _)| width.0))
}
