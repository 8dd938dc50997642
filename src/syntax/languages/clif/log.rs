//! What Cranelift logs at the level `trace`, behind whatever its logger puts first.

use crate::syntax::structure::*;

pub(super) struct ClifLog;

const MESSAGES: [(&str, Event, &str); 5] = [
    ("About to optimize with egraph phase:", Event::Before, "egraph"),
    ("After egraph optimization:", Event::After, "egraph"),
    ("Pre-legalization:", Event::Before, "legalization"),
    ("Post-legalization:", Event::After, "legalization"),
    // The e-graph itself, half-way through its pass.
    ("egraph built:", Event::Ignored, "egraph"),
];

impl LogFormat for ClifLog {
    fn indents_banners(&self) -> bool {
        true
    }

    fn banner<'a>(&self, line: &'a str) -> Option<Banner<'a>> {
        if !line.ends_with(':') {
            return None;
        } else if line.ends_with("):")
            && line.has_any(&["Optimizing (opt level ", "Compiling (opt level "])
        {
            return Some(Banner::new(Event::After, "input"));
        }
        let (_, event, pass) = MESSAGES.iter().find(|(message, ..)| line.ends_with(message))?;
        Some(Banner::new(*event, *pass))
    }

    /// A dump is one function. The depth is 1 once that has ended.
    fn judge(&self, line: &str, so_far: &str, depth: &mut isize) -> Verdict {
        if *depth == 1 || so_far.is_empty() && !line.trimmed().starts_with("function ") {
            return Verdict::End;
        }
        *depth = isize::from(line.trimmed() == "}");
        Verdict::Ir
    }

    fn form<'a>(&self, _: &'a str) -> Form<'a> {
        Form::Functions
    }
}
