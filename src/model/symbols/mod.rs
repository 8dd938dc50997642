//! Mangled symbols: Rust's and C++'s, and with a feature Swift's and MSVC's.

mod cpp;
mod lines;
mod others;

use std::{borrow::Cow, fmt};

pub(crate) use self::lines::Symbols;
use crate::base::{
    Bounded,
    text::{Table, Text},
};

/// A short C++ symbol can stand for an exponentially long name. A longer one stays mangled.
const LONGEST_NAME: usize = 8 << 10;

const OTHER_SCHEMES: bool = cfg!(feature = "all-symbols");

/// The name that a symbol stands for. A Rust name has no hash.
pub(crate) fn demangle(symbol: &str) -> Option<String> {
    spell(symbol, true)
}

/// The same without a C++ function's parameters and result.
pub(crate) fn demangle_path(symbol: &str) -> Option<String> {
    spell(symbol, false)
}

/// The demangled name if there is one, or else the symbol.
pub(crate) fn readable(symbol: &str) -> Cow<'_, str> {
    demangle(symbol).map_or(symbol.into(), Cow::Owned)
}

/// The same without ABI tags, which change from one version of a library to the next.
pub(crate) fn untagged(symbol: &str) -> String {
    let mut name = readable(symbol).into_owned();
    while let Some((before, tag)) = name.cut("[abi:") {
        name = [before, tag.cut("]").map_or("", |(_, after)| after)].concat();
    }
    name
}

/// The readable name, cut to fit a heading. Template instances have names of kilobytes.
pub(crate) fn caption_name(symbol: &str) -> String {
    const LONGEST: usize = 100;
    let fits = |name: &String| name.len() <= LONGEST;
    let path = || {
        demangle_path(symbol)
            .map(|path| if fits(&path) { path } else { replace_generics(&path, "<…>") })
    };
    let name = demangle(symbol).filter(fits).or_else(path);
    let name = name.as_deref().unwrap_or(symbol);
    if name.len() <= LONGEST {
        return name.into();
    }
    // The end of a path says most about it.
    let (head, tail) =
        (name.floor_char_boundary(LONGEST / 2), name.ceil_char_boundary(name.len() - LONGEST / 2));
    format!("{}…{}", &name[..head], &name[tail..])
}

/// The same for several symbols. Where captions would be alike, each gets what sets it apart.
pub(crate) fn distinct_captions(symbols: &[&str]) -> Vec<String> {
    const SHOWN: usize = 40;
    let mut captions: Vec<_> = symbols.iter().map(|symbol| caption_name(symbol)).collect();
    let mut order: Vec<(u64, u64)> = captions.iter().map(|own| own.hashed()).zip(0..).collect();
    order.sort_unstable();
    for alike in order.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
        let symbol = |at: usize| symbols[alike[at].1 as usize];
        let mut seen = Table::default();
        for at in 0..alike.len() {
            let (own, other) = (symbol(at), symbol(if at == 0 { 1 } else { at - 1 }));
            // Rust's instances differ only in their hashes.
            let names = [own, other].map(readable);
            let [own, other] =
                if names[0] == names[1] { [own, other] } else { [&*names[0], &*names[1]] };
            let same = own.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
            let before = &own[..own.floor_char_boundary(same)];
            let start = before
                .trim_end_matches(char::is_alphanumeric)
                .len()
                .max(same.saturating_sub(SHOWN / 4));
            let part = &own[own.floor_char_boundary(start)..own.floor_char_boundary(start + SHOWN)];
            let is_new = own != other && seen.insert(part.hashed(), 0).is_none();
            captions[alike[at].1 as usize] +=
                &if is_new { format!(" […{part}]") } else { format!(" [{}]", at + 1) };
        }
    }
    captions
}

/// A path as people type it: `vector::size` for `vector<int>::size`, and `T::f` for `<T as U>::f`.
pub(crate) fn plain_path(path: &str) -> String {
    let path = replace_generics(&path.replace("::<", "<"), "").replace("[abi:cxx11]", "");
    match path.strip_prefix('<').and_then(|rest| rest.split_once(">::")) {
        Some((owner, name)) => format!("{}::{name}", owner.split(" as ").next().unwrap_or(owner)),
        None => path,
    }
}

/// `vector<…>::size`. The brackets of `operator<` and of `<T as Trait>` are not those of generics.
fn replace_generics(path: &str, with: &str) -> String {
    let (mut short, mut depth) = (String::new(), 0);
    for c in path.chars() {
        let follows_name = short.ends_with(char::is_alphanumeric) && !short.ends_with("operator");
        match c {
            '<' if depth > 0 => depth += 1,
            '<' if follows_name => {
                short += with;
                depth = 1;
            }
            '>' if depth > 0 => depth -= 1,
            _ => short.extend((depth == 0).then_some(c)),
        }
    }
    short
}

fn spell(symbol: &str, is_whole: bool) -> Option<String> {
    // Mach-O adds an underscore.
    let symbol = if symbol.starts_with("__") { &symbol[1..] } else { symbol };
    if symbol.len() > LONGEST_NAME {
        return None;
    } else if !symbol.starts_with_any(&["_Z", "_R"]) {
        return others::spell(symbol, is_whole);
    }
    let Ok(rust) = rustc_demangle::try_demangle(symbol) else {
        return if is_whole { cpp::signature(symbol) } else { cpp::path(symbol) };
    };
    let mut name = Bounded::new(LONGEST_NAME);
    fmt::write(&mut name, format_args!("{rust:#}")).ok()?;
    Some(name.text)
}
