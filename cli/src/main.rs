//! The `irview` command, as a program of its own. The Python package has it too.

use std::{env, process::ExitCode};

/// It asks for huge pages, which halves the time to read a large file.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let status =
        irview_cli::run(env::args_os().collect(), &|| Ok(vec![env::current_exe()?.into()]));
    ExitCode::from(status as u8)
}
