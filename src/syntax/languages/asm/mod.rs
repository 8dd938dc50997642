//! Assembly for x86, in AT&T or Intel syntax, and for ARM, AArch64, RISC-V, AMDGPU and NVIDIA's SASS.

mod details;
pub(super) mod flow;
mod functions;
pub(super) mod operands;
pub(super) mod structure;

use super::{C_COMMENT, Definition, detect::*, syntax};

pub(super) static DEFINITION: Definition = Definition {
    name: "asm",
    title: "Assembly",
    aliases: &["assembly", "x86", "x86-64", "aarch64", "arm64", "arm", "riscv"],
    extensions: &["s", "asm", "amdgcn", "sass"],
    evidence,
    structure: &structure::Assembly,
    syntax: syntax!(tree_sitter_irview_asm, Some(C_COMMENT)),
};

fn evidence(line: &str) -> Evidence {
    let directives =
        [".text", ".globl", ".global", ".p2align", ".intel_syntax", ".cfi_startproc", ".section"];
    let opcodes =
        ["mov", "movq", "movl", "pushq", "popq", "push", "lea", "leaq", "ldr", "str", "stp", "ldp"];
    let (first, rest) = split_name(line);
    let has_operands =
        rest.starts_with([' ', '\t']) && rest.has_any(&[",", "%r"]) && !line.ends_with(';');
    let sass = flow::without_gutter(line);
    let is_sass = sass.len() < line.len() && sass.has(";") && sass.has_any(&[" R", " UR"]);
    if directives.contains(&first) || is_sass {
        STRONG
    } else if opcodes.contains(&first) && has_operands {
        STRONG / 2
    } else {
        NONE
    }
}
