//! The one way to pick functions by name.

use super::{
    FunctionId, Module,
    symbols::{demangle, demangle_path, plain_path},
};
use crate::{
    base::{Error, text::Text, words::near_names},
    syntax::structure::{FunctionKind, bare_name},
};

/// What some queries pick in one module.
#[derive(Default)]
pub(crate) struct Picked {
    /// In the order of the text.
    pub functions: Vec<FunctionId>,
    /// Says of each name that was only a synonym what it stands for.
    pub notes: Vec<String>,
}

/// What `queries` pick in each of some versions of a module. Fails if one picks nothing in any.
pub(crate) fn pick(modules: &[&Module], queries: &[String]) -> Result<Vec<Picked>, Error> {
    let mut names = Vec::new();
    for (index, module) in modules.iter().enumerate() {
        names.extend(module.functions().iter().map(|function| (index, &*function.name)));
    }
    let mut notes = vec![Vec::new(); modules.len()];
    let mut is_picked = vec![false; names.len()];
    for query in queries {
        let mut has_synonym = false;
        for (index, module) in modules.iter().enumerate() {
            if let Some(target) = module.synonym(query) {
                notes[index].push(format!("`{query}` is an alias of `{target}`"));
                has_synonym = true;
                for (picked, name) in is_picked.iter_mut().zip(&names) {
                    *picked |= *name == (index, &*target);
                }
            }
        }
        let found =
            if has_synonym { find(&names, query, WHOLE_NAMES) } else { pick_names(&names, query)? };
        for index in found {
            is_picked[index] = true;
        }
    }
    let mut is_picked = is_picked.into_iter();
    let picked = |(module, notes): (&&Module, _)| {
        let mut functions = module.function_ids();
        functions.retain(|_| is_picked.next() == Some(true));
        Picked { functions, notes }
    };
    Ok(modules.iter().zip(notes).map(picked).collect())
}

/// The indices of the `names` that a query picks. Each name has the number of its module.
pub(crate) fn pick_names(names: &[(usize, &str)], query: &str) -> Result<Vec<usize>, Error> {
    let mut found = find(names, query, usize::MAX);
    // `f#2` is the second in each module that `f` picks.
    if let Some((name, place)) = query.cut_last("#").filter(|_| found.is_empty())
        && let Ok(place @ 1..) = place.parse::<usize>()
    {
        let all = find(names, name, usize::MAX);
        found.extend(
            all.chunk_by(|a, b| names[*a].0 == names[*b].0).filter_map(|own| own.get(place - 1)),
        );
    }
    if found.is_empty() { Err(no_match(names, query)) } else { Ok(found) }
}

impl Module {
    /// The function of which `query` is a second name, unless one has that name itself.
    fn synonym(&self, query: &str) -> Option<String> {
        let own: Vec<_> = self.functions().iter().map(|function| &*function.name).collect();
        if own.contains(&&*bare_name(query)) {
            return None;
        }
        let (mut synonyms, mut targets) = (Vec::new(), Vec::new());
        for part in self.outside() {
            for line in part.text(&self.source).whole_lines() {
                if let Some((name, target)) = self.structure().synonym(line.trimmed()) {
                    synonyms.push(bare_name(name));
                    targets.push(bare_name(target));
                }
            }
        }
        let synonyms: Vec<_> = synonyms.iter().map(String::as_str).collect();
        let target = targets.swap_remove(*matches(&synonyms, query, WHOLE_NAMES).first()?);
        (own.contains(&&*target) && matches(&own, query, WHOLE_NAMES).is_empty()).then_some(target)
    }

    /// The one function among `functions`. A copy of it in another form does not count.
    pub fn only_function(
        &self,
        functions: &[FunctionId],
        query: &str,
    ) -> Result<FunctionId, Error> {
        let (first, others) = functions.split_first().ok_or(Error::NoFunction)?;
        let is_copy = |id: &FunctionId| {
            self.function(*id).kind == FunctionKind::Copy
                && self.function(*id).name == self.function(*first).name
        };
        if others.iter().all(is_copy) {
            return Ok(*first);
        }
        let names = functions
            .iter()
            .map(|id| super::symbols::readable(&self.function(*id).name).into())
            .collect();
        Err(Error::SeveralFunctions { query: query.into(), names })
    }
}

/// How many of the kinds of match are of a whole name.
const WHOLE_NAMES: usize = 3;

fn find(names: &[(usize, &str)], query: &str, kinds_tried: usize) -> Vec<usize> {
    matches(&names.iter().map(|(_, name)| *name).collect::<Vec<_>>(), query, kinds_tried)
}

/// The closest kind of match decides, so `map` picks `map` alone where there is also `map_get`.
fn matches(names: &[&str], query: &str, kinds_tried: usize) -> Vec<usize> {
    let bare = &*bare_name(query);
    // Demangling every name would take longer than all the rest. The words at the end of a path
    // are in its symbol.
    let path = bare.split('(').next().unwrap_or(bare);
    let words: Vec<_> = path
        .rsplit("::")
        .next()
        .unwrap_or(path)
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .collect();
    let is_candidate = |name: &str| words.iter().all(|word| name.contains(word));
    let ends_path = |path: &str| {
        path.strip_suffix(bare).is_some_and(|rest| rest.is_empty() || rest.ends_with("::"))
    };
    let kinds: [&dyn Fn(&str) -> bool; 5] = [
        &|name| name == bare || name == query,
        &|name| {
            is_candidate(name)
                && (ends_path(name)
                    || name.strip_prefix(['_', '$']) == Some(bare)
                    || demangle_path(name).is_some_and(|path| ends_path(&path))
                    || bare.contains('(') && demangle(name).is_some_and(|full| ends_path(&full)))
        },
        &|name| {
            is_candidate(name)
                && demangle_path(name).is_some_and(|path| ends_path(&plain_path(&path)))
        },
        &|name| name.contains(bare),
        &|name| demangle(name).is_some_and(|full| full.contains(bare)),
    ];
    let mut found = Vec::new();
    for is_match in &kinds[..kinds_tried.min(kinds.len())] {
        found.extend((0..names.len()).filter(|index| is_match(names[*index])));
        if !found.is_empty() {
            break;
        }
    }
    found
}

fn no_match(names: &[(usize, &str)], query: &str) -> Error {
    let known: Vec<_> =
        names.iter().map(|(_, name)| demangle_path(name).unwrap_or(name.to_string())).collect();
    let mut spellings = known.clone();
    spellings.extend(known.iter().filter_map(|path| Some(path.cut_last("::")?.1.into())));
    Error::UnknownFunction { name: query.into(), near: near_names(query, &spellings), known }
}
