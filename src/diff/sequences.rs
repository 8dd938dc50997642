//! Aligns two lists of hashes, with `imara-diff`.

use std::ops::Range;

use foldhash::HashMap;
use imara_diff::{Algorithm, Diff, Token};

/// Indices into the old list and the new, in order.
pub(super) type Pairs = Vec<[u32; 2]>;

/// Up to this many items a side, the result is the best there is.
const MOST_FOR_MINIMAL: usize = 1000;

/// `imara-diff` takes quadratic time on lists with few distinct items, so it gets at most this
/// many a side.
const WINDOW: usize = 3000;

/// The items that are common to both lists.
pub(super) fn common(old: &[u64], new: &[u64]) -> Pairs {
    let is_same = |(old, new): &(&u64, &u64)| old == new;
    let head = old.iter().zip(new).take_while(is_same).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_same).count();
    let middles = [old, new].map(|items| &items[head..items.len() - tail]);
    let anchors = if middles.iter().any(|items| items.len() > WINDOW) {
        anchors(middles)
    } else {
        Vec::new()
    };

    let mut pairs: Pairs = (0..head as u32).map(|index| [index; 2]).collect();
    for (index, gap) in gaps(&anchors, middles.map(<[u64]>::len)).enumerate() {
        by_windows([old, new], gap.map(|range| head + range.start..head + range.end), &mut pairs);
        pairs.extend(anchors.get(index).map(|anchor| anchor.map(|index| index + head as u32)));
    }
    pairs.extend((0..tail).map(|index| middles.map(|items| (head + items.len() + index) as u32)));
    pairs
}

/// The longest ordered run of the items that each list has just once.
fn anchors(lists: [&[u64]; 2]) -> Pairs {
    let mut places = HashMap::<u64, [(u32, u32); 2]>::default();
    for (side, list) in lists.iter().enumerate() {
        for (index, item) in (0..).zip(*list) {
            let place = &mut places.entry(*item).or_default()[side];
            *place = (place.0 + 1, index);
        }
    }
    // The last pair of the best run of each length, and for each pair the one before it.
    let (mut ends, mut links) = (Vec::<usize>::new(), Vec::<([u32; 2], Option<usize>)>::new());
    for item in lists[0] {
        let [(1, old), (1, new)] = places[item] else { continue };
        let length = ends.partition_point(|end| links[*end].0[1] < new);
        links.push(([old, new], ends[..length].last().copied()));
        match ends.get_mut(length) {
            Some(end) => *end = links.len() - 1,
            None => ends.push(links.len() - 1),
        }
    }
    let backwards = std::iter::successors(ends.last().copied(), |link| links[*link].1);
    let mut run: Pairs = backwards.map(|link| links[link].0).collect();
    run.reverse();
    run
}

/// Aligns the `rest` of the lists. Only the first half of a window is trusted, unless it is the last.
fn by_windows(lists: [&[u64]; 2], mut rest: [Range<usize>; 2], pairs: &mut Pairs) {
    while !rest.iter().any(Range::is_empty) {
        let windows =
            [0, 1].map(|side| &lists[side][rest[side].clone()][..rest[side].len().min(WINDOW)]);
        let mut found = myers(windows);
        let is_last = rest.iter().all(|range| range.len() <= WINDOW);
        if !is_last {
            found.retain(|pair| pair[0].min(pair[1]) < WINDOW as u32 / 2);
        }
        pairs.extend(
            found.iter().map(|pair| [0, 1].map(|side| pair[side] + rest[side].start as u32)),
        );
        if is_last {
            return;
        }
        let ends = found.last().map_or([0; 2], |pair| pair.map(|index| index as usize + 1));
        let is_stuck = ends.iter().all(|end| *end < WINDOW / 4);
        for (range, end) in rest.iter_mut().zip(ends) {
            range.start += if is_stuck && range.len() > WINDOW { WINDOW / 2 } else { end };
        }
    }
}

fn myers(lists: [&[u64]; 2]) -> Pairs {
    let mut ids = HashMap::default();
    let mut intern = |item: &u64| {
        let next = Token(ids.len() as u32);
        *ids.entry(*item).or_insert(next)
    };
    let [old, new] = lists.map(|items| items.iter().map(&mut intern).collect::<Vec<_>>());
    let is_short = old.len().max(new.len()) <= MOST_FOR_MINIMAL;
    let mut diff = Diff::default();
    diff.compute_with(
        if is_short { Algorithm::MyersMinimal } else { Algorithm::Myers },
        &old,
        &new,
        ids.len() as u32,
    );
    let old_kept = (0..old.len() as u32).filter(|index| !diff.is_removed(*index));
    let new_kept = (0..new.len() as u32).filter(|index| !diff.is_added(*index));
    old_kept.zip(new_kept).map(Into::into).collect()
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
            assert!(pairs.iter().all(|[i, j]| old[*i as usize] == new[*j as usize]));
            assert!(pairs.windows(2).all(|two| two[0][0] < two[1][0] && two[0][1] < two[1][1]));
            // With no anchors, a window may settle for less than the best.
            assert!(pairs.len() >= if distinct == 7 { kept * 9 / 10 } else { kept });
        }
    }
}
