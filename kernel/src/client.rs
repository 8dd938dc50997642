//! The client's end of a kernel that we start: evcxr under our kernel, or ours under `irview run`.

use std::{io::Write, net::Ipv4Addr, path::Path, time::Duration};

use anyhow::{Result, bail};
use jupyter_zmq_client::{self as jupyter, ConnectionInfo, DealerSendConnection};
use serde_json::json;
use tempfile::NamedTempFile;
use tokio::{
    net::TcpStream,
    sync::mpsc::{UnboundedReceiver, unbounded_channel},
    time::{sleep, timeout},
};
use uuid::Uuid;

use crate::wire::{Message, forward};

/// Tells a kernel where to listen. It is deleted when dropped.
pub struct ConnectionFile {
    file: NamedTempFile,
    info: ConnectionInfo,
}

pub struct Sockets {
    pub shell: DealerSendConnection,
    pub control: DealerSendConnection,
    pub stdin: DealerSendConnection,
    /// From all the channels.
    pub incoming: UnboundedReceiver<Message>,
}

impl ConnectionFile {
    pub async fn new(folder: &Path) -> Result<Self> {
        let ports = jupyter::peek_ports(Ipv4Addr::LOCALHOST.into(), 5).await?;
        let info = json!({
            "ip": Ipv4Addr::LOCALHOST, "transport": "tcp",
            "key": Uuid::new_v4().to_string(), "signature_scheme": "hmac-sha256",
            "shell_port": ports[0], "iopub_port": ports[1], "stdin_port": ports[2],
            "control_port": ports[3], "hb_port": ports[4],
        });
        // Whoever has the key can run code as the user. Only the user can read this file.
        let mut file = NamedTempFile::with_suffix_in(".json", folder)?;
        write!(file, "{info}")?;
        Ok(Self { file, info: serde_json::from_value(info)? })
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// Waits until the kernel answers.
    pub async fn connect(&self) -> Result<Sockets> {
        Sockets::connect(&self.info).await
    }
}

impl Sockets {
    async fn connect(info: &ConnectionInfo) -> Result<Self> {
        // ZeroMQ would retry too, but only after a second.
        for port in [info.shell_port, info.control_port, info.stdin_port, info.iopub_port] {
            while TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await.is_err() {
                sleep(Duration::from_millis(5)).await;
            }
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

    /// What a kernel publishes before our subscription reaches it is lost.
    async fn await_subscription(&mut self) -> Result<()> {
        loop {
            self.shell.send(Message::new("kernel_info_request", json!({}), None).into()).await?;
            let Some(first) = self.incoming.recv().await else {
                bail!("the kernel did not answer")
            };
            let second =
                timeout(Duration::from_millis(50), self.incoming.recv()).await.ok().flatten();
            if second.iter().chain([&first]).any(|message| message.kind() == "status") {
                return Ok(());
            }
        }
    }
}
