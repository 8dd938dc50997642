//! The graph for Graphviz.

use super::Picture;
use crate::{base::controls::visible, page::Signs};

pub(super) fn quote(text: &str) -> String {
    visible(text).replace('\\', "\\\\").replace('"', "\\\"")
}

/// Graphviz reads entities in a label.
pub(super) fn label(text: &str) -> String {
    quote(text).replace('&', "&amp;")
}

pub(super) fn opening(name: &str, title: Option<&str>) -> String {
    let mut dot =
        format!("digraph \"{}\" {{\n  node [shape=box, fontname=monospace];\n", quote(name));
    dot.extend(title.map(|title| format!("  label=\"{}\";\n  labelloc=t;\n", label(title))));
    dot
}

impl Picture<'_> {
    pub(super) fn dot(&self, title: Option<&str>) -> String {
        let name = |block: usize| quote(self.graph.blocks[block].name.trim_matches('"'));
        let mut dot = opening(self.function, title);
        for (block, rows) in self.rows_of_blocks(false).iter().enumerate() {
            dot += &format!("  \"{}\" [label=\"", name(block));
            for row in rows {
                let sign = match row.look {
                    _ if self.table.signs == Signs::None => "",
                    Some(_) => ">",
                    None => " ",
                };
                dot.extend([&self.table.gutter(row), sign, &label(&row.line.text), "\\l"]);
            }
            dot += "\"];\n";
        }
        for link in &self.graph.links {
            let mut attributes = Vec::new();
            attributes.extend(
                (!link.label.is_empty()).then(|| format!("label=\"{}\"", quote(&link.label))),
            );
            attributes.extend(link.is_back.then(|| "color=darkorange, penwidth=2".into()));
            let attributes = if attributes.is_empty() {
                String::new()
            } else {
                format!(" [{}]", attributes.join(", "))
            };
            dot += &format!("  \"{}\" -> \"{}\"{attributes};\n", name(link.from), name(link.to));
        }
        dot + "}\n"
    }
}
