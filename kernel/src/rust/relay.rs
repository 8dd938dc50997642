//! One request to evcxr, and all that comes back for it.
//!
//! evcxr sends streams from a thread of their own, so its "idle" can overtake their last lines.
//! Ours must not. For a display, a block in the cell's result says what to wait for. For other
//! lines, we wait for a short silence.

use std::{collections::HashSet, time::Duration};

use anyhow::Result;
use irview::session::{Frame, LAST_FRAME_TYPE};
use serde_json::{Value, json};
use tokio::time::sleep;

use super::evcxr::Evcxr;
use crate::{
    client::Sockets,
    frontend::Frontend,
    ir::Screen,
    outputs::{self, Failure, Outputs},
    wire::Message,
};

const SILENCE: Duration = Duration::from_millis(3);
/// A cell that has printed may well have more on its way.
const SILENCE_AFTER_STREAM: Duration = Duration::from_millis(8);
/// A frame that takes longer is lost, as when a thread printed into the middle of it.
const SILENCE_BEFORE_FRAME: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Answer {
    pub reply: Value,
    /// What evcxr published apart from streams. It is shown after them.
    results: Vec<Message>,
    is_idle: bool,
    has_streamed: bool,
    frames: HashSet<String>,
    awaited_frame: Option<String>,
}

pub async fn exchange(
    evcxr: &mut Evcxr,
    sockets: &mut Sockets,
    request: &Message,
    content: Value,
    frontend: &mut Frontend,
    outputs: &mut Outputs<'_>,
) -> Result<Answer> {
    let ours = Message::new(request.kind(), content, None);
    let id = ours.id().to_owned();
    sockets.shell.send(ours.into()).await?;

    let token = evcxr.token.clone();
    let mut answer = Answer::default();
    let mut prompt: Option<Message> = None;
    loop {
        let silence = answer.silence_needed();
        tokio::select! {
            Some(message) = sockets.incoming.recv() => match message.kind() {
                // Lines that a thread printed between cells are shown with the next.
                "stream" => answer.take_stream(&message, &token, outputs).await,
                _ if message.parent_id() != Some(&id) => {}
                "input_request" => {
                    outputs.flush().await;
                    frontend.stdin.send(Message::new("input_request", message.content.clone(), Some(request))).await;
                    prompt = Some(message);
                }
                _ => answer.take(message),
            },
            Some(input) = frontend.stdin.incoming.recv() => if let Some(prompt) = prompt.take() {
                sockets.stdin.send(prompt.reply(input.content).into()).await?;
            },
            _ = frontend.interrupts.changed() => {
                sockets.control.send(Message::new("interrupt_request", json!({}), None).into()).await?;
                // evcxr notices only once it has its input, which must not reach the cell.
                if let Some(prompt) = prompt.take() {
                    sleep(Duration::from_millis(50)).await;
                    sockets.stdin.send(prompt.reply(json!({ "value": "" })).into()).await?;
                }
            }
            () = outputs.due() => outputs.flush().await,
            () = sleep(silence.unwrap_or_default()), if silence.is_some() => if sockets.incoming.is_empty() {
                break;
            },
            death = evcxr.death() => return Err(death),
        }
    }
    Ok(answer)
}

impl Answer {
    /// How long nothing must come for the exchange to be over. `None` while evcxr is busy.
    fn silence_needed(&self) -> Option<Duration> {
        (self.is_idle && !self.reply.is_null()).then(|| match &self.awaited_frame {
            Some(id) if !self.frames.contains(id) => SILENCE_BEFORE_FRAME,
            _ if self.has_streamed => SILENCE_AFTER_STREAM,
            _ => SILENCE,
        })
    }

    async fn take_stream(&mut self, message: &Message, token: &str, outputs: &mut Outputs<'_>) {
        let (name, line) = (message.text("name"), message.text("text"));
        self.has_streamed = true;
        match Frame::find(line, token) {
            Some((before, Frame { id, bundle })) => {
                outputs.stream(name, before).await;
                if !outputs.drops_backlog() {
                    outputs.display(outputs::data(bundle)).await;
                }
                self.frames.insert(id);
            }
            None => outputs.stream(name, line).await,
        }
    }

    fn take(&mut self, mut message: Message) {
        match message.kind() {
            "status" => self.is_idle = message.text("execution_state") == "idle",
            "execute_input" => {}
            "execute_result" => {
                let Some(data) = message.content["data"].as_object_mut() else { return };
                if let Some(Value::String(id)) = data.remove(LAST_FRAME_TYPE) {
                    self.awaited_frame = Some(id);
                }
                if !data.is_empty() {
                    self.results.push(message);
                }
            }
            kind if kind.ends_with("_reply") => self.reply = message.content,
            _ => self.results.push(message),
        }
    }

    /// Whether the cell failed with a message that has these words.
    pub fn has_error(&self, words: &str) -> bool {
        self.results
            .iter()
            .any(|message| message.kind() == "error" && message.content.to_string().contains(words))
    }

    /// Shows the results. evcxr's reply does not say what an error was, but its output does.
    pub async fn show(self, outputs: &mut Outputs<'_>) -> Option<Failure> {
        for message in &self.results {
            match message.kind() {
                "execute_result" => outputs.result(message.content["data"].clone()).await,
                kind => outputs.send(kind, message.content.clone()).await,
            }
        }
        let error = self.results.into_iter().find(|message| message.kind() == "error");
        let unexplained = || json!({ "ename": "Error", "evalue": "", "traceback": [] });
        (self.reply["status"] != "ok")
            .then(|| Failure(error.map_or_else(unexplained, |error| error.content)))
    }
}
