//! What to show, and how that is written as HTML, SVG, ANSI or text. All escaping is here.

mod bundle;
mod columns;
mod contrast;
mod items;
mod look;
mod picture;
pub(crate) mod render;
mod sheet;
mod table;
pub(crate) mod theme;
pub(crate) mod web;

pub use self::{
    bundle::Bundle,
    render::Format,
    theme::{IntoTheme, Theme},
};
pub(crate) use self::{
    bundle::MAX_HTML,
    items::{Caption, Fold, Index, IndexEntry, Item, Page},
    picture::{DataflowPicture, Drawing, Picture},
    sheet::{Book, Pen, Progress},
    table::{Row, Signs, Table},
};
