//! Views that are a few titled lists, such as remarks or a summary.

use super::{Kind, Options};
use crate::{
    analysis::diff::Stat,
    base::Error,
    model::Line,
    page::{Caption, Fold, Item, Table},
    syntax::Language,
};

pub(crate) trait Report: Send + Sync {
    fn kind(&self) -> Kind;
    fn make(&self, options: &Options) -> Result<Lists, Error>;
}

#[derive(Default)]
pub(crate) struct Lists {
    pub headings: Vec<Caption>,
    pub lists: Vec<(Caption, Vec<Line<'static>>)>,
    pub json: Option<String>,
    /// For a report on two versions: how much changed, and what was not compared.
    pub verdict: Option<(Stat, Option<String>)>,
}

impl Lists {
    pub fn items(&self) -> Vec<Item<'_>> {
        static TEXT: Language = Language::TEXT;
        let mut items: Vec<_> = self.headings.iter().cloned().map(Item::Heading).collect();
        for (caption, lines) in &self.lists {
            let body = Box::new(|| {
                vec![Item::Table(
                    Table::new(&TEXT),
                    Box::new(lines.iter().cloned().map(Into::into)),
                )]
            });
            items.extend([
                Item::Space,
                if caption.is_empty() {
                    Item::Later(body)
                } else {
                    Item::Fold(Fold { caption: caption.clone(), is_open: true, body })
                },
            ]);
        }
        vec![Item::Frame(items)]
    }
}
