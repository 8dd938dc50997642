//! The lines of one function, or of what is outside functions.

use std::ops::Range;

use super::Line;
use crate::syntax::structure::Position;

#[derive(Default)]
pub(crate) struct Body<'a> {
    /// Without the details that are hidden.
    pub lines: Vec<Line<'a>>,
    /// One for each line that says something. A blank line does not.
    pub instructions: Vec<Instruction>,
}

/// What a line says. `%7 = add i32 %5, 1` has the shape `% = add i32 % , 1`, and two mentions.
#[derive(Clone, Default)]
pub(crate) struct Instruction {
    /// Its index among the body's lines.
    pub line: u32,
    /// A hash of all that no renaming can change.
    pub shape: u64,
    /// The same with the stems of its names, which hint at which line it is: `%sum` for `%sum3`.
    pub guide: u64,
    /// A hash of its first few tokens, which tell what kind of line it is.
    pub family: u64,
    pub(super) mentions: Range<u32>,
    pub position: Position,
    /// How many regions are open at its start.
    pub depth: u16,
    /// Outside functions: whether it means the same wherever it stands.
    pub is_movable: bool,
    /// Outside functions: whether it goes on with what the line above defines.
    pub continues: bool,
    /// Outside functions: whether it bears on them all.
    pub is_ambient: bool,
    /// Whether it is only the label of an entry block, which could have gone without.
    pub is_optional: bool,
}

impl<'a> Body<'a> {
    pub fn line(&self, instruction: &Instruction) -> &Line<'a> {
        &self.lines[instruction.line as usize]
    }
}
