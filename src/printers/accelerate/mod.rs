//! The [Accelerate] array language, as of 2010: its syntax tree, a builder and a printer.
//!
//! In the builder, closures stand for binders and operators for primitives:
//!
//! ```
//! use irview::accelerate::*;
//!
//! let (xs, ys) = (use_vector([1.0, 2.0]), use_vector([3.0, 4.0]));
//! let dot = fold(|a, b| a + b, 0.0, zip_with(|x, y| x * y, xs, ys));
//! assert!(dot.to_string().starts_with("fold\n  (\\x0 x1 -> (+) (x0, x1))\n  0.0\n"));
//! irview::cprint(dot.doc().width(60));
//! ```
//!
//! [Accelerate]: https://github.com/AccelerateHS/accelerate

pub mod ast;
mod builder;
mod float;
#[cfg(feature = "serde")]
mod json;
mod literal;
mod operations;
mod primitives;
mod print;

pub use self::{
    ast::{Array, Boundary, Value},
    builder::{Acc, ArrayVar, Exp, Fun, Term, Var},
    operations::*,
    primitives::functions::*,
};
