//! A string with a limit.

use std::fmt;

/// Stops whatever writes to it at the limit, even if that would never end.
pub(crate) struct Bounded {
    pub text: String,
    pub overflowed: bool,
    limit: usize,
}

impl Bounded {
    pub fn new(limit: usize) -> Self {
        Self { text: String::new(), overflowed: false, limit }
    }
}

impl fmt::Write for Bounded {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        self.overflowed |= self.text.len() + more.len() > self.limit;
        if self.overflowed { Err(fmt::Error) } else { self.text.write_str(more) }
    }
}
