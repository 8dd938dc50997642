use super::{details, log::LlvmLog};
use crate::syntax::structure::*;

pub(super) struct Llvm;

pub(super) static LEXICON: Lexicon = Lexicon {
    quotes_symbols: true,
    opens_data: |before| before.ends_with(" c"),
    ..Lexicon::new(";", "-$.")
};

impl Structure for Llvm {
    fn lexicon(&self) -> &Lexicon {
        &LEXICON
    }

    fn functions(&self, text: &str) -> Vec<Function> {
        Functions { leads, ..Functions::new(&LEXICON, header, Extent::Brace) }.find(text)
    }

    /// `@second = unnamed_addr alias i32 (i32), ptr @first`
    fn synonym<'a>(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        let (_, target) = line.cut(" alias ").filter(|_| line.starts_with('@'))?;
        Some((LEXICON.first(line), LEXICON.word_with(target, b'@')?))
    }

    fn has_block_addresses(&self, text: &str) -> bool {
        text.at("blockaddress(").is_some()
    }

    fn essence<'a>(&self, line: &'a str) -> &'a str {
        LEXICON.without_comment(line, &["preds =", "No predecessors"])
    }

    fn read(&self, line: &mut Facts) {
        let first = line.text(0);
        let is_outside = line.position == Position::Outside;
        // No value stands in a line that declares something of the module's.
        let is_entity = is_outside
            && (first.starts_with_any(&["@", "!", "^"])
                || first == "declare"
                || line.text(2) == "type");
        // LLVM prints these in the order of their first uses.
        line.is_movable = is_outside
            && (first.starts_with_any(&["declare", "; Function Attrs:", "attributes", "!"])
                || line.text(2) == "type");

        line.is_ambient = is_outside && first == "target";

        let mut is_in_signature = line.position == Position::Header;
        let mut awaits_symbol = first == "define" || first == "declare" || first.starts_with('@');
        let (mut braces, mut parentheses) = (0, 0);
        for at in 0..line.tokens.len() {
            let text = line.tokens[at].text;
            let defines = |line: &Facts| Role::defining_if(line.text(at + 1) == "=");
            match text.as_bytes() {
                b"(" => parentheses += 1,
                b")" => parentheses -= 1,
                b"{" if is_in_signature && parentheses <= 0 && !awaits_symbol => {
                    line.brace(text);
                    is_in_signature = false;
                }
                b"{" => braces += 1,
                b"}" => braces -= 1,
                [b'%', ..] if line.before(at, 4) == "blockaddress" => {
                    let owner = line.before(at, 2).get(1..);
                    line.local(&text[1..], Kind::Block, Role::Use);
                    if let Some(name) = line.names.last_mut() {
                        name.owner = owner;
                    }
                }
                [b'%', ..] if is_entity || braces > 0 || is_type(line, at, is_in_signature) => {
                    line.name(&text[1..], Kind::Type, Spelling::Fixed, defines(line));
                }
                [b'%', ..] if is_in_signature => {
                    line.local(&text[1..], Kind::Value, Role::Definition)
                }
                [b'%', ..] => line.local(&text[1..], Kind::Value, defines(line)),
                [b'!' | b'#' | b'^', b'0'..=b'9', ..] => {
                    line.name(text, Kind::Annotation, Spelling::Numbered, defines(line));
                }
                [b'@', ..] => {
                    let role = Role::defining_if(std::mem::take(&mut awaits_symbol));
                    line.name(&text[1..], Kind::Symbol, spelling(&text[1..]), role);
                }
                [b';', ..] => line.patterns(),
                [
                    ..,
                    b'"' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'.' | b'_' | b'-' | b'$',
                ] if parentheses == 0 && line.text(at + 1) == ":" && !is_entity => {
                    line.local(text, Kind::Block, Role::Definition);
                }
                [b'$', ..] => line.symbol(text, defines(line)),
                _ => {}
            }
        }
    }

    fn origin<'a>(&self, line: &'a str) -> Option<OriginFact<'a>> {
        let field = |name| Some(line.cut(name)?.1.until(",) "));
        let string = |name| line.cut(name).map_or("", |(_, rest)| rest.until("\""));
        let Some((name, node)) = line.strip_prefix('!').and(line.cut(" = ")) else {
            let location = field(" !dbg ").filter(|_| !line.starts_with("define "))?;
            return Some(OriginFact { refers: vec![location.hashed()], ..<_>::default() });
        };
        let name = name.hashed();
        Some(match node.trim_start_matches("distinct ").until("(") {
            "!DILocation" => OriginFact {
                refers: Vec::from_iter(field("inlinedAt: ").map(Text::hashed)),
                ..OriginFact::at(
                    Subject::Name(name),
                    FileFact::Of(field("scope: ")?.hashed()),
                    field("line: ")?,
                    field("column: ").unwrap_or(""),
                )
            },
            "!DIFile" => {
                let (path, folder, md5) = (
                    string("filename: \""),
                    string("directory: \""),
                    string("CSK_MD5, checksum: \""),
                );
                OriginFact::naming(name, FileFact::Is(SourceFile { path, folder, md5 }))
            }
            _ => OriginFact::naming(name, FileFact::Of(field(" file: ")?.hashed())),
        })
    }

    fn continues(&self, code: &str) -> bool {
        let is_case = code.until(" ").is_numbered("i") && code.has(", label ");
        is_case
            || code.starts_with_any(&["to label ", "]", "cleanup", "catch ", "filter "])
                && !code.until(" ,").ends_with(':')
                && !code.starts_with("cleanupret")
    }

    fn origin_name(&self, line: &str) -> Option<u64> {
        let line = line.trim_ascii_start();
        line.starts_with('!').then(|| line.until(" ").hashed())
    }

    fn operation<'a>(&self, code: &'a str) -> Option<Operation<'a>> {
        let own = code.cut(" = ").filter(|_| code.starts_with('%')).map_or(code, |(_, own)| own);
        let opcode =
            LEXICON.split(own).into_iter().find(|word| !word.is_in("tail musttail notail"))?;
        let has_lanes = own
            .split('<')
            .skip(1)
            .any(|rest| rest.after_digits().starts_with_any(&[" x ", "vscale"]));
        let is_memory = opcode.is_in("load store atomicrmw cmpxchg");
        (self.statement(code) != Statement::Continuation).then(|| Operation {
            is_memory,
            is_vector: has_lanes,
            ..Operation::named(opcode)
        })
    }

    fn type_of<'a>(&self, line: &'a str, name: &'a str) -> Option<&'a str> {
        let (before, after) = line.around(name);
        let Some(own) = after.strip_prefix(" = ") else {
            let mut depth = 0;
            let start = before.rfind(|c| {
                depth += i32::from(")]}>".contains(c)) - i32::from("([{<".contains(c));
                depth < 0 || depth == 0 && c == ','
            })?;
            return next_type(&before[start + 1..]);
        };
        let (opcode, first) = (self.operation(line.trimmed())?.opcode, next_type(own)?);
        match opcode {
            "icmp" | "fcmp" => (!first.starts_with('<')).then_some("i1"),
            "alloca" | "getelementptr" => (!own.has_any(&["*", "<", "addrspace"])).then_some("ptr"),
            "select" | "atomicrmw" => next_type(own.cut(", ")?.1),
            "extractelement" | "extractvalue" | "shufflevector" | "cmpxchg" | "va_arg" => None,
            _ if opcode.ends_with_any(&["ext", "trunc", "cast"]) || opcode.has("to") => {
                next_type(own.cut_last(" to ")?.1)
            }
            _ => Some(first),
        }
    }

    fn hide(&self, line: &str, hiding: &mut Hiding) {
        details::hide(line, hiding);
    }

    fn debug_names(&self, text: &str) -> Table {
        details::debug_names(text)
    }

    fn flow(&self) -> Option<&dyn Flow> {
        Some(self)
    }

    fn log(&self) -> Option<&dyn LogFormat> {
        Some(&LlvmLog)
    }
}

fn header<'a>(line: &'a str, rest: &'a str) -> Option<&'a str> {
    /// The name may be on a later line.
    const FURTHEST: usize = 4096;
    if line.strip_prefix("define")?.starts_with(|c: char| c != ' ' && c != '\t' && c != '\u{a0}') {
        return None;
    }
    // Only a quoted type could have an `@` before the name's.
    let nearby = if line.has("@") { line } else { &rest[..rest.floor_char_boundary(FURTHEST)] };
    LEXICON.word_with(&nearby[nearby.until("@\"").len()..], b'@')
}

/// rustc puts the demangled name above the attributes.
fn leads(line: &str) -> bool {
    line.starts_with("; Function Attrs:")
        || line.starts_with("; ") && line.has("::") && !line.has("***")
}

/// clang numbers its strings, and rustc numbers or hashes its constants.
fn spelling(symbol: &str) -> Spelling {
    let is_made_up = symbol.is_numbered("")
        || symbol.starts_with_any(&[".str", "anon.", "str.", "vtable."])
        || symbol.starts_with("alloc_") && symbol.len() > 32;
    if is_made_up { Spelling::Numbered } else { Spelling::Fixed }
}

/// A type looks like a value, and `%0` may be both. What stands around it tells them apart.
fn is_type(line: &Facts, at: usize, is_in_signature: bool) -> bool {
    let (before, after) = (line.before(at, 1), line.text(at + 1));
    match (before, after) {
        (_, "=") => line.text(at + 2) == "type",
        ("(", ")") | (_, "*" | "zeroinitializer" | "undef" | "poison") => true,
        // A parameter comes after its type.
        ("(" | "," | "x", _) if is_in_signature => true,
        ("alloca" | "load" | "getelementptr" | "inbounds" | "x" | "to" | "phi", _) => true,
        ("nuw" | "nusw" | "volatile" | "atomic" | "inalloca", ",") => true,
        ("label", _) => false,
        _ => after.starts_with_any(&["%", "@"]) && line.text(at + 2) != "=",
    }
}

/// The first type in `text`, past any flags and attributes.
fn next_type(mut text: &str) -> Option<&str> {
    loop {
        let word = Some(first_type(text.trimmed())).filter(|word| !word.is_empty())?;
        let name = word.until("*");
        if name.is_numbered("i")
            || name.is_in("ptr half bfloat float double fp128 x86_fp80 token")
            || word.starts_with_any(&["<", "[", "{", "%"])
        {
            return Some(word);
        }
        text = text.around(word).1;
    }
}

const TERMINATORS: &str =
    "br ret switch indirectbr invoke callbr resume catchswitch catchret cleanupret unreachable";

impl Flow for Llvm {
    /// An entry with no label takes the number after those of the unnamed arguments.
    fn entry(&self, header: &str) -> Option<String> {
        let mut tokens = Vec::new();
        for line in header.whole_lines() {
            tokens.extend(LEXICON.split(line));
        }
        let signature = tokens.iter().skip_while(|token| !token.starts_with('@'));
        let (mut count, mut depth, mut last) = (0, 0, "");
        for token in signature {
            let ends_parameter = depth == 1 && matches!(*token, "," | ")") && last != "(";
            let is_named = last.starts_with('%') && !last.is_numbered("%") || last == "...";
            count += usize::from(ends_parameter && !is_named);
            depth += i32::from(token.is_in("( [ { <")) - i32::from(token.is_in(") ] } >"));
            if depth == 0 && *token == ")" {
                break;
            }
            last = token;
        }
        Some(count.to_string())
    }

    fn statement(&self, code: &str) -> Statement {
        let mut tokens = LEXICON.tokens(code).map(|token| token.text);
        match [(); 3].map(|()| tokens.next().unwrap_or_default()) {
            [_, "=", opcode] | [opcode, ..] if opcode.is_in(TERMINATORS) => Statement::Terminator,
            [_, "=", _] | ["store" | "call" | "tail" | "musttail" | "notail" | "fence", ..] => {
                Statement::Other
            }
            _ => Statement::Continuation,
        }
    }

    fn branches<'a>(&self, _: &str, block: &[&'a str]) -> Vec<Branch<'a>> {
        // The terminator may start some lines above its first label.
        let first = block.iter().position(|line| line.has("label")).unwrap_or(block.len());
        let mut tokens = Vec::new();
        for line in &block[first.saturating_sub(8)..] {
            tokens.extend(LEXICON.split(line));
        }
        let (mut branches, mut terminator) = (Vec::new(), "");
        for (at, token) in tokens.iter().enumerate() {
            let label = match (&tokens[..at], *token) {
                ([.., "br"], "i1") | (_, "switch") => {
                    terminator = token;
                    continue;
                }
                ([.., "label"], target) if !target.starts_with('%') => continue,
                ([.., "label"], _) if terminator == "i1" => {
                    ["true", "false"][branches.len().min(1)]
                }
                ([.., "to", "label"], _) => "normal",
                ([.., "unwind", "label"], _) => "unwind",
                ([.., "label"], _) if terminator == "switch" && branches.is_empty() => "default",
                ([.., kind, case, ",", "label"], _) if kind.is_numbered("i") => case,
                ([.., "label"], _) => "",
                _ => continue,
            };
            branches.push(Branch::to(&token[1..], label));
        }
        branches
    }
}
