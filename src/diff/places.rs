//! Where each function lies, in a language that has several places for one, such as MLIR's
//! modules or an assembler's sections.

use std::iter;

use foldhash::{HashMap, HashSet};

use super::{NEW, OLD, skeletons::hash};
use crate::{
    listing::Part,
    structure::{Function, Structure, indentation, lines_at, offset_in},
};

#[derive(Default)]
pub(crate) struct Places<'a> {
    all: Vec<Place<'a>>,
    paths: HashSet<u64>,
    /// How many places have no name.
    unnamed: usize,
    /// In order, each byte from which functions are in another place, and that place's index.
    changes: Vec<(usize, Option<usize>)>,
}

struct Place<'a> {
    name: &'a str,
    address: Address,
    /// The line that opens it.
    line: Part,
    indent: usize,
    outer: Option<usize>,
}

/// The default is that of the top level.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Address {
    /// A hash of the names of the places around a function.
    pub path: u64,
    /// Which of the places with no name is the nearest around it, counted from 1.
    unnamed: usize,
}

impl<'a> Places<'a> {
    /// Reads the parts of a `source` text that are `outside` its `functions`.
    pub fn find(
        structure: &Structure,
        source: &'a str,
        outside: &[Part],
        functions: &[Function],
    ) -> Self {
        let mut places = Self::default();
        let Some(opens) = structure.place else { return places };
        let mut current: Option<usize> = None;
        for part in outside {
            let lines = lines_at(&source[part.bytes.clone()]);
            for (first_line, (_, line)) in (part.first_line..).zip(lines) {
                let (start, indent) = (offset_in(source, line), indentation(line));
                let text = line.trim_ascii();
                if let Some(name) = opens(text) {
                    // With no brace, a place takes over from the last one.
                    let outer = current.filter(|_| text.ends_with('{'));
                    let mut address = places.address_at(outer);
                    if name.is_empty() {
                        places.unnamed += 1;
                        address.unnamed = places.unnamed;
                    } else {
                        address.path = hash((address.path, name));
                        places.paths.insert(address.path);
                    }
                    let line = Part { bytes: start..start + line.len(), first_line };
                    current = Some(places.all.len());
                    places.all.push(Place { name, address, line, indent, outer });
                } else if let Some(place) = current.map(|index| &places.all[index])
                    && text.starts_with('}')
                    && indent <= place.indent
                {
                    current = place.outer;
                } else {
                    continue;
                }
                places.changes.push((start, current));
            }
        }
        // The top level is a place too, if something is in it.
        for function in functions {
            places.paths.insert(places.address(function).path);
        }
        places
    }

    pub(super) fn address(&self, function: &Function) -> Address {
        self.address_at(self.index(function))
    }

    pub(super) fn has(&self, address: Address) -> bool {
        self.paths.contains(&address.path)
    }

    /// The name of the nearest named place around a function.
    pub fn name(&self, function: &Function) -> Option<&'a str> {
        self.named_around(function).next().map(|place| place.name)
    }

    /// The lines that open the nearest named places around a function, from the inside out.
    pub(super) fn lines(&self, function: &Function) -> impl Iterator<Item = Part> {
        self.named_around(function).map(|place| place.line.clone())
    }

    fn named_around(&self, function: &Function) -> impl Iterator<Item = &Place<'a>> {
        const MOST: usize = 16;
        let outwards = iter::successors(self.index(function), |index| self.all[*index].outer);
        outwards.take(MOST).map(|index| &self.all[index]).filter(|place| !place.name.is_empty())
    }

    fn index(&self, function: &Function) -> Option<usize> {
        let count = self.changes.partition_point(|(start, _)| *start < function.bytes.start);
        self.changes[..count].last()?.1
    }

    fn address_at(&self, index: Option<usize>) -> Address {
        index.map(|index| self.all[index].address).unwrap_or_default()
    }
}

/// Tells, of each pair of an old and a new function in turn, whether it is still in the same
/// unnamed place. Those go by position among as many siblings, and otherwise by their functions.
pub(super) fn stays(places: &[Places; 2]) -> impl FnMut([&Function; 2]) -> bool {
    let mut partners: [HashMap<_, _>; 2] = <_>::default();
    move |functions| {
        let [old, new] = [OLD, NEW].map(|side| places[side].address(functions[side]));
        if old.path != new.path {
            // The names will show this move.
            return true;
        } else if places[OLD].unnamed == places[NEW].unnamed && places[OLD].unnamed > 1 {
            return old == new;
        }
        let is_free =
            |side: usize, own, other| partners[side].get(&own).is_none_or(|p| *p == other);
        let stays = is_free(OLD, old, new) && is_free(NEW, new, old);
        if stays {
            partners[OLD].insert(old, new);
            partners[NEW].insert(new, old);
        }
        stays
    }
}
