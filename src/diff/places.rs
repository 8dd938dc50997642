//! Where each function lies, in a language that has several places for one, such as MLIR's named
//! modules or an assembler's sections.

use std::iter;

use foldhash::HashSet;

use super::skeletons::hash;
use crate::{
    listing::Part,
    structure::{Function, indentation, lines_at, offset_in},
    view::Code,
};

#[derive(Default)]
pub(super) struct Places {
    all: Vec<Place>,
    paths: HashSet<u64>,
    /// In order, each byte from which functions are in another place, and that place's index.
    changes: Vec<(usize, Option<usize>)>,
}

pub(super) struct Place {
    /// A hash of its name, and of those of the places around it.
    pub path: u64,
    /// The line that opens it.
    line: Part,
    indent: usize,
    outer: Option<usize>,
}

impl Places {
    /// Reads the parts of `code` that are `outside` functions.
    pub fn find(code: &Code, outside: &[Part]) -> Self {
        let mut places = Self::default();
        let Some(opens) = code.language.structure().place else { return places };
        let mut current: Option<usize> = None;
        for part in outside {
            let lines = lines_at(&code.text[part.bytes.clone()]);
            for (first_line, (_, line)) in (part.first_line..).zip(lines) {
                let (start, indent) = (offset_in(&code.text, line), indentation(line));
                let text = line.trim_ascii();
                if let Some(name) = opens(text) {
                    // With no brace, a place takes over from the last one.
                    let outer = current.filter(|_| text.ends_with('{'));
                    let path = hash((outer.map(|outer| places.all[outer].path), name));
                    let line = Part { bytes: start..start + line.len(), first_line };
                    current = Some(places.all.len());
                    places.all.push(Place { path, line, indent, outer });
                    places.paths.insert(path);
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
        places
    }

    pub fn of(&self, function: &Function) -> Option<&Place> {
        let count = self.changes.partition_point(|(start, _)| *start < function.bytes.start);
        Some(&self.all[self.changes[..count].last()?.1?])
    }

    pub fn has(&self, place: &Place) -> bool {
        self.paths.contains(&place.path)
    }

    /// The lines that open a place and the nearest ones around it, from the inside out.
    pub fn lines<'a>(&'a self, place: Option<&'a Place>) -> impl Iterator<Item = Part> {
        const MOST: usize = 16;
        let outwards = iter::successors(place, |place| Some(&self.all[place.outer?]));
        outwards.take(MOST).map(|place| place.line.clone())
    }
}
