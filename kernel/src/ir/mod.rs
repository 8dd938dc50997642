//! IR cells: a header, and a body to show or to send through tools.

mod completion;
mod tools;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use irview::{
    Bundle, Dumps, Error, Source, View,
    cells::{Header, Host, Ran, Role, Session, Tool},
    session,
};
use serde_json::{Value, json};
use tokio::{
    sync::{mpsc, oneshot, watch},
    task::spawn_blocking,
};

use crate::outputs::{self, Outputs};

pub struct IrCells {
    session: Session,
    /// Where Rust cells find the named results.
    folder: PathBuf,
}

impl IrCells {
    pub fn new(folder: PathBuf) -> Self {
        Self { session: Session::default(), folder }
    }

    /// The cell runs on a thread, since heartbeats and interrupts must still be answered. It
    /// has a copy of the session, so an interrupt can leave it behind.
    pub async fn run(
        &mut self,
        line: &str,
        body: &str,
        outputs: &mut Outputs<'_>,
        interrupts: &mut watch::Receiver<()>,
    ) -> Result<()> {
        if line
            .split_whitespace()
            .take_while(|word| !word.contains('|'))
            .any(|word| ["--help", "-h"].contains(&word))
        {
            outputs.stream("stdout", &Header::help()).await;
            return Ok(());
        }
        let header = Header::from_line(line)?;
        let (name, body, mut session) =
            (header.name.clone(), body.to_owned(), self.session.clone());
        let (sender, mut requests) = mpsc::unbounded_channel();
        let cell = spawn_blocking(move || {
            session.run(&header, &body, &mut Remote(sender)).map(|()| session)
        });

        while let Some(request) = tokio::select! {
            request = requests.recv() => request,
            _ = interrupts.changed() => return Err(Error::Interrupted.into()),
        } {
            match request {
                Request::Run(tool, input, reply) => {
                    _ = reply.send(tools::run(&tool, input, outputs, interrupts).await)
                }
                Request::Show(bundle, Role::Log) => outputs.display(outputs::data(bundle)).await,
                Request::Show(bundle, Role::Result) => outputs.result(outputs::data(bundle)).await,
                Request::Remark(text) => {
                    outputs.stream("stderr", &format!("irview: {text}\n")).await
                }
            }
        }
        let session = cell.await??;
        if let Some(name) = name
            && let Some(result) = session.result(&name)
        {
            session::save(&self.folder, &name, result).context("the result could not be kept")?;
        }
        self.session = session;
        Ok(())
    }
}

/// The kernel, as the thread of a cell sees it.
struct Remote(mpsc::UnboundedSender<Request>);

enum Request {
    Run(Tool, Vec<u8>, oneshot::Sender<Ran>),
    Show(Bundle, Role),
    Remark(String),
}

impl Host for Remote {
    fn read(&mut self, path: &Path) -> Result<String, Error> {
        Source::open(path)?.into_text()
    }

    fn read_dumps(&mut self, path: &Path) -> Option<Result<Dumps, Error>> {
        path.is_dir().then(|| Dumps::open(&[path]))
    }

    fn run(&mut self, tool: &Tool, input: Vec<u8>) -> Ran {
        let (reply, ran) = oneshot::channel();
        let _ = self.0.send(Request::Run(tool.clone(), input, reply));
        ran.blocking_recv().unwrap_or(Ran { failure: Some(Error::Interrupted), ..Ran::default() })
    }

    fn show(&mut self, view: View, role: Role) -> Result<(), Error> {
        self.0.send(Request::Show(view.to_bundle()?, role)).map_err(|_| Error::Interrupted)
    }

    fn remark(&mut self, text: String) {
        let _ = self.0.send(Request::Remark(text));
    }
}

pub fn inspect() -> Value {
    json!({ "status": "ok", "found": true, "data": { "text/plain": Header::help() }, "metadata": {} })
}
