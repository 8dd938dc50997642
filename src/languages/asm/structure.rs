use super::functions::{find, runs_on};
use crate::structure::*;

pub(super) static STRUCTURE: Structure = Structure {
    lexicon: LEXICON,
    functions: find,
    place: Some(section),
    depends_on_order: |text| find(text).iter().any(|function| runs_on(text, function)),
    subject: Some(subject),
    numbered: |_, word| is_local_label(word).then(|| Numbered::global(word)),
    role,
    essence,
    debug,
    ..Structure::FREE_FORM
};

/// In AArch64, `#16` is a number.
pub(super) const LEXICON: Lexicon = Lexicon::new("# ", "$.");

/// A label, the symbol that a directive describes, or for data the label above it.
fn subject<'a>(line: &'a str, above: Option<&'a str>) -> Option<&'a str> {
    const DESCRIBING: &str = ".globl .global .weak .weak_definition .hidden .protected .local \
        .private_extern .type .size .comm .lcomm .set .equ";
    const DATA: &str = ".byte .short .value .hword .word .long .int .quad .xword .octa .2byte .4byte \
        .8byte .float .double .ascii .asciz .string .zero .space .fill .uleb128 .sleb128";
    let mut words = LEXICON.words(line).map(|word| word.text);
    let first = words.next()?;
    let is_in = |directives: &str| directives.split(' ').any(|directive| directive == first);
    match first {
        _ if around(line, first).1.starts_with(':') => Some(first),
        ".zerofill" => words.nth(2),
        _ if is_in(DATA) => above,
        _ if is_in(DESCRIBING) => words.next(),
        _ => None,
    }
}

/// `.text`, or `.section .init.text,"ax"`.
fn section(line: &str) -> Option<&str> {
    match line.strip_prefix(".section") {
        Some(rest) => rest.split(",\"").next().map(str::trim),
        None => [".text", ".data"].into_iter().find(|name| line == *name),
    }
}

/// Apple's have no dot.
pub(super) fn is_local_label(word: &str) -> bool {
    starts_with_any(
        word,
        &[".L", "LBB", "Ltmp", "Lloh", "Lfunc_", "LCPI", "LJTI", "l_.str", "L_.str"],
    )
}

/// Any target's comment may follow a label. GCC's `.loc 1 5 9 view .LVU2` defines a name too.
fn role(line: &str, word: &str) -> Option<Role> {
    let (before, after) = around(line, word);
    (before.is_empty() && after.starts_with(':') || before.ends_with(" view "))
        .then_some(Role::Definition)
}

/// LLVM describes symbols, blocks and loops in comments, whose opener depends on the target.
fn essence(line: &str) -> &str {
    let derived = ["@", "%bb.", "=>", "in Loop:", "Parent Loop", "Child Loop"];
    let comment = ["# ", "// ", "; ", "@ "].iter().find_map(|opener| line.split_once(opener));
    comment
        .filter(|(code, text)| !code.contains('"') && starts_with_any(text.trim_start(), &derived))
        .map_or(line, |(code, _)| code.trim_end())
}

fn debug(line: &str, found: &mut DebugInfo) {
    let code = line.trim_start();
    let mut words = code.split_whitespace();
    let (first, second) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    if [".section", ".text", ".data", ".bss", ".ident", ".subsections_via_symbols"].contains(&first)
    {
        found.in_section = starts_with_any(second, &[".debug", "__DWARF"]);
    }
    // These labels mark places for the debugger. So do `.Ltmp`s, but exception tables use those too.
    found.is_whole_line = found.in_section
        || [".loc", ".file"].contains(&first)
        || starts_with_any(first, &[".cfi_", ".cv_", ".LVL", ".LBE"])
        || code.trim_start_matches(['#', ';', '/']).starts_with("DEBUG_");
}
