//! MLIR in any dialect, in custom or generic form.

mod details;
mod log;
mod structure;

use super::{Definition, detect::*, syntax};

pub(super) static DEFINITION: Definition = Definition {
    name: "mlir",
    title: "MLIR",
    aliases: &["stablehlo"],
    extensions: &["mlir", "ttir", "ttgir"],
    evidence,
    structure: &structure::Mlir,
    syntax: syntax!(tree_sitter_irview_mlir, None),
};

fn evidence(line: &str) -> Evidence {
    let header = ["module {", "module @", "module attributes", "func.func ", "// -----// IR Dump"];
    if line.starts_with_any(&header) {
        CERTAIN
    } else if is_operation(line) || is_alias(line) || line.starts_with_any(&["^bb", "func @"]) {
        STRONG
    } else if !line.starts_with("//")
        && line.has_any(&["tensor<", "memref<", ": i32"])
        && line.contains('%')
    {
        WEAK
    } else {
        NONE
    }
}

/// `%1 = arith.addi %0, …`, `scf.yield %1` or `"test.op"(…`.
fn is_operation(line: &str) -> bool {
    let operation = operation(line);
    let (name, rest) = split_name(operation.strip_prefix('"').unwrap_or(operation));
    let has_dialect = name.starts_with(|c: char| c.is_ascii_lowercase()) && name.contains('.');
    let has_results = operation.len() < line.len();
    // PTX has `add.s32 %r1, %r2, 1;`.
    has_dialect
        && !line.ends_with(';')
        && (has_results || rest.starts_with_any(&["\"(", " %", " @", " ^", "(%"]))
}

/// `#map = affine_map<…>` or `!t = !llvm.ptr`.
fn is_alias(line: &str) -> bool {
    let (name, rest) = split_name(line.strip_prefix(['#', '!']).unwrap_or_default());
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && rest.starts_with(" = ")
        && !rest.starts_with(" = !{")
}
