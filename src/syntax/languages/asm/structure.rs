use super::{details, functions, operands};
use crate::syntax::structure::*;

pub(super) struct Assembly;

/// In AArch64, `#16` is a number.
pub(super) static LEXICON: Lexicon = Lexicon::new("# ", "$.");

/// How the comments start in which LLVM describes symbols, blocks and loops.
pub(in crate::syntax::languages) const DERIVED_COMMENTS: &[&str] = &[
    "@",
    "%",
    "Call between",
    "jumps to",
    "=>",
    "in Loop:",
    "Parent Loop",
    "Child Loop",
    "-- Begin function",
    "-- End function",
];

/// The directives that say something of the symbol after them.
pub(super) const DESCRIBING: &str = ".globl .global .weak .weak_definition .hidden .protected .local \
    .private_extern .type .size .comm .lcomm .set .equ .def .seh_proc .ent";

pub(super) const DATA: &str = ".byte .short .value .hword .word .long .int .quad .xword .octa .2byte \
    .4byte .8byte .float .double .ascii .asciz .string .zero .space .fill .uleb128 .sleb128";

/// How the labels start that lie inside a table of exception handlers.
const INNER_LABELS: [&str; 5] = [".Lttbase", ".Lcst_", ".Ltmp", ".LLSDATT", ".LLSDACS"];

impl Structure for Assembly {
    fn lexicon(&self) -> &Lexicon {
        &LEXICON
    }

    fn functions(&self, text: &str) -> Vec<Function> {
        functions::find(text)
    }

    /// `.text`, or `.section .init.text,"ax"`.
    fn place<'a>(&self, line: &'a str) -> Option<PlaceFact<'a>> {
        let name = match line.strip_prefix(".section") {
            Some(rest) => rest.cut(",\"").map_or(rest, |(name, _)| name).trimmed(),
            None => Some(line).filter(|line| matches!(*line, ".text" | ".data"))?,
        };
        Some(PlaceFact { kind: "section", name, extent: PlaceExtent::UntilNext })
    }

    fn synonym<'a>(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        match LEXICON.split(line)[..] {
            [".set" | ".equ", name, ",", target] | [name, "=", target] => Some((name, target)),
            _ => None,
        }
    }

    fn depends_on_order(&self, text: &str, functions: &[Function]) -> bool {
        functions.iter().any(|function| functions::runs_on(text, function))
    }

    /// The opener of a comment depends on the target.
    fn essence<'a>(&self, line: &'a str) -> &'a str {
        if line.until("#/;@").len() == line.len() {
            return line;
        }
        let comment = ["# ", "// ", "; ", "@ "].iter().find_map(|opener| line.cut(opener));
        comment
            .filter(|(code, text)| {
                !code.has("\"") && text.trimmed().starts_with_any(DERIVED_COMMENTS)
            })
            .map_or(line, |(code, _)| code.trim_end())
    }

    fn read(&self, line: &mut Facts) {
        let first = line.text(0);
        let is_directive = first.starts_with('.');
        line.continues = is_directive
            && (first.is_in(DATA)
                || first.is_in(".align .p2align")
                || first.starts_with_any(&INNER_LABELS))
            || first.starts_with('#');
        let described = match first {
            _ if !is_directive => 0,
            ".zerofill" => 5,
            _ => usize::from(first.is_in(DESCRIBING)),
        };
        line.has_frame |= line.ignores_registers && operands::sets_frame(line);
        for at in 0..line.tokens.len() {
            let word = line.word(at);
            if let Some(chosen) = (line.ignores_registers && at > 0 && !is_directive)
                .then(|| operands::allocation(line, at))
                .flatten()
            {
                line.derived(chosen);
                continue;
            }
            // GCC's `.loc 1 5 9 view .LVU2` defines a name too.
            let role = match at {
                0 if matches!(line.text(1), ":" | "=") => Role::Definition,
                0 => continue,
                _ if at == described => Role::Declaration,
                _ => Role::defining_if(line.before(at, 1) == "view"),
            };
            // `$table` is the address of `table`.
            let id =
                if is_local_label(word) { word } else { word.strip_prefix('$').unwrap_or(word) };
            if is_local_label(id) {
                line.name(id, Kind::Symbol, Spelling::Numbered, role);
            } else if id.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
                line.symbol(id, role);
            }
        }
    }

    fn origin<'a>(&self, line: &'a str) -> Option<OriginFact<'a>> {
        OriginFact::directive(line)
    }

    fn operation<'a>(&self, code: &'a str) -> Option<Operation<'a>> {
        self.is_code(code).then(|| operands::operation(code))
    }

    fn has_registers(&self) -> bool {
        true
    }

    fn steps(&self) -> Option<&dyn Steps> {
        Some(self)
    }

    fn hide(&self, line: &str, hiding: &mut Hiding) {
        details::hide(line, hiding);
    }

    fn debug_names(&self, text: &str) -> Table {
        details::unused_labels(text)
    }
}

/// Apple's have no dot, and MIPS's and MSVC's have a dollar.
pub(super) fn is_local_label(word: &str) -> bool {
    match word.as_bytes() {
        [b'.', b'L', ..] => true,
        [b'L' | b'l', ..] => word.starts_with_any(&[
            "LBB", "Ltmp", "Lloh", "Lfunc_", "LCPI", "LJTI", "l_.str", "L_.str", "l_anon.",
        ]),
        [b'$', ..] => {
            word.starts_with_any(&["$BB", "$tmp", "$func_", "$JTI", "$CPI", "$.str", "$LN", "$LL"])
        }
        _ => false,
    }
}
