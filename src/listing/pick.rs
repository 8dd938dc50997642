//! Picks functions by name.

use crate::{
    Error,
    error::near_names,
    structure::bare_name,
    symbols::{demangle, demangle_path, plain_path},
};

/// For each of the `names`, whether one of the `queries` picks it. Fails if a query picks none.
pub(crate) fn pick(names: &[&str], queries: &[String]) -> Result<Vec<bool>, Error> {
    pick_with(names, queries, |query| matches(names, query))
}

/// The same for the functions of one text, where `f#2` is the second that `f` picks.
pub(super) fn pick_by_place(names: &[&str], queries: &[String]) -> Result<Vec<bool>, Error> {
    let by_place = |query: &str| {
        let (name, place) = query.rsplit_once('#')?;
        let index = place.parse::<usize>().ok()?.checked_sub(1)?;
        Some(vec![*matches(names, name)?.get(index)?])
    };
    pick_with(names, queries, |query| matches(names, query).or_else(|| by_place(query)))
}

fn pick_with(
    names: &[&str],
    queries: &[String],
    find: impl Fn(&str) -> Option<Vec<usize>>,
) -> Result<Vec<bool>, Error> {
    let mut picked = vec![false; names.len()];
    for query in queries {
        for index in find(query).ok_or_else(|| no_match(names, query))? {
            picked[index] = true;
        }
    }
    Ok(picked)
}

/// The closest kind of match decides, so `map` picks `map` alone where there is also `map_get`.
fn matches(names: &[&str], query: &str) -> Option<Vec<usize>> {
    let bare = bare_name(query);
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
    let of_kind = |is_match: &&dyn Fn(&str) -> bool| {
        let found: Vec<_> = (0..names.len()).filter(|index| is_match(names[*index])).collect();
        (!found.is_empty()).then_some(found)
    };
    kinds.iter().find_map(of_kind)
}

fn no_match(names: &[&str], query: &str) -> Error {
    let paths: Vec<_> =
        names.iter().map(|name| demangle_path(name).unwrap_or(name.to_string())).collect();
    let last_segments = paths.iter().filter_map(|path| Some(path.rsplit_once("::")?.1));
    let near = near_names(query, paths.iter().map(String::as_str).chain(last_segments));
    Error::UnknownFunction { name: query.into(), near, known: paths }
}
