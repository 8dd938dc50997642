//! JAX's jaxprs.

mod structure;

use super::{Definition, detect::*, syntax};

pub(super) static DEFINITION: Definition = Definition {
    name: "jaxpr",
    title: "JAX jaxpr",
    aliases: &["jax"],
    extensions: &["jaxpr"],
    evidence,
    structure: &structure::Jaxpr,
    syntax: syntax!(tree_sitter_irview_jaxpr, None),
};

fn evidence(line: &str) -> Evidence {
    if line.has("{ lambda ") && line.has(";") {
        CERTAIN
    } else if split_name(line).1.starts_with_any(&[":f32[", ":i32[", ":bool["]) && line.has("] = ")
    {
        STRONG
    } else {
        NONE
    }
}
