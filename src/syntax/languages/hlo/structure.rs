use crate::syntax::structure::*;

pub(super) struct Hlo;

static LEXICON: Lexicon = Lexicon::new("//", ".-");

impl Structure for Hlo {
    fn lexicon(&self) -> &Lexicon {
        &LEXICON
    }

    /// XLA makes names unique with a suffix: `add.5`, and `add.5.clone` for a copy.
    fn functions(&self, text: &str) -> Vec<Function> {
        let mut functions = Functions::new(&LEXICON, header, Extent::Brace).find(text);
        for function in &mut functions {
            function.is_numbered = true;
            if !text[function.header.clone()].starts_with("ENTRY ") {
                function.kind = FunctionKind::Value(function.name.clone());
            }
        }
        functions
    }

    fn read(&self, line: &mut Facts) {
        let first = usize::from(matches!(line.text(0), "ROOT" | "ENTRY"));
        let is_header = line.position == Position::Header;
        // The attribute that is being read, as in `to_apply=add.1`.
        let (mut attribute, mut parentheses) = ("", 0);
        for at in first..line.tokens.len() {
            let (text, next) = (line.text(at), line.text(at + 1));
            parentheses += i32::from(text == "(") - i32::from(text == ")");
            let id = text.strip_prefix('%').unwrap_or(text);
            if !id.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
                || matches!(next, "[" | "(") && at > first
            {
                continue;
            }
            let is_called = attribute.is_in("to_apply calls condition body select scatter")
                || attribute.ends_with_any(&["_computation", "_computations"]);
            if at == first && is_header {
                line.name(id, Kind::Symbol, Spelling::Numbered, Role::Definition);
            } else if at == first && next == "=" {
                line.local(id, Kind::Value, Role::Definition);
            } else if is_header && next == ":" {
                line.local(id, Kind::Value, Role::Declaration);
            } else if next == "=" {
                attribute = if parentheses == 0 { text } else { attribute };
            } else if is_called {
                line.name(id, Kind::Symbol, Spelling::Numbered, Role::Use);
            } else if parentheses > 0 && attribute.is_empty() || attribute == "control-predecessors"
            {
                line.local(id, Kind::Value, Role::Use);
            }
        }
    }

    /// The rows of the tables are told apart by their fields. A file's name comes before a
    /// function's, which looks the same.
    fn origin<'a>(&self, line: &'a str) -> Option<OriginFact<'a>> {
        let field = |name| Some(line.cut(name)?.1.until(" }"));
        let [file, place, frame] = [0, 1, 2].map(|table| move |row: &str| mix(table, row.hashed()));
        let (row, column) = (line.until(" "), field(" column=").unwrap_or(""));
        Some(if !row.is_numbered("") {
            match field("stack_frame_id=") {
                Some(id) => OriginFact { refers: vec![frame(id)], ..<_>::default() },
                None => OriginFact::at(
                    Subject::Instruction,
                    FileFact::path(field("source_file=")?),
                    field("source_line=")?,
                    "",
                ),
            }
        } else if let Some(id) = field("file_location_id=") {
            OriginFact { of: Subject::Name(frame(row)), refers: vec![place(id)], ..<_>::default() }
        } else if let Some(id) = field("file_name_id=") {
            OriginFact::at(
                Subject::Name(place(row)),
                FileFact::Of(file(id)),
                field(" line=")?,
                column,
            )
        } else {
            OriginFact::naming(file(row), FileFact::path(line.cut(" ")?.1))
        })
    }

    /// The opcode follows the shape, which may be a tuple.
    fn operation<'a>(&self, code: &'a str) -> Option<Operation<'a>> {
        let own = code.cut(" = ")?.1;
        let is_opcode = |word: &&str| {
            word.starts_with(char::is_alphabetic)
                && word.until("([").len() == word.until("(").len()
                && word.has("(")
        };
        Some(Operation::named(own.split(' ').find(is_opcode)?.until("(")))
    }

    /// A layout says nothing of the shape, and is left out.
    fn type_of<'a>(&self, line: &'a str, name: &'a str) -> Option<&'a str> {
        let shape = first_type(line.around(name).1.strip_prefix(" = ")?);
        Some(if shape.starts_with('(') { shape } else { shape.until("{") })
    }

    fn hide(&self, line: &str, hiding: &mut Hiding) {
        let is_row = hiding.is_in_section() && line.after_digits().len() < line.len();
        hiding.is_whole_line =
            is_row || line.is_in("FileNames FunctionNames FileLocations StackFrames");
        hiding.set_section(hiding.is_whole_line);
        if let Some(start) = line.at(", metadata={")
            && let Some(end) = LEXICON.tokens(&line[start..]).find(|token| token.text == "}")
        {
            hiding.parts.push(start..line.offset_of(end.text) + 1);
        }
    }
}

/// `ENTRY %main.3 (x: f32[]) -> f32[] {`, or just `region_0.1 {`.
fn header<'a>(line: &'a str, _: &str) -> Option<&'a str> {
    let signature = line.strip_suffix(" {").filter(|line| !line.has(" = "))?;
    Some(signature.strip_prefix("ENTRY ").unwrap_or(signature).until(" "))
}
