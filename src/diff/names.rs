//! Which old name is which new one.
//!
//! Two lines are the same if their skeletons are, and their names are partners. A name has at most
//! one partner, so given where names are defined, no choice of partners can hide a change. A poor
//! one can only make the diff longer.

use super::{
    NEW, OLD, Rules,
    skeletons::{Key, Mention, Name, Side, hash},
};
use crate::structure::Reach;

pub(super) struct Names {
    sides: [Side; 2],
    rules: Rules,
    /// The old names that have partners, in the order that they got them.
    journal: Vec<u32>,
}

impl Names {
    pub fn new(sides: [Side; 2], rules: Rules) -> Self {
        Self { sides, rules, journal: Vec::new() }
    }

    pub fn mentions(&self, side: usize, key: &Key) -> &[Mention] {
        self.sides[side].mentions(key)
    }

    /// Whether some name of the module has a partner with another text.
    pub fn renumbers_globals(&self) -> bool {
        let globals = self.sides[OLD].names.iter().filter(|name| name.reach != Reach::Function);
        { globals }.any(|name| {
            name.partner.is_some_and(|partner| self.name(NEW, partner).text != name.text)
        })
    }

    pub fn name(&self, side: usize, name: u32) -> &Name {
        &self.sides[side].names[name as usize]
    }

    /// The mentions of two lines, in step.
    pub fn in_step(&self, keys: [&Key; 2]) -> impl Iterator<Item = [Mention; 2]> {
        self.mentions(OLD, keys[OLD])
            .iter()
            .zip(self.mentions(NEW, keys[NEW]))
            .map(|(old, new)| [*old, *new])
    }

    pub fn are_partners(&self, [old, new]: [u32; 2]) -> bool {
        self.name(OLD, old).partner == Some(new)
    }

    /// Whether two names could still become partners. One with no definition here means only
    /// what its text says: in a fragment, `sub %1, %2` is not `sub %2, %1`.
    pub fn are_free(&self, pair: [u32; 2]) -> bool {
        let names = [OLD, NEW].map(|side| self.name(side, pair[side]));
        let is_renumberable = |name: &&Name| match name.reach {
            Reach::Function => name.is_declared || self.rules.is_fragment,
            Reach::Module => name.is_declared,
            Reach::Annotation => !self.rules.pins_annotations,
        };
        names.iter().all(|name| name.partner.is_none())
            && (names[OLD].text == names[NEW].text || names.iter().all(is_renumberable))
    }

    /// Makes two names partners, if they are free.
    pub fn pair(&mut self, pair @ [old, new]: [u32; 2]) {
        if self.are_free(pair) {
            self.sides[OLD].names[old as usize].partner = Some(new);
            self.sides[NEW].names[new as usize].partner = Some(old);
            self.journal.push(old);
        }
    }

    /// How many pairs have been made.
    pub fn pair_count(&self) -> usize {
        self.journal.len()
    }

    /// Parts all pairs but the first `count`, and returns them.
    pub fn undo(&mut self, count: usize) -> Vec<[u32; 2]> {
        let [old_side, new_side] = &mut self.sides;
        let part = |old: u32| {
            let new = old_side.names[old as usize].partner.take()?;
            new_side.names[new as usize].partner = None;
            Some([old, new])
        };
        self.journal.drain(count..).filter_map(part).collect()
    }

    /// What a name is called on both sides, or `None` if it has no partner.
    pub fn identity(&self, side: usize, name: u32) -> Option<u32> {
        self.name(side, name).partner.map(|partner| if side == OLD { name } else { partner })
    }

    /// A hash that two lines share only if they are the same. With `but_for_results`, also if they
    /// would be once the names that they define were partners.
    pub fn fingerprint(&self, side: usize, key: &Key, but_for_results: bool) -> u64 {
        self.mentions(side, key).iter().fold(key.skeleton, |so_far, mention| {
            let stranger =
                (!(but_for_results && mention.is_definition)).then_some((side, mention.name));
            hash((so_far, self.identity(side, mention.name).ok_or(stranger)))
        })
    }
}
