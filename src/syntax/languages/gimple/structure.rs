use crate::syntax::structure::*;

pub(super) struct Gimple;

pub(super) static LEXICON: Lexicon = Lexicon::new(";;", ".");

impl Structure for Gimple {
    fn lexicon(&self) -> &Lexicon {
        &LEXICON
    }

    /// Only the braces of a function are at the margin. A pass's notes may come between
    /// `;; Function f (_Z1fi, …)`, which has the symbol, and the signature.
    fn functions(&self, text: &str) -> Vec<Function> {
        let (mut functions, mut symbol) = (Vec::<Function>::new(), None);
        let (mut above, mut above_number) = (&text[..0], 0);
        for (number, line) in text.whole_lines().enumerate() {
            let (start, code) = (text.offset_of(line), line.trim_ascii_end());
            if let Some(names) = code.strip_prefix(";; Function ") {
                symbol = names
                    .cut(", funcdef_no")
                    .and_then(|(names, _)| names.cut_last("("))
                    .map(|(_, own)| own.trim_start_matches('*'));
            } else if code == "{"
                && let Some((before, _)) = above.cut(" (")
                && !above.starts_with(';')
            {
                let name = symbol.or(before.rsplit(' ').next()).unwrap_or(before);
                let header = text.offset_of(above)..start + line.len();
                functions.push(Function {
                    is_complete: false,
                    ..Function::at(name.into(), header, above_number)
                });
            }
            if let Some(last) =
                functions.last_mut().filter(|last| !last.is_complete && last.bytes.end >= start)
            {
                if code.starts_with(";; Function ") {
                    continue;
                }
                (last.bytes.end, last.lines.end, last.is_complete) =
                    (start + line.len(), number + 1, code == "}");
            }
            // `-eh` puts an indented tree of handlers below the signature.
            if !line.starts_with(' ') && code != "Eh tree:" {
                (above, above_number) = (line, number);
            }
        }
        functions
    }

    /// Estimates of how often a block runs are derived.
    fn essence<'a>(&self, line: &'a str) -> &'a str {
        match line.trimmed() {
            code if code.starts_with("<bb ") => {
                line.cut(" [").map_or(line, |(label, _)| label).trim_end_matches([' ', ':'])
            }
            code if code.starts_with("goto ") => line.cut(" [").map_or(line, |(jump, _)| jump),
            code if code.starts_with(";;") => &line[..0],
            _ => line,
        }
    }

    fn read(&self, line: &mut Facts) {
        if line.position == Position::Outside {
            return;
        }
        let first = usize::from(line.text(0) == "#");
        let is_phi = line.text(first + 2) == "PHI";
        let (is_declaration, count) = (is_declaration(line.line.trimmed()), line.tokens.len());
        for at in first..count {
            let (word, before, after) = (line.word(at), line.before(at, 1), line.text(at + 1));
            let is_label = at == 1 + usize::from(before == "bb") && line.text(0) == "<";
            let role = match after {
                "," | ")" if line.position == Position::Header => Role::Definition,
                ";" | "[" if is_declaration => Role::Declaration,
                _ if line.position == Position::Header || is_declaration => continue,
                _ => Role::defining_if(at == first && after == "=" || is_label),
            };
            let (stem, _) = word
                .cut_last("_")
                .filter(|(_, version)| version.is_numbered(""))
                .unwrap_or((word, ""));
            if before == "bb"
                || before == "<"
                    && after == ">"
                    && (word.is_numbered("L") || word.is_numbered("D."))
            {
                line.local(word, Kind::Block, role);
            } else if is_phi && before == "(" && word.is_numbered("") {
                line.local(word, Kind::Block, Role::Use);
            } else if word.is_empty()
                || word.starts_with(|c: char| c.is_ascii_digit())
                || before == ">" && line.before(at, 2) == "-"
            {
            } else if line.text(at + 2) == "D" && line.is_touched_by(at, "(") {
                // `n_12(D)` is the parameter `n`, as it was on entry.
                line.name(stem, Kind::Value, Spelling::Fixed, role);
                line.derived(&word[stem.len()..]);
            } else if stem.len() < word.len()
                || word.cut_last(".").is_some_and(|(_, end)| end.is_numbered(""))
            {
                line.name(word, Kind::Value, Spelling::Numbered, role);
            } else if after == "(" && !word.is_in("if switch") {
                line.symbol(word, Role::Use);
            } else if !word.is_in("if else goto return switch case default bb PHI DEBUG D MEM") {
                line.name(word.until("."), Kind::Value, Spelling::Fixed, role);
            }
        }
        line.names.retain(|name| !name.id.is_empty());
    }

    /// `-lineno` puts `[a.c:3:5]` before a statement.
    fn origin<'a>(&self, line: &'a str) -> Option<OriginFact<'a>> {
        OriginFact::written(line.strip_prefix('[')?.until("]"))
    }

    fn operation<'a>(&self, code: &'a str) -> Option<Operation<'a>> {
        let code = without_location(code);
        let own = code.cut(" = ").map_or(code, |(_, own)| own).trim_end_matches(';');
        let words: Vec<_> = own.split(' ').collect();
        let is_memory = code.starts_with('*')
            || own.starts_with('*')
            || code.has_any(&["MEM", "->"]) && !own.starts_with('&');
        let opcode = match words[..] {
            _ if !self.is_code(code) => return None,
            [word @ ("if" | "goto" | "return" | "switch" | "PHI"), ..] => word,
            _ if is_memory => ["store", "load"][usize::from(own.has_any(&["*", "MEM", "->"]))],
            [cast, ..] if cast.starts_with('(') => "cast",
            [_, arguments, ..] if arguments.starts_with('(') => "call",
            [name, operands, ..]
                if operands.starts_with('<') && name.len() > 2 && operands.len() > 2 =>
            {
                name
            }
            [_, operator, _, ..] => operator,
            _ => "copy",
        };
        Some(Operation {
            is_memory,
            is_vector: code.has_any(&["vect_", "vector("]),
            ..Operation::named(opcode)
        })
    }

    fn is_code(&self, line: &str) -> bool {
        let code = without_location(line);
        (code.ends_with_any(&[";", "%]", "[INV]", "call]", "optimization]"])
            && !is_declaration(code)
            || code.starts_with_any(&["if (", "switch (", "resx ", "eh_dispatch "])
            || code.has(" = PHI <"))
            && !code.starts_with(";;")
    }

    /// It stands before the name, where that is declared.
    fn type_of<'a>(&self, line: &'a str, name: &'a str) -> Option<&'a str> {
        let before = line.around(name).0;
        Some(
            before
                .rsplit_once([',', '('])
                .filter(|_| !line.starts_with(' '))
                .map_or(before, |(_, own)| own)
                .trimmed(),
        )
        .filter(|own| !own.is_empty() && *own != "#")
    }

    fn hide(&self, line: &str, hiding: &mut Hiding) {
        let code = without_location(line.trimmed());
        hiding.is_whole_line = code.starts_with("# DEBUG")
            || hiding.hides_clutter() && line.starts_with("  ") && is_declaration(code);
        let mut rest = line;
        while let Some((_, inside)) = rest.cut("[") {
            let place = inside.until("]");
            rest = &inside[place.len()..];
            if rest.starts_with("] ")
                && place.cut(":").is_some_and(|(path, numbers)| {
                    path.has(".") && numbers.after_digits().starts_with(':')
                })
            {
                hiding.parts.push(line.offset_of(place) - 1..line.offset_of(rest) + 2);
            }
        }
    }

    fn steps(&self) -> Option<&dyn Steps> {
        Some(self)
    }
}

pub(super) fn without_location(code: &str) -> &str {
    code.cut("] ").filter(|_| code.starts_with('[')).map_or(code, |(_, code)| code)
}

/// `unsigned int _5;`
fn is_declaration(code: &str) -> bool {
    code.ends_with(';')
        && !code.ends_with(");")
        && code.has(" ")
        && !code.has_any(&[" = ", " ={v} "])
        && !code.starts_with_any(&["return", "goto ", "if ", "resx ", "eh_dispatch ", "#", "["])
}
