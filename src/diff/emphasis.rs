//! Within a change: which removed line became which added one, and which tokens differ.

use std::ops::Range;

use super::{
    Compared, Comparison, NEW, OLD,
    sequences::{common, gaps},
    skeletons::hash,
};
use crate::structure::{TokenKind, offset_in};

/// How many added lines are tried for each removed one.
const LOOK_AHEAD: usize = 8;

/// Lines are taken for versions of each other if this share of their words is common.
const LEAST_LIKENESS: f32 = 0.5;

/// A line with more tokens gets no emphasis.
const MOST_TOKENS: usize = 1000;

/// Two lines that are versions of each other.
pub(super) struct Edit {
    pub keys: [usize; 2],
    /// The bytes that differ.
    pub changed: [Vec<Range<usize>>; 2],
}

#[derive(Default)]
struct Tokens {
    hashes: Vec<u64>,
    ranges: Vec<Range<usize>>,
    /// The hashes of all but punctuation, sorted.
    words: Vec<u64>,
}

/// The edits among the keys in `gap`, in order.
pub(super) fn edits(
    comparison: &Comparison,
    section: &Compared,
    gap: &[Range<usize>; 2],
) -> Vec<Edit> {
    if gap.iter().any(Range::is_empty) {
        return Vec::new();
    }
    let [old, new] = [OLD, NEW].map(|side| {
        gap[side].clone().map(|key| tokens(comparison, section, side, key)).collect::<Vec<_>>()
    });
    let best = |i: usize, from: usize| {
        let candidates =
            (from..new.len()).take(LOOK_AHEAD).map(|j| (likeness(&old[i].words, &new[j].words), j));
        candidates
            .filter(|(likeness, _)| *likeness >= LEAST_LIKENESS)
            .reduce(|best, next| if next.0 > best.0 { next } else { best })
    };
    let (mut edits, mut next) = (Vec::new(), 0);
    for i in 0..old.len() {
        let Some((score, j)) = best(i, next) else { continue };
        let is_claimed = old[i + 1..]
            .iter()
            .take(LOOK_AHEAD)
            .any(|later| likeness(&later.words, &new[j].words) > score);
        if is_claimed && old.len() - i > new.len() - j {
            continue;
        }
        let both = [&old[i], &new[j]];
        let differences: Vec<_> =
            gaps(&common(&old[i].hashes, &new[j].hashes), both.map(|tokens| tokens.hashes.len()))
                .collect();
        let changed = [OLD, NEW].map(|side| {
            let runs = differences.iter().map(|gap| &both[side].ranges[gap[side].clone()]);
            runs.filter_map(|run| Some(run.first()?.start..run.last()?.end)).collect()
        });
        edits.push(Edit { keys: [gap[OLD].start + i, gap[NEW].start + j], changed });
        next = j + 1;
    }
    edits
}

fn tokens(comparison: &Comparison, section: &Compared, side: usize, key: usize) -> Tokens {
    let (key, names, structure) =
        (&section.keys[side][key], &comparison.names, comparison.language.structure());
    let line = &*section.lines[side][key.line as usize].text;
    let essence = if comparison.is_exact { line } else { (structure.essence)(line) };
    // A comment is one token to the lexicon, but its words can change one by one.
    let all = structure.lexicon.tokens(essence).flat_map(|token| {
        let is_comment = token.kind == TokenKind::Comment;
        token
            .text
            .split_terminator(move |c| is_comment && c == ' ')
            .map(move |text| (text, token.kind))
    });
    let mut mentions = names.mentions(side, key).iter().peekable();
    let mut found = Tokens::default();
    for (text, kind) in all.filter(|(text, _)| !text.is_empty()) {
        let start = offset_in(line, text);
        let token = match mentions
            .next_if(|mention| mention.start as usize == start)
            .map(|m| names.identity(side, m.name))
        {
            Some(Some(identity)) => hash(identity),
            _ => hash(text),
        };
        found.hashes.push(token);
        found.ranges.push(start..start + text.len());
        found.words.extend((kind != TokenKind::Punctuation).then_some(token));
        if found.hashes.len() > MOST_TOKENS {
            return Tokens::default();
        }
    }
    found.words.sort_unstable();
    found
}

/// The share of two sorted lists that is common to them.
fn likeness(a: &[u64], b: &[u64]) -> f32 {
    let (mut i, mut j, mut shared) = (0, 0, 0);
    while let (Some(x), Some(y)) = (a.get(i), b.get(j)) {
        shared += usize::from(x == y);
        (i, j) = (i + usize::from(x <= y), j + usize::from(y <= x));
    }
    2.0 * shared as f32 / (a.len() + b.len()).max(1) as f32
}
