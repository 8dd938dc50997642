//! How many instructions of each kind a function has.

use std::collections::BTreeMap;

use crate::{
    base::text::Text,
    model::{Blocks, FunctionId, Module, Part, Reading, Resolver},
    syntax::structure::{Detail, Position},
};

#[derive(Default)]
pub(crate) struct Census {
    /// In the order of [`Census::NAMES`].
    pub counts: [usize; 5],
    opcodes: BTreeMap<String, isize>,
}

impl Census {
    pub const NAMES: [&str; 5] = ["instructions", "blocks", "calls", "memory", "vector"];

    /// Debug information is not counted.
    pub fn of(module: &Module, function: FunctionId) -> Self {
        let (structure, part) = (module.structure(), Part::of(module.function(function)));
        let mut resolver =
            Resolver::new(module, Reading { hides: Detail::Debug, ..Reading::default() });
        let body = resolver.read(std::slice::from_ref(&part));
        let (mut census, mut blocks, mut starts_block) = (Self::default(), 0, true);
        for instruction in body.instructions.iter().filter(|own| own.position == Position::Body) {
            let code = structure.lexicon().code(&body.line(instruction).text).trimmed();
            starts_block |= code.ends_with(':');
            if let Some(operation) = structure.operation(code) {
                blocks += usize::from(std::mem::take(&mut starts_block));
                for (count, is_one) in census.counts.iter_mut().zip([
                    true,
                    false,
                    operation.is_call,
                    operation.is_memory,
                    operation.is_vector,
                ]) {
                    *count += usize::from(is_one);
                }
                *census.opcodes.entry(operation.opcode.into()).or_default() += 1;
            }
        }
        // A language with no graph has a block for each label that code follows.
        census.counts[1] = Blocks::new(module, &part, &body, resolver.names())
            .map_or(blocks, |blocks| blocks.all.len());
        census
    }

    /// How many more of each opcode the `new` one has, with the largest changes first.
    pub fn changes_to(&self, new: &Self) -> Vec<(String, isize)> {
        let mut changes = new.opcodes.clone();
        for (opcode, count) in &self.opcodes {
            *changes.entry(opcode.clone()).or_default() -= count;
        }
        let mut changes: Vec<_> = changes.into_iter().filter(|(_, change)| *change != 0).collect();
        changes.sort_by_key(|(_, change)| -change.abs());
        changes
    }
}
