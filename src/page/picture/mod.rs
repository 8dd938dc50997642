//! A control-flow graph: as SVG, for Graphviz, and as a list of blocks.

mod arrows;
mod dot;
mod svg;

use super::{Row, Table};
use crate::{
    analysis::graph::Graph,
    model::{Line, Look},
};

pub(crate) struct Picture<'a> {
    pub graph: &'a Graph<'a>,
    pub function: &'a str,
    pub description: String,
    /// The rows of each block, with its label first.
    pub blocks: Vec<Vec<Row<'a>>>,
    /// How they are numbered and signed.
    pub table: Table<'a>,
}

impl<'a> Picture<'a> {
    /// Each block, and then its branches.
    pub fn into_list(self) -> Vec<Row<'a>> {
        let (mut rows, mut links) = (Vec::new(), self.graph.links.iter().peekable());
        for (index, block) in self.blocks.into_iter().enumerate() {
            rows.push(Row::default());
            rows.extend(block);
            while let Some(link) = links.next_if(|link| link.from == index) {
                let (arrow, look) =
                    if link.is_back { ("↺", Look::Note) } else { ("→", Look::Strong) };
                let label = if link.label.is_empty() {
                    String::new()
                } else {
                    format!("  ({})", link.label)
                };
                rows.push(
                    Line::remark(
                        format!("  {arrow} {}{label}", self.graph.blocks[link.to].name),
                        look,
                    )
                    .into(),
                );
            }
        }
        rows
    }

    /// The rows of each block, with their notes under them.
    fn rows_of_blocks(&self, has_looks: bool) -> Vec<Vec<Row<'a>>> {
        let rows = |block: &Vec<Row<'a>>| {
            self.table.with_comments(&mut block.iter().cloned(), has_looks).collect()
        };
        self.blocks.iter().map(rows).collect()
    }
}
