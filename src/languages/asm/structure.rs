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
    opens_data: |before| [".ascii", ".asciz", ".string"].iter().any(|end| before.ends_with(end)),
    ..Structure::FREE_FORM
};

/// In AArch64, `#16` is a number.
const LEXICON: Lexicon = Lexicon::new("# ", "$.");

/// A function is a label that instructions follow, where data has only directives.
fn functions(text: &str) -> Vec<Function<'_>> {
    let is_last = |line: &str| starts_with_any(line, &[".cfi_endproc", ".size", ".seh_endproc"]);
    let labelled = Functions { header, leads: |_| false, extent: Extent::Through(is_last) };
    let mut functions = join_inner_labels(text, labelled.find(text));
    functions.retain(|function| text[function.bytes.clone()].lines().any(is_instruction));
    functions.iter_mut().filter(|function| !function.is_complete).for_each(|open| trim(text, open));
    functions
}

/// Inline assembly can put any label inside a function. Directives show where the true one
/// starts and ends.
fn join_inner_labels<'a>(text: &str, pieces: Vec<Function<'a>>) -> Vec<Function<'a>> {
    let (mut functions, mut open) = (Vec::<Function>::new(), None);
    for piece in pieces {
        let above = text[..piece.bytes.start].lines().next_back().unwrap_or_default();
        let opens =
            |line: &str| starts_with_any(line.trim_start(), &[".cfi_startproc", ".seh_proc"]);
        if above.trim_start().starts_with(".type") || text[piece.bytes.clone()].lines().any(opens) {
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
