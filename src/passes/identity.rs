//! Which function or module a dump is of. Names are not enough: in MLIR most modules have none,
//! and each module can have a function of the same name.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::Excerpt;
use crate::{
    Language,
    structure::{Banner, Event, Function},
};

/// A language's name, a function's, and how many of that name come before it in its dump.
pub(super) type Key = (String, Arc<str>, usize);

/// Finds the last dump of a function.
type Latest<'a> = &'a dyn Fn(&Key) -> Option<&'a Excerpt>;

/// The keys of the `functions` in the dump `text`.
pub(super) fn keys(
    language: &Language,
    functions: &[Function],
    text: &str,
    latest: Latest,
) -> Vec<Key> {
    let mut counts = HashMap::<&str, usize>::default();
    let mut keys: Vec<Key> = Vec::new();
    for function in functions {
        let count = counts.entry(function.name).and_modify(|count| *count += 1).or_default();
        keys.push((language.name().into(), function.name.into(), *count));
    }
    for (key, function) in keys.iter_mut().zip(functions) {
        if counts[function.name] == 0 {
            key.2 = likest_namesake(key, &text[function.bytes.clone()], latest);
        }
    }
    keys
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
    let ranks = (0..MOST).map_while(|count| Some((distance(state(count)?), count)));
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
