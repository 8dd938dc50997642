//! The blocks of a function or of a loop's dump, in outline.

use std::sync::Arc;

use super::{Change, tree::likeness};
use crate::{
    analysis::{
        diff::{Extent, pair_up},
        graph::{Link, search},
    },
    base::{
        Side, Sides,
        text::{Table, Text, mix},
    },
    model::{Blocks, Edge, Module, Part, Reading, Resolver},
};

#[derive(Clone)]
pub(super) struct Sketch {
    module: Arc<Module>,
    blocks: Vec<Block>,
    edges: Vec<Edge>,
}

#[derive(Clone)]
struct Block {
    part: Part,
    /// A hash of its text, down to the numbers of its values, and one without those.
    literal: u64,
    shape: u64,
    /// Both hashes of each line.
    features: Vec<u64>,
}

impl Sketch {
    /// The blocks in `part`. One that is there twice counts once, since a dump has an exit block
    /// for each edge to it.
    pub fn new(module: &Arc<Module>, part: &Part) -> Self {
        let mut sketch = Self { module: module.clone(), blocks: Vec::new(), edges: Vec::new() };
        let mut resolver = Resolver::new(module, Reading::default());
        let body = resolver.read(std::slice::from_ref(part));
        let Some(blocks) = Blocks::new(module, part, &body, resolver.names()) else {
            return sketch;
        };
        let lines: Vec<_> = part.text(&module.source).whole_lines().collect();
        let mut seen = Table::default();
        for block in &blocks.all {
            let (mut literal, mut shape, mut features) = (0, 0, Vec::new());
            for instruction in block.pieces.iter().map(|(index, _)| &body.instructions[*index]) {
                let own = resolver.names().literal(instruction);
                (literal, shape) = (mix(literal, own), mix(shape, instruction.shape));
                features.extend([own, instruction.shape]);
            }
            let [first, last] = [0, block.pieces.len() - 1]
                .map(|at| body.instructions[block.pieces[at].0].line as usize);
            let last = lines
                .get(last + 1)
                .filter(|next| next.trimmed().is_empty())
                .unwrap_or(&lines[last]);
            let bytes =
                module.source.offset_of(lines[first])..module.source.offset_of(last) + last.len();
            if seen.insert(literal, 0).is_none() {
                sketch.blocks.push(Block {
                    part: Part { bytes, first_line: part.first_line + first },
                    literal,
                    shape,
                    features,
                });
            }
        }
        if sketch.blocks.len() == blocks.all.len() {
            sketch.edges = blocks.edges;
        }
        sketch
    }

    /// Whether `other` has all these blocks, just as they are.
    pub fn is_intact_in(&self, other: &Self) -> bool {
        let literals: Table = other.blocks.iter().map(|block| (block.literal, 0)).collect();
        self.blocks.iter().all(|block| literals.contains_key(&block.literal))
    }

    /// Only the blocks that start in `text`, which is a slice of the source.
    pub fn within(&self, text: &str) -> Self {
        let start = self.module.source.offset_of(text);
        let blocks = self
            .blocks
            .iter()
            .filter(|block| (start..start + text.len()).contains(&block.part.bytes.start));
        Self { module: self.module.clone(), blocks: blocks.cloned().collect(), edges: Vec::new() }
    }

    pub fn shapes(&self) -> impl Iterator<Item = u64> {
        self.blocks.iter().map(|block| block.shape)
    }

    pub fn module(&self) -> &Module {
        &self.module
    }

    /// What a dump would show of the loop in this function that is most like `fragment`, and the
    /// index of that loop's header.
    pub fn loop_like(&self, fragment: &Self) -> Option<(usize, Self)> {
        let features = |blocks: &mut dyn Iterator<Item = &Block>| {
            blocks.flat_map(|block| &block.features).copied().collect::<Vec<_>>()
        };
        let wanted = features(&mut fragment.blocks.iter());
        let mut best = None;
        for blocks in self.loops() {
            let alike = likeness(
                &wanted,
                &features(&mut blocks.1.iter().map(|index| &self.blocks[*index])),
            );
            if best.as_ref().is_none_or(|(best, _)| alike > *best) {
                best = Some((alike, blocks));
            }
        }
        let (header, blocks) = best?.1;
        let blocks = blocks.iter().map(|index| self.blocks[*index].clone()).collect();
        Some((header, Self { module: self.module.clone(), blocks, edges: Vec::new() }))
    }

    /// Each loop's header, and its blocks between its preheader and its exits.
    fn loops(&self) -> Vec<(usize, Vec<usize>)> {
        let count = self.blocks.len();
        let (mut entering, mut leaving, mut latches) =
            (vec![Vec::new(); count], vec![Vec::new(); count], vec![Vec::new(); count]);
        for edge in &self.edges {
            entering[edge.to.0].push(edge.from.0);
            leaving[edge.from.0].push(edge.to.0);
        }
        let mut links: Vec<_> = self.edges.iter().cloned().map(Link::from).collect();
        search(count, &mut links);
        for link in links.iter().filter(|link| link.is_back) {
            latches[link.to].push(link.from);
        }
        // The header of the loop that has taken each block last.
        let (mut loops, mut taken) = (Vec::new(), vec![usize::MAX; count]);
        for (header, mut stack) in
            latches.into_iter().enumerate().filter(|(_, latches)| !latches.is_empty())
        {
            let mut take = |block: usize| std::mem::replace(&mut taken[block], header) != header;
            let mut inside = Vec::new();
            take(header);
            while let Some(block) = stack.pop() {
                if take(block) {
                    inside.push(block as u64);
                    stack.extend(&entering[block]);
                }
            }
            inside.sort_unstable();
            let mut blocks: Vec<_> =
                entering[header].iter().copied().filter(|block| take(*block)).collect();
            let first = blocks.len();
            blocks.push(header);
            blocks.extend(inside.iter().map(|block| *block as usize));
            for at in first..blocks.len() {
                blocks.extend(leaving[blocks[at]].iter().filter(|block| take(**block)));
            }
            loops.push((header, blocks));
        }
        loops
    }

    /// The change from these blocks to the `new` ones. A dump has blocks in an order of its own,
    /// so the old ones are put in the order of the new.
    pub fn change_to(&self, new: &Self, function: &str) -> Change {
        let sketches = Sides { old: self, new };
        let block = |side: Side, index: usize| &sketches[side].blocks[index];
        let keys: [&dyn Fn(Side, usize) -> u64; 2] =
            [&|side, at| block(side, at).literal, &|side, at| block(side, at).shape];
        let partners = pair_up(Sides::each(|side| sketches[side].blocks.len()), &keys);
        let mut places = vec![None; self.blocks.len()];
        for (place, partner) in partners.iter().enumerate() {
            if let Some(old) = partner {
                places[*old] = Some(place);
            }
        }
        // Each block that is left takes the place of the new one that is most like it, or else
        // stays after the one before it.
        const MOST_TRIED: usize = 64;
        let mut free: Vec<_> =
            (0..partners.len()).filter(|place| partners[*place].is_none()).collect();
        let (mut order, mut last) = (Vec::new(), 0);
        for (old, place) in places.into_iter().enumerate() {
            let alike = |at: &usize| {
                (
                    likeness(&self.blocks[old].features, &new.blocks[free[*at]].features),
                    std::cmp::Reverse(*at),
                )
            };
            let best = place
                .is_none()
                .then(|| (0..free.len().min(MOST_TRIED)).max_by_key(alike))
                .flatten();
            last = place.or(best.map(|at| free.remove(at))).unwrap_or(last);
            order.push((last as u64, old as u64));
        }
        order.sort_unstable();
        let parts = Sides {
            old: order.iter().map(|(_, old)| self.blocks[*old as usize].part.clone()).collect(),
            new: new.blocks.iter().map(|block| block.part.clone()).collect(),
        };
        Change::within(
            function,
            Sides::each(|side| sketches[side].module.clone()),
            parts,
            Extent::Blocks,
        )
    }
}
