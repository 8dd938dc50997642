//! A history from the IR that a compiler hands out before and after each pass. There is nothing to
//! infer: a pass did what lies between its two texts.

use std::{mem, sync::Arc};

use super::{History, Run, Snapshot, schedule::DEEPEST};
use crate::{
    base::{Error, Sides},
    model::Module,
};

/// One run of a pass.
pub(crate) struct Pair {
    pub pass: String,
    /// What it ran on.
    pub unit: String,
    pub before: Arc<Module>,
    /// `None` if it never ended.
    pub after: Option<Arc<Module>>,
    pub inner: Vec<Pair>,
}

impl Pair {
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
    pub fn of_pairs(pairs: &[Pair]) -> Result<Self, Error> {
        let mut history = Self::empty(pairs.first().ok_or(Error::NoDumps)?.before.language.clone());
        history.follow_outermost(pairs.iter(), None, 0).map(|()| history)
    }

    /// A run that does not go on from the last one starts on another input.
    fn follow_outermost<'a>(
        &mut self,
        pairs: impl Iterator<Item = &'a Pair>,
        holder: Option<usize>,
        depth: usize,
    ) -> Result<(), Error> {
        let mut state = "";
        for pair in pairs {
            if mem::replace(&mut state, pair.result().text()) != pair.before.text() {
                let old = Module::new(pair.before.language.clone(), String::new()).into();
                let run = Run { pass: "input".into(), holder, ..Self::run_of(pair) };
                self.add(run, Sides { old, new: pair.before.clone() }, true)?;
            }
            self.follow(pair, holder, true, depth)?;
        }
        Ok(())
    }

    fn follow(
        &mut self,
        pair: &Pair,
        holder: Option<usize>,
        is_main: bool,
        depth: usize,
    ) -> Result<(), Error> {
        let run = Run { holder, ..Self::run_of(pair) };
        let sides =
            |old: &Arc<Module>, new: &Arc<Module>| Sides { old: old.clone(), new: new.clone() };
        if pair.after.is_none() {
            self.ending = Some(format!("{} did not get to its end.", pair.pass));
        }
        let has_own_runs = pair.inner.iter().any(|inner| inner.unit == pair.unit);
        let result = if has_own_runs && depth < DEEPEST { &pair.before } else { pair.result() };
        self.add(run, sides(&pair.before, result), is_main)?;
        if depth == DEEPEST {
            return Ok(());
        }
        let (holder, mut state) = (Some(self.runs.len()), result);
        // What it does between the passes that it holds gets a row among theirs.
        let catch_up = |history: &mut Self, old: &Arc<Module>, new: &Arc<Module>| {
            if old.text() == new.text() {
                return Ok(());
            }
            history.add(Run { holder, ..Self::run_of(pair) }, sides(old, new), is_main)
        };
        for (inner, is_on_line) in pair.inner.iter().zip(pair.main_line()) {
            if inner.unit == pair.unit {
                if is_on_line {
                    catch_up(self, mem::replace(&mut state, inner.result()), &inner.before)?;
                }
                self.follow(inner, holder, is_main && is_on_line, depth + 1)?;
            }
        }
        pair.after.iter().try_for_each(|after| catch_up(self, state, after))?;
        let others = pair.inner.iter().filter(|inner| inner.unit != pair.unit);
        self.follow_outermost(Vec::from_iter(others).into_iter(), holder, depth + 1)
    }

    fn run_of(pair: &Pair) -> Run {
        Run { pass: pair.pass.clone(), unit: pair.unit.clone(), ..Run::default() }
    }

    /// Goes on with another history, whose modules are called `name`.
    pub fn append(&mut self, name: &str, other: &Self) {
        let (indices, epochs) =
            self.runs.last().map_or((0, 0), |last| (last.index, self.runs.len()));
        let log = Arc::make_mut(&mut self.log);
        let mut copy = |ranges: &[std::ops::Range<usize>]| {
            let copy = |range: &std::ops::Range<usize>| {
                log.push_str(&other.log[range.clone()]);
                log.len() - range.len()..log.len()
            };
            Vec::from_iter(ranges.iter().map(copy))
        };
        self.preamble.extend(copy(&other.preamble));
        self.runs.extend(other.runs.iter().map(|run| Run {
            index: indices + run.index,
            epoch: epochs + run.epoch,
            unit: if run.unit == "[module]" && !name.is_empty() { name } else { &run.unit }.into(),
            holder: run.holder.map(|holder| indices + holder),
            other: copy(&run.other),
            remarks: copy(&run.remarks),
            ..run.clone()
        }));
        self.snapshots.extend(other.snapshots.iter().map(|own| Snapshot {
            // One that comes before all passes is not the state after the history before.
            after: indices + own.after.max(usize::from(indices > 0)),
            epoch: epochs + own.epoch,
            module: own.module.clone(),
            ..*own
        }));
        self.ending = other.ending.clone().or(self.ending.take());
    }
}
