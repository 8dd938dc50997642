//! Puts a graph's nodes in layers, and orders each layer so that few edges cross.
//!
//! An edge that spans several layers gets a *lane* in each, which takes up room as a node does. So
//! no edge passes through a block. Edges to one block share their lanes, or the dozens that go to a
//! landing pad would fill the picture.

use foldhash::HashMap;

use super::Edge;

/// How many times the layers are reordered, downwards and upwards in turn.
const SWEEPS: usize = 16;

/// The nodes come first, then the lanes.
pub(super) struct Layers {
    pub rows: Vec<Vec<usize>>,
    pub row_of: Vec<usize>,
    pub above: Vec<Vec<usize>>,
    pub below: Vec<Vec<usize>>,
    /// For each edge, the nodes and lanes from its start to its end.
    pub routes: Vec<Vec<usize>>,
}

/// Marks the edges that lead back to a block from which they were reached.
pub(super) fn mark_back_edges(nodes: usize, edges: &mut [Edge]) {
    let (_, back) = search(nodes, edges);
    back.into_iter().for_each(|index| edges[index].is_back = true);
}

/// A depth-first search: the nodes in reverse postorder, and the back edges.
fn search(nodes: usize, edges: &[Edge]) -> (Vec<usize>, Vec<usize>) {
    let mut leaving = vec![Vec::new(); nodes];
    edges.iter().enumerate().for_each(|(index, edge)| leaving[edge.from].push(index));
    let (mut is_seen, mut is_open) = (vec![false; nodes], vec![false; nodes]);
    let (mut order, mut back) = (Vec::new(), Vec::new());
    for root in 0..nodes {
        let mut stack = Vec::from_iter((!is_seen[root]).then_some(root));
        while let Some(&node) = stack.last() {
            (is_seen[node], is_open[node]) = (true, true);
            // The last branch is followed first, so that the first comes first in the order.
            match leaving[node].pop().map(|index| (index, edges[index].to)) {
                Some((index, to)) if is_open[to] => back.push(index),
                Some((_, to)) => stack.extend((!is_seen[to]).then_some(to)),
                None => {
                    is_open[node] = false;
                    order.extend(stack.pop());
                }
            }
        }
    }
    order.reverse();
    (order, back)
}

impl Layers {
    /// Returns `None` if that would take more than `most` steps along the edges.
    pub fn new(nodes: usize, edges: &[Edge], most: usize) -> Option<Self> {
        let (order, _) = search(nodes, edges);
        let mut targets = vec![Vec::new(); nodes];
        edges.iter().filter(|edge| !edge.is_back).for_each(|edge| targets[edge.from].push(edge.to));
        let mut row_of = vec![0usize; nodes];
        for node in &order {
            for target in &targets[*node] {
                row_of[*target] = row_of[*target].max(row_of[*node] + 1);
            }
        }
        if edges.iter().map(|edge| row_of[edge.from].abs_diff(row_of[edge.to])).sum::<usize>()
            > most
        {
            return None;
        }

        let mut lanes = HashMap::default();
        let mut route = |edge: &Edge| {
            let (from, to) = (row_of[edge.from], row_of[edge.to]);
            let between = (1..from.abs_diff(to))
                .map(|step| if edge.is_back { from - step } else { from + step });
            let lane = |row| {
                *lanes.entry((edge.to, row)).or_insert_with(|| {
                    row_of.push(row);
                    row_of.len() - 1
                })
            };
            [edge.from].into_iter().chain(between.map(lane)).chain([edge.to]).collect::<Vec<_>>()
        };
        let routes: Vec<_> = edges.iter().map(&mut route).collect();

        let (mut above, mut below) =
            (vec![Vec::new(); row_of.len()], vec![Vec::new(); row_of.len()]);
        let mut seen = foldhash::HashSet::default();
        for step in
            routes.iter().flat_map(|route| route.windows(2)).filter(|step| step[0] != step[1])
        {
            let (upper, lower) = if row_of[step[0]] < row_of[step[1]] {
                (step[0], step[1])
            } else {
                (step[1], step[0])
            };
            if seen.insert((upper, lower)) {
                below[upper].push(lower);
                above[lower].push(upper);
            }
        }
        let rows = vec![Vec::new(); row_of.iter().max().map_or(0, |last| last + 1)];
        let mut layers = Self { rows, row_of, above, below, routes };
        layers.fill(nodes);
        layers.untangle();
        Some(layers)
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
            row.iter().enumerate().for_each(|(index, item)| place[*item] = index)
        };
        self.rows.iter().for_each(|row| renumber(row, &mut place));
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
                movable.sort_by_cached_key(|item| {
                    1000 * neighbours[*item].iter().map(|other| place[*other]).sum::<usize>()
                        / neighbours[*item].len()
                });
                row.iter_mut()
                    .filter(|item| !neighbours[**item].is_empty())
                    .zip(movable)
                    .for_each(|(slot, item)| *slot = item);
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
        for row in &self.rows {
            // The lower ends of the edges so far, sorted.
            let mut ends: Vec<usize> = Vec::new();
            for item in row {
                let own = self.below[*item].iter().map(|lower| place[*lower]);
                crossings += own
                    .clone()
                    .map(|end| ends.len() - ends.partition_point(|other| *other <= end))
                    .sum::<usize>();
                across += own.clone().map(|end| end.abs_diff(place[*item])).sum::<usize>();
                own.for_each(|end| ends.insert(ends.partition_point(|other| *other <= end), end));
            }
        }
        (crossings, across)
    }
}
