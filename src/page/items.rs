//! A page: headings, tables of lines, folds and pictures. It knows no medium, colour or markup.

use std::io::Write;

use super::{Book, Drawing, Pen, Progress, Row, Table, sheet::Sheet};
use crate::{
    base::{Error, Sides},
    model::{Line, Look, Module},
    syntax::Language,
};

pub(crate) struct Page<'a> {
    pub language: &'a Language,
    pub items: Vec<Item<'a>>,
    /// Those that define its global names.
    pub modules: Sides<Option<&'a Module>>,
}

/// A line of our own words, in parts.
pub(crate) type Caption = Vec<(String, Option<Look>)>;

/// Items that are made only if there is room for them.
pub(crate) type Later<'a> = Box<dyn FnMut() -> Vec<Item<'a>> + 'a>;

pub(crate) enum Item<'a> {
    /// Several things on one background.
    Frame(Vec<Item<'a>>),
    /// Where a copy should stay valid IR, it is written as a comment in this language.
    Title(&'a str, Option<&'a Language>),
    Heading(Caption),
    /// What a reader must not miss. It goes where they look first: in a terminal, at the end.
    Notice(String),
    /// Sets what follows apart.
    Space,
    Table(Table<'a>, Box<dyn Iterator<Item = Row<'a>> + 'a>),
    Fold(Fold<'a>),
    /// A fold for one part of a diff.
    Hunk(Fold<'a>),
    /// A fold in a list, with about this many lines. A notebook lists every one before it fills any.
    Entry(Fold<'a>, usize),
    /// This many lines of a diff. HTML may have them there to be opened.
    Unchanged(usize, Option<Later<'a>>),
    /// A long listing. A notebook shows its index, if it has one, in place of the items.
    Indexed(Box<dyn FnOnce() -> Option<Index<'a>> + 'a>, Vec<Item<'a>>),
    /// The first line and the caption of each function in the next table, for a web page's contents.
    Functions(Box<dyn Fn() -> Vec<(usize, String)> + 'a>),
    /// Several things side by side, each under its name.
    Columns(Vec<(String, Vec<Item<'a>>)>),
    Picture(Box<dyn Drawing<'a> + 'a>),
    Later(Later<'a>),
}

/// A heading that opens.
pub(crate) struct Fold<'a> {
    pub caption: Caption,
    pub is_open: bool,
    pub body: Later<'a>,
}

/// A module as a list of its parts, each of which opens.
pub(crate) struct Index<'a> {
    pub summary: String,
    pub entries: Vec<IndexEntry<'a>>,
    /// What goes under them, once they have been read.
    pub footer: Later<'a>,
}

pub(crate) struct IndexEntry<'a> {
    pub fold: Fold<'a>,
    pub bytes: usize,
    pub lines: usize,
}

impl<'a> Item<'a> {
    /// A heading of one part.
    pub fn remark(text: &str, look: Look) -> Self {
        Self::Heading(vec![(text.into(), Some(look))])
    }

    /// Lines that are not IR.
    pub fn plain_text(lines: impl Iterator<Item = std::borrow::Cow<'a, str>> + 'a) -> Self {
        static TEXT: Language = Language::TEXT;
        Self::Table(
            Table::new(&TEXT),
            Box::new(lines.map(|text| Line { text, ..Line::default() }.into())),
        )
    }
}

impl<'a> Page<'a> {
    /// Writes about as much as fits in a `budget` of bytes, which only a notebook output has.
    pub fn write(
        self,
        pen: &mut Pen,
        book: Option<&mut Book>,
        budget: Option<usize>,
        out: &mut dyn Write,
    ) -> Result<Progress, Error> {
        let mut sheet = Sheet::new(pen, book, self.language, budget, out);
        sheet.items(self.items)?;
        sheet.define(self.modules);
        sheet.finish()
    }
}
