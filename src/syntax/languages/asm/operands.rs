//! What the common targets' mnemonics and operands say: x86, ARM and RISC-V.

use super::structure::LEXICON;
use crate::syntax::structure::*;

pub(super) fn operation(code: &str) -> Operation<'_> {
    let opcode = code.until(" \t");
    let operands = code[opcode.len()..].until(";");
    // The scalar instructions of SSE use vector registers too, and so do moves and the zeroing idiom.
    let is_packed = opcode.ends_with_any(&["ps", "pd"])
        || opcode.trim_start_matches('v').starts_with_any(&["p", "movdq"]);
    let has_lanes = LEXICON.tokens(operands).any(|word| {
        word.text
            .cut(".")
            .is_some_and(|(register, _)| register.is_numbered("v") || register.is_numbered("z"))
    });
    Operation {
        opcode,
        is_call: opcode.starts_with("call") || opcode.is_in("bl blr blx jal jalr"),
        is_memory: operands.has_any(&["(", "["]) && !opcode.starts_with_any(&["lea", "nop"])
            || opcode.starts_with_any(&["push", "pop"]),
        is_vector: operands.has_any(&["ymm", "zmm"])
            || operands.has("xmm") && is_packed
            || has_lanes,
    }
}

/// The part of the token at `at` that only says which register was chosen, or where on the stack
/// something is.
pub(super) fn allocation<'a>(line: &Facts<'a>, at: usize) -> Option<&'a str> {
    let word = line.text(at);
    let name = word.trim_start_matches('%');
    let letters = name.until("0123456789");
    let is_stack =
        |register: &str| register.trim_start_matches('%').is_in("rsp rbp esp ebp sp fp x29 s0");
    let is_number = word.trim_start_matches('#').is_numbered("") || word.is_in("- + #");
    // `-8(%rbp)`, `[sp, #16]` and `[rsp + 8]`.
    let is_offset = || {
        (1..=2).any(|ahead| line.text(at + ahead) == "(" && is_stack(line.text(at + ahead + 1)))
            || (1..=4)
                .any(|back| is_stack(line.before(at, back)) && line.before(at, back + 1) == "[")
    };
    let number = &name[letters.len()..name.len() - name[letters.len()..].after_digits().len()];
    match letters {
        _ if is_number => is_offset().then_some(word),
        _ if is_stack(word) => None,
        // The letter gives the width.
        "xmm" | "ymm" | "zmm" | "w" | "x" | "v" | "q" | "d" | "z" if !number.is_empty() => {
            Some(number)
        }
        "r" | "a" | "t" | "s" if !number.is_empty() && name.len() <= 4 => Some(word),
        _ => name
            .trim_start_matches(['r', 'e'])
            .is_in("ax bx cx dx si di al bl cl dl sil dil")
            .then_some(word),
    }
}
