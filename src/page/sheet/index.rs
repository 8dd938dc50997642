//! A long module in a notebook: as many of its parts as paint quickly, and the names of the rest.

use super::Sheet;
use crate::{
    base::{Error, words::counted},
    model::Look,
    page::{Fold, Index, Item},
};

/// JupyterLab builds every element of a fold even while it is shut, and sanitises them all if the
/// notebook is not trusted. This much HTML takes it about a second.
const PAINT_BUDGET: usize = 900_000;

/// About how much HTML a byte of IR, a fold, and a bare name with its size take.
const HTML_PER_BYTE: usize = 5;
const HTML_PER_FOLD: usize = 500;
const HTML_PER_NAME: usize = 100;

impl<'a> Sheet<'_> {
    pub(super) fn index(&mut self, index: Index<'a>) -> Result<(), Error> {
        let room = self.room().unwrap_or(PAINT_BUDGET).min(PAINT_BUDGET);
        let mut spare = room.saturating_sub(index.entries.len() * HTML_PER_NAME).max(room / 3);
        let mut items = vec![Item::remark(&index.summary, Look::Faint)];
        let (mut names, mut lines) = (Vec::<String>::new(), 0);
        for entry in index.entries {
            if let Some(rest) = spare.checked_sub(entry.bytes * HTML_PER_BYTE + HTML_PER_FOLD) {
                spare = rest;
                items.push(Item::Fold(entry.fold));
            } else {
                lines += entry.lines;
                names.push(entry.fold.caption.into_iter().map(|(text, _)| text).collect());
            }
        }
        if !names.is_empty() {
            let (parts, lines) = (counted(names.len(), "more part"), counted(lines, "line"));
            let notice = format!(
                "{parts}, of {lines}, left out to keep the notebook quick. Show one with --function or --lines."
            );
            let body = Box::new(move || {
                vec![Item::plain_text(std::mem::take(&mut names).into_iter().map(Into::into))]
            });
            items.push(Item::Fold(Fold {
                caption: vec![(notice, Some(Look::Note))],
                is_open: false,
                body,
            }));
        }
        items.push(Item::Later(index.footer));
        self.is_indexing = true;
        self.frame(items)
    }
}
