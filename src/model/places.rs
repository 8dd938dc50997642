//! What holds functions, or stands beside them: MLIR's modules, an assembler's sections.

use std::ops::Index;

use super::{FunctionId, Module, Part};
use crate::{
    base::text::{Table, Text, mix},
    syntax::structure::{PlaceExtent, bare_name},
};

#[derive(Default)]
pub(crate) struct Places {
    /// In the order of the text.
    pub all: Vec<Place>,
    /// For each function, the place that it is in.
    homes: Vec<Option<PlaceId>>,
    /// The lines that are in no place and no function.
    pub loose: Vec<Part>,
    /// How many places of each kind have no name.
    unnamed: Table,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct PlaceId(pub usize);

pub(crate) struct Place {
    /// A hash of what sort of thing it is.
    pub kind: u64,
    pub name: String,
    pub outer: Option<PlaceId>,
    /// The line that opens it.
    pub opening: Part,
    /// Its lines, without the functions and places in it.
    pub own: Vec<Part>,
    /// A hash of its name, and those of the places around it. The top level has 0.
    pub path: u64,
    /// If it has no name, which of the unnamed ones of its kind it is, counted from 1.
    pub ordinal: u32,
}

impl Places {
    pub(super) fn find(module: &Module) -> Self {
        let (structure, source) = (module.structure(), &**module.source);
        let mut places = Self::default();
        // Each has the depth of braces at which it ends, unless only the next place ends it.
        let mut open: Vec<(PlaceId, Option<isize>)> = Vec::new();
        let mut depth = 0;
        for part in module.outside() {
            for (first_line, text) in (part.first_line..).zip(part.text(source).whole_lines()) {
                let start = source.offset_of(text);
                let line = Part { bytes: start..start + text.len(), first_line };
                if let Some(fact) = structure.place(text.trimmed()) {
                    open.pop_if(|(_, end)| end.is_none());
                    let outer = open.last().map(|(id, _)| *id);
                    let id = places.add(fact.kind.hashed(), bare_name(fact.name), outer, &line);
                    open.push((id, (fact.extent != PlaceExtent::UntilNext).then_some(depth)));
                }
                let Some(&(id, end)) = open.last() else {
                    line.push_to(&mut places.loose);
                    continue;
                };
                line.push_to(&mut places.all[id.0].own);
                if end.is_some() {
                    depth += structure.lexicon().depth_change(text, *b"{}");
                    while open.pop_if(|(_, end)| *end >= Some(depth)).is_some() {}
                }
            }
            places.homes.push(open.last().map(|(id, _)| *id));
        }
        places
    }

    fn add(&mut self, kind: u64, name: String, outer: Option<PlaceId>, opening: &Part) -> PlaceId {
        let (mut path, mut ordinal) = (outer.map_or(0, |outer| self[outer].path), 0);
        if name.is_empty() {
            ordinal = self.unnamed(kind) + 1;
            self.unnamed.insert(kind, ordinal);
        } else {
            path = mix(path, name.hashed());
        }
        self.all.push(Place {
            kind,
            name,
            outer,
            opening: opening.clone(),
            own: Vec::new(),
            path,
            ordinal,
        });
        PlaceId(self.all.len() - 1)
    }

    pub fn home(&self, function: FunctionId) -> Option<PlaceId> {
        self.homes[function.0]
    }

    /// The nearest places around a function, from the inside out.
    pub fn around(&self, function: FunctionId) -> impl Iterator<Item = &Place> {
        const MOST: usize = 16;
        std::iter::successors(self.home(function), |id| self[*id].outer)
            .take(MOST)
            .map(|id| &self[id])
    }

    pub fn unnamed(&self, kind: u64) -> u32 {
        self.unnamed.get(&kind).copied().unwrap_or(0)
    }
}

impl Index<PlaceId> for Places {
    type Output = Place;

    fn index(&self, id: PlaceId) -> &Place {
        &self.all[id.0]
    }
}
