//! Recursion to any depth.

/// More than one level of any recursion of ours needs, even unoptimised.
const RED_ZONE: usize = 128 << 10;
const SEGMENT: usize = 4 << 20;

/// Runs `work`, on a new stretch of stack if this one is nearly used up.
#[inline]
pub(crate) fn with_room<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(RED_ZONE, SEGMENT, work)
}
