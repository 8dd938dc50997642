use super::line::{Instruction, address, header, reference};
use crate::syntax::{
    languages::asm::{flow::action, operands::operation},
    structure::*,
};

pub(super) struct Objdump;

/// A comment says what an address is, which matters.
static LEXICON: Lexicon = Lexicon::new(";", "$.@");

impl Structure for Objdump {
    fn lexicon(&self) -> &Lexicon {
        &LEXICON
    }

    fn unshown(&self) -> Option<&'static str> {
        Some("data and the binding of symbols, which disassembly does not show")
    }

    /// One ends with its last instruction.
    fn functions(&self, text: &str) -> Vec<Function> {
        let (mut functions, mut is_open) = (Vec::<Function>::new(), false);
        for (number, line) in text.whole_lines().enumerate() {
            let start = text.offset_of(line);
            if let Some(name) = header(line.trimmed()) {
                functions.push(Function::at(name.into(), start..start + line.len(), number));
                is_open = true;
            } else if line.starts_with_any(&["Disassembly of", "End of assembler"]) {
                is_open = false;
            } else if let Some(last) = functions
                .last_mut()
                .filter(|_| is_open && line.has(":") && Instruction::of(line).is_some())
            {
                (last.bytes.end, last.lines.end) = (start + line.len(), number + 1);
            }
        }
        functions
    }

    fn essence<'a>(&self, line: &'a str) -> &'a str {
        let is_idle = match Instruction::of(line) {
            Some(own) => own.code.is_empty() || own.is_padding(),
            None => line.trimmed() == "..." || line.has("file format "),
        };
        if is_idle { &line[..0] } else { line }
    }

    /// An instruction's address is its label. All else that only follows from the layout is derived.
    fn read(&self, line: &mut Facts) {
        let text = line.line;
        let span = |from: &str, to: &str| &text[text.offset_of(from)..text.offset_of(to)];
        let Some(own) = Instruction::of(text) else {
            if let Some(name) = header(text.trimmed()) {
                line.derived(span(text, name));
                line.symbol(name, Role::Definition);
            }
            return line.split_at_names(&LEXICON);
        };
        if own.relocation().is_some() {
            line.derived(span(text, own.code));
            return line.split_at_names(&LEXICON);
        }
        line.derived(span(text, own.address));
        line.name(own.address, Kind::Block, Spelling::Address, Role::Definition);
        line.derived(span(text.around(own.address).1, own.code));

        // Where the displacement is from the instruction, a comment has the address.
        let relative = ["(%rip)", "[rip+", "[rip + ", "[rip-", "[rip - "]
            .iter()
            .find_map(|sign| own.code.cut(sign));
        let displacement =
            relative.map(|(before, after)| match own.code[before.len()..].starts_with('(') {
                true => before.rsplit([' ', '\t', ',', '*']).next().unwrap_or(before),
                false => after.until("]"),
            });
        let Some((word, symbol)) = reference(own.code) else {
            return line.split_at_names(&LEXICON);
        };
        if let Some(displacement) = displacement {
            line.derived(displacement);
        }
        let (name, offset) = symbol.cut_last("+").unwrap_or((symbol, ""));
        let is_jump = matches!(action(own.code, &|operand| operand), Action::Jump { branches, .. } if !branches.is_empty());
        match address(word) {
            Some(target) if is_jump && !offset.is_empty() => {
                line.derived(span(word, target));
                line.name(target, Kind::Block, Spelling::Address, Role::Use);
            }
            _ => line.derived(word),
        }
        // The offset is that of the data only if a linker has filled it in.
        let is_of_data = displacement.is_some_and(|own| !own.is_in("0x0 0") && !own.is_empty());
        line.symbol(name, Role::Use);
        line.derived(if is_of_data { "" } else { &symbol[name.len()..] });
        line.split_at_names(&LEXICON);
    }

    /// `/src/a.c:3 (discriminator 2)`, which LLVM writes as a comment.
    fn origin<'a>(&self, line: &'a str) -> Option<OriginFact<'a>> {
        let place = line.trim_start_matches("; ");
        let (path, number) =
            place.cut(" (discriminator").map_or(place, |(place, _)| place).cut_last(":")?;
        (number.is_numbered("") && path.has(".") && Instruction::of(line).is_none())
            .then(|| OriginFact::at(Subject::Following, FileFact::path(path), number, ""))
    }

    fn origin_name(&self, _: &str) -> Option<u64> {
        None
    }

    fn operation<'a>(&self, code: &'a str) -> Option<Operation<'a>> {
        self.is_code(code).then(|| Instruction::of(code)).flatten().map(|own| operation(own.code))
    }

    fn is_code(&self, line: &str) -> bool {
        Instruction::of(line).is_some_and(|own| !own.code.is_empty() && own.relocation().is_none())
    }

    fn hide(&self, line: &str, hiding: &mut Hiding) {
        let (code, own) = (line.trimmed(), Instruction::of(line));
        hiding.is_whole_line = match &own {
            Some(own) => hiding.hides_clutter() && (own.code.is_empty() || own.is_padding()),
            None => self.origin(code).is_some() || code.ends_with("():"),
        };
        if let Some(own) = own.filter(|own| hiding.hides_clutter() && own.relocation().is_none())
            && let Some(colon) = line.around(own.code).0.rfind(':')
            && !line[colon + 1..line.offset_of(own.code)].trimmed().is_empty()
        {
            hiding.parts.push(colon + 1..line.offset_of(own.code) - 1);
        }
    }

    fn steps(&self) -> Option<&dyn Steps> {
        Some(self)
    }
}

impl Steps for Objdump {
    fn block_name(&self, label: &str) -> String {
        [if address(label).is_some() { "0x" } else { "" }, label].concat()
    }

    fn step<'a>(&self, lines: &[&'a str], at: usize) -> Step<'a> {
        let Some(own) = Instruction::of(lines[at]) else {
            let label = lines[at].trimmed().strip_suffix(':').filter(|name| name.starts_with("<L"));
            return Step { label, ..Step::default() };
        };
        let label = Some(own.address);
        if own.relocation().is_some() {
            return Step { code: own.code, ..Step::default() };
        } else if own.code.is_empty() || own.is_padding() {
            return Step { label, ..Step::default() };
        }
        // A linker has yet to say where it goes. RISC-V has relocations for local jumps too.
        let below = lines.get(at + 1).and_then(|line| Instruction::of(line)?.relocation());
        let symbol = below.filter(|symbol| !symbol.starts_with_any(&[".L", "*ABS*"]));
        let action = match (
            action(own.code, &|operand| address(operand.until(" ")).unwrap_or(operand)),
            symbol,
        ) {
            (Action::Jump { may_go_on, .. } | Action::Computed { may_go_on }, Some(symbol))
                if !symbol.starts_with(".rodata") =>
            {
                Action::leave(may_go_on)
            }
            (Action::Call, Some(symbol)) => Action::call(symbol.until("-+")),
            (action, _) => action,
        };
        Step { label, starts_block: false, code: own.code, action }
    }
}
