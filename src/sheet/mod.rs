//! The sheet that every view is drawn on: headings, folds, tables of lines, and pictures.
//!
//! A view says what to show, and the sheet how that looks as HTML or in a terminal. It writes as
//! it goes, and stops when its budget is spent, so no view needs to know its own size.

mod line;
mod look;
mod pen;
mod table;

use std::io::{self, Write};

use base64::{Engine, engine::general_purpose::STANDARD};

pub(crate) use self::{
    line::{Accent, AccentKind, Line, width},
    look::{GREEN_INK, GREY, Look, ORANGE, RED_INK},
    pen::Pen,
    table::{Row, Table},
};
use crate::{
    Error, Language,
    render::{Medium, Renderer, escape_attribute, html},
};

/// A line of our own words, in parts.
pub(crate) type Caption = Vec<(String, Option<Look>)>;

pub(crate) struct Sheet<'a> {
    pen: Pen<'a>,
    out: &'a mut dyn Write,
    pending: String,
    written: usize,
    /// How many bytes may be written, roughly. Only a notebook output has a limit.
    budget: Option<usize>,
    /// What closes the whole output.
    ending: &'static str,
    /// How many bytes are still to be dropped from the start: see [`Renderer::separator`].
    skipped: usize,
    is_framed: bool,
    is_mid_line: bool,
    failure: Option<io::Error>,
    pub progress: Progress,
}

/// How far a sheet got.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    /// The size of the IR that was shown, as plain text.
    pub text_bytes: usize,
    /// Where the budget ran out.
    pub cut: Option<Cut>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Cut {
    /// The number of the first line that is not shown in full, or 0.
    pub line: usize,
    pub is_mid_line: bool,
}

/// The output is written in parts of about this size.
const FLUSH_BYTES: usize = 64 << 10;

/// MathJax leaves `<code>` alone. This undoes what JupyterLab does to it.
const CAPTION: &str =
    r#"<code style="background:none;color:inherit;padding:0;font-size:13px;white-space:pre-wrap">"#;

impl<'a> Sheet<'a> {
    pub fn new(
        renderer: Renderer,
        language: &Language,
        budget: Option<usize>,
        out: &'a mut dyn Write,
    ) -> Self {
        let mut sheet = Self {
            skipped: renderer.separator().len(),
            pen: Pen::new(renderer),
            out,
            pending: String::new(),
            written: 0,
            budget,
            ending: "",
            is_framed: false,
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

    pub fn finish(mut self) -> Result<Progress, Error> {
        self.flush();
        self.failure
            .map_or_else(|| self.out.write_all(self.ending.as_bytes()), Err)
            .map_err(Error::write)?;
        Ok(self.progress)
    }

    pub fn is_html(&self) -> bool {
        self.pen.medium() == Some(Medium::Html)
    }

    /// Whether looks can be seen. If not, a view must say in text what they would have.
    pub fn has_looks(&self) -> bool {
        !self.pen.tag(Look::Underlined).open.is_empty()
    }

    /// The theme and the format.
    pub fn renderer(&self) -> &Renderer {
        &self.pen.renderer
    }

    /// How many more bytes a notebook output can take, or `None` if this is not one.
    pub fn room(&self) -> Option<usize> {
        self.budget.map(|budget| budget.saturating_sub(self.written + self.pending.len()))
    }

    /// Whether nothing more will be shown. From then on, asking counts as leaving something out.
    pub fn is_full(&mut self) -> bool {
        if self.room() == Some(0) {
            self.progress.cut.get_or_insert_default();
        }
        self.progress.cut.is_some() || self.failure.is_some()
    }

    /// Gathers several things on one background.
    pub fn frame(&mut self, draw: impl FnOnce(&mut Self)) {
        let theme = self.pen.renderer.painter().filter(|_| self.is_html() && !self.is_framed);
        let Some(canvas) = theme.map(|painter| html::canvas(&painter.theme)) else {
            return draw(self);
        };
        self.pending +=
            &format!(r#"<div class="irview" style="{};{};{canvas}">"#, html::BOX, html::FONT);
        self.is_framed = true;
        draw(self);
        self.is_framed = false;
        self.pending += "</div>";
    }

    pub fn heading(&mut self, caption: &Caption) {
        self.caption(caption, r#"<div style="margin:2px 0">"#, "</div>");
    }

    /// A heading of one part.
    pub fn remark(&mut self, text: impl ToString, look: Look) {
        self.heading(&vec![(text.to_string(), Some(look))]);
    }

    /// A heading that stays in line with those of folds.
    pub fn empty_fold(&mut self, caption: &Caption) {
        self.caption(caption, r#"<div style="margin:0 0 0 14px">"#, "</div>");
    }

    /// A heading that opens to what `draw` draws. Outside HTML it is always open.
    pub fn fold(&mut self, caption: &Caption, is_open: bool, draw: impl FnOnce(&mut Self)) {
        self.details(caption, if is_open { " open" } else { "" }, "2px 0 6px 14px", draw);
    }

    /// A shut fold in the middle of a listing, whose lines stay in line with the rest.
    pub fn flush_fold(&mut self, text: &str, draw: impl FnOnce(&mut Self)) {
        self.details(&vec![(text.into(), Some(Look::Faint))], "", "0", draw);
    }

    fn details(
        &mut self,
        caption: &Caption,
        open: &str,
        margin: &str,
        draw: impl FnOnce(&mut Self),
    ) {
        let start = format!(r#"<details{open}><summary style="cursor:pointer">"#);
        if self.caption(caption, &start, &format!(r#"</summary><div style="margin:{margin}">"#)) {
            draw(self);
            self.pending += if self.is_html() { "</div></details>" } else { "" };
        }
    }

    /// Lines that are not IR.
    pub fn plain_text(&mut self, lines: &mut dyn Iterator<Item = String>) {
        static TEXT: Language = Language::TEXT;
        self.table(
            Table::new(&TEXT),
            &mut lines.map(|text| Line { text: text.into(), ..Line::default() }.into()),
        );
    }

    /// Sets what follows apart, in a terminal.
    pub fn blank_line(&mut self) {
        if !self.is_html() && self.written + self.pending.len() > 0 && !self.is_full() {
            self.start_line();
            self.pen.words(&mut self.pending, "\n", None);
        }
    }

    /// An image is the one form of SVG that an untrusted notebook keeps. Returns whether it fits.
    pub fn picture(&mut self, svg: &str, width: usize, description: &str) -> bool {
        /// Shrunk further than this, text is too small to read, so the picture scrolls.
        const SMALLEST_SCALE: f32 = 0.7;
        if self.room().is_some_and(|room| room < svg.len() * 4 / 3) {
            return false;
        }
        self.pending += &format!(
            r#"<div style="overflow-x:auto"><img alt="{}" style="max-width:100%;min-width:{}px;margin:0;background:none" src="data:image/svg+xml;base64,{}"></div>"#,
            escape_attribute(description),
            (width as f32 * SMALLEST_SCALE) as usize,
            STANDARD.encode(svg),
        );
        true
    }

    /// Returns whether there was room.
    fn caption(&mut self, caption: &Caption, before: &str, after: &str) -> bool {
        if self.is_full() {
            return false;
        }
        self.start_line();
        let is_html = self.is_html();
        self.pending.extend(is_html.then_some([before, CAPTION]).into_iter().flatten());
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

/// `1 line` or `1,200 lines`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let mut digits = count.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    let ending = match count {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{digits} {noun}{ending}")
}
