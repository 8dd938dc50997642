//! Where functions are. Assembly has only labels, and directives that hint at what they are for.

use foldhash::HashSet;

use super::structure::{LEXICON, is_local_label};
use crate::structure::*;

/// A function is a label that instructions follow, where data has only directives.
pub(super) fn find(text: &str) -> Vec<Function<'_>> {
    let is_last = |line: &str| starts_with_any(line, &[".cfi_endproc", ".size", ".seh_endproc"]);
    let labelled = Functions { header, leads: |_| false, extent: Extent::Through(is_last) };
    let mut functions = join_inner_labels(text, labelled.find(text));
    functions.retain(|function| text[function.bytes.clone()].lines().any(is_instruction));
    let mut taken = 0;
    for function in &mut functions {
        if function.is_complete {
            take_closing(text, function);
        } else {
            trim(text, function);
        }
        take_opening(&text[taken..function.bytes.start], function);
        taken = function.bytes.end;
    }
    functions
}

/// The symbol that a directive says something about.
fn described(line: &str) -> Option<&str> {
    const DESCRIBING: [&str; 8] = [
        ".glob",
        ".weak",
        ".hidden",
        ".protected",
        ".private_extern",
        ".type",
        ".def",
        ".seh_proc",
    ];
    let line = Some(line.trim_start()).filter(|line| starts_with_any(line, &DESCRIBING))?;
    LEXICON.tokens(line).nth(1).map(|symbol| bare_name(symbol.text))
}

/// Takes in the directives that give a function its linkage and alignment.
fn take_opening(above: &str, function: &mut Function) {
    let name = function.name;
    let opens = |line: &&str| {
        described(line) == Some(name)
            || starts_with_any(line.trim_start(), &[".p2align", ".align", ".balign"])
    };
    for line in above.split_inclusive('\n').rev().take_while(opens) {
        function.bytes.start -= line.len();
        function.lines.start -= 1;
    }
}

/// GCC and LLVM write a function's last directives in different orders.
fn take_closing(text: &str, function: &mut Function) {
    let size = format!("{},", function.name);
    let closes = |line: &&str| {
        let code = line.trim();
        starts_with_any(code, &[".cfi_endproc", ".LFE", ".Lfunc_end"])
            || code.ends_with("-- End function")
            || code.strip_prefix(".size").is_some_and(|rest| rest.trim_start().starts_with(&size))
    };
    for line in text[function.bytes.end..].split_inclusive('\n').take_while(closes) {
        function.bytes.end += line.len();
        function.lines.end += 1;
    }
}

/// Inline assembly can put any label inside a function. Directives show where the true one
/// starts and ends.
fn join_inner_labels<'a>(text: &str, pieces: Vec<Function<'a>>) -> Vec<Function<'a>> {
    let symbols: HashSet<_> = text.lines().filter_map(described).collect();
    let (mut functions, mut open) = (Vec::<Function>::new(), None);
    for piece in pieces {
        let opens = |line: &str| line.trim_start().starts_with(".cfi_startproc");
        if symbols.contains(piece.name) || text[piece.bytes.clone()].lines().any(opens) {
            open = Some(functions.len());
        }
        let (end, last_line, is_complete) = (piece.bytes.end, piece.lines.end, piece.is_complete);
        functions.push(piece);
        if let Some(index) = open.take_if(|_| is_complete) {
            functions.truncate(index + 1);
            let whole = &mut functions[index];
            (whole.bytes.end, whole.lines.end, whole.is_complete) = (end, last_line, true);
        }
    }
    functions
}

/// Where nothing closes a function, it ends before the directives that announce the next symbol.
fn trim(text: &str, function: &mut Function) {
    let announcing = [".def", ".globl", ".global", ".section", ".text", ".data", ".type"];
    let lines: Vec<_> = lines_at(&text[function.bytes.clone()]).collect();
    let code = lines.iter().rposition(|(_, line)| is_instruction(line)).unwrap_or(0);
    let next =
        (code..lines.len()).find(|at| starts_with_any(lines[*at].1.trim_start(), &announcing));
    if let Some(next) = next {
        function.bytes.end = function.bytes.start + lines[next].0;
        function.lines.end = function.lines.start + next;
    }
}

fn is_instruction(line: &str) -> bool {
    line.starts_with([' ', '\t'])
        && line.trim_start().starts_with(|c: char| c.is_ascii_alphabetic())
}

/// Whether control may fall out of a function, into whatever comes next.
pub(super) fn runs_on(text: &str, function: &Function) -> bool {
    let last = text[function.bytes.clone()].lines().rfind(|line| is_instruction(line));
    let opcode = last.and_then(|line| line.split_whitespace().next()).unwrap_or_default();
    let stops = starts_with_any(opcode, &["ret", "jmp", "br", "ud2", "int3"]) || opcode == "b";
    !function.is_complete && !stops
}

fn header(line: &str) -> Option<&str> {
    let name = LEXICON.tokens(line).next()?.text;
    let is_symbol =
        !name.starts_with(|c: char| c == '.' || c.is_ascii_digit()) && !is_local_label(name);
    (around(line, name).1.starts_with(':') && is_symbol).then_some(name)
}
