use crate::structure::*;

pub(super) static STRUCTURE: Structure = Structure {
    lexicon: LEXICON,
    functions: |text| {
        Functions { header, leads: |_| false, extent: Extent::Balanced(&LEXICON, *b"()") }
            .find(text)
    },
    debug: |line, found| {
        found.is_whole_line = starts_with_any(line.trim_start(), &[";;@ ", "(@custom \".debug"]);
    },
    ..Structure::FREE_FORM
};

const LEXICON: Lexicon = Lexicon::new(";;", "$.-");

/// A function goes by its name, or else its export or its index.
fn header(line: &str) -> Option<&str> {
    let rest =
        line.strip_prefix("(func").filter(|rest| rest.is_empty() || rest.starts_with(' '))?;
    let forms = [(" $", ' '), (" (export \"", '"'), (" (;", ';')];
    let name =
        forms.iter().find_map(|(start, end)| rest.strip_prefix(start)?.split([*end, ')']).next());
    Some(name.unwrap_or("func"))
}
