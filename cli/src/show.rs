//! `irview FILE…`: highlights files, or standard input.

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::Args;
use irview::cells::ViewOptions;

use crate::{destination::Destination, input::Input};

#[derive(Args)]
pub struct Show {
    /// The files to show; `-` or none reads standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    view: ViewOptions,

    #[command(flatten)]
    destination: Destination,
}

impl Show {
    pub fn run(self) -> Result<ExitCode> {
        self.destination.show_each(&Input::all(self.files)?, |input, format, out| {
            self.view.apply(input.open()?)?.write(format, out)
        })
    }
}
