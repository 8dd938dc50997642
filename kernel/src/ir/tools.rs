//! Runs the tools of a cell's header.

use std::{
    io::{self, ErrorKind},
    process::Stdio,
};

use irview::{
    Error, MAX_INPUT,
    cells::{Ran, Tool},
};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    process::{ChildStderr, Command},
    sync::watch,
};

use super::Screen;
use crate::processes::{Family, programs_on_path};

/// Jupyter's server drops all of a stream that is much longer.
const MAX_DIAGNOSTICS: u64 = 1_000_000;

/// Runs a tool until it ends or is interrupted. Its diagnostics are shown as they come.
pub async fn run(
    tool: &Tool,
    input: Vec<u8>,
    outputs: &mut impl Screen,
    interrupts: &mut watch::Receiver<()>,
) -> Ran {
    let mut ran = Ran::default();
    ran.failure = tokio::select! {
        outcome = collect(tool, input, &mut ran, outputs) => outcome.err(),
        _ = interrupts.changed() => Some(Error::Interrupted),
    };
    ran
}

async fn collect(
    tool: &Tool,
    input: Vec<u8>,
    ran: &mut Ran,
    outputs: &mut impl Screen,
) -> Result<(), Error> {
    let mut command = Command::new(&tool.program);
    command
        .args(&tool.arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut family = Family::spawn(&mut command).map_err(|error| match error.kind() {
        ErrorKind::NotFound => tool.not_found(programs_on_path().map(|(name, _)| name).collect()),
        _ => tool.error(format_args!("could not be started: {error}")),
    })?;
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
        if output.len() > MAX_INPUT {
            Err(io::Error::other("it is over the limit of 1 GiB"))
        } else {
            Ok(output)
        }
    };
    let unreadable =
        |error| tool.error(format_args!("gave output that could not be read: {error}"));
    let (output, ()) = tokio::try_join!(read_output, show_diagnostics(stderr, ran, outputs))
        .map_err(unreadable)?;
    let status = child.wait().await.map_err(unreadable)?;
    if !status.success() {
        // Some tools, such as `diff`, explain themselves there.
        let shown = &output[..output.len().min(MAX_DIAGNOSTICS as usize)];
        outputs.stream("stdout", &String::from_utf8_lossy(shown)).await;
        return Err(tool.error(format_args!("failed, with {status}")));
    }
    ran.output = output;
    Ok(())
}

/// Shows standard error up to the first dump of a pass, and keeps the rest as the log.
async fn show_diagnostics(
    stderr: ChildStderr,
    ran: &mut Ran,
    outputs: &mut impl Screen,
) -> io::Result<()> {
    let mut shown = BufReader::new(stderr).take(MAX_DIAGNOSTICS);
    let mut line = Vec::new();
    loop {
        tokio::select! {
            read = shown.read_until(b'\n', &mut line) => {
                let text = String::from_utf8_lossy(&line);
                if Tool::starts_log(&text) {
                    ran.log = line;
                    shown.set_limit((MAX_INPUT - ran.log.len()) as u64);
                    while shown.read_buf(&mut ran.log).await? > 0 {}
                    break;
                }
                ran.diagnostics += &text;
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
