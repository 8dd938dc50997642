use crate::structure::*;

pub(super) static STRUCTURE: Structure = Structure {
    lexicon: LEXICON,
    functions,
    place: Some(section),
    // One whose end is not marked may run on into the next.
    depends_on_order: |text| functions(text).iter().any(|function| !function.is_complete),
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
    let is_instruction = |line: &str| {
        line.starts_with([' ', '\t'])
            && line.trim_start().starts_with(|c: char| c.is_ascii_alphabetic())
    };
    let mut functions =
        Functions { header, leads: |_| false, extent: Extent::Through(is_last) }.find(text);
    functions.retain(|function| text[function.bytes.clone()].lines().any(is_instruction));
    functions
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
