//! Compares the sections of two modules.

use super::{
    Section, Stat,
    align::align,
    pair_up,
    partners::Partners,
    sequences::{Pairs, common, gaps},
};
use crate::{
    base::{
        Error, Side, Sides, parallel,
        text::Text,
        words::{push_new, some_of},
    },
    model::{Body, Instruction, Module, NameId, Names, Reading, Resolver},
    syntax::structure::{Detail, Kind},
};

/// A line takes some 200 bytes while it is compared.
const MOST_LINES: usize = 5_000_000;

/// Refuses a text that has too many lines to compare.
pub(crate) fn check_size(text: &str) -> Result<(), Error> {
    if text.len() > MOST_LINES && text.line_count() > MOST_LINES {
        Err(Error::TooManyLines)
    } else {
        Ok(())
    }
}

/// How to compare.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Rules {
    pub reading: Reading,
    pub is_exact: bool,
    pub extent: Extent,
}

/// How much of their modules the sections are.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Extent {
    /// All that there is. A section that is the same text on both sides need not be read.
    #[default]
    Whole,
    /// The same, but every line is wanted.
    EveryLine,
    /// Some functions, and the definitions that they need, in no order that matters.
    Needs,
    /// Some blocks of a function, so names that they do not define are renumbered too.
    Blocks,
}

pub(crate) struct Comparison<'a> {
    pub modules: Sides<&'a Module>,
    pub rules: Rules,
    pub sections: Vec<Compared<'a>>,
    /// What was left out, or could not be compared.
    pub omissions: Vec<String>,
    pub(super) partners: Partners,
}

#[derive(Default)]
pub(crate) struct Compared<'a> {
    /// The function's, or `None` for what is outside functions.
    pub name: Option<&'a str>,
    #[cfg(feature = "reports")]
    pub functions: Sides<Option<crate::model::FunctionId>>,
    /// They are empty if the section did not need to be read.
    pub bodies: Sides<Body<'a>>,
    /// The instructions that are the same on both sides, in order.
    pub(super) pairs: Pairs,
}

impl<'a> Comparison<'a> {
    pub fn new(modules: Sides<&'a Module>, sections: &[Section], rules: Rules) -> Self {
        // Identical text means the same on both sides, unless it turns out that global names were
        // renumbered. That is worth a try if it is most of the text.
        let may_skip = rules.extent == Extent::Whole && !modules.new.has_block_addresses();
        let (mut are_identical, mut is_settled, mut identical_bytes, mut all_bytes) =
            (Vec::new(), false, 0, 0);
        for section in sections {
            let is_identical = section.is_identical(modules);
            are_identical.push(is_identical);
            is_settled |= is_identical && !section.is_function();
            identical_bytes += if is_identical { section.bytes() } else { 0 };
            all_bytes += section.bytes();
        }
        if may_skip && identical_bytes > 0 && (is_settled || identical_bytes * 2 > all_bytes) {
            let comparison = Self::read(modules, sections, &are_identical, rules, is_settled);
            if comparison
                .partners
                .all()
                .all(|names| names.old.kind.is_local() || names.old.key == names.new.key)
            {
                return comparison;
            }
        }
        Self::read(modules, sections, &vec![false; sections.len()], rules, is_settled)
    }

    fn read(
        modules: Sides<&'a Module>,
        sections: &[Section],
        are_skipped: &[bool],
        rules: Rules,
        is_settled: bool,
    ) -> Self {
        let mut read = Sides::<(Names, Vec<Body>, bool)>::default();
        let read_side = |side: Side| {
            let mut resolver = Resolver::new(modules[side], rules.reading);
            let mut bodies = Vec::new();
            for (section, is_skipped) in sections.iter().zip(are_skipped) {
                let parts = if *is_skipped { &[][..] } else { &section.parts[side] };
                bodies.push(if rules.is_exact {
                    resolver.read_exactly(parts)
                } else {
                    resolver.read(parts)
                });
            }
            let has_hidden = resolver.reader.has_hidden();
            (resolver.into_names(), bodies, has_hidden)
        };
        let bytes = sections
            .iter()
            .zip(are_skipped)
            .map(|(section, is_skipped)| if *is_skipped { 0 } else { section.bytes() });
        parallel::join(bytes.sum(), &mut || read.old = read_side(Side::Old), &mut || {
            read.new = read_side(Side::New)
        });

        let Sides { old, new } = read;
        let mut partners =
            Partners::new(Sides { old: old.0, new: new.0 }, rules.extent == Extent::Blocks);
        let mut compared = Vec::new();
        for (section, (old, new)) in sections.iter().zip(old.1.into_iter().zip(new.1)) {
            compared.push(Compared {
                name: section.name(modules),
                #[cfg(feature = "reports")]
                functions: section.functions,
                bodies: Sides { old, new },
                pairs: Vec::new(),
            });
        }
        if rules.is_exact {
            compared.iter_mut().for_each(Compared::pair_exactly);
        } else {
            compared.iter_mut().for_each(Compared::forget_optional);
            align(&mut partners, &mut compared, is_settled);
        }
        for section in compared.iter_mut().filter(|section| section.name.is_none()) {
            match rules.extent {
                Extent::Needs => {
                    section.forget_moves(&partners, &|line| !line.continues && line.depth == 0)
                }
                _ => section.forget_moves(&partners, &|line| line.is_movable),
            }
        }
        let mut comparison =
            Self { modules, rules, sections: compared, omissions: Vec::new(), partners };
        comparison.note_omissions(old.2 || new.2, !are_skipped.contains(&true));
        comparison
    }

    pub fn names(&self, side: Side) -> &Names {
        &self.partners.names[side]
    }

    /// What an old name is on the new side.
    pub fn partner(&self, old: NameId) -> Option<NameId> {
        self.partners.of_old(old)
    }

    fn note_omissions(&mut self, has_hidden: bool, has_read_all: bool) {
        if has_hidden {
            let is_debug = self.rules.reading.hides == Detail::Debug;
            self.omissions
                .push(if is_debug { "debug information" } else { "what --simplify hides" }.into());
        }
        self.omissions.extend(self.modules.new.structure().unshown().map(String::from));
        if self.rules.reading.ignores_registers {
            self.omissions.push("the choice of registers, and offsets on the stack".into());
        }
        let (mut has_hashes, mut missing) = (false, Vec::new());
        for names in self.partners.all() {
            has_hashes |= names.old.is_linked && names.old.key != names.new.key;
        }
        for section in self.sections.iter().filter(|_| has_read_all) {
            let (body, names) = (&section.bodies.new, &self.partners.names.new);
            for instruction in
                section.pairs.iter().map(|pair| &body.instructions[pair.new as usize])
            {
                for mention in names.mentions(instruction) {
                    let name = &names[mention.name];
                    if name.kind == Kind::Annotation && !name.is_declared && missing.len() < 8 {
                        push_new(
                            &mut missing,
                            &body.line(instruction).text
                                [mention.start as usize..mention.end as usize],
                        );
                    }
                }
            }
        }
        if has_hashes {
            self.omissions.push("the hashes in symbols".into());
        }
        if !missing.is_empty() {
            self.omissions.push(format!(
                "annotations whose definitions are missing, such as {}",
                some_of(&missing[..missing.len().min(3)])
            ));
        }
    }

    pub fn stat(&self) -> Stat {
        self.sections.iter().map(Compared::stat).sum()
    }

    /// Takes the new text to be cut off, so that what it lacks at the end was not removed.
    pub fn end_with_new_text(&mut self) {
        let new = self.modules.new;
        let end = new.whole.first_line + new.text().trim_end().line_count() - 1;
        for section in &mut self.sections {
            let is_last = section.bodies.new.lines.last().is_some_and(|line| line.number >= end);
            if is_last || section.name.is_none() || section.bodies.new.lines.is_empty() {
                section.end_with_new_text();
            }
        }
    }
}

impl Compared<'_> {
    pub fn stat(&self) -> Stat {
        let Sides { old, new } = self.lengths();
        Stat { added: new - self.pairs.len(), removed: old - self.pairs.len() }
    }

    pub(super) fn lengths(&self) -> Sides<usize> {
        Sides::each(|side| self.bodies[side].instructions.len())
    }

    fn pair_exactly(&mut self) {
        let Sides { old, new } = Sides::each(|side| {
            Vec::from_iter(self.bodies[side].instructions.iter().map(|line| line.shape))
        });
        self.pairs = common(&old, &new);
    }

    /// An entry block is the same with a label as without.
    fn forget_optional(&mut self) {
        let places = Sides::each(|side| {
            self.bodies[side].instructions.iter().position(|line| line.is_optional)
        });
        for side in Side::BOTH {
            if let (Some(place), None, [_, ..]) =
                (places[side], places[side.other()], &*self.bodies[side.other()].instructions)
            {
                self.bodies[side].instructions.remove(place);
            }
        }
    }

    fn end_with_new_text(&mut self) {
        let ends = Sides::each(|side| self.pairs.last().map_or(0, |pair| pair[side] as usize + 1));
        let Sides { old, new } = &mut self.bodies;
        old.instructions.truncate(ends.old + new.instructions.len() - ends.new);
        // Half of a line has not changed.
        if let (Some(before), Some(after)) =
            (old.instructions[ends.old..].last(), new.instructions[ends.new..].last())
            && new.line(after).is_unended
            && old.line(before).text.starts_with(&*new.line(after).text)
        {
            self.pairs.push(Sides {
                old: old.instructions.len() as u32 - 1,
                new: new.instructions.len() as u32 - 1,
            });
        }
    }

    /// Stops counting the lines that have only moved, among those that may.
    fn forget_moves(&mut self, partners: &Partners, is_movable: &dyn Fn(&Instruction) -> bool) {
        let mut loose = Sides::<Vec<usize>>::default();
        for gap in gaps(&self.pairs, self.lengths()) {
            for side in Side::BOTH {
                loose[side].extend(
                    gap[side]
                        .clone()
                        .filter(|index| is_movable(&self.bodies[side].instructions[*index])),
                );
            }
        }
        let print = |side: Side, at: usize| {
            partners.fingerprint(side, &self.bodies[side].instructions[loose[side][at]], false)
        };
        let mut has_moved = Sides::each(|side| vec![false; self.lengths()[side]]);
        for (new, old) in
            pair_up(Sides::each(|side| loose[side].len()), &[&print]).into_iter().enumerate()
        {
            if let Some(old) = old {
                (has_moved.old[loose.old[old]], has_moved.new[loose.new[new]]) = (true, true);
            }
        }
        for side in Side::BOTH {
            let (instructions, mut pairs, mut kept) =
                (&mut self.bodies[side].instructions, self.pairs.iter_mut().peekable(), 0);
            for index in (0..instructions.len()).filter(|index| !has_moved[side][*index]) {
                if let Some(pair) = pairs.next_if(|pair| pair[side] as usize == index) {
                    pair[side] = kept as u32;
                }
                instructions.swap(kept, index);
                kept += 1;
            }
            instructions.truncate(kept);
        }
    }
}
