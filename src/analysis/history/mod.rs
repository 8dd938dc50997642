//! What each pass of a compiler changed.
//!
//! There is one rule: a pass is credited only with what the log proves. [`log`] cuts a log into
//! dumps, and [`schedule`] finds the runs of passes in their banners. The [`tree`] remembers how each
//! function and module was last seen, and which runs have acted on it since. When a dump shows a
//! change, the [`tracker`] credits the run if there was just one, and otherwise names them all.

mod change;
#[cfg(feature = "files")]
mod condenser;
mod ending;
#[cfg(feature = "files")]
mod files;
mod finding;
#[cfg(feature = "cells")]
mod joining;
mod ledger;
mod log;
mod loops;
mod members;
#[cfg(feature = "reports")]
mod parting;
mod prefix;
#[cfg(feature = "cells")]
mod recorded;
mod schedule;
mod selection;
mod sighting;
mod sketch;
mod tracker;
#[cfg(feature = "reports")]
mod tracks;
mod tree;

use std::{ops::Range, sync::Arc};

pub use self::selection::Step;
#[cfg(feature = "pages")]
pub(crate) use self::tracks::Version;
pub(crate) use self::{
    change::Change,
    selection::{Filter, Selection},
};
#[cfg(feature = "files")]
pub(crate) use self::{condenser::Condenser, log::has_banner};
#[cfg(feature = "cells")]
pub(crate) use self::{log::is_banner, recorded::RecordedRun};
#[cfg(feature = "reports")]
pub(crate) use self::{
    parting::{Pipelines, parting},
    tracks::{Author, Blame, Track},
};
use super::diff::{check_size, match_functions};
use crate::{
    base::{Error, Sides},
    model::Module,
    syntax::Language,
};

/// The unit of a pass on a whole module, as LLVM spells it.
const MODULE: &str = "[module]";

/// It holds ranges of the log and no diffs, which are computed as options require.
pub(crate) struct History {
    /// That of the first dump.
    pub language: Language,
    pub log: Arc<String>,
    /// The other text before the first pass.
    pub preamble: Vec<Range<usize>>,
    /// In the order of their indices.
    pub runs: Vec<Run>,
    /// If the log seems to be cut off, where.
    pub ending: Option<String>,
    /// The dumps of whole functions and modules, in order, without those that only repeat the last.
    snapshots: Vec<Snapshot>,
}

#[cfg_attr(not(feature = "reports"), expect(dead_code, reason = "only reports go back to them"))]
struct Snapshot {
    /// The index of the last run that was over.
    after: usize,
    /// These two are as for a [`Run`].
    epoch: usize,
    compilation: usize,
    module: Arc<Module>,
    /// Whether it has all the functions.
    is_module: bool,
}

/// One run of one pass, or a change that no single run is known to have made.
#[derive(Clone, Default)]
pub(crate) struct Run {
    /// Counted from 1. A change of unknown author has that of the run whose dump first shows it.
    pub index: usize,
    /// Counts the texts that the history is made of. Inside one, an offset tells which dump is earlier.
    #[cfg_attr(not(feature = "reports"), expect(dead_code, reason = "only reports order dumps"))]
    epoch: usize,
    /// How many runs came before the compilation that it is a part of. A name in another
    /// compilation is another function.
    pub compilation: usize,
    pub pass: String,
    pub unit: String,
    /// The functions that it ran on, as far as the log says.
    pub functions: Vec<String>,
    /// The index of the run that it is inside.
    pub holder: Option<usize>,
    pub changes: Vec<Change>,
    /// Whether the log says that it changed something, even if it does not show what.
    pub is_known_to_change: bool,
    /// For a change of unknown author, the passes that may have made it. Otherwise empty.
    pub suspects: Vec<String>,
    /// The other text that follows it in the log.
    pub other: Vec<Range<usize>>,
    /// The remarks that it made.
    pub remarks: Vec<Range<usize>>,
}

impl History {
    /// About how much IR it holds.
    pub fn bytes(&self) -> usize {
        self.snapshots.iter().map(|own| own.module.text().len()).sum::<usize>().max(self.log.len())
    }

    /// The runs that one is inside, from the inside out.
    pub fn holders<'a>(&'a self, run: &'a Run) -> impl Iterator<Item = &'a Run> {
        // An unattributed change comes before the run that shares its index.
        let find = |index| &self.runs[self.runs.partition_point(|run| run.index <= index) - 1];
        std::iter::successors(Some(run), move |run| run.holder.map(find))
            .skip(1)
            .take(schedule::DEEPEST)
    }

    /// The `language` matters only if it is a user's. `progress` is told how many bytes have been read.
    pub fn of_log(
        language: &Language,
        mut log: Arc<String>,
        progress: &dyn Fn(usize),
    ) -> Result<Self, Error> {
        let formats = log::Formats::of(language);
        while let Some(tidier) = prefix::tidied(&log, &formats) {
            log = tidier.into();
        }
        let dumps = log::cut(&log, &formats);
        let Some(moved) = log::with_noise_moved(&log, &dumps) else {
            return tracker::follow(&log, &dumps, progress);
        };
        drop(dumps);
        log = moved.into();
        tracker::follow(&log, &log::cut(&log, &formats), progress)
    }

    /// Each stage is the name of a pass, and the IR after it.
    pub fn of_stages(stages: Vec<(String, Arc<Module>)>) -> Result<Self, Error> {
        // A text may be too short for its language to be detected.
        let known =
            stages.iter().map(|(_, module)| &module.language).find(|language| !language.is_text());
        let language = known.cloned().unwrap_or(Language::TEXT);
        let mut old = Arc::new(Module::new(language.clone(), String::new()));
        let mut history = Self::empty(language);
        for (pass, mut new) in stages {
            if new.language.is_text() {
                new = new.in_language(&history.language).into();
            }
            let old = std::mem::replace(&mut old, new.clone());
            history.add(Run { pass, ..Run::default() }, Sides { old, new }, true)?;
        }
        Ok(history)
    }

    pub fn empty(language: Language) -> Self {
        let (log, preamble, runs, ending, snapshots) = Default::default();
        Self { language, log, preamble, runs, ending, snapshots }
    }

    /// Adds a run that changed one whole module into another. Unless that `is_main`, it led nowhere.
    fn add(&mut self, run: Run, modules: Sides<Arc<Module>>, is_main: bool) -> Result<(), Error> {
        check_size(modules.new.text())?;
        let (epoch, index, module) = (self.runs.len(), self.runs.len() + 1, modules.new.clone());
        let functions = module.functions().iter().map(|function| function.name.clone()).collect();
        let sections = match_functions(Sides { old: &modules.old, new: &module }, None);
        let mut change = Change::new(modules, sections);
        change.is_first = change.modules.old.text().is_empty();
        let compilation = run.compilation;
        self.runs.push(Run { index, epoch, functions, changes: vec![change], ..run });
        if is_main {
            self.snapshots.push(Snapshot {
                after: index,
                epoch,
                compilation,
                module,
                is_module: true,
            });
        }
        Ok(())
    }
}
