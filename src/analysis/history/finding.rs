//! A change, and who may have made it.

use super::{
    Change,
    tree::{Actor, sole},
};
use crate::analysis::diff::{Rules, Stat};

/// What a dump shows. Nothing is compared until it is shared out, so that all cores can do that.
pub(super) struct Finding {
    pub change: Change,
    /// For each of its sections.
    pub suspects: Vec<Suspects>,
}

pub(super) struct Suspects {
    pub actors: Vec<Actor>,
    /// How much of the change the dumps of loops have shown already, if that could be all.
    pub shown: Option<Stat>,
}

/// The part of a finding that has one author, or one set of suspects.
pub(super) struct Share {
    pub actors: Vec<Actor>,
    pub change: Change,
}

impl Finding {
    /// A change of one section.
    pub fn new(actors: Vec<Actor>, change: Change) -> Self {
        Self { change, suspects: vec![Suspects { actors, shown: None }] }
    }

    /// Gives each author the same comparison, with the others' sections left out.
    pub fn shares(&self) -> Vec<Share> {
        let Self { change, suspects } = self;
        let author = sole(&suspects[0].actors);
        let has_one_author = change.sections.iter().zip(suspects).all(|(section, own)| {
            section.bytes() == 0
                || author.is_some() && sole(&own.actors) == author && own.shown.is_none()
        });
        // Most changes have one author, and need not be compared yet.
        if change.is_first || has_one_author || change.owner.is_some() {
            return vec![Share { actors: suspects[0].actors.clone(), change: change.clone() }];
        }
        let (mut shares, mut owners) = (Vec::<Share>::new(), Vec::new());
        let comparison = change.compare(Rules::default(), None);
        for (index, (section, own)) in comparison.sections.iter().zip(suspects).enumerate() {
            let (author, stat) = (sole(&own.actors), section.stat());
            // What only `--exact` would show is kept too, if its author is known.
            if stat.is_empty()
                && (author.is_none() || change.sections[index].is_identical(change.sides()))
            {
                continue;
            }
            let name = section.name.map(String::from);
            if own.shown == Some(stat) {
                owners.push((name, None));
                continue;
            }
            // Far more passes may have changed what is outside functions, so that is kept apart.
            let is_apart = name.is_none() && author.is_none();
            let known = shares.iter().position(|share| sole(&share.actors) == author && !is_apart);
            let owner = known.unwrap_or_else(|| {
                let change = Change { stat: Stat::default().into(), ..change.clone() };
                shares.push(Share { actors: Vec::new(), change });
                shares.len() - 1
            });
            // Two lists of actors that each have no sole one make another such list.
            let share = &mut shares[owner];
            share.actors.extend(&own.actors);
            share.change.stat = (share.change.stat() + stat).into();
            owners.push((name, Some(owner)));
        }
        owners.sort();
        for (index, share) in shares.iter_mut().enumerate() {
            let foreign = owners.iter().filter(|(_, owner)| *owner != Some(index));
            share.change.foreign = foreign.map(|(name, _)| name.clone()).collect();
        }
        shares
    }
}
