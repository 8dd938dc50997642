//! Where a function first differs between two logs.

use super::{
    Author, History, Run,
    tracks::{Track, Version},
};
use crate::{
    analysis::diff::common,
    base::{
        Side, Sides,
        text::{Table, Text},
    },
    model::Reading,
};

/// A function in one log, at the first point where the other log has it differently.
pub(crate) struct Parting<'t, 'a> {
    pub version: &'t Version<'a>,
    /// Who has just changed it. If nobody has, the other log's change is all of the difference.
    pub author: Option<Author<'a>>,
}

/// The passes of a log, by the function that they ran on.
pub(crate) struct Pipelines<'a> {
    /// Indices into `lists`, by the hash of a name. The first list is for all functions.
    functions: Table,
    lists: Vec<Vec<&'a Run>>,
}

/// Bounds the search for a state that one log has, among those of another.
const MOST_PASSED_OVER: usize = 64;

/// The first versions in which two tracks of one function differ.
pub(crate) fn parting<'t, 'a>(
    tracks: Sides<&'t Track<'a>>,
    pipelines: &Sides<Pipelines>,
    reading: Reading,
) -> Option<Sides<Parting<'t, 'a>>> {
    let differ = |old: &Version<'a>, new: &Version<'a>| {
        old.text() != new.text() && !old.compare(new, reading).stat().is_empty()
    };
    let (mut places, mut last_alike) = (Sides { old: 0, new: 0 }, None::<Sides<_>>);
    let mut authors = Sides::each(|side| Some(tracks[side].maker()));
    loop {
        // One log may show states that the other passes over, where its dumps tell less.
        for side in Side::BOTH {
            if let Some(Author::Unknown(_)) = authors[side] {
                let (own, other) = (&tracks[side].versions[places[side]], side.other());
                let mut later =
                    tracks[other].versions[places[other]..].iter().take(MOST_PASSED_OVER);
                places[other] += later.position(|version| !differ(own, version)).unwrap_or(0);
            }
        }
        let mut versions = Sides::each(|side| &tracks[side].versions[places[side]]);
        if differ(versions.old, versions.new) {
            if let Some(alike) = last_alike
                && let Some(side) =
                    later_side(authors, Sides::each(|side| pipelines[side].of(tracks.old.name)))
            {
                (versions[side], authors[side]) = (alike[side], None);
            }
            return Some(Sides::each(|side| Parting {
                version: versions[side],
                author: authors[side],
            }));
        }
        last_alike = Some(versions);
        let nexts = Sides::each(|side| {
            (places[side] + 1..tracks[side].versions.len())
                .find(|next| differ(versions[side], &tracks[side].versions[*next]))
        });
        nexts.old.or(nexts.new)?;
        authors = Sides::each(|side| nexts[side].map(|next| tracks[side].versions[next].author()));
        places = Sides::each(|side| nexts[side].unwrap_or(places[side]));
    }
}

/// The side whose change comes after the other's, and so had no part in the first difference.
/// The order is known only through the passes that both logs run.
fn later_side(authors: Sides<Option<Author>>, runs: Sides<Vec<&Run>>) -> Option<Side> {
    let names = Sides::each(|side| Vec::from_iter(runs[side].iter().map(|run| run.pass.hashed())));
    let shared = common(&names.old, &names.new);
    // Shared passes have the odd ranks, and all that lie between two of them have one even rank.
    let rank = |side: Side, index: usize| {
        let indices = shared.iter().map(|pair| runs[side][pair[side] as usize].index);
        indices.map(|own| usize::from(own < index) + usize::from(own <= index)).sum::<usize>()
    };
    Side::BOTH.into_iter().find(|side| match (authors[*side], authors[side.other()]) {
        // A change of unknown author may be earlier than its index, but never later.
        (
            Some(Author::Pass(run)),
            Some(Author::Pass(&Run { index, .. }) | Author::Unknown(index @ 1..)),
        ) => rank(*side, run.index) > rank(side.other(), index),
        _ => false,
    })
}

impl<'a> Pipelines<'a> {
    pub fn new(history: &'a History) -> Self {
        let (mut functions, mut lists) = (Table::default(), vec![Vec::new()]);
        for run in history.runs.iter().filter(|run| run.suspects.is_empty()) {
            lists[0].extend(run.functions.is_empty().then_some(run));
            for name in &run.functions {
                let index = *functions.entry(name.hashed()).or_insert(lists.len() as u32) as usize;
                lists.resize(lists.len().max(index + 1), Vec::new());
                lists[index].push(run);
            }
        }
        Self { functions, lists }
    }

    fn of(&self, function: &str) -> Vec<&'a Run> {
        let own = self.functions.get(&function.hashed()).map(|index| &*self.lists[*index as usize]);
        let mut runs = [&self.lists[0], own.unwrap_or_default()].concat();
        runs.sort_by_key(|run| run.index);
        runs
    }
}
