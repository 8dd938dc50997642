//! `irview FILE…`: highlights files, or standard input.

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::Args;
use irview::Source;

use crate::{destination::Destination, input::Input};

#[derive(Args)]
pub struct Show {
    /// The files to show; `-` or none reads standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The language [default: from the file's name, or else its content]
    #[arg(short, long, value_name = "LANGUAGE")]
    lang: Option<String>,

    #[command(flatten)]
    destination: Destination,
}

impl Show {
    pub fn run(self) -> Result<ExitCode> {
        self.destination.show_each(&Input::all(self.files)?, |input, sink| {
            let source = input.open()?.language(self.lang.as_deref().unwrap_or("auto"));
            sink.theme.into_iter().try_fold(source, Source::theme)?.write(sink.format, sink.out)
        })
    }
}
