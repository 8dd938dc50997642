//! Graphs: as SVG, for Graphviz, and as lists.

mod arrows;
mod blocks;
mod dataflow;
mod dot;
mod panels;
mod svg;

pub(crate) use self::dataflow::DataflowPicture;
use self::svg::Svg;
use super::{Row, Table, sheet::Pen};
use crate::{
    analysis::graph::Graph,
    base::Error,
    model::{Line, Look},
};

pub(crate) trait Drawing<'a> {
    fn description(&self) -> &str;
    fn to_svg(&self, pen: &mut Pen, title: Option<&str>) -> Result<Svg, Error>;
    fn to_dot(&self, title: Option<&str>) -> String;
    /// For where there can be no picture.
    fn into_list(self: Box<Self>) -> (Table<'a>, Vec<Row<'a>>);
}

/// A control-flow graph.
pub(crate) struct Picture<'a> {
    pub graph: &'a Graph<'a>,
    pub function: &'a str,
    pub description: String,
    /// The rows of each block, with its label first.
    pub blocks: Vec<Vec<Row<'a>>>,
    /// For each block, whether a pass changed it. It may be empty.
    pub changed: Vec<bool>,
    /// How they are numbered and signed.
    pub table: Table<'a>,
}

impl<'a> Drawing<'a> for Picture<'a> {
    fn description(&self) -> &str {
        &self.description
    }

    fn to_svg(&self, pen: &mut Pen, title: Option<&str>) -> Result<Svg, Error> {
        self.svg(pen, title)
    }

    fn to_dot(&self, title: Option<&str>) -> String {
        self.dot(title)
    }

    /// Each block, and then its branches.
    fn into_list(self: Box<Self>) -> (Table<'a>, Vec<Row<'a>>) {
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
        (self.table, rows)
    }
}

impl<'a> Picture<'a> {
    /// The rows of each block, with their notes under them.
    fn rows_of_blocks(&self, has_looks: bool) -> Vec<Vec<Row<'a>>> {
        let rows = |block: &Vec<Row<'a>>| {
            self.table.with_comments(&mut block.iter().cloned(), has_looks).collect()
        };
        self.blocks.iter().map(rows).collect()
    }
}
