//! A function's control-flow graph: as a picture, for Graphviz, and as a list of blocks.

mod arrows;
mod layers;
mod layout;
mod svg;

use foldhash::HashMap;

pub(crate) use self::svg::Picture;
use crate::{
    Error, Language,
    error::some_of,
    listing::{Part, Reader},
    render::visible,
    sheet::{Line, Look, Sheet, Table, counted},
    structure::{Flow, Function, indentation, offset_in},
    symbols::{caption_name, readable},
    view::{Code, Options},
};

pub(crate) struct Graph<'a> {
    language: &'a Language,
    function: &'a str,
    /// The entry is the first.
    nodes: Vec<Node<'a>>,
    /// One for each branch target, even if a block has the same one twice.
    edges: Vec<Edge>,
    is_numbered: bool,
}

struct Node<'a> {
    name: String,
    /// The block's label, and its instructions.
    lines: Vec<Line<'a>>,
}

#[derive(Clone)]
struct Edge {
    from: usize,
    to: usize,
    label: String,
    /// Whether it closes a cycle.
    is_back: bool,
}

impl<'a> Graph<'a> {
    pub fn new(code: &'a Code, options: &Options) -> Result<Self, Error> {
        let (language, structure) = (&code.language, code.language.structure());
        let Some(flow) = &structure.flow else {
            let known: Vec<_> = Language::all()
                .filter(|known| known.structure().flow.is_some())
                .map(|known| known.name().to_owned())
                .collect();
            return Err(Error::Unsuitable(format!(
                "`{}` has no control-flow graph; these do: {}",
                language.name(),
                known.join(", ")
            )));
        };
        let function = &only_function(code, flow, &options.common.functions)?;
        let blocks = flow.blocks(&structure.lexicon, &code.text, function);
        let mut reader =
            Reader::for_analysis(code, options.common.no_debug, options.common.demangle);
        let lines: Vec<_> = reader.source().lines(&Part::of(function)).collect();
        let index: HashMap<_, _> =
            blocks.iter().enumerate().rev().map(|(index, block)| (&*block.name, index)).collect();
        let (mut nodes, mut edges) = (Vec::new(), Vec::new());
        for (from, block) in blocks.iter().enumerate() {
            let shown = lines[block.lines.clone()].iter().cloned().filter_map(|mut line| {
                let essence = reader.edit(&mut line).then(|| (structure.essence)(&line.text))?;
                let start = offset_in(&line.text, essence);
                line.crop(start..start + essence.trim_end().len());
                line.expand_tabs();
                (!line.text.is_empty()).then_some(Line { is_unended: false, ..line })
            });
            nodes.push(Node::new(&block.name, block.has_label, shown.collect()));
            // A branch to a block that a cut-off function lacks has nowhere to go.
            let known =
                block.edges.iter().filter_map(|edge| Some((*index.get(edge.target)?, edge)));
            edges.extend(known.map(|(to, edge)| Edge {
                from,
                to,
                label: edge.label.to_string(),
                is_back: false,
            }));
        }
        layers::mark_back_edges(nodes.len(), &mut edges);
        Ok(Self {
            language,
            function: function.name,
            nodes,
            edges,
            is_numbered: options.common.number,
        })
    }

    pub fn to_dot(&self) -> String {
        let quote = |text: &str| visible(text).replace('\\', "\\\\").replace('"', "\\\"");
        let mut dot = format!(
            "digraph \"{}\" {{\n  node [shape=box, fontname=monospace];\n",
            quote(self.function)
        );
        for node in &self.nodes {
            let label: String = node
                .lines
                .iter()
                .map(|line| quote(&line.text).replace('&', "&amp;") + "\\l")
                .collect();
            dot += &format!("  \"{}\" [label=\"{label}\"];\n", quote(node.name.trim_matches('"')));
        }
        for edge in &self.edges {
            let [from, to] =
                [edge.from, edge.to].map(|node| quote(self.nodes[node].name.trim_matches('"')));
            let label =
                (!edge.label.is_empty()).then(|| format!("label=\"{}\"", quote(&edge.label)));
            let attributes: Vec<_> = label
                .into_iter()
                .chain(edge.is_back.then(|| "color=darkorange, penwidth=2".into()))
                .collect();
            let attributes = if attributes.is_empty() {
                String::new()
            } else {
                format!(" [{}]", attributes.join(", "))
            };
            dot += &format!("  \"{from}\" -> \"{to}\"{attributes};\n");
        }
        dot + "}\n"
    }

    /// Shows the `picture`, if there is one and it fits, or else each block with its branches.
    pub fn draw(&self, sheet: &mut Sheet<'a>, picture: Option<&Picture>) {
        let description = format!(
            "{}: {}, {}",
            caption_name(self.function),
            counted(self.nodes.len(), "block"),
            counted(self.edges.len(), "edge")
        );
        sheet.frame(|sheet| {
            sheet.remark(&description, Look::Faint);
            match picture {
                Some(picture) if sheet.picture(&picture.markup, picture.width, &description) => {
                    return;
                }
                Some(_) => sheet.remark(
                    "The picture is too large for a notebook; `irview cfg` writes it to a file.",
                    Look::Note,
                ),
                None => {}
            }
            let largest =
                self.nodes.last().and_then(|node| node.lines.last()).map_or(0, |line| line.number);
            let table = Table::new(self.language).numbered(usize::from(self.is_numbered), largest);
            let mut edges = self.edges.iter().peekable();
            let lines = self.nodes.iter().enumerate().flat_map(|(index, node)| {
                let branches: Vec<_> =
                    std::iter::from_fn(|| edges.next_if(|edge| edge.from == index))
                        .map(|edge| self.branch(edge))
                        .collect();
                std::iter::once(Line::default()).chain(node.lines.iter().cloned()).chain(branches)
            });
            sheet.table(table, &mut lines.map(Into::into));
        });
    }

    fn branch(&self, edge: &Edge) -> Line<'static> {
        let (arrow, look) = if edge.is_back { ("↺", Look::Note) } else { ("→", Look::Strong) };
        let label =
            if edge.label.is_empty() { String::new() } else { format!("  ({})", edge.label) };
        Line::remark(format!("  {arrow} {}{label}", self.nodes[edge.to].name), look)
    }
}

/// The function that `queries` pick, or with none the text's only one.
fn only_function<'a>(
    code: &'a Code,
    flow: &Flow,
    queries: &[String],
) -> Result<Function<'a>, Error> {
    let functions = code.picked_functions(queries)?.unwrap_or_else(|| code.functions());
    let is_copy = |function: &Function| (flow.precedes_copy)(&code.text[..function.bytes.start]);
    let Some((first, others)) = functions.split_first() else {
        return Err(Error::Unsuitable(
            "a graph is of a function, and no function has a body here".into(),
        ));
    };
    if others.iter().all(|other| other.name == first.name && is_copy(other)) {
        return Ok(first.clone());
    }
    let names: Vec<_> = functions.iter().map(|function| readable(function.name)).collect();
    // Names can be the same, or one can be the end of another.
    let query = queries.first().map_or("", String::as_str);
    let message = format!(
        "a graph is of one function; pick one of {} with --function, where `{query}#2` is the second",
        some_of(&names)
    );
    Err(Error::Unsuitable(message))
}

impl<'a> Node<'a> {
    /// Puts the label at the margin, and the instructions two columns in.
    fn new(name: &str, has_label: bool, mut lines: Vec<Line<'a>>) -> Self {
        if !has_label || lines.is_empty() {
            lines.insert(0, Line { text: format!("{name}:").into(), ..Line::default() });
        }
        let margin = lines[1..].iter().map(|line| indentation(&line.text)).min().unwrap_or(0);
        // MIR's label opens a brace.
        let label = &lines[0].text;
        let label = indentation(label)..label.strip_suffix(" {").unwrap_or(label).len();
        lines[0].crop(label);
        lines[1..].iter_mut().for_each(|line| line.replace(&[(0..margin, "  ")]));
        Self { name: name.into(), lines }
    }
}
