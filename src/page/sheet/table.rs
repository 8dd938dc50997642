//! Rows of lines, with their numbers and signs, in one pane or in two side by side.
//!
//! In HTML the numbers of one pane have a column of their own. An untrusted notebook drops `user-select`, and
//! only a column keeps them out of what is copied.

use super::{Cut, Pen, Sheet, attach};
use crate::{
    model::Look,
    page::{
        Row, Signs, Table,
        columns::width,
        render::{Tag, html},
    },
};

/// How much is highlighted at once. A block comment that straddles two batches is not seen whole.
const BATCH_BYTES: usize = 64 << 10;

/// A column of numbers comes before all its lines, so a table is held whole. Past this, another
/// one starts.
const TABLE_BYTES: usize = 8 << 20;

/// A line that does not fit is left out, unless it is longer than this.
const LONG_LINE: usize = 2000;

/// The markup so far: in HTML, the numbers and the lines.
#[derive(Default)]
struct Columns([String; 2]);

impl Columns {
    fn len(&self) -> usize {
        self.0.iter().map(String::len).sum()
    }
}

impl<'a> Sheet<'_> {
    pub(super) fn table(&mut self, mut table: Table<'a>, rows: &mut dyn Iterator<Item = Row<'a>>) {
        if self.is_full() {
            return;
        }
        if table.signs == Signs::ForHighlights && self.is_html() {
            table.signs = Signs::None;
        }
        let mut rows = table.with_comments(rows, self.has_looks()).peekable();
        self.start_line();
        let mut columns = Columns::default();
        while rows.peek().is_some() && self.progress.cut.is_none() && self.failure.is_none() {
            let (mut batch, mut bytes) = (Vec::new(), 0);
            while let Some(mut row) =
                rows.next_if(|_| bytes < BATCH_BYTES || batch.len() % table.panes > 0)
            {
                // One more byte than there is room for shows that the line was cut.
                let most = row
                    .line
                    .text
                    .ceil_char_boundary(self.room().map_or(usize::MAX, |room| room + 1));
                row.line.crop(0..most);
                if table.panes > 1 && !self.is_html() {
                    row.line.expand_tabs();
                }
                if self.is_html() {
                    self.symbols.explain(&mut row.line);
                }
                bytes += row.line.text.len() + 1;
                batch.push(row);
            }
            for pane in 0..table.panes {
                let lines =
                    batch.iter_mut().skip(pane).step_by(table.panes).map(|row| &mut row.line);
                self.pen.highlight(table.language, &mut lines.collect::<Vec<_>>());
            }
            for across in batch.chunks_mut(table.panes) {
                let number = across[across.len() - 1].line.number;
                if self.book.as_ref().is_some_and(|book| book.is_cut_before(number)) {
                    self.put(table, std::mem::take(&mut columns));
                }
                if let Some(book) = &mut self.book {
                    book.add(self.pen, table, across, &mut columns.0[1]);
                } else if !self.add(table, across, &mut columns) {
                    break;
                }
            }
            if rows.peek().is_some() && (!self.is_html() || columns.len() > TABLE_BYTES) {
                self.put(table, std::mem::take(&mut columns));
            }
        }
        self.put(table, columns);
    }

    /// Adds a row to each pane. Returns false if they do not fit.
    fn add(&mut self, table: Table, across: &mut [Row], columns: &mut Columns) -> bool {
        let ends = columns.0.each_ref().map(String::len);
        let room = self.room().map_or(usize::MAX, |room| room.saturating_sub(columns.len()));
        loop {
            let before = columns.len();
            match self.is_html() {
                true if table.panes > 1 => html_panes(self.pen, table, across, &mut columns.0[1]),
                true => html_row(self.pen, table, &across[0], columns),
                false => terminal_rows(self.pen, table, across, &mut columns.0[1]),
            }
            let size = columns.len() - before;
            if size <= room {
                let bytes = |row: &Row| row.line.text.len() + usize::from(!row.line.is_unended);
                self.progress.text_bytes += across.iter().map(bytes).sum::<usize>();
                self.is_mid_line = !self.is_html() && table.panes == 1 && across[0].line.is_unended;
                return self.progress.cut.is_none();
            }
            for (column, end) in columns.0.iter_mut().zip(ends) {
                column.truncate(end);
            }
            let line = &mut across[0].line;
            let is_mid_line = table.panes == 1 && line.text.len() > LONG_LINE && room > LONG_LINE;
            self.progress.cut = Some(Cut { line: line.number, is_mid_line });
            if !is_mid_line {
                return false;
            }
            let share = 0.98 * room as f64 / size as f64;
            line.crop(0..line.text.floor_char_boundary((line.text.len() as f64 * share) as usize));
            line.is_unended = true;
        }
    }

    fn put(&mut self, table: Table, Columns([numbers, lines]): Columns) {
        if self.book.is_some() {
            return self.put_piece(table, &lines);
        }
        let Some(painter) = self.pen.renderer.painter().filter(|_| self.is_html()) else {
            self.pending += &lines;
            return self.flush_if_large();
        };
        let margins = if self.is_framed { "margin:0;padding:0;font-size:13px" } else { html::BOX };
        let has_tints = lines.contains("display:block");
        let has_bars = self.is_framed && (has_tints || table.signs == Signs::Always);
        let Tag { open, close } = html::pre(
            &painter.theme,
            &[margins, if has_bars { ";padding-left:3px" } else { "" }].concat(),
        );
        let out = &mut self.pending;
        let (open, lines) = match table.panes {
            2 => (
                open.replace(
                    "white-space:pre;",
                    "white-space:pre-wrap;word-break:normal;overflow-wrap:anywhere;",
                ),
                lines,
            ),
            // Without this, a tint would stop where the first screenful of a long line does.
            _ if has_tints => (
                open,
                format!(r#"<span style="display:inline-block;min-width:100%">{lines}</span>"#),
            ),
            _ => (open, lines),
        };
        if numbers.is_empty() {
            out.extend([&*open, &lines, close]);
            return self.flush_if_large();
        }
        // JupyterLab would centre, stripe and pad a table. A cell with no width lets its lines scroll.
        const CELL: &str = "border:0;vertical-align:top;text-align:left;padding:0";
        let open_numbers = open
            .replace(r#"class="irview""#, r#"class="irview-numbers""#)
            .replace("overflow-x:auto", "overflow:visible");
        *out += r#"<table class="irview" style="width:100%;margin:0;table-layout:auto;border-collapse:collapse"><tr style="background:none">"#;
        *out += &format!(r#"<td style="{CELL};user-select:none">{open_numbers}"#);
        let start = out.len();
        *out += &numbers;
        self.pen.enclose(out, start, Look::Faint);
        *out += &format!(
            r#"{close}</td><td style="{CELL};width:100%;max-width:0">{open}{lines}{close}</td></tr></table>"#
        );
        self.flush_if_large();
    }
}

fn html_row(pen: &Pen, table: Table, row: &Row, Columns([numbers, lines]): &mut Columns) {
    let pen = pen.on(row.look);
    if table.numbers > 0 {
        numbers.extend([&*table.gutter(row), " \n"]);
    }
    let start = lines.len();
    sign(pen, table, row, lines);
    pen.line(lines, &row.line, 0..row.line.text.len());
    if !row.line.is_unended {
        lines.push('\n');
    }
    enclose_row(pen, row, lines, start);
}

/// Gives its look and its origin to a row that was appended from `start` on.
fn enclose_row(pen: &Pen, row: &Row, out: &mut String, start: usize) {
    if let Some(look) = row.look {
        pen.enclose(out, start, look);
    }
    if let Some(class) = pen.origin_class(row) {
        attach(out, start, row.look.is_some(), "span", &format!(r#" class="{class}""#));
    }
}

/// Half a page is too narrow to scroll in, so each row is two boxes whose lines wrap. With no
/// styles, as on GitHub, they still read from left to right.
fn html_panes(pen: &Pen, table: Table, across: &[Row], out: &mut String) {
    // A style sheet can keep a selection to the pane that has the focus.
    for (row, (side, margin)) in across.iter().zip([("old", ""), ("new", ";margin-left:1%")]) {
        *out += &format!(
            r#"<span class="irview-{side}" tabindex="-1" style="display:inline-block;vertical-align:top;width:49.4%{margin}">"#
        );
        let (pen, start) = (pen.on(row.look), out.len());
        *out += r#"<span style="user-select:none">"#;
        pen.words(out, &table.gutter(row), Some(Look::Faint));
        sign(pen, table, row, out);
        *out += "</span>";
        pen.line(out, &row.line, 0..row.line.text.len());
        enclose_row(pen, row, out, start);
        *out += "</span>";
    }
    out.push('\n');
}

/// Two panes wrap their lines here too.
fn terminal_rows(pen: &Pen, table: Table, across: &[Row], out: &mut String) {
    const DIVIDER: &str = " │ ";
    let margin = table.numbers * (table.digits + 1) + usize::from(table.signs != Signs::None);
    let room = (table.columns.saturating_sub(width(DIVIDER)) / 2).saturating_sub(margin).max(10);
    let cell = |out: &mut String, row: &Row, part: std::ops::Range<usize>| {
        if part.start > 0 {
            pen.words(out, &" ".repeat(margin), None);
        } else if table.numbers > 0 {
            pen.words(out, &table.gutter(row), Some(Look::Faint));
        }
        let start = out.len();
        if part.start == 0 {
            sign(pen, table, row, out);
        }
        pen.line(out, &row.line, part);
        if let Some(look) = row.look {
            pen.enclose(out, start, look);
        }
    };
    let [left, right] = across else {
        cell(out, &across[0], 0..across[0].line.text.len());
        return pen.words(out, if across[0].line.is_unended { "" } else { "\n" }, None);
    };
    let parts = [left, right].map(|row| row.line.wrap(room));
    for index in 0..parts[0].len().max(parts[1].len()) {
        let used = parts[0].get(index).map_or(0, |part| {
            cell(out, left, part.clone());
            margin + width(&left.line.text[part.clone()])
        });
        pen.words(out, &" ".repeat((margin + room).saturating_sub(used)), None);
        pen.words(out, DIVIDER, Some(Look::Faint));
        if let Some(part) = parts[1].get(index) {
            cell(out, right, part.clone());
        }
        pen.words(out, "\n", None);
    }
}

pub(super) fn sign(pen: &Pen, table: Table, row: &Row, out: &mut String) {
    match row.look {
        _ if table.signs == Signs::None => {}
        Some(Look::AddedLine) => pen.words(out, "+", Some(Look::Added)),
        Some(Look::RemovedLine) => pen.words(out, "-", Some(Look::Removed)),
        Some(Look::MarkedLine) => pen.words(out, ">", Some(Look::Note)),
        _ => pen.words(out, " ", None),
    }
}
