//! Cuts two texts into the sections that are compared: each function, and all the rest.

use std::{borrow::Cow, collections::VecDeque};

use foldhash::HashMap;

use super::{
    NEW, OLD,
    places::{Places, stays},
    skeletons::hash,
};
use crate::{
    listing::Part,
    structure::{Function, Structure},
    symbols::readable,
    view::Code,
};

pub(crate) struct Section<'a> {
    /// The function's, or `None` for what is outside functions.
    pub name: Option<&'a str>,
    pub parts: [Vec<Part>; 2],
}

impl Section<'_> {
    pub fn bytes(&self) -> usize {
        self.parts.iter().flatten().map(|part| part.bytes.len()).sum()
    }

    pub fn is_identical(&self, codes: [&Code; 2]) -> bool {
        self.texts(codes, OLD).eq(self.texts(codes, NEW))
    }

    /// Whether its new text has `word` in it.
    pub fn contains(&self, codes: [&Code; 2], word: &str) -> bool {
        self.texts(codes, NEW)
            .any(|text| memchr::memmem::find(text.as_bytes(), word.as_bytes()).is_some())
    }

    fn texts<'c>(&self, codes: [&'c Code; 2], side: usize) -> impl Iterator<Item = &'c str> {
        self.parts[side].iter().map(move |part| &codes[side].text[part.bytes.clone()])
    }
}

/// A section for each function, or each `picked` one, in the new text's order, and a last one for
/// what is outside `all` of them.
pub(crate) fn match_functions<'a>(
    codes: [&Code; 2],
    all: &[Vec<Function<'a>>; 2],
    picked: Option<&[Vec<Function<'a>>; 2]>,
) -> Vec<Section<'a>> {
    let (is_picking, picked @ [old, new]) = (picked.is_some(), picked.unwrap_or(all));
    let whole = || vec![Section { name: None, parts: codes.map(|code| vec![Part::whole(code)]) }];
    let is_fragment = |side: usize| all[side].is_empty() && !codes[side].text.trim().is_empty();
    if (is_fragment(OLD) || is_fragment(NEW)) && all[OLD].len() + all[NEW].len() <= 1 {
        // A fragment is compared with the function that it may have come from.
        return whole();
    }
    let structure = codes[NEW].language.structure();
    let outside = [OLD, NEW].map(|side| Part::whole(codes[side]).outside(&all[side]));
    let places = [OLD, NEW]
        .map(|side| Places::find(structure, &codes[side].text, &outside[side], &all[side]));
    let (partners, removed) = pair(codes, picked, &places);
    if [OLD, NEW].iter().all(|side| picked[*side].len() == all[*side].len())
        && !partners.iter().flatten().is_sorted()
        && codes.iter().any(|code| (structure.depends_on_order)(&code.text))
    {
        return whole();
    }

    let section = |name, functions: [Option<&Function>; 2]| {
        let mut parts = functions.map(|function| Vec::from_iter(function.map(Part::of)));
        if let [Some(old), Some(new)] = functions {
            show_move([old, new], &places, is_picking, &mut parts);
        }
        Section { name: Some(name), parts }
    };
    let kept = new
        .iter()
        .zip(partners)
        .map(|(new, partner)| section(new.name, [partner.map(|index| &old[index]), Some(new)]));
    let removed =
        removed.into_iter().map(|index| section(old[index].name, [Some(&old[index]), None]));
    kept.chain(removed).chain([Section { name: None, parts: outside }]).collect()
}

/// How alike two functions' names must be. Each is tried on the functions that are still alone.
#[derive(Clone, Copy)]
enum Likeness {
    /// The same name in the same place. A numbered name may have passed to another function, so
    /// there the body must be alike too.
    Certain,
    /// The same but for the number in the name.
    Renumbered,
    Name,
    /// Rust's symbols end in a hash, which changes with the compiler's options, and XLA's in a number.
    Stem,
}

/// For each new function the index of the old one that it was, and the old ones that are left.
fn pair(
    codes: [&Code; 2],
    [old, new]: &[Vec<Function>; 2],
    places: &[Places; 2],
) -> (Vec<Option<usize>>, Vec<usize>) {
    let structure = codes[NEW].language.structure();
    let mut partners = vec![None; new.len()];
    let mut is_taken = vec![false; old.len()];
    for likeness in [Likeness::Certain, Likeness::Renumbered, Likeness::Name, Likeness::Stem] {
        let key = |side: usize, index: usize| {
            let function = &[old, new][side][index];
            let stem = (structure.numbered)(function.header, function.name)
                .map(|_| function.name.trim_end_matches(|c: char| c.is_ascii_digit()));
            let place = places[side].address(function);
            let body = || stem.map(|_| shape(structure, &codes[side].text[function.bytes.clone()]));
            match likeness {
                Likeness::Certain => hash((function.name, place, body())),
                Likeness::Renumbered => hash((stem.unwrap_or(function.name), place.path, body())),
                Likeness::Name => hash(function.name),
                Likeness::Stem => hash(stem.map_or_else(|| readable(function.name), Cow::from)),
            }
        };
        let mut free = HashMap::<_, VecDeque<_>>::default();
        for index in (0..old.len()).filter(|index| !is_taken[*index]) {
            free.entry(key(OLD, index)).or_default().push_back(index);
        }
        for (index, partner) in partners.iter_mut().enumerate() {
            if partner.is_some() || free.is_empty() {
                continue;
            }
            *partner = free.get_mut(&key(NEW, index)).and_then(VecDeque::pop_front);
            partner.inspect(|index| is_taken[*index] = true);
        }
    }
    let mut removed: Vec<_> = (0..old.len()).filter(|index| !is_taken[*index]).collect();
    // One function that went and one that came are most likely the same, renamed.
    if let ([_], [partner]) =
        (&removed[..], &mut partners.iter_mut().filter(|p| p.is_none()).collect::<Vec<_>>()[..])
    {
        **partner = removed.pop();
    }
    // A move between places with no names can only be shown as a removal and an addition.
    let mut stays = stays(places);
    for (partner, function) in partners.iter_mut().zip(new) {
        removed.extend(partner.take_if(|index| !stays([&old[*index], function])));
    }
    (partners, removed)
}

/// A hash of a text without its numbered names.
fn shape(structure: &Structure, text: &str) -> u64 {
    let tokens = text.lines().flat_map(|line| {
        let tokens = structure.lexicon.tokens(line).map(|token| token.text);
        tokens.filter(move |token| (structure.numbered)(line, token).is_none())
    });
    tokens.fold(0, |so_far, token| hash((so_far, token)))
}

/// Puts the lines that open a function's two places above it, if it has moved. If each place is
/// only on its own side, that is a rename, which shows outside the functions unless some are picked.
fn show_move(
    functions: [&Function; 2],
    places: &[Places; 2],
    is_picking: bool,
    parts: &mut [Vec<Part>; 2],
) {
    let [from, to] = [OLD, NEW].map(|side| places[side].address(functions[side]));
    if from.path != to.path && (is_picking || places[NEW].has(from) || places[OLD].has(to)) {
        for side in [OLD, NEW] {
            places[side].lines(functions[side]).for_each(|line| parts[side].insert(0, line));
        }
    }
}
