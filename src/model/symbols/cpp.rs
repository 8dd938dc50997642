//! C++ names. `cpp_demangle` does the work, but needs help with constructors and parameter packs.
//! Where C++ is linked anyway, its runtime spells the signatures, as `c++filt` does.

use cpp_demangle::{DemangleOptions, Symbol};

use super::LONGEST_NAME;
use crate::base::Bounded;

/// Each try demangles the symbol again.
const MOST_TRIES: usize = 32;

/// The name, with a function's parameters and result.
pub(super) fn signature(symbol: &str) -> Option<String> {
    let variant = variant(symbol);
    let name = runtime::spell(symbol).or_else(|| in_full(symbol, variant.as_ref()))?;
    // One name has up to three symbols. These two are told from the one that has the code.
    let note = match variant.map(|(digit, _)| symbol.as_bytes()[digit]) {
        Some(b'0') => " [deleting]",
        Some(b'1') => " [complete]",
        _ => "",
    };
    Some(name + note)
}

fn in_full(symbol: &str, variant: Option<&(usize, String)>) -> Option<String> {
    // The demangler expands a pack wrongly, so the parameters are left out.
    if symbol.contains("Dp") {
        return Some(path(symbol)? + "(…)");
    }
    // It takes a template's first parameter for its result, although a constructor has none. So
    // the constructor is given one.
    let needs_result = variant.is_some_and(|(digit, path)| {
        !symbol[..*digit].ends_with('D') && symbol.starts_with("_ZN") && path.ends_with('>')
    });
    match needs_result.then(|| name_length(symbol)).flatten() {
        Some(end) => spell(&[&symbol[..end], "v", &symbol[end..]].concat(), DemangleOptions::new()),
        None => spell(symbol, DemangleOptions::new()),
    }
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
    // An empty pack leaves its comma behind.
    Some(name.text.replace(", >", ">"))
}

#[cfg(all(feature = "all-symbols", unix))]
mod runtime {
    use std::{
        ffi::{CStr, CString, c_char, c_int, c_void},
        ptr::null_mut,
    };

    unsafe extern "C" {
        fn __cxa_demangle(
            symbol: *const c_char,
            buffer: *mut c_char,
            length: *mut usize,
            status: *mut c_int,
        ) -> *mut c_char;
        fn free(pointer: *mut c_void);
    }

    /// Each back-reference can double a name, and the runtime has no limit. With more than this
    /// many, `cpp_demangle` first shows that the name is short enough.
    const FEW_REFERENCES: usize = 10;

    pub(super) fn spell(symbol: &str) -> Option<String> {
        if symbol.matches('_').count() > FEW_REFERENCES {
            super::spell(symbol, <_>::default())?;
        }
        let symbol = CString::new(symbol).ok()?;
        // SAFETY: by the Itanium ABI, with no buffer the result is null, or a string from `malloc`.
        let name = unsafe {
            let pointer = __cxa_demangle(symbol.as_ptr(), null_mut(), null_mut(), null_mut());
            let name = (!pointer.is_null())
                .then(|| CStr::from_ptr(pointer).to_string_lossy().into_owned());
            free(pointer.cast());
            name
        };
        name.filter(|name| name.len() <= super::LONGEST_NAME)
    }
}

#[cfg(not(all(feature = "all-symbols", unix)))]
mod runtime {
    pub(super) fn spell(_: &str) -> Option<String> {
        None
    }
}
