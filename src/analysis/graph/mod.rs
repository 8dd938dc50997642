//! A function's control-flow graph, and where to put its blocks in a picture.

mod layers;
mod layout;
mod search;

pub(crate) use self::{
    layers::Layers,
    layout::{Layout, Rect},
    search::search,
};
use crate::{
    base::{Error, text::Table},
    model::{Block, Blocks, Body, FunctionId, Module, Part, Reading, Resolver},
    syntax::{Language, structure::Detail},
};

pub(crate) struct Graph<'a> {
    pub body: Body<'a>,
    /// The entry is the first.
    pub blocks: Vec<Block>,
    /// One for each branch target, even if a block has the same one twice.
    pub links: Vec<Link>,
    /// The blocks, each before those that its forward edges lead to.
    order: Vec<usize>,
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

/// Fails if a language has no graphs.
pub(crate) fn check_language(language: &Language) -> Result<(), Error> {
    let has_flow = |language: &Language| language.structure().flow().is_some();
    if has_flow(language) {
        return Ok(());
    }
    let known = Language::all().filter(has_flow).map(|known| known.name().into()).collect();
    Err(Error::NoFlow { language: language.name().into(), known })
}

impl<'a> Graph<'a> {
    pub fn new(module: &'a Module, function: FunctionId, hides: Detail) -> Self {
        let part = Part::of(module.function(function));
        let mut resolver = Resolver::new(module, Reading { hides, ..Reading::default() });
        let body = resolver.read(std::slice::from_ref(&part));
        let Blocks { all, edges } =
            Blocks::new(module, &part, &body, resolver.names()).unwrap_or_default();
        let found = search(all.len(), &edges);
        let mut links: Vec<_> = edges
            .into_iter()
            .map(|edge| Link {
                from: edge.from.0,
                to: edge.to.0,
                label: edge.label,
                is_back: false,
            })
            .collect();
        found.back_edges.into_iter().for_each(|index| links[index].is_back = true);
        Self { body, blocks: all, links, order: found.order }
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
