//! A function's control-flow graph, and where to put its blocks in a picture.

mod cold;
mod layers;
mod layout;
mod loops;
mod search;

pub(crate) use self::{
    layers::{Layers, Style},
    layout::{Layout, Rect},
    loops::Loops,
    search::search,
};
use crate::{
    base::{Error, text::Table},
    model::{Block, Blocks, Body, Edge, FunctionId, Module, Names, Part, Reading, Resolver},
    syntax::{
        Language,
        structure::{Detail, Structure},
    },
};

pub(crate) struct Graph<'a> {
    pub body: Body<'a>,
    pub names: Names,
    /// The entry is the first.
    pub blocks: Vec<Block>,
    /// One for each branch target, even if a block has the same one twice.
    pub links: Vec<Link>,
    /// The blocks, each before those that its forward edges lead to.
    pub order: Vec<usize>,
    /// How many blocks were folded away.
    pub folded: usize,
}

/// An edge between the blocks with these indices.
#[derive(Clone)]
pub(crate) struct Link {
    pub from: usize,
    pub to: usize,
    pub label: String,
    /// Whether it closes a cycle.
    pub is_back: bool,
}

impl From<Edge> for Link {
    fn from(Edge { from, to, label }: Edge) -> Self {
        Self { from: from.0, to: to.0, label, is_back: false }
    }
}

/// Fails if a module's language has no graphs.
pub(crate) fn check_language(module: &Module) -> Result<(), Error> {
    let has_flow =
        |structure: &dyn Structure| structure.flow().is_some() || structure.steps().is_some();
    if has_flow(module.structure()) {
        return Ok(());
    }
    let known =
        Language::all().filter(|own| has_flow(own.structure())).map(|own| own.name().into());
    Err(Error::NoFlow { language: module.language.name().into(), known: known.collect() })
}

impl<'a> Graph<'a> {
    pub fn new(module: &'a Module, function: FunctionId, hides: Detail) -> Self {
        let part = Part::of(module.function(function));
        let mut resolver = Resolver::new(module, Reading { hides, ..Reading::default() });
        let body = resolver.read(std::slice::from_ref(&part));
        let Blocks { all, edges } =
            Blocks::new(module, &part, &body, resolver.names()).unwrap_or_default();
        let mut links: Vec<_> = edges.into_iter().map(Link::from).collect();
        let order = search(all.len(), &mut links);
        let names = resolver.into_names();
        Self { body, names, blocks: all, links, order, folded: 0 }
    }

    /// One link for each pair of blocks, as for the cases of a switch that share a target.
    pub fn merged_links(&self) -> Vec<Link> {
        const LONGEST_LABEL: usize = 16;
        let (mut merged, mut indices) = (Vec::<Link>::new(), Table::default());
        for link in &self.links {
            let at = *indices.entry(pair_key(link.from, link.to)).or_insert(merged.len() as u32);
            match merged.get_mut(at as usize) {
                None => merged.push(link.clone()),
                Some(first) if first.label.ends_with('…') || link.label.is_empty() => {}
                Some(first) if first.label.len() + link.label.len() > LONGEST_LABEL => {
                    first.label += ",…"
                }
                Some(first) => first.label += &format!(",{}", link.label),
            }
        }
        merged
    }
}

/// Two indices as the key of a table.
pub(crate) fn pair_key(first: usize, second: usize) -> u64 {
    (first as u64) << 32 | second as u64
}
