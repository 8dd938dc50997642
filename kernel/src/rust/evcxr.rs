//! The child `evcxr_jupyter`, and our connection to it as its only client.

use std::{env, io::Write, net::Ipv4Addr, time::Duration};

use anyhow::{Context, Result, anyhow, bail};
use irview::session;
use jupyter_zmq_client::{self as jupyter, ConnectionInfo, DealerSendConnection};
use serde_json::json;
use tempfile::NamedTempFile;
use tokio::{
    net::TcpStream,
    process::Command,
    sync::mpsc::{UnboundedReceiver, unbounded_channel},
    time::{sleep, timeout},
};
use uuid::Uuid;

use super::toolchain::{LIBRARY_PATH, Toolchain};
use crate::{
    processes::{Family, programs_on_path},
    wire::{Message, forward},
    workspace::Workspace,
};

const NOT_INSTALLED: &str = "Rust cells need `evcxr_jupyter` on the PATH that Jupyter was started \
    with. Install it with\n\n    cargo install --locked evcxr_jupyter@0.22.0\n\nIR cells work without it.";

pub struct Evcxr {
    family: Family,
    info: ConnectionInfo,
    /// Marks the frames that our library prints.
    pub token: String,
    _connection_file: NamedTempFile,
}

pub struct Sockets {
    pub shell: DealerSendConnection,
    pub control: DealerSendConnection,
    pub stdin: DealerSendConnection,
    /// From all the channels.
    pub incoming: UnboundedReceiver<Message>,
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

        let ports = jupyter::peek_ports(Ipv4Addr::LOCALHOST.into(), 5).await?;
        let info = json!({
            "ip": Ipv4Addr::LOCALHOST, "transport": "tcp",
            "key": Uuid::new_v4().to_string(), "signature_scheme": "hmac-sha256",
            "shell_port": ports[0], "iopub_port": ports[1], "stdin_port": ports[2],
            "control_port": ports[3], "hb_port": ports[4],
        });
        // Whoever has the key can run code as the user. Only the user can read this file.
        let mut connection_file = NamedTempFile::with_suffix_in(".json", workspace.private())?;
        write!(connection_file, "{info}")?;

        let token = Uuid::new_v4().to_string();
        let mut command = Command::new(program);
        command
            .arg("--control_file")
            .arg(connection_file.path())
            .stdin(std::process::Stdio::null());
        command.env("EVCXR_TMPDIR", builds).env(LIBRARY_PATH, toolchain.library_path);
        command
            .env(session::TOKEN_VARIABLE, &token)
            .env(session::RESULTS_VARIABLE, workspace.results());
        let family = Family::spawn(&mut command).context("evcxr_jupyter could not be started")?;
        Ok(Self {
            family,
            info: serde_json::from_value(info)?,
            token,
            _connection_file: connection_file,
        })
    }

    /// Waits until evcxr answers.
    pub async fn connect(&mut self) -> Result<Sockets> {
        let info = self.info.clone();
        tokio::select! {
            sockets = Sockets::connect(&info) => sockets,
            death = self.death() => Err(death),
        }
    }

    pub fn is_alive(&mut self) -> bool {
        matches!(self.family.child.try_wait(), Ok(None))
    }

    /// Returns if evcxr ends.
    pub async fn death(&mut self) -> anyhow::Error {
        match self.family.child.wait().await {
            Ok(status) => anyhow!(
                "evcxr stopped, with {status}; Jupyter's log may say why. The next Rust cell starts \
                 it again, without your variables and dependencies."
            ),
            Err(error) => error.into(),
        }
    }
}

impl Sockets {
    async fn connect(info: &ConnectionInfo) -> Result<Self> {
        // ZeroMQ would retry too, but only after a second. evcxr binds this port last.
        while TcpStream::connect((Ipv4Addr::LOCALHOST, info.iopub_port)).await.is_err() {
            sleep(Duration::from_millis(5)).await;
        }
        let session = &Uuid::new_v4().to_string();
        // A request for input goes to the identity that sent the cell.
        let identity = jupyter::peer_identity_for_session(session)?;
        let shell =
            jupyter::create_client_shell_connection_with_identity(info, session, identity.clone())
                .await?;
        let stdin =
            jupyter::create_client_stdin_connection_with_identity(info, session, identity).await?;
        let control = jupyter::create_client_control_connection(info, session).await?;

        let (queue, incoming) = unbounded_channel();
        forward(jupyter::create_client_iopub_connection(info, "", session).await?, queue.clone());
        let [shell, control, stdin] = [shell, control, stdin].map(|connection| {
            let (sender, reader) = connection.split();
            forward(reader, queue.clone());
            sender
        });
        let mut sockets = Self { shell, control, stdin, incoming };
        sockets.await_subscription().await?;
        Ok(sockets)
    }

    /// What evcxr publishes before our subscription reaches it is lost.
    async fn await_subscription(&mut self) -> Result<()> {
        loop {
            self.shell.send(Message::new("kernel_info_request", json!({}), None).into()).await?;
            let Some(first) = self.incoming.recv().await else { bail!("evcxr did not answer") };
            let second =
                timeout(Duration::from_millis(50), self.incoming.recv()).await.ok().flatten();
            if second.iter().chain([&first]).any(|message| message.kind() == "status") {
                return Ok(());
            }
        }
    }
}
