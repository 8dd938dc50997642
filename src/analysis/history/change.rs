//! Two states of some IR.

use std::sync::{Arc, OnceLock};

use crate::{
    analysis::diff::{Comparison, Extent, Rules, Section, Stat, narrow},
    base::{Side, Sides},
    model::{Module, Part},
};

#[derive(Clone)]
pub(crate) struct Change {
    pub modules: Sides<Arc<Module>>,
    pub(super) sections: Arc<Vec<Section>>,
    /// The function that the sections are in, if they are only pieces of it.
    pub owner: Option<String>,
    /// The names of the sections that are compared along with these, but belong to other runs.
    pub(super) foreign: Vec<Option<String>>,
    /// What the dumps themselves call for.
    pub(super) rules: Rules,
    pub(super) is_cut_off: bool,
    /// Whether there is no old state, since this is the first dump.
    pub is_first: bool,
    /// Under the default options. It is left until it is asked for, if no credit depends on it.
    pub(super) stat: OnceLock<Stat>,
}

/// Tells which functions were asked for.
pub(super) type Picks<'a> = Option<&'a dyn Fn(&str) -> bool>;

impl Change {
    pub(super) fn new(modules: Sides<Arc<Module>>, sections: Vec<Section>) -> Self {
        Self {
            modules,
            sections: sections.into(),
            owner: None,
            foreign: Vec::new(),
            rules: Rules::default(),
            is_cut_off: false,
            is_first: false,
            stat: OnceLock::new(),
        }
    }

    /// A change to some `parts` of the function `owner`.
    pub(super) fn within(
        owner: &str,
        modules: Sides<Arc<Module>>,
        parts: Sides<Vec<Part>>,
        extent: Extent,
    ) -> Self {
        let mut change = Self::new(modules, vec![Section::of_parts(parts)]);
        (change.owner, change.rules.extent) = (Some(owner.into()), extent);
        change
    }

    pub(super) fn stat(&self) -> Stat {
        *self.stat.get_or_init(|| self.compare(Rules::default(), None).stat())
    }

    pub(super) fn sides(&self) -> Sides<&Module> {
        Sides { old: &self.modules.old, new: &self.modules.new }
    }

    /// Compares under the `options`.
    pub(super) fn compare(&self, options: Rules, picks: Picks) -> Comparison<'_> {
        let mut rules = Rules { extent: self.rules.extent, ..options };
        rules.reading.expands_aliases = self.rules.reading.expands_aliases;
        let mut comparison = match picks.filter(|_| self.owner.is_none()) {
            Some(picks) => {
                let is_picked = self
                    .sections
                    .iter()
                    .map(|section| section.name(self.sides()).is_some_and(picks));
                let narrowed =
                    narrow(self.sides(), &self.sections, is_picked.collect(), rules.reading);
                Comparison::new(
                    self.sides(),
                    &narrowed.sections,
                    Rules { extent: Extent::Needs, ..rules },
                )
            }
            None => Comparison::new(self.sides(), &self.sections, rules),
        };
        if self.is_cut_off {
            comparison.end_with_new_text();
        }
        comparison.sections.retain(|section| !self.is_foreign(section.name));
        comparison
    }

    fn is_foreign(&self, name: Option<&str>) -> bool {
        self.foreign.binary_search_by(|foreign| foreign.as_deref().cmp(&name)).is_ok()
    }

    /// The functions that it is about.
    pub(super) fn functions(&self) -> impl Iterator<Item = &str> {
        self.sections
            .iter()
            .filter_map(|section| section.name(self.sides()))
            .chain(self.owner.as_deref())
    }

    /// The same without those that belong to other runs.
    #[cfg(feature = "reports")]
    pub(super) fn own_functions(&self) -> impl Iterator<Item = &str> {
        self.functions().filter(|name| !self.is_foreign(Some(name)))
    }

    /// Of those, the ones whose text differs.
    pub(super) fn changed_functions(&self) -> impl Iterator<Item = &str> {
        let changed = self.sections.iter().filter(|section| !section.is_identical(self.sides()));
        changed
            .filter_map(|section| section.name(self.sides()))
            .chain(self.owner.as_deref())
            .filter(|name| !self.is_foreign(Some(name)))
    }

    /// Its own lines on one side, in order.
    pub(super) fn parts(&self, side: Side, picks: Picks) -> Vec<Part> {
        let mut parts = Vec::new();
        for section in self.sections.iter() {
            let name = section.name(self.sides());
            if !self.is_foreign(name)
                && picks.is_none_or(|picks| name.or(self.owner.as_deref()).is_some_and(picks))
            {
                parts.extend(section.parts[side].iter().cloned());
            }
        }
        Part::in_order(parts)
    }
}
