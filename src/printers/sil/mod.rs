//! Swift SIL: a typed model, a parser and a printer.
//!
//! Every node parses from its text with `str::parse`, and has `Display` and `IrDisplay`. What the
//! model does not cover is kept as text, so any valid SIL prints back with all its tokens and
//! comments.
//!
//! ```
//! use irview::sil::*;
//!
//! let int = Type::named("Int");
//! let body = Block::new("bb0")
//!     .argument("%0", &int)
//!     .define("%1", Operation::CopyValue { operand: Operand::new("%0", &int) })
//!     .push(Terminator::Return { operand: Operand::new("%1", &int) });
//! let function = Function::new("identity", Type::function([&int], &int)).block(body);
//!
//! let text = "sil @identity : $(Int) -> Int {
//! bb0(%0 : $Int):
//!   %1 = copy_value %0 : $Int
//!   return %1 : $Int
//! }";
//! assert_eq!(function.to_string(), text);
//! assert_eq!(text.parse::<Function>()?, function);
//! # Ok::<(), irview::Error>(())
//! ```

mod atoms;
mod cursor;
mod operands;
mod operations;
mod options;
mod parse;
mod print;
mod scan;
mod structure;
mod syntax;
mod template;
mod type_syntax;
mod types;

pub use self::{atoms::*, operands::*, operations::*, options::*, structure::*, types::*};

/// How deep a type can nest in parsed text.
pub const MAX_TYPE_DEPTH: usize = 256;
