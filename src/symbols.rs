//! Mangled Rust and C++ symbols.

use std::{borrow::Cow, fmt, ops::Range};

use cpp_demangle::{DemangleOptions, Symbol};
use foldhash::HashMap;

use crate::{
    bounded::Bounded,
    sheet::{Accent, AccentKind, Line},
};

/// A short C++ symbol can stand for an exponentially long name. A longer one stays mangled.
const LONGEST_NAME: usize = 8 << 10;

/// The name that a symbol stands for. A Rust name has no hash.
pub(crate) fn demangle(symbol: &str) -> Option<String> {
    spell(symbol, DemangleOptions::new())
}

/// The same without a C++ function's parameters and result.
pub(crate) fn demangle_path(symbol: &str) -> Option<String> {
    spell(symbol, DemangleOptions::new().no_params().no_return_type())
}

/// The demangled name if there is one, or else the symbol.
pub(crate) fn readable(symbol: &str) -> Cow<'_, str> {
    demangle(symbol).map_or(symbol.into(), Cow::Owned)
}

/// The readable name, cut to fit a heading. Template instances have names of kilobytes.
pub(crate) fn caption_name(symbol: &str) -> String {
    const LONGEST: usize = 100;
    let fits = |name: &String| name.len() <= LONGEST;
    let path = || {
        demangle_path(symbol).map(|path| if fits(&path) { path } else { without_generics(&path) })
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

/// `vector<…>::size`. The brackets of `operator<` and of `<T as Trait>` are not those of generics.
fn without_generics(path: &str) -> String {
    let (mut short, mut depth) = (String::new(), 0);
    for c in path.chars() {
        let follows_name = short.ends_with(char::is_alphanumeric) && !short.ends_with("operator");
        match c {
            '<' if depth > 0 => depth += 1,
            '<' if follows_name => {
                short += "<…>";
                depth = 1;
            }
            '>' if depth > 0 => depth -= 1,
            _ => short.extend((depth == 0).then_some(c)),
        }
    }
    short
}

fn spell(symbol: &str, options: DemangleOptions) -> Option<String> {
    // Mach-O adds an underscore.
    let symbol = if symbol.starts_with("__") { &symbol[1..] } else { symbol };
    if !(symbol.starts_with("_Z") || symbol.starts_with("_R")) || symbol.len() > LONGEST_NAME {
        return None;
    }
    let mut name = Bounded::new(LONGEST_NAME);
    match rustc_demangle::try_demangle(symbol) {
        Ok(rust) => fmt::write(&mut name, format_args!("{rust:#}")).ok()?,
        Err(_) => Symbol::new(symbol).ok()?.structured_demangle(&mut name, &options).ok()?,
    }
    Some(name.text)
}

/// Finds the symbols in lines, and demangles each once.
#[derive(Default)]
pub(crate) struct Symbols(HashMap<String, Option<String>>);

impl Symbols {
    /// Gives each symbol its name as a tooltip.
    pub fn explain(&mut self, line: &mut Line) {
        if line.accents.iter().any(|accent| matches!(accent.kind, AccentKind::Symbol(_))) {
            return;
        }
        for (range, name) in self.find(&line.text) {
            line.accents.push(Accent { range, kind: AccentKind::Symbol(name.into()) });
        }
    }

    /// Puts each name in place of its symbol, which becomes the tooltip. With `quotes`, a name
    /// after a sigil is quoted, so that the IR stays valid.
    pub fn demangle(&mut self, line: &mut Line, quotes: bool) {
        let mut edits = self.find(&line.text);
        for (range, name) in &mut edits {
            let symbol = line.text[range.clone()].into();
            line.accents.push(Accent { range: range.clone(), kind: AccentKind::Symbol(symbol) });
            *name = name.replace('"', "'");
            if quotes && line.text[..range.start].ends_with(['@', '$']) {
                *name = format!("\"{name}\"");
            }
        }
        line.replace(&edits);
    }

    fn find(&mut self, text: &str) -> Vec<(Range<usize>, String)> {
        let (mut found, mut searched) = (Vec::new(), 0);
        for at in memchr::memchr2_iter(b'Z', b'R', text.as_bytes()) {
            let before = &text[..at];
            let start = before.strip_suffix("__").or(before.strip_suffix('_')).map_or(at, str::len);
            let is_inside_word = text[..start].ends_with(|c: char| c.is_alphanumeric() || c == '_');
            if start == at || start < searched || is_inside_word {
                continue;
            }
            let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || b"_$.".contains(byte);
            searched = start + text[start..].bytes().take_while(is_part).count();
            let symbol = text[start..searched].trim_end_matches('.');
            if !self.0.contains_key(symbol) {
                self.0.insert(symbol.into(), demangle(symbol));
            }
            found.extend(self.0[symbol].clone().map(|name| (start..start + symbol.len(), name)));
        }
        found
    }
}
