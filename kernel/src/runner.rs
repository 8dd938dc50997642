//! Executes a notebook on our kernel, as a front end would.

use std::{process::Stdio, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use irview::export::{Notebook, has_tag, text};
use serde_json::{Value, json};
use tokio::{process::Command, time::timeout};

use crate::{
    client::{ConnectionFile, Sockets},
    kernelspec,
    processes::Family,
    wire::Message,
};

/// How to run a notebook.
pub struct Runner<'a> {
    /// The program and the arguments that start the kernel, before the connection file.
    pub kernel: std::process::Command,
    pub cell_timeout: Duration,
    pub allow_errors: bool,
    /// Is told of each code cell as it starts: its number, how many there are, and its source.
    pub progress: &'a dyn Fn(usize, usize, &str),
}

impl Runner<'_> {
    /// Replaces the outputs of `notebook` with new ones.
    pub fn run(self, notebook: &mut Notebook) -> Result<()> {
        if let Some(language) = notebook.language_name() {
            ensure!(
                language == "rust",
                "this notebook is in {language}, and the kernel runs Rust and IR; run it in Jupyter, and then use `irview export`"
            );
        }
        tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?
            .block_on(self.run_cells(notebook))
    }

    async fn run_cells(self, notebook: &mut Notebook) -> Result<()> {
        let connection = ConnectionFile::new(&std::env::temp_dir()).await?;
        let mut command = Command::from(self.kernel);
        command.arg(connection.path()).current_dir(notebook.folder().unwrap_or(".".as_ref()));
        let mut kernel = Family::spawn(command.stdin(Stdio::null()).stdout(Stdio::null()))?;
        let mut sockets = tokio::select! {
            sockets = connection.connect() => sockets?,
            status = kernel.child.wait() => bail!("the kernel did not start, and ended with {}", status?),
        };

        let cells = notebook.json["cells"].as_array_mut().into_iter().flatten();
        let cells: Vec<_> = cells
            .filter(|cell| cell["cell_type"] == "code" && !has_tag(cell, "skip-execution"))
            .collect();
        let total = cells.len();
        let mut outcome = Ok(());
        for (number, cell) in (1..).zip(cells) {
            let source = text(&cell["source"]).into_owned();
            (self.progress)(number, total, &source);
            let failure = tokio::select! {
                failure = execute(&mut sockets, &source, cell, self.cell_timeout) => failure,
                status = kernel.child.wait() => Err(anyhow::anyhow!("the kernel ended with {}", status?)),
            };
            outcome = match failure {
                Ok(Some(failure)) if !self.allow_errors && !has_tag(cell, "raises-exception") => {
                    Err(anyhow::anyhow!(failure))
                }
                other => other.map(drop),
            }
            .with_context(|| format!("code cell {number} (`{}`) failed", summary(&source)));
            if outcome.is_err() {
                break;
            }
        }

        let _ =
            sockets.control.send(Message::new("shutdown_request", json!({}), None).into()).await;
        let _ = timeout(GRACE, kernel.child.wait()).await;
        if let Some(metadata) = notebook.json["metadata"].as_object_mut() {
            metadata.insert("kernelspec".into(), kernelspec::in_notebook());
        }
        outcome
    }
}

/// How long the kernel has to obey an interrupt or a shutdown.
const GRACE: Duration = Duration::from_secs(10);

/// The start of a cell's first line.
pub fn summary(source: &str) -> &str {
    let line = source.trim_start().lines().next().unwrap_or_default();
    &line[..line.floor_char_boundary(60)]
}

/// Runs a cell and stores its outputs. Returns the message of a failure that the kernel survives.
async fn execute(
    sockets: &mut Sockets,
    source: &str,
    cell: &mut Value,
    limit: Duration,
) -> Result<Option<String>> {
    let request =
        Message::new("execute_request", json!({ "code": source, "allow_stdin": false }), None);
    let mut run = Run { id: request.id().into(), outputs: Vec::new(), count: Value::Null };
    sockets.shell.send(request.into()).await?;

    if timeout(limit, run.collect(sockets)).await.is_err() {
        let message = format!("it ran past the timeout of {limit:?}");
        sockets.control.send(Message::new("interrupt_request", json!({}), None).into()).await?;
        ensure!(
            timeout(GRACE, run.collect(sockets)).await.is_ok(),
            "{message}, and could not be interrupted"
        );
        run.outputs.retain(|output| output["output_type"] != "error");
        run.outputs.push(json!({ "output_type": "error", "ename": "Timeout", "evalue": message, "traceback": [message] }));
    }
    let failure = run.failure();
    (cell["outputs"], cell["execution_count"]) = (run.outputs.into(), run.count);
    Ok(failure)
}

struct Run {
    id: String,
    outputs: Vec<Value>,
    count: Value,
}

impl Run {
    /// Reads up to the cell's "idle".
    async fn collect(&mut self, sockets: &mut Sockets) {
        while let Some(mut message) = sockets.incoming.recv().await {
            let kind = message.kind().to_owned();
            match &*kind {
                _ if message.parent_id() != Some(&self.id) => {}
                "status" if message.text("execution_state") == "idle" => return,
                "execute_input" => self.count = message.content["execution_count"].take(),
                "stream" | "display_data" | "execute_result" | "error" => {
                    message.content["output_type"] = kind.into();
                    self.outputs.push(message.content);
                }
                _ => {}
            }
        }
    }

    /// evcxr calls a cell that panics a success, but a failed `assert!` should fail the run. So
    /// should a view that displays its error, or the page would be published with it.
    fn failure(&self) -> Option<String> {
        let stderr = self.outputs.iter().filter(|output| output["name"] == "stderr");
        let stderr: String = stderr.map(|output| text(&output["text"])).collect();
        let errors = self.outputs.iter().filter_map(|output| output["traceback"].as_array());
        let displays = self.outputs.iter().map(|output| text(&output["data"]["text/plain"]));
        let view_errors = displays.filter(|shown| shown.starts_with("irview: error: "));
        let traceback: Vec<_> = errors.flatten().map(text).chain(view_errors).collect();
        let has_panicked = stderr
            .lines()
            .any(|line| line.starts_with("thread '") && line.contains(" panicked at "));
        let stderr = stderr.split("stack backtrace:").next().unwrap_or_default();
        (has_panicked || !traceback.is_empty())
            .then(|| format!("\n{stderr}{}", traceback.join("\n")).trim_end().into())
    }
}
