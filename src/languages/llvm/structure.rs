use crate::structure::*;

pub(super) static STRUCTURE: Structure = Structure {
    lexicon: LEXICON,
    functions: |text| Functions { header, leads, extent: Extent::Brace }.find(text),
    flow: Some(Flow { entry: Some(entry), ..Flow::new(label, edges) }),
    // LLVM prints these in the order of their first uses.
    is_movable: |line| {
        starts_with_any(line, &["declare ", "; Function Attrs:", "attributes #", "!"])
            || line.contains(" = type ")
    },
    numbered,
    role,
    block_address: Some("blockaddress"),
    essence: |line| LEXICON.without_comment(line, &["preds = ", "No predecessors"]),
    debug,
    log: Some(super::log::FORMAT),
    quotes_symbols: true,
    opens_data: |before| before.ends_with(" c"),
    ..Structure::FREE_FORM
};

const LEXICON: Lexicon = Lexicon::new(";", "-$.");

fn header(line: &str) -> Option<&str> {
    let signature = line.strip_prefix("define ")?;
    // Only a quoted type could have an `@` before the name's.
    let start = signature.find(['@', '"'])?;
    LEXICON.words(&signature[start..]).map(|word| word.text).find(|word| word.starts_with('@'))
}

/// rustc puts the demangled name above the attributes.
fn leads(line: &str) -> bool {
    line.starts_with("; Function Attrs:")
        || line.starts_with("; ") && line.contains("::") && !line.contains("***")
}

pub(super) fn label(line: &str) -> Option<&str> {
    let mut tokens = LEXICON.tokens(line);
    let (name, colon) = (tokens.next()?, tokens.next()?);
    let ends_there = tokens.next().is_none_or(|token| token.kind == TokenKind::Comment);
    (colon.text == ":" && ends_there).then_some(name.text)
}

/// An entry with no label takes the number after those of the unnamed arguments.
fn entry(header: &str) -> String {
    LEXICON.words(header).filter(|word| is_numbered(word.text, "%")).count().to_string()
}

pub(super) fn edges(line: &str) -> Vec<Edge<'_>> {
    if !line.contains("label ") {
        return Vec::new();
    }
    let words: Vec<_> = LEXICON.words(line).map(|word| word.text).collect();
    let is_conditional = words.starts_with(&["br", "i1"]);
    let mut edges = Vec::new();
    for (at, pair) in words.windows(2).enumerate() {
        let ("label", Some(target)) = (pair[0], pair[1].strip_prefix('%')) else { continue };
        let label = match &words[..at] {
            _ if is_conditional => ["true", "false"][edges.len().min(1)],
            [.., "to"] => "normal",
            [.., "unwind"] => "unwind",
            ["switch", ..] if edges.is_empty() => "default",
            [.., kind, case] if is_numbered(kind, "i") => case,
            _ => "",
        };
        edges.push(Edge::new(target, label));
    }
    edges
}

fn numbered<'a>(line: &str, word: &'a str) -> Option<Numbered<'a>> {
    match word.as_bytes() {
        [b'%', ..] => Some(Numbered::local(&word[1..])),
        [b'!' | b'#', b'0'..=b'9', ..] => Some(Numbered::annotation(word)),
        [b'@' | b'^', b'0'..=b'9', ..] => Some(Numbered::global(word)),
        [b'@', b'.', ..] if word.starts_with("@.str") => Some(Numbered::global(word)),
        [b'@' | b'!' | b'$', ..] => None,
        _ if offset_in(line, word) == 0 && line[word.len()..].starts_with(':') => {
            Some(Numbered::local(word))
        }
        _ => None,
    }
}

/// A type looks like a value: `%T = type {…}`, and `define void @f(ptr byval(%T) %p)`.
fn role(line: &str, word: &str) -> Option<Role> {
    let (before, after) = around(line, word);
    let is_parameter = || {
        after.starts_with([',', ')'])
            && before.ends_with(' ')
            && !["{ ", ", ", " x "].iter().any(|end| before.ends_with(end))
    };
    let is_type = after.starts_with(" = type ") || line.starts_with("define ") && !is_parameter();
    is_type.then_some(Role::Use)
}

fn debug(line: &str, found: &mut DebugInfo) {
    let code = line.trim_start();
    let is_definition = code.starts_with('!') && code.contains(" = ");
    // These calls take nothing but metadata, which would be left undefined.
    let intrinsics = ["void @llvm.dbg.", "void @llvm.experimental.noalias.scope.decl("];
    found.is_whole_line =
        is_definition || code.starts_with("#dbg_") || contains_any(code, &intrinsics);
    if found.is_whole_line || !line.contains('!') {
        return;
    }
    let tokens: Vec<_> = LEXICON.tokens(line).collect();
    for window in tokens.windows(3) {
        let [before, kind, node] = [window[0], window[1], window[2]];
        let is_kind =
            kind.text.len() > 1 && kind.text.starts_with('!') && !is_numbered(kind.text, "!");
        if is_kind && is_numbered(node.text, "!") {
            let start = if before.text == "," { before.start } else { before.range().end };
            found.parts.push(start..node.range().end);
        }
    }
}
