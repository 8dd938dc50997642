//! Remarks, source lines and blame, on tree-sitter's `lib.c`.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result};

use crate::measure::{irview, seconds, stdout_of, table};

pub fn run() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    let metadata = stdout_of(Command::new("cargo").args([
        "metadata",
        "--format-version=1",
        "--manifest-path",
        manifest,
    ]))?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    let package = metadata["packages"]
        .as_array()
        .and_then(|all| all.iter().find(|own| own["name"] == "tree-sitter"));
    let root = package
        .and_then(|own| Path::new(own["manifest_path"].as_str()?).parent())
        .context("no tree-sitter")?;
    let shell = |script: &str| {
        stdout_of(Command::new("sh").args(["-c", script]).env("ROOT", root).current_dir(&folder))
    };
    let ours = |arguments: &str| {
        seconds(|| stdout_of(irview()?.args(arguments.split(' ')).current_dir(&folder)))
    };
    let row = |task: &str, peer: &str, theirs: f64, ours: f64| {
        println!("| {task} | {peer} | {theirs:.1} | {ours:.1} | {:.2} |", ours / theirs);
    };
    shell(
        "cp -r $ROOT/src $ROOT/include . && c='clang -O2 -Iinclude -Isrc -Isrc/wasm' \
         && $c -g -S -emit-llvm -fsave-optimization-record src/lib.c \
         && $c -c -emit-llvm -mllvm -print-after-all src/subtree.c 2> a.log",
    )?;
    table("Asking why", "Task | Beside | That | irview | Share");

    let llvm = "$(dirname $(realpath $(which opt)))/..";
    let viewer = format!("python {llvm}/share/opt-viewer/opt-viewer.py");
    let theirs = seconds(|| shell(&format!("{viewer} -n lib.opt.yaml -o viewer")))?;
    row(
        "Remarks to HTML, ms",
        "opt-viewer",
        theirs * 1e3,
        ours("remarks lib.opt.yaml -o ours.html")? * 1e3,
    );
    let megabytes =
        |files| anyhow::Ok(shell(&format!("cat {files} | wc -c"))?.trim().parse::<f64>()? / 1e6);
    row("Remarks to HTML, MB", "opt-viewer", megabytes("viewer/*")?, megabytes("ours.html")?);

    // Copies under other names, linked, so that the debug information is as large as the code.
    let copies = 100_000_000 / fs::metadata(folder.path().join("lib.ll"))?.len() + 1;
    shell(&format!(
        r#"for n in $(seq {copies}); do
            sed -E -e "s/@(_?ts_)/@c${{n}}_\1/g" -e 's/^define (dso_local|hidden)/define weak \1/' lib.ll > copy$n.ll
        done && {llvm}/bin/llvm-link -S copy*.ll -o huge.ll"#
    ))?;
    let pick = "huge.ll --function c1_ts_parser_parse --to ansi";
    row(
        "`--source` on a function of 100 MB, ms",
        "picking it",
        ours(pick)? * 1e3,
        ours(&format!("{pick} --source"))? * 1e3,
    );
    row(
        "`--blame`, ms",
        "`--list`",
        ours("passes a.log --list")? * 1e3,
        ours("passes a.log --blame --to ansi")? * 1e3,
    );
    Ok(())
}
