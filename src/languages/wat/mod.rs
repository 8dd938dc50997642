//! WebAssembly's text format, flat or folded.

mod structure;

use super::{Definition, Enclosure, detect::*, syntax};

pub(super) static DEFINITION: Definition = Definition {
    name: "wat",
    title: "WebAssembly text",
    aliases: &["wasm", "webassembly"],
    extensions: &["wat", "wast"],
    evidence,
    structure: &structure::STRUCTURE,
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
    if line.starts_with("(module") {
        CERTAIN
    } else if starts_with_any(line.trim_start_matches('('), &instructions) && !line.ends_with('{') {
        STRONG
    } else {
        NONE
    }
}
