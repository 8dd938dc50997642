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
//! | `files` | `open`, `Source` and `Dumps`, which read files, streams and folders |
//! | `language-files` | `Language::from_json`, and the languages in the user's configuration folder |
//! | `all-languages` | GIMPLE, jaxprs and disassembly |
//! | `reports` | Remarks, blame, summaries, and a log's IR at one point or against another log |
//! | `sil` | A typed model of Swift SIL, with a parser and a printer |
//! | `accelerate` | A model of the Accelerate array language, with a builder and a printer |
//! | `source-languages` | Highlighting for C, Python and Rust |
//! | `all-symbols` | Demangling of Swift's and MSVC's names, which needs a C++ compiler |
//! | `export` | Notebooks to HTML |
//! | `cells` | IR cells and the options of the command, for tools like our own |
//! | `serde` | Serialisation for both models |
//!
//! [evcxr]: https://github.com/evcxr/evcxr

#![warn(missing_docs)]

// The layers, lowest first. Each uses only those before it.
mod base;

mod syntax;

mod model;

mod analysis;

mod page;

mod view;

mod host;

mod printers;

mod callers;

#[cfg(feature = "cells")]
pub use crate::callers::cells;
#[cfg(feature = "export")]
pub use crate::callers::export;
#[cfg(feature = "files")]
pub use crate::callers::files::{Dumps, Source, files_under, open};
#[cfg(feature = "pages")]
pub use crate::host::WebPage;
#[doc(hidden)]
pub use crate::host::{Lines, session};
#[cfg(feature = "accelerate")]
pub use crate::printers::accelerate;
#[cfg(feature = "sil")]
pub use crate::printers::sil;
pub use crate::{
    analysis::{diff::Stat, history::Step},
    base::{Error, MAX_INPUT, MAX_LOG},
    host::{IrDisplay, cprint, session::cell},
    page::{Bundle, Format, IntoTheme, Theme},
    printers::doc,
    syntax::{Language, Scope},
    view::{IntoLanguage, IntoPasses, Printable, View, code, diff, passes, stages},
};
#[cfg(feature = "reports")]
pub use crate::{
    host::{newly_missed, remarks},
    view::summary,
};

/// Makes `cargo test` run the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../docs/diff.md")]
#[doc = include_str!("../docs/graphs.md")]
#[doc = include_str!("../docs/languages.md")]
#[doc = include_str!("../docs/library.md")]
#[cfg_attr(feature = "pages", doc = include_str!("../docs/pages.md"))]
#[doc = include_str!("../docs/passes.md")]
#[doc = include_str!("../docs/printers.md")]
#[doc = include_str!("../docs/themes.md")]
#[doc = include_str!("../docs/views.md")]
#[doc = include_str!("../docs/source.md")]
#[cfg_attr(feature = "reports", doc = include_str!("../docs/remarks.md"))]
#[cfg_attr(feature = "accelerate", doc = include_str!("../docs/accelerate.md"))]
#[cfg_attr(feature = "sil", doc = include_str!("../docs/sil.md"))]
struct Manual;

// The feature does nothing without a model to serialise, and cargo would warn of that.
#[cfg(feature = "serde")]
use serde as _;
