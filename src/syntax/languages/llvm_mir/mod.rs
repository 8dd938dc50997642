//! LLVM's Machine IR, as pass dumps print it after instruction selection.

mod log;
mod structure;

use super::{C_COMMENT, Definition, detect::*, syntax};

pub(super) static DEFINITION: Definition = Definition {
    name: "llvm-mir",
    title: "LLVM Machine IR",
    aliases: &["machine-ir"],
    extensions: &[],
    evidence,
    structure: &structure::MachineIr,
    syntax: syntax!(tree_sitter_irview_llvm_mir, Some(C_COMMENT)),
};

fn evidence(line: &str) -> Evidence {
    if line.starts_with_any(&["# Machine code for function", "tracksRegLiveness:", "--- |"]) {
        CERTAIN
    } else if line.starts_with_any(&["bb.", "liveins: $", "successors: %bb."])
        || line.has_any(&[" = COPY ", "implicit-def "])
    {
        STRONG
    } else {
        NONE
    }
}
