use super::log::SilLog;
use crate::syntax::structure::*;

pub(super) struct Sil;

static LEXICON: Lexicon = Lexicon::new("//", "$");

impl Structure for Sil {
    fn lexicon(&self) -> &Lexicon {
        &LEXICON
    }

    fn functions(&self, text: &str) -> Vec<Function> {
        // The compiler writes the demangled name above a function.
        let leads = |line: &str| line.starts_with("// ") && !line.starts_with("// CHECK");
        Functions { leads, may_declare: true, ..Functions::new(&LEXICON, header, Extent::Brace) }
            .find(text)
    }

    fn essence<'a>(&self, line: &'a str) -> &'a str {
        LEXICON.without_comment(line, &["user", "id:", "type-defs:", "Preds:", "%"])
    }

    fn read(&self, line: &mut Facts) {
        line.continues = line.line.starts_with_any(&[" ", "}"]);
        let results = line.results(0, |word| word.starts_with('%'));
        let code = line.tokens.iter().filter(|token| token.kind != TokenKind::Comment).count();
        let is_label = line.before(code, 1) == ":"
            && (code == 2 || line.text(1) == "(" && line.before(code, 2) == ")");
        let mut awaits_symbol = matches!(line.text(0), "sil" | "sil_global");
        for at in 0..code {
            let word = line.word(at);
            match word.as_bytes() {
                [b'%', ..] => {
                    line.local(&word[1..], Kind::Value, Role::defining_if(at < results || is_label))
                }
                [b'@', ..] if std::mem::take(&mut awaits_symbol) => {
                    line.symbol(&word[1..], Role::Definition)
                }
                // Attributes have the same sigil.
                [b'@', ..]
                    if at == results + 1 + usize::from(results > 0) || line.text(at + 1) == ":" =>
                {
                    line.symbol(&word[1..], Role::Use);
                }
                [_, ..] if at == 0 && is_label => line.local(word, Kind::Block, Role::Definition),
                [b'b', b'b', ..] if word.is_numbered("bb") => {
                    line.local(word, Kind::Block, Role::Use)
                }
                [b'0'..=b'9', ..]
                    if line.before(at, 1).is_in("scope parent inlined_at sil_scope") =>
                {
                    let role = Role::defining_if(line.before(at, 1) == "sil_scope");
                    line.name(word, Kind::Annotation, Spelling::Numbered, role);
                }
                _ => {}
            }
        }
        // Hand-written SIL names its blocks freely.
        if !is_label && results == 0 && is_terminator(line.text(0)) {
            for branch in self.branches("", &[LEXICON.code(line.line)]) {
                if let Some(target) = branch.target.filter(|target| !target.is_numbered("bb")) {
                    let at = line.names.partition_point(|name| name.id.as_ptr() < target.as_ptr());
                    line.local(target, Kind::Block, Role::Use);
                    line.names[at..].rotate_right(1);
                }
            }
        }
        line.patterns();
    }

    fn origin<'a>(&self, line: &'a str) -> Option<OriginFact<'a>> {
        Some(OriginFact::quoted(&LEXICON, line.cut_last(" loc ")?.1))
    }

    fn hide(&self, line: &str, hiding: &mut Hiding) {
        hiding.is_whole_line =
            line.trimmed().starts_with_any(&["sil_scope ", "debug_value", "debug_step"]);
        let tokens = LEXICON.split(line);
        let start = tokens.windows(2).find(|pair| matches!(pair, [",", "loc" | "scope"]));
        if let (Some([comma, _]), Some(last)) = (start, tokens.last()) {
            hiding.parts.push(line.offset_of(comma)..line.offset_of(last) + last.len());
        }
    }

    fn flow(&self) -> Option<&dyn Flow> {
        Some(self)
    }

    fn log(&self) -> Option<&dyn LogFormat> {
        Some(&SilLog)
    }
}

fn header<'a>(line: &'a str, _: &str) -> Option<&'a str> {
    let name = LEXICON.word_with(line.strip_prefix("sil ")?, b'@')?;
    // Older symbols have dots in them.
    Some(line[line.offset_of(name)..].until(" :"))
}

fn is_terminator(opcode: &str) -> bool {
    opcode.ends_with("br") || opcode.starts_with_any(&["switch_", "try_apply", "yield", "await_"])
}

impl Flow for Sil {
    fn entry(&self, _: &str) -> Option<String> {
        Some("bb0".into())
    }

    /// The function's effects: `[%0: noescape **]`.
    fn is_preamble(&self, line: &str) -> bool {
        line.starts_with('[')
    }

    fn branches<'a>(&self, _: &str, block: &[&'a str]) -> Vec<Branch<'a>> {
        // A newer compiler's terminator is known by its targets.
        let is_last = |line: &&&str| is_terminator(LEXICON.first(line)) || line.has(" bb");
        let Some(line) = block.iter().rfind(is_last) else { return Vec::new() };
        let tokens = LEXICON.split(line);
        let mut outcomes = match tokens[0] {
            "cond_br" => ["true", "false"].iter(),
            opcode if opcode.ends_with("_br") => ["success", "failure"].iter(),
            _ => [].iter(),
        };
        let (mut branches, mut case, mut depth) = (Vec::new(), None, 0);
        for at in 1..tokens.len() {
            let (before, token) = (tokens[at - 1], tokens[at]);
            // Types have commas and words in their brackets.
            depth += i32::from(matches!(token, "(" | "<" | "["))
                - i32::from(matches!(token, ")" | "]") || token == ">" && before != "-");
            let is_named = before.is_in("normal error resume unwind default");
            let is_listed =
                tokens[0].ends_with("br") && (before == "," || at == 1 && tokens[0] == "br");
            let is_word = token.starts_with(|c: char| c.is_alphabetic() || c == '_');
            if depth > 0 || !is_word || token.is_in("loc scope forwarding") {
                continue;
            }
            let label = match case.take_if(|_| before == ":") {
                // #Optional.some!enumelt
                Some(start) => {
                    let path = line[start..line.offset_of(before)].until("!").trimmed();
                    path.cut_last(".").map_or(path, |(_, name)| name)
                }
                None if token == "case" => {
                    case = Some(line.offset_of(token) + token.len());
                    continue;
                }
                None if is_named => before,
                None if is_listed || token.is_numbered("bb") => {
                    outcomes.next().copied().unwrap_or("")
                }
                None => continue,
            };
            branches.push(Branch::to(token, label));
        }
        branches
    }
}
