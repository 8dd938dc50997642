//! The view of a history: the passes in order, each of which opens to its diff.

use std::ops::Range;

use foldhash::HashSet;

use super::{Change, Excerpt, History, Run, Step, Unit};
use crate::{
    Error, Stat,
    diff::{Comparison, Layout, Rules},
    error::{did_you_mean, near_names, some_of},
    listing::{Listing, pick},
    sheet::{Caption, Look, Sheet, counted},
    symbols::{caption_name, readable},
    view::Options,
};

pub(crate) struct Report<'a> {
    history: &'a History,
    options: &'a Options,
    /// The functions that were asked for, if any were.
    picked: Option<HashSet<&'a str>>,
    /// What each run changed, or `None` if it is filtered out.
    stats: Vec<Option<Stat>>,
}

/// About how much HTML a pass's heading and a changed line take.
const HTML_PER_PASS: usize = 450;
const HTML_PER_LINE: usize = 700;

/// Longer text between dumps is folded.
const LONGEST_OPEN_TEXT: usize = 2000;

impl<'a> Report<'a> {
    pub fn new(history: &'a History, options: &'a Options) -> Result<Self, Error> {
        let mut report = Self {
            history,
            options,
            picked: picked_functions(history, options)?,
            stats: Vec::new(),
        };
        let wanted: Vec<_> = options.passes.passes.iter().map(|name| comparable(name)).collect();
        let matches = |wanted: &String, index: usize, run: &Run| {
            wanted.parse().map_or_else(
                |_| comparable(&run.pass).contains(wanted),
                |number: usize| number == index,
            )
        };
        for (name, wanted) in options.passes.passes.iter().zip(&wanted) {
            if !(1..).zip(&history.runs).any(|(index, run)| matches(wanted, index, run)) {
                return Err(no_such_pass(history, name));
            }
        }
        let stat = |(index, run): (usize, &Run)| {
            let is_named = (wanted.is_empty()
                || wanted.iter().any(|wanted| matches(wanted, index, run)))
                && report.adds_text(run);
            let is_about =
                run.functions.is_empty() || run.functions.iter().any(|name| report.is_picked(name));
            let stat: Stat = report
                .changes(run)
                .filter(|change| is_named && !change.is_summary)
                .map(|change| report.stat(change))
                .sum();
            (is_named && (is_about || !stat.is_empty())).then_some(stat)
        };
        report.stats = (1..).zip(&history.runs).map(stat).collect();
        Ok(report)
    }

    pub fn steps(&self) -> Vec<Step> {
        let step = |(index, run, stat): (usize, &Run, Stat)| Step {
            index,
            pass: run.pass.clone(),
            unit: if self.options.common.demangle {
                spell_unit(run, |name| readable(name).into())
            } else {
                run.unit.clone()
            },
            stat,
        };
        self.listed().map(step).collect()
    }

    pub fn draw(&self, sheet: &mut Sheet<'a>) {
        let mut listed = self.listed().peekable();
        let mut to_come = self.listed().count();
        let is_alone = to_come == 1;
        let (digits, mut left_out) = (self.history.runs.len().to_string().len(), 0);
        sheet.frame(|sheet| {
            sheet.remark(self.summary(), Look::Faint);
            if let Some(ending) = self.history.ending.as_ref().filter(|_| sheet.is_html()) {
                sheet.remark(ending, Look::Note);
            }
            self.draw_other(sheet, &self.history.preamble);
            for (index, run) in (1..).zip(&self.history.runs) {
                if let Some((_, _, stat)) = listed.next_if(|(next, ..)| *next == index) {
                    to_come -= 1;
                    let caption = self.caption(format!("{index:>digits$}  "), run, stat);
                    // In a notebook, every pass is listed before any gets its diff.
                    let needed = to_come * HTML_PER_PASS + (stat.added + stat.removed) * HTML_PER_LINE;
                    let fits = !sheet.is_html() || sheet.room().is_none_or(|room| room > needed + 20_000);
                    if stat.is_empty() || !fits {
                        left_out += usize::from(!stat.is_empty());
                        sheet.empty_fold(&caption);
                    } else {
                        sheet.blank_line();
                        sheet.fold(&caption, is_alone, |sheet| self.draw_changes(sheet, run));
                    }
                }
                run.other.iter().for_each(|other| self.draw_other(sheet, other));
            }
            if left_out > 0 {
                let diffs = counted(left_out, "diff");
                sheet.remark(format!("{diffs} left out, since a notebook output holds 2 MB. Narrow the view with --function or --pass."), Look::Note);
            }
            if let Some(ending) = self.history.ending.as_ref().filter(|_| !sheet.is_html()) {
                sheet.blank_line();
                sheet.remark(ending, Look::Note);
            }
        });
    }

    fn summary(&self) -> String {
        let ran = self.stats.iter().flatten().count();
        let (first, changed): (Vec<_>, Vec<_>) = self
            .listed()
            .filter(|(.., stat)| !stat.is_empty())
            .partition(|(_, run, _)| self.is_first_dump(run));
        let hidden = if self.options.passes.all { "" } else { " (hidden)" };
        let idle = ran - first.len() - changed.len();
        let first = if first.is_empty() {
            String::new()
        } else {
            format!(", {}", counted(first.len(), "first dump"))
        };
        format!(
            "{}: {} changed the IR, {idle} changed nothing{hidden}{first}",
            counted(ran, "pass"),
            changed.len()
        )
    }

    /// The runs to list, each with its number.
    fn listed(&self) -> impl Iterator<Item = (usize, &'a Run, Stat)> {
        let runs = (1..).zip(&self.history.runs).zip(&self.stats);
        runs.filter_map(|((index, run), stat)| Some((index, run, (*stat)?)))
            .filter(|(.., stat)| self.options.passes.all || !stat.is_empty())
    }

    /// Whether a run leaves more of the text that was asked for than it found.
    fn adds_text(&self, run: &Run) -> bool {
        let Some(wanted) = &self.options.passes.adding else { return true };
        let count = |excerpt: &Excerpt| {
            excerpt.texts().map(|text| text.matches(wanted).count()).sum::<usize>()
        };
        self.changes(run)
            .any(|change| !change.is_summary && count(&change.new) > count(&change.old))
    }

    fn is_picked(&self, function: &str) -> bool {
        self.picked.as_ref().is_none_or(|picked| picked.contains(function))
    }

    fn changes<'r>(&self, run: &'r Run) -> impl Iterator<Item = &'r Change> {
        run.changes.iter().filter(|change| match &change.unit {
            Unit::Function(name) => self.is_picked(name),
            Unit::Outside => self.picked.is_none(),
            Unit::Text => true,
        })
    }

    fn compare<'c>(&self, change: &'c Change) -> Comparison<'c> {
        let rules = Rules { is_picking: self.picked.is_some(), ..Rules::of(self.options) };
        change.compare(rules, &|name| self.is_picked(name))
    }

    fn stat(&self, change: &Change) -> Stat {
        let is_narrowed = matches!(change.unit, Unit::Text) && self.picked.is_some();
        if is_narrowed || Rules::of(self.options) != Rules::default() {
            self.compare(change).stat()
        } else {
            change.stat
        }
    }

    fn is_first_dump(&self, run: &Run) -> bool {
        self.changes(run).next().is_some() && self.changes(run).all(Change::is_first_dump)
    }

    fn caption(&self, number: String, run: &Run, stat: Stat) -> Caption {
        let look = if stat.is_empty() { Look::Faint } else { Look::Strong };
        let mut caption = vec![(number, Some(Look::Faint)), (run.pass.clone(), Some(look))];
        if !run.unit.is_empty() {
            let unit = spell_unit(run, caption_name);
            caption.extend([
                (" on ".into(), Some(Look::Faint)),
                (unit, stat.is_empty().then_some(Look::Faint)),
            ]);
        }
        match self.is_first_dump(run) {
            true => caption.push((
                format!("  first dump, {}", counted(stat.added, "line")),
                Some(Look::Faint),
            )),
            false => caption.extend(stat.caption()),
        }
        caption
    }

    fn draw_changes(&self, sheet: &mut Sheet<'a>, run: &'a Run) {
        run.caveat.into_iter().for_each(|caveat| sheet.remark(caveat, Look::Faint));
        if let Some(first) = self.changes(run).next().filter(|_| self.is_first_dump(run)) {
            let mut parts: Vec<_> =
                self.changes(run).flat_map(|change| change.new.parts.clone()).collect();
            parts.retain(|part| !part.bytes.is_empty());
            parts.sort_by_key(|part| part.bytes.start);
            return Listing::draw_excerpt(sheet, &first.new.code, &parts, self.options);
        }
        let layout = Layout::of(self.options);
        // The heading names the function already, if there is just one.
        let named =
            run.functions.first().filter(|_| run.functions.len() == 1).map_or("", |name| name);
        for change in self.changes(run) {
            let draw = |sheet: &mut Sheet<'a>| {
                self.compare(change).draw(
                    sheet,
                    layout,
                    (!matches!(change.unit, Unit::Text)).then_some(named),
                )
            };
            if !change.is_summary {
                draw(sheet);
            } else {
                sheet.fold(
                    &vec![(
                        "The whole function, before and after these loop passes".into(),
                        Some(Look::Faint),
                    )],
                    false,
                    draw,
                );
            }
        }
    }

    fn draw_other(&self, sheet: &mut Sheet<'a>, range: &Range<usize>) {
        let text = self.history.log[range.clone()].trim_matches(['\r', '\n']);
        if !text.trim().is_empty() {
            let caption = vec![(
                format!("Other output, {}", counted(text.lines().count(), "line")),
                Some(Look::Note),
            )];
            sheet.blank_line();
            sheet.fold(&caption, text.len() <= LONGEST_OPEN_TEXT, |sheet| {
                sheet.plain_text(&mut text.lines().map(String::from))
            });
        }
    }
}

fn picked_functions<'a>(
    history: &'a History,
    options: &Options,
) -> Result<Option<HashSet<&'a str>>, Error> {
    if options.common.functions.is_empty() {
        return Ok(None);
    }
    let changed =
        history.runs.iter().flat_map(|run| &run.changes).filter_map(|change| match &change.unit {
            Unit::Function(name) => Some(name),
            _ => None,
        });
    let names = distinct(
        changed.chain(history.runs.iter().flat_map(|run| &run.functions)).map(|name| &**name),
    );
    let picked = pick(&names, &options.common.functions)?;
    Ok(Some(
        names
            .into_iter()
            .zip(picked)
            .filter_map(|(name, is_picked)| is_picked.then_some(name))
            .collect(),
    ))
}

fn no_such_pass(history: &History, name: &str) -> Error {
    let known = distinct(history.runs.iter().map(|run| &*run.pass));
    // A part of a name picks a pass, so a misspelt part should be mended too.
    let words = known.iter().flat_map(|pass| {
        let starts = pass.match_indices(char::is_uppercase).map(|(start, _)| &pass[start..]);
        starts.map(|rest| {
            &rest[..rest
                .match_indices(|c: char| !c.is_lowercase())
                .nth(1)
                .map_or(rest.len(), |(end, _)| end)]
        })
    });
    let hint = did_you_mean(&near_names(name, known.iter().copied().chain(words)))
        .unwrap_or_else(|| format!("there are {}", some_of(&known)));
    Error::OutOfRange(format!("no pass matches `{name}`; {hint}"))
}

/// What a run ran on, with the names of its first few functions spelt another way.
fn spell_unit(run: &Run, spell: fn(&str) -> String) -> String {
    run.functions
        .iter()
        .take(8)
        .fold(run.unit.clone(), |unit, name| unit.replace(&**name, &spell(name)))
}

/// So that `loop-vectorize` finds `LoopVectorizePass`.
fn comparable(pass: &str) -> String {
    pass.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = HashSet::default();
    names.filter(|name| seen.insert(*name)).collect()
}
