//! What every layer needs, and that knows nothing of IR.

mod bounded;
pub(crate) mod controls;
mod error;
pub(crate) mod parallel;
mod sides;
pub(crate) mod stack;
pub(crate) mod stop;
pub(crate) mod text;
pub(crate) mod words;

pub use self::error::Error;
pub(crate) use self::{
    bounded::Bounded,
    sides::{Side, Sides},
};

/// The largest input, in bytes. A larger one is refused.
pub const MAX_INPUT: usize = 1 << 30;
