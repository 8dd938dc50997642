//! The part of a history that was asked for.

use super::{Change, History, Run, change::Picks};
use crate::{
    analysis::diff::{Comparison, Rules, Stat},
    base::{
        Error, Side, parallel,
        text::{Table, Text},
        words::{comparable, near_names, push_new},
    },
    model::{Part, pick_names},
};

/// One run of one pass, or a change that no single pass is known to have made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Its place among all the runs, from 1. An unattributed change has that of the run whose
    /// dump first shows it.
    pub index: usize,
    /// The pass, as the log names it, or `(unattributed)`.
    pub pass: String,
    /// The function, loop or module that it ran on.
    pub unit: String,
    /// What it changed. The first dump of a unit counts as added.
    pub stat: Stat,
    /// Whether this is the first dump of its unit, so that what the pass did is not known.
    pub is_first_dump: bool,
    /// For an unattributed change, the passes that may have made it.
    pub suspects: Vec<String>,
    /// How many other passes it ran inside.
    pub depth: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Filter<'a> {
    pub functions: &'a [String],
    pub passes: &'a [String],
    pub adding: Option<&'a str>,
    pub removing: Option<&'a str>,
}

pub(crate) struct Selection<'a> {
    pub history: &'a History,
    rules: Rules,
    /// The hashes of the names of the functions that were asked for, if any were.
    picked: Option<Table>,
    /// What each run changed, or `None` if it is filtered out.
    pub stats: Vec<Option<Stat>>,
    /// If the filters leave no run, which of them did that.
    pub emptiness: Option<String>,
}

impl<'a> Selection<'a> {
    pub fn new(history: &'a History, filter: Filter, rules: Rules) -> Result<Self, Error> {
        let picked = picked_functions(history, filter.functions)?;
        let mut selection = Self { history, rules, picked, stats: Vec::new(), emptiness: None };
        let wanted: Vec<_> = filter.passes.iter().map(|name| comparable(name)).collect();
        for (name, wanted) in filter.passes.iter().zip(&wanted) {
            if !history.runs.iter().any(|run| is_named(run, wanted)) {
                return Err(no_such_pass(history, name));
            }
        }
        let is_named =
            |run: &Run| wanted.is_empty() || wanted.iter().any(|wanted| is_named(run, wanted));
        let is_about = |run: &Run| {
            run.functions.is_empty() || run.functions.iter().any(|name| selection.is_picked(name))
        };
        let has_any_about = history.runs.iter().any(|run| is_named(run) && is_about(run));
        let stat = |index: usize| {
            let run = &history.runs[index];
            let is_wanted = is_named(run)
                && filter.adding.is_none_or(|text| selection.has_more(Side::New, run, text))
                && filter.removing.is_none_or(|text| selection.has_more(Side::Old, run, text));
            let stat = is_wanted
                .then(|| selection.changes(run).map(|change| selection.stat(change)).sum::<Stat>());
            stat.filter(|stat| is_about(run) && run.suspects.is_empty() || !stat.is_empty())
        };
        selection.stats = parallel::map(history.bytes(), history.runs.len(), &stat);
        if selection.stats.iter().all(Option::is_none) {
            selection.emptiness = match (filter.adding, filter.removing) {
                (Some(_), Some(_)) => Some("No pass matches both --adding and --removing.".into()),
                (_, Some(text)) if has_any_about => Some(format!(
                    "No pass matches --removing: none leaves less of `{text}` than it found."
                )),
                (Some(text), _) if has_any_about => Some(format!(
                    "No pass matches --adding: none leaves more of `{text}` than it found."
                )),
                _ if wanted.is_empty() => None,
                _ => Some("No pass matches both --pass and --function.".into()),
            };
        }
        Ok(selection)
    }

    /// The runs that are not filtered out, with what they changed.
    pub fn runs(&self) -> impl Iterator<Item = (&'a Run, Stat)> {
        self.history.runs.iter().zip(&self.stats).filter_map(|(run, stat)| Some((run, (*stat)?)))
    }

    /// Whether a run changed anything that was asked for.
    pub fn has_changed(&self, run: &Run, stat: Stat) -> bool {
        let is_unfiltered =
            self.rules == Rules::default() && (self.picked.is_none() || !run.functions.is_empty());
        !stat.is_empty() || run.is_known_to_change && is_unfiltered
    }

    pub fn is_first_dump(&self, run: &Run) -> bool {
        self.changes(run).next().is_some() && self.changes(run).all(|change| change.is_first)
    }

    pub fn changes<'r>(&self, run: &'r Run) -> impl Iterator<Item = &'r Change> {
        run.changes.iter().filter(|change| {
            self.picked.is_none() || change.functions().any(|name| self.is_picked(name))
        })
    }

    pub fn compare<'c>(&self, change: &'c Change) -> Comparison<'c> {
        self.with_picks(|picks| change.compare(self.rules, picks))
    }

    pub fn parts(&self, change: &Change, side: Side) -> Vec<Part> {
        self.with_picks(|picks| change.parts(side, picks))
    }

    fn with_picks<T>(&self, work: impl FnOnce(Picks) -> T) -> T {
        let is_picked = |name: &str| self.is_picked(name);
        work(self.picked.is_some().then_some(&is_picked))
    }

    fn is_picked(&self, function: &str) -> bool {
        self.picked.as_ref().is_none_or(|picked| picked.contains_key(&function.hashed()))
    }

    fn stat(&self, change: &Change) -> Stat {
        let is_narrowed = self.picked.is_some() && change.owner.is_none();
        if is_narrowed || self.rules != Rules::default() {
            self.compare(change).stat()
        } else {
            change.stat()
        }
    }

    /// Whether one side of a run's changes has more of some text than the other.
    fn has_more(&self, side: Side, run: &Run, text: &str) -> bool {
        self.changes(run).any(|change| {
            let count = |side| {
                self.parts(change, side)
                    .iter()
                    .map(|part| part.text(&change.modules[side].source).matches(text).count())
                    .sum::<usize>()
            };
            count(side) > count(side.other())
        })
    }
}

fn is_named(run: &Run, wanted: &str) -> bool {
    match wanted.parse::<usize>() {
        Ok(index) => index == run.index,
        Err(_) => {
            std::iter::once(&run.pass).chain(&run.suspects).any(|pass| comparable(pass).has(wanted))
        }
    }
}

fn picked_functions(history: &History, queries: &[String]) -> Result<Option<Table>, Error> {
    if queries.is_empty() {
        return Ok(None);
    }
    let (mut seen, mut names, mut picked) = (Table::default(), Vec::new(), Table::default());
    let changed = history.runs.iter().flat_map(|run| &run.changes).flat_map(Change::functions);
    for name in
        changed.chain(history.runs.iter().flat_map(|run| &run.functions).map(String::as_str))
    {
        names.extend(seen.insert(name.hashed(), 0).is_none().then_some((0, name)));
    }
    for query in queries {
        picked.extend(
            pick_names(&names, query)?.into_iter().map(|index| (names[index].1.hashed(), 0)),
        );
    }
    Ok(Some(picked))
}

fn no_such_pass(history: &History, name: &str) -> Error {
    let mut known = Vec::new();
    for run in history.runs.iter().filter(|run| run.suspects.is_empty()) {
        push_new(&mut known, &run.pass);
    }
    // A part of a name picks a pass, so a misspelt part should be mended too.
    let mut spellings = known.clone();
    for pass in &known {
        for (start, capital) in pass.match_indices(char::is_uppercase) {
            let rest = pass[start + capital.len()..].trim_start_matches(char::is_lowercase);
            spellings.push(pass[start..pass.len() - rest.len()].into());
        }
    }
    Error::UnknownPass { name: name.into(), near: near_names(name, &spellings), known }
}
