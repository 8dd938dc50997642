//! Messages with their content as plain JSON. A relay must pass on what it does not understand,
//! and evcxr's replies lack fields that the typed messages require.

use anyhow::Result;
use jupyter_zmq_client::{
    Connection, JupyterMessage, JupyterMessageContent, RawMessage, UnknownMessage,
};
use serde_json::Value;
use tokio::sync::mpsc::UnboundedSender;
use zeromq::SocketRecv;

pub struct Message {
    /// The headers and the routing. Its own content is unused.
    envelope: JupyterMessage,
    pub content: Value,
}

impl Message {
    /// A message that answers, or is caused by, `parent`.
    pub fn new(kind: &str, content: Value, parent: Option<&Self>) -> Self {
        let parent = parent.map(|parent| &parent.envelope);
        Self { envelope: JupyterMessage::new(untyped(kind, Value::Null), parent), content }
    }

    pub fn reply(&self, content: Value) -> Self {
        Self::new(&self.kind().replace("_request", "_reply"), content, Some(self))
    }

    /// The same for iopub, whose messages are addressed to nobody.
    pub fn broadcast(kind: &str, content: Value, parent: Option<&Self>) -> Self {
        let mut message = Self::new(kind, content, parent);
        message.envelope.zmq_identities = vec![kind.to_owned().into()];
        message
    }

    pub fn kind(&self) -> &str {
        &self.envelope.header.msg_type
    }

    pub fn id(&self) -> &str {
        &self.envelope.header.msg_id
    }

    pub fn parent_id(&self) -> Option<&str> {
        self.envelope.parent_header.as_ref().map(|parent| &*parent.msg_id)
    }

    pub fn text(&self, field: &str) -> &str {
        self.content[field].as_str().unwrap_or_default()
    }

    pub fn flag(&self, field: &str, default: bool) -> bool {
        self.content[field].as_bool().unwrap_or(default)
    }

    fn parse(raw: RawMessage) -> Result<Self> {
        let mut message = Self::new("", serde_json::from_slice(&raw.jparts[3])?, None);
        message.envelope.header = serde_json::from_slice(&raw.jparts[0])?;
        message.envelope.parent_header = serde_json::from_slice(&raw.jparts[1]).ok();
        message.envelope.zmq_identities = raw.zmq_identities;
        Ok(message)
    }
}

impl From<Message> for JupyterMessage {
    fn from(Message { envelope, content }: Message) -> Self {
        Self { content: untyped(&envelope.header.msg_type, content), ..envelope }
    }
}

fn untyped(kind: &str, content: Value) -> JupyterMessageContent {
    JupyterMessageContent::UnknownMessage(UnknownMessage { msg_type: kind.into(), content })
}

/// The next message that is well formed and rightly signed.
pub async fn receive(connection: &mut Connection<impl SocketRecv>) -> Result<Message> {
    loop {
        let raw = RawMessage::from_multipart(connection.socket.recv().await?, &connection.mac);
        match raw.map_err(Into::into).and_then(Message::parse) {
            Ok(message) => return Ok(message),
            Err(error) => eprintln!("irview: ignored a message: {error}"),
        }
    }
}

/// Reads `connection` into `queue` in the background, until the queue closes.
pub fn forward(
    mut connection: Connection<impl SocketRecv + Send + 'static>,
    queue: UnboundedSender<Message>,
) {
    tokio::spawn(async move {
        while let Some(message) = tokio::select! {
            message = receive(&mut connection) => Some(message),
            () = queue.closed() => None,
        } {
            match message {
                Ok(message) => _ = queue.send(message),
                // One peer has gone or misbehaved, and there may be others.
                Err(_) => tokio::time::sleep(std::time::Duration::from_millis(10)).await,
            }
        }
    });
}
