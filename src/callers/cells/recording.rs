//! Collects passes while a compiler runs in this process.

use std::{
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
    /// Each thread's runs are kept together, so that no compilation is cut up by another.
    threads: Vec<Thread>,
    latest: Option<Arc<Module>>,
}

struct Thread {
    id: ThreadId,
    /// The runs that are over, but not yet in the history.
    done: Vec<RecordedRun>,
    /// The runs that have begun, from the outside in.
    open: Vec<RecordedRun>,
}

impl Recording {
    /// A pass is about to run on `unit`, whose IR is this.
    pub fn begin(&mut self, pass: &str, unit: &str, ir: &View) -> Result<(), Error> {
        let (pass, unit, before) = (pass.into(), unit.into(), self.keep(ir)?);
        let run = RecordedRun { pass, unit, before, after: None, inner: Vec::new() };
        self.this_thread().open.push(run);
        Ok(())
    }

    /// This thread's latest run of a pass has ended, and so have any inside it. With no IR, it has failed.
    pub fn end(&mut self, pass: &str, ir: Option<&View>) -> Result<(), Error> {
        let after = ir.map(|ir| self.keep(ir)).transpose()?;
        let thread = self.this_thread();
        if let Some(depth) = thread.open.iter().rposition(|run| run.pass == pass) {
            thread.open[depth].after = after;
            thread.close_from(depth);
        }
        Ok(())
    }

    fn this_thread(&mut self) -> &mut Thread {
        let id = thread::current().id();
        match self.threads.iter().rposition(|thread| thread.id == id) {
            Some(index) => &mut self.threads[index],
            None => self.threads.push_mut(Thread { id, done: Vec::new(), open: Vec::new() }),
        }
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
        for thread in &mut self.threads {
            thread.close_from(0);
        }
        self.settle()?;
        Ok(self.history.map(|history| View::of_history(Ok(history))))
    }

    fn settle(&mut self) -> Result<(), Error> {
        let done = Vec::from_iter(self.threads.iter_mut().flat_map(|own| own.done.drain(..)));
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

impl Thread {
    fn close_from(&mut self, depth: usize) {
        while self.open.len() > depth
            && let Some(run) = self.open.pop()
        {
            self.open.last_mut().map_or(&mut self.done, |outer| &mut outer.inner).push(run);
        }
    }
}
