//! Compares what a dump shows with how it was last seen.

use std::{mem, sync::Arc};

use super::{
    Change,
    finding::{Finding, Suspects},
    members::Member,
    schedule::RunId,
    tree::{Actor, NodeId, Tree},
};
use crate::{
    analysis::diff::{Section, pair_up},
    base::{Side, Sides, text::Table},
    model::{Module, Part},
};

pub(super) struct Sighting<'a> {
    pub module: &'a Arc<Module>,
    pub members: &'a [Member],
    pub is_cut_off: bool,
    /// Whether a member is printed in another way on its own than inside another.
    pub has_aliases: bool,
    /// Who may have made what is new at the top, or `None` if this is a first dump.
    pub creators: Option<Vec<Actor>>,
    /// The run that has just acted on it all, even on what was not known to be inside it.
    pub author: Option<RunId>,
}

/// The members that were last seen in one dump.
struct Group {
    old: Arc<Module>,
    sections: Vec<Section>,
    /// For each section.
    actors: Vec<Suspects>,
    /// The places make one section together.
    places: Sides<Vec<Part>>,
    /// Of the places whose text is different, and of the others.
    place_actors: [Vec<Actor>; 2],
}

impl Tree {
    /// Takes note of a dump of `top`, or of something new. Returns its node.
    pub fn sight(
        &mut self,
        top: Option<NodeId>,
        sighting: &Sighting,
        findings: &mut Vec<Finding>,
    ) -> NodeId {
        let Sighting { module, members, .. } = *sighting;
        let (olds, removed) = self.match_members(top, sighting);
        let (mut groups, mut indices) = (Vec::<Group>::new(), Table::default());
        let is_first = sighting.creators.is_none() && top.is_none();

        // For each member, the nearest known one around it.
        let mut hosts = vec![None; members.len()];
        for (index, member) in members.iter().enumerate() {
            let host = olds[index].or(hosts[index]);
            for child in &member.children {
                hosts[*child] = host;
            }
            let mut actors = match (olds[index], host) {
                (Some(old), _) => self.nodes[old].actors.clone(),
                (_, Some(host)) => self.movers(host),
                _ => sighting.creators.clone().unwrap_or_default(),
            };
            if index > 0 && olds[index].is_some_and(|old| self.nodes[old].parent.is_none()) {
                actors.extend(
                    sighting.author.map(|run| Actor { run: Some(run), moves_members: true }),
                );
            }
            let stretch = olds[index]
                .and_then(|old| self.nodes[old].stretch.take())
                .filter(|_| !sighting.is_cut_off);
            let shown = stretch
                .and_then(|stretch| stretch.finish(module, &member.parts, &mut actors, findings));
            let group = Group::of(
                &mut groups,
                &mut indices,
                host.map_or(module, |host| &self.nodes[host].module),
            );
            group.add(self, olds[index], Some(member), module, Suspects { actors, shown });
        }
        for node in removed.iter().filter(|_| !sighting.is_cut_off) {
            let actors =
                self.nodes[*node].parent.map(|parent| self.movers(parent)).unwrap_or_default();
            Group::of(&mut groups, &mut indices, &self.nodes[*node].module).add(
                self,
                Some(*node),
                None,
                module,
                Suspects { actors, shown: None },
            );
        }
        let is_fresh = groups.len() == 1 && top.is_none_or(|top| self.nodes[top].passes.is_some());
        for group in groups {
            let is_first = is_first && Arc::ptr_eq(&group.old, module);
            group.compare(sighting, sighting.has_aliases && !is_fresh, is_first, findings);
        }
        self.update(&olds, &removed, sighting)
    }

    /// Who may have added to a node, or removed from it.
    pub fn movers(&self, node: NodeId) -> Vec<Actor> {
        self.nodes[node].actors.iter().copied().filter(|actor| actor.moves_members).collect()
    }

    /// The node that each member was, and the nodes that are no longer there.
    fn match_members(
        &mut self,
        top: Option<NodeId>,
        sighting: &Sighting,
    ) -> (Vec<Option<NodeId>>, Vec<NodeId>) {
        let members = sighting.members;
        let mut olds = vec![None; members.len()];
        olds[0] = top;
        // What has only been seen on its own may turn out to be in this.
        let may_adopt = members.len() > 1 && top.is_none_or(|top| self.nodes[top].parent.is_none());
        let mut strays = if may_adopt { self.roots.clone() } else { Vec::new() };
        strays.retain(|root| {
            let node = &self.nodes[*root];
            Some(*root) != top
                && (top.is_none() || node.identity.name != 0)
                && node.module.language.name() == sighting.module.language.name()
        });
        let mut removed = Vec::new();
        for (index, member) in members.iter().enumerate() {
            let mut known =
                olds[index].map(|old| self.nodes[old].children.clone()).unwrap_or_default();
            self.pair(&mut known, &member.children, members, &mut olds, true);
            self.pair(&mut strays, &member.children, members, &mut olds, false);
            for node in &known {
                removed.extend(self.subtree(*node));
            }
        }
        // A function may have gone to another place.
        let moved: Vec<_> =
            (1..members.len()).filter(|index| members[*index].function.is_some()).collect();
        self.pair(&mut removed, &moved, members, &mut olds, false);
        (olds, removed)
    }

    /// Takes from `nodes` those that are some of the `children`.
    fn pair(
        &self,
        nodes: &mut Vec<NodeId>,
        children: &[usize],
        members: &[Member],
        olds: &mut [Option<NodeId>],
        are_siblings: bool,
    ) {
        if nodes.is_empty() {
            return;
        }
        let alone: Vec<_> =
            children.iter().copied().filter(|child| olds[*child].is_none()).collect();
        let identity = |side, at: usize| {
            if side == Side::Old {
                self.nodes[nodes[at]].identity
            } else {
                members[alone[at]].identity
            }
        };
        // Among siblings, a place may have become another kind, or been renamed.
        let or_function = |side, at, key: u64| {
            if identity(side, at).is_function() { identity(side, at).key() } else { key }
        };
        let keys: [&dyn Fn(Side, usize) -> u64; 3] = [
            &|side, at| identity(side, at).key(),
            &|side, at| or_function(side, at, identity(side, at).name),
            &|side, at| or_function(side, at, identity(side, at).kind),
        ];
        let partners = pair_up(
            Sides { old: nodes.len(), new: alone.len() },
            &keys[..if are_siblings { 3 } else { 1 }],
        );
        for (child, partner) in alone.iter().zip(partners) {
            olds[*child] = partner.map(|at| mem::replace(&mut nodes[at], NodeId::MAX));
        }
        nodes.retain(|node| *node != NodeId::MAX);
    }

    fn update(
        &mut self,
        olds: &[Option<NodeId>],
        removed: &[NodeId],
        sighting: &Sighting,
    ) -> NodeId {
        let (mut ids, mut has_left_roots) = (Vec::new(), false);
        for node in removed {
            self.nodes[*node].is_gone = true;
        }
        for (index, (old, member)) in olds.iter().zip(sighting.members).enumerate() {
            has_left_roots |= index > 0 && old.is_some_and(|old| self.nodes[old].parent.is_none());
            // Nodes are listed by their kind, so one of another kind is a new node.
            let same = old.filter(|old| self.nodes[*old].identity.kind == member.identity.kind);
            if let Some(old) = old {
                self.nodes[*old].is_gone = same.is_none();
            }
            ids.push(same.unwrap_or_else(|| self.add(sighting.module, member)));
        }
        for (id, member) in ids.iter().zip(sighting.members) {
            let node = &mut self.nodes[*id];
            (node.identity, node.module, node.function) =
                (member.identity, sighting.module.clone(), member.function);
            node.parts.clone_from(&member.parts);
            node.children = member.children.iter().map(|child| ids[*child]).collect();
            node.actors.clear();
            for child in &member.children {
                (self.nodes[ids[*child]].parent, self.nodes[ids[*child]].passes) =
                    (Some(*id), None);
            }
        }
        if has_left_roots {
            self.roots
                .retain(|root| self.nodes[*root].parent.is_none() && !self.nodes[*root].is_gone);
        }
        self.roots.extend(olds[0].is_none().then_some(ids[0]));
        ids[0]
    }
}

impl Group {
    fn of<'g>(groups: &'g mut Vec<Self>, indices: &mut Table, old: &Arc<Module>) -> &'g mut Self {
        let index =
            *indices.entry(Arc::as_ptr(old).addr() as u64).or_insert(groups.len() as u32) as usize;
        if index == groups.len() {
            groups.push(Self {
                old: old.clone(),
                sections: Vec::new(),
                actors: Vec::new(),
                places: Sides::default(),
                place_actors: <_>::default(),
            });
        }
        &mut groups[index]
    }

    fn add(
        &mut self,
        tree: &Tree,
        old: Option<NodeId>,
        new: Option<&Member>,
        module: &Module,
        actors: Suspects,
    ) {
        let old = old.map(|old| &tree.nodes[old]);
        let section = Section {
            functions: Sides {
                old: old.and_then(|old| old.function),
                new: new.and_then(|new| new.function),
            },
            parts: Sides {
                old: old.map(|old| old.parts.clone()).unwrap_or_default(),
                new: new.map(|new| new.parts.clone()).unwrap_or_default(),
            },
        };
        if section.is_function() {
            self.sections.push(section);
            return self.actors.push(actors);
        }
        self.place_actors[usize::from(section.is_identical(Sides { old: &self.old, new: module }))]
            .extend(actors.actors);
        self.places.old.extend(section.parts.old);
        self.places.new.extend(section.parts.new);
    }

    fn compare(
        mut self,
        sighting: &Sighting,
        expands_aliases: bool,
        is_first: bool,
        findings: &mut Vec<Finding>,
    ) {
        let sides = Sides { old: &*self.old, new: &**sighting.module };
        let outside = Section::of_parts(Sides::each(|side| {
            Part::in_order(mem::take(&mut self.places[side]))
        }));
        let [different, same] = self.place_actors;
        let is_settled = outside.is_identical(sides);
        let is_idle = |section: &Section| is_settled && section.is_identical(sides);
        if is_settled && self.sections.iter().all(is_idle) {
            return;
        }
        // Where all else is as it was, a function with the same text has nothing to add.
        let (mut sections, mut actors) = (Vec::new(), Vec::new());
        for (section, its_actors) in
            self.sections.into_iter().zip(self.actors).filter(|(section, _)| !is_idle(section))
        {
            sections.push(section);
            actors.push(its_actors);
        }
        sections.push(outside);
        actors.push(Suspects {
            actors: if different.is_empty() && is_settled { same } else { different },
            shown: None,
        });

        let mut change =
            Change::new(Sides { old: self.old.clone(), new: sighting.module.clone() }, sections);
        (change.rules.reading.expands_aliases, change.is_cut_off, change.is_first) =
            (expands_aliases, sighting.is_cut_off, is_first);
        findings.push(Finding { change, suspects: actors });
    }
}
