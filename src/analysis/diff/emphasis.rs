//! Within a change: which removed line became which added one, and which tokens differ.

use std::ops::Range;

use super::{
    Compared, Comparison,
    sequences::{common, gaps},
};
use crate::{
    base::{
        Side, Sides,
        text::{Text, mix},
    },
    syntax::structure::TokenKind,
};

/// How many added lines are tried for each removed one.
const LOOK_AHEAD: usize = 8;

/// Lines are taken for versions of each other if this share of their words is common.
const LEAST_LIKENESS: f32 = 0.5;

/// A line with more tokens gets no emphasis.
const MOST_TOKENS: usize = 1000;

/// Two lines that are versions of each other.
pub(super) struct Edit {
    pub indices: Sides<usize>,
    /// The bytes that differ.
    pub changed: Sides<Vec<Range<usize>>>,
}

#[derive(Default)]
struct Tokens {
    hashes: Vec<u64>,
    ranges: Vec<Range<usize>>,
    /// The hashes of all but punctuation, sorted.
    words: Vec<u64>,
}

/// The edits among the instructions in `gap`, in order.
pub(super) fn edits(
    comparison: &Comparison,
    section: &Compared,
    gap: &Sides<Range<usize>>,
) -> Vec<Edit> {
    if gap.old.is_empty() || gap.new.is_empty() {
        return Vec::new();
    }
    let Sides { old, new } = Sides::each(|side| {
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
        let both = Sides { old: &old[i], new: &new[j] };
        let differences: Vec<_> = gaps(
            &common(&old[i].hashes, &new[j].hashes),
            Sides::each(|side| both[side].hashes.len()),
        )
        .collect();
        let changed = Sides::each(|side| {
            let runs = differences.iter().map(|gap| &both[side].ranges[gap[side].clone()]);
            runs.filter_map(|run| Some(run.first()?.start..run.last()?.end)).collect()
        });
        edits.push(Edit {
            indices: Sides { old: gap.old.start + i, new: gap.new.start + j },
            changed,
        });
        next = j + 1;
    }
    edits
}

fn tokens(comparison: &Comparison, section: &Compared, side: Side, index: usize) -> Tokens {
    let (body, partners, structure) =
        (&section.bodies[side], &comparison.partners, comparison.modules[side].structure());
    let (instruction, mut found) = (&body.instructions[index], Tokens::default());
    let line = &*body.line(instruction).text;
    let mut mentions = partners.names[side].mentions(instruction);
    for token in structure.lexicon().tokens(if comparison.rules.is_exact {
        line
    } else {
        structure.essence(line)
    }) {
        // A comment is one token to the lexicon, but its words can change one by one.
        let is_comment = token.kind == TokenKind::Comment;
        for text in token.text.split(|c| is_comment && c == ' ').filter(|text| !text.is_empty()) {
            let range = line.offset_of(text)..line.offset_of(text) + text.len();
            let own;
            (own, mentions) = mentions
                .split_at(mentions.partition_point(|mention| (mention.start as usize) < range.end));
            let identity = own.first().and_then(|mention| {
                Some((partners.identity(side, mention.name)?, mention.end as usize))
            });
            let hash = identity.map_or_else(
                || text.hashed(),
                |(identity, end)| mix(identity, line[end.min(range.end)..range.end].hashed()),
            );
            found.hashes.push(hash);
            found.ranges.push(range);
            found.words.extend((token.kind != TokenKind::Punctuation).then_some(hash));
            if found.hashes.len() > MOST_TOKENS {
                return Tokens::default();
            }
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
