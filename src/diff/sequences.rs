//! The longest common subsequence of two lists of hashes, from `imara-diff`.

use std::ops::Range;

use foldhash::HashMap;
use imara_diff::{Algorithm, Diff, Token};

/// Up to this many items, the result is the best there is. Past it, heuristics keep unrelated
/// inputs from taking quadratic time.
const MOST_FOR_MINIMAL: usize = 2000;

/// The indices of the items that are common to both, in order.
pub(super) fn common(old: &[u64], new: &[u64]) -> Vec<[u32; 2]> {
    let is_same = |(old, new): &(&u64, &u64)| old == new;
    let head = old.iter().zip(new).take_while(is_same).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_same).count();
    let ends = [old, new].map(|items| (items.len() - tail) as u32);
    let mut pairs: Vec<_> = (0..head as u32).map(|index| [index; 2]).collect();

    if ends.iter().all(|end| *end > head as u32) {
        let mut ids = HashMap::default();
        let mut intern = |item: &u64| {
            let next = Token(ids.len() as u32);
            *ids.entry(*item).or_insert(next)
        };
        let [old, new] = [old, new].map(|items| {
            items[head..items.len() - tail].iter().map(&mut intern).collect::<Vec<_>>()
        });
        let is_short = old.len() + new.len() <= MOST_FOR_MINIMAL;
        let mut diff = Diff::default();
        diff.compute_with(
            if is_short { Algorithm::MyersMinimal } else { Algorithm::Myers },
            &old,
            &new,
            ids.len() as u32,
        );
        let old_kept = (0..old.len() as u32).filter(|index| !diff.is_removed(*index));
        let new_kept = (0..new.len() as u32).filter(|index| !diff.is_added(*index));
        pairs.extend(
            old_kept.zip(new_kept).map(|(old, new)| [old + head as u32, new + head as u32]),
        );
    }
    pairs.extend((0..tail as u32).map(|index| ends.map(|end| end + index)));
    pairs
}

/// What lies before each of the `pairs`, and then after the last, in lists of these `lengths`.
pub(super) fn gaps(
    pairs: &[[u32; 2]],
    lengths: [usize; 2],
) -> impl Iterator<Item = [Range<usize>; 2]> {
    let mut starts = [0; 2];
    pairs.iter().map(|pair| pair.map(|index| index as usize)).chain([lengths]).map(move |ends| {
        let gap = [starts[0]..ends[0], starts[1]..ends[1]];
        starts = ends.map(|end| end + 1);
        gap
    })
}
