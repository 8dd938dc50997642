//! The rows of a history, as they are filled in.

use std::{ops::Range, sync::Arc};

use super::{
    Change, History, MODULE, Run, Snapshot, ending,
    finding::{Finding, Share},
    log::Dump,
    schedule::{Coverage, RunId, Schedule},
    tree::{Actor, sole},
};
use crate::{
    base::{parallel, text::Text, words::push_new},
    model::Module,
    syntax::{
        Language,
        remarks::Remark,
        structure::{Event, Level, bare_name},
    },
};

pub(super) const UNATTRIBUTED: &str = "(unattributed)";
const UNSEEN: &str = "a pass with no dump";

pub(super) struct Ledger<'a> {
    dumps: &'a [Dump<'a>],
    schedule: &'a Schedule,
    /// One for each of the schedule's. One that was filtered out has the index 0, and is not listed.
    runs: Vec<Run>,
    /// For each of those, the changes of unknown author that its dumps first show.
    unattributed: Vec<Vec<Run>>,
    preamble: Vec<Range<usize>>,
    /// The latest run to have begun.
    latest: Option<RunId>,
    /// As for a [`Run`].
    compilation: usize,
    log: &'a str,
    /// A pass makes its remarks before the dump after it, so these wait for the next run.
    remarks: Vec<Range<usize>>,
    snapshots: Vec<Snapshot>,
    /// Each with the index of the dump that shows it.
    findings: Vec<(usize, Finding)>,
}

impl<'a> Ledger<'a> {
    pub fn new(log: &'a str, dumps: &'a [Dump], schedule: &'a Schedule) -> Self {
        let (mut runs, mut count) = (Vec::new(), 0);
        for scheduled in &schedule.runs {
            let banner = &dumps[scheduled.last].banner;
            let is_listed = banner.event != Event::Filtered;
            count += usize::from(is_listed);
            let says_change = match schedule.coverage {
                Coverage::All => false,
                Coverage::Changes => true,
                Coverage::QuietChanges => banner.level == Level::Loop,
            };
            runs.push(Run {
                index: if is_listed { count } else { 0 },
                pass: format!(
                    "{}{}",
                    banner.pass,
                    if banner.has_failed { " (failed)" } else { "" }
                ),
                unit: banner.unit.into(),
                functions: banner.symbols.iter().map(|symbol| bare_name(symbol)).collect(),
                is_known_to_change: banner.event == Event::Deleted
                    || banner.event == Event::After && says_change,
                ..Run::default()
            });
        }
        for (id, scheduled) in schedule.runs.iter().enumerate() {
            runs[id].holder =
                scheduled.holder.map(|holder| runs[holder].index).filter(|index| *index > 0);
        }
        let unattributed = runs.iter().map(|_| Vec::new()).collect();
        let (preamble, remarks, snapshots) = <_>::default();
        let mut ledger = Self {
            dumps,
            schedule,
            runs,
            unattributed,
            preamble,
            latest: None,
            compilation: 0,
            log,
            remarks,
            snapshots,
            findings: Vec::new(),
        };
        ledger.enter_other(0..dumps.first().map_or(0, |first| first.start));
        ledger
    }

    fn enter_other(&mut self, other: Range<usize>) {
        let first_remark =
            self.log[other.clone()].whole_lines().find(|line| Remark::printed(line).is_some());
        let end = first_remark.map_or(other.end, |line| self.log.offset_of(line));
        self.remarks.extend(first_remark.map(|_| end..other.end));
        if other.start < end {
            self.latest
                .map_or(&mut self.preamble, |latest| &mut self.runs[latest].other)
                .push(other.start..end);
        }
    }

    /// Takes note that the dumps from here on are of another input.
    pub fn start_compilation(&mut self) {
        self.compilation = self.latest.map_or(0, |latest| self.runs[latest].index);
    }

    /// Keeps a dump of whole functions. Its `run` is over, or else has just begun.
    pub fn keep(
        &mut self,
        module: &Arc<Module>,
        run: Option<RunId>,
        is_after: bool,
        is_module: bool,
    ) {
        let latest = self.latest.max(run).map_or(0, |latest| self.runs[latest].index);
        self.snapshots.push(Snapshot {
            after: latest.saturating_sub(usize::from(!is_after)),
            epoch: 0,
            compilation: self.compilation,
            module: module.clone(),
            is_module,
        });
    }

    /// Says what a run ran on, unless its banner has.
    pub fn name_unit(&mut self, run: Option<RunId>, unit: &str, functions: &[&str]) {
        if let Some(run) = run.map(|run| &mut self.runs[run]).filter(|run| run.unit.is_empty()) {
            (run.unit, run.functions) =
                (unit.into(), functions.iter().map(|name| name.to_string()).collect());
        }
    }

    /// Enters what the dump with this index shows.
    pub fn record(&mut self, index: usize, findings: Vec<Finding>) {
        let (dump, run) = (&self.dumps[index], self.schedule.run_of[index]);
        if let Some(run) = run {
            self.runs[run].compilation = self.compilation;
        }
        let earlier = self.latest;
        self.latest = self.latest.max(run.filter(|run| self.runs[*run].index > 0));
        let is_over = dump.banner.event != Event::Before;
        if let Some(author) =
            if is_over { run } else { earlier }.filter(|run| self.runs[*run].index > 0)
        {
            self.runs[author].remarks.append(&mut self.remarks);
        }
        self.enter_other(dump.other.clone());
        self.findings.extend(findings.into_iter().map(|finding| (index, finding)));
    }

    /// Gives each finding to its author, or else a row of its own.
    fn credit(&mut self) {
        let findings = std::mem::take(&mut self.findings);
        let author =
            |actors: &[Actor], runs: &[Run]| sole(actors).filter(|run| runs[*run].index > 0);
        let runs = &self.runs;
        let shares = parallel::map(self.log.len(), findings.len(), &|at| {
            let mut shares = findings[at].1.shares();
            shares.retain(|Share { actors, change }| {
                change.is_first || author(actors, runs).is_some() || !change.stat().is_empty()
            });
            shares
        });
        for ((dump, _), shares) in findings.into_iter().zip(shares) {
            let Some(run) = self.schedule.run_of[dump] else { continue };
            for Share { actors, change } in shares {
                match author(&actors, &self.runs) {
                    // What is dumped before any pass is no one's doing.
                    _ if change.is_first && self.dumps[dump].banner.event == Event::Before => {}
                    _ if change.is_first => self.runs[run].changes.push(change),
                    Some(author) => self.runs[author].changes.push(change),
                    None => self.leave_unattributed(run, &actors, change),
                }
            }
        }
    }

    /// Changes with the same suspects share a row.
    fn leave_unattributed(&mut self, run: RunId, actors: &[Actor], change: Change) {
        let mut suspects = Vec::from_iter(actors.is_empty().then(|| UNSEEN.into()));
        for actor in actors {
            push_new(&mut suspects, actor.run.map_or(UNSEEN, |run| &self.runs[run].pass));
        }
        let (Run { index, compilation, unit, functions, holder, .. }, rows) =
            (&self.runs[run], &mut self.unattributed[run]);
        // A dump of the whole module may show what became of other functions than its pass's.
        let is_on_unit = functions.is_empty()
            || change.changed_functions().any(|name| functions.iter().any(|own| own == name));
        let unit = if is_on_unit { unit } else { MODULE };
        match rows.iter_mut().find(|row| row.suspects == suspects) {
            Some(row) => {
                row.changes.push(change);
                if row.unit != unit {
                    row.unit = MODULE.into();
                }
            }
            None => rows.push(Run {
                index: *index,
                pass: UNATTRIBUTED.into(),
                compilation: *compilation,
                unit: unit.into(),
                functions: functions.clone(),
                holder: *holder,
                changes: vec![change],
                suspects,
                ..Run::default()
            }),
        }
    }

    /// Puts a run inside another, unless it is inside one already.
    pub fn hold(&mut self, run: RunId, holder: RunId) {
        let index = self.runs[holder].index;
        self.runs[run].holder.get_or_insert(index);
    }

    pub fn into_history(
        mut self,
        language: Language,
        log: &Arc<String>,
        is_cut_off: bool,
    ) -> History {
        self.credit();
        let last = self.schedule.run_of.last().copied().flatten().or(self.latest);
        let start = Run { pass: "the start".into(), ..Run::default() };
        let ending = self.dumps.last().and_then(|dump| {
            ending::describe(log, dump, last.map_or(&start, |last| &self.runs[last]), is_cut_off)
        });
        self.latest
            .map_or(&mut self.preamble, |latest| &mut self.runs[latest].other)
            .append(&mut self.remarks);
        let mut runs = Vec::new();
        for (mut run, unattributed) in self.runs.into_iter().zip(self.unattributed) {
            // The first sight of a module is no part of what a pass did to its functions.
            if run.changes.iter().any(|change| change.is_first)
                && run.changes.iter().any(|change| !change.is_first && !change.stat().is_empty())
            {
                run.changes.retain(|change| !change.is_first);
            }
            runs.extend(unattributed);
            runs.extend((run.index > 0).then_some(run));
        }
        History {
            language,
            log: log.clone(),
            preamble: self.preamble,
            runs,
            ending,
            snapshots: self.snapshots,
        }
    }
}
