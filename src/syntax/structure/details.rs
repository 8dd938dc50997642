//! The details of a text that a reader may want hidden.

use std::ops::Range;

use super::{Table, Text};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    #[default]
    Nothing,
    /// Debug information. What is left is valid, and means the same.
    Debug,
    /// That, and whatever else rarely matters.
    Clutter,
}

/// What to hide of one line after another.
pub(crate) struct Hiding<'a> {
    pub detail: Detail,
    /// Gives [`Structure::debug_names`](super::Structure::debug_names). The first call is slow.
    pub debug_names: &'a (dyn DebugNames + 'a),
    /// What follows the line, or nothing if that is not known.
    pub next_line: &'a str,
    pub is_whole_line: bool,
    /// The parts to cut from a line that stays, in order.
    pub parts: Vec<Range<usize>>,
    /// For each section that has been entered and may be gone back to, whether it is all debug
    /// information. The last is the present one.
    pub sections: Vec<bool>,
}

pub(crate) trait DebugNames: Sync {
    fn debug_names(&self) -> &Table;
}

impl DebugNames for Table {
    fn debug_names(&self) -> &Table {
        self
    }
}

impl<'a> Hiding<'a> {
    pub fn new(detail: Detail, debug_names: &'a dyn DebugNames) -> Self {
        Self {
            detail,
            debug_names,
            next_line: "",
            is_whole_line: false,
            parts: Vec::new(),
            sections: Vec::new(),
        }
    }

    pub fn hides_clutter(&self) -> bool {
        self.detail == Detail::Clutter
    }

    pub fn is_debug_name(&self, name: &str) -> bool {
        self.debug_names.debug_names().contains_key(&name.hashed())
    }

    /// Cuts from the end of `kept` to the end of `last`, which are slices of `line`.
    pub fn cut_after(&mut self, line: &str, kept: &str, last: &str) {
        self.parts.push(line.offset_of(kept) + kept.len()..line.offset_of(last) + last.len());
    }

    pub fn is_in_section(&self) -> bool {
        self.sections.last() == Some(&true)
    }

    pub fn set_section(&mut self, is_debug: bool) {
        self.sections.pop();
        self.sections.push(is_debug);
    }
}
