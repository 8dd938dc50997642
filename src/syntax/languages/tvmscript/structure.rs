use super::log::TvmLog;
use crate::syntax::structure::*;

pub(super) struct TvmScript;

/// Python that people wrote, whose names are not the compiler's to change.
pub(in crate::syntax::languages) struct Python;

static LEXICON: Lexicon = Lexicon::laid_out("#");

impl Structure for Python {
    fn lexicon(&self) -> &Lexicon {
        &LEXICON
    }

    fn functions(&self, text: &str) -> Vec<Function> {
        let rules = Functions::new(&LEXICON, header, Extent::Indented);
        Functions { leads: |line| line.starts_with('@'), ..rules }.find(text)
    }

    fn has_names(&self) -> bool {
        false
    }
}

fn header<'a>(line: &'a str, _: &str) -> Option<&'a str> {
    Some(line.strip_prefix("def ")?.until("(["))
}

impl Structure for TvmScript {
    fn lexicon(&self) -> &Lexicon {
        &LEXICON
    }

    fn functions(&self, text: &str) -> Vec<Function> {
        Python.functions(text)
    }

    fn read(&self, line: &mut Facts) {
        const NOT_VARIABLES: &str = "T R I Tx def for in with as if else elif while return and or not class \
            pass assert lambda True False None range cls Module";
        let first = line.text(0);
        let is_outside = line.position == Position::Outside;
        // The names before this token are assigned: `a, b = …`, `a: T.int32 = …` or `for a, b in …`.
        let is_target = |token: &&Token| {
            token.kind == TokenKind::Word && token.text != "in" || token.text == ","
        };
        let end = line.tokens.iter().take_while(is_target).count();
        let assigns = line.text(end) == "=" || first == "for" || end == 1 && line.text(1) == ":";
        let (mut depth, mut follows_as, mut in_signature) = (0, false, first == "def");
        for at in 0..line.tokens.len() {
            let (text, before, after) = (line.text(at), line.before(at, 1), line.text(at + 1));
            match text.as_bytes() {
                b"(" | b"[" | b"{" => depth += 1,
                b")" | b"]" | b"}" => depth -= 1,
                b">" if depth == 0 => in_signature = false,
                b"as" => follows_as = true,
                [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
                    let is_parameter = in_signature && depth == 1 && matches!(before, "(" | ",");
                    let role = Role::defining_if(assigns && at < end || is_parameter || follows_as);
                    match before {
                        "def" => line.symbol(text, Role::Definition),
                        "." if line.before(at, 2).is_in("cls Module") => {
                            line.symbol(text, Role::Use)
                        }
                        "." => {}
                        // A keyword argument.
                        _ if after == "="
                            && depth > 0
                            && !is_parameter
                            && line.text(at + 2) != "=" => {}
                        _ if text.is_in(NOT_VARIABLES) => {}
                        _ if is_outside && line.line.indentation() == 0 || text == "metadata" => {
                            line.symbol(text, role)
                        }
                        _ => line.local(text, Kind::Value, role),
                    }
                }
                _ => {}
            }
        }
    }

    fn operation<'a>(&self, code: &'a str) -> Option<Operation<'a>> {
        let own = code.cut(" = ").map_or(code, |(_, own)| own);
        let name = own.until(" ([");
        let is_named = own.len() == code.len() || own[name.len()..].starts_with('(');
        (!code.is_empty() && !code.starts_with_any(&["@", "def ", ")"]))
            .then(|| Operation::named(if is_named { name } else { "" }))
    }

    fn type_of<'a>(&self, line: &'a str, name: &'a str) -> Option<&'a str> {
        let declared = || Some(first_type(line.cut(" out_ty=").or(line.cut(" out_sinfo="))?.1));
        annotated_type(line, name).or_else(declared).map(|own| own.trim_start_matches("R."))
    }

    fn log(&self) -> Option<&dyn LogFormat> {
        Some(&TvmLog)
    }
}
