//! Makes control characters visible, so that they cannot act on a terminal or vanish in HTML.

use std::fmt::Write;

/// Whether `byte` may start a character that [`push_visible`] changes.
/// Harmless characters such as `©` and `→` share the lead bytes 0xC2 and 0xE2 with some.
pub(crate) const fn may_be_control(byte: u8) -> bool {
    (byte < 0x20 && byte != b'\t' && byte != b'\n') || byte == 0x7f || byte == 0xc2 || byte == 0xe2
}

/// Appends `c`, or a symbol for it if it is a control character. `rest` is the text after it.
pub(crate) fn push_visible(out: &mut String, c: char, rest: &str) {
    match c {
        '\t' | '\n' => out.push(c),
        '\r' if rest.starts_with('\n') => {}
        // Unicode's Control Pictures are in the order of the C0 controls.
        '\0'..='\x1f' => out.extend(char::from_u32('␀' as u32 + c as u32)),
        '\x7f' => out.push('␡'),
        // The last two ranges reorder text, so that it reads as other code than it is.
        '\u{80}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            _ = write!(out, "‹U+{:04X}›", c as u32)
        }
        _ => out.push(c),
    }
}

/// `text` with its control characters made visible.
pub(crate) fn visible(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        push_visible(&mut out, c, &text[at + c.len_utf8()..]);
    }
    out
}
