//! A depth-first search.

use super::Link;

/// Marks the `links` that lead back to a node from which they were reached. Returns the nodes, each
/// before those that its other links lead to.
pub(crate) fn search(nodes: usize, links: &mut [Link]) -> Vec<usize> {
    let mut leaving = vec![Vec::new(); nodes];
    for (index, link) in links.iter().enumerate() {
        leaving[link.from].push(index);
    }
    let (mut is_seen, mut is_open, mut order) =
        (vec![false; nodes], vec![false; nodes], Vec::new());
    for root in 0..nodes {
        let mut stack = Vec::from_iter((!is_seen[root]).then_some(root));
        while let Some(&node) = stack.last() {
            (is_seen[node], is_open[node]) = (true, true);
            // The last branch is followed first, so that the first comes first in the order.
            match leaving[node].pop().map(|index| &mut links[index]) {
                Some(link) if is_open[link.to] => link.is_back = true,
                Some(link) => stack.extend((!is_seen[link.to]).then_some(link.to)),
                None => {
                    is_open[node] = false;
                    order.extend(stack.pop());
                }
            }
        }
    }
    order.reverse();
    order
}
