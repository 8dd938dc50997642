//! What the command and the kernel are made of. Each is behind a feature.

#[cfg(feature = "cells")]
pub mod cells;
#[cfg(feature = "export")]
pub mod export;
#[cfg(feature = "files")]
pub(crate) mod files;
