//! The view of a history: the passes in order, each of which opens to its diff.

use std::ops::Range;

use super::{
    Options,
    hunks::Hunks,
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
    pub selection: Selection<'a>,
    options: &'a Options,
    marks: Marks<'a>,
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
        Ok(Self { selection, options, marks })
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
        let picks_passes = !self.options.passes.is_empty()
            || self.options.adding.is_some()
            || self.options.removing.is_some();

        let mut items = vec![Item::remark(&self.summary(), Look::Faint)];
        items.extend(
            self.selection.emptiness.iter().chain(&history.ending).cloned().map(Item::Notice),
        );
        history
            .preamble
            .iter()
            .filter(|_| !picks_passes)
            .for_each(|other| self.push_other(&mut items, other, "Other output"));
        let mut is_shown = vec![false; total + 1];
        for (run, stat) in history.runs.iter().zip(&self.selection.stats) {
            if let Some(stat) = stat.filter(|stat| self.is_listed(run, *stat)) {
                // Those that it is inside come first, even if the log names them only at their end.
                let holders: Vec<_> =
                    history.holders(run).take_while(|holder| !is_shown[holder.index]).collect();
                for holder in holders.into_iter().rev() {
                    is_shown[holder.index] = true;
                    items.push(entry(holder, None));
                }
                if !is_shown[run.index] || !stat.is_empty() {
                    items.push(entry(run, Some(stat)));
                }
                is_shown[run.index] |= run.suspects.is_empty();
            }
            for remarks in run.remarks.iter().filter(|_| stat.is_some()) {
                let title = format!(
                    "Remarks of {} {} on {}",
                    run.index,
                    run.pass,
                    spell_unit(run, caption_name)
                );
                self.push_other(&mut items, remarks, &title);
            }
            for other in run.other.iter().filter(|_| stat.is_some() || !picks_passes) {
                self.push_other(&mut items, other, "Other output");
            }
        }
        vec![Item::Frame(items)]
    }

    fn summary(&self) -> String {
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
        let remark = match stat {
            None => return caption,
            Some(stat) if self.selection.is_first_dump(run) => {
                format!("first dump, {}", counted(stat.added, "line"))
            }
            Some(stat) if stat.is_empty() && !is_idle => {
                "changed the IR; the log does not show how".into()
            }
            Some(stat) => {
                caption.extend(stat.caption());
                if run.suspects.is_empty() {
                    return caption;
                }
                suspects(&run.suspects, 3)
            }
        };
        caption.push((format!("  {remark}"), Some(Look::Faint)));
        caption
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
                    is_of_log: true,
                };
                hunks.items((change.owner.is_none() && !run.unit.is_empty()).then_some(named))
            })));
        }
        items
    }

    fn push_other(&self, items: &mut Vec<Item<'a>>, range: &Range<usize>, title: &str) {
        let text = self.selection.history.log[range.clone()].trim_matches(['\r', '\n']);
        if !text.trim().is_empty() {
            let caption = vec![(
                format!("{title}, {}", counted(text.line_count(), "line")),
                Some(Look::Note),
            )];
            let body = Box::new(move || vec![Item::plain_text(text.lines().map(Into::into))]);
            items.extend([
                Item::Space,
                Item::Fold(Fold { caption, is_open: text.len() <= LONGEST_OPEN_TEXT, body }),
            ]);
        }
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
