//! What a line says about the source that some IR came from.

use super::{Lexicon, Text, TokenKind};

#[derive(Default)]
pub(crate) struct OriginFact<'a> {
    pub of: Subject,
    /// Each is a file, a line and a column. What is not known is 0.
    pub places: Vec<(FileFact<'a>, usize, usize)>,
    /// The names of the facts that hold too, such as that of the call which was inlined.
    pub refers: Vec<u64>,
}

/// What a fact is about.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Subject {
    /// The instruction on its own line.
    #[default]
    Instruction,
    /// The instruction whose last region its line closes.
    Region,
    /// The instructions from here to the next such fact, or the end of the function.
    Following,
    /// Whatever refers to the name that has this hash.
    Name(u64),
}

#[derive(Clone, Copy)]
pub(crate) enum FileFact<'a> {
    Is(SourceFile<'a>),
    /// The file of the fact that has this name.
    Of(u64),
    /// This file, in the folder of the fact that has this name.
    Beside(u64, SourceFile<'a>),
}

/// A file, as the IR names it. What it does not say is empty.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct SourceFile<'a> {
    pub path: &'a str,
    pub folder: &'a str,
    pub md5: &'a str,
}

impl<'a> FileFact<'a> {
    pub fn path(path: &'a str) -> Self {
        Self::Is(SourceFile { path: path.trim_matches('"'), ..SourceFile::default() })
    }
}

fn number(text: &str) -> usize {
    text[..text.len() - text.after_digits().len()].parse().unwrap_or(0)
}

/// `3:5`, or `3`, and whatever follows.
fn place<'a>(file: FileFact<'a>, text: &str) -> (FileFact<'a>, usize, usize) {
    (file, number(text), text.after_digits().strip_prefix(':').map_or(0, number))
}

impl<'a> OriginFact<'a> {
    pub fn at(of: Subject, file: FileFact<'a>, line: &str, column: &str) -> Self {
        Self { of, places: vec![(file, number(line), number(column))], refers: Vec::new() }
    }

    /// Gives a file a name.
    pub fn naming(name: u64, file: FileFact<'a>) -> Self {
        Self::at(Subject::Name(name), file, "", "")
    }

    /// An instruction's place, which starts `text` as `a.c:3:5`.
    pub fn written(text: &'a str) -> Option<Self> {
        let (path, rest) = text.cut(":")?;
        Some(Self { places: vec![place(FileFact::path(path), rest)], ..Self::default() })
    }

    /// The places that a line writes as `"a.c":3:5`, if there are any.
    pub fn quoted(lexicon: &Lexicon, line: &'a str) -> Self {
        let mut fact = Self::default();
        for token in lexicon.tokens(line).filter(|token| token.kind == TokenKind::String) {
            let rest = line.around(token.text).1.strip_prefix(':');
            fact.places.extend(rest.map(|rest| place(FileFact::path(token.text), rest)));
        }
        fact
    }

    /// Reads an assembler's `.file 1 "dir" "a.c" md5 0x…` and `.loc 1 3 5`, which PTX has too.
    pub fn directive(line: &'a str) -> Option<Self> {
        let words = line.strip_prefix('.').filter(|rest| rest.starts_with_any(&["loc", "file"]))?;
        let words: Vec<_> = words.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect();
        match words[..] {
            ["file", name, ..] if name.is_numbered("") => {
                let mut strings = line.split('"').skip(1).step_by(2);
                let (first, second) = (strings.next()?, strings.next());
                let md5 = line.cut(" md5 0x").map_or("", |(_, sum)| sum.until(" \t"));
                let file = match second {
                    Some(path) => FileFact::Is(SourceFile { path, folder: first, md5 }),
                    // File 0 has the folder that the compiler ran in.
                    None => {
                        FileFact::Beside("0".hashed(), SourceFile { path: first, folder: "", md5 })
                    }
                };
                Some(Self::naming(name.hashed(), file))
            }
            ["loc", file, number, ref rest @ ..] => {
                let mut fact = Self::at(
                    Subject::Following,
                    FileFact::Of(file.hashed()),
                    number,
                    rest.first().unwrap_or(&""),
                );
                // PTX says where the code was inlined, and LLVM's comment does: `@[ a.c:9:1 ]`.
                for (at, word) in rest.iter().enumerate() {
                    match (*word, &rest[at + 1..]) {
                        ("inlined_at", [file, number, ..]) => {
                            fact.places.push(place(FileFact::Of(file.hashed()), number))
                        }
                        ("@[", [call, ..]) => fact
                            .places
                            .extend(Self::written(call).and_then(|mut call| call.places.pop())),
                        _ => {}
                    }
                }
                Some(fact)
            }
            _ => None,
        }
    }
}
