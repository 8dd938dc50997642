//! What the common targets' mnemonics and operands say: x86, AArch64 and RISC-V.

use super::structure::LEXICON;
use crate::syntax::structure::*;

pub(in crate::syntax::languages) fn operation(code: &str) -> Operation<'_> {
    let opcode = code.until(" \t");
    let operands = code[opcode.len()..].until(";");
    // The scalar instructions of SSE use vector registers too, and so do moves and the zeroing idiom.
    let is_packed = opcode.ends_with_any(&["ps", "pd"])
        || opcode.trim_start_matches('v').starts_with_any(&["p", "movdq"]);
    let has_lanes = LEXICON.tokens(operands).any(|word| {
        word.text.is_numbered("q")
            || word
                .text
                .cut(".")
                .is_some_and(|(register, _)| register.is_numbered("v") || register.is_numbered("z"))
    });
    Operation {
        opcode,
        is_call: opcode.starts_with("call")
            || opcode.is_in("bl blr blx jal jalr") && !operands.is_empty(),
        is_memory: operands.has_any(&["(", "["]) && !opcode.starts_with_any(&["lea", "nop"])
            || opcode.starts_with_any(&["push", "pop"]),
        is_vector: operands.has_any(&["ymm", "zmm"])
            || operands.has("xmm") && is_packed
            || has_lanes,
    }
}

const STACK_POINTERS: &str = "rsp esp sp";
/// These are ordinary registers in a function that has no frame.
const FRAME_POINTERS: &str = "rbp ebp fp x29 s0";

/// `movq %rsp, %rbp`, `add x29, sp, #16` and the like.
pub(super) fn sets_frame(line: &Facts) -> bool {
    let has = |names| line.tokens.iter().any(|own| own.text.trim_start_matches('%').is_in(names));
    line.text(0).starts_with_any(&["mov", "add"])
        && !line.line.has_any(&["(", "["])
        && has(STACK_POINTERS)
        && has(FRAME_POINTERS)
}

/// The part of the token at `at` that only says which register was chosen, or where on the stack
/// something is.
pub(super) fn allocation<'a>(line: &Facts<'a>, at: usize) -> Option<&'a str> {
    let word = line.text(at);
    let name = word.trim_start_matches('%');
    let letters = name.until("0123456789");
    let is_stack = |register: &str| {
        let name = register.trim_start_matches('%');
        name.is_in(STACK_POINTERS) || line.has_frame && name.is_in(FRAME_POINTERS)
    };
    // Without a `%`, a symbol can be spelt like a register: `call a1`.
    let may_be_symbol = line.text(at + 1) == "("
        || line.before(at, 1) == ":"
        || line.text(0).is_in("call callq jmp j b bl tail")
        || at > 1 && line.text(0).is_in("adrp adr la lla");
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
        _ if is_stack(word) || may_be_symbol && name == word => None,
        // The letter gives the width.
        "xmm" | "ymm" | "zmm" | "w" | "x" | "v" | "q" | "d" | "h" | "b" | "z"
            if !number.is_empty() =>
        {
            Some(number)
        }
        "r" | "a" | "t" | "s" if !number.is_empty() && name.len() <= 4 => Some(word),
        _ => name
            .trim_start_matches(['r', 'e'])
            .is_in("ax bx cx dx si di bp al bl cl dl sil dil")
            .then_some(word),
    }
}
