//! Functions that go from one place to another, such as another MLIR module.

use crate::{
    base::{
        Side, Sides,
        text::{Table, mix},
    },
    model::{FunctionId, Module, Part},
};

pub(super) struct Moves<'a> {
    modules: Sides<&'a Module>,
    /// The paths that each side has.
    paths: Sides<Table>,
    /// For each unnamed place, the ordinal of the one that has its functions on the other side.
    partners: Sides<Table>,
}

/// Where a function is. The default is the top level.
#[derive(Clone, Copy, Default)]
pub(super) struct Home {
    pub path: u64,
    /// These two are of the nearest place around it that has no name.
    kind: u64,
    ordinal: u32,
}

impl Home {
    pub fn key(self) -> u64 {
        mix(self.path, self.ordinal.into())
    }
}

impl<'a> Moves<'a> {
    pub fn new(modules: Sides<&'a Module>) -> Self {
        let mut moves = Self { modules, paths: Sides::default(), partners: Sides::default() };
        for side in Side::BOTH {
            for place in modules[side].places().all.iter().filter(|place| !place.name.is_empty()) {
                moves.paths[side].insert(place.path, 0);
            }
            // The top level is a place too, if something is in it.
            for function in modules[side].function_ids() {
                let path = moves.home(side, function).path;
                moves.paths[side].insert(path, 0);
            }
        }
        moves
    }

    pub fn home(&self, side: Side, function: FunctionId) -> Home {
        let places = self.modules[side].places();
        let path = places.home(function).map_or(0, |id| places[id].path);
        let unnamed = places.around(function).find(|place| place.name.is_empty());
        unnamed.map_or(Home { path, ..Home::default() }, |place| Home {
            path,
            kind: place.kind,
            ordinal: place.ordinal,
        })
    }

    /// Tells, of each pair in turn, whether it is still in the same unnamed place. Those go by
    /// position among as many siblings, and otherwise by their functions.
    pub fn stays(&mut self, pair: Sides<FunctionId>) -> bool {
        let homes = Sides::each(|side| self.home(side, pair[side]));
        let siblings = Sides::each(|side| {
            self.modules[side].places().unnamed(homes.old.kind.max(homes.new.kind))
        });
        if homes.old.path != homes.new.path {
            // The names will show this move.
            return true;
        } else if siblings.old == siblings.new && siblings.old > 1 {
            return homes.old.ordinal == homes.new.ordinal;
        }
        let is_free = |side: Side| {
            self.partners[side]
                .get(&homes[side].key())
                .is_none_or(|other| *other == homes[side.other()].ordinal)
        };
        let stays = is_free(Side::Old) && is_free(Side::New);
        for side in Side::BOTH.into_iter().filter(|_| stays) {
            self.partners[side].insert(homes[side].key(), homes[side.other()].ordinal);
        }
        stays
    }

    /// Puts the lines that open a function's two places above it, if it has moved. If each place is
    /// only on its own side, that is a rename, which shows outside the functions unless those are `narrowed`.
    pub fn show(&self, pair: Sides<FunctionId>, is_narrowed: bool, parts: &mut Sides<Vec<Part>>) {
        let paths = Sides::each(|side| self.home(side, pair[side]).path);
        let is_shared =
            self.paths.new.contains_key(&paths.old) || self.paths.old.contains_key(&paths.new);
        if paths.old != paths.new && (is_narrowed || is_shared) {
            for side in Side::BOTH {
                for place in self.modules[side]
                    .places()
                    .around(pair[side])
                    .filter(|place| !place.name.is_empty())
                {
                    parts[side].insert(0, place.opening.clone());
                }
            }
        }
    }
}
