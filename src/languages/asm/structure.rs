use crate::structure::*;

pub(super) static STRUCTURE: Structure = Structure {
    lexicon: LEXICON,
    functions,
    place: Some(section),
    depends_on_order: |text| functions(text).iter().any(|function| runs_on(text, function)),
    subject: Some(subject),
    numbered: |_, word| is_local_label(word).then(|| Numbered::global(word)),
    essence,
    debug,
    ..Structure::FREE_FORM
};

/// In AArch64, `#16` is a number.
const LEXICON: Lexicon = Lexicon::new("# ", "$.");

/// A function is a label that instructions follow, where data has only directives.
fn functions(text: &str) -> Vec<Function<'_>> {
    let is_last = |line: &str| starts_with_any(line, &[".cfi_endproc", ".size", ".seh_endproc"]);
    let mut functions =
        Functions { header, leads: |_| false, extent: Extent::Through(is_last) }.find(text);
    functions.retain(|function| text[function.bytes.clone()].lines().any(is_instruction));
    functions
}

fn is_instruction(line: &str) -> bool {
    line.starts_with([' ', '\t'])
        && line.trim_start().starts_with(|c: char| c.is_ascii_alphabetic())
}

/// Whether control may fall out of a function, into whatever comes next.
fn runs_on(text: &str, function: &Function) -> bool {
    let last = text[function.bytes.clone()].lines().rfind(|line| is_instruction(line));
    let opcode = last.and_then(|line| line.split_whitespace().next()).unwrap_or_default();
    let stops = starts_with_any(opcode, &["ret", "jmp", "br", "ud2", "int3"]) || opcode == "b";
    !function.is_complete && !stops
}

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

fn header(line: &str) -> Option<&str> {
    let name = LEXICON.tokens(line).next()?.text;
    let is_symbol =
        !name.starts_with(|c: char| c == '.' || c.is_ascii_digit()) && !is_local_label(name);
    (around(line, name).1.starts_with(':') && is_symbol).then_some(name)
}

/// `.text`, or `.section .init.text,"ax"`.
fn section(line: &str) -> Option<&str> {
    match line.strip_prefix(".section") {
        Some(rest) => rest.split(",\"").next().map(str::trim),
        None => [".text", ".data"].into_iter().find(|name| line == *name),
    }
}

/// Apple's have no dot.
fn is_local_label(word: &str) -> bool {
    starts_with_any(word, &[".L", "LBB", "Ltmp", "Lloh", "Lfunc_", "LCPI", "LJTI"])
}

/// LLVM describes blocks and loops in comments, whose opener depends on the target.
fn essence(line: &str) -> &str {
    let derived = ["%bb.", "=>", "in Loop:", "Parent Loop", "Child Loop"];
    let comment = ["# ", "// ", "; "].iter().find_map(|opener| line.split_once(opener));
    comment
        .filter(|(_, text)| starts_with_any(text.trim_start(), &derived))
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
