//! Cranelift's IR.

mod structure;

use super::{Definition, detect::*, syntax};

pub(super) static DEFINITION: Definition = Definition {
    name: "clif",
    title: "Cranelift IR",
    aliases: &["cranelift"],
    extensions: &["clif"],
    evidence,
    structure: &structure::STRUCTURE,
    syntax: syntax!(tree_sitter_irview_clif, None),
};

fn evidence(line: &str) -> Evidence {
    let (first, rest) = split_name(line);
    if starts_with_any(line, &["function %", "function u0:", "function u1:"]) {
        CERTAIN
    } else if is_numbered(first, "block") && line.contains(':')
        || is_numbered(first, "v") && rest.starts_with(" = ")
    {
        STRONG
    } else {
        NONE
    }
}
