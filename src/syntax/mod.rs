//! The languages: how each is highlighted, and what its lines say. No other layer knows how any
//! of them is spelt.

#[cfg(feature = "files")]
pub(crate) mod dump_files;
pub(crate) mod highlight;
mod languages;
pub(crate) mod remarks;
pub(crate) mod scope;
pub(crate) mod structure;

#[cfg(feature = "files")]
pub(crate) use self::languages::Detector;
pub use self::{languages::Language, scope::Scope};
