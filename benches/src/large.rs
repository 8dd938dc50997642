//! Picking, diffs and passes, on the corpus's largest files and on multiples of them.

use std::{fs, process::Command};

use anyhow::{Context, Result};

use crate::{
    corpus::Corpus,
    measure::{irview, seconds, stdout_of, table},
    peers,
    processes::stream,
};

pub fn run(corpus: &Corpus) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let shell = |script: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).current_dir(&folder);
        shell
    };
    let ours = |arguments: &str| {
        let mut command = irview()?;
        command.args(arguments.split(' ')).current_dir(&folder).stdout(std::process::Stdio::null());
        seconds(|| {
            Ok(command.status().map(|status| assert!(matches!(status.code(), Some(0 | 1))))?)
        })
    };
    let row = |task: &str, peer: &str, theirs: f64, ours: f64| {
        println!(
            "| {task} | {peer} | {:.0} | {:.1} | {:.1} |",
            theirs * 1e3,
            ours * 1e3,
            theirs / ours
        );
    };
    table("Large inputs through the command, in ms", "Task | Peer | Peer's time | irview | Ratio");

    let module = &corpus.languages[0].large.text;
    let copies = 100_000_000 / module.len() + 1;
    fs::write(
        folder.path().join("huge.ll"),
        module.repeat(copies) + "define void @_Z6needlev() {\n  ret void\n}\n",
    )?;
    row(
        "One function of 100 MB",
        "irview, showing it all",
        ours("huge.ll --to ansi")?,
        ours("huge.ll --function needle --to ansi")?,
    );

    fs::write(folder.path().join("input.ll"), module)?;
    fs::write(folder.path().join("unrelated.ll"), &corpus.languages[1].large.text)?;
    stdout_of(&mut shell(
        "opt -S input.ll -o old.ll && opt -S -passes=reassociate,gvn-hoist,lcssa input.ll -o passes.ll",
    ))?;
    let old = fs::read_to_string(folder.path().join("old.ll"))?;
    fs::write(
        folder.path().join("line.ll"),
        old.replacen("  ret void", "  call void @f()\n  ret void", 1),
    )?;
    for (task, new) in [
        ("after three passes", "passes.ll"),
        ("with one new line", "line.ll"),
        ("against an unrelated file", "unrelated.ll"),
    ] {
        let delta = seconds(|| {
            stdout_of(&mut shell(&format!("git diff --no-index old.ll {new} | delta")))
        })?;
        row(
            &format!("A diff of 1.5 MB, {task}"),
            "git and delta",
            delta,
            ours(&format!("diff old.ll {new} --to ansi"))?,
        );
    }

    let log = fs::read_to_string(corpus.root.join("passes/large.log"))?;
    fs::write(folder.path().join("a.log"), &log)?;
    let mut highlight = peers::tree_sitter("llvm")?.context("no grammar")?;
    row(
        "The HTML report of a 4.5 MB log",
        "tree-sitter, colouring it",
        seconds(|| highlight(&log))?,
        ours("passes a.log --to html")?,
    );

    table("Listing the passes of a log", "Log | MB | md5sum, s | irview, s | Peak memory, MB");
    fs::write(folder.path().join("copies.log"), log.repeat(200_000_000 / log.len() + 1))?;
    stdout_of(&mut shell(
        "opt -O2 -print-before-all -print-after-all -disable-output input.ll 2>&1 | head -c 200000000 > both.log",
    ))?;
    for (name, file) in
        [("Copies of one of 4.5 MB", "copies.log"), ("`opt -O2`, before and after", "both.log")]
    {
        let path = folder.path().join(file);
        let md5sum = seconds(|| stdout_of(Command::new("md5sum").arg(&path)))?;
        let (_, all, peak) = stream(irview()?.args(["passes", "--list"]).arg(&path))?;
        let megabytes = fs::metadata(path)?.len() / 1_000_000;
        println!("| {name} | {megabytes} | {md5sum:.2} | {:.2} | {peak:.0} |", all / 1e3);
    }
    Ok(())
}
