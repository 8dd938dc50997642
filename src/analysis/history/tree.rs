//! Every function and place that the log has shown, as it was last seen.

use std::sync::Arc;

use super::{
    loops::Stretch,
    members::{Identity, Member},
    schedule::{DEEPEST, RunId},
};
use crate::{
    base::text::{Table, Text, mix},
    model::{FunctionId, Module, Part},
    syntax::Language,
};

/// An index into [`Tree::nodes`].
pub(super) type NodeId = usize;

#[derive(Default)]
pub(super) struct Tree {
    pub nodes: Vec<Node>,
    /// The nodes that are not known to be inside another.
    pub roots: Vec<NodeId>,
    /// The indices of lists of nodes: of functions by their name, and of places by their kind.
    index: Table,
    lists: Vec<Vec<NodeId>>,
}

pub(super) struct Node {
    pub identity: Identity,
    pub parent: Option<NodeId>,
    pub children: Vec<NodeId>,
    pub is_gone: bool,
    /// The dump in which it was last seen, and where.
    pub module: Arc<Module>,
    pub function: Option<FunctionId>,
    pub parts: Vec<Part>,
    /// Who may have changed it since.
    pub actors: Vec<Actor>,
    /// The first pass and the last that dumped it on its own, since it was seen inside another.
    pub passes: Option<[u64; 2]>,
    pub stretch: Option<Box<Stretch>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Actor {
    /// `None` stands for passes that the log does not show.
    pub run: Option<RunId>,
    /// Whether it can add or remove what the node holds.
    pub moves_members: bool,
}

/// The run, if all the `actors` are one.
pub(super) fn sole(actors: &[Actor]) -> Option<RunId> {
    let first = actors.first()?.run;
    first.filter(|_| actors.iter().all(|actor| actor.run == first))
}

fn list_key(language: &Language, identity: Identity) -> u64 {
    mix(
        language.name().hashed(),
        if identity.is_function() { identity.name } else { identity.kind },
    )
}

impl Tree {
    pub fn add(&mut self, module: &Arc<Module>, member: &Member) -> NodeId {
        let list = *self
            .index
            .entry(list_key(&module.language, member.identity))
            .or_insert(self.lists.len() as u32) as usize;
        self.lists.resize(self.lists.len().max(list + 1), Vec::new());
        self.lists[list].retain(|node| !self.nodes[*node].is_gone);
        self.lists[list].push(self.nodes.len());
        self.nodes.push(Node {
            identity: member.identity,
            parent: None,
            children: Vec::new(),
            is_gone: false,
            module: module.clone(),
            function: None,
            parts: Vec::new(),
            actors: Vec::new(),
            passes: None,
            stretch: None,
        });
        self.nodes.len() - 1
    }

    /// The functions of this name, or the places of this kind.
    pub fn like(&self, language: &Language, identity: Identity) -> Vec<NodeId> {
        let list = self
            .index
            .get(&list_key(language, identity))
            .map_or(&[][..], |list| &self.lists[*list as usize]);
        list.iter().copied().filter(|node| !self.nodes[*node].is_gone).collect()
    }

    /// The latest root that can hold functions.
    pub fn module(&self, language: &Language) -> Option<NodeId> {
        let holds = |node: &Node| {
            !node.identity.is_function() && node.module.language.name() == language.name()
        };
        let modules = self.index.get(&list_key(language, Identity::new(Identity::WHOLE, "")));
        modules
            .and_then(|list| {
                self.lists[*list as usize].iter().copied().rfind(|node| !self.nodes[*node].is_gone)
            })
            .or_else(|| {
                self.roots.iter().rev().take(64).copied().find(|root| holds(&self.nodes[*root]))
            })
    }

    /// A node, and all that are inside it.
    pub fn subtree(&self, top: NodeId) -> Vec<NodeId> {
        let (mut all, mut next) = (vec![top], 0);
        while let Some(node) = all.get(next) {
            next += 1;
            let children = &self.nodes[*node].children;
            all.extend_from_slice(children);
        }
        all
    }

    pub fn is_inside(&self, node: NodeId, outer: NodeId) -> bool {
        std::iter::successors(self.nodes[node].parent, |id| self.nodes[*id].parent)
            .take(DEEPEST)
            .any(|id| id == outer)
    }

    pub fn act(&mut self, node: NodeId, actor: Actor) {
        let actors = &mut self.nodes[node].actors;
        if actors.last() != Some(&actor) {
            actors.push(actor);
        }
    }

    /// Which node a dump after or before `pass` is of, and whether there was no other that it could be.
    pub fn identify(
        &self,
        module: &Module,
        members: &[Member],
        pass: u64,
    ) -> (Option<NodeId>, bool) {
        let top = members[0].identity;
        let mut candidates = self.like(&module.language, top);
        let is_namesake =
            |node: &NodeId| top.name != 0 && self.nodes[*node].identity.name == top.name;
        if candidates.iter().any(is_namesake) {
            candidates.retain(is_namesake);
        }
        // A whole module's name is that of its file, which is often just the standard input.
        let is_named = top.kind != Identity::WHOLE && candidates.first().is_some_and(is_namesake);
        if let [only] = candidates[..]
            && is_named
        {
            return (Some(only), true);
        }

        const MOST_CANDIDATES: usize = 256;
        let functions: Vec<_> = members
            .iter()
            .filter(|member| member.function.is_some())
            .map(|member| member.identity.name)
            .collect();
        let mut lines = Vec::new();
        let mut best = None;
        for id in candidates.iter().rev().take(MOST_CANDIDATES).rev() {
            let (node, inside) = (&self.nodes[*id], self.subtree(*id));
            let own: Vec<_> = inside
                .iter()
                .map(|id| self.nodes[*id].identity)
                .filter(|own| own.is_function())
                .map(|own| own.name)
                .collect();
            let shared = likeness(&functions, &own);
            let mut alike = 0;
            if candidates.len() > 1 || shared == 0 {
                if lines.is_empty() {
                    for member in members {
                        push_lines(&mut lines, module, &member.parts);
                    }
                }
                let mut own = Vec::new();
                for id in &inside {
                    push_lines(&mut own, &self.nodes[*id].module, &self.nodes[*id].parts);
                }
                alike = likeness(&lines, &own);
            }
            // A pipeline that starts again has gone on to something else.
            let restarts = node.passes.is_some_and(|[first, _]| first == pass);
            let repeats = node.passes.is_some_and(|passes| passes.contains(&pass));
            let is_other = match () {
                () if is_named || alike == ALL => false,
                () if top.kind == Identity::WHOLE && node.identity != top => true,
                () if top.kind == Identity::WHOLE
                    && functions.is_empty() != own.is_empty()
                    && top.name == 0 =>
                {
                    true
                }
                () if node.identity != top => {
                    repeats
                        || node.parent.is_some()
                        || top.name != 0 && node.identity.name != 0 && shared == 0
                }
                () => shared == 0 && repeats && node.parent.is_none(),
            };
            let rank = (shared, alike, !restarts, node.passes.is_some());
            if !is_other && best.is_none_or(|(best, _)| rank > best) {
                best = Some((rank, *id));
            }
        }
        (best.map(|(_, id)| id), candidates.len() <= 1)
    }
}

fn push_lines(hashes: &mut Vec<u64>, module: &Module, parts: &[Part]) {
    for part in parts {
        let lines = part.text(&module.source).whole_lines().map(Text::trimmed);
        hashes.extend(lines.filter(|line| !line.is_empty()).map(Text::hashed));
    }
}

const ALL: usize = 1_000_000;

/// The share of two lists that is common to them, from 0 to [`ALL`].
pub(super) fn likeness(first: &[u64], second: &[u64]) -> usize {
    let (mut counts, mut shared) = (Table::default(), 0);
    counts.reserve(first.len());
    for item in first {
        *counts.entry(*item).or_default() += 1;
    }
    for item in second {
        if let Some(count @ 1..) = counts.get_mut(item) {
            *count -= 1;
            shared += 1;
        }
    }
    2 * shared * ALL / (first.len() + second.len()).max(1)
}
