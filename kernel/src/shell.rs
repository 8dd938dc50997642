//! Takes requests one at a time, and gives each to the IR side or the Rust side.

use std::{path::PathBuf, time::Duration};

use anyhow::{Context, Result, anyhow};
use irview::{cells::Header, session};
use serde_json::{Map, Value, json};
use tokio::time::sleep;

use crate::{
    frontend::{Frontend, answer_at_once},
    ir::{self, IrCells, Screen},
    outputs::{Failure, Outputs},
    rust::RustCells,
    wire::Message,
    workspace::Workspace,
};

/// Run All sends its cells one by one, so one that fails at once does so before the rest arrive.
/// A failure is answered only when none has come for this long, at most this many times over.
const LULL: Duration = Duration::from_millis(150);
const MOST_LULLS: usize = 20;

pub struct Shell<'w> {
    frontend: Frontend,
    ir: IrCells,
    rust: RustCells<'w>,
    /// Where Rust cells find the named results.
    results: PathBuf,
    execution_count: u64,
    /// How many of the next requests were already queued when a cell failed.
    queued_behind_failure: usize,
}

impl<'w> Shell<'w> {
    pub fn new(frontend: Frontend, workspace: &'w Workspace) -> Self {
        let (ir, rust) = (IrCells::default(), RustCells::new(workspace));
        Self {
            frontend,
            ir,
            rust,
            results: workspace.results(),
            execution_count: 0,
            queued_behind_failure: 0,
        }
    }

    pub async fn serve(mut self) -> Result<()> {
        self.rust.warm_up().await;
        while let Some(request) = self.frontend.shell.incoming.recv().await {
            self.frontend.interrupts.mark_unchanged();
            self.frontend.iopub.status("busy", Some(&request));
            if let Some(content) = self.answer(&request).await {
                self.frontend.shell.send(request.reply(content)).await;
            }
            self.frontend.iopub.status("idle", Some(&request));
            if request.kind() == "shutdown_request" {
                break;
            }
        }
        Ok(())
    }

    async fn answer(&mut self, request: &Message) -> Option<Value> {
        let is_aborted = self.queued_behind_failure > 0;
        self.queued_behind_failure -= usize::from(is_aborted);
        let is_ir = Header::split(request.text("code")).is_some();
        match request.kind() {
            "execute_request" if is_aborted => {
                Some(json!({ "status": "aborted", "execution_count": null }))
            }
            "is_complete_request" => Some(match is_complete(request.text("code")) {
                true => json!({ "status": "complete" }),
                false => json!({ "status": "incomplete", "indent": "" }),
            }),
            "execute_request" => Some(self.execute(request).await),
            "complete_request" if is_ir => Some(self.ir.answer_tab(request)),
            "inspect_request" if is_ir => Some(ir::inspect()),
            "complete_request" | "inspect_request" => {
                Some(self.rust.ask(request, &mut self.frontend).await)
            }
            "comm_open" => {
                let content = json!({ "comm_id": request.text("comm_id"), "data": {} });
                self.frontend.iopub.publish("comm_close", content, Some(request));
                None
            }
            _ => answer_at_once(request),
        }
    }

    async fn execute(&mut self, request: &Message) -> Value {
        let is_silent = request.flag("silent", false);
        self.execution_count += u64::from(!is_silent && request.flag("store_history", true));
        let (code, count) = (request.text("code"), self.execution_count);
        let mut outputs = Outputs::new(&self.frontend, request, count);
        outputs.send("execute_input", json!({ "code": code, "execution_count": count })).await;

        let outcome = match Header::split(code) {
            Some((header, body)) => self
                .ir
                .run(header, body, &mut outputs, &mut self.frontend.interrupts)
                .await
                .and_then(|name| self.share(name))
                .map(|()| None),
            // Front ends send empty cells to learn the count, which is no reason to start evcxr.
            None if code.trim().is_empty() => Ok(None),
            None if has_header_below_comments(code) => Err(anyhow!(
                "the `%%` header must be the first line of its cell; put the comment below it"
            )),
            None => self.rust.run(request, &mut self.frontend, &mut outputs).await,
        };
        let failure = match outcome {
            Ok(failure) => failure,
            Err(error) => Some(outputs.fail(error).await),
        };
        outputs.flush().await;

        let Some(Failure(mut reply)) = failure else {
            return json!({ "status": "ok", "execution_count": count, "user_expressions": user_expressions(request), "payload": [] });
        };
        if !is_silent && request.flag("stop_on_error", true) {
            self.queued_behind_failure = self.queued_after_lull().await;
        }
        reply["status"] = "error".into();
        reply["execution_count"] = count.into();
        reply
    }

    fn share(&self, name: Option<String>) -> Result<()> {
        let Some((name, result)) =
            name.as_deref().and_then(|name| Some((name, self.ir.session.result(name)?)))
        else {
            return Ok(());
        };
        session::save(&self.results, name, result).context("the result could not be kept")
    }

    async fn queued_after_lull(&self) -> usize {
        let queue = &self.frontend.shell.incoming;
        for _ in 0..MOST_LULLS {
            let before = queue.len();
            sleep(LULL).await;
            if queue.len() == before {
                break;
            }
        }
        queue.len()
    }
}

/// In a console, a blank line ends an IR cell, or Rust that has a bracket open.
fn is_complete(code: &str) -> bool {
    let count = |brackets: [char; 3]| code.matches(brackets).count();
    let has_blank_end = code.rsplit_once('\n').is_some_and(|(_, last)| last.trim().is_empty());
    has_blank_end
        || match Header::split(code) {
            Some((header, _)) => {
                header.split_whitespace().any(|word| ["--file", "--help", "-h"].contains(&word))
            }
            None => count(['(', '[', '{']) <= count([')', ']', '}']),
        }
}

fn has_header_below_comments(code: &str) -> bool {
    let is_comment = |line: &&str| line.is_empty() || line.starts_with(['/', ';', '#']);
    code.lines()
        .map(str::trim)
        .find(|line| !is_comment(line))
        .is_some_and(|line| line.starts_with("%%"))
}

/// Each would take a compilation, and could change the user's variables.
fn user_expressions(request: &Message) -> Map<String, Value> {
    let refusal = json!({ "status": "error", "ename": "Error", "evalue": "this kernel evaluates no user expressions", "traceback": [] });
    let names = request.content["user_expressions"].as_object().into_iter().flat_map(Map::keys);
    names.map(|name| (name.clone(), refusal.clone())).collect()
}
