//! Shows compiler IR to people: as inline-styled HTML in an [evcxr] notebook, as ANSI colour in
//! a terminal, and as plain text in a pipe.
//!
//! ```
//! // As the last expression of a cell, a view displays itself.
//! let view = irview::code("llvm", "%sum = add nsw i32 %a, 1");
//!
//! // `cprint` displays now, wherever it runs. It detects the language of a plain string.
//! irview::cprint(view.clone().theme("monokai"));
//! irview::cprint("%1 = arith.addi %0, %0 : i32");
//!
//! assert!(view.to_html().starts_with("<pre"));
//! assert_eq!(view.to_string(), "%sum = add nsw i32 %a, 1");
//! ```
//!
//! A [`View`] can pick, mark and graph a part of the IR. [`diff()`] and [`passes()`] show what changed.
//!
//! Implement [`IrDisplay`] to show your own types. [`Language`] lists the languages and takes
//! your own grammar; [`Theme`] does the same for colours. If you have a tree and not text, write
//! a printer with [`doc`].
//!
//! | Feature | Adds |
//! |---|---|
//! | `files` | `open` and `Source`, which read files and streams |
//! | `sil` | A typed model of Swift SIL, with a parser and a printer |
//! | `accelerate` | A model of the Accelerate array language, with a builder and a printer |
//! | `source-languages` | Highlighting for C, Python and Rust |
//! | `export` | Notebooks to HTML |
//! | `cells` | The parsers of view options and cell headers, for tools like our own |
//! | `serde` | Serialisation for both models |
//!
//! [evcxr]: https://github.com/evcxr/evcxr

#![warn(missing_docs)]

#[cfg(feature = "accelerate")]
pub mod accelerate;
mod bounded;
mod bundle;
#[cfg(feature = "cells")]
pub mod cells;
mod diff;
mod display;
pub mod doc;
mod error;
#[cfg(feature = "export")]
pub mod export;
#[cfg(feature = "files")]
mod files;
mod graph;
mod highlight;
mod host;
mod languages;
mod listing;
mod parallel;
mod passes;
mod render;
mod scope;
mod sheet;
#[cfg(feature = "sil")]
pub mod sil;
mod stack;
mod structure;
mod symbols;
mod theme;
#[cfg(any(feature = "accelerate", feature = "sil"))]
mod tree;
mod view;

#[cfg(feature = "files")]
pub use files::{Source, open};

#[doc(hidden)]
pub use crate::host::session;
pub use crate::{
    bundle::Bundle,
    diff::Stat,
    display::{IrDisplay, Printable, cprint},
    error::Error,
    host::session::cell,
    languages::Language,
    passes::{IntoPasses, Step},
    render::Format,
    scope::Scope,
    theme::{IntoTheme, Theme},
    view::{IntoLanguage, View, code, diff, passes},
};

/// The largest input, in bytes. A larger one is refused.
pub const MAX_INPUT: usize = 1 << 30;

/// Makes `cargo test` run the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../docs/diff.md")]
#[doc = include_str!("../docs/graphs.md")]
#[doc = include_str!("../docs/languages.md")]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/passes.md")]
#[doc = include_str!("../docs/printers.md")]
#[doc = include_str!("../docs/themes.md")]
#[doc = include_str!("../docs/views.md")]
#[cfg_attr(feature = "accelerate", doc = include_str!("../docs/accelerate.md"))]
#[cfg_attr(feature = "sil", doc = include_str!("../docs/sil.md"))]
struct Manual;
