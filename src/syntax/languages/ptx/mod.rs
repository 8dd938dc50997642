//! NVIDIA's PTX.

mod structure;

use super::{C_COMMENT, Definition, detect::*, syntax};

pub(super) static DEFINITION: Definition = Definition {
    name: "ptx",
    title: "NVIDIA PTX",
    aliases: &["nvptx"],
    // clang and llc name their output `.s`, whatever the target.
    extensions: &["ptx", "s"],
    evidence,
    structure: &structure::Ptx,
    syntax: syntax!(tree_sitter_irview_ptx, Some(C_COMMENT)),
};

fn evidence(line: &str) -> Evidence {
    let has_register = line.has_any(&["%r", "%f", "%p"]) && line.ends_with(';');
    if line.starts_with_any(&[".target sm_", ".visible .", ".entry ", ".address_size "]) {
        CERTAIN
    } else if has_register && (line.starts_with(".reg ") || split_name(line).0.contains('.')) {
        STRONG
    } else {
        NONE
    }
}
