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

/// The largest log, in bytes. One less than 4 GiB, so that an offset fits 32 bits.
pub const MAX_LOG: usize = u32::MAX as usize;
