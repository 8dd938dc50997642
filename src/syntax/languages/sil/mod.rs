//! Swift SIL, with the Swift declarations that a dump holds.

mod log;
mod structure;

use super::{C_COMMENT, Definition, detect::*, syntax};

pub(super) static DEFINITION: Definition = Definition {
    name: "sil",
    title: "Swift SIL",
    aliases: &["swift-sil"],
    extensions: &["sil"],
    evidence,
    structure: &structure::Sil,
    syntax: syntax!(tree_sitter_irview_sil, Some(C_COMMENT)),
};

fn evidence(line: &str) -> Evidence {
    let header = ["sil @", "sil [", "sil_", "import Builtin", "import Swift"];
    let (opcode, operands) = split_name(operation(line));
    if line.starts_with_any(&header) || line.has("$@convention(") {
        CERTAIN
    } else if line.contains('%') && line.has_any(&[" : $", "// user", "// id: %"]) {
        STRONG
    } else if is_instruction(opcode, operands) {
        // Since 2025, operands may come without their types.
        STRONG / 2
    } else {
        NONE
    }
}

/// `strong_retain %0`, `load [take] %0`, `apply %1(%0)`, `metatype $…` or `br bb1`.
fn is_instruction(opcode: &str, operands: &str) -> bool {
    let operand = operands.strip_prefix(' ').unwrap_or_default();
    let is_sil_operand = match operand.as_bytes() {
        // WebAssembly has `block $B0` and `br_if $L1`.
        [b'$', next, ..] => {
            (next.is_ascii_uppercase() || b"*@({".contains(next))
                && !opcode.starts_with_any(&["block", "br", "call", "if", "loop"])
        }
        [b'[', ..] => operand.has("] %"),
        [b'%', ..] => opcode.contains('_') || ["apply", "load", "store"].contains(&opcode),
        _ => opcode == "br" && split_name(operand).0.is_numbered("bb"),
    };
    !opcode.is_empty()
        && opcode.bytes().all(|b| b.is_ascii_lowercase() || b == b'_')
        && is_sil_operand
}
