use crate::structure::*;

pub(super) static STRUCTURE: Structure = Structure {
    lexicon: LEXICON,
    functions: |text| Functions { header, leads, extent: Extent::Brace }.find(text),
    flow: Some(Flow {
        entry: Some(|_| "bb0".into()),
        // The function's effects: `[%0: noescape **]`.
        is_preamble: |line| line.starts_with('['),
        ..Flow::new(label, edges)
    }),
    numbered,
    role: |line, word| (around(line, word).0 == "sil_scope ").then_some(Role::Definition),
    essence: |line| LEXICON.without_comment(line, &["user", "id:", "type-defs:", "Preds:", "%"]),
    debug,
    ..Structure::FREE_FORM
};

const LEXICON: Lexicon = Lexicon::new("//", "$");

fn header(line: &str) -> Option<&str> {
    let signature = line.strip_prefix("sil ")?;
    let name = LEXICON.words(signature).find(|word| word.text.starts_with('@'))?;
    // Older symbols have dots in them.
    signature[name.start..].split([' ', ':']).next()
}

/// The compiler writes the demangled name above a function.
fn leads(line: &str) -> bool {
    line.starts_with("// ") && !line.starts_with("// CHECK")
}

fn label(line: &str) -> Option<&str> {
    let name = LEXICON.words(line).next().filter(|name| name.start == 0)?.text;
    let rest = &line[name.len()..];
    (rest == ":" || rest.starts_with('(') && rest.ends_with("):")).then_some(name)
}

fn edges(line: &str) -> Vec<Edge<'_>> {
    let tokens: Vec<_> = LEXICON.tokens(line).collect();
    let opcode = tokens.first().map_or("", |token| token.text);
    let outcomes: &[&str] = match opcode {
        "cond_br" => &["true", "false"],
        _ if opcode.ends_with("_br") => &["success", "failure"],
        _ => &[],
    };
    let (mut edges, mut case, mut outcomes) = (Vec::new(), None, outcomes.iter().copied());
    for (at, token) in tokens.iter().enumerate().skip(1) {
        let before = tokens[at - 1];
        let is_named = ["normal", "error", "resume", "unwind", "default"].contains(&before.text);
        // Hand-written SIL names its blocks freely. A word that names none makes no edge.
        let is_target = token.kind == TokenKind::Word
            && !token.text.starts_with(['%', '$', '@', '#'])
            && (is_numbered(token.text, "bb")
                || opcode.ends_with("br")
                || is_named
                || case.is_some() && before.text == ":");
        if token.text == "case" {
            case = Some(token.range().end);
        } else if is_target {
            let label = match case.take_if(|_| before.text == ":") {
                // #Optional.some!enumelt
                Some(start) => line[start..before.start]
                    .split('!')
                    .next()
                    .and_then(|path| path.trim().rsplit('.').next()),
                None if is_named => Some(before.text),
                None if before.text == "," => outcomes.next(),
                None => None,
            };
            edges.push(Edge::new(token.text, label.unwrap_or_default()));
        }
    }
    edges
}

fn numbered<'a>(line: &str, word: &'a str) -> Option<Numbered<'a>> {
    if is_numbered(word, "%") || is_numbered(word, "bb") {
        return Some(Numbered::local(word));
    }
    let is_scope = || {
        ["scope ", "parent ", "inlined_at "].iter().any(|key| around(line, word).0.ends_with(key))
    };
    (is_numbered(word, "") && is_scope()).then(|| Numbered::annotation(word))
}

fn debug(line: &str, found: &mut DebugInfo) {
    found.is_whole_line =
        starts_with_any(line.trim_start(), &["sil_scope ", "debug_value", "debug_step"]);
    let tokens: Vec<_> =
        LEXICON.tokens(line).filter(|token| token.kind != TokenKind::Comment).collect();
    let start = tokens
        .windows(2)
        .find(|pair| pair[0].text == "," && ["loc", "scope"].contains(&pair[1].text));
    if let (Some(pair), Some(last)) = (start, tokens.last()) {
        found.parts.push(pair[0].start..last.range().end);
    }
}
