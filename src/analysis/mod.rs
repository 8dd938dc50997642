//! What can be worked out from modules. Every result is plain data.

pub(crate) mod diff;
pub(crate) mod graph;
pub(crate) mod history;
