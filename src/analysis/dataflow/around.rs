//! The neighbourhood of a value.

use super::Dataflow;
use crate::base::{Error, words::near_names};

impl Dataflow {
    /// Keeps what is up to `steps` wires before or after each value of this `name`, whose sigil
    /// may be left out.
    pub fn keep_around(&mut self, name: &str, steps: usize) -> Result<(), Error> {
        let bare = |name: &str| name.trim_start_matches(['%', '$']).to_owned();
        for node in &mut self.nodes {
            node.is_focus = node.results.iter().any(|result| bare(result) == bare(name));
        }
        let focus: Vec<_> =
            (0..self.nodes.len()).filter(|node| self.nodes[*node].is_focus).collect();
        if focus.is_empty() {
            let known: Vec<_> = self.nodes.iter().flat_map(|node| node.results.clone()).collect();
            return Err(Error::UnknownValue {
                name: name.into(),
                near: near_names(name, &known),
                known,
            });
        }

        let is_in_focus = |node| self.lineage(node).any(|own| self.nodes[own].is_focus);
        let mut kept: Vec<_> = (0..self.nodes.len()).map(is_in_focus).collect();
        for is_forwards in [false, true] {
            let mut next = vec![Vec::new(); self.nodes.len()];
            for wire in &self.wires {
                let (from, to) =
                    if is_forwards { (wire.from, wire.to) } else { (wire.to, wire.from) };
                next[from].push(to);
            }
            let mut front = focus.clone();
            for _ in 0..steps.min(self.nodes.len()) {
                front =
                    front.into_iter().flat_map(|node| std::mem::take(&mut next[node])).collect();
                for node in front.iter().flat_map(|node| self.lineage(*node)) {
                    kept[node] = true;
                }
            }
        }
        for node in focus.iter().flat_map(|node| self.lineage(*node)) {
            kept[node] = true;
        }

        for wire in self.wires.iter().filter(|wire| kept[wire.from] != kept[wire.to]) {
            self.nodes[wire.from].hidden += 1;
            self.nodes[wire.to].hidden += 1;
        }
        for node in (0..kept.len()).filter(|node| !kept[*node]) {
            if let Some(holder) = self.nodes[node].holder {
                self.nodes[holder].hidden += 1;
            }
        }
        self.retain(&kept);
        Ok(())
    }
}
