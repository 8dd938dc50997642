//! Locations, and the LLVM dialect's debug information.

use std::ops::Range;

use super::structure::{LEXICON, is_location_alias};
use crate::structure::*;

pub(super) fn find(line: &str, found: &mut DebugInfo) {
    let is_alias = line.starts_with('#')
        && line
            .split_once(" = ")
            .is_some_and(|(_, value)| starts_with_any(value, &["loc(", "#llvm.di_"]));
    found.is_whole_line =
        is_alias || starts_with_any(line.trim_start(), &["llvm.intr.dbg.", "\"llvm.intr.dbg."]);
    if found.is_whole_line || !contains_any(line, &["loc(", "#loc", "di_"]) {
        return;
    }
    let tokens: Vec<_> = LEXICON.tokens(line).collect();
    let mut at = 0;
    while at < tokens.len() {
        let cut = found.parts.last().map_or(0, |part| part.end);
        let part = attribute(&tokens, at, cut).or_else(|| location(line, &tokens, at));
        let end = part.as_ref().map_or(0, |part| part.end);
        at += 1 + tokens[at + 1..].iter().take_while(|token| token.start < end).count();
        found.parts.extend(part);
    }
}

/// The `loc(…)` at token `at`, with the space before it.
fn location(line: &str, tokens: &[Token], at: usize) -> Option<Range<usize>> {
    let rest = Some(&tokens[at..]).filter(|rest| is_location(rest))?;
    Some(line[..rest[0].start].trim_end().len()..rest[value_length(rest) - 1].range().end)
}

/// An attribute at token `at`, such as `startLoc = #loc3`, with one of its commas. What comes
/// before the byte `cut` is gone already.
fn attribute(tokens: &[Token], at: usize, cut: usize) -> Option<Range<usize>> {
    let [before, name, equals, value @ ..] = &tokens[at.checked_sub(1)?..] else { return None };
    if !(equals.text == "=" && ["{", "<", ","].contains(&before.text) && is_debug(value)) {
        return None;
    }
    let (value, after) = value.split_at(value_length(value));
    let end = value.last()?.range().end;
    Some(match after {
        _ if before.text == "," && before.start >= cut => before.start..end,
        [comma, next, ..] if comma.text == "," => name.start..next.start,
        _ => name.start..end,
    })
}

fn is_location(tokens: &[Token]) -> bool {
    matches!(tokens, [word, open, ..] if word.text == "loc" && open.text == "(" && open.start == word.range().end)
}

/// Whether the value that `tokens` start with is a location, a debug record or a list of those.
fn is_debug(tokens: &[Token]) -> bool {
    let first =
        tokens.iter().take(2).find(|token| token.text != "[").map_or("", |token| token.text);
    is_location(tokens)
        || is_location_alias(first)
        || starts_with_any(first, &["#di_", "#llvm.di_"])
}

/// How many tokens make up a value: a word, some brackets, or the one and then the other.
fn value_length(tokens: &[Token]) -> usize {
    let opens = |token: &Token| ["(", "[", "<"].contains(&token.text);
    let start = usize::from(!opens(&tokens[0]));
    if !tokens.get(start).is_some_and(opens) {
        return 1;
    }
    let mut depth = 0;
    let closes = |token: &Token| {
        depth += i32::from(opens(token)) - i32::from([")", "]", ">"].contains(&token.text));
        depth == 0
    };
    tokens[start..].iter().position(closes).map_or(tokens.len(), |end| start + end + 1)
}
