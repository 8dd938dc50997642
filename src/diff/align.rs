//! Pairs old lines with new ones, and old names with new ones. Each depends on the other.
//!
//! Lines are first aligned by their skeletons. Aligned definitions make their names partners, and
//! the names that are left go by where they are used. Then the lines are aligned again, this time
//! with their names, which is what makes the result true whatever was guessed before.

use foldhash::HashMap;

use super::{
    Compared, NEW, OLD,
    names::Names,
    sequences::{Pairs, common, gaps},
    skeletons::{Key, hash},
};

/// Bounds the time. More would only shorten the rare diff.
const REPAIRS: usize = 4;

/// Sets the pairs of each section. `is_settled` says that the text outside functions is unchanged.
pub(super) fn align(names: &mut Names, sections: &mut [Compared], is_settled: bool) {
    // Outside functions, many definitions look alike, and only their uses tell them apart. So
    // they go last, except for those that can be recognised.
    let outside = sections.iter().position(|section| section.name.is_none());
    if let Some(outside) = outside.filter(|_| !is_settled && sections.len() > 1) {
        pair_by_content(names, &sections[outside].keys);
    }
    let mut order: Vec<_> = sections.iter_mut().collect();
    order.sort_by_key(|section| section.name.is_none() != is_settled);
    for section in order {
        section.pairs = Aligner { names, keys: section.keys.each_ref().map(Vec::as_slice) }.best();
    }
}

/// Pairs the names whose definitions, followed a few references deep, are each like no other.
fn pair_by_content(names: &mut Names, keys: &[Vec<Key>; 2]) {
    const DEPTH: usize = 3;
    let mut contents: [HashMap<u32, u64>; 2] = <_>::default();
    for _ in 0..DEPTH {
        let mut holders = HashMap::<u64, [(u32, u32); 2]>::default();
        for side in [OLD, NEW] {
            let deepen = |key: &Key| {
                let (defined, references) = names
                    .mentions(side, key)
                    .split_first()
                    .filter(|(first, _)| first.is_definition)?;
                let content = references
                    .iter()
                    .fold(key.skeleton, |so_far, m| hash((so_far, contents[side].get(&m.name))));
                let (count, holder) = &mut holders.entry(content).or_default()[side];
                (*count, *holder) = (*count + 1, defined.name);
                Some((defined.name, content))
            };
            contents[side] = keys[side].iter().filter_map(deepen).collect();
        }
        for holders in holders.into_values() {
            if let [(1, old), (1, new)] = holders {
                names.pair([old, new]);
            }
        }
    }
}

struct Aligner<'a> {
    names: &'a mut Names,
    keys: [&'a [Key]; 2],
}

impl<'a> Aligner<'a> {
    /// Next to an inserted line that looks like its neighbours, skeletons cannot say which is
    /// the new one. If the first guess leaves lines unpaired, two others are tried.
    fn best(mut self) -> Pairs {
        self.pair_parameters();
        let skeletons =
            self.keys.map(|keys| keys.iter().map(|key| key.skeleton).collect::<Vec<_>>());
        let guess = common(&skeletons[OLD], &skeletons[NEW]);
        let start = self.names.pair_count();
        let mut best = self.settle(&guess, &[]);
        if best.len() == guess.len() || self.keys.iter().all(|keys| keys.len() == guess.len()) {
            return best;
        }

        let [old, new] = skeletons.map(|skeletons| skeletons.into_iter().rev().collect::<Vec<_>>());
        let mirror = |[i, j]: [u32; 2]| [old.len() as u32 - 1 - i, new.len() as u32 - 1 - j];
        let from_the_end: Pairs = common(&old, &new).into_iter().rev().map(mirror).collect();
        let mut best_names = self.names.undo(start);
        for (other, doubtful) in [(&from_the_end, &[][..]), (&guess, &self.doubtful(&guess))] {
            if best.len() < guess.len() {
                let pairs = self.settle(other, doubtful);
                let names = self.names.undo(start);
                if pairs.len() > best.len() {
                    (best, best_names) = (pairs, names);
                }
            }
        }
        best_names.into_iter().for_each(|pair| self.names.pair(pair));
        best
    }

    /// Parameters go by position, whatever else changed in the header.
    fn pair_parameters(&mut self) {
        let [Some(old), Some(new)] = [OLD, NEW].map(|side| {
            let header = self.keys[side].iter().take_while(|key| !key.is_header).count();
            let mentions = self.names.mentions(side, self.keys[side].get(header)?);
            Some(
                mentions
                    .iter()
                    .filter(|mention| mention.is_definition)
                    .map(|mention| mention.name)
                    .collect::<Vec<_>>(),
            )
        }) else {
            return;
        };
        if old.len() == new.len() {
            old.into_iter().zip(new).for_each(|pair| self.names.pair(pair.into()));
        }
    }

    /// For each pair, whether it is in a run of like lines that touches a change.
    fn doubtful(&self, pairs: &[[u32; 2]]) -> Vec<bool> {
        let follows_change: Vec<_> = gaps(pairs, self.lengths())
            .map(|gap| gap.iter().any(|range| !range.is_empty()))
            .collect();
        let mut doubtful = Vec::new();
        for run in pairs.chunk_by(|a, b| self.at(*a)[OLD].skeleton == self.at(*b)[OLD].skeleton) {
            let touches =
                follows_change[doubtful.len()..=doubtful.len() + run.len()].contains(&true);
            doubtful.extend(run.iter().map(|_| touches));
        }
        doubtful
    }

    /// Pairs names as a `guess` at the lines suggests, and returns the lines that are then the same.
    fn settle(&mut self, guess: &[[u32; 2]], doubtful: &[bool]) -> Pairs {
        self.pair_names(guess, doubtful);
        let is_same = |pair: &[u32; 2]| {
            self.names.in_step(self.at(*pair)).all(|m| self.names.are_partners(m.map(|m| m.name)))
        };
        if guess.iter().all(is_same) {
            return guess.to_vec();
        }
        // A name that is never used is still alone if its definition was misaligned. The lines
        // around it now say where to look, and each find may lead to another.
        let mut pairs = self.same_lines();
        for _ in 0..REPAIRS {
            let count = self.names.pair_count();
            let found =
                self.within_gaps(&pairs, &|side, key| self.names.fingerprint(side, key, true));
            self.pair_definitions(&found, &[]);
            if self.names.pair_count() == count {
                let alike = self.within_gaps(&pairs, &|_, key| key.skeleton);
                self.pair_names(&alike, &[]);
                // What is left was edited, and is never used.
                let mentions = alike.iter().flat_map(|pair| self.names.in_step(self.at(*pair)));
                let defined: Vec<_> =
                    mentions.filter(|both| both.iter().all(|m| m.is_definition)).collect();
                defined.iter().for_each(|both| self.names.pair(both.map(|m| m.name)));
            }
            if self.names.pair_count() == count {
                break;
            }
            pairs = self.same_lines();
        }
        pairs
    }

    /// Pairs what the `lines` define, unless they are `doubtful` or their other names disagree.
    fn pair_definitions(&mut self, lines: &[[u32; 2]], doubtful: &[bool]) {
        let mut found = Vec::new();
        for (index, pair) in lines.iter().enumerate() {
            found.clear();
            let mut is_trusted = doubtful.get(index) != Some(&true);
            for mentions in self.names.in_step(self.at(*pair)) {
                let names = mentions.map(|mention| mention.name);
                is_trusted &= self.names.are_partners(names) || self.names.are_free(names);
                found.extend(mentions.iter().all(|mention| mention.is_definition).then_some(names));
            }
            found.iter().filter(|_| is_trusted).for_each(|names| self.names.pair(*names));
        }
    }

    /// Pairs names by their definitions, and then the rest by their uses.
    fn pair_names(&mut self, lines: &[[u32; 2]], doubtful: &[bool]) {
        self.pair_definitions(lines, doubtful);

        // A definition that was edited has a small say, so that its name is not left for a use to misplace.
        let mut votes = HashMap::<[u32; 2], u32>::default();
        let edited = self.within_gaps(lines, &|_, key| key.family);
        for (pair, is_edited) in
            lines.iter().map(|pair| (pair, false)).chain(edited.iter().map(|pair| (pair, true)))
        {
            for mentions in self.names.in_step(self.at(*pair)) {
                let (names, defines) =
                    (mentions.map(|m| m.name), mentions.iter().all(|m| m.is_definition));
                let is_idle = mentions[OLD].is_declaration
                    && self.names.name(OLD, names[OLD]).definition.is_some();
                if self.names.are_free(names) && defines == is_edited && !is_idle {
                    *votes.entry(names).or_default() += if is_edited { 1 } else { 2 };
                }
            }
        }
        let rank = |(pair, votes): ([u32; 2], u32)| {
            let [old, new] = [OLD, NEW].map(|side| self.names.name(side, pair[side]));
            let is_kin = old.definition.map(|d| d.family) == new.definition.map(|d| d.family);
            (
                std::cmp::Reverse((
                    is_kin,
                    votes,
                    old.definition == new.definition,
                    old.text == new.text,
                )),
                pair,
            )
        };
        let mut ranked: Vec<_> = votes.into_iter().map(rank).collect();
        ranked.sort_unstable();
        ranked.into_iter().for_each(|(_, pair)| self.names.pair(pair));
    }

    fn same_lines(&self) -> Pairs {
        let [old, new] = [OLD, NEW].map(|side| {
            self.keys[side]
                .iter()
                .map(|key| self.names.fingerprint(side, key, false))
                .collect::<Vec<_>>()
        });
        common(&old, &new)
    }

    /// Aligns the lines between `pairs` by some `feature`.
    fn within_gaps(&self, pairs: &[[u32; 2]], feature: &dyn Fn(usize, &Key) -> u64) -> Pairs {
        let mut found = Vec::new();
        for gap in
            gaps(pairs, self.lengths()).filter(|gap| gap.iter().all(|range| !range.is_empty()))
        {
            let [old, new] = [OLD, NEW].map(|side| {
                self.keys[side][gap[side].clone()]
                    .iter()
                    .map(|key| feature(side, key))
                    .collect::<Vec<_>>()
            });
            found.extend(
                common(&old, &new)
                    .into_iter()
                    .map(|[i, j]| [gap[OLD].start as u32 + i, gap[NEW].start as u32 + j]),
            );
        }
        found
    }

    fn at(&self, pair: [u32; 2]) -> [&'a Key; 2] {
        [OLD, NEW].map(|side| &self.keys[side][pair[side] as usize])
    }

    fn lengths(&self) -> [usize; 2] {
        self.keys.map(<[Key]>::len)
    }
}
