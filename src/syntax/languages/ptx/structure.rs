use crate::syntax::{languages::asm::structure::DERIVED_COMMENTS, structure::*};

pub(super) struct Ptx;

static LEXICON: Lexicon = Lexicon::new("//", "$.");

impl Structure for Ptx {
    fn lexicon(&self) -> &Lexicon {
        &LEXICON
    }

    fn functions(&self, text: &str) -> Vec<Function> {
        Functions::new(&LEXICON, header, Extent::Balanced(*b"{}")).find(text)
    }

    fn essence<'a>(&self, line: &'a str) -> &'a str {
        LEXICON.without_comment(LEXICON.without_comment(line, DERIVED_COMMENTS), &[".globl"])
    }

    fn read(&self, line: &mut Facts) {
        let is_directive = line.text(0).starts_with('.');
        let mut awaits_symbol = is_directive && line.position == Position::Outside;
        // The first operand is the result, unless it is an address.
        let (mut has_opcode, mut is_in_result, mut braces) = (is_directive, false, 0);
        for at in 0..line.tokens.len() {
            let text = line.tokens[at].text;
            match text.as_bytes() {
                b"{" => braces += 1,
                b"}" => braces -= 1,
                b"[" => is_in_result = false,
                b"," => is_in_result &= braces > 0,
                // `.reg .b32 %r<6>;` declares as many as are used.
                [b'0'..=b'9', ..] if line.before(at, 1) == "<" && line.text(0) == ".reg" => {
                    line.derived(text)
                }
                [b'%', ..] if line.text(at + 1) != "<" => {
                    line.name(
                        &text[1..],
                        Kind::Value,
                        Spelling::Numbered,
                        Role::defining_if(is_in_result),
                    );
                }
                [b'$', b'L', ..] => {
                    line.local(text, Kind::Block, Role::defining_if(line.text(at + 1) == ":"))
                }
                [b'a'..=b'z', ..] if !has_opcode => (has_opcode, is_in_result) = (true, true),
                [b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$', ..] => {
                    let defines =
                        !text.starts_with("func_retval") && std::mem::take(&mut awaits_symbol);
                    line.symbol(text, Role::defining_if(defines));
                }
                _ => {}
            }
        }
    }

    fn origin<'a>(&self, line: &'a str) -> Option<OriginFact<'a>> {
        OriginFact::directive(line)
    }

    fn operation<'a>(&self, code: &'a str) -> Option<Operation<'a>> {
        // A predicate may come first: `@%p1 bra`.
        let own =
            code.cut(" ").filter(|_| code.starts_with('@')).map_or(code, |(_, own)| own.trimmed());
        let opcode = own.until(" \t;");
        self.is_code(code).then(|| Operation {
            is_vector: opcode.has_any(&[".v2", ".v4"]),
            ..Operation::named(opcode)
        })
    }

    fn steps(&self) -> Option<&dyn Steps> {
        Some(self)
    }

    fn hide(&self, line: &str, hiding: &mut Hiding) {
        let code = line.trimmed();
        let first = code.until(" \t");
        let is_in_section = hiding.is_in_section() || first == ".section" && code.has(".debug");
        hiding.is_whole_line = is_in_section
            || first.is_in(".loc .file")
            || first.starts_with_any(&["$L__tmp", "$L__func_"])
            || hiding.hides_clutter() && first == ".reg";
        hiding.set_section(is_in_section && !code.ends_with('}'));
    }
}

impl Steps for Ptx {
    fn step<'a>(&self, lines: &[&'a str], at: usize) -> Step<'a> {
        let line = lines[at].trimmed();
        if line.starts_with("//") {
            return Step::of_comment(line);
        }
        let words = LEXICON.split(line);
        let (label, words) = match &words[..] {
            [label, ":", rest @ ..] if rest.first() != Some(&":") => (Some(*label), rest),
            words => (None, words),
        };
        let code = words.first().map_or("", |first| LEXICON.code(&line[line.offset_of(first)..]));
        let (is_guarded, last) = (code.starts_with('@'), words.iter().rfind(|word| **word != ";"));
        let action = match self.operation(code).map(|own| own.opcode.until(".")) {
            // `.branchtargets` may list its labels on the lines below.
            _ if code.starts_with(".branchtargets") || code.starts_with("$L") => {
                let labels = words
                    .iter()
                    .copied()
                    .filter(|word| word.starts_with(char::is_alphabetic) || word.starts_with('$'));
                Action::Data { labels: labels.collect(), base: "" }
            }
            None => Action::Nothing,
            Some("bra") => Action::jump(last.unwrap_or(&""), is_guarded),
            Some("brx") => Action::Computed { may_go_on: is_guarded },
            Some("ret" | "exit" | "trap") => Action::leave(is_guarded),
            Some(_) => Action::Plain,
        };
        let code = if matches!(action, Action::Nothing | Action::Data { .. }) { "" } else { code };
        Step { label, starts_block: label.is_some_and(|own| own.has("BB")), code, action }
    }

    /// A jump names its table itself.
    fn transfer(&self, code: &str) -> Transfer {
        let table = code
            .cut_last(",")
            .filter(|_| code.has("brx"))
            .map(|(_, table)| table.trimmed().until(";").into());
        Transfer { to: String::new(), from: Vec::from_iter(table) }
    }
}

/// `.visible .entry f(` or `.func (.param .b32 result) f(`.
fn header<'a>(line: &'a str, _: &str) -> Option<&'a str> {
    let mut rest = line;
    while !rest.starts_with_any(&[".entry ", ".func "]) {
        rest = rest.strip_prefix('.')?.cut(" ")?.1.trimmed();
    }
    let rest = rest.cut(" ")?.1.trimmed();
    let rest = if rest.starts_with('(') { rest.cut(")")?.1 } else { rest };
    Some(LEXICON.first(rest)).filter(|name| !name.is_empty())
}
