//! Collects passes while a compiler runs in this process.

use std::{
    collections::HashMap,
    sync::Arc,
    thread::{self, ThreadId},
};

use crate::{
    analysis::history::{History, RecordedRun},
    base::Error,
    model::Module,
    view::View,
};

/// The passes of all that was compiled, as a library's hooks report them.
#[derive(Default)]
pub struct Recording {
    history: Option<History>,
    /// The runs that are over, but not yet in the history.
    done: Vec<RecordedRun>,
    /// The runs that each thread has begun, from the outside in.
    open: HashMap<ThreadId, Vec<RecordedRun>>,
    latest: Option<Arc<Module>>,
}

impl Recording {
    /// A pass is about to run on `unit`, whose IR is this.
    pub fn begin(&mut self, pass: &str, unit: &str, ir: &View) -> Result<(), Error> {
        let (pass, unit, before) = (pass.into(), unit.into(), self.keep(ir)?);
        let run = RecordedRun { pass, unit, before, after: None, inner: Vec::new() };
        self.open.entry(thread::current().id()).or_default().push(run);
        Ok(())
    }

    /// This thread's latest run of a pass has ended, and so have any inside it. With no IR, it has failed.
    pub fn end(&mut self, pass: &str, ir: Option<&View>) -> Result<(), Error> {
        let after = ir.map(|ir| self.keep(ir)).transpose()?;
        let open = self.open.entry(thread::current().id()).or_default();
        if let Some(depth) = open.iter().rposition(|run| run.pass == pass) {
            open[depth].after = after;
            close_from(depth, open, &mut self.done);
        }
        Ok(())
    }

    /// Most passes change nothing, and need no copy.
    fn keep(&mut self, ir: &View) -> Result<Arc<Module>, Error> {
        let module = ir.module()?;
        self.latest.take_if(|latest| latest.text() != module.text());
        Ok(self.latest.get_or_insert_with(|| module.clone()).clone())
    }

    /// Adds a view of passes, whose modules are to be called `name`.
    pub fn add(&mut self, name: &str, passes: &View) -> Result<(), Error> {
        self.settle()?;
        passes.history("record").map(|other| self.append(name, &other))
    }

    /// The view of it all, unless no pass has run.
    pub fn finish(mut self) -> Result<Option<View>, Error> {
        for open in self.open.values_mut() {
            close_from(0, open, &mut self.done);
        }
        self.settle()?;
        Ok(self.history.map(|history| View::of_history(Ok(history))))
    }

    fn settle(&mut self) -> Result<(), Error> {
        let done = std::mem::take(&mut self.done);
        if !done.is_empty() {
            self.append("", &History::of_recorded(&done)?);
        }
        Ok(())
    }

    fn append(&mut self, name: &str, other: &History) {
        let empty = || History::empty(other.language.clone());
        self.history.get_or_insert_with(empty).append(name, other);
    }
}

fn close_from(depth: usize, open: &mut Vec<RecordedRun>, done: &mut Vec<RecordedRun>) {
    while open.len() > depth
        && let Some(run) = open.pop()
    {
        open.last_mut().map_or(&mut *done, |outer| &mut outer.inner).push(run);
    }
}
