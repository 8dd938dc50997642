//! Says where a log ends, if that is not where it should.

use super::{Excerpt, Run, log::Dump};
use crate::structure::{DebugInfo, Event, contains_any, lines_at};

const CRASH_SIGNS: [&str; 8] = [
    "Stack dump:",
    "PLEASE submit a bug report",
    "LLVM ERROR",
    "Segmentation fault",
    "Assertion",
    "Traceback",
    "SIGSEGV",
    "Aborted",
];

/// `dump` is the log's last, and `run` the last pass.
pub(super) fn describe(log: &str, dump: &Dump, run: &Run, is_cut_off: bool) -> Option<String> {
    let pass = if run.unit.is_empty() {
        run.pass.clone()
    } else {
        format!("{} on {}", run.pass, run.unit)
    };
    let other = &log[dump.other.clone()];
    let line = dump.first_line - 1 + lines_at(&log[dump.ir.clone()]).count();
    let when = if dump.banner.event == Event::Before { "before" } else { "after" };
    Some(if is_cut_off {
        format!("The log is cut off at line {line}, in the dump {when} {pass}.")
    } else if contains_any(other, &CRASH_SIGNS) {
        format!("The log ends in a crash. Its last dump, to line {line}, is the one {when} {pass}.")
    } else if !other.is_empty() && !other.ends_with('\n') {
        format!(
            "The log is cut off at line {}, past the dump {when} {pass}.",
            line + lines_at(other).count()
        )
    } else if dump.banner.event == Event::Before {
        format!("The log ends at line {line}, so it does not show what {pass} did.")
    } else {
        return None;
    })
}

/// A module may have no closing line, so its `earlier` dump has to say whether more should follow
/// `text`. A pass may well remove the last functions, but seldom all, and it leaves the metadata.
pub(super) fn stops_short(text: &str, earlier: &Excerpt) -> bool {
    let is_metadata = |line| {
        let mut found = DebugInfo::default();
        (earlier.code.language.structure().debug)(line, &mut found);
        found.is_whole_line
    };
    let mut missing = earlier.texts().filter_map(|earlier| earlier.strip_prefix(text));
    let last_line = missing.next().and_then(|missing| missing.trim_end().lines().next_back());
    let has_function = text.contains("\n}\n");
    last_line.is_some_and(|line| !has_function || text.ends_with("\n\n") || is_metadata(line))
}
