//! Rust cells, which evcxr runs. It starts at the first one, so IR cells never wait for it.

mod evcxr;
mod relay;
mod toolchain;

use anyhow::{Result, bail};
use serde_json::{Value, json};

use self::evcxr::Evcxr;
use crate::{
    client::Sockets,
    frontend::Frontend,
    ir::Screen,
    outputs::{Failure, Outputs},
    wire::Message,
    workspace::Workspace,
};

const RESTARTED: &str =
    "irview: evcxr had stopped, and was started again without your variables and dependencies.\n";

const INTERRUPTED: &str = "interrupted. That ends evcxr's process, so your variables are gone; \
    functions, types and dependencies remain.";

pub struct RustCells<'w> {
    workspace: &'w Workspace,
    evcxr: Option<Evcxr>,
    sockets: Option<Sockets>,
    /// Whether evcxr has died between cells, and no cell has said so yet.
    was_lost: bool,
}

impl<'w> RustCells<'w> {
    pub fn new(workspace: &'w Workspace) -> Self {
        Self { workspace, evcxr: None, sockets: None, was_lost: false }
    }

    /// After a restart, gets evcxr going while the user reaches for the first cell.
    pub async fn warm_up(&mut self) {
        if self.workspace.has_built() {
            self.evcxr = Evcxr::spawn(self.workspace).await.ok();
        }
    }

    /// Runs a cell. A failure is one that evcxr reported, and is already shown.
    pub async fn run(
        &mut self,
        request: &Message,
        frontend: &mut Frontend,
        outputs: &mut Outputs<'_>,
    ) -> Result<Option<Failure>> {
        self.start(frontend).await?;
        if std::mem::take(&mut self.was_lost) {
            outputs.stream("stderr", RESTARTED).await;
        }
        let mut content = request.content.clone();
        let mut answer = self.exchange(request, content.clone(), frontend, outputs).await?;
        if outputs.is_interrupted() && answer.has_error("terminated") {
            bail!("{INTERRUPTED}");
        }
        // After any error in a last expression, even one that it mends itself, evcxr gives up on
        // `evcxr_display`. The cell did not compile, so nothing runs twice.
        if answer.has_error("doesn't implement `Debug`") {
            content["code"] = format!("{}\n.evcxr_display();", request.text("code")).into();
            let second = self.exchange(request, content, frontend, outputs).await?;
            if second.reply["status"] == "ok" {
                answer = second;
            }
        }
        Ok(answer.show(outputs).await)
    }

    /// Gets evcxr's reply to a request that has no outputs.
    pub async fn ask(&mut self, request: &Message, frontend: &mut Frontend) -> Value {
        let mut outputs = Outputs::new(frontend, request, 0);
        let mut reply =
            match self.exchange(request, request.content.clone(), frontend, &mut outputs).await {
                Ok(answer) => answer.reply,
                Err(error) => {
                    json!({ "status": "error", "ename": "Error", "evalue": format!("{error:#}") })
                }
            };
        if reply["status"] == "error" {
            reply["traceback"] = json!([]);
        }
        reply
    }

    /// Does nothing if evcxr is running and connected.
    async fn start(&mut self, frontend: &mut Frontend) -> Result<(&mut Evcxr, &mut Sockets)> {
        if self.evcxr.take_if(|evcxr| !evcxr.is_alive()).is_some() {
            self.was_lost = self.sockets.take().is_some();
        }
        let evcxr = match &mut self.evcxr {
            Some(evcxr) => evcxr,
            none => none.insert(Evcxr::spawn(self.workspace).await?),
        };
        let sockets = match &mut self.sockets {
            Some(sockets) => sockets,
            none => tokio::select! {
                sockets = evcxr.connect() => none.insert(sockets?),
                _ = frontend.interrupts.changed() => bail!("interrupted"),
            },
        };
        Ok((evcxr, sockets))
    }

    async fn exchange(
        &mut self,
        request: &Message,
        content: Value,
        frontend: &mut Frontend,
        outputs: &mut Outputs<'_>,
    ) -> Result<relay::Answer> {
        let (evcxr, sockets) = self.start(frontend).await?;
        let answer = relay::exchange(evcxr, sockets, request, content, frontend, outputs).await;
        if answer.is_err() {
            (self.evcxr, self.sockets) = (None, None);
        }
        answer
    }
}
