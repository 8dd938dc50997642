//! Aligns two lists of hashes, with `imara-diff`.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, Token};

use crate::base::{Side, Sides, text::Table};

/// Indices into the old list and the new, in order.
pub(super) type Pairs = Vec<Sides<u32>>;

/// Up to this many items a side, the result is the best there is.
const MOST_FOR_MINIMAL: usize = 1000;

/// `imara-diff` takes quadratic time on lists with few distinct items, so it gets at most this
/// many a side.
const WINDOW: usize = 3000;

/// The items that are common to both lists.
pub(crate) fn common(old: &[u64], new: &[u64]) -> Pairs {
    let is_same = |(old, new): &(&u64, &u64)| old == new;
    let head = old.iter().zip(new).take_while(is_same).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_same).count();
    let lists = Sides { old, new };
    let middles = Sides::each(|side| &lists[side][head..lists[side].len() - tail]);
    let anchors = if middles.old.len().max(middles.new.len()) > WINDOW {
        anchors(middles)
    } else {
        Vec::new()
    };

    let mut pairs: Pairs = (0..head as u32).map(|index| Sides { old: index, new: index }).collect();
    for (index, gap) in gaps(&anchors, Sides::each(|side| middles[side].len())).enumerate() {
        by_windows(
            lists,
            Sides::each(|side| head + gap[side].start..head + gap[side].end),
            &mut pairs,
        );
        pairs.extend(
            anchors.get(index).map(|anchor| Sides::each(|side| anchor[side] + head as u32)),
        );
    }
    for from_end in (1..=tail).rev() {
        pairs.push(Sides::each(|side| (lists[side].len() - from_end) as u32));
    }
    pairs
}

/// The items that each list has just once, in the order of the old one.
pub(super) fn unique_pairs(old: &[u64], new: &[u64]) -> Pairs {
    const SEVERAL: u32 = u32::MAX;
    let [in_old, in_new] = [old, new].map(|list| {
        let mut places = Table::default();
        places.reserve(list.len());
        for (index, item) in (0..).zip(list) {
            let place = places.entry(*item).or_insert(index);
            *place = if *place == index { index } else { SEVERAL };
        }
        places
    });
    let mut pairs = Vec::new();
    for (index, item) in (0..).zip(old) {
        if let Some(&other) =
            in_new.get(item).filter(|other| **other != SEVERAL && in_old[item] == index)
        {
            pairs.push(Sides { old: index, new: other });
        }
    }
    pairs
}

/// The longest ordered run of the items that each list has just once.
fn anchors(lists: Sides<&[u64]>) -> Pairs {
    let unique = unique_pairs(lists.old, lists.new);
    // The last pair of the best run of each length, and for each pair the one before it.
    let (mut ends, mut links) = (Vec::<usize>::new(), Vec::new());
    for (index, pair) in unique.iter().enumerate() {
        let length = ends.partition_point(|end| unique[*end].new < pair.new);
        links.push(ends[..length].last().copied());
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let mut run: Pairs = std::iter::successors(ends.last().copied(), |index| links[*index])
        .map(|index| unique[index])
        .collect();
    run.reverse();
    run
}

/// Aligns the `rest` of the lists. Only the first half of a window is trusted, unless it is the last.
fn by_windows(lists: Sides<&[u64]>, mut rest: Sides<Range<usize>>, pairs: &mut Pairs) {
    while !rest.old.is_empty() && !rest.new.is_empty() {
        let mut found = myers(Sides::each(|side| {
            &lists[side][rest[side].clone()][..rest[side].len().min(WINDOW)]
        }));
        let is_last = rest.old.len().max(rest.new.len()) <= WINDOW;
        if !is_last {
            found
                .truncate(found.partition_point(|pair| pair.old.min(pair.new) < WINDOW as u32 / 2));
        }
        for pair in &found {
            pairs.push(Sides::each(|side| pair[side] + rest[side].start as u32));
        }
        if is_last {
            return;
        }
        let ends = Sides::each(|side| found.last().map_or(0, |pair| pair[side] as usize + 1));
        let is_stuck = ends.old.max(ends.new) < WINDOW / 4;
        for side in Side::BOTH {
            rest[side].start +=
                if is_stuck && rest[side].len() > WINDOW { WINDOW / 2 } else { ends[side] };
        }
    }
}

fn myers(lists: Sides<&[u64]>) -> Pairs {
    let mut ids = Table::default();
    ids.reserve(lists.old.len());
    let Sides { old, new } = Sides::each(|side| {
        let intern = |item: &u64| {
            let next = ids.len() as u32;
            Token(*ids.entry(*item).or_insert(next))
        };
        lists[side].iter().map(intern).collect::<Vec<_>>()
    });
    let algorithm = if old.len().max(new.len()) <= MOST_FOR_MINIMAL {
        Algorithm::MyersMinimal
    } else {
        Algorithm::Myers
    };
    let mut diff = Diff::default();
    diff.compute_with(algorithm, &old, &new, ids.len() as u32);
    let old_kept = (0..old.len() as u32).filter(|index| !diff.is_removed(*index));
    let new_kept = (0..new.len() as u32).filter(|index| !diff.is_added(*index));
    old_kept.zip(new_kept).map(|(old, new)| Sides { old, new }).collect()
}

/// What lies before each of the `pairs`, and then after the last, in lists of these `lengths`.
pub(super) fn gaps(
    pairs: &[Sides<u32>],
    lengths: Sides<usize>,
) -> impl Iterator<Item = Sides<Range<usize>>> {
    (0..=pairs.len()).map(move |index| {
        Sides::each(|side| {
            let start = pairs[..index].last().map_or(0, |pair| pair[side] as usize + 1);
            start..pairs.get(index).map_or(lengths[side], |pair| pair[side] as usize)
        })
    })
}

#[cfg(test)]
mod tests {
    use super::common;

    #[test]
    fn long_lists_are_aligned_in_order_with_or_without_anchors() {
        for distinct in [7, u64::MAX] {
            let old: Vec<_> =
                (0..20_000u64).map(|index| (index * index + index / 3) % distinct).collect();
            let mut new: Vec<_> = (0..)
                .zip(&old)
                .filter(|(index, _)| index % 100 != 5)
                .map(|(_, item)| *item)
                .collect();
            let kept = new.len();
            new.splice(9000..9000, [u64::MAX; 500]);
            let pairs = common(&old, &new);
            assert!(pairs.iter().all(|pair| old[pair.old as usize] == new[pair.new as usize]));
            assert!(pairs.windows(2).all(|two| two[0].old < two[1].old && two[0].new < two[1].new));
            // With no anchors, a window may settle for less than the best.
            assert!(pairs.len() >= if distinct == 7 { kept * 9 / 10 } else { kept });
        }
    }
}
