//! `irview cfg` and `irview dataflow`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use irview::{View, cells::ViewOptions};

use crate::{Status, destination::Destination, input::Input};

pub const CFG_EXAMPLES: &str = "\
Examples:
  irview cfg main.ll --function main -o main.svg
  irview cfg main.o --function parse -o parse.html
  irview cfg lib.mir --function gcd --to dot | dot -Tpdf > gcd.pdf";

pub const DATAFLOW_EXAMPLES: &str = "\
Examples:
  irview dataflow model.hlo -o model.svg
  irview dataflow model.mlir --around %42 --context 3";

#[derive(Args)]
#[command(mut_arg("to", |to| to.help("What to write [default: a list to a terminal, what FILE's extension says, or else svg]")))]
pub struct Graph {
    /// The IR; `-` or none reads standard input
    file: Option<PathBuf>,

    #[command(flatten)]
    view: ViewOptions,

    #[command(flatten)]
    destination: Destination,
}

impl Graph {
    pub fn run(self, draw: fn(View) -> View) -> Result<Status> {
        self.destination.with(&self.view).for_graph().show_each(
            &Input::all(self.file)?,
            |input, sink| {
                let view = input.prepare(&self.view)?.into_view();
                view.check()?;
                sink.write(&self.view, &self.view.apply(draw(view)))
                    .map_err(|error| input.blame(error))
            },
        )
    }
}
