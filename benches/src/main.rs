//! Times irview beside its peers, and prints Markdown tables. `benches/run` sets it up.

mod corpus;
mod export;
mod features;
mod generate;
mod inputs;
mod kernels;
mod large;
mod measure;
mod pages;
mod peers;
mod printing;
mod processes;
mod python;
mod throughput;
mod why;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use crate::corpus::Corpus;

#[derive(Parser)]
struct Arguments {
    /// A folder with a folder of IR for each language, each holding a `large.*` file
    #[arg(long)]
    corpus: PathBuf,
    /// What to measure [default: everything]
    sections: Vec<Section>,
    /// Time one highlight in this process: ENGINE LANGUAGE FILE
    #[arg(long, hide = true, num_args = 3)]
    first: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Section {
    /// Text to HTML and ANSI, on one core and on two
    Speed,
    /// The size of the HTML
    Size,
    /// The first highlight in a fresh process
    First,
    /// The command on a small file, and on 200 MB
    Cli,
    /// Each feature through each interface, on generated inputs
    Features,
    /// Picking a function, diffs and passes, on large inputs
    Large,
    /// Remarks, source lines and blame
    Why,
    /// Dataflow, folders of dumps, machine code and language files
    Inputs,
    /// Pages and the pass explorer, in a browser
    Pages,
    /// `import irview` and `cprint`
    Python,
    /// Layout, and SIL through its tree
    Print,
    /// A cold `:dep`
    Dep,
    /// Our kernel beside stock evcxr
    Kernel,
    /// Export beside nbconvert
    Export,
}

fn main() -> Result<()> {
    let Arguments { corpus: folder, sections, first } = Arguments::parse();
    if let [engine, language, file] = &first[..] {
        return processes::print_first_highlight(engine, language, file);
    }
    let corpus = Corpus::read(&folder)?;
    for section in if sections.is_empty() { Section::value_variants() } else { &sections } {
        match section {
            Section::Speed => throughput::speed(&corpus)?,
            Section::Size => throughput::size(&corpus)?,
            Section::First => processes::first_highlight(&corpus)?,
            Section::Cli => processes::cli(&corpus)?,
            Section::Features => features::run()?,
            Section::Large => large::run(&corpus)?,
            Section::Why => why::run()?,
            Section::Inputs => inputs::run()?,
            Section::Pages => pages::run(&folder)?,
            Section::Python => python::run(&corpus)?,
            Section::Print => printing::run(&corpus)?,
            Section::Dep => kernels::cold_dep()?,
            Section::Export => export::run(&corpus)?,
            Section::Kernel => kernels::kernel(&corpus)?,
        }
    }
    Ok(())
}
