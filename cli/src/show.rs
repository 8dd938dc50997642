//! `irview FILE…`: highlights files, or standard input.

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::Args;
use irview::cells::{ListingOptions, ViewOptions};

use crate::{destination::Destination, input::Input};

#[derive(Args)]
pub struct Show {
    /// The files to show; `-` or none reads standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    view: ViewOptions,

    #[command(flatten)]
    listing: ListingOptions,

    #[command(flatten)]
    destination: Destination,
}

impl Show {
    pub fn run(self) -> Result<ExitCode> {
        self.destination.show_each(&Input::all(self.files)?, |input, format, out| {
            let source = self.view.prepare(input.open()?)?;
            if !self.view.common.are_given() && !self.listing.are_given() {
                return source.write(format, out);
            }
            let view = source.into_view();
            view.check()?;
            self.view
                .apply(self.listing.apply(view))
                .write(format, out)
                .map_err(|error| input.blame(error))
        })
    }
}
