//! Debug sections and directives, and the labels that only they need.

use super::structure::{DATA, DESCRIBING, LEXICON, is_local_label};
use crate::syntax::structure::*;

/// How the labels start that compilers make for the debugger, after a target's own prefix.
const DEBUG_LABELS: [&str; 12] = [
    "tmp",
    "func_begin",
    "func_end",
    "sec_end",
    "debug_",
    "line_table_start",
    "VL",
    "BE",
    "BI",
    "text",
    "etext",
    "section_",
];

pub(super) fn hide(line: &str, hiding: &mut Hiding) {
    let code = line.trimmed();
    let first = code.until(" \t");
    let is_debug = is_debug(code, hiding);
    let label = first.strip_suffix(':').filter(|label| is_local_label(label));
    hiding.is_whole_line = match label {
        _ if is_debug => true,
        // GCC goes back to the code only to mark its end for the debugger.
        None if code == ".text" && hiding.next_line.starts_with(".Letext") => true,
        Some(label) => {
            let name = label.trim_start_matches(['.', 'L', '$']);
            // GCC's `.LBB3` starts a lexical block. LLVM's `.LBB0_3` is a basic one.
            let is_for_debugger = name.starts_with_any(&DEBUG_LABELS) || name.is_numbered("BB");
            (is_for_debugger || hiding.hides_clutter()) && hiding.is_debug_name(label)
        }
        None => {
            let is_directive = first.starts_with('.') && !first.ends_with(':');
            hiding.hides_clutter()
                && is_directive
                && !first.is_in(DATA)
                && !first.is_in(".comm .lcomm .zerofill .set .inst")
        }
    };
}

/// Whether a line is debug information, labels aside. It follows the changes of section.
fn is_debug(code: &str, hiding: &mut Hiding) -> bool {
    if !code.starts_with('.') {
        return hiding.is_in_section()
            || code.trim_start_matches(['#', ';', '/', '@']).starts_with("DEBUG_");
    }
    let first = code.until(" \t");
    let names_debug =
        code[first.len()..].trimmed().starts_with_any(&[".debug", "__DWARF", ".zdebug"]);
    let was_in_section = hiding.is_in_section();
    // The stack has pairs: the section for `.previous`, and the present one.
    let sections = &mut hiding.sections;
    sections.resize(sections.len().max(2), false);
    let top = sections.len() - 2;
    match first {
        ".section" | ".text" | ".data" | ".bss" | ".ident" | ".subsections_via_symbols" => {
            sections[top..].copy_from_slice(&[was_in_section, names_debug]);
        }
        ".pushsection" => sections.extend([was_in_section, names_debug]),
        ".popsection" | ".previous" => {
            if first == ".previous" {
                sections.swap(top, top + 1)
            } else {
                sections.truncate(top)
            }
            return was_in_section || hiding.is_in_section();
        }
        _ => {}
    }
    // What describes a symbol holds wherever it stands.
    hiding.is_in_section() && !first.is_in(DESCRIBING)
        || first.is_in(".loc .file .cfi_sections")
            && (first != ".cfi_sections" || !code.has(".eh_frame"))
        || first.starts_with(".cv_")
}

/// The local labels that nothing but debug information names.
pub(super) fn unused_labels(text: &str) -> Table {
    let none = Table::default();
    let (mut hiding, mut labels, mut used) =
        (Hiding::new(Detail::Debug, &none), Table::default(), Vec::new());
    for line in text.whole_lines() {
        let code = line.trimmed();
        if is_debug(code, &mut hiding) || code.until("L$").len() == code.len() {
            continue;
        }
        for token in LEXICON.tokens(code) {
            let word = token.text;
            let name = if is_local_label(word) { word } else { word.trim_start_matches('$') };
            if word.as_ptr() == code.as_ptr() && code[word.len()..].starts_with(':') {
                labels.insert(word.hashed(), 0);
            } else if is_local_label(name) {
                used.push(name.hashed());
            }
        }
    }
    for name in &used {
        labels.remove(name);
    }
    labels
}
