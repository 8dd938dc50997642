//! A Jupyter kernel that shows `%%llvm` cells and the like itself, and relays Rust cells to the
//! user's own `evcxr_jupyter`.
//!
//! It runs evcxr as a child and does not link it, because evcxr takes minutes to build and must
//! keep step with the user's rustc.

mod client;
mod frontend;
mod ir;
mod kernelspec;
mod outputs;
mod processes;
mod runner;
mod rust;
mod shell;
mod wire;
mod workspace;

use std::{fs, path::Path, time::Duration};

use anyhow::{Context, Result, ensure};
use jupyter_zmq_client::ConnectionInfo;

use crate::{frontend::Frontend, shell::Shell, workspace::Workspace};
pub use crate::{
    ir::{IrCells, Screen},
    kernelspec::Kernelspec,
    processes::programs_on_path,
    runner::{Runner, summary},
};

/// Serves Jupyter until it asks for a shutdown, or dies.
pub fn run(connection_file: &Path) -> Result<()> {
    let read = || anyhow::Ok(serde_json::from_slice(&fs::read(connection_file)?)?);
    let connection: ConnectionInfo =
        read().with_context(|| connection_file.display().to_string())?;
    let scheme = &connection.signature_scheme;
    ensure!(
        scheme == "hmac-sha256" || connection.key.is_empty(),
        "the signature scheme is `{scheme}`, and this kernel has only `hmac-sha256`"
    );
    let workspace = Workspace::acquire(connection_file)?;

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(async {
        let (frontend, control) = Frontend::bind(&connection).await?;
        let outcome = tokio::select! {
            outcome = Shell::new(frontend, &workspace).serve() => outcome,
            outcome = control.serve() => outcome,
            () = processes::jupyter_has_died() => Ok(()),
        };
        // Sockets send in the background, and the last reply is still on its way.
        tokio::time::sleep(Duration::from_millis(20)).await;
        outcome
    });
    runtime.shutdown_background();
    outcome
}
