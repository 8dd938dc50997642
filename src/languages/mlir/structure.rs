use crate::structure::*;

pub(super) static STRUCTURE: Structure = Structure {
    lexicon: LEXICON,
    functions: |text| {
        Functions { header, leads: |_| false, extent: Extent::Balanced(&LEXICON, *b"{}") }
            .find(text)
    },
    flow: Some(Flow { label, edges, entry: Some(|_| "^bb0".into()), has_regions: true }),
    numbered,
    role,
    is_reusable: |word| word.starts_with('%'),
    essence,
    debug,
    log: Some(super::log::FORMAT),
    quotes_symbols: true,
    ..Structure::FREE_FORM
};

pub(super) const LEXICON: Lexicon = Lexicon::new("//", "$.");

/// Any dialect's `func`: `tt.func public @f(…`, or `"func.func"() <{…, sym_name = "f"}>`.
fn header(line: &str) -> Option<&str> {
    let operation = line.split([' ', '(']).next()?;
    if operation == "func" || operation.ends_with(".func") {
        LEXICON.words(line).map(|word| word.text).find(|word| word.starts_with('@'))
    } else if operation.ends_with(".func\"") {
        line.split_once("sym_name = \"")?.1.split('"').next()
    } else {
        None
    }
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
        _ if stem == "#loc" => Some(Numbered::annotation(word)),
        // An alias, such as `#map1`. In `%0#1` the stem is bare.
        b'#' if stem.len() > 1 && !word.contains('.') => Some(Numbered::global(word)),
        _ => None,
    }
}

/// `scf.forall (%i, %j) in (…)` and `gpu.launch blocks(%x, %y) in (…)` define their variables.
fn role(line: &str, word: &str) -> Option<Role> {
    let after = around(line, word).1;
    let end = after.bytes().take(200).position(|byte| b"():=".contains(&byte))?;
    after[end..].starts_with(") in (").then_some(Role::Definition)
}

fn essence(line: &str) -> &str {
    let is_label = line.trim_start().starts_with('^');
    if is_label { LEXICON.without_comment(line, &[""]) } else { line }
}

fn debug(line: &str, found: &mut DebugInfo) {
    found.is_whole_line = line.starts_with('#') && contains_any(line, &[" = loc(", " = #llvm.di_"])
        || line.trim_start().starts_with("llvm.intr.dbg.");
    if found.is_whole_line || !line.contains("loc(") {
        return;
    }
    let (mut start, mut depth) = (None, 0);
    for token in LEXICON.tokens(line) {
        match (token.text, start) {
            ("loc", None) if line[token.range().end..].starts_with('(') => {
                start = Some(line[..token.start].trim_end().len());
            }
            ("(", Some(_)) => depth += 1,
            (")", Some(_)) if depth > 1 => depth -= 1,
            (")", Some(from)) => {
                found.parts.push(from..token.range().end);
                (start, depth) = (None, 0);
            }
            _ => {}
        }
    }
}
