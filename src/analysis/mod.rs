//! What can be worked out from modules. Every result is plain data.

#[cfg(feature = "reports")]
pub(crate) mod census;
pub(crate) mod dataflow;
pub(crate) mod diff;
pub(crate) mod graph;
pub(crate) mod history;
#[cfg(feature = "reports")]
pub(crate) mod remarks;
pub(crate) mod source;
