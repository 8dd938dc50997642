//! Runs disassemblers and compilers.

use std::{
    io::{self, ErrorKind, IsTerminal, Read},
    process::{Child, Command, Stdio},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use irview::{
    Error, MAX_INPUT,
    cells::{Dumping, Ran, Tool},
};
use irview_kernel::programs_on_path;

use crate::interrupts::Relay;

fn command(tool: &Tool) -> Command {
    let mut command = Command::new(&tool.program);
    command.args(&tool.arguments);
    command
}

fn spawn(tool: &Tool, mut command: Command) -> Result<Child, Error> {
    command.spawn().map_err(|error| match error.kind() {
        ErrorKind::NotFound => tool.not_found(programs_on_path().map(|(name, _)| name).collect()),
        _ => tool.error(format_args!("could not be started: {error}")),
    })
}

/// Reads up to the limit, and waits for the tool, which a closed pipe stops.
fn collect(
    tool: &Tool,
    mut child: Child,
    stream: impl Read,
    bytes: &mut Vec<u8>,
) -> Result<(), Error> {
    let read = stream.take(MAX_INPUT as u64).read_to_end(bytes);
    match read.and(child.wait()) {
        Ok(_) if bytes.len() == MAX_INPUT => Err(tool.error("wrote more than the limit of 1 GiB")),
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(tool.error(format_args!("failed, with {status}"))),
        Err(error) => Err(tool.error(format_args!("gave output that could not be read: {error}"))),
    }
}

/// Runs a tool for its standard output. Its diagnostics go to ours.
pub fn run(tool: &Tool) -> Ran {
    let (mut ran, mut command) = (Ran::default(), command(tool));
    command.stdin(Stdio::null()).stdout(Stdio::piped());
    let run = spawn(tool, command).and_then(|mut child| {
        let stdout = child.stdout.take().expect("it is piped");
        collect(tool, child, stdout, &mut ran.output)
    });
    Ran { failure: run.err(), ..ran }
}

/// Runs a compiler for its log. While the `relay` lives, an interrupt stops only the compiler.
pub fn compile(dumping: &Dumping, relay: &Relay) -> Ran {
    let (tool, mut log) = (&dumping.tool, Vec::new());
    let mut run = || {
        let (reader, writer) = io::pipe().map_err(|error| tool.error(error))?;
        let stdout = if dumping.is_known {
            Stdio::null()
        } else {
            writer.try_clone().map_err(|error| tool.error(error))?.into()
        };
        let mut command = command(tool);
        // In a process group of its own, it would be stopped for reading the terminal.
        command.stdin(if io::stdin().is_terminal() { Stdio::null() } else { Stdio::inherit() });
        command.stdout(stdout).stderr(writer);
        Relay::prepare(&mut command);
        let child = spawn(tool, command)?;
        relay.send_to(&child);
        // LLVM writes a few bytes at a time, so a crate's dumps can take minutes.
        let style = ProgressStyle::with_template("{msg} has dumped {bytes}").expect("it is valid");
        let bar = ProgressBar::no_length()
            .with_style(style)
            .with_message(tool.program.escape_debug().to_string());
        collect(tool, child, bar.with_finish(ProgressFinish::AndClear).wrap_read(reader), &mut log)
    };
    let failure = run().err();
    Ran {
        log,
        failure: if relay.was_interrupted() {
            Some(tool.error("was interrupted"))
        } else {
            failure
        },
        ..Ran::default()
    }
}
