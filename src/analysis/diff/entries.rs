//! A compared section, line by line.

use std::ops::Range;

use super::{Compared, Comparison, emphasis::edits, sequences::gaps};
use crate::base::Sides;

/// One line on either side or both.
#[derive(Clone, Default)]
pub(crate) struct Entry {
    /// Indices among the lines of the bodies.
    pub lines: Sides<Option<usize>>,
    pub is_change: bool,
    /// The bytes that differ, if the two lines are versions of each other.
    pub emphasis: Sides<Vec<Range<usize>>>,
}

impl Comparison<'_> {
    pub fn entries(&self, section: &Compared) -> Vec<Entry> {
        let mut entries = Vec::new();
        // A blank line is no change, but the new text's are shown.
        let mut next_new = 0;
        let mut push = |indices: Sides<Option<usize>>, is_change, emphasis| {
            let lines = Sides::each(|side| {
                Some(section.bodies[side].instructions[indices[side]?].line as usize)
            });
            if let Some(new) = lines.new {
                for blank in next_new..new {
                    entries.push(Entry {
                        lines: Sides { old: None, new: Some(blank) },
                        ..Entry::default()
                    });
                }
                next_new = new + 1;
            }
            entries.push(Entry { lines, is_change, emphasis });
        };
        for (index, mut rest) in gaps(&section.pairs, section.lengths()).enumerate() {
            let mut edits = edits(self, section, &rest).into_iter();
            loop {
                let edit = edits.next();
                // Lines with no counterpart face each other too, to save room.
                let mut alone = Sides::each(|side| {
                    rest[side].start
                        ..edit.as_ref().map_or(rest[side].end, |edit| edit.indices[side])
                });
                while !alone.old.is_empty() || !alone.new.is_empty() {
                    push(Sides::each(|side| alone[side].next()), true, Sides::default());
                }
                let Some(edit) = edit else { break };
                (rest.old.start, rest.new.start) = (edit.indices.old + 1, edit.indices.new + 1);
                push(Sides::each(|side| Some(edit.indices[side])), true, edit.changed);
            }
            if let Some(pair) = section.pairs.get(index) {
                push(Sides::each(|side| Some(pair[side] as usize)), false, Sides::default());
            }
        }
        entries
    }
}
