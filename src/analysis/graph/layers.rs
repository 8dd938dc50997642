//! Puts a graph's nodes in layers, and orders each layer so that few edges cross.
//!
//! An edge that spans several layers gets a *lane* in each, which takes up room as a node does. So
//! no edge passes through a block. Edges to one block share their lanes, or the dozens that go to a
//! landing pad would fill the picture. Where even that would take too many lanes, long edges go
//! round the side, each on a *track*.

use std::ops::Range;

use super::{Link, Loops, pair_key};
use crate::base::text::Table;

/// How many times the layers are reordered, downwards and upwards in turn.
const SWEEPS: usize = 16;

/// Past either of these, edges that span more than a few rows get tracks. Lanes could otherwise
/// grow with the square of the graph.
const MOST_LANES: usize = 30_000;
const MOST_STEPS: usize = 500_000;
const FEW_ROWS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// A block is as high as it can be, but below any loop that it exits, and edges to one block share their lanes.
    Control,
    /// A constant is just above its first use, and the uses of one value share their lanes.
    Dataflow,
}

/// The nodes come first, then the lanes, then the tracks.
pub(crate) struct Layers {
    pub style: Style,
    pub rows: Vec<Vec<usize>>,
    pub row_of: Vec<usize>,
    pub above: Vec<Vec<usize>>,
    pub below: Vec<Vec<usize>>,
    /// For each edge, the nodes and lanes from its start to its end.
    pub routes: Vec<Vec<usize>>,
    /// The rows that each track runs past.
    pub tracks: Vec<Range<usize>>,
}

impl Layers {
    /// `order` has each node before those that its forward edges lead to.
    pub fn new(order: &[usize], edges: &[Link], style: Style) -> Self {
        let nodes = order.len();
        let owner = |edge: &Link| if style == Style::Control { edge.to } else { edge.from };
        let mut targets = vec![Vec::new(); nodes];
        for edge in edges.iter().filter(|edge| !edge.is_back) {
            targets[edge.from].push(edge.to);
        }
        let mut row_of = vec![0usize; nodes];
        for node in order {
            for target in &targets[*node] {
                row_of[*target] = row_of[*target].max(row_of[*node] + 1);
            }
        }
        if style == Style::Dataflow {
            let mut sources = vec![0; nodes];
            for target in targets.iter().flatten() {
                sources[*target] += 1;
            }
            for node in order.iter().rev().filter(|node| sources[**node] <= targets[**node].len()) {
                let first_use = targets[*node].iter().map(|target| row_of[*target]).min();
                row_of[*node] = first_use.map_or(row_of[*node], |row| row - 1);
            }
        } else if let Some(rows) = Loops::find(order, edges).rows(edges) {
            row_of = rows;
        }
        let spans: Vec<_> =
            edges.iter().map(|edge| row_of[edge.from].abs_diff(row_of[edge.to])).collect();
        let mut longest = vec![0; nodes];
        for (edge, span) in edges.iter().zip(&spans) {
            longest[owner(edge)] = longest[owner(edge)].max(*span);
        }
        let has_tracks =
            longest.iter().sum::<usize>() > MOST_LANES || spans.iter().sum::<usize>() > MOST_STEPS;

        let (mut routes, mut lanes) = (vec![Vec::new(); edges.len()], Table::default());
        for ((edge, span), route) in edges.iter().zip(spans).zip(&mut routes) {
            if has_tracks && span > FEW_ROWS {
                continue;
            }
            route.push(edge.from);
            for step in 1..span {
                let row =
                    if edge.is_back { row_of[edge.from] - step } else { row_of[edge.from] + step };
                let lane = *lanes.entry(pair_key(owner(edge), row)).or_insert(row_of.len() as u32)
                    as usize;
                row_of.extend((lane == row_of.len()).then_some(row));
                route.push(lane);
            }
            route.push(edge.to);
        }

        let (mut above, mut below) =
            (vec![Vec::new(); row_of.len()], vec![Vec::new(); row_of.len()]);
        let mut seen = Table::default();
        for step in
            routes.iter().flat_map(|route| route.windows(2)).filter(|step| step[0] != step[1])
        {
            let (upper, lower) = if row_of[step[0]] < row_of[step[1]] {
                (step[0], step[1])
            } else {
                (step[1], step[0])
            };
            if seen.insert(pair_key(upper, lower), 0).is_none() {
                below[upper].push(lower);
                above[lower].push(upper);
            }
        }
        let rows = vec![Vec::new(); row_of.iter().max().map_or(0, |last| last + 1)];
        let mut layers = Self { style, rows, row_of, above, below, routes, tracks: Vec::new() };
        layers.fill(nodes);
        layers.untangle();
        layers.lay_tracks(nodes, edges);
        layers
    }

    /// Routes the edges that are left. Those of one block share a track, at whichever end has more.
    fn lay_tracks(&mut self, nodes: usize, edges: &[Link]) {
        let (mut counts, mut tracks) = (vec![[0; 2]; nodes], Table::default());
        for (edge, _) in edges.iter().zip(&self.routes).filter(|(_, route)| route.is_empty()) {
            counts[edge.from][0] += 1;
            counts[edge.to][1] += 1;
        }
        for (edge, route) in
            edges.iter().zip(&mut self.routes).filter(|(_, route)| route.is_empty())
        {
            let is_by_source = counts[edge.from][0] > counts[edge.to][1];
            let key = pair_key(
                if is_by_source { edge.from } else { edge.to },
                usize::from(is_by_source) * 2 + usize::from(edge.is_back),
            );
            let (from, to) = (self.row_of[edge.from], self.row_of[edge.to]);
            let index = *tracks.entry(key).or_insert(self.tracks.len() as u32) as usize;
            self.tracks.resize(self.tracks.len().max(index + 1), from..from);
            let rows = &mut self.tracks[index];
            *rows = rows.start.min(from).min(to)..rows.end.max(from).max(to);
            *route = vec![edge.from, self.row_of.len() + index, edge.to];
        }
    }

    pub fn is_track(&self, item: usize) -> bool {
        item >= self.row_of.len()
    }

    /// Starts from the order of a depth-first walk, which has no crossings if the graph is a tree.
    fn fill(&mut self, nodes: usize) {
        let mut is_placed = vec![false; self.row_of.len()];
        let mut stack: Vec<_> = (0..nodes).rev().collect();
        while let Some(item) = stack.pop() {
            if !std::mem::replace(&mut is_placed[item], true) {
                self.rows[self.row_of[item]].push(item);
                stack.extend(self.below[item].iter().rev());
            }
        }
    }

    /// Sorts each row by the mean place of its neighbours in the row before, and keeps the best result.
    fn untangle(&mut self) {
        let mut place = vec![0; self.row_of.len()];
        let renumber = |row: &[usize], place: &mut [usize]| {
            for (index, item) in row.iter().enumerate() {
                place[*item] = index;
            }
        };
        for row in &self.rows {
            renumber(row, &mut place);
        }
        let mut best = (self.cost(&place), self.rows.clone());
        for sweep in 0..SWEEPS {
            let (count, is_down) = (self.rows.len(), sweep % 2 == 0);
            for index in (0..count).map(|index| if is_down { index } else { count - 1 - index }) {
                let neighbours = if is_down { &self.above } else { &self.below };
                let row = &mut self.rows[index];
                // An item with no neighbours there keeps its place.
                let mut movable: Vec<_> =
                    row.iter().copied().filter(|item| !neighbours[*item].is_empty()).collect();
                // Ties go the other way on some sweeps, which gets out of a rut.
                if sweep % 4 >= 2 {
                    movable.reverse();
                }
                let mean = |item: usize| {
                    1000 * neighbours[item].iter().map(|other| place[*other]).sum::<usize>()
                        / neighbours[item].len()
                };
                let mut sorted: Vec<(u64, u64)> =
                    (0..).zip(&movable).map(|(at, item)| (mean(*item) as u64, at)).collect();
                sorted.sort_unstable();
                for (slot, (_, at)) in
                    row.iter_mut().filter(|item| !neighbours[**item].is_empty()).zip(sorted)
                {
                    *slot = movable[at as usize];
                }
                renumber(row, &mut place);
            }
            let cost = self.cost(&place);
            if cost < best.0 {
                best = (cost, self.rows.clone());
            }
        }
        self.rows = best.1;
    }

    /// How many edges cross, and then how far they go across.
    fn cost(&self, place: &[usize]) -> (usize, usize) {
        let (mut crossings, mut across) = (0, 0);
        for [row, next] in self.rows.array_windows() {
            // A Fenwick tree of the lower ends of the edges so far, from the right.
            let mut ends = vec![0; next.len() + 1];
            for item in row {
                for lower in &self.below[*item] {
                    across += place[*lower].abs_diff(place[*item]);
                    let mut at = next.len() - place[*lower] - 1;
                    while at > 0 {
                        crossings += ends[at];
                        at &= at - 1;
                    }
                }
                for lower in &self.below[*item] {
                    let mut at = next.len() - place[*lower];
                    while at < ends.len() {
                        ends[at] += 1;
                        at += at.isolate_lowest_one();
                    }
                }
            }
        }
        (crossings, across)
    }
}
