//! `irview export` beside nbconvert, as whole processes.

use std::{fs, process::Command};

use anyhow::{Context, Result};

use crate::{
    corpus::Corpus,
    measure::{irview, seconds, stdout_of, table},
};

pub fn run(corpus: &Corpus) -> Result<()> {
    let [tour, large] =
        ["evcxr-tour", "large"].map(|name| corpus.root.join(format!("notebooks/{name}.ipynb")));
    let mut json: serde_json::Value = serde_json::from_slice(&fs::read(&large)?)?;
    let cells = json["cells"].as_array().context("no cells")?;
    json["cells"] = cells.iter().cycle().take(10 * cells.len()).cloned().collect();
    let tenfold = tempfile::NamedTempFile::with_suffix(".ipynb")?;
    fs::write(&tenfold, json.to_string())?;

    table("Export", "Notebook | nbconvert, ms | irview, ms | Ratio | nbconvert, KB | irview, KB");
    for (name, path) in
        [("evcxr's tour", &*tour), ("large", &large), ("large, ten times", tenfold.path())]
    {
        let measure = |command: &mut Command| -> Result<_> {
            Ok((seconds(|| stdout_of(command))? * 1e3, stdout_of(command)?.len() / 1000))
        };
        let (theirs, their_size) =
            measure(Command::new("jupyter-nbconvert").args(["--to=html", "--stdout"]).arg(path))?;
        let (ours, our_size) = measure(irview()?.args(["export", "-o", "-"]).arg(path))?;
        println!(
            "| {name} | {theirs:.0} | {ours:.0} | {:.0} | {their_size} | {our_size} |",
            theirs / ours
        );
    }
    Ok(())
}
