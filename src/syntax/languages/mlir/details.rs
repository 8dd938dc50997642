//! Locations, and the LLVM dialect's debug information.

use std::ops::Range;

use super::structure::{LEXICON, is_location_alias};
use crate::syntax::structure::*;

pub(super) fn hide(line: &str, hiding: &mut Hiding) {
    let is_alias = line.starts_with('#')
        && line.cut(" = ").is_some_and(|(_, value)| value.starts_with_any(&["loc(", "#llvm.di_"]));
    hiding.is_whole_line =
        is_alias || line.trimmed().starts_with_any(&["llvm.intr.dbg.", "\"llvm.intr.dbg."]);
    if hiding.is_whole_line || !line.has_any(&["loc(", "#loc", "di_"]) {
        return;
    }
    let (tokens, mut cut) = (LEXICON.split(line), 0);
    for at in 0..tokens.len() {
        if line.offset_of(tokens[at]) >= cut
            && let Some(part) =
                attribute(line, &tokens, at, cut).or_else(|| location(line, &tokens[at..]))
        {
            cut = part.end;
            hiding.parts.push(part);
        }
    }
}

fn end_of(line: &str, token: &str) -> usize {
    line.offset_of(token) + token.len()
}

/// The `loc(…)` that `tokens` start with, with the space before it.
fn location(line: &str, tokens: &[&str]) -> Option<Range<usize>> {
    is_location(line, tokens).then(|| {
        line.around(tokens[0]).0.trim_end().len()..end_of(line, tokens[value_length(tokens) - 1])
    })
}

/// An attribute at token `at`, such as `startLoc = #loc3`, with one of its commas. What comes
/// before the byte `cut` is gone already.
fn attribute(line: &str, tokens: &[&str], at: usize, cut: usize) -> Option<Range<usize>> {
    let [before @ ("{" | "<" | ","), name, "=", value @ ..] = &tokens[at.checked_sub(1)?..] else {
        return None;
    };
    let first = value.iter().take(2).find(|token| **token != "[")?;
    if !(is_location(line, value)
        || is_location_alias(first)
        || first.starts_with_any(&["#di_", "#llvm.di_"]))
    {
        return None;
    }
    let (value, after) = value.split_at(value_length(value));
    let end = end_of(line, value.last()?);
    Some(match after {
        _ if *before == "," && line.offset_of(before) >= cut => line.offset_of(before)..end,
        [",", next, ..] => line.offset_of(name)..line.offset_of(next),
        _ => line.offset_of(name)..end,
    })
}

fn is_location(line: &str, tokens: &[&str]) -> bool {
    matches!(tokens, [word @ "loc", ..] if line.around(word).1.starts_with('('))
}

/// How many tokens make up a value: a word, some brackets, or the one and then the other.
fn value_length(tokens: &[&str]) -> usize {
    let opens = |token: &str| matches!(token, "(" | "[" | "<");
    let start = usize::from(!opens(tokens[0]));
    if !tokens.get(start).is_some_and(|token| opens(token)) {
        return 1;
    }
    let mut depth = 0;
    let closes = |token: &&str| {
        depth += i32::from(opens(token)) - i32::from(matches!(*token, ")" | "]" | ">"));
        depth == 0
    };
    tokens[start..].iter().position(closes).map_or(tokens.len(), |end| start + end + 1)
}
