//! What it costs to start from nothing: a fresh process, as each cell and each command is.

use std::{
    env, fs,
    io::{self, Read, Write},
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result, ensure};

use crate::{
    corpus::Corpus,
    measure::{figure, irview, median, seconds, stdout_of, table},
    peers,
};

pub fn first_highlight(corpus: &Corpus) -> Result<()> {
    table("First highlight in a fresh process, in ms", "Input | tree-sitter | irview | Ratio");
    for set in &corpus.languages {
        let sample = set.typical();
        let time = |engine| -> Result<Option<f64>> {
            let mut child = Command::new(env::current_exe()?);
            child.arg("--corpus").arg(&corpus.root);
            child.args(["--first", engine, set.language]).arg(&sample.path);
            let runs = (0..15).map(|_| Ok(stdout_of(&mut child)?.trim().parse().ok()));
            Ok(runs.collect::<Result<Option<_>>>()?.map(median))
        };
        let (theirs, ours) = (time("tree-sitter")?, time("irview")?);
        print_race(set.language, sample.text.len(), theirs, ours.context("no time")?);
    }
    Ok(())
}

/// Prints the milliseconds for set-up and one highlight, or nothing if the engine lacks the language.
pub fn print_first_highlight(engine: &str, language: &str, file: &str) -> Result<()> {
    let text = fs::read_to_string(file)?;
    let start = Instant::now();
    let size = match engine {
        "irview" => Some(irview::code(language, &text).to_html().len()),
        _ => peers::tree_sitter(language)?.map(|mut to_html| to_html(&text)).transpose()?,
    };
    if size.is_some() {
        println!("{}", milliseconds_since(start));
    }
    Ok(())
}

pub fn cli(corpus: &Corpus) -> Result<()> {
    table("The command on a small file, in ms", "Input | bat | irview | Ratio");
    for set in corpus.languages.iter().filter(|set| peers::common_name(set.language).is_some()) {
        let time = |command: &mut Command| seconds(|| stdout_of(command)).map(|s| s * 1e3);
        let sample = set.typical();
        let theirs = peers::bat(set.language, sample).as_mut().map(time).transpose()?;
        let ours = time(irview()?.args(["--to", "ansi"]).arg(&sample.path))?;
        print_race(set.language, sample.text.len(), theirs, ours);
    }

    table("The command on 200 MB", "Input | First output, ms | All, s | Peak memory, MB");
    for set in &corpus.languages[..4] {
        let mut input = tempfile::NamedTempFile::new()?;
        for copy in 0..200_000_000usize.div_ceil(set.large.text.len()) {
            // Plain copies would all be lines that the highlighter has seen.
            let tag: String =
                format!("{copy:03}").bytes().map(|d| (d - b'0' + b'a') as char).collect();
            input.write_all(set.large.text.replace('\n', &format!(" {tag}\n")).as_bytes())?;
        }
        let (first, all, peak) = stream(irview()?.args(["--to", "ansi"]).arg(input.path()))?;
        println!("| {} | {first:.0} | {:.1} | {peak:.0} |", set.language, all / 1e3);
    }
    Ok(())
}

/// The milliseconds to the first byte and to the last, and the peak memory in MB.
pub fn stream(command: &Command) -> Result<(f64, f64, f64)> {
    let start = Instant::now();
    let mut child = Command::new("time")
        .args(["-f", "%M"])
        .arg(command.get_program())
        .args(command.get_args())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .context("GNU time")?;
    let mut stdout = child.stdout.take().context("no output")?;
    stdout.read_exact(&mut [0])?;
    let first = milliseconds_since(start);
    io::copy(&mut stdout, &mut io::sink())?;
    let output = child.wait_with_output()?;
    let report = String::from_utf8(output.stderr)?;
    ensure!(output.status.success(), report);
    Ok((first, milliseconds_since(start), report.trim().parse::<f64>()? / 1e3))
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

fn print_race(language: &str, bytes: usize, theirs: Option<f64>, ours: f64) {
    let ratio = figure(theirs.map(|theirs| theirs / ours), 1);
    println!("| {language}, {} KB | {} | {ours:.1} | {ratio} |", bytes / 1000, figure(theirs, 1));
}
