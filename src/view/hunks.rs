//! The changes of a comparison, unified or side by side.

use std::{ops::Range, rc::Rc};

use super::{
    Options,
    links::{Lineage, paired},
    marks::{Marks, pull_comment_in},
    source::Latest,
};
use crate::{
    analysis::diff::{Compared, Comparison, Entry, Stat},
    base::{
        Side, Sides,
        text::{Text, mix},
    },
    model::{Keys, Line, Look, symbols::distinct_captions},
    page::{Caption, Fold, Item, Row, Signs, Table},
};

#[derive(Clone)]
pub(super) struct Hunks<'a> {
    pub comparison: Rc<Comparison<'a>>,
    pub options: &'a Options,
    pub marks: &'a Marks<'a>,
    /// In a log, both sides have lines that a mark can name, and a function is more or less
    /// indented from one dump to the next.
    pub in_log: Option<InLog<'a>>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct InLog<'a> {
    /// Sets the local names of one step apart from those of the others.
    pub scope: u64,
    /// Only the explorer has room for unchanged lines.
    pub is_explored: bool,
    pub lineages: Sides<Lineage<'a>>,
}

impl InLog<'_> {
    /// A report shows many dumps at once, and `!7` may mean something else in each.
    fn salt(self) -> u64 {
        if self.is_explored { 0 } else { self.scope }
    }
}

/// A section, line by line.
struct Laid {
    index: usize,
    entries: Vec<Entry>,
    keys: Option<Sides<Keys>>,
}

impl Stat {
    pub(super) fn caption(self) -> Caption {
        let look = |count, look| Some(if count > 0 { look } else { Look::Faint });
        vec![
            (format!("  +{}", self.added), look(self.added, Look::Added)),
            (format!(" -{}", self.removed), look(self.removed, Look::Removed)),
        ]
    }
}

impl<'a> Hunks<'a> {
    /// Each section that changed, under its name, unless that is the `heading` above already.
    pub fn items(&self, heading: Option<&str>) -> Vec<Item<'a>> {
        let sections = &self.comparison.sections;
        let has_functions = sections.iter().any(|section| section.name.is_some());
        let is_shown = |(_, section): &(usize, &Compared)| {
            let has_mark =
                |side| section.bodies[side].lines.iter().any(|line| self.has_mark(line, side));
            !section.stat().is_empty()
                || self.options.has_marks() && Side::BOTH.into_iter().any(has_mark)
        };
        let shown: Vec<_> = sections.iter().enumerate().filter(is_shown).collect();
        let names = shown.iter().map(|(_, section)| section.name.unwrap_or("Outside functions"));
        let (names, mut items) = (distinct_captions(&Vec::from_iter(names)), Vec::new());
        for ((index, section), name) in shown.into_iter().zip(names) {
            let hunks = self.clone();
            let body = Box::new(move || hunks.section(index));
            if section
                .name
                .map_or(!has_functions && heading.is_none(), |name| Some(name) == heading)
            {
                items.push(Item::Later(body));
                continue;
            }
            let mut caption = vec![(name, Some(Look::Strong))];
            caption.extend(section.stat().caption());
            items.extend(heading.is_none().then_some(Item::Space));
            items.push(Item::Hunk(Fold { caption, is_open: true, body }));
        }
        items
    }

    fn has_mark(&self, line: &Line, side: Side) -> bool {
        self.marks.is_on(
            line,
            self.comparison.modules[side].structure(),
            self.in_log.is_some() || side == Side::New,
        )
    }

    fn lay(&self, index: usize) -> Laid {
        let (comparison, log) = (&self.comparison, self.in_log.unwrap_or_default());
        let section = &comparison.sections[index];
        let keys = (self.marks.links.is_on.get() && !comparison.rules.is_exact).then(|| {
            paired(comparison, section, mix(log.scope, index as u64), log.salt(), log.lineages)
        });
        Laid { index, entries: comparison.entries(section), keys }
    }

    /// The keys of the names on the lines that changed.
    #[cfg(feature = "pages")]
    pub fn touched(&self, index: usize) -> Vec<u64> {
        let (laid, mut keys) = (self.lay(index), Vec::new());
        for (entry, side) in laid
            .entries
            .iter()
            .filter(|own| own.is_change)
            .flat_map(|own| Side::BOTH.map(|side| (own, side)))
        {
            let accents = self.linked(&laid, entry, side).into_iter().flat_map(|line| line.accents);
            keys.extend(accents.filter_map(|accent| Some(accent.kind.link()?.key)));
        }
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    /// The line on one side of an entry, with its names linked.
    fn linked(&self, laid: &Laid, entry: &Entry, side: Side) -> Option<Line<'a>> {
        let (body, at) = (&self.comparison.sections[laid.index].bodies[side], entry.lines[side]?);
        let mut line = body.lines[at].clone();
        match (&laid.keys, body.instructions.binary_search_by_key(&at, |own| own.line as usize)) {
            (Some(keys), Ok(own)) => {
                keys[side].link(&mut line, &body.instructions[own], self.comparison.names(side))
            }
            (Some(_), Err(_)) => {}
            (None, _) => {
                let (module, log) =
                    (self.comparison.modules[side], self.in_log.unwrap_or_default());
                self.marks.links.link(
                    module,
                    &mut line,
                    &|_| mix(log.scope, laid.index as u64),
                    log.salt(),
                );
            }
        }
        Some(line)
    }

    pub fn section(&self, index: usize) -> Vec<Item<'a>> {
        let (section, laid) = (&self.comparison.sections[index], Rc::new(self.lay(index)));
        let entries = &laid.entries;
        let is_marked = |entry: &Entry, side| {
            entry.lines[side]
                .is_some_and(|line| self.has_mark(&section.bodies[side].lines[line], side))
        };
        let are_wanted: Vec<_> = entries
            .iter()
            .map(|entry| {
                entry.is_change
                    || is_marked(entry, Side::New)
                    || self.in_log.is_some() && is_marked(entry, Side::Old)
            })
            .collect();

        let context = self.options.context.unwrap_or(3);
        let (mut items, mut shown, mut start) = (Vec::new(), 0, 0);
        for run in are_wanted.chunk_by(|a, b| a == b) {
            let end = start + run.len();
            let after_change = if start == 0 { 0 } else { start.saturating_add(context) };
            let before_change =
                if end == entries.len() { end } else { end.saturating_sub(context) };
            // Saying that one line is folded would take as much room as the line.
            if !run[0] && after_change.saturating_add(1) < before_change {
                items
                    .extend((shown < after_change).then(|| self.table(&laid, shown..after_change)));
                let (hunks, laid) = (self.clone(), laid.clone());
                let folded = move || vec![hunks.table(&laid, after_change..before_change)];
                items.push(Item::Unchanged(
                    before_change - after_change,
                    if self.in_log.is_some_and(|log| !log.is_explored) {
                        None
                    } else {
                        Some(Box::new(folded))
                    },
                ));
                shown = before_change;
            }
            start = end;
        }
        items.extend((shown < entries.len()).then(|| self.table(&laid, shown..entries.len())));
        items
    }

    fn table(&self, laid: &Rc<Laid>, mut range: Range<usize>) -> Item<'a> {
        let (bodies, options) = (&self.comparison.sections[laid.index].bodies, self.options);
        let largest =
            Side::BOTH.map(|side| bodies[side].lines.last().map_or(0, |line| line.number));
        let panes = 1 + usize::from(options.side_by_side);
        let table = Table {
            panes,
            signs: Signs::Always,
            columns: options.width.map_or(160, usize::from),
            ..Table::new(&self.comparison.modules.new.language)
        };
        let table =
            table.numbered(if options.number { 2 / panes } else { 0 }, largest[0].max(largest[1]));
        let (hunks, laid, mut latest) = (self.clone(), laid.clone(), Sides::default());
        let runs = std::iter::from_fn(move || {
            let run =
                laid.entries[range.clone()].chunk_by(|a, b| a.is_change && b.is_change).next()?;
            range.start += run.len();
            Some(hunks.rows(&laid, run, &mut latest))
        });
        Item::Table(table, Box::new(runs.flatten()))
    }

    /// The rows for one unchanged line, or for a run of changes.
    fn rows(&self, laid: &Laid, run: &[Entry], latest: &mut Sides<Latest>) -> Vec<Row<'a>> {
        let unended = || Row::from(Line::remark("\\ No line break at the end".into(), Look::Faint));
        // One pane has one line of source in force, whichever side it came from.
        let mut above = |row: &Row, side: Side| {
            let pane = if self.options.side_by_side { side } else { Side::New };
            self.marks
                .above(self.comparison.modules[side], row.line.number, &mut latest[pane])
                .map(|line| Row { origin: row.origin, ..line.into() })
        };
        let mut rows = Vec::new();
        if self.options.side_by_side {
            for entry in run {
                let [(left, left_unended), (right, right_unended)] =
                    Side::BOTH.map(|side| self.row(laid, entry, side).unwrap_or_default());
                let sources = [above(&left, Side::Old), above(&right, Side::New)];
                if sources.iter().any(Option::is_some) {
                    rows.extend(sources.map(Option::unwrap_or_default));
                }
                rows.extend([left, right]);
                if left_unended != right_unended {
                    rows.extend(
                        [left_unended, right_unended]
                            .map(|is_unended| if is_unended { unended() } else { Row::default() }),
                    );
                }
            }
            return rows;
        }
        for side in &Side::BOTH[usize::from(!run[0].is_change)..] {
            for (row, is_unended) in run.iter().filter_map(|entry| self.row(laid, entry, *side)) {
                rows.extend(above(&row, *side));
                rows.push(row);
                rows.extend(is_unended.then(unended));
            }
        }
        rows
    }

    /// One side of an entry, and whether it must be said that it has no line break.
    fn row(&self, laid: &Laid, entry: &Entry, side: Side) -> Option<(Row<'a>, bool)> {
        let section = &self.comparison.sections[laid.index];
        let (structure, is_exact) =
            (self.comparison.modules[side].structure(), self.comparison.rules.is_exact);
        let lines =
            Sides::each(|side| entry.lines[side].map(|index| &section.bodies[side].lines[index]));
        let mut line = self.linked(laid, entry, side)?;
        let (look, token) = if side == Side::Old {
            (Look::RemovedLine, Look::RemovedToken)
        } else {
            (Look::AddedLine, Look::AddedToken)
        };
        for range in &entry.emphasis[side] {
            line.accent(range.clone(), token);
        }
        let is_counted = self.in_log.is_some() || side == Side::New;
        if is_counted {
            self.marks.underline_spans(&mut line);
        }
        // Two symbols that differ only in their hashes would look the same.
        let spelt = |line: &Line<'a>| {
            let mut line = line.clone();
            self.marks.spell(&mut line, structure);
            line.text
        };
        let may_look_alike = entry.is_change && self.comparison.rules.reading.demangles;
        if !(may_look_alike
            && lines.old.zip(lines.new).is_some_and(|(old, new)| spelt(old) == spelt(new)))
        {
            self.marks.spell(&mut line, structure);
        }
        if self.in_log.is_some() && section.name.is_some() {
            let margin =
                section.bodies[side].lines[0].text.indentation().min(line.text.indentation());
            line.crop(margin..line.text.len());
        }
        if self.options.side_by_side && !is_exact {
            pull_comment_in(&mut line, structure);
        }
        let is_unended = std::mem::take(&mut line.is_unended) && is_exact && entry.is_change;
        let mut row = self.marks.mark(line, structure, is_counted);
        row.origin = self.marks.origin(self.comparison.modules[side], row.line.number);
        if !self.options.side_by_side {
            row.numbers = Side::BOTH.map(|which| {
                lines[which]
                    .filter(|_| !entry.is_change || which == side)
                    .map_or(0, |line| line.number)
            });
        }
        if entry.is_change {
            // The line's own tint says which side it is, so a highlight goes on its text.
            if row.look.replace(look).is_some() {
                row.line.accent(row.line.text.indentation()..row.line.text.len(), Look::Underlined);
            }
        }
        Some((row, is_unended))
    }
}
