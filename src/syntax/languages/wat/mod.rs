//! WebAssembly's text format, flat or folded.

mod functions;
mod structure;

use super::{Definition, Enclosure, detect::*, syntax};

pub(super) static DEFINITION: Definition = Definition {
    name: "wat",
    title: "WebAssembly text",
    aliases: &["wasm", "webassembly"],
    extensions: &["wat", "wast"],
    evidence,
    structure: &structure::Wat,
    syntax: syntax!(tree_sitter_irview_wat, Some(BLOCK_COMMENT)),
};

const BLOCK_COMMENT: Enclosure = Enclosure { open: "(;", close: ";)" };

fn evidence(line: &str) -> Evidence {
    let instructions = [
        "local.get ",
        "local.set ",
        "global.get ",
        "i32.const ",
        "i64.const ",
        "func $",
        "func (",
        "param ",
    ];
    if line.starts_with_any(&["(module", "(component"]) {
        CERTAIN
    } else if line.trim_start_matches('(').starts_with_any(&instructions) && !line.ends_with('{') {
        STRONG
    } else {
        NONE
    }
}
