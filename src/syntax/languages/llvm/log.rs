//! The dumps of `-print-after-all`, `-print-before-all` and `-print-changed`.

use super::structure::LEXICON;
use crate::syntax::structure::*;

pub(super) struct LlvmLog;

/// The depths of a dump: between functions, in a function or a loop, and in a diff.
const OUTSIDE: isize = 0;
const IN_CODE: isize = 1;
const IN_DIFF: isize = 2;

/// What starts each function in a diff of several.
const NEXT_FUNCTION: &str = "*** IR for function ";

/// What `-print-loop-func-scope` puts before a function.
const LOOP_IN_FUNCTION: &str = " (loop: ";

impl LogFormat for LlvmLog {
    /// `; *** IR Dump After SROAPass on main ***`. The code generator's passes name no unit.
    fn banner<'a>(&self, line: &'a str) -> Option<Banner<'a>> {
        let stars = line.strip_prefix([';', '#']).map_or(line, str::trimmed);
        let (mut text, scope) = stars.strip_prefix("*** IR ")?.cut_last(" ***")?;
        let mut event = None;
        for (opening, opened) in [
            ("Dump After ", Event::After),
            ("Dump Before ", Event::Before),
            ("Dump At Start", Event::Start),
            ("Deleted After ", Event::Deleted),
            ("Pass ", Event::Ignored),
        ] {
            if let Some(rest) = text.strip_prefix(opening).filter(|_| event.is_none()) {
                (text, event) = (rest, Some(opened));
            }
        }
        let mut event = event?;
        let is_manager = text.has_any(&["PassManager", "PassAdaptor"]);
        for (ending, ended) in [
            (" omitted because no change", Event::Unchanged),
            (" filtered out", Event::Filtered),
            (" (invalidated)", Event::Deleted),
            (" invalidated", if is_manager { Event::Ignored } else { Event::Deleted }),
        ] {
            if let Some(rest) = text.strip_suffix(ending) {
                (text, event) = (rest, ended);
            }
        }

        // "Analysis on X (x-analysis)" would be a code generator's pass, with no unit.
        let named =
            text.cut_last(" on ").filter(|(_, unit)| unit.starts_with('(') || !unit.ends_with(')'));
        let scope = scope.trim_end_matches([':', ')']);
        let (pass, unit) =
            named.unwrap_or((text, scope.strip_prefix(" (function: ").unwrap_or("")));
        let (level, symbols) = match unit.cut_last(" in function ") {
            Some((_, function)) => (Level::Loop, vec![function]),
            None if scope.starts_with(" (loop: ") => (Level::Loop, Vec::new()),
            None if unit.is_empty() => (Level::Dumped, Vec::new()),
            None if unit == "[module]" => (Level::Module, Vec::new()),
            None if unit.starts_with('(') => {
                (Level::Group, unit.trim_matches(['(', ')']).split(", ").collect())
            }
            None => (Level::Function, vec![unit]),
        };
        Some(Banner {
            unit,
            level,
            symbols,
            may_mean_change: stars.len() == line.len(),
            changes_callers: pass.starts_with_any(&[
                "ArgumentPromotion",
                "OpenMPOpt",
                "Attributor",
            ]),
            ..Banner::new(event, pass)
        })
    }

    fn judge(&self, line: &str, so_far: &str, depth: &mut isize) -> Verdict {
        let ir_if = |is_ir| if is_ir { Verdict::Ir } else { Verdict::Noise };
        match (line.as_bytes(), *depth) {
            ([b' ', b' ', b'%' | b'a'..=b'z', ..], IN_CODE) | ([b'\r' | b'\n', ..], _) => {
                Verdict::Ir
            }
            // This is the tool's own output.
            _ if line.starts_with("; ModuleID") && !so_far.trimmed().is_empty() => Verdict::End,
            _ if is_build_noise(line) || line.starts_with_any(&["; ***", " Running pass"]) => {
                Verdict::Noise
            }
            ([first, ..], IN_DIFF) => {
                ir_if(b" +-".contains(first) || line.starts_with(NEXT_FUNCTION))
            }
            _ if so_far.is_empty() && line.starts_with(LOOP_IN_FUNCTION) => Verdict::Ir,
            _ if so_far.trimmed().is_empty()
                && line.starts_with_any(&[" ", "+", "-", NEXT_FUNCTION]) =>
            {
                *depth = IN_DIFF;
                Verdict::Ir
            }
            ([b' ' | b'\t', ..], _) => {
                let is_code = matches!(
                    line.trimmed().as_bytes(),
                    [] | [b'%' | b'a'..=b'z' | b']' | b';', ..] | [b'#', b'd', ..]
                );
                ir_if(*depth == IN_CODE && is_code)
            }
            _ if line.starts_with_any(&["define ", "; Preheader:", "; Loop:", "}"]) => {
                *depth = if line.starts_with('}') { OUTSIDE } else { IN_CODE };
                Verdict::Ir
            }
            ([b';', ..], _) => Verdict::Ir,
            (_, IN_CODE) => ir_if(matches!(LEXICON.split(line)[..], [_, ":"])),
            _ => ir_if(line.starts_with_any(&[
                "@",
                "%",
                "$",
                "!",
                "^",
                "declare ",
                "attributes #",
                "source_filename",
                "target ",
                "module asm",
                "uselistorder",
            ])),
        }
    }

    fn form<'a>(&self, dump: &'a str) -> Form<'a> {
        let text = dump.trim_start_matches(['\r', '\n']);
        if text.starts_with("; ModuleID = ") {
            let lines = text
                .whole_lines()
                .take(2)
                .filter(|line| line.starts_with_any(&["; ModuleID", "source_filename"]));
            Form::Module(&text[..lines.map(str::len).sum()])
        } else if text.starts_with_any(&[" ", "+", "-", "*"]) && !text.starts_with(LOOP_IN_FUNCTION)
        {
            Form::MarkedUp
        } else if text.starts_with_any(&["; Preheader", "; Loop", "; Parallel"]) {
            Form::Loop
        } else {
            Form::Functions
        }
    }

    fn is_complete(&self, dump: &str, earlier: &str) -> bool {
        let last = dump.whole_lines().next_back().unwrap_or_default();
        match self.form(dump) {
            // A line with no mark ends it.
            Form::MarkedUp => last.content().is_empty(),
            Form::Loop => loop_is_complete(dump),
            // A module has no closing line. A pass may well remove the last functions, but seldom
            // all, and it leaves the metadata.
            Form::Module(_) => earlier.strip_prefix(dump).is_none_or(|missing| {
                let missing = missing.trimmed().whole_lines().next_back();
                missing.is_none_or(|line| {
                    dump.has("\n}\n") && !dump.ends_with("\n\n") && !line.starts_with('!')
                })
            }),
            _ => dump.has("}"),
        }
    }

    fn reports_crash(&self, text: &str) -> bool {
        text.has_any(&["Stack dump:", "PLEASE submit a bug report", "LLVM ERROR"])
    }

    fn isolates_passes(&self) -> bool {
        false
    }

    fn loop_body<'a>(&self, dump: &'a str) -> &'a str {
        let body = dump.cut("; Loop:").map_or(dump, |(_, body)| body);
        body.cut("; Exit blocks").map_or(body, |(body, _)| body)
    }

    fn unmark(&self, dump: &str) -> Vec<[String; 2]> {
        unmark(dump)
    }
}

/// A loop's dump ends with the last instruction of its exit blocks, if it has any.
fn loop_is_complete(dump: &str) -> bool {
    let last = dump.trimmed().whole_lines().next_back().unwrap_or_default().trimmed();
    let ends_block =
        last.has("label %") || last.starts_with_any(&["ret ", "resume ", "unreachable", "]"]);
    let (mut labels, mut targets) = (Table::default(), Vec::new());
    for line in dump.whole_lines() {
        let tokens = LEXICON.split(line);
        for (at, token) in tokens.iter().enumerate() {
            match tokens[..at] {
                [label] if *token == ":" => _ = labels.insert(label.hashed(), 0),
                [.., "label"] => targets.push(token.trim_start_matches('%').hashed()),
                _ => {}
            }
        }
    }
    let is_endless = targets.iter().all(|target| labels.contains_key(target));
    ends_block && (is_endless || dump.has("; Exit blocks"))
}

/// In `-print-changed=diff`, each line is marked `-`, `+` or with a space.
pub(in crate::syntax::languages) fn unmark(dump: &str) -> Vec<[String; 2]> {
    let mut functions = vec![[String::new(), String::new()]];
    for line in dump.whole_lines() {
        if line.starts_with(NEXT_FUNCTION) {
            functions.push([String::new(), String::new()]);
        } else if let Some([old, new]) = functions.last_mut() {
            let code = line.strip_prefix([' ', '+', '-']).unwrap_or(line);
            *old += if line.starts_with('+') { "" } else { code };
            *new += if line.starts_with('-') { "" } else { code };
        }
    }
    functions
}
