//! C++ names. The demangler does the work, but needs help with constructors and destructors.

use cpp_demangle::{DemangleOptions, Symbol};

use super::LONGEST_NAME;
use crate::bounded::Bounded;

/// Each try demangles the symbol again.
const MOST_TRIES: usize = 32;

/// The name, with a function's parameters and result.
pub(super) fn signature(symbol: &str) -> Option<String> {
    // The demangler takes a template's first parameter for its result, although a constructor
    // has none. So the constructor is given one.
    let digit = variant(symbol);
    let is_constructor = digit.is_some_and(|at| !symbol[..at].ends_with('D'));
    let name = match (is_constructor && is_template(symbol)).then(|| name_length(symbol)).flatten()
    {
        Some(end) => spell(&[&symbol[..end], "v", &symbol[end..]].concat(), DemangleOptions::new()),
        None => spell(symbol, DemangleOptions::new()),
    };
    // One name has up to three symbols. These two are told from the one that has the code.
    Some(
        name?
            + match digit.map(|at| symbol.as_bytes()[at]) {
                Some(b'0') => " [deleting]",
                Some(b'1') => " [complete]",
                _ => "",
            },
    )
}

/// The name alone.
pub(super) fn path(symbol: &str) -> Option<String> {
    spell(symbol, DemangleOptions::new().no_params().no_return_type())
}

/// Where the digit of a constructor's `C1` or a destructor's `D2` is. Unlike one in an identifier,
/// it can change and leave the name as it was.
fn variant(symbol: &str) -> Option<usize> {
    let digits = symbol.as_bytes().windows(3).enumerate().filter_map(|(at, bytes)| match bytes {
        [b'C' | b'D', b'0'..=b'5', b'E' | b'I' | b'B'] => Some(at + 1),
        // An inherited constructor.
        [b'C', b'I', b'1' | b'2'] => Some(at + 2),
        _ => None,
    });
    digits.take(MOST_TRIES).find(|at| {
        let digit = if symbol.as_bytes()[*at] == b'1' { "2" } else { "1" };
        let sibling = path(&[&symbol[..*at], digit, &symbol[at + 1..]].concat());
        sibling.is_some() && sibling == path(symbol)
    })
}

fn is_template(symbol: &str) -> bool {
    symbol.starts_with("_ZN") && path(symbol).is_some_and(|path| path.ends_with('>'))
}

/// The part before the parameters is a symbol in its own right.
fn name_length(symbol: &str) -> Option<usize> {
    let bytes = symbol.as_bytes();
    let ends = (2..bytes.len()).filter(|end| bytes[..*end].ends_with(b"EE"));
    ends.take(MOST_TRIES * 8).find(|end| Symbol::new(&bytes[..*end]).is_ok())
}

fn spell(symbol: &str, options: DemangleOptions) -> Option<String> {
    let mut name = Bounded::new(LONGEST_NAME);
    Symbol::new(symbol).ok()?.structured_demangle(&mut name, &options).ok()?;
    Some(name.text)
}
