//! Rust's MIR. `.mir` is also the extension of LLVM's Machine IR, so content decides.

mod structure;

use super::{Definition, detect::*, syntax};

pub(super) static DEFINITION: Definition = Definition {
    name: "mir",
    title: "Rust MIR",
    aliases: &["rust-mir"],
    extensions: &[],
    evidence,
    structure: &structure::STRUCTURE,
    syntax: syntax!(tree_sitter_irview_mir, None),
};

fn evidence(line: &str) -> Evidence {
    let is_block = is_numbered(split_name(line).0, "bb") && line.ends_with(": {");
    let defines_local = is_numbered(split_name(line).0, "_") && line.contains(" = ");
    if starts_with_any(line, &["// WARNING: This output format is intended", "// MIR for "])
        || is_block
    {
        CERTAIN
    } else if defines_local
        || starts_with_any(line, &["let mut _0:", "StorageLive(_", "switchInt("])
    {
        STRONG
    } else {
        NONE
    }
}
