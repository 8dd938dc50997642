use crate::structure::*;

pub(super) static STRUCTURE: Structure = Structure {
    lexicon: LEXICON,
    functions: |text| Functions { header, leads: |_| false, extent: Extent::Brace }.find(text),
    flow: Some(Flow {
        // A `const fn` is printed again, as the compiler runs it.
        precedes_copy: |text| text.trim_end().ends_with("// MIR FOR CTFE"),
        ..Flow::new(label, edges)
    }),
    numbered,
    role,
    essence: |line| LEXICON.without_comment(line, &["DBG: "]),
    debug,
    ..Structure::FREE_FORM
};

const LEXICON: Lexicon = Lexicon::new("//", "");

/// Constants and statics have bodies too. A name can hold anything: `<impl at a.rs:2:1: 2:9>::fmt`.
fn header(line: &str) -> Option<&str> {
    if let Some(signature) = line.strip_prefix("fn ") {
        return Some(&signature[..signature.find("(_1:").or(signature.find("()"))?]);
    }
    let item =
        ["const ", "static mut ", "static "].iter().find_map(|kind| line.strip_prefix(kind))?;
    let is_type = |at: &usize| !item[at + 2..].starts_with(|c: char| c.is_ascii_digit());
    Some(&item[..item.match_indices(": ").map(|(at, _)| at).find(is_type)?])
}

fn label(line: &str) -> Option<&str> {
    line.split([':', ' ']).next().filter(|name| is_numbered(name, "bb") && line.ends_with('{'))
}

/// `goto -> bb1;`, `f() -> unwind: bb2;` or `switchInt(_1) -> [0: bb4, otherwise: bb2];`
fn edges(line: &str) -> Vec<Edge<'_>> {
    let targets = line.rsplit_once(" -> ").map_or("", |(_, targets)| targets);
    let edge = |part| {
        let (label, target) = str::split_once(part, ": ").unwrap_or(("", part));
        is_numbered(target, "bb").then(|| Edge::new(target, label))
    };
    targets.trim_matches(['[', ']', ';']).split(", ").filter_map(edge).collect()
}

fn numbered<'a>(line: &str, word: &'a str) -> Option<Numbered<'a>> {
    // `_0` is always the result.
    let is_local = is_numbered(word, "_") && word != "_0"
        || is_numbered(word, "bb")
        || is_numbered(word, "") && around(line, word).0.ends_with(" scope ");
    if is_local {
        Some(Numbered::local(word))
    } else {
        is_numbered(word, "alloc").then(|| Numbered::global(word))
    }
}

fn role(line: &str, word: &str) -> Option<Role> {
    let before = around(line, word).0;
    if before.is_empty() && word.starts_with("alloc") {
        return Some(Role::Definition);
    }
    [" let ", " let mut ", " scope "]
        .iter()
        .any(|keyword| before.ends_with(keyword))
        .then_some(Role::Declaration)
}

fn debug(line: &str, found: &mut DebugInfo) {
    let code = line.trim_start();
    found.is_whole_line = starts_with_any(code, &["debug ", "// DBG: ", "// + ", "// mir::Const"]);
    let without = LEXICON.without_comment(line, &["scope ", "in scope ", "return place in scope "]);
    found.parts.extend((without.len() < line.len()).then_some(without.len()..line.len()));
}
