use crate::structure::*;

pub(super) static STRUCTURE: Structure = Structure {
    lexicon: LEXICON,
    functions: |text| {
        Functions { header, leads: |_| false, extent: Extent::Balanced(&LEXICON, *b"()") }
            .find(text)
    },
    depends_on_order: |text| text.lines().any(has_function_index),
    debug: |line, found| {
        found.is_whole_line = starts_with_any(line.trim_start(), &[";;@ ", "(@custom \".debug"]);
    },
    ..Structure::FREE_FORM
};

const LEXICON: Lexicon = Lexicon::new(";;", "$.-");

/// `call 3`, `(export "f" (func 3))` or `(elem (i32.const 0) 3 4)`.
fn has_function_index(line: &str) -> bool {
    let is_table = line.contains("(elem");
    let takes_index = |token: Token| {
        ["func", "call", "return_call", "ref.func", "start"].contains(&token.text)
            || is_table && (token.text == ")" || token.text == "elem")
    };
    let mut pairs = LEXICON.tokens(line).zip(LEXICON.tokens(line).skip(1));
    pairs.any(|(before, index)| takes_index(before) && is_numbered(index.text, ""))
}

/// A function goes by its name, or else its export or its index.
fn header(line: &str) -> Option<&str> {
    let rest =
        line.strip_prefix("(func").filter(|rest| rest.is_empty() || rest.starts_with(' '))?;
    let forms = [(" $", ' '), (" (export \"", '"'), (" (;", ';')];
    let name =
        forms.iter().find_map(|(start, end)| rest.strip_prefix(start)?.split([*end, ')']).next());
    Some(name.unwrap_or("func"))
}
