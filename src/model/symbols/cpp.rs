//! C++ names. The demangler does the work, but needs help with constructors and destructors.

use cpp_demangle::{DemangleOptions, Symbol};

use super::LONGEST_NAME;
use crate::base::Bounded;

/// Each try demangles the symbol again.
const MOST_TRIES: usize = 32;

/// The name, with a function's parameters and result.
pub(super) fn signature(symbol: &str) -> Option<String> {
    let in_full = |symbol: &str| spell(symbol, DemangleOptions::new());
    let Some((digit, path)) = variant(symbol) else { return in_full(symbol) };
    // The demangler takes a template's first parameter for its result, although a constructor
    // has none. So the constructor is given one.
    let is_constructor = !symbol[..digit].ends_with('D');
    let is_template = symbol.starts_with("_ZN") && path.ends_with('>');
    let name = match (is_constructor && is_template).then(|| name_length(symbol)).flatten() {
        Some(end) => in_full(&[&symbol[..end], "v", &symbol[end..]].concat())?,
        None => in_full(symbol)?,
    };
    // One name has up to three symbols. These two are told from the one that has the code.
    let note = match symbol.as_bytes()[digit] {
        b'0' => " [deleting]",
        b'1' => " [complete]",
        _ => "",
    };
    Some(name + note)
}

/// The name alone.
pub(super) fn path(symbol: &str) -> Option<String> {
    spell(symbol, DemangleOptions::new().no_params().no_return_type())
}

/// Where the digit of a constructor's `C1` or a destructor's `D2` is, and the name. Unlike a
/// digit in an identifier, it can change and leave the name as it was.
fn variant(symbol: &str) -> Option<(usize, String)> {
    let digits = symbol.as_bytes().windows(3).enumerate().filter_map(|(at, bytes)| match bytes {
        [b'C' | b'D', b'0'..=b'5', b'E' | b'I' | b'B'] => Some(at + 1),
        // An inherited constructor.
        [b'C', b'I', b'1' | b'2'] => Some(at + 2),
        _ => None,
    });
    let mut digits = digits.take(MOST_TRIES).peekable();
    let name = digits.peek().and_then(|_| path(symbol))?;
    let digit = digits.find(|at| {
        let other = if symbol.as_bytes()[*at] == b'1' { "2" } else { "1" };
        path(&[&symbol[..*at], other, &symbol[at + 1..]].concat()).as_ref() == Some(&name)
    })?;
    Some((digit, name))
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
