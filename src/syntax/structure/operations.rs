//! What an instruction does, as far as a count of instructions tells them apart.

use super::{Lexicon, Text};

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "reports"), expect(dead_code, reason = "only summaries count them"))]
pub(crate) struct Operation<'a> {
    pub opcode: &'a str,
    pub is_call: bool,
    pub is_memory: bool,
    pub is_vector: bool,
}

impl<'a> Operation<'a> {
    /// Most languages have opcodes that say what they do, such as `memref.load` and `call_indirect`.
    pub fn named(opcode: &'a str) -> Self {
        let has = |words| opcode.split(['.', '_']).any(|part| part.is_in(words));
        let is_memory = has("load store ld st OpLoad OpStore");
        Self {
            opcode,
            is_call: has("call invoke apply OpFunctionCall"),
            is_memory,
            is_vector: false,
        }
    }

    /// Whether a block that ends with this, and leads nowhere, has no result to return.
    pub fn gives_up(self) -> bool {
        self.is_call
            || self
                .opcode
                .is_in("unreachable resume terminate abort trap ud2 brk unimp bl OpUnreachable")
    }

    /// The first word of an instruction, after its results.
    pub fn first_in(lexicon: &Lexicon, code: &'a str) -> Self {
        // `affine.for %i = 0` has none.
        let is_results = |(before, _): &(&str, &str)| {
            before.split(' ').rev().skip(1).all(|word| word.ends_with(','))
        };
        let operation = code.cut(" = ").filter(is_results).map_or(code, |(_, after)| after);
        Self::named(lexicon.first(operation.trim_start_matches('(')).trim_matches('"'))
    }
}

/// The type in `name: type`, where `name` is a slice of the `line`.
pub(crate) fn annotated_type<'a>(line: &'a str, name: &'a str) -> Option<&'a str> {
    let rest = line.around(name).1.trim_ascii_start().strip_prefix(':')?.trim_ascii_start();
    Some(first_type(rest).trim_end_matches('.'))
        .filter(|own| !own.is_empty() && !own.is_numbered(""))
}

/// What comes before the first space, comma or closing bracket that is in no brackets.
pub(crate) fn first_type(text: &str) -> &str {
    let (mut depth, mut last) = (0, 0);
    let is_end = |byte: u8| {
        let is_arrow = std::mem::replace(&mut last, byte) == b'-' && byte == b'>';
        depth +=
            i32::from(b"([{<".contains(&byte)) - i32::from(b")]}>".contains(&byte) && !is_arrow);
        depth < 0 || depth == 0 && b" ,;".contains(&byte)
    };
    &text[..text.bytes().position(is_end).unwrap_or(text.len())]
}
