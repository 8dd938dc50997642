//! The runs of passes that a log's banners announce, and how they nest.

use std::sync::Arc;

use super::log::Dump;
use crate::{
    base::words::push_new,
    model::Module,
    syntax::structure::{Event, Level},
};

/// An index into [`Schedule::runs`].
pub(super) type RunId = usize;

/// Bounds the search for the start of a run. A pass that changed nothing may have a dump before
/// it and none after, so the runs that seem to be open can be any number.
pub(super) const DEEPEST: usize = 64;

pub(super) struct Schedule {
    pub runs: Vec<Scheduled>,
    /// For each dump, its run.
    pub run_of: Vec<Option<RunId>>,
    pub coverage: Coverage,
}

pub(super) struct Scheduled {
    /// The indices of its first dump and its last.
    pub first: usize,
    pub last: usize,
    /// The run that it is inside.
    pub holder: Option<RunId>,
}

/// Which passes a log has dumps for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Coverage {
    All,
    /// Those that changed something. It has banners for the rest.
    Changes,
    /// Seemingly the same, with no word of the rest.
    QuietChanges,
}

impl Scheduled {
    pub fn has_both_dumps(&self) -> bool {
        self.first < self.last
    }
}

impl Schedule {
    pub fn new(log: &Arc<String>, dumps: &[Dump]) -> Self {
        let (mut runs, mut run_of, mut open) =
            (Vec::<Scheduled>::new(), Vec::new(), Vec::<RunId>::new());
        for (index, dump) in dumps.iter().enumerate() {
            let event = dump.banner.event;
            let ends = |run: &RunId| dumps[runs[*run].first].banner.pass == dump.banner.pass;
            let depth =
                open.iter().rev().take(DEEPEST).position(ends).filter(|_| event != Event::Before);
            run_of.push(match (event, depth) {
                (Event::Start | Event::Ignored, _) => None,
                (_, Some(depth)) => {
                    let run = open[open.len() - 1 - depth];
                    open.truncate(open.len() - 1 - depth);
                    runs[run].last = index;
                    for inner in &mut runs[run + 1..] {
                        inner.holder.get_or_insert(run);
                    }
                    Some(run)
                }
                (_, None) => {
                    open.extend((event == Event::Before).then_some(runs.len()));
                    runs.push(Scheduled { first: index, last: index, holder: None });
                    Some(runs.len() - 1)
                }
            });
        }
        let mut schedule = Self { runs, run_of, coverage: coverage(log, dumps) };
        for run in 0..schedule.runs.len() {
            schedule.hold_helpers(run, log, dumps);
        }
        schedule
    }

    /// With dumps on only one side of passes, nothing shows that one ran inside another. The
    /// format may know that it does.
    fn hold_helpers(&mut self, run: RunId, log: &Arc<String>, dumps: &[Dump]) {
        let banner = &dumps[self.runs[run].first].banner;
        let Some(helper) = banner.runs.filter(|_| !self.runs[run].has_both_dumps()) else { return };
        let step = if banner.event == Event::Before { 1 } else { -1 };
        let mut next = run;
        loop {
            next = next.wrapping_add_signed(step);
            let Some(inner) = self.runs.get_mut(next) else { return };
            let dump = &dumps[inner.first];
            let module = Module::within(dump.language.clone(), log.clone(), dump.ir.clone());
            let is_on_function =
                || dump.banner.level == Level::Nested || module.places().all.is_empty();
            if !dump.banner.pass.starts_with(helper) || !is_on_function() {
                return;
            }
            inner.holder = Some(run);
        }
    }

    /// The runs that one is inside, from the inside out.
    pub fn holders(&self, run: RunId) -> impl Iterator<Item = RunId> {
        std::iter::successors(self.runs[run].holder, |holder| self.runs[*holder].holder)
            .take(DEEPEST)
    }
}

fn coverage(log: &str, dumps: &[Dump]) -> Coverage {
    let (mut is_quiet, mut last) = (true, "");
    for dump in dumps {
        if matches!(dump.banner.event, Event::Start | Event::Unchanged | Event::Filtered) {
            return Coverage::Changes;
        }
        is_quiet &=
            dump.banner.may_mean_change && std::mem::replace(&mut last, dump.ir.text(log)) != last;
    }
    if is_quiet { Coverage::QuietChanges } else { Coverage::All }
}

/// Whether a log has so few passes that they could have been asked for by name.
pub(super) fn has_few_passes(dumps: &[Dump]) -> bool {
    const MANY: usize = 16;
    let mut names = Vec::new();
    dumps.iter().all(|dump| {
        push_new(&mut names, &dump.banner.pass);
        names.len() < MANY
    })
}
