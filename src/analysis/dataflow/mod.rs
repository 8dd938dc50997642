//! A function's operations, and the values that go between them.
//!
//! A wire is only what the text says: this operation names what that one defines. What goes through
//! memory has none.

mod around;
mod read;

use crate::{
    base::Error,
    model::{FunctionId, Module},
    syntax::structure::Detail,
};

#[derive(Default)]
pub(crate) struct Dataflow {
    /// Each comes after its holder.
    pub nodes: Vec<Node>,
    pub wires: Vec<Wire>,
}

#[derive(Clone, Default)]
pub(crate) struct Node {
    pub role: Role,
    /// The values that it defines.
    pub results: Vec<String>,
    /// Their types, as far as the text tells.
    pub types: String,
    pub opcode: String,
    /// What follows the opcode.
    pub detail: String,
    /// The operation or the region that it is in.
    pub holder: Option<usize>,
    /// How many of its wires, and of the nodes in it, are left out.
    pub hidden: usize,
    pub is_focus: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Operation,
    /// A parameter of a function, a block or a region.
    Input,
    /// A name that is assigned more than once. Which assignment reaches which use is not known, so
    /// they all meet here.
    Variable,
    /// One of several regions of an operation.
    Region,
}

#[derive(Clone, Copy)]
pub(crate) struct Wire {
    pub from: usize,
    pub to: usize,
}

impl Dataflow {
    pub fn new(module: &Module, function: FunctionId, hides: Detail) -> Result<Self, Error> {
        // Debug information names values without using them.
        let flow = read::read(module, function, hides.max(Detail::Debug));
        if flow.nodes.is_empty() { Err(Error::NoValues) } else { Ok(flow) }
    }

    /// A node, and those that it is in, from the inside out.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |node| self.nodes[*node].holder)
    }

    /// Leaves only the nodes that are to be `kept`. What was in one of the others goes to its holder.
    fn retain(&mut self, kept: &[bool]) {
        let (mut indices, mut nodes) = (Vec::<Option<usize>>::new(), Vec::new());
        for (mut node, is_kept) in std::mem::take(&mut self.nodes).into_iter().zip(kept) {
            node.holder = node.holder.and_then(|holder| indices[holder]);
            indices.push(if *is_kept { Some(nodes.len()) } else { node.holder });
            nodes.extend(is_kept.then_some(node));
        }
        self.nodes = nodes;
        self.wires.retain_mut(|wire| match (indices[wire.from], indices[wire.to]) {
            (Some(from), Some(to)) if kept[wire.from] && kept[wire.to] => {
                *wire = Wire { from, to };
                true
            }
            _ => false,
        });
    }
}
