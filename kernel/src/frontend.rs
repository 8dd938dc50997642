//! The sockets that face Jupyter.

use std::time::Duration;

use anyhow::Result;
use jupyter_zmq_client::{self as jupyter, ConnectionInfo, RouterSendConnection};
use serde_json::{Value, json};
use tokio::sync::{
    mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
    watch,
};
use zeromq::{SocketRecv, SocketSend};

use crate::wire::{Message, forward};

/// The shell's view of Jupyter.
pub struct Frontend {
    pub shell: Channel,
    pub stdin: Channel,
    pub iopub: Publisher,
    /// Changes at each interrupt.
    pub interrupts: watch::Receiver<()>,
}

pub struct Channel {
    pub incoming: UnboundedReceiver<Message>,
    outgoing: RouterSendConnection,
}

#[derive(Clone)]
pub struct Publisher(UnboundedSender<Message>);

/// The control channel, which must answer while a cell runs.
pub struct Control {
    channel: Channel,
    iopub: Publisher,
    interrupts: watch::Sender<()>,
}

impl Frontend {
    pub async fn bind(info: &ConnectionInfo) -> Result<(Self, Control)> {
        let session = &uuid::Uuid::new_v4().to_string();
        let iopub = Publisher::new(jupyter::create_kernel_iopub_connection(info, session).await?);
        let shell = Channel::new(jupyter::create_kernel_shell_connection(info, session).await?);
        let stdin = Channel::new(jupyter::create_kernel_stdin_connection(info, session).await?);
        let control = Channel::new(jupyter::create_kernel_control_connection(info, session).await?);

        let mut heartbeat = jupyter::create_kernel_heartbeat_connection(info).await?.socket;
        tokio::spawn(async move {
            loop {
                match heartbeat.recv().await {
                    Ok(ping) => _ = heartbeat.send(ping).await,
                    Err(_) => tokio::time::sleep(Duration::from_millis(10)).await,
                }
            }
        });

        iopub.status("starting", None);
        let (sender, interrupts) = watch::channel(());
        let control = Control { channel: control, iopub: iopub.clone(), interrupts: sender };
        Ok((Self { shell, stdin, iopub, interrupts }, control))
    }
}

impl Channel {
    fn new(connection: jupyter::Connection<zeromq::RouterSocket>) -> Self {
        let (outgoing, reader) = connection.split();
        let (queue, incoming) = unbounded_channel();
        forward(reader, queue);
        Self { incoming, outgoing }
    }

    /// A client that has gone, as when a browser tab is closed, is no reason to stop.
    pub async fn send(&mut self, message: Message) {
        if let Err(error) = self.outgoing.send(message.into()).await {
            eprintln!("irview: a reply could not be sent: {error}");
        }
    }
}

impl Publisher {
    fn new(mut connection: jupyter::KernelIoPubConnection) -> Self {
        let (queue, mut messages) = unbounded_channel::<Message>();
        tokio::spawn(async move {
            while let Some(message) = messages.recv().await {
                let _ = connection.send(message.into()).await;
            }
        });
        Self(queue)
    }

    pub fn publish(&self, kind: &str, content: Value, parent: Option<&Message>) {
        let _ = self.0.send(Message::broadcast(kind, content, parent));
    }

    pub fn status(&self, state: &str, parent: Option<&Message>) {
        self.publish("status", json!({ "execution_state": state }), parent);
    }
}

impl Control {
    /// Returns at a shutdown.
    pub async fn serve(mut self) -> Result<()> {
        loop {
            let request = tokio::select! {
                Some(request) = self.channel.incoming.recv() => request,
                // Some clients interrupt with a signal, whatever the kernelspec asks for.
                _ = tokio::signal::ctrl_c() => {
                    self.interrupts.send_replace(());
                    continue;
                }
            };
            self.iopub.status("busy", Some(&request));
            if request.kind() == "interrupt_request" {
                self.interrupts.send_replace(());
            }
            if let Some(content) = answer_at_once(&request) {
                self.channel.send(request.reply(content)).await;
            }
            self.iopub.status("idle", Some(&request));
            if request.kind() == "shutdown_request" {
                return Ok(());
            }
        }
    }
}

/// The reply to a request that needs no state.
pub fn answer_at_once(request: &Message) -> Option<Value> {
    Some(match request.kind() {
        "kernel_info_request" => json!({
            "status": "ok",
            "protocol_version": "5.3",
            "implementation": "irview",
            "implementation_version": env!("CARGO_PKG_VERSION"),
            "banner": "Rust by evcxr, with IR cells. Try `%%llvm --help`.",
            "help_links": [{ "text": "Rust", "url": "https://doc.rust-lang.org/stable/std/" }],
            "language_info": {
                "name": "Rust",
                "version": "",
                "mimetype": "text/rust",
                "file_extension": ".rs",
                "pygments_lexer": "rust",
                "codemirror_mode": "rust",
            },
        }),
        "history_request" => json!({ "status": "ok", "history": [] }),
        "comm_info_request" => json!({ "status": "ok", "comms": {} }),
        "interrupt_request" => json!({ "status": "ok" }),
        "shutdown_request" => json!({ "status": "ok", "restart": request.flag("restart", false) }),
        _ => return None,
    })
}
