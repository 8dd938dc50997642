//! The dumps of `-print-after-all`, `-print-before-all` and `-print-changed`.

use foldhash::HashSet;

use super::structure::{edges, label};
use crate::structure::*;

pub(super) const FORMAT: LogFormat = LogFormat {
    banner,
    claims: |_| false,
    // `-print-pass-numbers` writes its lines with a space before them.
    length: |text| {
        length_while(text, belongs)
            .min(text.find("\n Running pass ").map_or(usize::MAX, |end| end + 1))
    },
    is_whole_fragment,
    module: |text| text.trim_start().strip_prefix("; ModuleID = ")?.lines().next(),
    normalise: |_| None,
};

/// `*** IR Dump After SROAPass on main ***`. The code generator's passes name no unit.
fn banner(line: &str) -> Option<Banner<'_>> {
    let line = line.strip_prefix([';', '#']).map_or(line, str::trim_start);
    let (text, scope) = line.strip_prefix("*** IR ")?.rsplit_once(" ***")?;
    let openings = [
        ("Dump After ", Event::After),
        ("Dump Before ", Event::Before),
        ("Dump At Start", Event::Start),
        ("Deleted After ", Event::Deleted),
        ("Pass ", Event::Ignored),
    ];
    let (text, event) =
        openings.iter().find_map(|(opening, event)| Some((text.strip_prefix(opening)?, *event)))?;
    let is_manager = contains_any(text, &["PassManager", "PassAdaptor"]);
    let endings = [
        (" omitted because no change", Event::Unchanged),
        (" filtered out", Event::Ignored),
        (" (invalidated)", Event::Deleted),
        (" invalidated", if is_manager { Event::Ignored } else { Event::Deleted }),
    ];
    let ending =
        endings.iter().find_map(|(ending, event)| Some((text.strip_suffix(ending)?, *event)));
    let (text, event) = ending.unwrap_or((text, event));

    // "Analysis on X (x-analysis)" would be a code generator's pass, with no unit.
    let named =
        text.rsplit_once(" on ").filter(|(_, unit)| unit.starts_with('(') || !unit.ends_with(')'));
    let (pass, unit) = named.map_or((text, None), |(pass, unit)| (pass, Some(unit)));
    let unit = unit.or(scope.strip_prefix(" (function: ").and_then(|rest| rest.strip_suffix(')')));
    let owner = unit.and_then(|unit| Some(unit.rsplit_once(" in function ")?.1));
    Some(Banner { event, pass, unit, owner })
}

/// A loop's dump ends with the last instruction of its exit blocks, if it has any.
fn is_whole_fragment(text: &str) -> bool {
    let last = text.trim_end().lines().next_back().unwrap_or_default().trim_start();
    let ends_block =
        last.contains("label %") || starts_with_any(last, &["ret ", "resume ", "unreachable", "]"]);
    let labels: HashSet<_> = text.lines().filter_map(label).collect();
    let is_endless = text.lines().flat_map(edges).all(|edge| labels.contains(edge.target));
    ends_block && (is_endless || text.contains("; Exit blocks"))
}

fn belongs(line: &str) -> bool {
    if line.starts_with("; ***") {
        return false;
    }
    let keywords = [
        "define ",
        "declare ",
        "attributes #",
        "source_filename",
        "target ",
        "module asm",
        "uselistorder",
    ];
    // The signs and the stars are those of `-print-changed=diff`.
    line.starts_with([';', '@', '%', '$', '!', '^', '}', '+', '-'])
        || starts_with_any(line, &keywords)
        || line.starts_with("*** IR for function ")
        || label(line).is_some()
}
