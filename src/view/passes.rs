//! The view of a history: the passes in order, each of which opens to its diff.

use std::{ops::Range, ptr, sync::Arc};

use super::{
    Options,
    hunks::{Hunks, InLog},
    listing::Lines,
    marks::{Marks, Shown},
};
use crate::{
    analysis::{
        diff::{Rules, Stat},
        history::{Filter, History, Run, Selection, Step},
    },
    base::{
        Error, Side,
        text::Text,
        words::{counted, with_commas},
    },
    model::{
        Interval, Look, Part,
        symbols::{caption_name, readable},
    },
    page::{Caption, Fold, Item},
};

pub(super) struct Passes<'a> {
    pub selection: Arc<Selection<'a>>,
    pub options: &'a Options,
    pub marks: Marks<'a>,
}

pub(super) enum Listed<'a> {
    /// A run that is listed only for those inside it has no counts.
    Pass(&'a Run, Option<Stat>),
    /// What lies between dumps, under its title.
    Text(String, &'a str),
}

/// Longer text between dumps is folded.
const LONGEST_OPEN_TEXT: usize = 2000;

impl<'a> Passes<'a> {
    pub fn new(history: &'a History, options: &'a Options) -> Result<Self, Error> {
        let filter = Filter {
            functions: &options.functions,
            passes: &options.passes,
            adding: options.adding.as_deref(),
            removing: options.removing.as_deref(),
        };
        let selection = Selection::new(
            history,
            filter,
            Rules { reading: options.reading(), is_exact: options.exact, ..Rules::default() },
        )?;
        let shown = || {
            let mut shown = Vec::new();
            for change in selection
                .runs()
                .filter(|(_, stat)| !stat.is_empty())
                .flat_map(|(run, _)| selection.changes(run))
            {
                shown.extend(Side::BOTH.map(|side| Shown {
                    module: &change.modules[side],
                    parts: selection.parts(change, side),
                    is_counted: true,
                }));
            }
            shown
        };
        let marks = Marks::following(options, options.reading(), &shown, &|name| {
            follow(history, options, name)
        })?;
        Ok(Self { selection: selection.into(), options, marks })
    }

    /// The same passes for another thread, with their names linked.
    #[cfg(feature = "pages")]
    pub fn plain(selection: &Arc<Selection<'a>>, options: &'a Options) -> Self {
        let marks = Marks::plain(options);
        marks.links.is_on.set(true);
        Self { selection: selection.clone(), options, marks }
    }

    pub fn steps(&self) -> Vec<Step> {
        let step = |(run, stat): (&Run, Stat)| Step {
            index: run.index,
            pass: run.pass.clone(),
            unit: if self.options.demangle {
                spell_unit(run, |name| readable(name).into())
            } else {
                run.unit.clone()
            },
            stat,
            suspects: run.suspects.clone(),
            depth: self.selection.history.holders(run).count(),
            is_first_dump: self.selection.is_first_dump(run),
        };
        self.selection.runs().filter(|(run, stat)| self.is_listed(run, *stat)).map(step).collect()
    }

    fn is_listed(&self, run: &Run, stat: Stat) -> bool {
        self.options.all || self.selection.has_changed(run, stat)
    }

    pub fn items(&'a self) -> Vec<Item<'a>> {
        let history = self.selection.history;
        let is_alone =
            self.selection.runs().filter(|(run, stat)| self.is_listed(run, *stat)).count() == 1;
        let total = history.runs.last().map_or(0, |last| last.index);
        let entry = |run: &'a Run, stat: Option<Stat>| {
            let body =
                Box::new(move || if stat.is_some() { self.changes(run) } else { Vec::new() });
            let fold = Fold {
                caption: self.caption(total.to_string().len(), run, stat),
                is_open: is_alone,
                body,
            };
            Item::Entry(fold, stat.map_or(0, |stat| stat.added + stat.removed))
        };
        let mut items = vec![Item::remark(&self.summary(), Look::Faint)];
        items.extend(self.notices().into_iter().map(Item::Notice));
        for listed in self.listed() {
            match listed {
                Listed::Pass(run, stat) => items.push(entry(run, stat)),
                Listed::Text(title, text) => {
                    let body =
                        Box::new(move || vec![Item::plain_text(text.lines().map(Into::into))]);
                    let (caption, is_open) =
                        (vec![(title, Some(Look::Note))], text.len() <= LONGEST_OPEN_TEXT);
                    items.extend([Item::Space, Item::Fold(Fold { caption, is_open, body })]);
                }
            }
        }
        vec![Item::Frame(items)]
    }

    pub fn notices(&self) -> Vec<String> {
        self.selection.emptiness.iter().chain(&self.selection.history.ending).cloned().collect()
    }

    pub fn listed(&self) -> Vec<Listed<'a>> {
        let (history, options) = (self.selection.history, self.options);
        let picks_passes =
            !options.passes.is_empty() || options.adding.is_some() || options.removing.is_some();
        let text = |ranges: &[Range<usize>], title: &str| {
            let texts =
                ranges.iter().map(|range| history.log[range.clone()].trim_matches(['\r', '\n']));
            let titled = |text: &'a str| {
                Listed::Text(format!("{title}, {}", counted(text.line_count(), "line")), text)
            };
            Vec::from_iter(texts.filter(|text| !text.trim().is_empty()).map(titled))
        };
        let mut listed =
            if picks_passes { Vec::new() } else { text(&history.preamble, "Other output") };
        let mut is_shown = vec![false; history.runs.last().map_or(0, |last| last.index) + 1];
        for (run, stat) in history.runs.iter().zip(&self.selection.stats) {
            if let Some(stat) = stat.filter(|stat| self.is_listed(run, *stat)) {
                // Those that it is inside come first, even if the log names them only at their end.
                let holders: Vec<_> =
                    history.holders(run).take_while(|holder| !is_shown[holder.index]).collect();
                for holder in holders.into_iter().rev() {
                    is_shown[holder.index] = true;
                    listed.push(Listed::Pass(holder, None));
                }
                if !is_shown[run.index] || !stat.is_empty() {
                    listed.push(Listed::Pass(run, Some(stat)));
                }
                is_shown[run.index] |= run.suspects.is_empty();
            }
            if stat.is_some() && !run.remarks.is_empty() {
                let unit = spell_unit(run, caption_name);
                listed.extend(text(
                    &run.remarks,
                    &format!("Remarks of {} {} on {unit}", run.index, run.pass),
                ));
            }
            if stat.is_some() || !picks_passes {
                listed.extend(text(&run.other, "Other output"));
            }
        }
        listed
    }

    pub fn summary(&self) -> String {
        let [mut first, mut changed, mut idle, mut unattributed] = [0; 4];
        for (run, stat) in self.selection.runs() {
            *match () {
                () if !run.suspects.is_empty() => &mut unattributed,
                () if !self.selection.has_changed(run, stat) => &mut idle,
                () if self.selection.is_first_dump(run) => &mut first,
                () => &mut changed,
            } += 1;
        }
        let (total, ran) = (
            self.selection.history.runs.last().map_or(0, |last| last.index),
            first + changed + idle,
        );
        let of = if ran < total { format!("{} of ", with_commas(ran)) } else { String::new() };
        // A pass that is among the suspects may well have changed something.
        let nothing = if unattributed > 0 { "show no change" } else { "changed nothing" };
        let mut summary =
            format!("{of}{}: {changed} changed the IR, {idle} {nothing}", counted(total, "pass"));
        summary += if self.options.all { "" } else { " (hidden)" };
        for (count, noun) in [(first, "first dump"), (unattributed, "unattributed change")] {
            summary.extend((count > 0).then(|| format!(", {}", counted(count, noun))));
        }
        summary
    }

    /// A run that is listed only for those inside it has no `stat`.
    fn caption(&self, digits: usize, run: &Run, stat: Option<Stat>) -> Caption {
        let is_idle = stat.is_none_or(|stat| !self.selection.has_changed(run, stat));
        let look = match () {
            () if !run.suspects.is_empty() => Look::Note,
            () if is_idle => Look::Faint,
            () => Look::Strong,
        };
        let mut caption = vec![
            (
                format!(
                    "{:>digits$}  {}",
                    run.index,
                    "· ".repeat(self.selection.history.holders(run).count())
                ),
                Some(Look::Faint),
            ),
            (run.pass.clone(), Some(look)),
        ];
        if !run.unit.is_empty() {
            caption.extend([
                (" on ".into(), Some(Look::Faint)),
                (spell_unit(run, caption_name), is_idle.then_some(Look::Faint)),
            ]);
        }
        let is_counted =
            |stat: &Stat| !self.selection.is_first_dump(run) && (is_idle || !stat.is_empty());
        caption.extend(stat.filter(is_counted).into_iter().flat_map(Stat::caption));
        caption.extend(
            self.remark(run, stat, 3).map(|remark| (format!("  {remark}"), Some(Look::Faint))),
        );
        caption
    }

    /// What counts cannot say of a run. It names up to `most` suspects.
    pub fn remark(&self, run: &Run, stat: Option<Stat>, most: usize) -> Option<String> {
        match stat? {
            stat if self.selection.is_first_dump(run) => {
                Some(format!("first dump, {}", counted(stat.added, "line")))
            }
            stat if stat.is_empty() && self.selection.has_changed(run, stat) => {
                Some("changed the IR; the log does not show how".into())
            }
            _ => (!run.suspects.is_empty()).then(|| suspects(&run.suspects, most)),
        }
    }

    fn changes(&'a self, run: &'a Run) -> Vec<Item<'a>> {
        let mut items = Vec::new();
        if run.suspects.len() > 3 {
            items.push(Item::remark(
                &format!("Made {}.", suspects(&run.suspects, usize::MAX)),
                Look::Faint,
            ));
        }
        if let Some(first) =
            self.selection.changes(run).next().filter(|_| self.selection.is_first_dump(run))
        {
            let parts = Part::in_order(
                self.selection
                    .changes(run)
                    .flat_map(|change| self.selection.parts(change, Side::New))
                    .collect(),
            );
            let largest = parts.last().map_or(0, |last| last.last_line(&first.modules.new.source));
            return vec![Lines { module: &first.modules.new, options: self.options }.table(
                parts,
                largest,
                &self.marks,
                None,
            )];
        }
        // The heading names the function already, if there is just one.
        let named = if let [only] = &run.functions[..] { only } else { "" };
        for change in self.selection.changes(run) {
            items.push(Item::Later(Box::new(move || {
                let hunks = Hunks {
                    comparison: self.selection.compare(change).into(),
                    options: self.options,
                    marks: &self.marks,
                    in_log: Some(InLog {
                        scope: ptr::from_ref(change).addr() as u64,
                        ..InLog::default()
                    }),
                };
                hunks.items((change.owner.is_none() && !run.unit.is_empty()).then_some(named))
            })));
        }
        items
    }
}

/// The names that a value has through the log, in each function that defines it.
#[cfg(feature = "reports")]
fn follow(history: &History, options: &Options, name: &str) -> Vec<(Interval, String)> {
    let tracks = history.tracks(&options.functions).unwrap_or_default();
    let mut names: Vec<_> = tracks
        .iter()
        .filter(|track| !track.is_ambiguous)
        .flat_map(|track| track.follow(name))
        .collect();
    names.sort();
    names
}

#[cfg(not(feature = "reports"))]
fn follow(_: &History, _: &Options, _: &str) -> Vec<(Interval, String)> {
    Vec::new()
}

/// Names up to `most` of them.
fn suspects(passes: &[String], most: usize) -> String {
    match passes {
        [first @ .., last] if (2..=most).contains(&passes.len()) => {
            format!("by {} or {last}", first.join(", "))
        }
        [only] => format!("by {only}"),
        _ => format!("by one or more of {}", counted(passes.len(), "pass")),
    }
}

/// What a run ran on, with the names of its first few functions spelt another way.
fn spell_unit(run: &Run, spell: fn(&str) -> String) -> String {
    run.functions
        .iter()
        .take(8)
        .fold(run.unit.clone(), |unit, name| unit.replace(name, &spell(name)))
}
