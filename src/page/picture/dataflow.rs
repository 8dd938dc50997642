//! Dataflow as a list, for Graphviz, and the words in its picture.

use super::{Drawing, Svg, dot, panels};
use crate::{
    analysis::dataflow::{Dataflow, Node, Role},
    base::Error,
    model::{Line, Look},
    page::{Row, Table, sheet::Pen},
    syntax::{Language, Scope, scope::Span},
};

pub(crate) struct DataflowPicture<'a> {
    pub flow: &'a Dataflow,
    pub function: &'a str,
    pub description: String,
}

/// How many bytes of a type, and of a node's other words, are shown.
const LONGEST_TYPE: usize = 44;
const LONGEST_DETAIL: usize = 38;

fn shortened(text: &str, most: usize) -> String {
    if text.len() <= most {
        text.into()
    } else {
        format!("{}…", &text[..text.floor_char_boundary(most - 1)])
    }
}

fn scoped(parts: &[(&str, Option<Scope>)]) -> Line<'static> {
    let (mut text, mut spans) = (String::new(), Vec::new());
    for (part, scope) in parts.iter().filter(|(part, _)| !part.is_empty()) {
        let start = text.len() as u32;
        text += part;
        spans.extend(scope.map(|scope| Span { start, end: text.len() as u32, scope }));
    }
    Line { text: text.into(), spans: Some(spans), ..Line::default() }
}

impl Node {
    /// `%a = add`, and then its operands.
    pub(super) fn lines(&self) -> Vec<Line<'static>> {
        let results = shortened(&self.results.join(", "), LONGEST_DETAIL);
        let equals = if results.is_empty() || self.opcode.is_empty() { "" } else { " = " };
        let scope = if self.role == Role::Region { Scope::Label } else { Scope::Keyword };
        let opcode = shortened(&self.opcode, LONGEST_DETAIL);
        let mut lines = vec![scoped(&[
            (&results, Some(Scope::Variable)),
            (equals, None),
            (&opcode, Some(scope)),
        ])];
        if self.role == Role::Variable {
            lines.push(Line::remark("variable".into(), Look::Faint));
        } else if !self.detail.is_empty() {
            lines.push(scoped(&[(&shortened(&self.detail, LONGEST_DETAIL), None)]));
        }
        lines.extend(
            (self.hidden > 0)
                .then(|| Line::remark(format!("⋯ {} not shown", self.hidden), Look::Note)),
        );
        lines
    }

    pub(super) fn type_line(&self) -> Line<'static> {
        scoped(&[(&shortened(&self.types, LONGEST_TYPE), Some(Scope::BuiltinType))])
    }
}

impl DataflowPicture<'_> {
    /// What is in each node, and then what is in none.
    pub(super) fn children(&self) -> Vec<Vec<usize>> {
        let nodes = &self.flow.nodes;
        let mut children = vec![Vec::new(); nodes.len() + 1];
        for (index, node) in nodes.iter().enumerate() {
            children[node.holder.unwrap_or(nodes.len())].push(index);
        }
        children
    }

    /// A name for each node that no other has.
    fn names(&self) -> Vec<String> {
        let mut counts = foldhash::HashMap::<&str, usize>::default();
        let mut names = Vec::new();
        for node in &self.flow.nodes {
            let name = node.results.first().unwrap_or(&node.opcode);
            names.push(match *counts.entry(name).and_modify(|count| *count += 1).or_insert(1) {
                1 => name.clone(),
                count => format!("{name} ({count})"),
            });
        }
        names
    }

    fn write_dot(
        &self,
        dot: &mut String,
        nodes: &[usize],
        children: &[Vec<usize>],
        names: &[String],
        indent: &str,
    ) {
        for index in nodes {
            let (node, inside) = (&self.flow.nodes[*index], &children[*index]);
            let lines: Vec<_> = node.lines().iter().map(|line| dot::label(&line.text)).collect();
            if !inside.is_empty() {
                *dot += &format!(
                    "{indent}subgraph cluster_{index} {{\n{indent}  label=\"{}\";\n",
                    lines[0]
                );
                self.write_dot(dot, inside, children, names, &format!("{indent}  "));
                *dot += &format!("{indent}}}\n");
            }
            if node.role != Role::Region {
                *dot += &format!(
                    "{indent}\"{}\" [label=\"{}\"];\n",
                    dot::quote(&names[*index]),
                    lines.join("\\n")
                );
            }
        }
    }
}

impl<'a> Drawing<'a> for DataflowPicture<'a> {
    fn description(&self) -> &str {
        &self.description
    }

    fn to_svg(&self, pen: &mut Pen, title: Option<&str>) -> Result<Svg, Error> {
        panels::draw(self, pen, title)
    }

    /// A dashed edge goes from the last node of a region to the operation that has it.
    fn to_dot(&self, title: Option<&str>) -> String {
        let (nodes, children, names) = (&self.flow.nodes, self.children(), self.names());
        let (mut dot, mut is_used) = (dot::opening(self.function, title), vec![false; nodes.len()]);
        self.write_dot(&mut dot, &children[nodes.len()], &children, &names, "  ");
        let edge = |from: usize, to: usize, attributes: &str| {
            format!(
                "  \"{}\" -> \"{}\"{attributes};\n",
                dot::quote(&names[from]),
                dot::quote(&names[to])
            )
        };
        for wire in &self.flow.wires {
            let types = &nodes[wire.from].types;
            let label = if types.is_empty() {
                String::new()
            } else {
                format!(" [label=\"{}\"]", dot::label(types))
            };
            dot += &edge(wire.from, wire.to, &label);
            is_used[wire.from] = true;
        }
        for (holder, inside) in children.iter().enumerate().take(nodes.len()) {
            let operation = nodes[holder]
                .holder
                .filter(|_| nodes[holder].role == Role::Region)
                .unwrap_or(holder);
            let last =
                inside.iter().rfind(|own| nodes[**own].role == Role::Operation && !is_used[**own]);
            dot.extend(last.map(|last| edge(*last, operation, " [style=dashed]")));
        }
        dot + "}\n"
    }

    /// Each node, with its type and those that use it.
    fn into_list(self: Box<Self>) -> (Table<'a>, Vec<Row<'a>>) {
        static TEXT: Language = Language::TEXT;
        let (nodes, children, names) = (&self.flow.nodes, self.children(), self.names());
        let mut users = vec![Vec::new(); nodes.len()];
        for wire in &self.flow.wires {
            users[wire.from].push(&*names[wire.to]);
        }
        let (mut rows, mut stack) =
            (Vec::new(), Vec::from_iter(children[nodes.len()].iter().rev()));
        while let Some(&index) = stack.pop() {
            let (node, indent) = (&nodes[index], "  ".repeat(self.flow.lineage(index).count() - 1));
            let before = |words: &str, sign| if words.is_empty() { "" } else { sign };
            let (results, users) = (node.results.join(", "), users[index].join(", "));
            let hidden = if node.hidden > 0 {
                format!("  ⋯ {} not shown", node.hidden)
            } else {
                String::new()
            };
            let line = scoped(&[
                (&indent, None),
                (&results, Some(Scope::Variable)),
                (before(&node.types, ": "), None),
                (&node.types, Some(Scope::BuiltinType)),
                (before(&results, before(&node.opcode, " = ")), None),
                (
                    if node.role == Role::Region && node.opcode.is_empty() {
                        "region"
                    } else {
                        &node.opcode
                    },
                    Some(Scope::Keyword),
                ),
                (
                    if node.role == Role::Variable { " (variable)" } else { "" },
                    Some(Scope::Comment),
                ),
                (before(&users, "  → "), None),
                (&users, Some(Scope::Variable)),
                (&hidden, Some(Scope::Comment)),
            ]);
            rows.push(Row { look: node.is_focus.then_some(Look::MarkedLine), ..line.into() });
            stack.extend(children[index].iter().rev());
        }
        (Table::new(&TEXT), rows)
    }
}
