//! Swift's and MSVC's names. Swift's demangler is C++, which would add much to every `:dep`.

#[cfg(feature = "all-symbols")]
pub(super) fn spell(symbol: &str, is_whole: bool) -> Option<String> {
    use symbolic_common::{Language, Name, NameMangling};
    use symbolic_demangle::{Demangle, DemangleOptions};

    use crate::base::text::Text;

    let language = match symbol {
        _ if symbol.starts_with_any(&["$s", "$S", "_$s", "_$S"]) => Language::Swift,
        _ if symbol.starts_with('?') => Language::Cpp,
        _ => return None,
    };
    let options = if is_whole { DemangleOptions::complete() } else { DemangleOptions::name_only() };
    Name::new(symbol, NameMangling::Mangled, language)
        .demangle(options)
        .filter(|name| name != symbol)
}

#[cfg(not(feature = "all-symbols"))]
pub(super) fn spell(_: &str, _: bool) -> Option<String> {
    None
}
