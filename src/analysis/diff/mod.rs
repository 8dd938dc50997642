//! What changed between two modules.
//!
//! `sections` matches their functions, and if some were picked, `needs` adds what those name.
//! `align` pairs the instructions of each section, and with them the names, as `partners`. The
//! result is a [`Comparison`], which `entries` lays out line by line.

mod align;
mod compare;
mod emphasis;
mod entries;
#[cfg(feature = "reports")]
mod lineage;
mod moves;
mod needs;
mod partners;
mod sections;
mod sequences;
mod stat;

pub use self::stat::Stat;
pub(crate) use self::{
    compare::{Compared, Comparison, Extent, Rules, check_size},
    entries::Entry,
    needs::narrow,
    sections::{Section, match_functions, pair_up},
};
#[cfg(feature = "reports")]
pub(crate) use self::{lineage::Descent, sequences::common};
