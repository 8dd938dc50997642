//! The dumps of TVM's instruments.

use crate::syntax::structure::*;

pub(super) struct TvmLog;

impl LogFormat for TvmLog {
    /// `After Running Pass: transform.PassInfo(opt_level=0, name="FuseOps", …)`. Older versions
    /// write `… pass name: FuseOps, opt_level: 0`, and `PassPrintingInstrument` only the name.
    fn banner<'a>(&self, line: &'a str) -> Option<Banner<'a>> {
        let (opening, info) =
            line.starts_with_any(&["Before ", "After ", "Print "]).then(|| line.cut(":"))??;
        let event = match opening {
            "Before Running Pass" | "Print IR before" => Event::Before,
            "After Running Pass" | "Print IR after" => Event::After,
            _ => return None,
        };
        let name = info.cut("name=\"").or_else(|| info.cut("pass name: "));
        Some(Banner::new(event, name.map_or(info.trimmed(), |(_, name)| name.until("\","))))
    }

    /// The depth is 1 once the script's definitions have begun.
    fn judge(&self, line: &str, _: &str, depth: &mut isize) -> Verdict {
        if is_build_noise(line) {
            Verdict::Noise
        } else if line.starts_with_any(&[" ", "\t", "\r", "\n"]) {
            Verdict::Ir
        } else if *depth == 1 && line.starts_with_any(&["# from ", "@I."]) {
            // This is the program's own output.
            Verdict::End
        } else if line.starts_with_any(&["class ", "def "]) {
            *depth = 1;
            Verdict::Ir
        } else if line.starts_with_any(&["#", "@", "from ", "import "])
            || line[line.until(" ").len()..].starts_with(" = ")
        {
            Verdict::Ir
        } else {
            Verdict::End
        }
    }

    fn form<'a>(&self, _: &'a str) -> Form<'a> {
        Form::Module("")
    }
}
