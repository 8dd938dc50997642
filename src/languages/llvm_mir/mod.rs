//! LLVM's Machine IR, as pass dumps print it after instruction selection.

mod structure;

use super::{C_COMMENT, Definition, detect::*, syntax};

pub(super) static DEFINITION: Definition = Definition {
    name: "llvm-mir",
    title: "LLVM Machine IR",
    aliases: &["machine-ir"],
    extensions: &[],
    evidence,
    structure: &structure::STRUCTURE,
    syntax: syntax!(tree_sitter_irview_llvm_mir, Some(C_COMMENT)),
};

fn evidence(line: &str) -> Evidence {
    if starts_with_any(line, &["# Machine code for function", "tracksRegLiveness:", "--- |"]) {
        CERTAIN
    } else if starts_with_any(line, &["bb.", "liveins: $", "successors: %bb."])
        || contains_any(line, &[" = COPY ", "implicit-def "])
    {
        STRONG
    } else {
        NONE
    }
}
