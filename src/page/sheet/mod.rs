//! Writes a page as HTML, for a terminal or as text.
//!
//! It writes as it goes, and stops when its budget is spent, so no view needs to know its own size.

mod book;
mod classes;
mod index;
mod items;
mod pen;
mod table;

use std::io::{self, Write};

use self::classes::attach;
pub(crate) use self::{book::Book, pen::Pen};
use super::{
    Caption, Item,
    render::{Medium, escape_attribute, html},
};
use crate::{
    base::{Error, Side, Sides, stop},
    model::{Look, Module, symbols::Symbols},
    syntax::Language,
};

pub(crate) struct Sheet<'a> {
    pen: &'a mut Pen,
    /// Only a whole web page has one.
    book: Option<&'a mut Book>,
    /// For tooltips.
    symbols: Symbols,
    out: &'a mut dyn Write,
    pending: String,
    written: usize,
    /// How many bytes may be written, roughly. Only a notebook output has a limit.
    budget: Option<usize>,
    /// What closes the whole output.
    ending: &'static str,
    /// How many bytes are still to be dropped from the start: see `Renderer::separator`.
    skipped: usize,
    is_framed: bool,
    /// Whether the captions are only an index to a listing, and so no part of a copy.
    is_indexing: bool,
    is_mid_line: bool,
    failure: Option<io::Error>,
    progress: Progress,
}

/// How far a sheet got.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    /// The size of the IR that was shown, as plain text.
    pub text_bytes: usize,
    /// Where the budget ran out.
    pub cut: Option<Cut>,
    /// Whether the script has anything to do.
    pub is_live: bool,
    /// Whether some entries of a list have only their headings, for want of room.
    pub is_abridged: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Cut {
    /// The number of the first line that is not shown in full, or 0.
    pub line: usize,
    pub is_mid_line: bool,
}

/// The output is written in parts of about this size.
const FLUSH_BYTES: usize = 64 << 10;

impl<'a> Sheet<'a> {
    pub fn new(
        pen: &'a mut Pen,
        book: Option<&'a mut Book>,
        language: &Language,
        budget: Option<usize>,
        out: &'a mut dyn Write,
    ) -> Self {
        let mut sheet = Self {
            skipped: pen.renderer.separator().len(),
            pen,
            book,
            symbols: Symbols::default(),
            out,
            pending: String::new(),
            written: 0,
            budget,
            ending: "",
            is_framed: false,
            is_indexing: false,
            is_mid_line: false,
            failure: None,
            progress: Progress::default(),
        };
        if !sheet.is_html() {
            let frame = sheet.pen.renderer.frame(language);
            sheet.failure = sheet.out.write_all(frame.open.as_bytes()).err();
            sheet.ending = frame.close;
        }
        sheet
    }

    /// Adds the definitions that are not shown, for the script's tooltips. They may take a
    /// twentieth of a notebook output.
    pub fn define(&mut self, modules: Sides<Option<&Module>>) {
        const LONGEST: usize = 400;
        let end = self.budget.map_or(usize::MAX, |_| {
            self.pending.len() + (self.written + self.pending.len()) / 20 + 300
        });
        // An old name with no partner has the complement of its key.
        let definition = |key: u64| {
            let of = |side: Side, key| modules[side]?.definition(key);
            of(Side::New, key).or_else(|| of(Side::Old, key)).or_else(|| of(Side::Old, !key))
        };
        let mut classes = self.pen.classes.borrow_mut();
        for key in classes.take_undefined() {
            if self.pending.len() < end
                && let Some(text) = definition(key)
            {
                let (start, shown) =
                    (self.pending.len(), &text[..text.floor_char_boundary(LONGEST)]);
                let (class, more) = (classes.class('T', key), if shown == text { "" } else { "…" });
                let attributes =
                    format!(r#" class="{class}" title="{}{more}""#, escape_attribute(shown));
                attach(&mut self.pending, start, false, "span", &attributes);
            }
        }
    }

    pub fn finish(mut self) -> Result<Progress, Error> {
        self.progress.is_live |= !self.pen.classes.borrow().is_empty();
        self.flush();
        self.failure
            .map_or_else(|| self.out.write_all(self.ending.as_bytes()), Err)
            .map_err(Error::write)?;
        Ok(self.progress)
    }

    fn is_html(&self) -> bool {
        self.pen.medium() == Some(Medium::Html)
    }

    /// Whether looks can be seen. If not, the sheet must say in text what they would have.
    fn has_looks(&self) -> bool {
        !self.pen.tag(Look::Underlined).open.is_empty()
    }

    /// How many more bytes a notebook output can take, or `None` if this is not one.
    fn room(&self) -> Option<usize> {
        self.budget.map(|budget| budget.saturating_sub(self.written + self.pending.len()))
    }

    /// Whether nothing more will be shown. From then on, asking counts as leaving something out.
    fn is_full(&mut self) -> bool {
        if self.room() == Some(0) {
            self.progress.cut.get_or_insert_default();
        }
        self.progress.cut.is_some() || self.failure.is_some()
    }

    /// Gathers several things on one background.
    fn frame(&mut self, items: Vec<Item>) -> Result<(), Error> {
        let theme = self.pen.renderer.painter().filter(|_| self.is_html() && !self.is_framed);
        let Some(canvas) = theme.map(|painter| html::canvas(&painter.theme)) else {
            return self.items(items);
        };
        self.pending +=
            &format!(r#"<div class="irview" style="{};{};{canvas}">"#, html::BOX, html::FONT);
        self.is_framed = true;
        self.items(items)?;
        self.is_framed = false;
        self.pending += "</div>";
        Ok(())
    }

    fn heading(&mut self, caption: &Caption) {
        self.caption(caption, r#"<div style="margin:2px 0">"#, "</div>");
    }

    /// A heading of one part.
    fn remark(&mut self, text: &str, look: Look) {
        self.heading(&vec![(text.into(), Some(look))]);
    }

    /// A heading that opens to some items. Outside HTML it is always open.
    fn details<'i>(
        &mut self,
        caption: &Caption,
        id: Option<String>,
        is_open: bool,
        margin: &str,
        body: &mut dyn FnMut() -> Vec<Item<'i>>,
    ) -> Result<(), Error> {
        let start = format!(
            r#"<details{}{}><summary style="cursor:pointer">"#,
            id.map_or(String::new(), |id| format!(r#" id="{id}""#)),
            if is_open { " open" } else { "" }
        );
        if self.caption(caption, &start, &format!(r#"</summary><div style="margin:{margin}">"#)) {
            self.items(body())?;
            self.pending += if self.is_html() { "</div></details>" } else { "" };
        }
        Ok(())
    }

    /// Sets what follows apart, in a terminal.
    fn blank_line(&mut self) {
        if !self.is_html() && self.written + self.pending.len() > 0 && !self.is_full() {
            self.start_line();
            self.pen.words(&mut self.pending, "\n", None);
        }
    }

    /// Returns whether there was room.
    fn caption(&mut self, caption: &Caption, before: &str, after: &str) -> bool {
        if self.is_full() {
            return false;
        }
        self.start_line();
        let is_html = self.is_html();
        if let Some(painter) = self.pen.renderer.painter().filter(|_| is_html) {
            self.pending.extend([before, &html::caption(&painter.theme, self.is_indexing)]);
        }
        for (text, look) in caption {
            // A name can be as long as the input.
            let end = text.floor_char_boundary(self.budget.map_or(usize::MAX, |_| 2000));
            self.pen.words(&mut self.pending, &text[..end], *look);
        }
        match is_html {
            true => self.pending.extend(["</code>", after]),
            false => self.pen.words(&mut self.pending, "\n", None),
        }
        self.flush_if_large();
        true
    }

    fn start_line(&mut self) {
        if std::mem::take(&mut self.is_mid_line) {
            self.pen.words(&mut self.pending, "\n", None);
        }
    }

    fn flush_if_large(&mut self) {
        if self.pending.len() >= FLUSH_BYTES {
            self.flush();
        }
    }

    fn flush(&mut self) {
        stop::check();
        if self.failure.is_none() && !self.pending.is_empty() {
            self.failure = self
                .out
                .write_all(&self.pending.as_bytes()[std::mem::take(&mut self.skipped)..])
                .err();
        }
        self.written += self.pending.len();
        self.pending.clear();
    }
}
