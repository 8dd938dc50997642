//! Cranelift's IR.

mod log;
mod structure;

use super::{Definition, detect::*, syntax};

pub(super) static DEFINITION: Definition = Definition {
    name: "clif",
    title: "Cranelift IR",
    aliases: &["cranelift"],
    extensions: &["clif"],
    evidence,
    structure: &structure::Clif,
    syntax: syntax!(tree_sitter_irview_clif, None),
};

fn evidence(line: &str) -> Evidence {
    let (first, rest) = split_name(line);
    if line.starts_with_any(&["function %", "function u0:", "function u1:"]) {
        CERTAIN
    } else if first.is_numbered("block") && line.contains(':')
        || first.is_numbered("v") && rest.starts_with(" = ")
    {
        STRONG
    } else {
        NONE
    }
}
