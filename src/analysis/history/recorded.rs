//! A history from the IR that a compiler hands out before and after each pass. There is nothing to
//! infer: a pass did what lies between its two texts.

use std::{mem, sync::Arc};

use super::{History, Run, schedule::DEEPEST};
use crate::{
    base::{Error, Sides},
    model::Module,
};

/// One run of a pass.
pub(crate) struct RecordedRun {
    pub pass: String,
    /// What it ran on.
    pub unit: String,
    pub before: Arc<Module>,
    /// `None` if it never ended.
    pub after: Option<Arc<Module>>,
    pub inner: Vec<RecordedRun>,
}

impl RecordedRun {
    fn run(&self, holder: Option<usize>, compilation: usize) -> Run {
        let (pass, unit) = (self.pass.clone(), self.unit.clone());
        Run { pass, unit, holder, compilation, ..Run::default() }
    }

    fn result(&self) -> &Arc<Module> {
        self.after.as_ref().unwrap_or(&self.before)
    }

    /// Tells which inner runs lead from its input to its result. Others are on modules of their own,
    /// as when TVM compiles a constant in order to fold it.
    fn main_line(&self) -> Vec<bool> {
        let mut is_main = vec![false; self.inner.len()];
        let (mut state, mut reached) = (self.before.text(), 0);
        for (at, inner) in self.inner.iter().enumerate() {
            if inner.before.text() == state {
                (is_main[at], state, reached) = (true, inner.result().text(), at + 1);
            }
        }
        let mut state = self.result().text();
        for (at, inner) in self.inner.iter().enumerate().skip(reached).rev() {
            if inner.result().text() == state {
                (is_main[at], state) = (true, inner.before.text());
            }
        }
        is_main
    }
}

impl History {
    /// The history of some runs that follow each other.
    pub fn of_recorded(runs: &[RecordedRun]) -> Result<Self, Error> {
        let mut history = Self::empty(runs.first().ok_or(Error::NoDumps)?.before.language.clone());
        history.follow_outermost(runs.iter(), None, 0).map(|()| history)
    }

    /// A run that does not go on from the last one starts on another input.
    fn follow_outermost<'a>(
        &mut self,
        runs: impl Iterator<Item = &'a RecordedRun>,
        holder: Option<usize>,
        depth: usize,
    ) -> Result<(), Error> {
        let (mut state, mut compilation) = ("", 0);
        for recorded in runs {
            if mem::replace(&mut state, recorded.result().text()) != recorded.before.text() {
                let old = Module::new(recorded.before.language.clone(), String::new()).into();
                compilation = self.runs.len();
                let run = Run { pass: "input".into(), ..recorded.run(holder, compilation) };
                self.add(run, Sides { old, new: recorded.before.clone() }, true)?;
            }
            self.follow(recorded, recorded.run(holder, compilation), true, depth)?;
        }
        Ok(())
    }

    fn follow(
        &mut self,
        recorded: &RecordedRun,
        run: Run,
        is_main: bool,
        depth: usize,
    ) -> Result<(), Error> {
        let compilation = run.compilation;
        let sides =
            |old: &Arc<Module>, new: &Arc<Module>| Sides { old: old.clone(), new: new.clone() };
        if recorded.after.is_none() {
            self.ending = Some(format!("{} did not get to its end.", recorded.pass));
        }
        let has_own_runs = recorded.inner.iter().any(|inner| inner.unit == recorded.unit);
        let result =
            if has_own_runs && depth < DEEPEST { &recorded.before } else { recorded.result() };
        self.add(run, sides(&recorded.before, result), is_main)?;
        if depth == DEEPEST {
            return Ok(());
        }
        let (holder, mut state) = (Some(self.runs.len()), result);
        // What it does between the passes that it holds gets a row among theirs.
        let catch_up = |history: &mut Self, old: &Arc<Module>, new: &Arc<Module>| {
            if old.text() == new.text() {
                return Ok(());
            }
            history.add(recorded.run(holder, compilation), sides(old, new), is_main)
        };
        for (inner, is_on_line) in recorded.inner.iter().zip(recorded.main_line()) {
            if inner.unit == recorded.unit {
                if is_on_line {
                    catch_up(self, mem::replace(&mut state, inner.result()), &inner.before)?;
                }
                self.follow(
                    inner,
                    inner.run(holder, compilation),
                    is_main && is_on_line,
                    depth + 1,
                )?;
            }
        }
        if let Some(after) = &recorded.after {
            catch_up(self, state, after)?;
        }
        let others = recorded.inner.iter().filter(|inner| inner.unit != recorded.unit);
        self.follow_outermost(Vec::from_iter(others).into_iter(), holder, depth + 1)
    }
}
