//! The dumps of `--mlir-print-ir-after-all` and `--mlir-print-ir-before-all`.

use foldhash::HashMap;

use super::structure::{LEXICON, functions, generic_name, is_module, symbol};
use crate::structure::*;

pub(super) const FORMAT: LogFormat = LogFormat {
    banner,
    claims: |_| false,
    length: |text| length_while(text, belongs),
    is_whole_fragment: |_| true,
    module,
    normalise: inline_aliases,
};

/// Aliases are made of aliases, so one could grow without bound. A longer one keeps its name.
const LONGEST_ALIAS: usize = 400;

/// `// -----// IR Dump After CSE (cse) ('func.func' operation: @f) //----- //`
fn banner(line: &str) -> Option<Banner<'_>> {
    let text = line.strip_prefix("// -----// IR Dump ")?.strip_suffix(" //----- //")?;
    let (text, event) = match text.strip_prefix("Before ") {
        Some(text) => (text, Event::Before),
        None => (text.strip_prefix("After ")?, Event::After),
    };
    let (pass, scope) = text.split_once(" ('").unwrap_or((text, ""));
    let pass = pass.trim_end_matches(" Failed");
    let unit = scope.split_once(": @").and_then(|(_, name)| name.strip_suffix(')'));
    Some(Banner { event, pass, unit, owner: None })
}

/// Modules can nest, and most have no name. One that holds others is at least told from those.
fn module(text: &str) -> Option<&str> {
    let mut lines = text.lines().filter(|line| !line.is_empty() && alias(line).is_none());
    let first = lines.next()?;
    if !is_module(first) {
        // A pass can run on any operation. One with no functions is compared whole.
        // A name keeps its opening quote, which marks it as a symbol as `@` does.
        let quoted =
            generic_name(first).map(|name| &first[offset_in(first, name) - 1..][..=name.len()]);
        let name = symbol(first).or(quoted).or(first.split([' ', '(']).next());
        return name.filter(|_| functions(text).is_empty());
    }
    let name = first.split(' ').nth(1).filter(|word| word.starts_with('@'));
    Some(name.unwrap_or_else(|| {
        if lines.any(|line| is_module(line.trim_start())) { "outer" } else { "" }
    }))
}

fn belongs(line: &str) -> bool {
    let first = line.split([' ', '(']).next().unwrap_or_default();
    // A diagnostic starts `file.mlir:3:5:`.
    let is_operation = first == "module" || first.contains('.') && !first.contains(':');
    is_operation || line.starts_with(['#', '!', '}', '^', '%', '{'])
}

fn alias(line: &str) -> Option<(&str, &str)> {
    line.split_once(" = ").filter(|_| line.starts_with(['#', '!']))
}

/// A module is printed with aliases such as `#map`, and a function alone with what they stand for.
fn inline_aliases(text: &str) -> Option<String> {
    let mut aliases = HashMap::<&str, String>::default();
    let inline = |aliases: &HashMap<&str, String>, line: &str, out: &mut String| {
        let mut copied = 0;
        for word in LEXICON.words(if line.contains(['#', '!']) { line } else { "" }) {
            if let Some(value) = aliases.get(word.text) {
                // `loc(#loc3)` is `#loc3` itself.
                let location = value.strip_prefix("loc(").and_then(|rest| rest.strip_suffix(')'));
                out.extend([&line[copied..word.start], location.unwrap_or(value)]);
                copied = word.range().end;
            }
        }
        out.push_str(&line[copied..]);
    };
    for (name, value) in text.lines().filter_map(alias) {
        let mut inlined = String::new();
        inline(&aliases, value, &mut inlined);
        if inlined.len() <= LONGEST_ALIAS {
            aliases.insert(name, inlined);
        }
    }
    (!aliases.is_empty()).then(|| {
        let mut out = String::with_capacity(text.len());
        for (_, line) in lines_at(text) {
            if alias(line).is_none_or(|(name, _)| !aliases.contains_key(name)) {
                inline(&aliases, line, &mut out);
            }
        }
        out
    })
}
