use crate::syntax::structure::*;

pub(super) struct Wat;

pub(super) static LEXICON: Lexicon = Lexicon::new(";;", "$.-");

impl Structure for Wat {
    fn lexicon(&self) -> &Lexicon {
        &LEXICON
    }

    fn functions(&self, text: &str) -> Vec<Function> {
        super::functions::find(text)
    }

    fn depends_on_order(&self, text: &str, _: &[Function]) -> bool {
        text.whole_lines().any(has_function_index)
    }

    fn read(&self, line: &mut Facts) {
        let mut may_define = line.position != Position::Body;
        for at in 0..line.tokens.len() {
            let (word, before) = (line.word(at), line.before(at, 1));
            if word.starts_with('$') {
                match before {
                    "param" | "local" if line.position != Position::Outside => {
                        line.local(word, Kind::Value, Role::Definition)
                    }
                    "local.get" | "local.set" | "local.tee" => {
                        line.local(word, Kind::Value, Role::Use)
                    }
                    "block" | "loop" | "if" | "try" | "try_table" => {
                        line.local(word, Kind::Block, Role::Definition)
                    }
                    _ if line
                        .names
                        .last()
                        .is_some_and(|last| last.kind == Kind::Block && last.id == before)
                        || before.is_in("br br_if br_table end else") =>
                    {
                        line.local(word, Kind::Block, Role::Use);
                    }
                    _ => line.symbol(word, Role::defining_if(std::mem::take(&mut may_define))),
                }
            } else if word.is_numbered("") {
                // `(global (;0;) …` defines what `global.get 0` reads.
                let defines = before == ";";
                let space = if defines { line.before(at, 3) } else { before.until(".") };
                if space.is_in("global type") || defines && space == "func" || space == "call" {
                    may_define &= !defines;
                    let (role, owner) = (
                        Role::defining_if(defines),
                        Some(if space == "call" { "func" } else { space }),
                    );
                    line.names.push(NameFact {
                        id: word,
                        kind: Kind::Symbol,
                        spelling: Spelling::Fixed,
                        role,
                        owner,
                    });
                }
            }
        }
    }

    fn hide(&self, line: &str, hiding: &mut Hiding) {
        hiding.is_whole_line = line.trimmed().starts_with_any(&[";;@ ", "(@custom \".debug"]);
    }
}

/// `call 3`, `(export "f" (func 3))` or `(elem (i32.const 0) 3 4)`.
fn has_function_index(line: &str) -> bool {
    let is_table = line.has("(elem");
    LEXICON.split(line).windows(2).any(|pair| {
        pair[1].is_numbered("")
            && (pair[0].is_in("func call return_call ref.func start")
                || is_table && pair[0].is_in(") elem"))
    })
}
