use crate::structure::*;

pub(super) static STRUCTURE: Structure = Structure {
    lexicon: LEXICON,
    functions: |text| {
        Functions { header, leads: |_| false, extent: Extent::Balanced(&LEXICON, *b"{}") }
            .find(text)
    },
    numbered: |_, word| word.starts_with("$L").then(|| Numbered::local(word)),
    debug,
    ..Structure::FREE_FORM
};

const LEXICON: Lexicon = Lexicon::new("//", "$.");

/// `.visible .entry f(` or `.func (.param .b32 result) f(`.
fn header(line: &str) -> Option<&str> {
    let mut rest = line;
    while !starts_with_any(rest, &[".entry ", ".func "]) {
        rest = rest.strip_prefix('.')?.split_once(' ')?.1.trim_start();
    }
    let rest = rest.split_once(' ')?.1.trim_start();
    let rest = if rest.starts_with('(') { rest.split_once(')')?.1 } else { rest };
    Some(LEXICON.words(rest).next()?.text)
}

fn debug(line: &str, found: &mut DebugInfo) {
    let mut words = line.split_whitespace();
    let (first, second) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    found.in_section |= first == ".section" && second.starts_with(".debug");
    found.is_whole_line = found.in_section
        || [".loc", ".file"].contains(&first)
        || starts_with_any(first, &["$L__tmp", "$L__func_"]);
    found.in_section &= !line.trim_end().ends_with('}');
}
