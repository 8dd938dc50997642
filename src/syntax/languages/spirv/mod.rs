//! SPIR-V, as `spirv-dis` prints it.

mod structure;

use super::{Definition, detect::*, syntax};

pub(super) static DEFINITION: Definition = Definition {
    name: "spirv",
    title: "SPIR-V assembly",
    aliases: &["spir-v"],
    extensions: &["spvasm"],
    evidence,
    structure: &structure::SpirV,
    syntax: syntax!(tree_sitter_irview_spirv, None),
};

fn evidence(line: &str) -> Evidence {
    let opcode = operation(line).strip_prefix("Op").unwrap_or_default();
    if line.starts_with_any(&["; SPIR-V", "OpCapability "]) {
        CERTAIN
    } else if opcode.starts_with(|c: char| c.is_ascii_uppercase()) && line.contains('%') {
        STRONG
    } else {
        NONE
    }
}
