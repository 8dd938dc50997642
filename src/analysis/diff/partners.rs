//! Which old name is which new one.
//!
//! Two instructions are the same if their shapes are, and their names are partners. A name has at
//! most one partner, so given where names are defined, no choice of partners can hide a change.
//! A poor one can only make the diff longer.

use crate::{
    base::{Side, Sides, text::mix},
    model::{Instruction, Mention, Name, NameId, Names},
    syntax::structure::{Kind, Spelling},
};

pub(super) struct Partners {
    pub names: Sides<Names>,
    partners: Sides<Vec<Option<NameId>>>,
    /// Whether local names may change although nothing defines them.
    are_blocks: bool,
    /// The pairs, in the order that they were made.
    journal: Vec<Sides<NameId>>,
}

impl Partners {
    pub fn new(names: Sides<Names>, are_blocks: bool) -> Self {
        let partners = Sides::each(|side| vec![None; names[side].all.len()]);
        let mut this = Self { names, partners, are_blocks, journal: Vec::new() };
        for old in (0..this.partners.old.len() as u32).map(NameId) {
            let name = &this.names.old[old];
            if let Some(new) = name.is_linked.then(|| this.names.new.global(name.key)).flatten() {
                this.pair(Sides { old, new });
            }
        }
        this
    }

    /// The pairs of names.
    pub fn all(&self) -> impl Iterator<Item = Sides<&Name>> {
        self.journal.iter().map(|pair| self.get(*pair))
    }

    pub fn get(&self, pair: Sides<NameId>) -> Sides<&Name> {
        Sides { old: &self.names.old[pair.old], new: &self.names.new[pair.new] }
    }

    /// The mentions of two instructions, in step.
    pub fn in_step(
        &self,
        instructions: Sides<&Instruction>,
    ) -> impl Iterator<Item = (Sides<NameId>, Sides<Mention>)> {
        let both = self
            .names
            .old
            .mentions(instructions.old)
            .iter()
            .zip(self.names.new.mentions(instructions.new));
        both.map(|(old, new)| {
            (Sides { old: old.name, new: new.name }, Sides { old: *old, new: *new })
        })
    }

    pub fn are_partners(&self, pair: Sides<NameId>) -> bool {
        self.partners.old[pair.old.0 as usize] == Some(pair.new)
    }

    /// Whether two names are defined by the same kind of instruction.
    pub fn are_kin(&self, pair: Sides<NameId>) -> bool {
        let Sides { old, new } = self.get(pair);
        old.definition.map(|[_, family]| family) == new.definition.map(|[_, family]| family)
    }

    /// Whether two names could still become partners. One with no definition here means only
    /// what its text says: in a fragment, `sub %1, %2` is not `sub %2, %1`.
    pub fn are_free(&self, pair: Sides<NameId>) -> bool {
        if self.partners.old[pair.old.0 as usize].is_some()
            || self.partners.new[pair.new.0 as usize].is_some()
        {
            return false;
        }
        let may_change = |name: &Name| match name.kind {
            _ if name.spelling == Spelling::Fixed => false,
            Kind::Annotation => true,
            kind => name.is_declared || kind.is_local() && self.are_blocks,
        };
        let Sides { old, new } = self.get(pair);
        old.kind.is_local() == new.kind.is_local()
            && (old.key == new.key || may_change(old) && may_change(new))
    }

    /// Makes two names partners, if they are free.
    pub fn pair(&mut self, pair: Sides<NameId>) {
        if self.are_free(pair) {
            self.partners.old[pair.old.0 as usize] = Some(pair.new);
            self.partners.new[pair.new.0 as usize] = Some(pair.old);
            self.journal.push(pair);
        }
    }

    /// How many pairs have been made.
    pub fn count(&self) -> usize {
        self.journal.len()
    }

    /// Parts all pairs but the first `count`, and returns them.
    pub fn undo(&mut self, count: usize) -> Vec<Sides<NameId>> {
        let pairs = self.journal.split_off(count);
        for pair in &pairs {
            (self.partners.old[pair.old.0 as usize], self.partners.new[pair.new.0 as usize]) =
                (None, None);
        }
        pairs
    }

    pub fn of_old(&self, name: NameId) -> Option<NameId> {
        self.partners.old[name.0 as usize]
    }

    /// What a name is called on both sides, or `None` if it has no partner.
    pub fn identity(&self, side: Side, name: NameId) -> Option<u64> {
        let partner = self.partners[side][name.0 as usize]?;
        Some(if side == Side::Old { name.0 } else { partner.0 }.into())
    }

    /// A hash that two instructions share only if they are the same. With `but_for_results`, also
    /// if they would be once the names that they define were partners.
    pub fn fingerprint(&self, side: Side, instruction: &Instruction, but_for_results: bool) -> u64 {
        let mut print = instruction.shape;
        for mention in self.names[side].mentions(instruction) {
            let is_open = but_for_results && mention.is_definition;
            let stranger = if is_open {
                u64::MAX
            } else {
                (side as u64 + 1) << 32 | u64::from(mention.name.0)
            };
            print = mix(print, self.identity(side, mention.name).unwrap_or(stranger));
        }
        print
    }
}
