//! The passes on a function's loops, between two dumps of the whole function.
//!
//! Each dump shows one loop, and does not say which. It proves what its pass did only if the loop
//! was last seen just before: in the dump of the pass before, or in a function that nothing has
//! changed since. What is left shows in the next dump of the whole function.

use std::{cell::OnceCell, sync::Arc};

use super::{
    finding::Finding,
    schedule::Coverage,
    sketch::Sketch,
    tree::{Actor, Node, sole},
};
use crate::{
    analysis::diff::Stat,
    base::text::Table,
    model::{Module, Part},
    syntax::structure::LogFormat,
};

pub(super) struct Stretch {
    name: String,
    /// The function as it was last dumped whole, if it ever was.
    function: Option<(Arc<Module>, Part)>,
    sketch: OnceCell<Sketch>,
    /// The passes run as a group on one loop after another, so this one starts on a new loop.
    first_pass: Option<String>,
    /// The last dump, unless its loop has been deleted.
    latest: Option<Sketch>,
    /// Whether the passes are still on that loop.
    is_on_latest: bool,
    /// Which of the function's loops that is, where the banners cannot tell.
    origin: Option<usize>,
    /// Who has changed the function, or may have.
    actors: Vec<Actor>,
    /// The sum of what they have been credited with.
    credited: Stat,
    /// The shapes of the blocks that those changes left.
    explained: Table,
}

impl Stretch {
    pub fn new(name: &str, node: &Node) -> Self {
        Self {
            name: name.into(),
            function: node.parts.first().map(|part| (node.module.clone(), part.clone())),
            sketch: OnceCell::new(),
            first_pass: None,
            latest: None,
            is_on_latest: false,
            origin: None,
            actors: Vec::new(),
            credited: Stat::default(),
            explained: Table::default(),
        }
    }

    /// Takes note that a run of `pass` begins.
    pub fn begin(&mut self, pass: &str) {
        self.is_on_latest &= self.first_pass.get_or_insert_with(|| pass.into()) != pass;
    }

    /// Reads the dump of a loop. The `actors` have run since the last dump in this function.
    pub fn read(
        &mut self,
        module: &Arc<Module>,
        mut actors: Vec<Actor>,
        is_after: bool,
        coverage: Coverage,
        findings: &mut Vec<Finding>,
    ) {
        // This dump says nothing of what was done to other loops.
        if sole(&actors).is_none() || !is_after && !self.is_on_latest {
            self.actors.append(&mut actors);
        }
        if self.is_on_latest
            && self.latest.as_ref().is_some_and(|latest| latest.module().text() == module.text())
        {
            return;
        }
        let new = Sketch::new(module, &module.whole);
        let function = self
            .function
            .as_ref()
            .map(|(module, part)| self.sketch.get_or_init(|| Sketch::new(module, part)));
        if coverage == Coverage::QuietChanges {
            let origin = function.and_then(|function| Some(function.loop_like(&new)?.0));
            self.is_on_latest =
                origin.is_some() && std::mem::replace(&mut self.origin, origin) == origin;
        }
        let is_pristine = self.actors.is_empty();
        let (is_idle, old) = match (self.latest.take().filter(|_| self.is_on_latest), function) {
            (Some(latest), _) => {
                (new.is_intact_in(&latest) && latest.is_intact_in(&new), Some(latest))
            }
            (_, Some(function)) if is_pristine && new.is_intact_in(function) => (true, None),
            (_, Some(function)) if is_pristine => {
                (false, function.loop_like(&new).map(|(_, old)| old))
            }
            _ => (false, None),
        };
        if !is_idle {
            if let Some(old) = old.filter(|_| sole(&actors).is_some()) {
                self.credit(&actors, &old, &new, findings);
            }
            self.actors.extend(actors);
        }
        (self.latest, self.is_on_latest) = (Some(new), true);
    }

    /// Takes note that a pass has deleted its loop. Its preheader and its exits stay.
    pub fn delete(
        &mut self,
        actors: Vec<Actor>,
        format: &dyn LogFormat,
        findings: &mut Vec<Finding>,
    ) {
        if let Some(latest) =
            self.latest.take().filter(|_| self.is_on_latest && sole(&actors).is_some())
        {
            let text = latest.module().text();
            self.credit(
                &actors,
                &latest.within(format.loop_body(text)),
                &latest.within(&text[..0]),
                findings,
            );
        }
        self.is_on_latest = false;
        self.actors.extend(actors);
    }

    /// Ends with the next dump of the whole function, since whose last loop the `actors` have run.
    /// Adds to them the others who may have changed it, and returns how much is credited,
    /// if that could be all.
    pub fn finish(
        mut self,
        module: &Arc<Module>,
        parts: &[Part],
        actors: &mut Vec<Actor>,
        findings: &mut Vec<Finding>,
    ) -> Option<Stat> {
        if self.actors.is_empty() {
            return None;
        }
        let function = parts.first().map(|part| Sketch::new(module, part));
        if let (Some(latest), Some(_), Some(function)) =
            (self.latest.take(), sole(actors), &function)
            && !latest.is_intact_in(function)
            && let Some((_, new)) = function.loop_like(&latest)
        {
            self.credit(actors, &latest, &new, findings);
        }
        self.actors.append(actors);
        // No one is credited twice with the same lines.
        if !self.credited.is_empty() && sole(&self.actors).is_some() {
            self.actors.push(Actor { run: None, moves_members: false });
        }
        *actors = self.actors;
        // The counts may agree by chance, as when one pass moves lines that another had.
        self.explained
            .extend(self.sketch.get().into_iter().flat_map(Sketch::shapes).map(|shape| (shape, 0)));
        function?.shapes().all(|shape| self.explained.contains_key(&shape)).then_some(self.credited)
    }

    fn credit(
        &mut self,
        actors: &[Actor],
        old: &Sketch,
        new: &Sketch,
        findings: &mut Vec<Finding>,
    ) {
        let change = old.change_to(new, &self.name);
        self.credited = self.credited + change.stat();
        self.explained.extend(new.shapes().map(|shape| (shape, 0)));
        findings.push(Finding::new(actors.into(), change));
    }
}
