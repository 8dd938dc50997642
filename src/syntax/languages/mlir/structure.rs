use super::{details, log::MlirLog};
use crate::syntax::structure::*;

pub(super) struct Mlir;

pub(super) static LEXICON: Lexicon = Lexicon {
    quotes_symbols: true,
    opens_data: |before| {
        before.ends_with("value =")
            || before.ends_with('(') && before.trimmed().starts_with("llvm.mlir.global")
    },
    ..Lexicon::new("//", "$.")
};

impl Structure for Mlir {
    fn lexicon(&self) -> &Lexicon {
        &LEXICON
    }

    fn functions(&self, text: &str) -> Vec<Function> {
        let rules = Functions::new(&LEXICON, header, Extent::Balanced(*b"{}"));
        let mut functions = Functions { may_declare: true, ..rules }.find(text);
        functions.retain_mut(|function| {
            // In the generic form, the name may come last: `}) {sym_name = "f"} : () -> ()`.
            if function.name.is_empty() {
                let last = text[function.bytes.clone()].whole_lines().next_back();
                function.name = last.and_then(generic_name).map_or("func".into(), bare_name);
            }
            // There, a declaration has an empty region.
            let is_generic = text[function.header.clone()].trimmed().ends_with("({");
            !(is_generic && function.is_complete && function.lines.len() == 2)
        });
        functions
    }

    /// Passes run on modules, on declarations of functions, and on other operations with a body.
    fn place<'a>(&self, line: &'a str) -> Option<PlaceFact<'a>> {
        let operation = line.until(" (").trim_matches('"');
        let kind = operation.strip_prefix("builtin.").unwrap_or(operation);
        let extent = match kind {
            _ if kind != "module" && !kind.has(".")
                || line.starts_with_any(&["#", "!", "%", "}", "/"]) =>
            {
                return None;
            }
            _ if LEXICON.code(line).ends_with('{') => PlaceExtent::Braces,
            _ if kind.ends_with(".func") => PlaceExtent::Line,
            _ => return None,
        };
        Some(PlaceFact { kind, name: symbol(line).or(generic_name(line)).unwrap_or(""), extent })
    }

    fn alias<'a>(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        let (name, value) = line.starts_with_any(&["#", "!"]).then(|| line.cut(" = "))??;
        // `loc(#loc3)` is `#loc3` itself.
        let location = value.trimmed().strip_prefix("loc(").and_then(|rest| rest.strip_suffix(')'));
        Some((name, location.unwrap_or(value)))
    }

    /// `layout(#layout)` is written out as `layout(<…>)`, without `#hal.pipeline.layout`.
    fn is_omissible(&self, word: &str) -> bool {
        word.starts_with_any(&["#", "!"]) && word.has(".")
    }

    fn essence<'a>(&self, line: &'a str) -> &'a str {
        if line[line.indentation()..].starts_with('^') { LEXICON.code(line) } else { line }
    }

    fn read(&self, line: &mut Facts) {
        // MLIR prints aliases in the order of their first uses.
        line.is_movable = line.line.starts_with_any(&["#", "!"]);
        line.continues = line.position == Position::Body && is_region(line.line.trimmed());
        let results = line.results(0, |word| word.starts_with('%'));
        let mut is_in_signature = line.position == Position::Header;
        let mut may_define = line.position != Position::Body && results == 0;
        // The last token of the latest label.
        let mut label_end = 0;
        for at in 0..line.tokens.len() {
            let text = line.tokens[at].text;
            match text.as_bytes() {
                [b'%', ..] => {
                    let is_argument =
                        (is_in_signature || at < label_end) && line.text(at + 1) == ":";
                    let role = match at < results || is_argument {
                        true => Role::Definition,
                        false if is_bound(line, at) => Role::Binding,
                        false => Role::Use,
                    };
                    is_in_signature &= is_argument;
                    line.local(&text[1..], Kind::Value, role);
                }
                [b'^', ..] => {
                    let end = end_of_label(line, at);
                    label_end = end.unwrap_or(0);
                    line.local(&text[1..], Kind::Block, Role::defining_if(end.is_some()));
                }
                b"{" | b"}" => line.brace(text),
                [b'@', ..] => {
                    let is_own = std::mem::take(&mut may_define) && symbol(line.line) == Some(text);
                    line.symbol(&text[1..], Role::defining_if(is_own));
                }
                [b'"', ..] if line.before(at, 2) == "sym_name" => {
                    line.symbol(text, Role::Definition)
                }
                [b'#' | b'!', b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] if !text.has(".") => {
                    let kind =
                        if is_location_alias(text) { Kind::Annotation } else { Kind::Symbol };
                    let defines = at == 0 && line.text(1) == "=";
                    line.name(text, kind, Spelling::Numbered, Role::defining_if(defines));
                }
                [b'/', b'/', ..] => line.patterns(),
                // The dialect is left out where it is the default.
                b"builtin.module" => line.derived(&text[.."builtin.".len()]),
                _ if line.before(at, 2) == "dense_resource" => line.symbol(text, Role::Use),
                _ if at == 0 && line.text(1) == ":" && line.text(2).starts_with("\"0x") => {
                    line.symbol(text, Role::Definition);
                }
                _ => {}
            }
        }
    }

    fn origin<'a>(&self, line: &'a str) -> Option<OriginFact<'a>> {
        // A block's arguments have locations of their own, and an operation's comes last.
        let (before, location) = line.cut_last(" loc(").filter(|_| !line.ends_with([':', '{']))?;
        let own = if line.starts_with('}') { Subject::Region } else { Subject::Instruction };
        let of = before.strip_suffix(" =").map_or(own, |alias| Subject::Name(alias.hashed()));
        let refers = LEXICON
            .split(location)
            .into_iter()
            .filter(|word| word.starts_with('#'))
            .map(Text::hashed)
            .collect();
        Some(OriginFact { of, refers, ..OriginFact::quoted(&LEXICON, location) })
    }

    fn operation<'a>(&self, code: &'a str) -> Option<Operation<'a>> {
        (self.is_code(code) && !is_region(code) && !code.starts_with('^')).then(|| Operation {
            is_vector: code.has("vector<"),
            ..Operation::first_in(&LEXICON, code)
        })
    }

    /// Each operation has a syntax of its own. Most write the result's type last, or only that.
    fn type_of<'a>(&self, line: &'a str, name: &'a str) -> Option<&'a str> {
        let (before, after) = line.around(name);
        if after.starts_with(": ") {
            return annotated_type(line, name);
        } else if !matches!(before.trimmed(), "%" | "") {
            return None;
        }
        let (mut types, mut is_certain, mut depth) = (None, false, 0);
        let code = LEXICON.code(after);
        let code = code.trim_end_matches([' ', '{']).trim_start_matches(')');
        for token in LEXICON.split(code) {
            let (before, rest) = code.around(token);
            match token {
                ">" if before.ends_with('-') => {
                    (types, is_certain) =
                        if depth == 0 { (Some(rest), true) } else { (types, is_certain) }
                }
                "(" | "[" | "{" | "<" => depth += 1,
                ")" | "]" | "}" | ">" => depth -= 1,
                ":" if depth == 0 && before.ends_with(' ') && !is_certain => types = Some(rest),
                "to" | "into" if depth == 0 && types.is_some() => {
                    (types, is_certain) = (Some(rest), true)
                }
                _ => {}
            }
        }
        let types = types?.trimmed();
        let (first, opcode) =
            (first_type(types), self.operation(line.trimmed()).map_or("", |own| own.opcode));
        let is_of_operand = opcode.has_any(&[
            "cmp", "load", "extract", ".dim", ".rank", "read", "select", "shape_of", "elements",
            "tt.splat", "alloca",
        ]);
        match types.len() - first.len() {
            _ if after.starts_with(',') => None,
            _ if is_certain || after.starts_with(':') && first.len() == types.len() => Some(first),
            _ if after.starts_with(':') => Some(types),
            0 if !is_of_operand => Some(first),
            _ => None,
        }
    }

    fn hide(&self, line: &str, hiding: &mut Hiding) {
        details::hide(line, hiding);
    }

    fn flow(&self) -> Option<&dyn Flow> {
        Some(self)
    }

    fn log(&self) -> Option<&dyn LogFormat> {
        Some(&MlirLog)
    }
}

/// Any dialect's `func`, as in `tt.func public @f(…` and `"func.func"() <{…, sym_name = "f"}>`,
/// and whatever else has a name, parameters and a body, as `hw.module @m(…) {` has.
fn header<'a>(line: &'a str, rest: &'a str) -> Option<&'a str> {
    let operation = line.until(" (");
    if operation == "func" || operation.ends_with(".func") {
        // The name may be on the next line.
        let next =
            || symbol(rest.whole_lines().nth(1).filter(|next| next.trimmed().starts_with('@'))?);
        symbol(line).or_else(next)
    } else if operation.ends_with(".func\"") {
        Some(generic_name(line).unwrap_or_default())
    } else if line.ends_with('{') && operation.has(".") && !operation.ends_with("global") {
        symbol(line).filter(|name| line.around(name).1.starts_with('('))
    } else {
        None
    }
}

/// The symbol that an operation defines, which comes before its attributes and types.
fn symbol(line: &str) -> Option<&str> {
    let symbol = LEXICON.word_with(line, b'@')?;
    (!line.around(symbol).0.has_any(&["{", "=", ":"])).then_some(symbol)
}

/// `cond {` and `reducer(%a: f32) {` start a region of the operation above.
fn is_region(code: &str) -> bool {
    code.ends_with('{')
        && code.starts_with(char::is_alphabetic)
        && code.until(" (") != "module"
        && !code.until(" (").has(".")
}

/// With its quotes.
fn generic_name(line: &str) -> Option<&str> {
    Some(LEXICON.first(line.cut("sym_name = ")?.1))
}

pub(super) fn is_location_alias(word: &str) -> bool {
    word == "#loc" || word.is_numbered("#loc")
}

/// The token after the parentheses that open at `open`, or the end of the line.
fn after_parentheses(line: &Facts, open: usize) -> usize {
    let mut depth = 0;
    let closes = |at: &usize| {
        depth += i32::from(line.text(*at) == "(") - i32::from(line.text(*at) == ")");
        depth == 0
    };
    (open..line.tokens.len()).find(closes).map_or(line.tokens.len(), |close| close + 1)
}

/// Where the label at `at` has its colon, if it is one. `unwind ^bb2 : () -> ()` has none.
fn end_of_label(line: &Facts, at: usize) -> Option<usize> {
    let end = if line.text(at + 1) == "(" { after_parentheses(line, at + 1) } else { at + 1 };
    let goes_on =
        end == line.tokens.len() && line.before(end, 1) != ")" && line.is_touched_by(at + 2, ":");
    (at == 0 && (goes_on || line.text(end) == ":") || line.is_touched_by(end - 1, ":"))
        .then_some(end)
}

/// Whether an operation may be naming an argument of its region, as in `scf.for %i = …`,
/// `scf.forall (%i, %j) in (…)` and `with(%x as %y: f32)`.
fn is_bound(line: &Facts, at: usize) -> bool {
    const LONGEST_LIST: usize = 32;
    match line.text(at + 1) {
        "=" => true,
        "loc" => line.text(after_parentheses(line, at + 2)) == "=",
        ":" => line.is_touched_by(at, ":") && matches!(line.before(at, 1), "(" | "," | "as"),
        "," | ")" => {
            let is_listed = |at: &usize| line.text(*at) == "," || line.text(*at).starts_with('%');
            let end = (at..at + LONGEST_LIST).find(|at| !is_listed(at)).unwrap_or(at);
            line.text(end) == ")" && matches!(line.text(end + 1), "in" | "=")
        }
        _ => false,
    }
}

impl Flow for Mlir {
    fn entry(&self, _: &str) -> Option<String> {
        Some("bb0".into())
    }

    fn label_sigil(&self) -> &'static str {
        "^"
    }

    fn branches<'a>(&self, _: &str, block: &[&'a str]) -> Vec<Branch<'a>> {
        let mut tokens = Vec::new();
        for line in block {
            tokens.extend(LEXICON.split(line));
        }
        let (mut branches, mut terminator) = (Vec::new(), "");
        for (at, token) in tokens.iter().enumerate() {
            if token.trim_end_matches('"').ends_with_any(&["cond_br", ".switch"]) {
                terminator = token.trim_end_matches('"');
            }
            // The first is the block's own label.
            let Some(target) = token.strip_prefix('^').filter(|_| at > 0) else { continue };
            let label = match &tokens[..at] {
                _ if terminator.ends_with("br") => ["true", "false"][branches.len().min(1)].into(),
                [.., "to"] => "normal".into(),
                [.., "unwind"] => "unwind".into(),
                [.., "-", case, ":"] => format!("-{case}"),
                [.., case, ":"] => case.to_string(),
                _ if !terminator.is_empty() && branches.is_empty() => "default".into(),
                _ => String::new(),
            };
            branches.push(Branch { target: Some(target), label });
        }
        branches
    }
}
