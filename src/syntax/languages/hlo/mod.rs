//! XLA's HLO, before or after optimisation.

mod structure;

use super::{C_COMMENT, Definition, detect::*, syntax};

pub(super) static DEFINITION: Definition = Definition {
    name: "hlo",
    title: "XLA HLO",
    aliases: &["xla"],
    extensions: &["hlo"],
    evidence,
    structure: &structure::Hlo,
    syntax: syntax!(tree_sitter_irview_hlo, Some(C_COMMENT)),
};

fn evidence(line: &str) -> Evidence {
    let has_shape = line.has_any(&[" = f32[", " = f16[", " = bf16[", " = s32[", " = pred["]);
    if line.starts_with("HloModule ") {
        CERTAIN
    } else if has_shape && line.contains('(') || line.starts_with("ENTRY ") && line.ends_with('{') {
        STRONG
    } else {
        NONE
    }
}
