//! Trees to text with spans: a vocabulary for printers, and the two models that come with theirs.

#[cfg(feature = "accelerate")]
pub mod accelerate;
pub mod doc;
#[cfg(feature = "sil")]
pub mod sil;
#[cfg(any(feature = "accelerate", feature = "sil"))]
mod tree;
