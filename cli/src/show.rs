//! `irview FILE…`: highlights files, or standard input.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use irview::cells::{Kind, ViewOptions};

use crate::{
    Status,
    destination::{Destination, Sink, terminal_width},
    input::Input,
};

#[derive(Args)]
#[command(mut_args(|option| ViewOptions::hide_unless_for(Kind::Listing, option)))]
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
    pub fn run(mut self) -> Result<Status> {
        self.view.fit_to(terminal_width());
        self.destination.with(&self.view).show_each(&Input::all(self.files)?, |input, sink| {
            let source = input.prepare(&self.view)?;
            if let (Sink::Stream(format, out), true) = (&mut *sink, self.view.are_plain()) {
                return source.write(*format, out);
            }
            let view = source.into_view();
            view.check()?;
            sink.write(&self.view, &self.view.apply(view)).map_err(|error| input.blame(error))
        })
    }
}
