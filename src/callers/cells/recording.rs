//! Collects passes while a compiler runs in this process.

use std::sync::Arc;

use crate::{
    analysis::history::{History, Pair},
    base::Error,
    view::View,
};

/// The passes of all that was compiled, as a library's hooks report them.
#[derive(Default)]
pub struct Recording {
    history: Option<History>,
    /// The runs that are over, but not yet in the history.
    done: Vec<Pair>,
    /// The runs that have begun, from the outside in.
    open: Vec<Pair>,
}

impl Recording {
    /// A pass is about to run on `unit`, whose IR is this.
    pub fn begin(&mut self, pass: &str, unit: &str, ir: &View) -> Result<(), Error> {
        let (pass, unit, before) = (pass.into(), unit.into(), ir.module()?.clone());
        self.open.push(Pair { pass, unit, before, after: None, inner: Vec::new() });
        Ok(())
    }

    /// The latest run of a pass has ended, and so have any inside it. With no IR, it has failed.
    pub fn end(&mut self, pass: &str, ir: Option<&View>) -> Result<(), Error> {
        if let Some(depth) = self.open.iter().rposition(|pair| pair.pass == pass) {
            let pair = &mut self.open[depth];
            // Most passes change nothing, and need no copy.
            pair.after = ir.map(View::module).transpose()?.map(|after| {
                Arc::clone(if after.text() == pair.before.text() { &pair.before } else { after })
            });
            self.close_from(depth);
        }
        Ok(())
    }

    /// Adds a view of passes, whose modules are to be called `name`.
    pub fn add(&mut self, name: &str, passes: &View) -> Result<(), Error> {
        self.settle()?;
        passes.history("record").map(|other| self.append(name, &other))
    }

    /// The view of it all, unless no pass has run.
    pub fn finish(mut self) -> Result<Option<View>, Error> {
        self.close_from(0);
        self.settle()?;
        Ok(self.history.map(|history| View::of_history(Ok(history))))
    }

    fn close_from(&mut self, depth: usize) {
        while self.open.len() > depth
            && let Some(pair) = self.open.pop()
        {
            self.open.last_mut().map_or(&mut self.done, |outer| &mut outer.inner).push(pair);
        }
    }

    fn settle(&mut self) -> Result<(), Error> {
        let done = std::mem::take(&mut self.done);
        if !done.is_empty() {
            self.append("", &History::of_pairs(&done)?);
        }
        Ok(())
    }

    fn append(&mut self, name: &str, other: &History) {
        let empty = || History::empty(other.language.clone());
        self.history.get_or_insert_with(empty).append(name, other);
    }
}
