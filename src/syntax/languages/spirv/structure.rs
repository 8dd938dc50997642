use crate::syntax::structure::*;

pub(super) struct SpirV;

static LEXICON: Lexicon = Lexicon::new(";", ".");

impl Structure for SpirV {
    fn lexicon(&self) -> &Lexicon {
        &LEXICON
    }

    /// A function with only a number goes by the name that `OpName` or `OpEntryPoint` gives it.
    fn functions(&self, text: &str) -> Vec<Function> {
        let extent = Extent::Through(|line| line.starts_with("OpFunctionEnd"));
        let mut functions = Functions::new(&LEXICON, header, extent).find(text);
        let mut unnamed = Table::default();
        for (index, function) in (0..).zip(&functions).filter(|(_, f)| f.name.is_numbered("")) {
            unnamed.insert(function.name.hashed(), index);
        }
        let preamble = &text[..functions.first().map_or(0, |first| first.bytes.start)];
        for (id, name) in preamble.whole_lines().filter_map(naming) {
            if let Some(index) = unnamed.get(&id.hashed()) {
                functions[*index as usize].name = name.into();
            }
        }
        functions
    }

    /// The header's bound, the offsets of `--offsets`, and the ids of `--comment`.
    fn essence<'a>(&self, line: &'a str) -> &'a str {
        LEXICON.without_comment(line, &["Bound:", "0x", "id %"])
    }

    fn operation<'a>(&self, code: &'a str) -> Option<Operation<'a>> {
        let is_frame = |own: &Operation| {
            own.opcode.is_in("OpFunction OpFunctionParameter OpFunctionEnd OpLabel")
        };
        self.is_code(code).then(|| Operation::first_in(&LEXICON, code)).filter(|own| !is_frame(own))
    }

    /// Every id is the module's, even one that a function defines.
    fn read(&self, line: &mut Facts) {
        let describes =
            line.text(0).starts_with_any(&["OpDecorate", "OpMember", "OpName", "OpExecutionMode"]);
        for at in 0..line.tokens.len() {
            let Some(id) = line.word(at).strip_prefix('%') else { continue };
            let role = if describes && at == 1 {
                Role::Declaration
            } else {
                Role::defining_if(line.text(at + 1) == "=")
            };
            // In `%int_1` the number is the value.
            let is_constant = id.starts_with_any(&["int_", "uint_", "float_"]);
            line.name(
                id,
                Kind::Symbol,
                if is_constant { Spelling::Fixed } else { Spelling::Free },
                role,
            );
        }
    }

    fn origin<'a>(&self, line: &'a str) -> Option<OriginFact<'a>> {
        match LEXICON.split(line)[..] {
            [id, "=", "OpString", path] => {
                Some(OriginFact::naming(id.hashed(), FileFact::path(path)))
            }
            ["OpLine", file, number, column] => Some(OriginFact::at(
                Subject::Following,
                FileFact::Of(file.hashed()),
                number,
                column,
            )),
            // A location ends with its block.
            ["OpNoLine" | "OpFunctionEnd"] | [_, "=", "OpLabel"] => {
                Some(OriginFact { of: Subject::Following, ..<_>::default() })
            }
            _ => None,
        }
    }

    fn hide(&self, line: &str, hiding: &mut Hiding) {
        let code = line.trimmed();
        let opcodes =
            ["OpLine ", "OpNoLine", "OpSource", "OpModuleProcessed ", "OpName ", "OpMemberName "];
        hiding.is_whole_line = hiding.is_in_section() || code.starts_with_any(&opcodes);
        // `OpSource` holds the shader's text, in a string of many lines.
        let (mut is_in_string, mut is_escaped) = (hiding.is_in_section(), false);
        for byte in code.bytes().filter(|_| hiding.is_whole_line) {
            is_in_string ^= byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
        }
        hiding.set_section(is_in_string);
    }
}

fn naming(line: &str) -> Option<(&str, &str)> {
    let line =
        Some(line.trimmed()).filter(|line| line.starts_with_any(&["OpName ", "OpEntryPoint "]))?;
    let (id, rest) = line.cut("%")?.1.cut(" ")?;
    Some((id, rest.cut("\"")?.1.until("\"")))
}

fn header<'a>(line: &'a str, _: &str) -> Option<&'a str> {
    let (id, operation) = line.cut(" = ")?;
    operation.starts_with("OpFunction ").then_some(id)
}
