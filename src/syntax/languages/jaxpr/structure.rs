use crate::syntax::structure::*;

pub(super) struct Jaxpr;

static LEXICON: Lexicon = Lexicon::new("#", "");

/// What the jaxpr with no name is called.
const MAIN: &str = "main";

impl Structure for Jaxpr {
    fn lexicon(&self) -> &Lexicon {
        &LEXICON
    }

    /// One that is used more than once comes first: `let f = { lambda …`.
    fn functions(&self, text: &str) -> Vec<Function> {
        let mut functions = Functions::new(&LEXICON, header, Extent::Balanced(*b"{}")).find(text);
        for function in
            functions.iter_mut().filter(|own| text[own.header.clone()].starts_with("let "))
        {
            function.kind = FunctionKind::Value(function.name.clone());
        }
        functions
    }

    fn read(&self, line: &mut Facts) {
        // A line of a primitive's parameters has values only in a jaxpr that it starts.
        let is_parameter = line.is_touched_by(0, "=");
        // How many brackets are open in each jaxpr on this line, from the outside in.
        let (mut depths, mut has_operands) = (vec![i32::from(is_parameter)], line.text(0) == "]");
        for at in 0..line.tokens.len() {
            let (text, before, after) = (line.text(at), line.before(at, 1), line.text(at + 1));
            let Some(depth) = depths.last_mut() else { break };
            let is_typed = line.is_touched_by(at, ":");
            match text {
                "{" if after == "lambda" => {
                    line.brace(text);
                    depths.push(0);
                    has_operands = false;
                }
                "}" if *depth <= 0 => {
                    line.brace(text);
                    depths.pop();
                    depths.resize(depths.len().max(1), 0);
                    has_operands = true;
                }
                "[" | "{" | "<" => *depth += 1,
                "]" | "}" | ">" => *depth = (*depth - 1).max(0),
                "=" if *depth == 0 => has_operands = true,
                ";" => has_operands = false,
                _ if at == 1 && before == "let" && after == "=" => {
                    line.symbol(text, Role::Definition)
                }
                _ if before == "=" && line.before(at, 2).ends_with("jaxpr") => {
                    line.symbol(text, Role::Use)
                }
                _ if *depth > 0
                    || matches!(before, ":" | "=")
                    || !text.bytes().all(|byte| byte.is_ascii_lowercase()) => {}
                // A literal such as `nan:f32[]`.
                _ if is_typed && has_operands => {}
                _ if is_typed => line.local(text, Kind::Value, Role::Definition),
                "lambda" => {}
                "let" if at == 0 || before == "." => {}
                "in" if after == "(" || before == "}" => {}
                _ => line.local(text, Kind::Value, Role::Use),
            }
        }
    }

    /// A short jaxpr is all on one line: `{ lambda ; a:f32[]. let b:f32[] = sin a; c:f32[] = cos b in (c,) }`.
    fn statements<'a>(&self, code: &'a str) -> Vec<&'a str> {
        let (tokens, mut statements, mut start) = (LEXICON.split(code), Vec::new(), 0);
        let mut is_in_parameters = false;
        for (at, token) in tokens.iter().enumerate() {
            let (offset, next) = (code.offset_of(token), tokens.get(at + 1).copied());
            let (end, next_start) = match (&tokens[..at], *token) {
                // The function's own parameters are a part of its header.
                ([.., "{"], "lambda") if !(start == 0 && (at == 1 || tokens[0] == "let")) => {
                    (offset, offset)
                }
                ([.., "."], "let") => (offset, offset + token.len()),
                (_, ";") if !is_in_parameters => (offset, offset + 1),
                (_, "in") if next == Some("(") => (offset, offset),
                ([.., ")"], "}") => (offset, offset),
                _ => (usize::MAX, 0),
            };
            is_in_parameters = *token == "lambda" || is_in_parameters && *token != "let";
            if end != usize::MAX {
                statements.push(code[start..end].trimmed());
                start = next_start;
            }
        }
        statements.push(code[start..].trimmed());
        statements.retain(|statement| !statement.is_empty());
        statements
    }

    fn operation<'a>(&self, code: &'a str) -> Option<Operation<'a>> {
        if code.starts_with("in (") {
            return Some(Operation::named(&code[..2]));
        }
        let (results, own) = code
            .cut(" = ")
            .filter(|_| !code.has("{ lambda") || code.at(" = ") < code.at("{ lambda"))?;
        (!results.starts_with("let ")).then(|| Operation {
            is_call: own.starts_with_any(&["jit[", "pjit["]),
            ..Operation::named(own.until(" ["))
        })
    }
}

fn header<'a>(line: &'a str, rest: &'a str) -> Option<&'a str> {
    match line.strip_prefix("let ") {
        Some(named) => Some(named.cut(" = { lambda")?.0),
        None => rest.starts_with("{ lambda").then_some(MAIN),
    }
}
