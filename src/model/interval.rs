//! A run of lines or columns.

use std::{
    ops::{Bound, RangeBounds},
    str::FromStr,
};

use crate::base::Error;

/// Counted from 1, with both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Interval {
    pub first: usize,
    pub last: usize,
}

impl Interval {
    pub const ALL: Self = Self { first: 1, last: usize::MAX };

    pub fn at(number: usize) -> Self {
        Self { first: number, last: number }
    }

    pub fn from_range(range: impl RangeBounds<usize>) -> Self {
        let first = match range.start_bound() {
            Bound::Included(first) => *first,
            Bound::Excluded(before) => before.saturating_add(1),
            Bound::Unbounded => 1,
        };
        let last = match range.end_bound() {
            Bound::Included(last) => *last,
            Bound::Excluded(after) => after.saturating_sub(1),
            Bound::Unbounded => usize::MAX,
        };
        Self { first, last }
    }

    pub fn contains(self, number: usize) -> bool {
        (self.first..=self.last).contains(&number)
    }

    /// Checks that it starts at one of `count` lines or columns. It may end past them.
    pub fn check(self, unit: &'static str, count: usize) -> Result<(), Error> {
        let Self { first, last } = self;
        if (1..=last.min(count)).contains(&first) {
            Ok(())
        } else {
            Err(Error::InvalidRange { unit, first, last, count })
        }
    }
}

/// `3:7`, `3-7`, `3:`, `:7` or `3`.
impl FromStr for Interval {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number =
            |text: &str| text.trim().parse().map_err(|_| "expected a number, or two as in 3:7");
        let or = |text: &str, open| if text.is_empty() { Ok(open) } else { number(text) };
        match text.split_once([':', '-']) {
            Some((first, last)) => Ok(Self { first: or(first, 1)?, last: or(last, usize::MAX)? }),
            None => number(text).map(Self::at),
        }
    }
}
