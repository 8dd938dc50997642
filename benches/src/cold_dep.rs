//! What a notebook waits for after each restart: compiling `:dep irview`.

use std::{fs, path::Path, process::Command};

use anyhow::Result;

use crate::measure::{stdout_of, table};

/// The least that a highlighter on published grammars would depend on.
const MINIMAL_MANIFEST: &str = r#"
[package]
name = "minimal"
edition = "2024"

[dependencies]
maud = "0.27"
serde_json = "1"
tree-sitter = "0.27"
tree-sitter-highlight = "0.27"
tree-sitter-llvm = "1.1"
tree-sitter-mlir = "0.2"
tree-sitter-python = "0.25"
"#;

pub fn run() -> Result<()> {
    let minimal = tempfile::tempdir()?;
    fs::create_dir(minimal.path().join("src"))?;
    fs::write(minimal.path().join("src/lib.rs"), "")?;
    fs::write(minimal.path().join("Cargo.toml"), MINIMAL_MANIFEST)?;
    // Downloads are not part of the comparison.
    stdout_of(Command::new("cargo").arg("fetch").current_dir(&minimal))?;

    let benches = Path::new(env!("CARGO_MANIFEST_DIR"));
    table("Under evcxr_jupyter, in s", "Library | Cold `:dep` | Then a cell");
    for (name, path, cell) in [
        ("minimal", minimal.path(), "1 + 1"),
        ("irview", &benches.join(".."), r#"irview::code("llvm", "ret i32 0")"#),
    ] {
        let dep = format!(":dep {name} = {{ path = {path:?} }}");
        let times = stdout_of(
            Command::new("python").arg(benches.join("time_cells.py")).args([&dep, cell, cell]),
        )?;
        // evcxr prints a greeting of its own first.
        let times: Vec<_> = times.lines().rev().take(3).collect();
        println!("| {name} | {} | {} |", times[2], times[0]);
    }
    Ok(())
}
