//! `irview cfg`

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::Args;
use irview::cells::{Kind, ViewOptions};

use crate::{
    destination::{Destination, write},
    input::Input,
};

const EXAMPLES: &str = "\
Examples:
  irview cfg main.ll --function main -o main.svg
  irview cfg lib.mir --function gcd --to dot | dot -Tpdf > gcd.pdf";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(|option| ViewOptions::hide_unless_for(Kind::Graph, option)))]
#[command(mut_arg("to", |to| to.help("What to write [default: a list of blocks to a terminal, what FILE's extension says, or else svg]")))]
pub struct Cfg {
    /// LLVM IR, Machine IR, MLIR, SIL, Rust MIR or CLIF; `-` or none reads standard input
    file: Option<PathBuf>,

    #[command(flatten)]
    view: ViewOptions,

    #[command(flatten)]
    destination: Destination,
}

impl Cfg {
    pub fn run(self) -> Result<ExitCode> {
        self.destination.with(&self.view).for_graph().show_each(
            &Input::all(self.file)?,
            |input, format, out| {
                let view = self.view.prepare(input.open()?)?.into_view();
                view.check()?;
                write(&self.view, &self.view.apply(view.cfg()), format, out)
                    .map_err(|error| input.blame(error))
            },
        )
    }
}
