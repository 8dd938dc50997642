//! Sends one cell's outputs, in order and slowly enough for Jupyter's server to keep them all.

use std::time::Duration;

use irview::{Bundle, View, cells::Role};
use serde_json::{Value, json};
use tokio::{
    sync::watch,
    time::{Instant, sleep, sleep_until},
};

use crate::{
    frontend::{Frontend, Publisher},
    ir::Screen,
    wire::Message,
};

/// The server drops output past 1,000 messages a second, averaged over three. So after a burst,
/// messages are paced.
const BURST: usize = 800;
const PACE: Duration = Duration::from_micros(1500);

/// It also drops everything after streams pass 1 MB a second. With these, three seconds hold 2.8 MB.
const STREAM_BURST: usize = 900_000;
const STREAM_BYTES_PER_SECOND: f64 = 600_000.0;
/// JSON can make this six times as long.
const STREAM_PIECE: usize = 16_000;

/// How long stream text waits for more, to go in one message with it.
const BATCH: Duration = Duration::from_millis(30);

pub struct Outputs<'a> {
    iopub: Publisher,
    request: &'a Message,
    execution_count: u64,
    sent: usize,
    stream: Option<Stream>,
    /// When the streams so far would be over, at the steady rate.
    streams_end: Instant,
    interrupts: watch::Receiver<()>,
    has_dropped: bool,
}

struct Stream {
    name: String,
    text: String,
    due: Instant,
}

/// Why a cell failed, in the fields that both the error output and the reply have.
pub struct Failure(pub Value);

impl<'a> Outputs<'a> {
    pub fn new(frontend: &Frontend, request: &'a Message, execution_count: u64) -> Self {
        let (iopub, interrupts) = (frontend.iopub.clone(), frontend.interrupts.clone());
        Self {
            iopub,
            request,
            execution_count,
            sent: 0,
            stream: None,
            streams_end: Instant::now(),
            interrupts,
            has_dropped: false,
        }
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupts.has_changed().unwrap_or(true)
    }

    /// Whether to drop an output. A cell may be minutes ahead of what can be sent, and after an
    /// interrupt nobody wants to wait for that.
    pub fn drops_backlog(&mut self) -> bool {
        let drops =
            self.is_interrupted() && (self.sent > BURST || self.stream_delay() > Duration::ZERO);
        self.has_dropped |= drops;
        self.has_dropped
    }

    fn stream_delay(&self) -> Duration {
        self.streams_end.saturating_duration_since(Instant::now() + time_to_stream(STREAM_BURST))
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
        let dropped = if self.has_dropped {
            "\nThe output that was still waiting to be shown is left out."
        } else {
            ""
        };
        let message = irview::code("text", format_args!("{error:#}{dropped}"))
            .render(irview::Format::Monochrome);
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

impl Screen for Outputs<'_> {
    async fn stream(&mut self, name: &str, text: &str) {
        if self.stream.as_ref().is_some_and(|stream| stream.name != name) {
            self.flush().await;
        }
        if !text.is_empty() && !self.drops_backlog() {
            let new =
                || Stream { name: name.into(), text: String::new(), due: Instant::now() + BATCH };
            self.stream.get_or_insert_with(new).text += text;
        }
    }

    async fn due(&self) {
        match &self.stream {
            Some(stream) => sleep_until(stream.due).await,
            None => std::future::pending().await,
        }
    }

    async fn flush(&mut self) {
        let Some(Stream { name, text, .. }) = self.stream.take() else { return };
        let mut rest = &*text;
        while !rest.is_empty() && !self.drops_backlog() {
            let piece;
            (piece, rest) = rest.split_at(rest.floor_char_boundary(STREAM_PIECE));
            let content = json!({ "name": name, "text": piece });
            self.streams_end =
                self.streams_end.max(Instant::now()) + time_to_stream(content.to_string().len());
            self.publish("stream", content).await;
            if !self.stream_delay().is_zero() {
                sleep(self.stream_delay()).await;
            }
        }
    }

    async fn show(&mut self, _: View, bundle: Bundle, role: Role) {
        match role {
            Role::Log => self.display(data(bundle)).await,
            Role::Result => self.result(data(bundle)).await,
        }
    }
}

fn time_to_stream(bytes: usize) -> Duration {
    Duration::from_secs_f64(bytes as f64 / STREAM_BYTES_PER_SECOND)
}

pub fn data(Bundle { html, text, .. }: Bundle) -> Value {
    json!({ "text/html": html, "text/plain": text })
}
