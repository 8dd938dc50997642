//! The child `evcxr_jupyter`.

use std::env;

use anyhow::{Context, Result, anyhow};
use irview::session;
use tokio::process::Command;
use uuid::Uuid;

use super::toolchain::{LIBRARY_PATH, Toolchain};
use crate::{
    client::{ConnectionFile, Sockets},
    processes::{Family, programs_on_path},
    workspace::Workspace,
};

const NOT_INSTALLED: &str = "Rust cells need `evcxr_jupyter` on the PATH that Jupyter was started \
    with. Install Rust from https://rustup.rs if you have none, and then run\n\n    cargo install --locked evcxr_jupyter@0.22.0\n\nIR cells work without it.";

pub struct Evcxr {
    family: Family,
    connection: ConnectionFile,
    /// Marks the frames that our library prints.
    pub token: String,
}

impl Evcxr {
    pub async fn spawn(workspace: &Workspace) -> Result<Self> {
        let name = format!("evcxr_jupyter{}", env::consts::EXE_SUFFIX);
        let (_, program) =
            programs_on_path().find(|(found, _)| *found == name).context(NOT_INSTALLED)?;
        let toolchain = Toolchain::find(&program).await?;
        let builds = workspace
            .builds(&toolchain.identity)
            .context("the build cache could not be prepared")?;

        let connection = ConnectionFile::new(&workspace.private()).await?;
        let token = Uuid::new_v4().to_string();
        let mut command = Command::new(program);
        command.arg("--control_file").arg(connection.path()).stdin(std::process::Stdio::null());
        command.env("EVCXR_TMPDIR", builds).env(LIBRARY_PATH, toolchain.library_path);
        command
            .env(session::TOKEN_VARIABLE, &token)
            .env(session::RESULTS_VARIABLE, workspace.results());
        let family = Family::spawn(&mut command).context("evcxr_jupyter could not be started")?;
        Ok(Self { family, connection, token })
    }

    /// Waits until evcxr answers.
    pub async fn connect(&mut self) -> Result<Sockets> {
        tokio::select! {
            sockets = self.connection.connect() => sockets,
            death = death_of(&mut self.family) => Err(death),
        }
    }

    pub fn is_alive(&mut self) -> bool {
        matches!(self.family.child.try_wait(), Ok(None))
    }

    /// Returns if evcxr ends.
    pub async fn death(&mut self) -> anyhow::Error {
        death_of(&mut self.family).await
    }
}

async fn death_of(evcxr: &mut Family) -> anyhow::Error {
    match evcxr.child.wait().await {
        Ok(status) => anyhow!(
            "evcxr stopped, with {status}; Jupyter's log may say why. The next Rust cell starts \
                 it again, without your variables and dependencies."
        ),
        Err(error) => error.into(),
    }
}
