//! IR cells: a header, and a body to show or to send through tools.

mod completion;
mod tools;

use std::path::Path;

use anyhow::Result;
use irview::{
    Bundle, Dumps, Error, Source, View,
    cells::{Header, Host, Ran, Role, Session, Tool, stoppable},
};
use serde_json::{Value, json};
use tokio::{
    sync::{mpsc, oneshot, watch},
    task::spawn_blocking,
};

/// Where a cell's outputs go: to a Jupyter front end, or to IPython.
#[expect(async_fn_in_trait, reason = "a cell stays on one thread")]
pub trait Screen {
    /// Adds text to `stdout` or `stderr`.
    async fn stream(&mut self, name: &str, text: &str);

    async fn show(&mut self, view: View, bundle: Bundle, role: Role);

    /// Returns when text has waited long enough for a [`flush`](Self::flush).
    async fn due(&self) {
        std::future::pending().await
    }

    async fn flush(&mut self) {}
}

#[derive(Default)]
pub struct IrCells {
    pub session: Session,
}

impl IrCells {
    /// The cell runs on a thread, since heartbeats and interrupts must still be answered. It
    /// has a copy of the session, so an interrupt can leave it behind. Returns the name that its
    /// result has been kept under.
    pub async fn run(
        &mut self,
        line: &str,
        body: &str,
        outputs: &mut impl Screen,
        interrupts: &mut watch::Receiver<()>,
    ) -> Result<Option<String>> {
        if line
            .split_whitespace()
            .take_while(|word| !word.contains('|'))
            .any(|word| ["--help", "-h"].contains(&word))
        {
            outputs.stream("stdout", &Header::help()).await;
            return Ok(None);
        }
        let header = Header::from_line(line)?;
        let (name, body, mut session) =
            (header.name.clone(), body.to_owned(), self.session.clone());
        let (sender, mut requests) = mpsc::unbounded_channel();
        let cell = spawn_blocking(move || {
            let listener = sender.clone();
            let run = || session.run(&header, &body, &mut Remote(sender)).map(|()| session);
            stoppable(move || listener.is_closed(), run).unwrap_or(Err(Error::Interrupted))
        });

        while let Some(request) = tokio::select! {
            request = requests.recv() => request,
            _ = interrupts.changed() => return Err(Error::Interrupted.into()),
        } {
            match request {
                Request::Run(tool, input, reply) => {
                    _ = reply.send(tools::run(&tool, input, outputs, interrupts).await)
                }
                Request::Show(view, bundle, role) => outputs.show(view, bundle, role).await,
                Request::Notify(text) => {
                    outputs.stream("stderr", &format!("irview: {text}\n")).await
                }
            }
        }
        self.session = cell.await??;
        Ok(name)
    }
}

/// The kernel, as the thread of a cell sees it.
struct Remote(mpsc::UnboundedSender<Request>);

enum Request {
    Run(Tool, Vec<u8>, oneshot::Sender<Ran>),
    Show(View, Bundle, Role),
    Notify(String),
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
        let bundle = view.to_bundle()?;
        self.0.send(Request::Show(view, bundle, role)).map_err(|_| Error::Interrupted)
    }

    fn notify(&mut self, text: String) {
        let _ = self.0.send(Request::Notify(text));
    }
}

pub fn inspect() -> Value {
    json!({ "status": "ok", "found": true, "data": { "text/plain": Header::help() }, "metadata": {} })
}
