//! The dumps of swiftc's `-Xllvm -sil-print-all`, which come only after passes that changed something.

use crate::syntax::structure::*;

pub(super) struct SilLog;

impl LogFormat for SilLog {
    fn indents_banners(&self) -> bool {
        true
    }

    /// `  *** SIL function after  #60, stage HighLevel, pass 12: DCE (dce)`
    fn banner<'a>(&self, line: &'a str) -> Option<Banner<'a>> {
        let (unit, rest) = line.strip_prefix("*** SIL ")?.cut(" ")?;
        let event = match rest.until(" ") {
            "before" => Event::Before,
            "after" => Event::After,
            _ => return None,
        };
        let pass = rest.cut(", pass")?.1.cut(": ")?.1.until(" ");
        let banner = Banner { may_mean_change: true, ..Banner::new(event, pass) };
        Some(if unit == "module" {
            Banner { unit: "[module]", level: Level::Module, ..banner }
        } else {
            banner
        })
    }

    fn judge(&self, line: &str, so_far: &str, _: &mut isize) -> Verdict {
        if line.starts_with("sil_stage") && !so_far.trimmed().is_empty() {
            // This is the compiler's own output.
            Verdict::End
        } else if line.starts_with_any(&["Stack dump:", "Please submit"])
            || !line.starts_with([' ', '/']) && line.has(": error: ")
        {
            Verdict::End
        } else if is_build_noise(line) && !line.starts_with_any(&["[%", "[global"]) {
            Verdict::Noise
        } else {
            Verdict::Ir
        }
    }

    fn form<'a>(&self, dump: &'a str) -> Form<'a> {
        if dump.trimmed().starts_with("sil_stage") { Form::Module("") } else { Form::Functions }
    }

    fn isolates_passes(&self) -> bool {
        false
    }
}
