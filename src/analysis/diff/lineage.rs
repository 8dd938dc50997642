//! Follows lines and names from the old side of a comparison to the new.

use super::{Compared, Comparison, pair_up};
use crate::{
    base::{
        Side, Sides,
        text::{Table, Text, mix},
    },
    model::Instruction,
    syntax::structure::Kind,
};

/// Where a new line came from. Each has the index of an old line.
#[derive(Clone, Copy)]
pub(crate) enum Descent {
    Kept(usize),
    /// It was edited, or moved.
    Changed(usize),
    New,
}

impl Comparison<'_> {
    /// For each line of a section's new body, where it came from.
    pub fn descents(&self, section: &Compared) -> Vec<Descent> {
        let bodies = &section.bodies;
        let mut descents = vec![Descent::New; bodies.new.lines.len()];
        let mut is_taken = vec![false; bodies.old.lines.len()];
        for pair in &section.pairs {
            let lines =
                Sides::each(|side| bodies[side].instructions[pair[side] as usize].line as usize);
            (descents[lines.new], is_taken[lines.old]) = (Descent::Kept(lines.old), true);
        }
        let is_loose = |side, line: u32| match side {
            Side::Old => !is_taken[line as usize],
            Side::New => matches!(descents[line as usize], Descent::New),
        };
        let loose = Sides::each(|side| {
            Vec::from_iter(bodies[side].instructions.iter().filter(|own| is_loose(side, own.line)))
        });
        let opcode = |side: Side, line: usize| {
            let structure = self.modules[side].structure();
            let code = structure.lexicon().code(&bodies[side].lines[line].text).trimmed();
            structure.operation(code).map_or(0, |operation| operation.opcode.hashed())
        };
        let clues = Sides::each(|side| self.clues(side, &loose[side], &|line| opcode(side, line)));
        // Once registers have taken the place of all names, an opcode is the only clue left.
        let has_values =
            |side: Side| self.partners.names[side].all.iter().any(|name| name.kind == Kind::Value);
        let count = if has_values(Side::Old) && !has_values(Side::New) { 5 } else { 4 };
        let keys = [0, 1, 2, 3, 4].map(|which| {
            let clues = &clues;
            move |side: Side, at: usize| clues[side][at][which]
        });
        let partners = pair_up(
            Sides::each(|side| loose[side].len()),
            &keys.each_ref().map(|key| key as _)[..count],
        );
        for (new, old) in loose.new.iter().zip(partners) {
            if let Some(old) = old.map(|old| loose.old[old].line as usize) {
                (descents[new.line as usize], is_taken[old]) = (Descent::Changed(old), true);
            }
        }
        // Lines that only face each other have no emphasis, and an `add` is no version of a `shl`.
        for entry in self.entries(section) {
            if let Sides { old: Some(old), new: Some(new) } = entry.lines
                && entry.emphasis != Sides::default()
                && !is_taken[old]
                && matches!(descents[new], Descent::New)
                && opcode(Side::Old, old) == opcode(Side::New, new)
            {
                descents[new] = Descent::Changed(old);
            }
        }
        descents
    }

    /// For each instruction with no equal in its place, hashes that it may share with the one that
    /// it was, best first: all that it computes, its opcode and users, its opcode and operands,
    /// a shape that no other has, and its opcode.
    fn clues(
        &self,
        side: Side,
        loose: &[&Instruction],
        opcode: &dyn Fn(usize) -> u64,
    ) -> Vec<[u64; 5]> {
        let names = &self.partners.names[side];
        // A name with no partner is known by what defines it, so a whole chain can move.
        let (mut meanings, mut shapes) = (vec![0; names.all.len()], Table::default());
        for own in loose {
            *shapes.entry(own.shape).or_default() += 1;
        }
        let mut clues = Vec::new();
        for own in loose {
            let (opcode, unlike_any) =
                (opcode(own.line as usize), mix(side as u64, own.line.into()));
            let (mut operands, mut users) = (None, None);
            for mention in
                names.mentions(own).iter().filter(|own| names[own.name].kind != Kind::Annotation)
            {
                let identity = self.partners.identity(side, mention.name);
                if mention.is_definition {
                    users = users.or(identity);
                } else {
                    operands = Some(mix(
                        operands.unwrap_or(1),
                        identity.unwrap_or(meanings[mention.name.0 as usize]),
                    ));
                }
            }
            let whole = mix(own.shape, operands.unwrap_or(0));
            for mention in names.mentions(own).iter().filter(|own| own.is_definition) {
                meanings[mention.name.0 as usize] = whole;
            }
            let [users, operands] =
                [users, operands].map(|clue| clue.map_or(unlike_any, |clue| mix(opcode, clue)));
            clues.push([
                whole,
                users,
                operands,
                if shapes[&own.shape] == 1 { own.shape } else { unlike_any },
                opcode,
            ]);
        }
        clues
    }

    /// The numbers of the new lines that changed, and whether each is a change itself. If not,
    /// some instructions after it in its block are gone.
    #[cfg(feature = "pages")]
    pub fn changed_lines(&self) -> Table {
        let (section, mut changed) = (&self.sections[0], Table::default());
        let (bodies, mut last) = (&section.bodies, None);
        let is_label = |line: usize| {
            let own = &bodies.old.instructions
                [bodies.old.instructions.partition_point(|own| (own.line as usize) < line)];
            self.partners.names.old.mentions(own).iter().any(|mention| mention.is_label)
        };
        for entry in self.entries(section) {
            match entry.lines {
                Sides { new: Some(new), old } if entry.is_change || old.is_some() => {
                    last = Some(bodies.new.lines[new].number as u64);
                    changed.extend(last.zip(entry.is_change.then_some(1)));
                }
                Sides { new: None, old: Some(old) } if is_label(old) => last = None,
                Sides { new: None, .. } => {
                    if let Some(line) = last {
                        changed.entry(line).or_insert(0);
                    }
                }
                _ => {}
            }
        }
        changed
    }

    /// The shapes of the new instructions whose descent `is_wanted`.
    pub fn shapes(&self, is_wanted: fn(Descent) -> bool) -> Vec<u64> {
        let (section, descents) = (&self.sections[0], self.descents(&self.sections[0]));
        let wanted = section
            .bodies
            .new
            .instructions
            .iter()
            .filter(|own| is_wanted(descents[own.line as usize]));
        wanted.map(|own| own.shape).collect()
    }

    /// What the new side calls the local name that the old side defines as `id`.
    pub fn renamed<'s>(&self, section: &'s Compared, id: &str) -> Option<&'s str> {
        let definitions = |side: Side| {
            let (body, names) = (&section.bodies[side], &self.partners.names[side]);
            let mut found = Vec::new();
            for instruction in &body.instructions {
                for own in names
                    .mentions(instruction)
                    .iter()
                    .filter(|own| own.is_definition && names[own.name].kind.is_local())
                {
                    found.push((
                        own.name,
                        &body.line(instruction).text[own.start as usize..own.end as usize],
                    ));
                }
            }
            found
        };
        let (old, _) = definitions(Side::Old).into_iter().find(|(_, text)| *text == id)?;
        Some(
            definitions(Side::New)
                .into_iter()
                .find(|(new, _)| self.partners.are_partners(Sides { old, new: *new }))?
                .1,
        )
    }
}
