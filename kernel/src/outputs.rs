//! Sends one cell's outputs, in order and slowly enough for Jupyter's server to keep them all.

use std::time::Duration;

use irview::Bundle;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, sleep_until};

use crate::{frontend::Publisher, wire::Message};

/// The server drops output past 1,000 messages a second, averaged over three. So after a burst,
/// messages are paced.
const BURST: usize = 800;
const PACE: Duration = Duration::from_micros(1500);

/// How long stream text waits for more, to go in one message with it.
const BATCH: Duration = Duration::from_millis(30);

pub struct Outputs<'a> {
    iopub: Publisher,
    request: &'a Message,
    execution_count: u64,
    sent: usize,
    stream: Option<Stream>,
}

struct Stream {
    name: String,
    text: String,
    due: Instant,
}

/// Why a cell failed, in the fields that both the error output and the reply have.
pub struct Failure(pub Value);

impl<'a> Outputs<'a> {
    pub fn new(iopub: Publisher, request: &'a Message, execution_count: u64) -> Self {
        Self { iopub, request, execution_count, sent: 0, stream: None }
    }

    pub async fn stream(&mut self, name: &str, text: &str) {
        if self.stream.as_ref().is_some_and(|stream| stream.name != name) {
            self.flush().await;
        }
        if !text.is_empty() {
            let new =
                || Stream { name: name.into(), text: String::new(), due: Instant::now() + BATCH };
            self.stream.get_or_insert_with(new).text += text;
        }
    }

    /// Returns when stream text has waited long enough.
    pub async fn due(&self) {
        match &self.stream {
            Some(stream) => sleep_until(stream.due).await,
            None => std::future::pending().await,
        }
    }

    pub async fn flush(&mut self) {
        if let Some(Stream { name, text, .. }) = self.stream.take() {
            self.publish("stream", json!({ "name": name, "text": text })).await;
        }
    }

    pub async fn send(&mut self, kind: &str, content: Value) {
        self.flush().await;
        self.publish(kind, content).await;
    }

    pub async fn display(&mut self, data: Value) {
        self.send("display_data", json!({ "data": data, "metadata": {} })).await;
    }

    pub async fn result(&mut self, data: Value) {
        let content =
            json!({ "data": data, "metadata": {}, "execution_count": self.execution_count });
        self.send("execute_result", content).await;
    }

    /// Shows `error` as this cell's.
    pub async fn fail(&mut self, error: anyhow::Error) -> Failure {
        let message =
            irview::code("text", format_args!("{error:#}")).render(irview::Format::Monochrome);
        let traceback: Vec<_> = message.lines().collect();
        let content = json!({ "ename": "Error", "evalue": message, "traceback": traceback });
        self.send("error", content.clone()).await;
        Failure(content)
    }

    async fn publish(&mut self, kind: &str, content: Value) {
        if self.request.flag("silent", false) {
            return;
        }
        self.iopub.publish(kind, content, Some(self.request));
        self.sent += 1;
        if self.sent > BURST {
            sleep(PACE).await;
        }
    }
}

pub fn data(Bundle { html, text, .. }: Bundle) -> Value {
    json!({ "text/html": html, "text/plain": text })
}
