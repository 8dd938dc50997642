//! `irview passes`

use std::{io, path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use irview::{
    Format, Step,
    cells::{DiffOptions, PassOptions, ViewOptions},
};

use crate::{destination::Destination, diff::fit_to_terminal, input::Input};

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
pub struct Passes {
    /// What opt, clang, rustc, llc, mlir-opt or TVM printed; `-` or none reads standard input
    log: Option<PathBuf>,

    /// Only list the passes: index, pass, unit, lines added and lines removed, with tabs between
    #[arg(long)]
    list: bool,

    #[command(flatten)]
    view: ViewOptions,

    #[command(flatten)]
    passes: PassOptions,

    #[command(flatten)]
    diff: DiffOptions,

    #[command(flatten)]
    destination: Destination,
}

impl Passes {
    pub fn run(self) -> Result<ExitCode> {
        let diff = fit_to_terminal(self.diff);
        // It is drawn on standard error, and only if that is a terminal.
        let style =
            ProgressStyle::with_template("Comparing dumps {wide_bar} {bytes}/{total_bytes}")?;
        let bar = ProgressBar::no_length().with_style(style);
        self.destination.show_each(&Input::all(self.log)?, |input, format, out| {
            let view = self.view.prepare(input.open()?)?.into_passes(|done, total| {
                if total >= BYTES_FOR_A_BAR {
                    bar.set_length(total as u64);
                    bar.set_position(done as u64);
                }
            });
            if bar.length().is_some() {
                bar.finish_and_clear();
            }
            let view = self.view.apply(self.passes.apply(diff.apply(view)));
            if !self.list {
                return view.write(format, out);
            }
            let rows: String = view.steps()?.iter().map(row).collect();
            // A program reads the rows, so a remark cannot be one of them.
            if let Some(ending) = view.ending() {
                let remark = irview::code("text", format!("irview: {ending}\n"));
                remark.write(Format::Monochrome, &mut io::stderr())?;
            }
            irview::code("text", rows).write(format, out)
        })
    }
}

fn row(Step { index, pass, unit, stat, .. }: &Step) -> String {
    let [pass, unit] = [pass, unit].map(|text| text.replace('\t', " "));
    format!("{index}\t{pass}\t{unit}\t{}\t{}\n", stat.added, stat.removed)
}
