//! Gives each node and lane of a layered graph its place, in pixels.

use super::layers::{Layers, Style};

const MARGIN: f32 = 12.0;
const BETWEEN_NODES: f32 = 28.0;
const BESIDE_LANE: f32 = 16.0;
const BETWEEN_TRACKS: f32 = 6.0;
const ROUNDS: usize = 40;

/// A picture that scrolls opens at its left, so the entry starts no further across than this.
const FURTHEST_ENTRY: f32 = 420.0;

#[derive(Clone, Copy, Default)]
pub(crate) struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn centre(self) -> f32 {
        self.x + self.width / 2.0
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }
}

pub(crate) struct Layout {
    /// For each node, each lane and each track.
    pub rects: Vec<Rect>,
    /// The top and the bottom of each row. Edges bend only between rows.
    pub rows: Vec<(f32, f32)>,
    pub width: f32,
    pub height: f32,
}

impl Layout {
    /// `sizes` has the width and the height of each node.
    pub fn new(layers: &Layers, sizes: &[(f32, f32)], top: f32) -> Self {
        let size = |item: usize| sizes.get(item).copied().unwrap_or_default();
        let mut centres = centres(layers, sizes);
        if let (Style::Control, Some(top)) = (layers.style, layers.rows.first()) {
            let left = |item: usize| centres[item] - size(item).0 / 2.0;
            let margin = (0..centres.len()).map(left).fold(f32::INFINITY, f32::min);
            let excess = (left(0) - margin - FURTHEST_ENTRY).clamp(0.0, left(top[0]) - margin);
            for item in top {
                centres[*item] -= excess;
            }
        }
        let left = |item: usize| centres[item] - size(item).0 / 2.0;
        let shift = MARGIN - (0..centres.len()).map(left).fold(f32::INFINITY, f32::min);

        let (mut rects, mut rows) = (vec![Rect::default(); centres.len()], Vec::new());
        let (mut y, gap) = (top + MARGIN, if layers.style == Style::Control { 34.0 } else { 20.0 });
        for (index, row) in layers.rows.iter().enumerate() {
            // A long way across needs room to be steep enough to follow.
            let across = |item: &usize| {
                layers.above[*item]
                    .iter()
                    .map(|upper| (centres[*upper] - centres[*item]).abs())
                    .fold(0.0, f32::max)
            };
            y += if index > 0 {
                (gap + row.iter().map(across).fold(0.0, f32::max) * 0.09).min(170.0).round()
            } else {
                0.0
            };
            for item in row {
                rects[*item] = Rect {
                    x: (left(*item) + shift).round(),
                    y,
                    width: size(*item).0,
                    height: size(*item).1,
                };
            }
            let bottom = row.iter().map(|item| rects[*item].bottom()).fold(y, f32::max);
            rows.push((y, bottom));
            y = bottom;
        }
        let right =
            |rects: &[Rect]| rects.iter().map(|rect| rect.x + rect.width).fold(0.0, f32::max);
        let first_track = right(&rects) + BESIDE_LANE;
        for column in columns(layers) {
            rects.push(Rect { x: first_track + column as f32 * BETWEEN_TRACKS, ..Rect::default() });
        }
        let width = right(&rects) + MARGIN;
        Self { rects, rows, width, height: y + MARGIN }
    }
}

/// A column for each track. Those that end first are nearest, so tracks that nest do not cross.
fn columns(layers: &Layers) -> Vec<usize> {
    let mut order: Vec<(u64, u64)> =
        (0..).zip(&layers.tracks).map(|(index, rows)| (rows.end as u64, index)).collect();
    order.sort_unstable();
    // The last row and the column of the tracks so far that no later one is further out than.
    let (mut columns, mut skyline) = (vec![0; order.len()], Vec::<(usize, usize)>::new());
    for (_, index) in order {
        let rows = &layers.tracks[index as usize];
        let column = skyline
            .get(skyline.partition_point(|(end, _)| *end < rows.start))
            .map_or(0, |(_, column)| column + 1);
        while skyline.pop_if(|(_, other)| *other <= column).is_some() {}
        skyline.push((rows.end, column));
        columns[index as usize] = column;
    }
    columns
}

/// Draws each item towards its neighbours, a row at a time, as far as those beside it allow.
fn centres(layers: &Layers, sizes: &[(f32, f32)]) -> Vec<f32> {
    let is_lane = |item: usize| item >= sizes.len();
    let distance = |pair: &[usize]| {
        let widths: f32 = pair.iter().filter_map(|item| sizes.get(*item)).map(|size| size.0).sum();
        widths / 2.0
            + if pair.iter().any(|item| is_lane(*item)) { BESIDE_LANE } else { BETWEEN_NODES }
    };
    // The least distance of each item from the first of its row.
    let offsets = layers.rows.iter().map(|row| {
        let later = row.windows(2).scan(0.0, |offset, pair| {
            *offset += distance(pair);
            Some(*offset)
        });
        [0.0].into_iter().chain(later).collect::<Vec<f32>>()
    });
    let offsets: Vec<_> = offsets.collect();

    let mut centres = vec![0.0f32; layers.row_of.len()];
    for round in 0..ROUNDS {
        let count = layers.rows.len();
        for index in (0..count).map(|index| if round % 2 == 0 { index } else { count - 1 - index })
        {
            let pull = |item: usize| {
                let (mut sum, mut total) = (centres[item] * 0.01, 0.01);
                for other in layers.above[item].iter().chain(&layers.below[item]) {
                    // Lanes hold on to each other, which keeps long edges straight. In later
                    // rounds, so do items that are nearly in line, until they are.
                    let strength =
                        [2.0, 1.0, 8.0][usize::from(is_lane(item)) + usize::from(is_lane(*other))];
                    let apart = if round < ROUNDS / 4 {
                        1.0
                    } else {
                        1.0 + (centres[*other] - centres[item]).abs() / 4.0
                    };
                    (sum, total) =
                        (sum + centres[*other] * strength / apart, total + strength / apart);
                }
                (sum / total, total)
            };
            let (row, offsets) = (&layers.rows[index], &offsets[index]);
            let wishes = row
                .iter()
                .zip(offsets)
                .map(|(item, offset)| (pull(*item).0 - offset, pull(*item).1));
            for ((item, offset), place) in row.iter().zip(offsets).zip(ascending(wishes)) {
                centres[*item] = place + offset;
            }
        }
    }

    // What is left of a wobble goes, where there is room.
    for row in &layers.rows {
        for (index, item) in row.iter().enumerate() {
            let Some(upper) =
                layers.above[*item].iter().find(|upper| is_lane(**upper) == is_lane(*item))
            else {
                continue;
            };
            let (aim, reach) = (centres[*upper], if is_lane(*item) { 60.0 } else { 12.0 });
            let clears = |other: &usize, side: f32| {
                side * (centres[*other] - aim) >= distance(&[*item, *other]) - 4.0
            };
            let is_free = row[..index].last().is_none_or(|left| clears(left, -1.0))
                && row.get(index + 1).is_none_or(|right| clears(right, 1.0));
            if is_free && (aim - centres[*item]).abs() <= reach {
                centres[*item] = aim;
            }
        }
    }
    centres
}

/// The ascending values that are closest to the weighted `wishes`: neighbours that would be out
/// of order move as one, to their mean.
fn ascending(wishes: impl Iterator<Item = (f32, f32)>) -> Vec<f32> {
    let mut pools: Vec<(f32, f32, usize)> = Vec::new();
    for (mut value, mut weight) in wishes {
        let mut count = 1;
        while let Some((other, its_weight, its_count)) = pools.pop_if(|last| last.0 > value) {
            value = (value * weight + other * its_weight) / (weight + its_weight);
            (weight, count) = (weight + its_weight, count + its_count);
        }
        pools.push((value, weight, count));
    }
    pools.into_iter().flat_map(|(value, _, count)| std::iter::repeat_n(value, count)).collect()
}
