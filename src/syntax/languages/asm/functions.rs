//! Where functions are. Assembly has only labels, and directives that hint at what they are for.

use super::{
    flow::without_gutter,
    structure::{DESCRIBING, LEXICON, is_local_label},
};
use crate::syntax::structure::*;

/// A function is a label that instructions follow, where data has only directives.
pub(super) fn find(text: &str) -> Vec<Function> {
    let is_last = |line: &str| {
        line.starts_with_any(&[".cfi_endproc", ".size", ".seh_endproc"]) || line.ends_with("ENDP")
    };
    let pieces = Functions::new(&LEXICON, header, Extent::Through(is_last)).find(text);
    let mut functions = join_inner_labels(text, pieces);
    functions.retain(|function| text[function.bytes.clone()].whole_lines().any(is_instruction));
    let mut taken = 0;
    for function in &mut functions {
        if function.is_complete {
            take_closing(text, function);
        } else {
            trim(text, function);
        }
        take_opening(&text[taken..function.bytes.start], function);
        taken = function.bytes.end;
        if let Some((owner, _)) = function.name.cut(".cold") {
            function.kind = FunctionKind::PartOf(owner.into());
        }
    }
    functions
}

/// `name:`, MASM's `name PROC`, SASS's `Function : name`, or a label that has been demangled: `geo::area(int):`.
fn header<'a>(line: &'a str, rest: &str) -> Option<&'a str> {
    // Nearly every line is an instruction.
    if rest.starts_with('\t') && !line.has(":")
        || !line.starts_with(|c: char| c.is_alphabetic() || "_$\"<(?".contains(c))
    {
        return None;
    }
    if let Some(name) = line
        .strip_prefix("Function")
        .and_then(|rest| rest.trimmed().strip_prefix(':'))
        .filter(|name| !name.is_empty())
    {
        return Some(name.trimmed());
    }
    let name = LEXICON.first(line);
    let after = line.around(name).1;
    if after.starts_with(':') && !after.starts_with("::") {
        return (!is_local_label(name)).then_some(name);
    }
    let name = line.until(" \t");
    if line[name.len()..].trimmed().until(" \t") == "PROC" {
        return Some(name);
    }
    LEXICON.code(line).strip_suffix(':').filter(|name| name.has_any(&["(", "::"]))
}

/// The symbol that a directive says something about.
fn described(line: &str) -> Option<String> {
    let code = Some(line.trimmed()).filter(|code| code.starts_with('.'))?;
    let directive = code.until(" \t");
    let describes = directive.is_in(DESCRIBING) && !directive.is_in(".size .set .equ");
    describes.then(|| bare_name(LEXICON.first(&code[directive.len()..])))
}

/// Takes in the directives that give a function its linkage and alignment.
fn take_opening(above: &str, function: &mut Function) {
    for line in above.whole_lines().rev() {
        let aligns = line.trimmed().starts_with_any(&[".p2align", ".align", ".balign"]);
        if !aligns && described(line).as_ref() != Some(&function.name) {
            return;
        }
        function.bytes.start -= line.len();
        function.lines.start -= 1;
    }
}

/// GCC and LLVM write a function's last directives in different orders.
fn take_closing(text: &str, function: &mut Function) {
    let size = format!("{},", function.name);
    for line in text[function.bytes.end..].whole_lines() {
        let code = line.trimmed();
        let closes = code.starts_with_any(&[".cfi_endproc", ".LFE", ".Lfunc_end"])
            || code.ends_with("-- End function")
            || code.strip_prefix(".size").is_some_and(|rest| rest.trimmed().starts_with(&size));
        if !closes {
            return;
        }
        function.bytes.end += line.len();
        function.lines.end += 1;
    }
}

/// Inline assembly can put any label inside a function. Directives show where the true one
/// starts and ends.
fn join_inner_labels(text: &str, pieces: Vec<Function>) -> Vec<Function> {
    let mut symbols = Table::default();
    for symbol in text.whole_lines().filter_map(described) {
        symbols.insert(symbol.hashed(), 0);
    }
    let (mut functions, mut open) = (Vec::<Function>::new(), None);
    for piece in pieces {
        if symbols.contains_key(&piece.name.hashed())
            || text[piece.bytes.clone()].has_any(&[".cfi_startproc", "PROC"])
        {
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
    let tail =
        text[function.bytes.clone()].whole_lines().rev().take_while(|line| !is_instruction(line));
    let last_line = function.lines.end;
    for (count, line) in (1..).zip(tail) {
        if line.trimmed().starts_with_any(&announcing) {
            (function.bytes.end, function.lines.end) = (text.offset_of(line), last_line - count);
        }
    }
}

fn is_instruction(line: &str) -> bool {
    let line = without_gutter(line);
    let indent = line.indentation();
    indent > 0 && line.as_bytes().get(indent).is_some_and(u8::is_ascii_alphabetic)
}

/// Whether control may fall out of a function, into whatever comes next.
pub(super) fn runs_on(text: &str, function: &Function) -> bool {
    let last = text[function.bytes.clone()].whole_lines().rfind(|line| is_instruction(line));
    let opcode = last.unwrap_or_default().trimmed().until(" \t");
    let stops = opcode.starts_with_any(&["ret", "jmp", "br", "ud2", "int3"])
        || opcode.is_in("b j jr tail hlt");
    // A compiler ends a function with a call only if that never returns.
    let diverges =
        function.is_complete && (opcode.starts_with("call") || opcode.is_in("bl blr jal"));
    !stops && !diverges
}
