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

/// Remembers which of several functions of one name lies in which named place.
#[derive(Default)]
pub(super) struct Keys {
    /// By a place's name and a function's.
    counts: HashMap<(String, Arc<str>), usize>,
    /// The same counts by a function's name, in order.
    placed: HashMap<Arc<str>, Vec<usize>>,
}

impl Keys {
    /// The keys of the `functions` in the dump `text`, which has the rest `outside` them.
    pub fn of<'a>(
        &mut self,
        language: &Language,
        text: &str,
        outside: &[Part],
        functions: &[Function<'a>],
        latest: Latest,
    ) -> Vec<Key> {
        let structure = language.structure();
        let places = Places::find(structure, text, outside, functions);
        let mut totals = HashMap::<&str, usize>::default();
        functions.iter().for_each(|function| *totals.entry(function.name).or_default() += 1);
        let (mut used, mut next) = (HashSet::default(), HashMap::<&str, usize>::default());
        let key_of = |function: &Function<'a>| {
            let mut key: Key = (language.name().into(), function.name.into(), 0);
            let opening = places.lines(function).next().map(|line| text[line.bytes].trim_ascii());
            let place =
                opening.and_then(|line| Some((structure.place?(line)?.to_owned(), key.1.clone())));
            let known = place.as_ref().and_then(|place| self.counts.get(place));
            match known.filter(|count| !used.contains(&(function.name, **count))) {
                Some(count) => key.2 = *count,
                None if place.is_none() && totals[function.name] == 1 => {
                    key.2 = likest_namesake(&key, &text[function.bytes.clone()], latest);
                }
                None => {
                    let next = next.entry(function.name).or_default();
                    let placed = self.placed.entry(key.1.clone()).or_default();
                    if let Some(place) = place.filter(|_| known.is_none()) {
                        key.2 = placed.last().map_or(*next, |last| (last + 1).max(*next));
                        placed.push(key.2);
                        self.counts.insert(place, key.2);
                    } else {
                        key.2 = (*next..)
                            .find(|count| placed.binary_search(count).is_err())
                            .unwrap_or(0);
                    }
                    *next = key.2 + 1;
                }
            }
            used.insert((function.name, key.2));
            key
        };
        functions.iter().map(key_of).collect()
    }
}

/// Of the known functions with the name in `key`, the one that `text` is most like.
fn likest_namesake(key: &Key, text: &str, latest: Latest) -> usize {
    const MOST: usize = 64;
    let state = |count| latest(&(key.0.clone(), key.1.clone(), count));
    if state(1).is_none() {
        return 0;
    }
    let lines: HashSet<_> = text.lines().map(str::trim).collect();
    let distance = |old: &Excerpt| {
        let old: HashSet<_> = old.texts().flat_map(str::lines).map(str::trim).collect();
        old.symmetric_difference(&lines).count()
    };
    let ranks = (0..MOST).filter_map(|count| Some((distance(state(count)?), count)));
    ranks.min().map_or(0, |(_, count)| count)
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
