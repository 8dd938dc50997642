//! Pairs old instructions with new ones, and old names with new ones. Each depends on the other.
//!
//! Instructions are first aligned by how they look. Aligned definitions make their names partners,
//! and the names that are left go by where they are used. Then the instructions are aligned again,
//! this time with their names, which is what makes the result true whatever was guessed before.

use super::{
    Compared,
    partners::Partners,
    sequences::{Pairs, common, gaps, unique_pairs},
};
use crate::{
    base::{
        Side, Sides, stop,
        text::{Table, mix},
    },
    model::{Instruction, NameId},
    syntax::structure::{Position, Role},
};

/// Bounds the time. More would only shorten the rare diff.
const REPAIRS: usize = 4;

/// Sets the pairs of each section. `is_settled` says that the text outside functions is unchanged.
pub(super) fn align(partners: &mut Partners, sections: &mut [Compared], is_settled: bool) {
    let has_functions = sections.len() > 1;
    for section in sections.iter() {
        let mut aligner = Aligner::new(partners, section);
        if section.name.is_some() {
            aligner.pair_headers();
        } else if has_functions && !is_settled {
            aligner.pair_by_content();
        }
    }
    // Outside functions, many definitions look alike, and only their uses tell them apart. So
    // they go last, unless they are known to be the same.
    for takes_functions in [!is_settled, is_settled] {
        for section in
            sections.iter_mut().filter(|section| section.name.is_some() == takes_functions)
        {
            stop::check();
            section.pairs = Aligner::new(partners, section).best();
        }
    }
}

struct Aligner<'a> {
    partners: &'a mut Partners,
    lists: Sides<&'a [Instruction]>,
}

type Feature<'a> = &'a dyn Fn(Side, &Instruction) -> u64;

impl<'a> Aligner<'a> {
    fn new(partners: &'a mut Partners, section: &'a Compared) -> Self {
        Self { partners, lists: Sides::each(|side| &*section.bodies[side].instructions) }
    }

    /// The function's own name goes with it, and parameters by position, whatever else changed.
    fn pair_headers(&mut self) {
        for are_local in [false, true] {
            let Sides { old, new } = Sides::each(|side| {
                let (names, mut defined) = (&self.partners.names[side], Vec::new());
                let header =
                    self.lists[side].iter().take_while(|line| line.position != Position::Body);
                for instruction in header.filter(|line| line.position == Position::Header) {
                    let own = names
                        .mentions(instruction)
                        .iter()
                        .filter(|m| m.is_definition && names[m.name].kind.is_local() == are_local);
                    defined.extend(own.map(|mention| mention.name));
                }
                defined
            });
            if old.len() == new.len() {
                for (old, new) in old.into_iter().zip(new) {
                    self.partners.pair(Sides { old, new });
                }
            }
        }
    }

    /// Pairs the names whose definitions, followed a few references deep, are each like no other.
    fn pair_by_content(&mut self) {
        const DEPTH: usize = 3;
        let mut contents = Sides::each(|side| vec![0; self.partners.names[side].all.len()]);
        for _ in 0..DEPTH {
            let (mut defined, mut deeper) =
                (Sides::<Vec<NameId>>::default(), Sides::<Vec<u64>>::default());
            for side in Side::BOTH {
                for instruction in self.lists[side] {
                    if let [first, references @ ..] =
                        self.partners.names[side].mentions(instruction)
                        && first.is_definition
                    {
                        defined[side].push(first.name);
                        deeper[side].push(
                            references.iter().fold(instruction.shape, |so_far, m| {
                                mix(so_far, contents[side][m.name.0 as usize])
                            }),
                        );
                    }
                }
                for (name, content) in defined[side].iter().zip(&deeper[side]) {
                    contents[side][name.0 as usize] = *content;
                }
            }
            for pair in unique_pairs(&deeper.old, &deeper.new) {
                self.partners.pair(Sides::each(|side| defined[side][pair[side] as usize]));
            }
        }
    }

    /// Next to an inserted line that looks like its neighbours, looks cannot say which is the new
    /// one. If the first guess leaves lines unpaired, others are tried.
    fn best(mut self) -> Pairs {
        let guess = self.guess(&|_, instruction| instruction.guide, false);
        let start = self.partners.count();
        let mut best = self.settle(&guess, &[]);
        let shortest = self.lists.old.len().min(self.lists.new.len());
        let is_renamed =
            guess.iter().any(|pair| self.at(*pair).old.guide != self.at(*pair).new.guide);
        if best.len() == shortest || best.len() == guess.len() && !is_renamed {
            return best;
        }
        let mut best_names = self.partners.undo(start);
        for attempt in 0..4 {
            let (other, doubtful) = match attempt {
                0 if is_renamed => {
                    (self.guess(&|_, instruction| instruction.shape, false), Vec::new())
                }
                _ if best.len() >= guess.len() => break,
                0 => continue,
                1 => (self.guess(&|_, instruction| instruction.guide, true), Vec::new()),
                2 => (guess.clone(), self.doubtful(&guess)),
                // Where names were not renumbered at all, their texts are the best guide.
                _ => (
                    self.guess(
                        &|side, instruction| self.partners.names[side].literal(instruction),
                        false,
                    ),
                    Vec::new(),
                ),
            };
            let pairs = self.settle(&other, &doubtful);
            let names = self.partners.undo(start);
            if self.worth(&pairs) > self.worth(&best) {
                (best, best_names) = (pairs, names);
            }
        }
        for pair in best_names {
            self.partners.pair(pair);
        }
        best
    }

    /// How many lines are the same beyond doubt. Only to save a line, `for.body` must not pass for
    /// `for.body.preheader`, nor the result of a `zext` for that of a `urem`.
    fn worth(&self, pairs: &[Sides<u32>]) -> usize {
        let is_sure = |lines: &Sides<&Instruction>| {
            self.partners.in_step(*lines).all(|(names, mentions)| {
                self.partners.are_kin(names)
                    && (!mentions.new.is_label || lines.old.guide == lines.new.guide)
            })
        };
        pairs.iter().map(|pair| self.at(*pair)).filter(is_sure).count()
    }

    /// Aligns by some `feature`, and what that leaves by shape.
    fn guess(&self, feature: Feature, is_from_the_end: bool) -> Pairs {
        let mut features =
            Sides::each(|side| self.features(side, 0..self.lists[side].len(), feature));
        if is_from_the_end {
            features.old.reverse();
            features.new.reverse();
        }
        let mut pairs = common(&features.old, &features.new);
        if is_from_the_end {
            pairs.reverse();
            for pair in &mut pairs {
                *pair = Sides::each(|side| features[side].len() as u32 - 1 - pair[side]);
            }
        }
        let mut more =
            self.within_gaps(&pairs, &|_, instruction| instruction.shape).into_iter().peekable();
        let mut merged = Vec::with_capacity(pairs.len());
        for pair in pairs {
            while let Some(earlier) = more.next_if(|other| other.old < pair.old) {
                merged.push(earlier);
            }
            merged.push(pair);
        }
        merged.extend(more);
        merged
    }

    /// For each pair, whether it is in a run of like lines that touches a change.
    fn doubtful(&self, pairs: &[Sides<u32>]) -> Vec<bool> {
        let follows_change: Vec<_> = gaps(pairs, self.lengths())
            .map(|gap| !gap.old.is_empty() || !gap.new.is_empty())
            .collect();
        let mut doubtful = Vec::new();
        for run in pairs.chunk_by(|a, b| self.at(*a).old.guide == self.at(*b).old.guide) {
            let end = doubtful.len() + run.len();
            doubtful.resize(end, follows_change[doubtful.len()..=end].contains(&true));
        }
        doubtful
    }

    /// Pairs names as a `guess` at the lines suggests, and returns the lines that are then the same.
    fn settle(&mut self, guess: &[Sides<u32>], doubtful: &[bool]) -> Pairs {
        self.pair_names(guess, doubtful);
        let is_same = |pair: &Sides<u32>| {
            self.partners
                .in_step(self.at(*pair))
                .all(|(names, _)| self.partners.are_partners(names))
        };
        if guess.iter().all(is_same) {
            return guess.to_vec();
        }
        // A name that is never used is still alone if its definition was misaligned. The lines
        // around it now say where to look, and each find may lead to another.
        let mut pairs = self.same_lines();
        for _ in 0..REPAIRS {
            let count = self.partners.count();
            let found = self.within_gaps(&pairs, &|side, instruction| {
                self.partners.fingerprint(side, instruction, true)
            });
            self.pair_definitions(&found, &[]);
            if self.partners.count() == count {
                let alike = self.within_gaps(&pairs, &|_, instruction| instruction.shape);
                self.pair_names(&alike, &[]);
                // What is left was edited, and is never used.
                for pair in alike {
                    for names in self.defined(pair) {
                        self.partners.pair(names);
                    }
                }
            }
            if self.partners.count() == count {
                break;
            }
            pairs = self.same_lines();
        }
        pairs
    }

    fn defined(&self, pair: Sides<u32>) -> Vec<Sides<NameId>> {
        let both = self
            .partners
            .in_step(self.at(pair))
            .filter(|(_, m)| m.old.is_definition && m.new.is_definition);
        both.map(|(names, _)| names).collect()
    }

    /// Pairs what the `lines` define, unless they are `doubtful` or their other names disagree.
    fn pair_definitions(&mut self, lines: &[Sides<u32>], doubtful: &[bool]) {
        let mut found = Vec::new();
        for (index, pair) in lines.iter().enumerate() {
            found.clear();
            let mut is_trusted = doubtful.get(index) != Some(&true);
            for (names, mentions) in self.partners.in_step(self.at(*pair)) {
                is_trusted &= self.partners.are_partners(names) || self.partners.are_free(names);
                if mentions.old.is_definition && mentions.new.is_definition {
                    found.push(names);
                }
            }
            for names in found.iter().filter(|_| is_trusted) {
                self.partners.pair(*names);
            }
        }
    }

    /// Pairs names by their definitions, and then the rest by their uses.
    fn pair_names(&mut self, lines: &[Sides<u32>], doubtful: &[bool]) {
        self.pair_definitions(lines, doubtful);

        // A definition that was edited has a small say, so that its name is not left for a use to
        // misplace. So has a declaration, of a name that keeps its text.
        let (mut votes, edited) =
            (Table::default(), self.within_gaps(lines, &|_, instruction| instruction.family));
        for (pairs, is_edited) in [(lines, false), (&edited, true)] {
            for pair in pairs {
                for (names, mentions) in self.partners.in_step(self.at(*pair)) {
                    let defines = mentions.old.is_definition && mentions.new.is_definition;
                    if self.partners.are_free(names) && defines == is_edited {
                        let Sides { old, new } = self.partners.get(names);
                        let is_idle =
                            mentions.old.role == Role::Declaration && old.definition.is_some();
                        let weight = if is_idle {
                            u32::from(old.key == new.key)
                        } else if is_edited {
                            1
                        } else {
                            2
                        };
                        if weight > 0 {
                            *votes
                                .entry(u64::from(names.old.0) << 32 | u64::from(names.new.0))
                                .or_default() += weight;
                        }
                    }
                }
            }
        }
        let unpack =
            |packed: u64| Sides { old: NameId((packed >> 32) as u32), new: NameId(packed as u32) };
        let mut ranked = Vec::new();
        for (packed, votes) in votes {
            let Sides { old, new } = self.partners.get(unpack(packed));
            let rank = u64::from(self.partners.are_kin(unpack(packed))) << 34
                | u64::from(votes) << 2
                | u64::from(old.definition == new.definition) << 1
                | u64::from(old.key == new.key);
            ranked.push((!rank, packed));
        }
        ranked.sort_unstable();
        for (_, packed) in ranked {
            self.partners.pair(unpack(packed));
        }
    }

    fn same_lines(&self) -> Pairs {
        self.within_gaps(&[], &|side, instruction| {
            self.partners.fingerprint(side, instruction, false)
        })
    }

    /// Aligns the lines between `pairs` by some `feature`.
    fn within_gaps(&self, pairs: &[Sides<u32>], feature: Feature) -> Pairs {
        let mut found = Vec::new();
        for gap in
            gaps(pairs, self.lengths()).filter(|gap| !gap.old.is_empty() && !gap.new.is_empty())
        {
            let Sides { old, new } =
                Sides::each(|side| self.features(side, gap[side].clone(), feature));
            for pair in common(&old, &new) {
                found.push(Sides::each(|side| gap[side].start as u32 + pair[side]));
            }
        }
        found
    }

    fn features(&self, side: Side, range: std::ops::Range<usize>, feature: Feature) -> Vec<u64> {
        self.lists[side][range].iter().map(|instruction| feature(side, instruction)).collect()
    }

    fn at(&self, pair: Sides<u32>) -> Sides<&'a Instruction> {
        Sides { old: &self.lists.old[pair.old as usize], new: &self.lists.new[pair.new as usize] }
    }

    fn lengths(&self) -> Sides<usize> {
        Sides::each(|side| self.lists[side].len())
    }
}
