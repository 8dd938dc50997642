//! The nest of a graph's loops.

use super::Link;

/// A loop goes by its header.
pub(crate) struct Loops {
    /// For each node, the innermost loop that it is in. That of a header is its own.
    innermost: Vec<Option<usize>>,
    /// For each header, the loop around its own.
    outer: Vec<Option<usize>>,
    /// For each node, how many loops it is in.
    pub depths: Vec<usize>,
}

impl Loops {
    /// `order` has each node before those that its forward edges lead to.
    pub fn find(order: &[usize], edges: &[Link]) -> Self {
        let count = order.len();
        let (mut sources, mut latches) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        for edge in edges {
            let lists = if edge.is_back { &mut latches } else { &mut sources };
            lists[edge.to].push(edge.from);
        }
        let mut places = vec![0; count];
        for (place, node) in order.iter().enumerate() {
            places[*node] = place;
        }
        let mut loops =
            Self { innermost: vec![None; count], outer: vec![None; count], depths: vec![0; count] };
        // Inner loops come first, and each then stands for all its nodes.
        let mut owners: Vec<_> = (0..count).collect();
        for &header in order.iter().rev().filter(|node| !latches[**node].is_empty()) {
            loops.innermost[header] = Some(header);
            let mut stack = latches[header].clone();
            while let Some(mut node) = stack.pop() {
                while owners[node] != node {
                    owners[node] = owners[owners[node]];
                    node = owners[node];
                }
                // A second way into a loop leads back to before its header.
                if places[node] > places[header] {
                    owners[node] = header;
                    let is_header = loops.innermost[node].is_some();
                    *if is_header { &mut loops.outer[node] } else { &mut loops.innermost[node] } =
                        Some(header);
                    stack.extend(&sources[node]);
                }
            }
        }
        for &node in order {
            loops.depths[node] = match loops.innermost[node] {
                Some(header) if header == node => {
                    1 + loops.outer[node].map_or(0, |outer| loops.depths[outer])
                }
                own => own.map_or(0, |header| loops.depths[header]),
            };
        }
        loops
    }

    pub fn is_header(&self, node: usize) -> bool {
        self.innermost[node] == Some(node)
    }

    /// The outermost loop that an edge leaves.
    pub(super) fn left_by(&self, edge: &Link) -> Option<usize> {
        /// Keeps the search short in a nest that no program has.
        const MOST_STEPS: usize = 64;
        let depth = |own: Option<usize>| own.map_or(0, |header| self.depths[header]);
        let (mut from, mut to, mut left) =
            (self.innermost[edge.from], self.innermost[edge.to], None);
        for _ in 0..MOST_STEPS {
            if from == to {
                return left;
            } else if depth(from) >= depth(to) {
                (left, from) = (from, self.outer[from?]);
            } else {
                to = self.outer[to?];
            }
        }
        None
    }

    /// A row for each node, such that what a loop exits to lies below all of it. There may be none,
    /// if loops have several entries.
    pub(super) fn rows(&self, edges: &[Link]) -> Option<Vec<usize>> {
        // After the nodes comes the end of each loop, which takes no row.
        let count = self.depths.len();
        let (mut targets, mut waiting) = (vec![Vec::new(); 2 * count], vec![0; 2 * count]);
        for edge in edges {
            let to = if edge.is_back { count + edge.to } else { edge.to };
            let left = self.left_by(edge).filter(|_| !edge.is_back).map(|header| count + header);
            for from in left.into_iter().chain([edge.from]) {
                targets[from].push(to);
                waiting[to] += 1;
            }
        }
        let (mut rows, mut ready) =
            (vec![0; 2 * count], Vec::from_iter((0..2 * count).filter(|own| waiting[*own] == 0)));
        while let Some(from) = ready.pop() {
            for &to in &targets[from] {
                rows[to] = rows[to].max(rows[from] + usize::from(to < count));
                waiting[to] -= 1;
                ready.extend((waiting[to] == 0).then_some(to));
            }
        }
        rows.truncate(count);
        waiting.iter().all(|own| *own == 0).then_some(rows)
    }
}
