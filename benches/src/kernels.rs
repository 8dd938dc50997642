//! What a notebook waits for, on stock evcxr and on our kernel.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, anyhow};

use crate::{
    corpus::Corpus,
    measure::{stdout_of, table},
};

/// The least that a highlighter on published grammars would depend on.
const MINIMAL_MANIFEST: &str = r#"
[package]
name = "minimal"
edition = "2024"

[dependencies]
maud = "0.28"
serde_json = "1"
tree-sitter = "0.27"
tree-sitter-highlight = "0.27"
tree-sitter-llvm = "1.1"
tree-sitter-mlir = "0.2"
tree-sitter-python = "0.25"
"#;

pub fn cold_dep() -> Result<()> {
    let minimal = tempfile::tempdir()?;
    fs::create_dir(minimal.path().join("src"))?;
    fs::write(minimal.path().join("src/lib.rs"), "")?;
    fs::write(minimal.path().join("Cargo.toml"), MINIMAL_MANIFEST)?;
    // Downloads are not part of the comparison.
    stdout_of(Command::new("cargo").arg("fetch").current_dir(&minimal))?;

    table("A cold `:dep` under evcxr_jupyter, in s", "Library | `:dep`");
    for (name, path) in [("minimal", minimal.path()), ("irview", &root())] {
        let [_, _, dep] = time_cells("rust", 0, &["()", &dep(name, path)], minimal.path())?;
        println!("| {name} | {dep:.1} |");
    }
    Ok(())
}

pub fn kernel(corpus: &Corpus) -> Result<()> {
    let ir = &corpus.languages[0].typical().text;
    let (dep, ir_cell) = (&dep("irview", &root()), &format!("%%llvm\n{ir}"));
    let view = &format!("irview::code(\"llvm\", {ir:?})");
    let cache = tempfile::tempdir()?;
    let cache = cache.path();

    let [launch, stock_dep, first_view] = time_cells("rust", 0, &[dep, view], cache)?;
    // The first run fills the cache.
    let [_, _, _] = time_cells("irview", 0, &[dep, view], cache)?;
    let [_, our_dep, _] = time_cells("irview", 0, &[dep, view], cache)?;
    let [our_launch, first_ir] = time_cells("irview", 0, &[ir_cell], cache)?;
    let [_, stock_sum, _, stock_view] = time_cells("rust", 30, &["1 + 1", dep, view], cache)?;
    let [_, our_sum, ready_dep, our_ir] =
        time_cells("irview", 30, &["1 + 1", dep, ir_cell], cache)?;

    table("Kernels, in s", "Wait | evcxr_jupyter | irview | Ratio");
    for (wait, theirs, ours) in [
        ("Launch to the first IR", launch + stock_dep + first_view, our_launch + first_ir),
        ("One more display of IR", stock_view, our_ir),
        ("`:dep` after a restart, once evcxr is up", stock_dep, ready_dep),
        ("The same, counted from the launch", launch + stock_dep, our_launch + our_dep),
        ("A Rust cell", stock_sum, our_sum),
    ] {
        println!("| {wait} | {theirs:.3} | {ours:.3} | {:.2} |", theirs / ours);
    }
    Ok(())
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn dep(name: &str, path: &Path) -> String {
    format!(":dep {name} = {{ path = {path:?} }}")
}

/// The seconds to launch `kernel`, and then for each cell.
pub fn time_cells<const N: usize>(
    kernel: &str,
    repeats: u32,
    cells: &[&str],
    cache: &Path,
) -> Result<[f64; N]> {
    let mut python = Command::new("python");
    python
        .arg(root().join("benches/time_cells.py"))
        .args([kernel, &repeats.to_string()])
        .args(cells);
    let output = stdout_of(python.env("IRVIEW_CACHE", cache))?;
    let times = output.lines().last().unwrap_or_default().split(' ').map(str::parse);
    times
        .collect::<Result<Vec<_>, _>>()?
        .try_into()
        .map_err(|times| anyhow!("unexpected times: {times:?}"))
}
