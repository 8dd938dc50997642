//! The view of a control-flow graph.

use super::{
    Options,
    marks::{Marks, Shown},
    source::Latest,
};
use crate::{
    analysis::graph::{Graph, check_language},
    base::{
        Error,
        text::{Table as Numbers, Text},
        words::counted,
    },
    model::{Block, Exit, FunctionId, Keys, Line, Look, Module, Part, pick, symbols::caption_name},
    page::{Picture, Row, Table},
};

pub(super) struct Cfg<'a> {
    module: &'a Module,
    options: &'a Options,
    function: &'a str,
    graph: Graph<'a>,
    pub marks: Marks<'a>,
    keys: Keys,
    /// The lines that a pass changed, as `Comparison::changed_lines` has them.
    changed: Numbers,
}

/// The functions that a graph could be of.
pub(super) fn candidates(module: &Module, options: &Options) -> Result<Vec<FunctionId>, Error> {
    module.check_functions()?;
    Ok(match &options.functions[..] {
        [] => module.function_ids(),
        queries => pick(&[module], queries)?.remove(0).functions,
    })
}

impl<'a> Cfg<'a> {
    pub fn new(module: &'a Module, options: &'a Options) -> Result<Self, Error> {
        check_language(module)?;
        let functions = candidates(module, options)?;
        let id = module
            .only_function(&functions, options.functions.first().map_or("", String::as_str))?;
        let (function, reading) = (module.function(id), options.reading());
        let marks = Marks::new(options, reading, &|| {
            vec![Shown { module, parts: vec![Part::of(function)], is_counted: true }]
        })?;
        Ok(Self::of(module, id, options, marks))
    }

    pub fn of(module: &'a Module, id: FunctionId, options: &'a Options, marks: Marks<'a>) -> Self {
        let mut graph = Graph::new(module, id, options.reading().hides);
        if options.fold_unwind {
            graph.fold_cold(module.structure());
        }
        let (function, keys) = (&module.function(id).name, Keys::of(&graph.body, &graph.names));
        Self { module, options, function, graph, marks, keys, changed: Numbers::default() }
    }

    #[cfg(feature = "pages")]
    pub fn blocks(&self) -> usize {
        self.graph.blocks.len()
    }

    /// Makes it one of a series, through which its names keep their `lineage`.
    #[cfg(feature = "pages")]
    pub fn follow(&mut self, lineage: &Numbers, changed: Numbers) {
        let scoped = &mut |_, name: &_, key| super::links::scoped(name, key, 0, Some(lineage));
        (self.keys, self.changed) =
            (std::mem::take(&mut self.keys).map(&self.graph.names, scoped), changed);
        self.marks.links.is_on.set(true);
    }

    pub fn picture(&'a self) -> Picture<'a> {
        let graph = &self.graph;
        let mut blocks: Vec<_> = graph.blocks.iter().map(|block| self.rows(block)).collect();
        let largest = blocks.last().and_then(|rows| rows.last()).map_or(0, |row| row.line.number);
        for (rows, block) in blocks.iter_mut().zip(&graph.blocks) {
            rows.extend(block.exits.chunk_by(PartialEq::eq).map(|same| remark(&same[0]).into()));
        }
        let is_changed = |row: &Row| self.changed.contains_key(&(row.line.number as u64));
        let changed = blocks.iter().map(|rows| rows.iter().any(is_changed)).collect();
        let table = Table {
            signs: self.marks.signs(),
            ..Table::new(&self.module.language).numbered(self.options.number.into(), largest)
        };
        let mut description = format!(
            "{}: {}, {}",
            caption_name(self.function),
            counted(blocks.len(), "block"),
            counted(graph.links.len(), "edge")
        );
        if graph.folded > 0 {
            description +=
                &format!("; folded: {} that only panic or unwind", counted(graph.folded, "block"));
        }
        let exits = graph.blocks.iter().flat_map(|block| &block.exits);
        let unknown = exits.filter(|exit| !matches!(exit, Exit::Folded(_))).count();
        if unknown > 0 {
            description +=
                &format!(", and {} whose targets the text does not show", counted(unknown, "jump"));
        }
        let mut is_reached = vec![false; blocks.len()];
        for link in &graph.links {
            is_reached[link.to] = true;
        }
        if let unreached @ 1.. = is_reached.iter().skip(1).filter(|own| !**own).count() {
            description += &format!("; the text shows no way into {}", counted(unreached, "block"));
        }
        Picture { graph, function: self.function, description, blocks, changed, table }
    }

    /// The label goes at the margin, and the instructions two columns in.
    fn rows(&self, block: &Block) -> Vec<Row<'a>> {
        let (structure, body) = (self.module.structure(), &self.graph.body);
        let mut lines = Vec::new();
        if block.label_end.is_none() {
            lines.push(Line { text: format!("{}:", block.name).into(), ..Line::default() });
        }
        for (index, bytes) in &block.pieces {
            let mut line =
                Line { is_unended: false, ..body.line(&body.instructions[*index]).clone() };
            if self.marks.links.is_on.get() {
                self.keys.link(&mut line, &body.instructions[*index], &self.graph.names);
            }
            self.marks.underline_spans(&mut line);
            let essence = structure.essence(&line.text[bytes.clone()]).trim_end();
            let start = line.text.offset_of(essence);
            line.crop(start..start + essence.len());
            self.marks.spell(&mut line, structure);
            line.expand_tabs();
            lines.extend((!line.text.is_empty()).then_some(line));
        }
        if let [label, instructions @ ..] = &mut lines[..] {
            let margin = instructions.iter().map(|line| line.text.indentation()).min().unwrap_or(0);
            for line in instructions.iter_mut() {
                line.replace(&[(0..margin, "  ")]);
            }
            // MIR's label opens a brace.
            label.crop(
                label.text.indentation()
                    ..label.text.strip_suffix(" {").unwrap_or(&label.text).len(),
            );
        }
        let (mut rows, mut latest) = (Vec::new(), Latest::default());
        for line in lines {
            rows.extend(
                self.marks
                    .above(self.module, line.number, &mut latest)
                    .filter(|_| !rows.is_empty())
                    .map(Row::from),
            );
            let is_new = self.changed.get(&(line.number as u64)) == Some(&1);
            let row = self.marks.mark(line, structure, true);
            rows.push(Row { look: row.look.or(is_new.then_some(Look::AddedLine)), ..row });
        }
        rows
    }
}

fn remark(exit: &Exit) -> Line<'static> {
    match exit {
        Exit::Missing(name) => Line::remark(format!("  ⋯ no block is called `{name}`"), Look::Note),
        Exit::Computed => Line::remark("  ⋯ the text does not show where to".into(), Look::Note),
        Exit::Folded(name) => Line::remark(format!("  ⋯ {name} is folded"), Look::Faint),
    }
}
