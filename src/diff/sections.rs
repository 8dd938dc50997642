//! Cuts two texts into the sections that are compared: each function, and all the rest.

use std::{borrow::Cow, collections::VecDeque};

use foldhash::HashMap;

use super::{NEW, OLD};
use crate::{listing::Part, structure::Function, symbols::readable, view::Code};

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
        let texts = |side: usize| {
            self.parts[side].iter().map(move |part| &codes[side].text[part.bytes.clone()])
        };
        texts(OLD).eq(texts(NEW))
    }
}

/// A section for each of the `picked` functions, in the new text's order, and a last one for
/// what is outside `all` of them.
pub(crate) fn match_functions<'a>(
    codes: [&Code; 2],
    all: &[Vec<Function<'a>>; 2],
    picked: &[Vec<Function<'a>>; 2],
) -> Vec<Section<'a>> {
    let [old, new] = picked;
    let is_fragment = |side: usize| all[side].is_empty() && !codes[side].text.trim().is_empty();
    if (is_fragment(OLD) || is_fragment(NEW)) && all[OLD].len() + all[NEW].len() <= 1 {
        // A fragment is compared with the function that it may have come from.
        return vec![Section { name: None, parts: codes.map(|code| vec![Part::whole(code)]) }];
    }
    let mut partners = vec![None; new.len()];
    let mut is_taken = vec![false; old.len()];
    // Rust's symbols end in a hash, which changes with the compiler's options.
    for spelling in [Cow::Borrowed, readable] {
        let mut free = HashMap::<_, VecDeque<_>>::default();
        for (index, function) in old.iter().enumerate().filter(|(index, _)| !is_taken[*index]) {
            free.entry(spelling(function.name)).or_default().push_back(index);
        }
        for (partner, function) in partners.iter_mut().zip(new) {
            if partner.is_some() || free.is_empty() {
                continue;
            }
            *partner = free.get_mut(&spelling(function.name)).and_then(VecDeque::pop_front);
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

    let section = |name, functions: [Option<&Function>; 2]| Section {
        name: Some(name),
        parts: functions.map(|function| function.map(Part::of).into_iter().collect()),
    };
    let kept = new
        .iter()
        .zip(partners)
        .map(|(new, partner)| section(new.name, [partner.map(|index| &old[index]), Some(new)]));
    let removed =
        removed.into_iter().map(|index| section(old[index].name, [Some(&old[index]), None]));
    let outside = Section {
        name: None,
        parts: [OLD, NEW].map(|side| Part::whole(codes[side]).outside(&all[side])),
    };
    kept.chain(removed).chain([outside]).collect()
}
