//! What a line says about the source that some IR came from.

use super::{Lexicon, Text, Token, TokenKind};

#[derive(Default)]
pub(crate) struct OriginFact<'a> {
    pub of: Subject<'a>,
    /// Each is a file and a line in it. A fact that only gives a file has the line 0.
    pub places: Vec<(FileFact<'a>, usize)>,
    /// The names of the facts that hold too, such as that of the call which was inlined.
    pub refers: Vec<&'a str>,
}

/// What a fact is about.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Subject<'a> {
    /// The instruction on its own line.
    #[default]
    Instruction,
    /// The instructions from here to the next such fact, or the end of the function.
    Following,
    /// Whatever refers to this name.
    Name(&'a str),
}

#[derive(Clone, Copy)]
pub(crate) enum FileFact<'a> {
    Path(&'a str),
    /// The file of the fact that has this name.
    Of(&'a str),
}

impl<'a> OriginFact<'a> {
    pub fn at(of: Subject<'a>, file: FileFact<'a>, line: &str) -> Self {
        Self { of, places: vec![(file, line.parse().unwrap_or(0))], refers: Vec::new() }
    }

    /// The places that a line writes as `"a.c":3`, if there are any.
    pub fn quoted(lexicon: &Lexicon, line: &'a str) -> Self {
        let mut fact = Self::default();
        for Token { text, .. } in
            lexicon.tokens(line).filter(|token| token.kind == TokenKind::String)
        {
            let number = line
                .around(text)
                .1
                .strip_prefix(':')
                .and_then(|rest| rest.until(":), ").parse().ok());
            fact.places
                .extend(number.map(|number| (FileFact::Path(text.trim_matches('"')), number)));
        }
        fact
    }

    /// Reads an assembler's `.file 1 "dir" "a.c"` and `.loc 1 3 5`, which PTX has too.
    pub fn directive(line: &'a str) -> Option<Self> {
        let words: Vec<_> = line
            .strip_prefix('.')?
            .split([' ', '\t', ','])
            .filter(|word| !word.is_empty())
            .collect();
        match words[..] {
            ["file", number, ..] if number.is_numbered("") => {
                Some(Self::at(Subject::Name(number), FileFact::Path(line.rsplit('"').nth(1)?), ""))
            }
            ["loc", file, number, ref rest @ ..] => {
                let mut fact = Self::at(Subject::Following, FileFact::Of(file), number);
                // PTX says where the code was inlined, and LLVM's comment does: `@[ a.c:9:1 ]`.
                for (at, word) in rest.iter().enumerate() {
                    let call = match (*word, &rest[at + 1..]) {
                        ("inlined_at", [file, number, ..]) => Some((FileFact::Of(file), *number)),
                        ("@[", [place, ..]) => place
                            .cut(":")
                            .map(|(path, rest)| (FileFact::Path(path), rest.until(":"))),
                        _ => None,
                    };
                    fact.places
                        .extend(call.and_then(|(file, number)| Some((file, number.parse().ok()?))));
                }
                Some(fact)
            }
            _ => None,
        }
    }
}
