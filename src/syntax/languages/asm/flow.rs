//! Jumps, calls and tables of addresses, on x86, ARM, AArch64, RISC-V, AMDGPU and SASS.

use super::structure::{Assembly, DATA, LEXICON, is_local_label};
use crate::syntax::structure::*;

const CONDITIONS: &str = "eq ne cs cc hs lo mi pl vs vc hi ls ge lt gt le";

impl Steps for Assembly {
    fn step<'a>(&self, lines: &[&'a str], at: usize) -> Step<'a> {
        let line = without_gutter(lines[at]).trimmed();
        if line.starts_with_any(&["#", "//", ";", "@ ", "@DEBUG", "@APP", "@NO_APP"]) {
            return Step::of_comment(line);
        }
        let first = LEXICON.first(line);
        let (label, code) = match line.around(first).1.strip_prefix(':') {
            Some(code) if !code.starts_with(':') => (Some(first), code.trimmed()),
            _ => (None, line),
        };
        let starts_block =
            label.is_some_and(|own| is_local_label(own) && own.has("BB") && own.has("_"));
        // A jump to the function's own name is a call.
        let is_own_name = lines.len() > 1
            && lines[..at].iter().rev().all(|above| above.trimmed().starts_with('.'));
        let label = label.filter(|_| !is_own_name);
        let code = if is_own_name && first == "Function" { "" } else { code };
        let is_instruction = code.starts_with(|c: char| c.is_ascii_alphabetic())
            && !code.ends_with_any(&[":", "PROC", "ENDP"])
            || code.starts_with('@') && !code.starts_with("@ ");
        match is_instruction {
            true => Step { label, starts_block, code, action: action(code, &|operand| operand) },
            false => Step { label, starts_block, code: "", action: data(code) },
        }
    }

    fn transfer(&self, code: &str) -> Transfer {
        let (opcode, operands) = parts(code);
        let is_on_stack = |operand: &&&str| {
            operand.has_any(&["sp)", "bp)", "[sp", "[x29", "[rsp", "[rbp"]) && !operand.has(",%")
        };
        let places = |operand: &&str| match Some(operand).filter(is_on_stack) {
            Some(slot) => vec![slot.to_string()],
            None => LEXICON.split(operand).into_iter().filter_map(place).collect(),
        };
        let mut operands = operands;
        // AT&T's syntax and stores have the result last.
        if code.has("%") && !code.has_any(&["%pcrel", "%hi", "%lo"]) || opcode.is_in("str sd sw") {
            operands.reverse();
        }
        let (to, from) = match action(code, &|operand| operand) {
            Action::Call => return Transfer { to: "rax".into(), from: Vec::new() },
            Action::Plain if opcode.starts_with_any(&["cmp", "test", "push", "tst", "stp"]) => {
                return Transfer::default();
            }
            Action::Plain => {
                let Some((result, others)) = operands.split_first() else {
                    return Transfer::default();
                };
                let is_update = operands.len() == 2 && opcode.starts_with("add");
                let is_store = result.has_any(&["(", "["]) && !is_on_stack(&result);
                (
                    places(result).pop().filter(|_| !is_store),
                    if is_update { &operands[..] } else { others },
                )
            }
            _ => (None, &operands[..]),
        };
        Transfer { to: to.unwrap_or_default(), from: from.iter().flat_map(places).collect() }
    }
}

/// A register by the name of its full width, or a label.
fn place(word: &str) -> Option<String> {
    let name = word.strip_prefix('%').unwrap_or(word);
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic() || "._$".contains(c));
    (is_name && !name.is_in("rip lsl uxtw sxtw sxtb sxth lo12 pcrel_hi pcrel_lo hi lo ptr PTR"))
        .then(|| match name {
            _ if name.is_numbered("w") => name.replace('w', "x"),
            _ if name.len() == 3 && name.starts_with('e') => name.replacen('e', "r", 1),
            _ if name.trim_end_matches('d').is_numbered("r") => name.trim_end_matches('d').into(),
            _ if is_local_label(name) => name.into(),
            _ => name.trim_start_matches('$').into(),
        })
}

/// A line of SASS without its address, or its code for the scheduler: `/*0010*/`, `--:-:1:-:2`.
pub(super) fn without_gutter(line: &str) -> &str {
    match line.trim_ascii_start().as_bytes() {
        [b'/', b'*', ..] => line.cut("*/").map_or(line, |(_, code)| code),
        [_, _, b':', _, b':', _, b':', _, b':', _, b'\t' | b' ', ..] => {
            &line.trim_ascii_start()[10..]
        }
        _ => line,
    }
}

/// The mnemonic of an instruction, without prefixes, and its operands.
fn parts(code: &str) -> (&str, Vec<&str>) {
    let mut code = code.until(";");
    for opener in ["# ", "//", "@ "] {
        code = code.cut(opener).map_or(code, |(code, _)| code);
    }
    while code.starts_with('@') || code.until(" \t").is_in("notrack bnd rep repz lock") {
        code = code[code.until(" \t").len()..].trimmed();
    }
    let (opcode, mut depth) = (code.until(" \t"), 0);
    let operands = code[opcode.len()..].split(|c| {
        depth += i32::from("([{<".contains(c)) - i32::from(")]}>".contains(c));
        c == ',' && depth == 0
    });
    (opcode, operands.map(Text::trimmed).filter(|operand| !operand.is_empty()).collect())
}

/// What an instruction does. `label` gives the name of the place that an operand stands for.
pub(in crate::syntax::languages) fn action<'a>(
    code: &'a str,
    label: &dyn Fn(&'a str) -> &'a str,
) -> Action<'a> {
    let (opcode, operands) = parts(code);
    let (first, last) = (operands.first().unwrap_or(&""), operands.last().unwrap_or(&""));
    let opcode = opcode.strip_suffix(".w").or(opcode.strip_suffix(".n")).unwrap_or(opcode);
    let (opcode, is_guarded) = (opcode.strip_prefix("c.").unwrap_or(opcode), code.starts_with('@'));
    // Whether the opcode is `stem` with one of ARM's conditions, if it is `stem` at all.
    let condition = |stem: &str| match opcode.strip_prefix(stem)? {
        "" => Some(false),
        rest => rest.trim_start_matches('.').is_in(CONDITIONS).then_some(true),
    };
    let target = || {
        label(
            last.trim_start_matches("SHORT ").trim_start_matches(['`', '(']).trim_end_matches(')'),
        )
    };
    let sass = opcode.until(".");
    let is_indirect = last.has_any(&["*", "["])
        || last.len() == 3 && last.starts_with(['r', 'e'])
        || last.is_numbered("r");
    if let Some(is_conditional) = condition("b") {
        Action::jump(target(), is_conditional)
    } else if opcode.starts_with("call")
        || opcode.is_in("blr blraa blraaz blx jalr")
        || condition("bl").is_some()
        || opcode == "jal" && !first.is_in("zero x0")
    {
        Action::call(last.cut("<").map_or(last, |(_, name)| name.trim_end_matches('>')))
    } else if code.has("TAILCALL") && !opcode.starts_with("jmp") {
        Action::leave(true)
    } else if opcode.starts_with_any(&["ret", "iret", "ud2", "s_endpgm", "s_setpc"])
        || opcode.is_in("hlt brk udf unimp tail eret mret sret")
        || code.has("TAILCALL")
        || opcode == "jr" && *first == "ra"
        || opcode.starts_with("jmp") && last.has("@GOTPCREL")
    {
        Action::leave(false)
    } else if sass.is_in("EXIT RET") {
        Action::leave(is_guarded)
    } else if let Some(is_conditional) = condition("bx") {
        if *first == "lr" {
            Action::leave(is_conditional)
        } else {
            Action::Computed { may_go_on: is_conditional }
        }
    } else if opcode.starts_with_any(&["pop", "ldm"]) && last.ends_with("pc}")
        || opcode.starts_with("ldr") && *first == "pc" && code.has("[sp]")
    {
        Action::leave(opcode.get(3..5).is_some_and(|end| end.is_in(CONDITIONS)))
    } else if opcode.is_in("br braa braaz jr tbb tbh")
        || sass == "BRX"
        || opcode.starts_with("jmp") && is_indirect
        || *first == "pc"
    {
        Action::Computed { may_go_on: is_guarded || *first == "pc" && opcode.len() > 3 }
    } else if opcode.starts_with("jmp") || opcode.is_in("j jal s_branch") || sass == "BRA" {
        Action::jump(target(), is_guarded || sass == "BRA" && operands.len() > 1)
    } else if opcode.starts_with_any(&[
        "j",
        "loop",
        "cb",
        "tbz",
        "tbnz",
        "s_cbranch",
        "beq",
        "bne",
        "blt",
        "ble",
        "bgt",
        "bge",
        "b.",
    ]) && !operands.is_empty()
    {
        Action::jump(target(), true)
    } else {
        Action::Plain
    }
}

/// `.long .LBB0_3-.LJTI0_0`, or `.byte (.L5 - .Lrtx4) / 4`.
fn data(code: &str) -> Action<'_> {
    let directive = code.until(" \t");
    if !directive.starts_with('.') || !directive.is_in(DATA) {
        return Action::Nothing;
    }
    let words = LEXICON.split(&code[directive.len()..]);
    let mut labels =
        words.into_iter().take_while(|word| !word.is_in("; @")).filter(|word| is_local_label(word));
    Action::Data { labels: Vec::from_iter(labels.next()), base: labels.next().unwrap_or_default() }
}
