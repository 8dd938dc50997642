//! Shows a comparison, unified or side by side.

use std::ops::Range;

use super::{Compared, Comparison, NEW, OLD, emphasis::edits, sequences::gaps};
use crate::{
    sheet::{Line, Look, Row, Sheet, Table, counted},
    structure::{indentation, offset_in},
    symbols::{Symbols, caption_name},
    view::Options,
};

#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub context: usize,
    pub is_side_by_side: bool,
    pub is_numbered: bool,
    pub columns: usize,
    /// Whether, in HTML, a run of unchanged lines is there to be opened.
    pub expands: bool,
}

impl Layout {
    pub fn of(options: &Options) -> Self {
        Self {
            context: options.common.context.unwrap_or(3),
            is_side_by_side: options.diff.side_by_side,
            is_numbered: options.common.number,
            columns: options.diff.width.map_or(160, usize::from),
            expands: false,
        }
    }
}

/// A notebook output keeps this much of its room for changes, and spends none of it on unchanged runs.
const ROOM_FOR_CHANGES: usize = 1_500_000;

/// One line on either side or both, by its index in the section.
#[derive(Clone, Default)]
struct Entry {
    lines: [Option<usize>; 2],
    is_change: bool,
    emphasis: [Vec<Range<usize>>; 2],
}

impl<'a> Comparison<'a> {
    /// Draws each section that changed, under its name, unless that is the `heading` above already.
    pub fn draw(&self, sheet: &mut Sheet<'a>, layout: Layout, heading: Option<&str>) {
        let has_functions = self.sections.iter().any(|section| section.name.is_some());
        let mut symbols = sheet.is_html().then(Symbols::default);
        for section in self.sections.iter().filter(|section| !section.stat().is_empty()) {
            if sheet.is_full() {
                return;
            }
            let mut body =
                |sheet: &mut Sheet<'a>| self.draw_section(sheet, section, layout, &mut symbols);
            if section
                .name
                .map_or(!has_functions && heading.is_none(), |name| Some(name) == heading)
            {
                body(sheet);
                continue;
            }
            let mut caption =
                vec![(if sheet.is_html() { "" } else { "@@ " }.into(), Some(Look::Faint))];
            caption.push((
                section.name.map_or("Outside functions".into(), caption_name),
                Some(Look::Strong),
            ));
            caption.extend(section.stat().caption());
            if heading.is_none() {
                sheet.blank_line();
            }
            sheet.fold(&caption, true, body);
        }
    }

    fn draw_section(
        &self,
        sheet: &mut Sheet<'a>,
        section: &Compared<'a>,
        layout: Layout,
        symbols: &mut Option<Symbols>,
    ) {
        let largest =
            section.lines.iter().filter_map(|lines| lines.last()).map(|line| line.number).max();
        let panes = 1 + usize::from(layout.is_side_by_side);
        let table =
            Table { panes, has_signs: true, columns: layout.columns, ..Table::new(self.language) };
        let table = if layout.is_numbered {
            table.numbered(2 / panes, largest.unwrap_or(0))
        } else {
            table
        };
        let mut draw = |sheet: &mut Sheet<'a>, entries: &[Entry]| {
            let mut rows = entries
                .chunk_by(|a, b| a.is_change && b.is_change)
                .flat_map(|run| self.rows(section, run, layout));
            sheet.table(
                table,
                &mut rows.by_ref().map(|mut row| {
                    symbols.iter_mut().for_each(|symbols| symbols.explain(&mut row.line));
                    row
                }),
            );
        };

        let entries = self.entries(section);
        let (mut shown, mut start) = (0, 0);
        for run in entries.chunk_by(|a, b| a.is_change == b.is_change) {
            let end = start + run.len();
            let after_change = if start == 0 { 0 } else { start.saturating_add(layout.context) };
            let before_change =
                if end == entries.len() { end } else { end.saturating_sub(layout.context) };
            // Saying that one line is folded would take as much room as the line.
            if !run[0].is_change && after_change.saturating_add(1) < before_change {
                if shown < after_change {
                    draw(sheet, &entries[shown..after_change]);
                }
                let folded = &entries[after_change..before_change];
                let count = counted(folded.len(), "unchanged line");
                if layout.expands
                    && sheet.is_html()
                    && sheet.room().is_none_or(|room| room > ROOM_FOR_CHANGES + folded.len() * 400)
                {
                    sheet.flush_fold(&count, |sheet| draw(sheet, folded));
                } else {
                    sheet.remark(format!(" ⋯ {count}"), Look::Faint);
                }
                shown = before_change;
            }
            start = end;
        }
        if shown < entries.len() {
            draw(sheet, &entries[shown..]);
        }
    }

    fn entries(&self, section: &Compared) -> Vec<Entry> {
        let line = |side: usize, key: usize| section.keys[side][key].line as usize;
        let mut entries = Vec::new();
        // A blank line is no change, but the new text's are shown.
        let mut next_new = 0;
        let mut push = |keys: [Option<usize>; 2], is_change, emphasis| {
            let lines = [OLD, NEW].map(|side| keys[side].map(|key| line(side, key)));
            if let Some(new) = lines[NEW] {
                entries.extend(
                    (next_new..new)
                        .map(|blank| Entry { lines: [None, Some(blank)], ..Entry::default() }),
                );
                next_new = new + 1;
            }
            entries.push(Entry { lines, is_change, emphasis });
        };
        let lengths = section.keys.each_ref().map(Vec::len);
        for (index, gap) in gaps(&section.pairs, lengths).enumerate() {
            let mut edits = edits(self, section, &gap).into_iter();
            let mut rest = gap.clone();
            loop {
                let edit = edits.next();
                // Lines with no counterpart face each other too, to save room.
                let mut alone = [OLD, NEW].map(|side| {
                    rest[side].start..edit.as_ref().map_or(rest[side].end, |edit| edit.keys[side])
                });
                while alone.iter().any(|range| !range.is_empty()) {
                    push(alone.each_mut().map(Iterator::next), true, <_>::default());
                }
                let Some(edit) = edit else { break };
                push(edit.keys.map(Some), true, edit.changed);
                [rest[OLD].start, rest[NEW].start] = edit.keys.map(|key| key + 1);
            }
            if let Some(pair) = section.pairs.get(index) {
                push(pair.map(|key| Some(key as usize)), false, <_>::default());
            }
        }
        entries
    }

    /// The rows for one unchanged line, or for a run of changes.
    fn rows(&self, section: &Compared<'a>, run: &[Entry], layout: Layout) -> Vec<Row<'a>> {
        let number = |entry: &Entry, side: usize| {
            entry.lines[side].map_or(0, |index| section.lines[side][index].number)
        };
        let row = |entry: &Entry, side: usize| {
            let mut line = section.lines[side][entry.lines[side]?].clone();
            let (look, token) =
                [(Look::RemovedLine, Look::RemovedToken), (Look::AddedLine, Look::AddedToken)]
                    [side];
            entry.emphasis[side].iter().for_each(|range| line.accent(range.clone(), token));
            if layout.is_side_by_side && !self.is_exact {
                // Compilers push their own comments far to the right, where a pane has no room.
                let essence = (self.language.structure().essence)(&line.text);
                let end = offset_in(&line.text, essence) + essence.len();
                let padding = end..end + indentation(&line.text[end..]);
                line.replace(&[(padding.clone(), "  ")][..usize::from(padding.len() > 2)]);
            }
            let is_unended =
                std::mem::take(&mut line.is_unended) && self.is_exact && entry.is_change;
            let numbers = match (layout.is_side_by_side, entry.is_change) {
                (true, _) => [line.number, 0],
                (_, is_change) => [OLD, NEW]
                    .map(|which| if is_change && which != side { 0 } else { number(entry, which) }),
            };
            Some((Row { line, numbers, look: entry.is_change.then_some(look) }, is_unended))
        };
        let unended = || Row::from(Line::remark("\\ No line break at the end".into(), Look::Faint));
        let mut rows = Vec::new();
        if layout.is_side_by_side {
            for entry in run {
                let [(left, left_unended), (right, right_unended)] =
                    [OLD, NEW].map(|side| row(entry, side).unwrap_or_default());
                rows.extend([left, right]);
                if left_unended != right_unended {
                    rows.extend(
                        [left_unended, right_unended]
                            .map(|is_unended| if is_unended { unended() } else { Row::default() }),
                    );
                }
            }
        } else {
            let sides = if run[0].is_change { OLD..=NEW } else { NEW..=NEW };
            for (row, is_unended) in
                sides.flat_map(|side| run.iter().filter_map(move |entry| row(entry, side)))
            {
                rows.push(row);
                rows.extend(is_unended.then(unended));
            }
        }
        rows
    }
}
