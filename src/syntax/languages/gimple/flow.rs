//! A block goes on to the next unless it jumps. Before the `cfg` pass there are only labels.

use super::structure::{Gimple, without_location};
use crate::syntax::structure::*;

impl Steps for Gimple {
    fn step<'a>(&self, lines: &[&'a str], at: usize) -> Step<'a> {
        let line = lines[at].trimmed();
        let code = without_location(line);
        // `-blocks` has `;;   basic block 2, loop depth 0` in place of `<bb 2> :`.
        if let Some(comment) = code.strip_prefix(";;") {
            let label = comment.trimmed().strip_prefix("basic block ").map(|own| own.until(","));
            return Step { label, starts_block: label.is_some(), ..Step::default() };
        } else if code.ends_with(':') || code.starts_with('<') && code.has(">: [LP ") {
            let label = Some(id(code.until("[").trim_end_matches([' ', ':'])));
            return Step { label, starts_block: code.starts_with("<bb "), ..Step::default() };
        }
        let above = without_location(lines[at.saturating_sub(1)].trimmed());
        let target = |text: &'a str| id(text.until(";"));
        let action = match code.until(" ;") {
            "else" => Action::Nothing,
            "#" if code.starts_with("# DEBUG") => Action::Nothing,
            _ if !self.is_code(code) => return Step::default(),
            "goto" if code.starts_with("goto _") => Action::Computed { may_go_on: false },
            "eh_dispatch" => Action::Computed { may_go_on: true },
            "goto" => Action::jump(
                target(&code["goto ".len()..]),
                above.starts_with("if (") && !above.has("goto"),
            ),
            "if" if let Some((yes, no)) =
                code.cut("goto ").and_then(|(_, rest)| rest.cut("goto ")) =>
            {
                let branches =
                    vec![Branch::to(target(yes), "true"), Branch::to(target(no), "false")];
                Action::Jump { branches, may_go_on: false }
            }
            // `switch (x) <default: <L6> [INV], case 0 ... 2: <L0> [INV]>`
            "switch"
                if let Some((_, cases)) =
                    code.strip_suffix('>').and_then(|code| code.cut(") <")) =>
            {
                let cases = cases.split(", ").filter_map(|case| without_location(case).cut(": "));
                let branches = cases.map(|(case, label)| {
                    Branch::to(label.until(" "), case.trim_start_matches("case "))
                });
                Action::Jump { branches: branches.collect(), may_go_on: false }
            }
            "return" | "resx" => Action::leave(false),
            // What returns a value returns.
            callee
                if !code.has(" = ") && code[callee.len()..].starts_with(" (") && callee != "if" =>
            {
                Action::call(callee)
            }
            _ => Action::Plain,
        };
        // Its indentation stays, for the two ways of an `if`.
        Step { code: lines[at].trim_ascii_end(), action, ..Step::default() }
    }

    fn has_empty_blocks(&self) -> bool {
        true
    }

    fn block_name(&self, label: &str) -> String {
        if label.is_numbered("") { format!("<bb {label}>") } else { label.into() }
    }
}

/// A block goes by its number.
fn id(label: &str) -> &str {
    label.strip_prefix("<bb ").map_or(label, |number| number.until(">"))
}
