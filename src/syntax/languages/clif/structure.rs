use super::log::ClifLog;
use crate::syntax::structure::*;

pub(super) struct Clif;

static LEXICON: Lexicon = Lexicon::new(";", "");

impl Structure for Clif {
    fn lexicon(&self) -> &Lexicon {
        &LEXICON
    }

    fn functions(&self, text: &str) -> Vec<Function> {
        Functions::new(&LEXICON, header, Extent::Brace).find(text)
    }

    /// Cranelift repeats constants: `; v3 = 0, v5 = 1`.
    fn essence<'a>(&self, line: &'a str) -> &'a str {
        if line.has("; v") && line.has(" = ") {
            LEXICON.without_comment(line, &["v"])
        } else {
            line
        }
    }

    fn read(&self, line: &mut Facts) {
        let first = usize::from(line.text(0).starts_with('@'));
        let is_label = line.text(first).is_numbered("block");
        let results =
            if line.text(first + 1) == "-" { first + 1 } else { line.results(first, is_entity) };
        for at in first..line.tokens.len() {
            let (word, role) = (line.word(at), Role::defining_if(is_label || at < results));
            if word.is_numbered("block") {
                line.local(word, Kind::Block, role);
            } else if is_entity(word) {
                line.name(word, Kind::Value, Spelling::Numbered, role);
            }
        }
    }

    /// `@001f    v2 = iconst.i32 0` keeps its instruction, as a block would indent it.
    fn hide(&self, line: &str, hiding: &mut Hiding) {
        let code = line
            .strip_prefix('@')
            .map_or(line, |rest| rest.trim_start_matches(|c: char| c.is_ascii_hexdigit()));
        let start = line.len() - code.len() + code.indentation();
        let indent = if LEXICON.first(code).is_numbered("block") { 0 } else { 4 };
        if code.len() < line.len() || start >= 32 {
            hiding.parts.push(0..start - indent.min(code.indentation()));
        }
    }

    fn flow(&self) -> Option<&dyn Flow> {
        Some(self)
    }

    fn log(&self) -> Option<&dyn LogFormat> {
        Some(&ClifLog)
    }
}

fn header<'a>(line: &'a str, _: &str) -> Option<&'a str> {
    Some(line.strip_prefix("function ")?.until("(").trimmed())
}

fn is_entity(word: &str) -> bool {
    let kind = word.until("0123456789");
    word.is_numbered(kind) && (kind == "v" || kind.is_in("ss dss gv fn sig const dt jt region"))
}

impl Flow for Clif {
    fn leads_label(&self, text: &str) -> bool {
        text.starts_with('@')
    }

    fn branches<'a>(&self, _: &str, block: &[&'a str]) -> Vec<Branch<'a>> {
        let mut tokens = Vec::new();
        for line in block {
            tokens.extend(LEXICON.split(line));
        }
        let (mut branches, mut opcode) = (Vec::new(), "");
        // The first is the block's own label.
        for (at, token) in tokens.iter().enumerate().skip(1) {
            if token.starts_with_any(&["brif", "br_table", "try_call"]) {
                opcode = token;
            } else if token.is_numbered("block") {
                let label = match (opcode, branches.len(), &tokens[..at]) {
                    ("brif", count, _) => ["true", "false"][count.min(1)].into(),
                    ("br_table", 0, _) => "default".into(),
                    ("br_table", count, _) => (count - 1).to_string(),
                    ("", ..) => String::new(),
                    (_, _, [.., tag, ":"]) => tag.to_string(),
                    _ => "normal".into(),
                };
                branches.push(Branch { target: Some(token), label });
            }
        }
        branches
    }
}
