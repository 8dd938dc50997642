//! The blocks that run only when a program panics or unwinds.

use super::{Graph, search};
use crate::{base::text::Text, model::Exit, syntax::structure::Structure};

impl Graph<'_> {
    /// Takes them out, and leaves their names with the blocks that branch to them.
    pub fn fold_cold(&mut self, structure: &dyn Structure) {
        let is_warm = self.warm(structure);
        let mut indices = Vec::new();
        is_warm.iter().fold(0, |next, is_warm| {
            indices.push(next);
            next + usize::from(*is_warm)
        });
        self.links.retain_mut(|link| {
            let stays = is_warm[link.from] && is_warm[link.to];
            if is_warm[link.from] && !stays {
                let exit = Exit::Folded(self.blocks[link.to].name.clone());
                self.blocks[link.from].exits.push(exit);
            }
            (link.from, link.to, link.is_back) = (indices[link.from], indices[link.to], false);
            stays
        });
        let mut stays = is_warm.iter();
        self.blocks.retain(|_| stays.next() == Some(&true));
        self.folded = is_warm.len() - self.blocks.len();
        self.order = search(self.blocks.len(), &mut self.links);
    }

    fn warm(&self, structure: &dyn Structure) -> Vec<bool> {
        let count = self.blocks.len();
        let (mut targets, mut sources) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        let mut is_target = vec![false; count];
        for link in &self.links {
            is_target[link.to] = true;
            if link.label != "unwind" {
                targets[link.from].push(link.to);
                sources[link.to].push(link.from);
            }
        }
        let mut is_warm = vec![false; count];
        let mut stack =
            Vec::from_iter((0..count).filter(|block| *block == 0 || !is_target[*block]));
        while let Some(block) = stack.pop() {
            if !std::mem::replace(&mut is_warm[block], true) {
                stack.extend(&targets[block]);
            }
        }

        let last_operation = |block: usize| {
            self.blocks[block].pieces.iter().rev().find_map(|(index, bytes)| {
                let text = &self.body.line(&self.body.instructions[*index]).text[bytes.clone()];
                structure.operation(structure.lexicon().code(text).trimmed())
            })
        };
        let mut ways_on: Vec<_> = targets.iter().map(Vec::len).collect();
        let is_dead_end = |block: &usize| {
            ways_on[*block] == 0 && last_operation(*block).is_some_and(|own| own.gives_up())
        };
        let (mut stack, mut doomed) = (Vec::from_iter((0..count).filter(is_dead_end)), Vec::new());
        while let Some(block) = stack.pop() {
            doomed.push(block);
            for source in &sources[block] {
                ways_on[*source] -= 1;
                stack.extend((ways_on[*source] == 0).then_some(*source));
            }
        }
        // Where every path gives up, that is the function's work.
        if !doomed.contains(&0) {
            for block in doomed {
                is_warm[block] = false;
            }
        }
        is_warm
    }
}
