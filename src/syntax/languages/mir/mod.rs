//! Rust's MIR. `.mir` is also the extension of LLVM's Machine IR, so content decides.

mod structure;

use super::{Definition, detect::*, syntax};

pub(super) static DEFINITION: Definition = Definition {
    name: "mir",
    title: "Rust MIR",
    aliases: &["rust-mir"],
    extensions: &[],
    evidence,
    structure: &structure::Mir,
    syntax: syntax!(tree_sitter_irview_mir, None),
};

fn evidence(line: &str) -> Evidence {
    let is_block = split_name(line).0.is_numbered("bb") && line.ends_with(": {");
    let defines_local = split_name(line).0.is_numbered("_") && line.has(" = ");
    if line.starts_with_any(&["// WARNING: This output format is intended", "// MIR for "])
        || is_block
    {
        CERTAIN
    } else if defines_local || line.starts_with_any(&["let mut _0:", "StorageLive(_", "switchInt("])
    {
        STRONG
    } else {
        NONE
    }
}
