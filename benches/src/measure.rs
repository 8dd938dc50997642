//! Timing, and printing the results.

use std::{
    env,
    hint::black_box,
    process::{self, Command},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};

/// The median seconds that `work` takes, over at least three runs and half a second.
pub fn seconds<T>(mut work: impl FnMut() -> Result<T>) -> Result<f64> {
    let began = Instant::now();
    let mut times = Vec::new();
    while times.len() < 3 || began.elapsed() < Duration::from_millis(500) {
        let start = Instant::now();
        black_box(work()?);
        times.push(start.elapsed().as_secs_f64());
    }
    Ok(median(times))
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

/// Confines this process, and those it starts, to the first `count` cores.
pub fn use_cores(count: usize) -> Result<()> {
    let cores = format!("0-{}", count - 1);
    stdout_of(Command::new("taskset").args(["-pc", &cores, &process::id().to_string()])).map(drop)
}

/// The command, which is built beside this program.
pub fn irview() -> Result<Command> {
    Ok(Command::new(env::current_exe()?.with_file_name("irview")))
}

pub fn stdout_of(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("{command:?}"))?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// Prints a title, and the head of a table with these `|`-separated columns.
pub fn table(title: &str, columns: &str) {
    println!("\n### {title}\n\n| {columns} |\n|{}", "---|".repeat(columns.split('|').count()));
}

/// A figure, or a dash where a peer lacks the language.
pub fn figure(value: Option<f64>, decimals: usize) -> String {
    value.map_or("–".into(), |value| format!("{value:.decimals$}"))
}
