//! The dumps of `--mlir-print-ir-after-all` and `--mlir-print-ir-before-all`, and xDSL's.

use super::structure::LEXICON;
use crate::syntax::structure::*;

pub(super) struct MlirLog;

/// A dump's depth counts its open braces. Once they have closed, it is one of these.
const AFTER_OPERATION: isize = -1;
const AFTER_BLANK_LINE: isize = -2;

impl LogFormat for MlirLog {
    /// `// -----// IR Dump After CSE (cse) ('func.func' operation: @f) //----- //`
    fn banner<'a>(&self, line: &'a str) -> Option<Banner<'a>> {
        if let Some(pass) = line.strip_prefix("IR after ") {
            return Some(Banner::new(Event::After, pass.strip_suffix(':')?.until("{")));
        }
        let text = line.strip_prefix("// -----// IR Dump ")?.strip_suffix(" //----- //")?;
        let (text, event) = match text.strip_prefix("Before ") {
            Some(text) => (text, Event::Before),
            None => (text.strip_prefix("After ")?, Event::After),
        };
        let (title, scope) = text
            .cut_last(" ('")
            .filter(|(_, scope)| scope.has("' operation"))
            .unwrap_or((text, ""));
        let pass = title.until("{").trimmed();
        let mut banner = match pass.cut(" Failed") {
            Some((name, argument)) => Banner::new(event, [name, argument].concat()),
            None => Banner::new(event, pass),
        };
        banner.has_failed = pass.has(" Failed") || title.ends_with(" Failed");
        banner.is_adaptor = pass.has("Adaptor");
        banner.runs = pass.starts_with("Inliner").then_some("Canonicalizer");
        if let Some((_, symbol)) = scope.cut(": @") {
            banner.unit = symbol.strip_suffix(')').unwrap_or(symbol);
            (banner.level, banner.symbols) = (Level::Nested, vec![banner.unit]);
        }
        Some(banner)
    }

    fn judge(&self, line: &str, _: &str, depth: &mut isize) -> Verdict {
        let code = line.trimmed();
        let first = code.as_bytes().first().copied().unwrap_or(b' ');
        if *depth < 0 {
            match first {
                b' ' => *depth = AFTER_BLANK_LINE,
                // Resources and the aliases of locations come after the operation.
                b'{' if code == "{-#" => *depth = 1,
                b'#' if *depth == AFTER_OPERATION => {}
                _ => return Verdict::End,
            }
            return Verdict::Ir;
        }
        let is_indented = line.starts_with(' ') && *depth > 0;
        let is_operation = !is_indented && is_operation(code);
        let is_known = is_indented || is_operation || b" #!}^%/".contains(&first);
        if !is_known || first.is_ascii_uppercase() && is_build_noise(line) {
            return Verdict::Noise;
        }
        if first == b'}' || code.ends_with_any(&["{", "#-}"]) || *depth == 0 && is_operation {
            *depth += LEXICON.depth_change(code, *b"{}");
            *depth = if *depth > 0 { *depth } else { AFTER_OPERATION };
        }
        Verdict::Ir
    }

    fn form<'a>(&self, _: &'a str) -> Form<'a> {
        Form::Place
    }

    /// IREE repeats a pipeline until it changes nothing, and counts the rounds between passes.
    fn shows_unseen_work(&self, old: &str, new: &str) -> bool {
        let [old, new] = [old, new].map(|dump| {
            let opening =
                dump.whole_lines().find(|line| !line.starts_with_any(&["#", "!", "\n"]))?;
            Some(opening.cut("iree.fixedpoint.iteration = ")?.1.until(" "))
        });
        old != new
    }

    fn is_complete(&self, dump: &str, _: &str) -> bool {
        let mut depth = 0;
        for line in dump.whole_lines() {
            self.judge(line, "", &mut depth);
        }
        depth < 0
    }
}

/// A diagnostic starts `file.mlir:3:5:`.
fn is_operation(code: &str) -> bool {
    let first = code.until(" (");
    first == "module" || first.has(".") && !first.has_any(&[":", "/", "["])
}
