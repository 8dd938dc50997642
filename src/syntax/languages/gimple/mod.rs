//! GCC's GIMPLE, as `-fdump-tree-all` writes it.

mod flow;
mod structure;

use super::{C_COMMENT, Definition, detect::*, syntax};

pub(super) static DEFINITION: Definition = Definition {
    name: "gimple",
    title: "GCC GIMPLE",
    aliases: &[],
    extensions: &["gimple"],
    evidence,
    structure: &structure::Gimple,
    syntax: syntax!(tree_sitter_irview_gimple, Some(C_COMMENT)),
};

fn evidence(line: &str) -> Evidence {
    let is_temporary = |word: &str| word.trim_end_matches(';').is_numbered("D.");
    if line.starts_with_any(&[";; Function ", "<bb ", "goto <", "# DEBUG BEGIN", "gimple_"])
        || line.ends_with(';') && line.split(' ').any(is_temporary)
    {
        CERTAIN
    } else if split_name(line).0.is_numbered("_")
        && line.ends_with(';')
        && line.has_any(&[" + ", " * ", " - ", "= (", "= *"])
        && !line.has_any(&["move ", "copy ", "const ", "(*_"])
    {
        // Rust's MIR has such names too, but no such operators.
        STRONG + WEAK
    } else {
        NONE
    }
}
