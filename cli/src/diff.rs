//! `irview diff`

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Result, ensure};
use clap::Args;
use irview::cells::{Kind, ViewOptions};

use crate::{
    destination::{Destination, terminal_width, write},
    input::Input,
    is_closed_pipe,
};

const EXAMPLES: &str = "\
The exit status is 0 if nothing changed, 1 if something did, and 2 for an error.

Examples:
  irview diff before.ll after.ll
  opt -passes=licm -S main.ll | irview diff main.ll - --side-by-side
  irview diff O1.ll O2.ll --function parse --no-debug -o parse.html";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(|option| ViewOptions::hide_unless_for(Kind::Diff, option)))]
pub struct Diff {
    /// The earlier IR; `-` reads standard input
    old: PathBuf,

    /// The later IR; `-` reads standard input
    new: PathBuf,

    #[command(flatten)]
    view: ViewOptions,

    #[command(flatten)]
    destination: Destination,
}

impl Diff {
    pub fn run(mut self) -> Result<ExitCode> {
        let inputs = Input::all([self.old, self.new])?;
        ensure!(
            inputs.iter().any(|input| input.path().is_some()),
            "only one side can be standard input"
        );
        let read = |input: &Input| anyhow::Ok(self.view.prepare(input.open()?)?.into_view());
        let view = irview::diff(read(&inputs[0])?, read(&inputs[1])?);
        self.view.fit_to(terminal_width());
        let view = self.view.apply(view);

        let status = match self
            .destination
            .with(&self.view)
            .show(&inputs, &|format, out| write(&self.view, &view, format, out))
        {
            // A reader that stops early does not make the two sides equal.
            Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
            status => status?,
        };
        Ok(if status == ExitCode::SUCCESS && !view.stat()?.is_empty() {
            ExitCode::from(1)
        } else {
            status
        })
    }
}
