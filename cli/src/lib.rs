//! The `irview` command: arguments and exit codes. The library does the work.

mod destination;
mod diff;
mod graphs;
mod input;
mod interrupts;
mod kernel;
mod listings;
mod notebooks;
mod output;
mod pager;
mod passes;
mod print;
mod remarks;
mod show;
mod stages;
mod tools;

use std::{
    ffi::OsString,
    io::{self, ErrorKind},
};

use clap::{CommandFactory, Parser, Subcommand};
use irview::{
    Format, View,
    cells::{Kind, ViewOptions},
};

pub use crate::{destination::save, tools::run as run_tool};

/// Gives the words that start this command again.
pub type Launcher<'a> = &'a dyn Fn() -> io::Result<Vec<OsString>>;

const EXAMPLES: &str = "\
Examples:
  irview module.ll
  clang -O2 -S -emit-llvm main.c -o - | irview
  irview --theme monokai dump.sil
  irview kernel.mlir -o kernel.html
  irview big.ll --outline
  irview big.ll --function parse --demangle --no-debug
  irview bad.ll --underline %x --note '12:used before its definition' --context 2
  irview diff before.ll after.ll
  irview passes --open -- clang -O2 -c main.c
  irview cfg main.ll --function main -o main.svg
  irview export lesson.ipynb";

/// Show compiler IR, highlighted
#[derive(Parser)]
#[command(name = "irview", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    show: show::Show,
}

#[derive(Subcommand)]
enum Command {
    /// Show what changed between two files, renumbering aside
    Diff(diff::Diff),
    /// Show what each pass changed, from a log, a folder of dumps or a compiler
    Passes(passes::Passes),
    /// Put stages of one program side by side, linked by their lines of source
    Stages(stages::Stages),
    /// Show optimisation remarks on their source
    Remarks(remarks::Remarks),
    /// Draw a function's control-flow graph
    #[command(after_help = graphs::CFG_EXAMPLES, mut_args(|option| ViewOptions::hide_unless_for(Kind::Graph, option)))]
    Cfg(graphs::Graph),
    /// Draw a function's values and their uses
    #[command(after_help = graphs::DATAFLOW_EXAMPLES, mut_args(|option| ViewOptions::hide_unless_for(Kind::Dataflow, option)))]
    Dataflow(graphs::Graph),
    /// Parse SIL or Accelerate, and print it from its tree
    Print(print::Print),
    /// Turn notebooks into self-contained HTML pages, running nothing
    Export(notebooks::Export),
    /// Execute a notebook, then export or save it
    Run(notebooks::Run),
    /// Manage the Jupyter kernel
    #[command(subcommand)]
    Kernel(kernel::Kernel),
    /// List the languages, with their aliases and file extensions
    #[command(long_flag = "list-languages")]
    Languages,
    /// List the themes, with a sample of each in a terminal
    #[command(long_flag = "list-themes")]
    Themes,
    /// Print a script that completes this command in a shell
    #[command(
        after_help = "Examples:\n  source <(irview completions bash)\n  irview completions fish > ~/.config/fish/completions/irview.fish"
    )]
    Completions { shell: clap_complete::Shell },
}

/// How the command ends, with the exit codes of `diff`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Success = 0,
    Differences = 1,
    Failure = 2,
}

/// Runs the command. The first of the `arguments` is its name.
pub fn run(arguments: Vec<OsString>, launcher: Launcher) -> Status {
    let arguments = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments,
        // The message may quote an argument, which clap would write as it is.
        Err(error) if error.use_stderr() => {
            tell(error.to_string().trim_end());
            return Status::Failure;
        }
        Err(help) => help.exit(),
    };
    let succeeded = |()| Status::Success;
    let outcome = match arguments.command {
        Some(Command::Languages) => listings::languages().map(succeeded),
        Some(Command::Themes) => listings::themes().map(succeeded),
        Some(Command::Completions { shell }) => {
            listings::completions(shell, Arguments::command()).map(succeeded)
        }
        Some(Command::Diff(diff)) => diff.run(),
        Some(Command::Passes(passes)) => passes.run(),
        Some(Command::Stages(stages)) => stages.run(),
        Some(Command::Remarks(remarks)) => remarks.run(),
        Some(Command::Cfg(graph)) => graph.run(View::cfg),
        Some(Command::Dataflow(graph)) => graph.run(View::dataflow),
        Some(Command::Print(print)) => print.run(),
        Some(Command::Export(export)) => export.run(),
        Some(Command::Run(run)) => run.run(launcher).map(succeeded),
        Some(Command::Kernel(kernel)) => kernel.run(launcher).map(succeeded),
        None => arguments.show.run(),
    };
    outcome.unwrap_or_else(
        |error| if is_closed_pipe(&error) { Status::Success } else { report(&error) },
    )
}

fn report(error: &anyhow::Error) -> Status {
    tell(&format!("error: {error:#}"));
    Status::Failure
}

/// Writes to standard error. A message can quote a file name, control characters and all.
fn tell(message: &str) {
    let message = irview::code("text", format_args!("irview: {message}\n"));
    let _ = message.write(Format::Monochrome, &mut io::stderr());
}

/// Whether the reader has seen enough, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(irview::Error::Write(cause)) => Some(&**cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe)
}
