//! `irview stages`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use irview::cells::{Kind, ViewOptions};

use crate::{Status, destination::Destination, input::Input};

const EXAMPLES: &str = "\
Examples:
  irview stages add.py add.ttir add.ttgir add.ptx --open
  irview stages main.c main.ll main.s --no-debug -o main.html";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(|option| ViewOptions::hide_unless_for(Kind::Listing, option)))]
pub struct Stages {
    /// The source, if you have it, and each stage; the options apply to the stages
    #[arg(value_name = "FILE", required = true, num_args = 2..)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    view: ViewOptions,

    #[command(flatten)]
    destination: Destination,
}

impl Stages {
    pub fn run(mut self) -> Result<Status> {
        let (inputs, mut stages) = (Input::all(self.files)?, Vec::new());
        for input in &inputs {
            let view = input.prepare(&self.view)?.into_view();
            view.check()?;
            stages.push((input.name(), view));
        }
        let title = self.view.take_title();
        let view = irview::stages(stages).each_stage(&|view| self.view.apply(view));
        let view = title.into_iter().fold(view, irview::View::title);
        self.destination.with(&self.view).show(&inputs, &|sink| sink.write(&self.view, &view))
    }
}
