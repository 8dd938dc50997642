//! What to tell a reader where a log does not prove which pass made a change.

use std::sync::Arc;

use foldhash::HashSet;

use super::{Change, Run, Unit};

pub(super) const AFTER_LOOPS: &str =
    "This includes what loop passes did since the last dump of the whole function.";

pub(super) const AFTER_OTHERS: &str =
    "This may include what other passes did since this loop was last dumped.";

const TO_OTHERS: &str = "Another pass, such as the inliner, made the changes to functions that this one did not run on.";

const REMOVAL: &str =
    "Another pass, such as the inliner, may have removed a function: its dump would not show that.";

/// A pass over the call graph empties and removes functions that are not in its dump. The next
/// dump of the module shows that, whichever pass it is for.
pub(super) fn mark_side_effects(runs: &mut [Run], functions: &HashSet<&Arc<str>>) {
    // LLVM writes a group of the call graph as `(f, g)`.
    let is_on_group = |run: &Run| run.unit.starts_with('(');
    // Each stretch starts with a module pass. Dumps before passes blame the one before the groups,
    // and dumps after passes the one after.
    let mut follows_groups = false;
    for stretch in runs.chunk_by_mut(|_, next| !next.functions.is_empty()) {
        let has_groups = stretch.iter().any(is_on_group);
        for run in stretch.iter_mut().filter(|run| !is_on_group(run)) {
            if run.functions.is_empty() {
                if (follows_groups || has_groups) && run.changes.iter().any(removes_function) {
                    run.caveat = Some(REMOVAL);
                }
            } else if functions.contains(&run.functions[0]) && changes_others(run) {
                run.caveat = Some(TO_OTHERS);
            }
        }
        follows_groups = has_groups;
    }
}

fn changes_others(run: &Run) -> bool {
    let is_other =
        |unit: &Unit| matches!(unit, Unit::Function(name) if !run.functions.contains(name));
    run.changes.iter().any(|change| is_other(&change.unit) && change.stat.removed > 0)
}

fn removes_function(change: &Change) -> bool {
    matches!(change.unit, Unit::Function(_)) && change.new.parts.is_empty()
}
