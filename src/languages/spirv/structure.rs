use foldhash::HashMap;

use crate::structure::*;

pub(super) static STRUCTURE: Structure = Structure {
    lexicon: LEXICON,
    functions,
    // Every id is the module's, even one that a function defines.
    numbered: |_, word| is_id(word).then(|| Numbered::global(word)),
    // The header's bound, the offsets of `--offsets`, and the ids of `--comment`.
    essence: |line| LEXICON.without_comment(line, &["Bound:", "0x", "id %"]),
    debug,
    ..Structure::FREE_FORM
};

const LEXICON: Lexicon = Lexicon::new(";", ".");

/// `%12`, or `%x_0`, where the disassembler has told apart two of a name. In `%int_1`
/// the number is the value.
fn is_id(word: &str) -> bool {
    word.starts_with('%') && !starts_with_any(word, &["%int_", "%uint_", "%float_"])
}

/// A function with only a number goes by the name that `OpName` or `OpEntryPoint` gives it.
fn functions(text: &str) -> Vec<Function<'_>> {
    let extent = Extent::Through(|line| line.starts_with("OpFunctionEnd"));
    let mut functions = Functions { header, leads: |_| false, extent }.find(text);
    let preamble = &text[..functions.first().map_or(0, |first| first.bytes.start)];
    let names: HashMap<_, _> = preamble.lines().filter_map(naming).collect();
    for function in functions.iter_mut().filter(|function| is_numbered(function.name, "")) {
        function.name = names.get(function.name).unwrap_or(&function.name);
    }
    functions
}

fn naming(line: &str) -> Option<(&str, &str)> {
    let line = Some(line.trim_start())
        .filter(|line| starts_with_any(line, &["OpName ", "OpEntryPoint "]))?;
    let (id, rest) = line.split_once('%')?.1.split_once(' ')?;
    Some((id, rest.split('"').nth(1)?))
}

fn header(line: &str) -> Option<&str> {
    let (id, operation) = line.split_once(" = ")?;
    operation.starts_with("OpFunction ").then_some(id)
}

fn debug(line: &str, found: &mut DebugInfo) {
    let code = line.trim_start();
    let opcodes =
        ["OpLine ", "OpNoLine", "OpSource", "OpModuleProcessed ", "OpName ", "OpMemberName "];
    found.is_whole_line = found.in_section || starts_with_any(code, &opcodes);
    // `OpSource` holds the shader's text, in a string of many lines.
    let quotes = code.replace("\\\\", "").replace("\\\"", "").matches('"').count();
    found.in_section ^= found.is_whole_line && quotes % 2 == 1;
}
