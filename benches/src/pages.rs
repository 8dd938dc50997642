//! Web pages: how large they are, and how soon they answer in a real browser.

use std::{fs, path::Path, process::Command, time::Instant};

use anyhow::Result;

use crate::measure::{irview, stdout_of, table};

fn c(functions: usize) -> String {
    let function = |n| {
        format!(
            "int f{n}(int *p, int n) {{ int s = {n}; for (int i = 0; i < n; i++) for (int j = 0; j < {}; j++) \
             s += p[i + j] > {n} ? g(s * j) : p[j] << {}; return s; }}\n",
            3 + n % 11,
            n % 5
        )
    };
    "int g(int);\n".to_owned() + &(0..functions).map(function).collect::<String>()
}

pub fn run(corpus: &Path) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = |name: &str| folder.path().join(name);
    fs::write(file("log.c"), c(250))?;
    fs::write(file("module.c"), c(1270))?;
    let script = "clang -O2 -S -emit-llvm -mllvm -print-after-all log.c 2> a.log && clang -S -emit-llvm module.c \
                  && gzip -dc \"$0\" > iree.log";
    let iree = std::path::absolute(corpus.join("pipelines/iree/after-all.log.gz"))?;
    stdout_of(Command::new("sh").args(["-c", script]).arg(iree).current_dir(&folder))?;

    table(
        "Pages in Chromium",
        "Input | MB | Page, MB | Written, s | Usable, ms | Click, ms | Step, ms",
    );
    for (what, command, input) in [
        ("IREE's log", &["passes"][..], "iree.log"),
        ("clang's log", &["passes"], "a.log"),
        ("A module", &[], "module.ll"),
    ] {
        let start = Instant::now();
        stdout_of(irview()?.args(command).args([input, "-o", "a.html"]).current_dir(&folder))?;
        let seconds = start.elapsed().as_secs_f64();
        let timer = concat!(env!("CARGO_MANIFEST_DIR"), "/time_page.py");
        let times = stdout_of(Command::new("python").arg(timer).arg(file("a.html")))?;
        let megabytes = |name| fs::metadata(file(name)).map(|own| own.len() as f64 / 1e6);
        let lines = fs::read_to_string(file(input))?.lines().count();
        println!(
            "| {what}, {lines} lines | {:.1} | {:.2} | {seconds:.1} | {} |",
            megabytes(input)?,
            megabytes("a.html")?,
            times.trim()
        );
    }
    Ok(())
}
