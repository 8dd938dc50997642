//! Says where a log ends, if that is not where it should.

use super::{
    Run,
    log::{Dump, Formats},
};
use crate::{base::text::Text, syntax::structure::Event};

/// What shells, C and Python say.
const CRASH_SIGNS: [&str; 5] =
    ["Segmentation fault", "Assertion", "Traceback", "SIGSEGV", "Aborted"];

/// `dump` is the log's last, and `run` its pass.
pub(super) fn describe(log: &str, dump: &Dump, run: &Run, is_cut_off: bool) -> Option<String> {
    let pass = if run.unit.is_empty() {
        run.pass.clone()
    } else {
        format!("{} on {}", run.pass, run.unit)
    };
    let (other, line) = (&log[dump.other.clone()], dump.ir.last_line(log));
    let has_crashed = other.has_any(&CRASH_SIGNS)
        || Formats::built_in().all.iter().any(|(_, format)| format.reports_crash(other));
    let when = if dump.banner.event == Event::Before { "before" } else { "after" };
    Some(if is_cut_off {
        format!("The log is cut off at line {line}, in the dump {when} {pass}.")
    } else if has_crashed {
        format!("The log ends in a crash. Its last dump, to line {line}, is the one {when} {pass}.")
    } else if !other.is_empty() && !other.ends_with('\n') {
        format!(
            "The log is cut off at line {}, past the dump {when} {pass}.",
            line + other.line_count()
        )
    } else if dump.banner.event == Event::Before {
        format!("The log ends at line {line}, so it does not show what {pass} did.")
    } else {
        return None;
    })
}
