use crate::structure::*;

pub(super) static STRUCTURE: Structure = Structure {
    lexicon: LEXICON,
    functions: |text| Functions { header, leads: |_| false, extent: Extent::Brace }.find(text),
    flow: Some(Flow::new(label, edges)),
    numbered,
    // Cranelift repeats constants: `; v3 = 0, v5 = 1`.
    essence: |line| {
        if line.contains("; v") && line.contains(" = ") {
            LEXICON.without_comment(line, &["v"])
        } else {
            line
        }
    },
    debug,
    ..Structure::FREE_FORM
};

const LEXICON: Lexicon = Lexicon::new(";", "");

fn header(line: &str) -> Option<&str> {
    line.strip_prefix("function ")?.split('(').next().map(str::trim)
}

fn label(line: &str) -> Option<&str> {
    let name = LEXICON.words(line).next()?.text;
    is_numbered(name, "block").then_some(name)
}

fn edges(line: &str) -> Vec<Edge<'_>> {
    let tokens: Vec<_> = LEXICON.tokens(line).map(|token| token.text).collect();
    let opcode = tokens.iter().find(|token| !token.starts_with('@')).copied().unwrap_or_default();
    let targets = tokens.iter().enumerate().filter(|(_, token)| is_numbered(token, "block"));
    let label = |count: usize, before: &[&str]| match (opcode, count, before) {
        ("brif", ..) => ["true", "false"][count.min(1)].into(),
        ("br_table", 0, _) => "default".into(),
        ("br_table", ..) => (count - 1).to_string(),
        (_, _, [.., tag, ":"]) => tag.to_string(),
        _ if opcode.starts_with("try_call") => "normal".into(),
        _ => String::new(),
    };
    targets
        .enumerate()
        .map(|(count, (at, target))| Edge::new(target, label(count, &tokens[..at])))
        .collect()
}

fn numbered<'a>(_: &str, word: &'a str) -> Option<Numbered<'a>> {
    let kinds = ["v", "block", "ss", "dss", "gv", "fn", "sig", "const", "dt", "jt", "region"];
    kinds.iter().any(|kind| is_numbered(word, kind)).then(|| Numbered::local(word))
}

/// `@001f    v2 = iconst.i32 0` keeps its instruction, as a block would indent it.
fn debug(line: &str, found: &mut DebugInfo) {
    let code = line
        .strip_prefix('@')
        .map_or(line, |rest| rest.trim_start_matches(|c: char| c.is_ascii_hexdigit()));
    let start = line.len() - code.len() + indentation(code);
    let indent = if label(code).is_some() { 0 } else { 4 };
    if code.len() < line.len() || start >= 32 {
        found.parts.push(0..start - indent.min(indentation(code)));
    }
}
