//! Cuts two modules into the sections that are compared: each function, and all the rest.

use super::moves::Moves;
use crate::{
    base::{
        Side, Sides,
        text::{Table, Text, mix},
    },
    model::{FunctionId, Module, Part, Reading, Resolver, symbols::untagged},
};

#[derive(Clone, Default)]
pub(crate) struct Section {
    /// What is outside functions has neither.
    pub functions: Sides<Option<FunctionId>>,
    pub parts: Sides<Vec<Part>>,
}

impl Section {
    pub fn of_functions(modules: Sides<&Module>, functions: Sides<Option<FunctionId>>) -> Self {
        let parts = Sides::each(|side| {
            Vec::from_iter(functions[side].map(|id| Part::of(modules[side].function(id))))
        });
        Self { functions, parts }
    }

    pub fn of_parts(parts: Sides<Vec<Part>>) -> Self {
        Self { functions: Sides::default(), parts }
    }

    pub fn is_function(&self) -> bool {
        self.functions != Sides::default()
    }

    /// The function's latest name.
    pub fn name<'a>(&self, modules: Sides<&'a Module>) -> Option<&'a str> {
        let side = if self.functions.new.is_some() { Side::New } else { Side::Old };
        Some(&modules[side].function(self.functions[side]?).name)
    }

    pub fn bytes(&self) -> usize {
        self.parts.old.iter().chain(&self.parts.new).map(|part| part.bytes.len()).sum()
    }

    pub fn is_identical(&self, modules: Sides<&Module>) -> bool {
        let Sides { old, new } = &self.parts;
        old.len() == new.len()
            && old
                .iter()
                .zip(new)
                .all(|(old, new)| old.text(&modules.old.source) == new.text(&modules.new.source))
    }
}

/// A section for each function in the new module's order, and a last one for what is outside them.
/// Those that are `picked` are matched among themselves, and so are the others.
pub(crate) fn match_functions(
    modules: Sides<&Module>,
    picked: Option<&Sides<Vec<FunctionId>>>,
) -> Vec<Section> {
    let is_narrowed = picked.is_some();
    let whole = || vec![Section::of_parts(Sides::each(|side| vec![modules[side].whole.clone()]))];
    let counts = Sides::each(|side| modules[side].functions().len());
    let is_fragment = |side| counts[side] == 0 && !modules[side].text().trim().is_empty();
    if (is_fragment(Side::Old) || is_fragment(Side::New))
        && counts.old + counts.new <= 1
        && !is_narrowed
    {
        // A fragment is compared with the function that it may have come from.
        return whole();
    }
    let mut moves = Moves::new(modules);
    let mut partners = vec![None; counts.new];
    for are_picked in [true, false] {
        let is_picked = |side: Side, id: &FunctionId| {
            picked.is_none_or(|picked| picked[side].binary_search(id).is_ok())
        };
        let ids = Sides::each(|side| {
            Vec::from_iter(
                modules[side]
                    .function_ids()
                    .into_iter()
                    .filter(|id| is_picked(side, id) == are_picked),
            )
        });
        for (new, old) in ids.new.iter().zip(pair_functions(modules, &ids, &moves)) {
            partners[new.0] = old.map(|old| ids.old[old].0);
        }
    }
    let depends_on_order =
        |module: &Module| module.structure().depends_on_order(&module.source, module.functions());
    if !is_narrowed
        && !partners.iter().flatten().is_sorted()
        && (depends_on_order(modules.old) || depends_on_order(modules.new))
    {
        return whole();
    }

    let (mut sections, mut is_kept) = (Vec::new(), vec![false; counts.old]);
    for (new, old) in partners.iter_mut().enumerate() {
        let pair = old.map(|old| Sides { old: FunctionId(old), new: FunctionId(new) });
        // A move between places with no names can only be shown as a removal and an addition.
        let pair = pair.filter(|pair| moves.stays(*pair));
        let mut section = Section::of_functions(
            modules,
            Sides { old: pair.map(|pair| pair.old), new: Some(FunctionId(new)) },
        );
        if let Some(pair) = pair {
            is_kept[pair.old.0] = true;
            moves.show(pair, is_narrowed, &mut section.parts);
        }
        sections.push(section);
    }
    for old in (0..counts.old).filter(|old| !is_kept[*old]) {
        sections
            .push(Section::of_functions(modules, Sides { old: Some(FunctionId(old)), new: None }));
    }
    sections.push(Section::of_parts(Sides::each(|side| modules[side].outside())));
    sections
}

/// For each new item, the index of the old one that it was. Each of the `keys` is tried in turn
/// on the items that are still alone, and items with the same key go in order.
pub(crate) fn pair_up(
    counts: Sides<usize>,
    keys: &[&dyn Fn(Side, usize) -> u64],
) -> Vec<Option<usize>> {
    const NONE: u32 = u32::MAX;
    let (mut partners, mut is_taken) = (vec![None; counts.new], vec![false; counts.old]);
    for key in keys {
        if !partners.contains(&None) || !is_taken.contains(&false) {
            break;
        }
        // The first old item with each key, and for each the next with the same.
        let (mut firsts, mut nexts) = (Table::default(), vec![NONE; counts.old]);
        for old in (0..counts.old).rev().filter(|old| !is_taken[*old]) {
            nexts[old] = firsts.insert(key(Side::Old, old), old as u32).unwrap_or(NONE);
        }
        for (new, partner) in
            partners.iter_mut().enumerate().filter(|(_, partner)| partner.is_none())
        {
            if let Some(first) =
                firsts.get_mut(&key(Side::New, new)).filter(|first| **first != NONE)
            {
                let old = *first as usize;
                (*partner, is_taken[old], *first) = (Some(old), true, nexts[old]);
            }
        }
    }
    partners
}

fn pair_functions(
    modules: Sides<&Module>,
    ids: &Sides<Vec<FunctionId>>,
    moves: &Moves,
) -> Vec<Option<usize>> {
    let function = |side: Side, index: usize| modules[side].function(ids[side][index]);
    let name = |side, index| function(side, index).name.hashed();
    let stem = |side, index| match function(side, index) {
        numbered if numbered.is_numbered => {
            numbered.name.trim_end_matches(|c: char| c.is_ascii_digit()).hashed()
        }
        // Rust's symbols end in a hash, which changes with the compiler's options.
        other => untagged(&other.name).hashed(),
    };
    // A numbered name may have passed to another function, so there the body must be alike too.
    let body = |side, index| {
        let parts =
            Vec::from_iter(Some(function(side, index)).filter(|f| f.is_numbered).map(Part::of));
        let instructions = if parts.is_empty() {
            Vec::new()
        } else {
            Resolver::new(modules[side], Reading::default()).read(&parts).instructions
        };
        instructions.iter().fold(0, |so_far, instruction| mix(so_far, instruction.shape))
    };
    let home = |side: Side, index: usize| moves.home(side, ids[side][index]);
    let counts = Sides::each(|side| ids[side].len());
    let mut partners = pair_up(
        counts,
        &[
            &|side, index| mix(mix(name(side, index), home(side, index).key()), body(side, index)),
            &|side, index| {
                let name = if function(side, index).is_numbered {
                    stem(side, index)
                } else {
                    name(side, index)
                };
                mix(mix(name, home(side, index).path), body(side, index))
            },
            &name,
            &stem,
        ],
    );
    // One function that went and one that came are most likely the same, renamed.
    let paired = partners.iter().flatten().count();
    if (counts.old, counts.new) == (paired + 1, paired + 1) {
        let left = paired * (paired + 1) / 2 - partners.iter().flatten().sum::<usize>();
        for partner in &mut partners {
            partner.get_or_insert(left);
        }
    }
    partners
}
