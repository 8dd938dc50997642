//! How each item of a page is written.

use base64::{Engine, engine::general_purpose::STANDARD};

use super::Sheet;
use crate::{
    base::{Error, words::counted},
    model::Look,
    page::{
        Drawing, Fold, Item,
        items::Later,
        render::{Medium, Renderer, escape_attribute},
    },
};

/// About how much HTML an entry's heading and a changed line take.
const HTML_PER_ENTRY: usize = 450;
const HTML_PER_LINE: usize = 700;

/// A notebook output keeps this much of its room for changes, and spends none of it on unchanged runs.
const ROOM_FOR_CHANGES: usize = 1_500_000;

impl<'a> Sheet<'_> {
    pub fn items(&mut self, items: Vec<Item<'a>>) -> Result<(), Error> {
        let mut to_come = items.iter().filter(|item| matches!(item, Item::Entry(..))).count();
        let (mut left_out, mut notices) = (0, Vec::new());
        for item in items {
            match item {
                Item::Frame(items) => self.frame(items)?,
                Item::Title(title, language) => {
                    let lexicon = language.map(|language| language.structure().lexicon());
                    for line in title.lines() {
                        self.remark(
                            &lexicon.map_or(line.into(), |lexicon| lexicon.as_comment(line)),
                            Look::Strong,
                        );
                    }
                }
                Item::Heading(caption) => self.heading(&caption),
                Item::Notice(notice) if self.is_html() => self.remark(&notice, Look::Note),
                Item::Notice(notice) => notices.push(notice),
                Item::Space => self.blank_line(),
                Item::Table(table, mut rows) => self.table(table, &mut rows),
                Item::Fold(fold) => self.listed_fold(fold)?,
                Item::Hunk(mut fold) => {
                    fold.caption
                        .splice(..0, (!self.is_html()).then(|| ("@@ ".into(), Some(Look::Faint))));
                    self.listed_fold(fold)?;
                }
                Item::Functions(functions) => {
                    if let Some(book) = &mut self.book {
                        book.functions = functions().into();
                    }
                }
                Item::Columns(columns) => self.columns(columns)?,
                Item::Entry(fold, lines) => {
                    to_come -= 1;
                    left_out += usize::from(!self.entry(fold, lines, to_come)?);
                }
                Item::Unchanged(count, body) => self.unchanged(count, body)?,
                Item::Indexed(index, items) => {
                    match (self.is_html() && self.budget.is_some()).then(index).flatten() {
                        Some(index) => self.index(index)?,
                        None => self.items(items)?,
                    }
                }
                Item::Picture(picture) => self.picture(picture)?,
                Item::Later(mut items) => self.items(items())?,
            }
        }
        if left_out > 0 {
            self.progress.is_abridged = true;
            let diffs = counted(left_out, "diff");
            self.remark(&format!("{diffs} left out, since a notebook output holds 2 MB. Narrow the view with --function or --pass."), Look::Note);
        }
        for notice in notices {
            self.blank_line();
            self.remark(&notice, Look::Note);
        }
        Ok(())
    }

    /// A fold that a web page has in its contents.
    fn listed_fold(&mut self, fold: Fold<'a>) -> Result<(), Error> {
        let id =
            self.book.as_mut().zip(fold.caption.first()).map(|(book, (name, _))| book.enter(name));
        self.fold(fold, id)
    }

    fn fold(&mut self, mut fold: Fold<'a>, id: Option<String>) -> Result<(), Error> {
        self.details(&fold.caption, id, fold.is_open, "2px 0 6px 14px", &mut fold.body)
    }

    /// In HTML each scrolls by itself. Elsewhere they follow each other.
    fn columns(&mut self, columns: Vec<(String, Vec<Item<'a>>)>) -> Result<(), Error> {
        let (width, is_html) = (99.0 / columns.len() as f32 - 0.5, self.is_html());
        let budget = self.budget;
        for (to_come, (name, items)) in (1..columns.len() + 1).rev().zip(columns) {
            if let Some(book) = &mut self.book {
                book.views += 1;
            }
            self.pending.extend(is_html.then(|| format!(
                r#"<div class="irview-stage" style="display:inline-block;vertical-align:top;width:{width:.1}%;margin-right:.5%">"#
            )));
            self.blank_line();
            self.remark(&name, Look::Strong);
            self.pending += if is_html {
                r#"<div style="max-height:560px;overflow:auto;margin-right:12px">"#
            } else {
                ""
            };
            // Each gets its share of a notebook output.
            self.budget = budget.zip(self.room()).map(|(all, room)| all - room + room / to_come);
            self.items(items)?;
            self.budget = budget;
            if let Some(cut) = self.progress.cut.take_if(|_| to_come > 1) {
                self.remark(
                    &format!("A notebook has no room for line {} and on.", cut.line),
                    Look::Note,
                );
            }
            self.pending += if is_html { "</div></div>" } else { "" };
        }
        Ok(())
    }

    /// Returns false if only its heading fits.
    fn entry(&mut self, fold: Fold<'a>, lines: usize, to_come: usize) -> Result<bool, Error> {
        let needed = to_come * HTML_PER_ENTRY + lines * HTML_PER_LINE;
        let fits = !self.is_html() || self.room().is_none_or(|room| room > needed + 20_000);
        if lines > 0 && fits {
            self.blank_line();
            self.fold(fold, None)?;
        } else {
            // This stays in line with the headings of folds.
            self.caption(&fold.caption, r#"<div style="margin:0 0 0 14px">"#, "</div>");
        }
        Ok(fits || lines == 0)
    }

    fn unchanged(&mut self, lines: usize, body: Option<Later<'a>>) -> Result<(), Error> {
        let count = counted(lines, "unchanged line");
        match body.filter(|_| {
            self.is_html() && self.room().is_none_or(|room| room > ROOM_FOR_CHANGES + lines * 400)
        }) {
            // With no margin, its lines stay in line with the rest.
            Some(mut body) => {
                return self.details(
                    &vec![(count, Some(Look::Faint))],
                    None,
                    false,
                    "0",
                    &mut body,
                );
            }
            None => self.remark(&format!(" ⋯ {count}"), Look::Faint),
        }
        Ok(())
    }

    /// An image is the one form of SVG that an untrusted notebook keeps. Elsewhere, and if it does
    /// not fit, the blocks are listed.
    fn picture(&mut self, picture: Box<dyn Drawing<'a> + 'a>) -> Result<(), Error> {
        /// Shrunk further than this, text is too small to read, so the picture scrolls.
        const SMALLEST_SCALE: f32 = 0.7;
        let theme = self
            .pen
            .renderer
            .painter()
            .filter(|_| self.is_html())
            .map(|painter| painter.theme.clone());
        let svg = theme
            .map(|theme| {
                picture.to_svg(&mut self.pen.beside(Renderer::markup(theme, Medium::Svg)), None)
            })
            .transpose()?;
        self.remark(picture.description(), Look::Faint);
        if let Some(svg) = svg {
            if self.room().is_none_or(|room| room >= svg.markup.len() * 4 / 3) {
                self.pending += &format!(
                    r#"<div class="irview-graph" style="overflow-x:auto"><img alt="{}" style="max-width:100%;min-width:{}px;margin:0;background:none" src="data:image/svg+xml;base64,{}"></div>"#,
                    escape_attribute(picture.description()),
                    (svg.width as f32 * SMALLEST_SCALE) as usize,
                    STANDARD.encode(&svg.markup),
                );
                self.progress.is_live = true;
                return Ok(());
            }
            self.remark(
                "The picture is too large for a notebook; the `irview` command writes it to a file.",
                Look::Note,
            );
        }
        let (table, rows) = picture.into_list();
        self.table(table, &mut rows.into_iter());
        Ok(())
    }
}
