//! Machine code, as GNU's and LLVM's objdump and gdb disassemble it.

mod line;
mod structure;

use super::{Definition, detect::*, syntax};

pub(super) static DEFINITION: Definition = Definition {
    name: "objdump",
    title: "Disassembly",
    aliases: &["disassembly", "gdb"],
    extensions: &["objdump"],
    evidence,
    structure: &structure::Objdump,
    syntax: syntax!(tree_sitter_irview_objdump, None),
};

fn evidence(text: &str) -> Evidence {
    let opens = text.starts_with_any(&["Disassembly of section ", "Dump of assembler code "]);
    if opens || text.has("\tfile format ") || text.has(":     file format ") {
        CERTAIN
    } else if text.has_any(&[":\t", " \t"]) && line::Instruction::of(text).is_some()
        || line::header(text).is_some() && text.starts_with('0')
    {
        // More than assembly finds in the same line.
        STRONG
    } else {
        NONE
    }
}
