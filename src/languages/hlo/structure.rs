use crate::structure::*;

pub(super) static STRUCTURE: Structure = Structure {
    lexicon: LEXICON,
    functions: |text| Functions { header, leads: |_| false, extent: Extent::Brace }.find(text),
    numbered,
    role: |line, word| is_defined_computation(line, word).then_some(Role::Definition),
    debug,
    ..Structure::FREE_FORM
};

const LEXICON: Lexicon = Lexicon::new("//", ".-");

/// `ENTRY %main.3 (x: f32[]) -> f32[] {`, or just `region_0.1 {`.
fn header(line: &str) -> Option<&str> {
    let signature = line.strip_suffix(" {").filter(|line| !line.contains(" = "))?;
    signature.strip_prefix("ENTRY ").unwrap_or(signature).split(' ').next()
}

/// XLA makes names unique with a suffix: `add.5`, and `add.5.clone` for a copy.
fn numbered<'a>(line: &str, word: &'a str) -> Option<Numbered<'a>> {
    let name = word.strip_prefix('%').unwrap_or(word);
    let (stem, suffixes) = name.split_once('.')?;
    let is_name = stem.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    let is_computation = || is_defined_computation(line, word) || is_called_computation(line, word);
    (is_name && suffixes.split('.').any(|suffix| is_numbered(suffix, "")))
        .then(|| if is_computation() { Numbered::global(name) } else { Numbered::local(name) })
}

fn is_defined_computation(line: &str, word: &str) -> bool {
    ["", "ENTRY "].contains(&around(line, word).0) && line.trim_end().ends_with(" {")
}

/// `to_apply=add.1`, or `branch_computations={a.1, b.2}`.
fn is_called_computation(line: &str, word: &str) -> bool {
    const LONGEST_LIST: usize = 4096;
    let before = around(line, word).0.as_bytes();
    let nearby = &before[before.len().saturating_sub(LONGEST_LIST)..];
    let opener = memchr::memrchr3(b'{', b'(', b'=', nearby);
    before.ends_with(b"=") || opener.is_some_and(|at| nearby[..=at].ends_with(b"_computations={"))
}

fn debug(line: &str, found: &mut DebugInfo) {
    let tables = ["FileNames", "FunctionNames", "FileLocations", "StackFrames"];
    found.in_section = tables.contains(&line)
        || found.in_section && line.starts_with(|c: char| c.is_ascii_digit());
    found.is_whole_line = found.in_section;
    if let Some(start) = line.find(", metadata={")
        && let Some(end) = LEXICON.tokens(&line[start..]).find(|token| token.text == "}")
    {
        found.parts.push(start..start + end.range().end);
    }
}
