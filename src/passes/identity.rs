//! Which function or module a dump is of. Names are not enough: in MLIR most modules have none,
//! and each module can have a function of the same name.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::Excerpt;
use crate::{
    Language,
    diff::Places,
    listing::Part,
    structure::{Banner, Event, Function},
};

/// A language's name, a function's, and a count that tells it from others of that name.
pub(super) type Key = (String, Arc<str>, usize);

/// Finds the last dump of a function.
type Latest<'a> = &'a dyn Fn(&Key) -> Option<&'a Excerpt>;

/// The name of the nearest named place around a function. A dump of the function alone has none.
type Place<'a> = Option<&'a str>;

/// The functions that have been seen, by name.
#[derive(Default)]
pub(super) struct Keys(HashMap<Arc<str>, Counts>);

/// The counts that have been given to functions of one name.
#[derive(Default)]
struct Counts {
    total: usize,
    by_place: HashMap<Option<String>, Vec<usize>>,
}

impl Keys {
    /// The keys of the `functions` in the dump `text`, which has the rest `outside` them.
    pub fn of(
        &mut self,
        language: &Language,
        text: &str,
        outside: &[Part],
        functions: &[Function],
        latest: Latest,
    ) -> Vec<Key> {
        let places = Places::find(language.structure(), text, outside, functions);
        // How many functions the dump has of each name in each place, and which of those each is.
        let mut tallies = HashMap::<&str, HashMap<Place, usize>>::default();
        let mut ranked = Vec::new();
        for function in functions {
            let place = places.name(function);
            let tally = tallies.entry(function.name).or_default().entry(place).or_default();
            ranked.push((function, place, *tally));
            *tally += 1;
        }
        let key = |(function, place, rank): (&Function, Place, usize)| {
            let name = Arc::<str>::from(function.name);
            let key = |count| (language.name().into(), name.clone(), count);
            let likest = |counts: &mut dyn Iterator<Item = usize>| {
                likest(counts.map(key), &text[function.bytes.clone()], latest)
            };
            let (tally, counts) =
                (&tallies[function.name], self.0.entry(name.clone()).or_default());
            match (place, tally.len(), tally[&place]) {
                (None, 1, 1) if counts.total > 0 => likest(&mut (0..counts.total)),
                (.., 1) => likest(&mut counts.at(place, rank, tally).iter().copied()),
                _ => key(counts.at(place, rank, tally)[rank]),
            }
        };
        ranked.into_iter().map(key).collect()
    }
}

impl Counts {
    /// Those in `place`, of which there will be more than `rank`. A function that was only seen
    /// alone may turn out to be there, unless the dump's `tally` still has one that is in no place.
    fn at(&mut self, place: Place, rank: usize, tally: &HashMap<Place, usize>) -> &[usize] {
        let place = place.map(String::from);
        if self.by_place.get(&place).is_none_or(|counts| counts.len() <= rank) {
            let unplaced = self.by_place.get_mut(&None).filter(|_| !tally.contains_key(&None));
            let count = unplaced.and_then(Vec::pop).unwrap_or(self.total);
            self.total = self.total.max(count + 1);
            self.by_place.entry(place.clone()).or_default().push(count);
        }
        &self.by_place[&place]
    }
}

/// Of one or more `candidates`, the one whose last dump `text` is most like.
fn likest(candidates: impl Iterator<Item = Key>, text: &str, latest: Latest) -> Key {
    const MOST: usize = 64;
    let mut candidates: Vec<_> = candidates.take(MOST).collect();
    if candidates.len() == 1 {
        return candidates.swap_remove(0);
    }
    let lines: HashSet<_> = text.lines().map(str::trim).collect();
    let distance = |old: &Excerpt| {
        let old: HashSet<_> = old.texts().flat_map(str::lines).map(str::trim).collect();
        old.symmetric_difference(&lines).count()
    };
    let distances = candidates.iter().map(|key| latest(key).map_or(usize::MAX, distance));
    let best = distances.zip(0..).min().map_or(0, |(_, index)| index);
    candidates.swap_remove(best)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ModuleId(usize);

#[derive(Default)]
pub(super) struct ModuleIds {
    by_name: HashMap<String, Namesakes>,
    count: usize,
}

#[derive(Default)]
struct Namesakes {
    latest: Option<ModuleId>,
    homes: HashMap<Key, ModuleId>,
    /// Each pass that has had a dump of one of them, and whether that was before it ran.
    passes: HashSet<(String, bool)>,
}

impl ModuleIds {
    /// A module is known by its functions. If none is known, either a pass has renamed them all,
    /// or this is another module, on which the same passes now run again.
    pub fn identify(&mut self, name: &str, members: &[Key], banner: &Banner) -> ModuleId {
        let Namesakes { latest, homes, passes } = self.by_name.entry(name.into()).or_default();
        let runs_again = !passes.insert((banner.pass.into(), banner.event == Event::Before));
        let is_another = runs_again && !members.is_empty() && !homes.is_empty();
        let home = members.iter().find_map(|key| homes.get(key)).copied();
        let id = home.or(latest.filter(|_| !is_another)).unwrap_or_else(|| {
            self.count += 1;
            ModuleId(self.count)
        });
        for key in members {
            if !homes.contains_key(key) {
                homes.insert(key.clone(), id);
            }
        }
        *latest.insert(id)
    }
}
