//! The Python package, beside Pygments and TVM.

use std::{path::Path, process::Command};

use anyhow::Result;

use crate::{
    corpus::Corpus,
    measure::{stdout_of, table},
};

/// One of the scripts beside this crate.
fn script(name: &str) -> Command {
    let mut python = Command::new("python");
    python.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join(name));
    python
}

pub fn run(corpus: &Corpus) -> Result<()> {
    table("Python, in ms", "Task | Peer | irview | Ratio");
    let scripts = corpus.languages.iter().filter(|set| set.language == "tvmscript");
    let paths = scripts.flat_map(|set| &set.small).map(|sample| &sample.path);
    print!("{}", stdout_of(script("time_python.py").args(paths))?);
    Ok(())
}

/// The seconds that the view in an `expression` takes to become HTML.
pub fn time_view(expression: &str, file: &Path, old: &Path) -> Result<f64> {
    Ok(stdout_of(script("time_view.py").args([file, old]).arg(expression))?.trim().parse()?)
}
