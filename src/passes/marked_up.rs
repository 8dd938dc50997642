//! Dumps that are diffs already, as those of `-print-changed=diff` are.

use super::Excerpt;
use crate::{Language, structure::lines_at};

/// Whether each line is marked `-`, `+` or with a space. No IR has a line that starts with a sign.
pub(super) fn is_marked_up(ir: &str) -> bool {
    lines_at(ir).all(|(_, line)| line.starts_with([' ', '+', '-', '*', '\r', '\n']))
        && ir.lines().any(|line| line.starts_with(['+', '-', '*']) || line == " ")
}

/// A line with no mark ends the dump of IR, and a closing comment that of machine code.
pub(super) fn is_whole(ir: &str) -> bool {
    let last = ir.lines().next_back().unwrap_or_default();
    last.is_empty() || last.starts_with(" # End ") || last.starts_with("+# End ")
}

/// The old and the new text of each function. A line of stars comes between functions.
pub(super) fn states(ir: &str, language: &Language) -> Vec<[Excerpt; 2]> {
    let lines: Vec<_> = lines_at(ir).map(|(_, line)| line).collect();
    let states = |function: &[&str]| {
        ['+', '-'].map(|other| {
            let own = function.iter().filter(|line| !line.starts_with(other));
            Excerpt::of_text(
                own.map(|line| line.strip_prefix([' ', '+', '-']).unwrap_or(line)).collect(),
                language,
            )
        })
    };
    lines.split(|line| line.starts_with('*')).map(states).collect()
}
