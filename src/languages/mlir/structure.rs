use crate::structure::*;

pub(super) static STRUCTURE: Structure = Structure {
    lexicon: LEXICON,
    functions,
    place: Some(place),
    flow: Some(Flow {
        entry: Some(|_| "^bb0".into()),
        has_regions: true,
        ..Flow::new(label, edges)
    }),
    // MLIR prints aliases in the order of their first uses.
    is_movable: |line| line.starts_with(['#', '!']),
    numbered,
    role,
    is_reusable: |word| word.starts_with('%'),
    essence,
    debug: super::debug::find,
    log: Some(super::log::FORMAT),
    quotes_symbols: true,
    opens_data: |before| {
        before.ends_with("value =")
            || before.ends_with('(') && before.trim_start().starts_with("llvm.mlir.global")
    },
    ..Structure::FREE_FORM
};

pub(super) const LEXICON: Lexicon = Lexicon::new("//", "$.");

pub(super) fn functions(text: &str) -> Vec<Function<'_>> {
    let extent = Extent::Balanced(&LEXICON, *b"{}");
    let mut functions = Functions { header, leads: |_| false, extent }.find(text);
    // In the generic form, a declaration has an empty region.
    functions.retain(|function| {
        function.lines.len() != 2
            || !function.is_complete
            || !function.header.trim_end().ends_with("({")
    });
    // There, the name may come last: `}) {sym_name = "f"} : () -> ()`.
    for function in functions.iter_mut().filter(|function| function.name.is_empty()) {
        let last = text[function.bytes.clone()].lines().next_back();
        function.name = last.and_then(generic_name).unwrap_or("func");
    }
    functions
}

/// Any dialect's `func`, as in `tt.func public @f(…` and `"func.func"() <{…, sym_name = "f"}>`,
/// and whatever else has a name, parameters and a body, as `hw.module @m(…) {` has.
fn header(line: &str) -> Option<&str> {
    let operation = line.split([' ', '(']).next()?;
    if operation == "func" || operation.ends_with(".func") {
        symbol(line)
    } else if operation.ends_with(".func\"") {
        Some(generic_name(line).unwrap_or_default())
    } else if line.ends_with('{') && operation.contains('.') && !operation.ends_with("global") {
        symbol(line).filter(|name| around(line, name).1.starts_with('('))
    } else {
        None
    }
}

/// `module @m {`, `gpu.module @kernels {` and the like.
fn place(line: &str) -> Option<&str> {
    let opens = line.ends_with('{') && header(line).is_none();
    opens.then(|| symbol(line).or_else(|| generic_name(line)).or(is_module(line).then_some("")))?
}

pub(super) fn is_module(line: &str) -> bool {
    starts_with_any(line, &["module ", "\"builtin.module\""])
}

pub(super) fn symbol(line: &str) -> Option<&str> {
    LEXICON.words(line).map(|word| word.text).find(|word| word.starts_with('@'))
}

pub(super) fn generic_name(line: &str) -> Option<&str> {
    line.split_once("sym_name = \"")?.1.split('"').next()
}

fn label(line: &str) -> Option<&str> {
    let name = LEXICON.words(line).next()?.text;
    (line.starts_with('^') && line.ends_with(':')).then_some(name)
}

fn edges(line: &str) -> Vec<Edge<'_>> {
    let tokens: Vec<_> = LEXICON.tokens(line).map(|token| token.text).collect();
    let opcode_ends =
        |end| tokens.first().is_some_and(|op| op.trim_end_matches('"').ends_with(end));
    let mut edges = Vec::new();
    for (at, target) in tokens.iter().enumerate().filter(|(_, token)| token.starts_with('^')) {
        let label = match &tokens[..at] {
            _ if opcode_ends("cond_br") => ["true", "false"][edges.len().min(1)].into(),
            [.., "to"] => "normal".into(),
            [.., "unwind"] => "unwind".into(),
            [.., "-", case, ":"] => format!("-{case}"),
            [.., case, ":"] => case.to_string(),
            _ if opcode_ends("switch") && edges.is_empty() => "default".into(),
            _ => String::new(),
        };
        edges.push(Edge::new(target, label));
    }
    edges
}

fn numbered<'a>(_: &str, word: &'a str) -> Option<Numbered<'a>> {
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    match word.as_bytes().first()? {
        b'%' | b'^' => Some(Numbered::local(word)),
        _ if is_location_alias(word) => Some(Numbered::annotation(word)),
        // An alias, such as `#map1`. In `%0#1` the stem is bare.
        b'#' if stem.len() > 1 && !word.contains('.') => Some(Numbered::global(word)),
        _ => None,
    }
}

pub(super) fn is_location_alias(word: &str) -> bool {
    word == "#loc" || is_numbered(word, "#loc")
}

/// `scf.forall (%i, %j) in (…)`, `gpu.launch blocks(%x, %y) in (…)` and
/// `affine.for %i loc(…) = …` define their variables.
fn role(line: &str, word: &str) -> Option<Role> {
    const FURTHEST: usize = 400;
    let after = around(line, word).1;
    let mut bytes = after.bytes().take(FURTHEST);
    let (end, follower) = if after.starts_with(" loc(") {
        let mut depth = 0;
        let closes = |byte| {
            depth += i32::from(byte == b'(') - i32::from(byte == b')');
            byte == b')' && depth == 0
        };
        (bytes.position(closes)?, ") = ")
    } else {
        (bytes.position(|byte| b"():=".contains(&byte))?, ") in (")
    };
    after[end..].starts_with(follower).then_some(Role::Definition)
}

fn essence(line: &str) -> &str {
    let is_label = line.trim_start().starts_with('^');
    if is_label { LEXICON.without_comment(line, &[""]) } else { line }
}
