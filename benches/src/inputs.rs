//! Dataflow, folders of dumps, machine code and language files, on generated inputs.

use std::{fmt::Write, fs, process::Command};

use anyhow::Result;

use crate::measure::{irview, seconds, stdout_of, table};

/// Layers that each read the one before, and some that also read an earlier one.
fn hlo(operations: usize) -> String {
    let mut text = String::from("HloModule m\n\nENTRY main {\n  v.0 = f32[8,8] parameter(0)\n");
    for n in 1..operations {
        let [near, far] = [n * 7 % 3, n * 13 % 24].map(|back| n.saturating_sub(back + 1));
        _ = writeln!(text, "  v.{n} = f32[8,8] add(v.{near}, v.{far})");
    }
    text + "}\n"
}

fn c(functions: usize, twist: usize) -> String {
    let function = |n| {
        let k = if n % 50 == 0 { twist } else { 1 };
        format!(
            "int f{n}(int *p, int n) {{ int s = {n}; while (n--) s += p[n] > {k} ? g(s * {k}) : p[n]; return s; }}\n"
        )
    };
    "int g(int);\n".to_owned() + &(0..functions).map(function).collect::<String>()
}

pub fn run() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let qbe = |n| format!("function w $f{n}(w %a) {{\n@start\n\t%b =w add %a, {n}\n\tret %b\n}}\n");
    for (name, text) in [
        ("a.hlo", hlo(2000)),
        ("a.c", c(200, 1)),
        ("b.c", c(200, 900)),
        ("a.qbe", (0..20_000).map(qbe).collect()),
        ("qbe.json", include_str!("../../languages/qbe.json").into()),
    ] {
        fs::write(folder.path().join(name), text)?;
    }
    let path = irview()?.get_program().to_owned();
    let shell = |script: &str| {
        stdout_of(Command::new("sh").args(["-c", script]).env("IRVIEW", &path).current_dir(&folder))
    };
    shell(
        "$IRVIEW dataflow a.hlo -o a.dot && mkdir dumps && gcc -O2 -c a.c -fdump-tree-all -dumpdir dumps/ \
         && gcc -O2 -c b.c && objdump -dr a.o > a.txt && objdump -dr b.o > b.txt",
    )?;
    table("Other inputs through the command, in ms", "Task | Beside | That | irview | Ratio");
    for (task, ours, peer, theirs) in [
        (
            "Dataflow of 2,000 nodes",
            "dataflow a.hlo -o a.svg",
            "Graphviz, stopped at 20 s",
            "timeout 20 dot -Tsvg a.dot -o dot.svg || [ $? = 124 ]",
        ),
        (
            "Passes of GCC's folder",
            "passes dumps --list",
            "`diff` of each pair",
            "for f in dumps/*; do diff ${p:-$f} $f; p=$f; done; true",
        ),
        ("Passes of a compiler", "passes --list -- gcc -O2 -c a.c", "gcc alone", "gcc -O2 -c a.c"),
        (
            "Diff of disassembly",
            "diff a.txt b.txt --to ansi || true",
            "delta",
            "git diff --no-index a.txt b.txt | delta",
        ),
        (
            "An object file",
            "a.o --to ansi",
            "objdump and bat",
            "objdump -dr a.o | $(which bat batcat | head -1) -f -l asm",
        ),
        (
            "1 MB with a language file",
            "a.qbe --lang qbe.json --to ansi",
            "bat, as LLVM",
            "$(which bat batcat | head -1) -f -l llvm a.qbe",
        ),
    ] {
        let (theirs, ours) = (
            seconds(|| shell(theirs))? * 1e3,
            seconds(|| shell(&format!("$IRVIEW {ours}")))? * 1e3,
        );
        println!("| {task} | {peer} | {theirs:.1} | {ours:.1} | {:.1} |", theirs / ours);
    }
    Ok(())
}
