use super::log::{END, MachineLog};
use crate::syntax::structure::*;

pub(super) struct MachineIr;

/// A `.mir` file is YAML.
static LEXICON: Lexicon = Lexicon { margin_comment: "#", ..Lexicon::new(";", "-.") };

impl Structure for MachineIr {
    fn lexicon(&self) -> &Lexicon {
        &LEXICON
    }

    fn functions(&self, text: &str) -> Vec<Function> {
        let extent = Extent::Through(|line| line.starts_with(END) || line == "...");
        Functions::new(&LEXICON, header, extent).find(text)
    }

    fn essence<'a>(&self, line: &'a str) -> &'a str {
        LEXICON.without_comment(without_slot(line), &["predecessors:", "%bb."])
    }

    fn read(&self, line: &mut Facts) {
        let results = line.tokens.iter().position(|token| token.text == "=").unwrap_or(0);
        for at in 0..line.tokens.len() {
            let word = line.word(at);
            let role = Role::defining_if(at < results);
            match word.as_bytes() {
                [b'%', b'0'..=b'9', ..] => {
                    line.local(through_number(&word[1..]), Kind::Value, role)
                }
                [b'%', b'b', b'b', b'.', ..] => {
                    line.local(through_number(&word[1..]), Kind::Block, Role::Use)
                }
                [b'b', b'b', b'.', ..] => {
                    line.local(through_number(word), Kind::Block, Role::defining_if(at == 0))
                }
                [b'!', b'0'..=b'9', ..] => {
                    line.name(word, Kind::Annotation, Spelling::Numbered, role)
                }
                [b'@', ..] if word.starts_with("@.str") => {
                    line.name(&word[1..], Kind::Symbol, Spelling::Numbered, role)
                }
                [b'@', ..] => line.symbol(&word[1..], role),
                _ => {}
            }
        }
    }

    /// Flags and registers are in lower case, and opcodes are not.
    fn operation<'a>(&self, code: &'a str) -> Option<Operation<'a>> {
        let opcode = LEXICON
            .split(without_slot(code))
            .into_iter()
            .find(|word| word.starts_with(char::is_uppercase))?;
        let (is_call, is_memory) =
            (opcode.starts_with("CALL") || opcode.is_in("BL BLR"), code.has(" :: ("));
        self.is_code(without_slot(code).trimmed()).then_some(Operation {
            opcode,
            is_call,
            is_memory,
            is_vector: false,
        })
    }

    fn hide(&self, line: &str, hiding: &mut Hiding) {
        hiding.is_whole_line = without_slot(line).trimmed().starts_with("DBG_");
        let Some(at) = line.at(" debug-location ") else { return };
        let start = line[..at].trim_end_matches(',').len();
        // Memory operands follow it, and then a comment that gives the same place.
        let comment = LEXICON.code(line).len().max(at);
        match line[at..comment].at(" :: ") {
            Some(end) => hiding.parts.extend([start..at + end, comment..line.len()]),
            None => hiding.parts.push(start..line.len()),
        }
    }

    fn flow(&self) -> Option<&dyn Flow> {
        Some(self)
    }

    fn log(&self) -> Option<&dyn LogFormat> {
        Some(&MachineLog)
    }
}

/// As a dump opens a function, or as a `.mir` file does.
fn header<'a>(line: &'a str, _: &str) -> Option<&'a str> {
    match line.strip_prefix("# Machine code for function ") {
        Some(rest) => Some(rest.cut_last(":").map_or(rest, |(name, _)| name)),
        None => Some(line.strip_prefix("name:")?.trimmed().trim_matches('\'')),
    }
}

/// A line without its place among the slot indexes: `16B`.
fn without_slot(line: &str) -> &str {
    let rest = line.after_digits();
    rest.strip_prefix('B').filter(|_| rest.len() < line.len()).unwrap_or(line)
}

/// The `bb.2` of `bb.2.for.body`, or the `27` of `27.sub_32bit`.
fn through_number(word: &str) -> &str {
    let rest = word[word.until("0123456789").len()..].after_digits();
    &word[..word.len() - rest.len()]
}

impl Flow for MachineIr {
    fn leads_label(&self, text: &str) -> bool {
        without_slot(text).trimmed().is_empty()
    }

    fn is_closing(&self, line: &str) -> bool {
        line.starts_with(END) || line == "..."
    }

    /// A `.mir` file may leave out the successors that a block's instructions imply. A dump never does.
    fn branches<'a>(&self, header: &str, block: &[&'a str]) -> Vec<Branch<'a>> {
        let lists = |line: &&&str| line.starts_with("successors:");
        let is_listed = header.starts_with('#') || block.iter().any(|line| lists(&line));
        let mut branches: Vec<Branch> = Vec::new();
        for line in
            block.iter().filter(|line| if is_listed { lists(line) } else { !line.has("PHI ") })
        {
            for word in LEXICON.split(line).into_iter().filter(|word| word.starts_with("%bb.")) {
                let target = through_number(&word[1..]);
                if is_listed || branches.iter().all(|branch| branch.target != Some(target)) {
                    branches.push(Branch::to(target, ""));
                }
            }
        }
        if !is_listed && !block[1..].last().is_some_and(|last| is_barrier(last)) {
            branches.push(Branch { target: None, label: String::new() });
        }
        branches
    }
}

/// Whether an instruction never passes control to the next, on the common targets.
fn is_barrier(line: &str) -> bool {
    const JUMPS: &str = "B BR tB t2B J G_BR PseudoBR S_BRANCH S_ENDPGM BLR BLR8";
    let opcode =
        LEXICON.split(line).into_iter().find(|word| word.bytes().any(|b| b.is_ascii_uppercase()));
    // `BLR` returns on PowerPC. On AArch64 it calls, and so has a mask of saved registers.
    opcode.is_some_and(|opcode| {
        opcode.to_ascii_uppercase().has_any(&["RET", "JMP"])
            || opcode.is_in(JUMPS) && !line.has("csr_")
    })
}
