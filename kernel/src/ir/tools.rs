//! Runs the tools of a cell's header.

use std::{io::ErrorKind, process::Stdio};

use anyhow::{Context, Result, bail, ensure};
use irview::{
    MAX_INPUT,
    cells::{Emit, Header, Stage, did_you_mean, is_pass_banner, near_names},
};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    process::{ChildStderr, Command},
};

use crate::{
    outputs::Outputs,
    processes::{Family, programs_on_path},
};

/// Jupyter's server drops all of a stream that is much longer.
const MAX_DIAGNOSTICS: u64 = 1_000_000;

/// The tools to run, starting with rustc if the header has `--emit`.
pub fn stages(header: &Header) -> Vec<Stage> {
    let rustc = header.emit.map(|emit| {
        let emit = match emit {
            Emit::Mir => "--emit=mir=-",
            Emit::Llvm => "--emit=llvm-ir=-",
            Emit::Asm => "--emit=asm=-",
        };
        let fixed = [
            "-",
            "--edition=2021",
            "--crate-type=lib",
            "--crate-name=cell",
            "-Ccodegen-units=1",
            emit,
        ];
        let mut arguments = Vec::from(fixed.map(String::from));
        arguments.extend(header.optimise.then(|| "-Copt-level=3".into()));
        arguments.extend(header.codegen.iter().map(|option| format!("-C{option}")));
        // When it optimises, rustc leaves small functions for their callers to compile.
        if arguments.iter().any(|argument| argument.starts_with("-Copt-level")) {
            arguments.push("-Clink-dead-code".into());
        }
        Stage { program: "rustc".into(), arguments }
    });
    rustc.into_iter().chain(header.stages.iter().cloned()).collect()
}

/// What the tool writes when given `input`. Its diagnostics are shown as they come, up to the
/// first dump of a pass. From there on they go to `dumps`.
pub async fn run(
    stage: &Stage,
    input: Vec<u8>,
    dumps: &mut Vec<u8>,
    outputs: &mut Outputs<'_>,
) -> Result<Vec<u8>> {
    let program = &stage.program;
    let mut command = Command::new(program);
    command
        .args(&stage.arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut family = match Family::spawn(&mut command) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!("`{program}` was not found; {}", hint(program))
        }
        family => family.with_context(|| format!("`{program}` could not be started"))?,
    };
    let child = &mut family.child;
    let (Some(mut stdin), Some(stdout), Some(stderr)) =
        (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        unreachable!("all three are piped")
    };

    // A tool need not read all its input.
    tokio::spawn(async move { stdin.write_all(&input).await });
    let read_output = async {
        let mut output = Vec::new();
        stdout.take(MAX_INPUT as u64 + 1).read_to_end(&mut output).await?;
        ensure!(output.len() <= MAX_INPUT, "`{program}` wrote more than the limit of 1 GiB");
        Ok(output)
    };
    let (output, ()) = tokio::try_join!(read_output, show_diagnostics(stderr, dumps, outputs))?;
    let status = child.wait().await?;
    if !status.success() {
        // Some tools, such as `diff`, explain themselves there.
        let shown = &output[..output.len().min(MAX_DIAGNOSTICS as usize)];
        outputs.stream("stdout", &String::from_utf8_lossy(shown)).await;
        bail!("`{program}` failed, with {status}");
    }
    Ok(output)
}

async fn show_diagnostics(
    stderr: ChildStderr,
    dumps: &mut Vec<u8>,
    outputs: &mut Outputs<'_>,
) -> Result<()> {
    let mut shown = BufReader::new(stderr).take(MAX_DIAGNOSTICS);
    let mut line = Vec::new();
    loop {
        tokio::select! {
            read = shown.read_until(b'\n', &mut line) => {
                let text = String::from_utf8_lossy(&line);
                if is_pass_banner(&text) {
                    *dumps = line;
                    shown.set_limit((MAX_INPUT - dumps.len()) as u64);
                    shown.read_to_end(dumps).await?;
                    break;
                }
                outputs.stream("stderr", &text).await;
                line.clear();
                if read? == 0 {
                    break;
                }
            }
            () = outputs.due() => outputs.flush().await,
        }
    }
    let rest = tokio::io::copy(&mut shown.into_inner(), &mut tokio::io::sink()).await?;
    if rest > 0 {
        outputs
            .stream("stderr", &format!("\nirview: {rest} more bytes of diagnostics are left out\n"))
            .await;
    }
    Ok(())
}

/// Debian installs LLVM's tools under names such as `opt-19`.
fn hint(program: &str) -> String {
    let mut names: Vec<_> = programs_on_path().map(|(name, _)| name).collect();
    names.sort();
    names.dedup();
    let is_versioned = |name: &&String| {
        name.rsplit_once('-')
            .is_some_and(|(stem, version)| stem == program && version.parse::<u32>().is_ok())
    };
    let versioned: Vec<_> = names.iter().filter(is_versioned).cloned().collect();
    let hint = did_you_mean(&versioned).or_else(|| did_you_mean(&near_names(program, &names)));
    hint.unwrap_or_else(|| "it must be on the PATH that Jupyter was started with".into())
}
