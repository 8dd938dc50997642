//! Dumps of machine code, which come after LLVM IR's banners.

use crate::syntax::{languages::llvm, structure::*};

pub(super) struct MachineLog;

pub(super) const END: &str = "# End machine code";

/// With `-print-changed=diff`, each line has a mark before it.
fn unmarked(line: &str) -> &str {
    line.strip_prefix([' ', '+', '-']).unwrap_or(line)
}

impl LogFormat for MachineLog {
    fn claims(&self, dump: &str) -> bool {
        unmarked(dump).starts_with("# Machine code")
    }

    fn judge(&self, line: &str, _: &str, depth: &mut isize) -> Verdict {
        if *depth < 0 {
            return Verdict::End;
        }
        *depth -= isize::from(unmarked(line).starts_with(END));
        if is_build_noise(line) { Verdict::Noise } else { Verdict::Ir }
    }

    fn form<'a>(&self, dump: &'a str) -> Form<'a> {
        if dump.starts_with('#') { Form::Functions } else { Form::MarkedUp }
    }

    /// Two analyses have no dumps, but edit the code. That of debug variables sets a property and
    /// takes out every `DBG_VALUE`. That of live intervals follows the numbering of slots, and
    /// changes the flags that say where a register dies.
    fn shows_unseen_work(&self, old: &str, new: &str) -> bool {
        let tracks_values = |dump: &str| dump.until("\n").has("TracksDebugUserValues");
        let unflagged = |dump: &str| dump.replace("killed ", "").replace("dead ", "");
        tracks_values(old) != tracks_values(new)
            || !tracks_values(new)
                && old.has("\n0B\t")
                && old.trimmed() != new.trimmed()
                && unflagged(old.trimmed()) == unflagged(new.trimmed())
    }

    fn is_complete(&self, dump: &str, _: &str) -> bool {
        dump.has(END)
    }

    fn unmark(&self, dump: &str) -> Vec<[String; 2]> {
        llvm::log::unmark(dump)
    }
}
