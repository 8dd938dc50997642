//! LLVM IR, with typed or opaque pointers.

mod details;
pub(super) mod log;
mod structure;

use super::{C_COMMENT, Definition, detect::*, syntax};

pub(super) static DEFINITION: Definition = Definition {
    name: "llvm",
    title: "LLVM IR",
    aliases: &["llvm-ir", "llvmir", "llir"],
    extensions: &["ll"],
    evidence,
    structure: &structure::Llvm,
    syntax: syntax!(tree_sitter_irview_llvm, Some(C_COMMENT)),
};

fn evidence(line: &str) -> Evidence {
    let header = ["; ModuleID =", "source_filename =", "target datalayout", "target triple"];
    let is_function = line.starts_with_any(&["define ", "declare "]) && line.has(" @");
    if line.starts_with_any(&header) || is_function {
        CERTAIN
    } else if is_instruction(operation(line)) || is_entity(line) {
        STRONG
    } else if line.starts_with_any(&["; Function Attrs:", "; *** IR Dump"]) {
        WEAK
    } else {
        NONE
    }
}

/// An opcode and then, after any flags, a type: `add nsw i32 %a, 1`.
fn is_instruction(operation: &str) -> bool {
    let is_type = |word: &str| {
        word.is_numbered("i") || ["ptr", "float", "double", "half", "void", "label"].contains(&word)
    };
    let (opcode, operands) = split_name(operation);
    let mut words = operands.split([' ', ',', '*', '<', '>', '[', ']']).take(12);
    opcode.starts_with(|c: char| c.is_ascii_lowercase())
        && !opcode.contains('.')
        && operands.starts_with(' ')
        // These belong to MLIR, SIL, Cranelift and WebAssembly.
        && !operands.has_any(&[" : ", " -> ", " = ", " @ "])
        && opcode != "function"
        && (operands.has_any(&[" %", " @", ", align "])
            || ["ret", "alloca"].contains(&opcode))
        && words.any(is_type)
}

fn is_entity(line: &str) -> bool {
    match line.as_bytes().first() {
        Some(b'@') => line.has(" = ") && line.has_any(&[" global ", " constant "]),
        Some(b'%') => line.has(" = type "),
        Some(b'!') => line.has_any(&[" = !{", " = !DI", " = distinct !"]),
        _ => line.starts_with("attributes #") || line.has("; preds = %"),
    }
}
