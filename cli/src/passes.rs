//! `irview passes`

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use irview::{
    Error,
    cells::{Kind, ViewOptions},
};

use crate::{
    destination::{Destination, terminal_width, write},
    input::Input,
};

const EXAMPLES: &str = "\
Examples:
  clang -O2 -c main.c -mllvm -print-after-all 2> main.log
  irview passes main.log --list
  irview passes main.log --function sum --pass vectorize
  irview passes main.log --adding '<4 x i32>'
  mlir-opt --canonicalize --cse --mlir-print-ir-after-all a.mlir 2>&1 >/dev/null | irview passes -o a.html";

/// A smaller log is read before a bar could be seen.
const BYTES_FOR_A_BAR: usize = 8 << 20;

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("lang", |lang| lang.hide(true)))]
#[command(mut_args(|option| ViewOptions::hide_unless_for(Kind::Passes, option)))]
pub struct Passes {
    /// What opt, clang, rustc, llc, mlir-opt or TVM printed; `-` or none reads standard input
    log: Option<PathBuf>,

    #[command(flatten)]
    view: ViewOptions,

    #[command(flatten)]
    destination: Destination,
}

impl Passes {
    pub fn run(mut self) -> Result<ExitCode> {
        if self.view.lang.is_some() {
            return Err(Error::UnusedOption {
                option: "lang",
                place: "on a log, whose banners tell the language",
            }
            .into());
        }
        self.view.fit_to(terminal_width());
        // It is drawn on standard error, and only if that is a terminal.
        let style =
            ProgressStyle::with_template("Comparing dumps {wide_bar} {bytes}/{total_bytes}")?;
        let bar = ProgressBar::no_length().with_style(style);
        self.destination.with(&self.view).show_each(&Input::all(self.log)?, |input, format, out| {
            let view = self.view.prepare(input.open()?)?.into_passes(|done, total| {
                if total >= BYTES_FOR_A_BAR {
                    bar.set_length(total as u64);
                    bar.set_position(done as u64);
                }
            });
            if bar.length().is_some() {
                bar.finish_and_clear();
            }
            write(&self.view, &self.view.apply(view), format, out)
        })
    }
}
