use crate::syntax::structure::*;

pub(super) struct Mir;

static LEXICON: Lexicon = Lexicon { has_characters: true, ..Lexicon::new("//", "") };

impl Structure for Mir {
    fn lexicon(&self) -> &Lexicon {
        &LEXICON
    }

    fn functions(&self, text: &str) -> Vec<Function> {
        let mut functions =
            Functions::new(&LEXICON, |line, _| item(line), Extent::Brace).find(text);
        for function in &mut functions {
            let (owner, last) = function.name.cut_last("::").unwrap_or(("", &function.name));
            function.kind = match last {
                // A `const fn` is printed again, as the compiler runs it.
                _ if text[..function.bytes.start].trimmed().ends_with("// MIR FOR CTFE") => {
                    FunctionKind::Copy
                }
                _ if last.starts_with_any(&["promoted[", "{"]) => {
                    FunctionKind::PartOf(owner.into())
                }
                _ if text[function.header.clone()].starts_with("fn ") => FunctionKind::Code,
                _ => FunctionKind::Value(last.into()),
            };
        }
        functions
    }

    fn essence<'a>(&self, line: &'a str) -> &'a str {
        LEXICON.without_comment(line, &["DBG: "])
    }

    fn read(&self, line: &mut Facts) {
        let first = line.text(0);
        line.continues = line.line.starts_with_any(&[" ", "}"]);
        let is_label = first.is_numbered("bb") && line.tokens.iter().any(|token| token.text == "{");
        // Every constant and static is named by the end of its path.
        let defined =
            item(line.line).map(|name| name.cut_last("::").map_or(name, |(_, last)| last));
        let mut is_in_constant = first.is_numbered("alloc");
        for at in 0..line.tokens.len() {
            let (word, before) = (line.word(at), line.before(at, 1));
            match word.as_bytes() {
                // `_0` is always the result.
                [b'_', b'1'..=b'9', ..] if word.is_numbered("_") => {
                    let role = match before {
                        _ if line.position == Position::Header => Role::Definition,
                        "let" | "mut" if first == "let" => Role::Declaration,
                        _ => Role::defining_if(at == 0 && line.text(1) == "="),
                    };
                    line.local(word, Kind::Value, role);
                }
                [b'b', b'b', ..] if word.is_numbered("bb") => {
                    line.local(word, Kind::Block, Role::defining_if(at == 0 && is_label));
                }
                [b'0'..=b'9', ..] if before == "scope" => {
                    line.local(word, Kind::Value, Role::Declaration)
                }
                [b'a', ..] if word.is_numbered("alloc") => {
                    line.name(word, Kind::Symbol, Spelling::Numbered, Role::defining_if(at == 0));
                }
                b"const" => is_in_constant = true,
                [b'A'..=b'Z' | b'a'..=b'z', ..]
                    if defined.is_some_and(|name| name.as_ptr() == word.as_ptr()) =>
                {
                    line.symbol(word, Role::Definition);
                }
                [b'A'..=b'Z' | b'a'..=b'z', ..]
                    if is_in_constant && matches!(before, "const" | ":") =>
                {
                    line.symbol(word, Role::Use);
                }
                _ => {}
            }
        }
    }

    fn origin<'a>(&self, line: &'a str) -> Option<OriginFact<'a>> {
        OriginFact::written(line.cut("// scope ")?.1.cut(" at ")?.1)
    }

    fn operation<'a>(&self, code: &'a str) -> Option<Operation<'a>> {
        let is_declaration =
            code.starts_with_any(&["let ", "debug ", "scope "]) || !code.ends_with(';');
        let own = code.cut(" = ").map_or(code, |(_, own)| own);
        let is_call = own.len() < code.len() && own.has(") -> ");
        let opcode = if is_call { "call" } else { LEXICON.first(own) };
        (!is_declaration)
            .then(|| Operation { is_memory: code.has("(*_"), ..Operation::named(opcode) })
    }

    fn hide(&self, line: &str, hiding: &mut Hiding) {
        let code = line.trimmed();
        hiding.is_whole_line =
            code.starts_with_any(&["debug ", "// DBG: ", "// + ", "// mir::Const"])
                || hiding.hides_clutter()
                    && code.starts_with_any(&["StorageLive(", "StorageDead("]);
        let without =
            LEXICON.without_comment(line, &["scope ", "in scope ", "return place in scope "]);
        if without.len() < line.len() {
            hiding.parts.push(without.len()..line.len());
        }
    }

    fn flow(&self) -> Option<&dyn Flow> {
        Some(self)
    }
}

/// Constants and statics have bodies too. A name can hold anything: `<impl at a.rs:2:1: 2:9>::fmt`.
fn item(line: &str) -> Option<&str> {
    if let Some(signature) = line.strip_prefix("fn ") {
        return Some(&signature[..signature.at("(_1:").or_else(|| signature.at("()"))?]);
    }
    let item =
        ["const ", "static mut ", "static "].iter().find_map(|kind| line.strip_prefix(kind))?;
    let mut rest = item.cut(": ")?.1;
    while rest.after_digits().len() < rest.len() {
        rest = rest.cut(": ")?.1;
    }
    Some(&item[..item.offset_of(rest) - 2])
}

impl Flow for Mir {
    /// `goto -> bb1;`, `f() -> unwind: bb2;` or `switchInt(_1) -> [0: bb4, otherwise: bb2];`
    fn branches<'a>(&self, _: &str, block: &[&'a str]) -> Vec<Branch<'a>> {
        let mut branches = Vec::new();
        for (terminator, targets) in block.iter().filter_map(|line| line.cut_last(" -> ")) {
            // A call that never returns has only the block to unwind to, and no word for it.
            let unsaid =
                if terminator.has(" = ") && !targets.starts_with('[') { "unwind" } else { "" };
            for part in targets.trim_matches(['[', ']', ';']).split(',') {
                let (label, target) = part.trimmed().cut(": ").unwrap_or((unsaid, part.trimmed()));
                if target.is_numbered("bb") {
                    branches.push(Branch::to(target, label));
                }
            }
        }
        branches
    }
}
