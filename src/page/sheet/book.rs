//! What a whole web page has beyond an output: anchors, contents, and lines that wrap.
//!
//! Its tables are cut into short pieces, which a browser lays out only when they come into view.

use std::{collections::VecDeque, fmt::Write};

use super::{Pen, Sheet, classes::attach, table::sign};
use crate::{
    base::text::{Table as Counts, Text},
    model::Look,
    page::{Row, Table, render::html},
};

const ROWS_IN_A_PIECE: usize = 200;

type Pack = fn(&str) -> String;

#[derive(Default)]
pub(crate) struct Book {
    /// The id and the caption of each function or fold.
    pub contents: Vec<(String, String)>,
    /// How many views have been begun. Line numbers start again with each.
    pub views: usize,
    /// Packs a piece of HTML, once this many bytes of the view have been written.
    pub packing: Option<(Pack, usize)>,
    pub has_packed: bool,
    /// The first line and the caption of each function that is still to come.
    pub(super) functions: VecDeque<(usize, String)>,
    ids: Counts,
    piece: Piece,
}

#[derive(Default)]
struct Piece {
    id: Option<String>,
    rows: usize,
    /// The first and the last of its line numbers.
    lines: Option<(usize, usize)>,
}

impl Book {
    /// Adds a `caption` to the contents, and returns its id.
    pub fn enter(&mut self, caption: &str) -> String {
        let words = caption
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .filter(|word| !word.is_empty());
        let mut id = words.fold("at".to_owned(), |id, word| id + "-" + word);
        let count = self.ids.entry(id.hashed()).or_default();
        *count += 1;
        if *count > 1 {
            _ = write!(id, ".{count}");
        }
        self.contents.push((id.clone(), caption.into()));
        id
    }

    /// Whether the line with this `number` must start a new piece.
    pub(super) fn is_cut_before(&self, number: usize) -> bool {
        self.piece.rows >= ROWS_IN_A_PIECE || self.piece.rows > 0 && self.starts_function(number)
    }

    fn starts_function(&self, number: usize) -> bool {
        self.functions.front().is_some_and(|(first, _)| *first <= number)
    }

    /// What the ids of this view's lines start with.
    fn prefix(&self) -> String {
        if self.views > 1 { format!("{}-", self.views) } else { String::new() }
    }

    /// Appends one row of each pane.
    pub(super) fn add(&mut self, pen: &Pen, table: Table, across: &[Row], out: &mut String) {
        let number = across[across.len() - 1].line.number;
        let mut caption = None;
        while self.starts_function(number) {
            caption = self.functions.pop_front().map(|(_, caption)| caption);
        }
        if let Some(caption) = caption {
            self.piece.id = Some(self.enter(&caption));
        }
        self.piece.rows += 1;
        if number > 0 {
            self.piece.lines.get_or_insert((number, number)).1 = number;
        }
        match across {
            [old, new] => {
                for (row, side) in [(old, "old"), (new, "new")] {
                    _ = write!(out, r#"<span class="irview-{side}" tabindex="-1">"#);
                    self.line(pen, table, row, side == "old", out);
                    *out += "</span>";
                }
            }
            _ => self.line(pen, table, &across[0], across[0].look == Some(Look::RemovedLine), out),
        }
    }

    fn line(&self, pen: &Pen, table: Table, row: &Row, is_old: bool, out: &mut String) {
        let (own, start, number) = (pen.on(row.look), out.len(), row.line.number);
        sign(own, table, row, out);
        own.line(out, &row.line, 0..row.line.text.len());
        *out += if row.line.is_unended { "" } else { "\n" };
        if let Some(look) = row.look {
            own.enclose(out, start, look);
        }
        let origin = pen.origin_class(row).map_or(String::new(), |class| format!(" {class}"));
        // What wraps hangs further in than the line starts, by whole tab stops.
        let hang = (row.line.text.indentation() + 3) / 8;
        let mut attributes =
            format!(r#" class="line{}{origin}""#, ["", " in1", " in2", " in3"][hang.min(3)]);
        if number > 0 {
            let shown = if table.numbers > 1 { table.gutter(row) } else { format!("{number} ") };
            let side = if is_old { 'O' } else { 'L' };
            _ = write!(attributes, r#" id="{}{side}{number}" data-n="{shown}""#, self.prefix());
        }
        attach(out, start, row.look.is_some(), "span", &attributes);
    }
}

impl Sheet<'_> {
    /// Writes the `lines` that were added to the book since the last piece.
    pub(super) fn put_piece(&mut self, table: Table, lines: &str) {
        let (Some(book), Some(painter)) = (&mut self.book, self.pen.renderer.painter()) else {
            return;
        };
        let (Piece { id, rows, lines: numbers }, out) =
            (std::mem::take(&mut book.piece), &mut self.pending);
        let gutter = if table.numbers > 1 { 2 * table.digits + 3 } else { table.digits.max(5) + 2 };
        let class = if table.panes > 1 { "irview lines panes" } else { "irview lines" };
        let canvas = html::canvas(&painter.theme);
        _ = write!(
            out,
            r#"<pre class="{class}" style="--rows:{rows};--gutter:{gutter}ch;{canvas}""#
        );
        out.extend(id.map(|id| format!(r#" id="{id}""#)));
        match book.packing.filter(|(_, after)| self.written + out.len() > *after) {
            Some((pack, _)) => {
                book.has_packed = true;
                let ((first, last), prefix) = (numbers.unwrap_or_default(), book.prefix());
                _ = write!(
                    out,
                    r#" data-lines="{prefix}L {first} {last}" data-packed="{}">"#,
                    pack(lines)
                );
            }
            None => out.extend([">", lines]),
        }
        *out += "</pre>";
        self.flush_if_large();
    }
}
