//! LLVM IR, with typed or opaque pointers.

mod log;
mod structure;

use super::{C_COMMENT, Definition, detect::*, syntax};

pub(super) static DEFINITION: Definition = Definition {
    name: "llvm",
    title: "LLVM IR",
    aliases: &["llvm-ir", "llvmir", "llir"],
    extensions: &["ll"],
    evidence,
    structure: &structure::STRUCTURE,
    syntax: syntax!(tree_sitter_irview_llvm, Some(C_COMMENT)),
};

fn evidence(line: &str) -> Evidence {
    let header = ["; ModuleID =", "source_filename =", "target datalayout", "target triple"];
    let is_function = starts_with_any(line, &["define ", "declare "]) && line.contains(" @");
    if starts_with_any(line, &header) || is_function {
        CERTAIN
    } else if is_instruction(operation(line)) || is_entity(line) {
        STRONG
    } else if starts_with_any(line, &["; Function Attrs:", "; *** IR Dump"]) {
        WEAK
    } else {
        NONE
    }
}

/// An opcode and then, after any flags, a type: `add nsw i32 %a, 1`.
fn is_instruction(operation: &str) -> bool {
    let is_type = |word: &str| {
        is_numbered(word, "i")
            || ["ptr", "float", "double", "half", "void", "label"].contains(&word)
    };
    let (opcode, operands) = split_name(operation);
    let mut words = operands.split([' ', ',', '*', '<', '>', '[', ']']).take(12);
    opcode.starts_with(|c: char| c.is_ascii_lowercase())
        && !opcode.contains('.')
        && operands.starts_with(' ')
        // These belong to MLIR, SIL, Cranelift and WebAssembly.
        && !contains_any(operands, &[" : ", " -> ", " = ", " @ "])
        && opcode != "function"
        && (contains_any(operands, &[" %", " @", ", align "])
            || ["ret", "alloca"].contains(&opcode))
        && words.any(is_type)
}

fn is_entity(line: &str) -> bool {
    match line.as_bytes().first() {
        Some(b'@') => line.contains(" = ") && contains_any(line, &[" global ", " constant "]),
        Some(b'%') => line.contains(" = type "),
        Some(b'!') => contains_any(line, &[" = !{", " = !DI", " = distinct !"]),
        _ => line.starts_with("attributes #") || line.contains("; preds = %"),
    }
}
