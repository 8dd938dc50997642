//! A depth-first search.

use crate::model::Edge;

pub(crate) struct Search {
    /// The nodes, in reverse postorder.
    pub order: Vec<usize>,
    /// The indices of the edges that lead back to a node from which they were reached.
    pub back_edges: Vec<usize>,
}

pub(crate) fn search(nodes: usize, edges: &[Edge]) -> Search {
    let mut leaving = vec![Vec::new(); nodes];
    edges.iter().enumerate().for_each(|(index, edge)| leaving[edge.from.0].push(index));
    let (mut is_seen, mut is_open) = (vec![false; nodes], vec![false; nodes]);
    let (mut order, mut back) = (Vec::new(), Vec::new());
    for root in 0..nodes {
        let mut stack = Vec::from_iter((!is_seen[root]).then_some(root));
        while let Some(&node) = stack.last() {
            (is_seen[node], is_open[node]) = (true, true);
            // The last branch is followed first, so that the first comes first in the order.
            match leaving[node].pop().map(|index| (index, edges[index].to.0)) {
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
    Search { order, back_edges: back }
}
