//! The classes that tie elements together for the script, which knows nothing of IR.
//!
//! `D1a` defines a name, `U1a` uses it, and `T1a` has in its title a definition that is not shown.
//! `S1a` is a line of source, or came from one.

use crate::{base::text::Table, model::Link};

#[derive(Default)]
pub(crate) struct Classes {
    /// Whether keys serve as numbers, so that what other pens write agrees with this.
    pub keeps_keys: bool,
    numbers: Table,
    /// The global names so far, in order, and whether each has been defined.
    globals: Vec<(u64, bool)>,
    places: Table,
}

impl Classes {
    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty()
    }

    pub fn of_link(&mut self, Link { key, is_definition, is_global }: Link) -> String {
        if is_global {
            let place = *self.places.entry(key).or_insert(self.globals.len() as u32) as usize;
            self.globals.extend((place == self.globals.len()).then_some((key, false)));
            self.globals[place].1 |= is_definition;
        }
        self.class(if is_definition { 'D' } else { 'U' }, key)
    }

    pub fn class(&mut self, role: char, key: u64) -> String {
        let next = self.numbers.len() as u32;
        let mut number =
            if self.keeps_keys { key as u32 } else { *self.numbers.entry(key).or_insert(next) };
        let mut class = String::from(role);
        loop {
            class.extend(char::from_digit(number % 36, 36));
            number /= 36;
            if number == 0 {
                return class;
            }
        }
    }

    /// The global names that were used and not defined since the last call.
    pub fn take_undefined(&mut self) -> Vec<u64> {
        self.places.clear();
        self.globals.drain(..).filter(|(_, is_defined)| !is_defined).map(|(key, _)| key).collect()
    }
}

/// Gives `attributes` to what was appended from `start` on. That takes a new element, unless it
/// `is_element` already.
pub(super) fn attach(
    out: &mut String,
    start: usize,
    is_element: bool,
    tag: &str,
    attributes: &str,
) {
    match out.as_bytes()[start..].iter().position(|byte| *byte == b'>').filter(|_| is_element) {
        Some(end) => out.insert_str(start + end, attributes),
        None => {
            out.insert_str(start, &["<", tag, attributes, ">"].concat());
            out.extend(["</", tag, ">"]);
        }
    }
}
