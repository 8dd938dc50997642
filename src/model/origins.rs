//! The lines of source that instructions came from.

use std::str::FromStr;

use super::{Module, Part};
use crate::{
    base::{
        Error,
        text::{Table, Text},
        words::push_new,
    },
    syntax::structure::{FileFact, OriginFact, Subject},
};

/// A line of a source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    /// As the IR spells it.
    pub file: String,
    pub line: usize,
}

/// The facts that have names. Each is read again when an instruction leads to it.
pub(crate) struct Origins(Table);

/// Bounds the facts that are followed from one instruction, which may refer to each other.
const MOST_FACTS: usize = 256;

impl Origins {
    pub(super) fn find(module: &Module) -> Self {
        let mut offsets = Table::default();
        for line in module.text().whole_lines() {
            if let Some(OriginFact { of: Subject::Name(name), .. }) =
                module.structure().origin(line.trimmed())
            {
                offsets.insert(name.hashed(), module.source.offset_of(line) as u32);
            }
        }
        Self(offsets)
    }
}

impl Module {
    /// Gives `found` each line of a function in `part` that has a location, followed by those of
    /// the calls that it was inlined through.
    pub fn locate(&self, part: &Part, found: &mut dyn FnMut(Part, &[Location])) {
        // A location that is in force where the part starts may have been given above it.
        let from = self.function_at(part.bytes.start).map_or(part.clone(), Part::of);
        let text = &self.source[from.bytes.start..part.bytes.end];
        let mut current = (usize::MAX, Vec::new());
        for (first_line, text) in (from.first_line..).zip(text.whole_lines()) {
            let start = self.source.offset_of(text);
            let Some(function) = self.function_at(start) else { continue };
            let line = Part { bytes: start..start + text.len(), first_line };
            match self.structure().origin(text.trimmed()) {
                Some(fact) if fact.of == Subject::Following => {
                    current = (function.bytes.start, self.locations(fact))
                }
                _ if start < part.bytes.start => {}
                Some(fact) if fact.of == Subject::Instruction => found(line, &self.locations(fact)),
                None if current.0 == function.bytes.start
                    && self.structure().is_code(text.trimmed()) =>
                {
                    found(line, &current.1)
                }
                _ => {}
            }
        }
    }

    /// The lines in `parts` that came from the `wanted` line of source.
    pub fn parts_from(&self, parts: &[Part], wanted: &Location) -> Result<Vec<Part>, Error> {
        let (mut kept, mut files) = (Vec::new(), Vec::new());
        for part in parts {
            self.locate(part, &mut |line, locations| {
                locations.iter().for_each(|location| push_new(&mut files, &location.file));
                if locations.iter().any(|location| location.is(wanted)) {
                    line.push_to(&mut kept);
                }
            });
        }
        match kept[..] {
            [] => Err(Error::UnknownSourceLine {
                file: wanted.file.clone(),
                line: wanted.line,
                known: files,
            }),
            _ => Ok(kept),
        }
    }

    fn locations(&self, fact: OriginFact) -> Vec<Location> {
        let (mut locations, mut facts) = (Vec::new(), vec![fact]);
        for _ in 0..MOST_FACTS {
            let Some(fact) = facts.pop() else { break };
            for (file, line) in fact.places.into_iter().filter(|(_, line)| *line > 0) {
                locations.extend(self.path(file).map(|file| Location { file: file.into(), line }));
            }
            facts.extend(fact.refers.iter().rev().filter_map(|name| self.named_origin(name)));
        }
        locations
    }

    fn path<'a>(&'a self, mut file: FileFact<'a>) -> Option<&'a str> {
        for _ in 0..MOST_FACTS {
            match file {
                FileFact::Path(path) => return Some(path),
                FileFact::Of(name) => file = self.named_origin(name)?.places.first()?.0,
            }
        }
        None
    }

    fn named_origin(&self, name: &str) -> Option<OriginFact<'_>> {
        let offset = *self.origins().0.get(&name.hashed())? as usize;
        self.structure().origin(self.source[offset..].whole_lines().next()?.trimmed())
    }
}

impl Location {
    /// Either path may be only the end of the other.
    fn is(&self, other: &Self) -> bool {
        let [own, others] = [self, other]
            .map(|location| location.file.trim_start_matches("./").rsplit(['/', '\\']));
        self.line == other.line && own.zip(others).all(|(own, others)| own == others)
    }
}

impl FromStr for Location {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let location = text
            .rsplit_once(':')
            .and_then(|(file, line)| Some(Self { file: file.into(), line: line.parse().ok()? }));
        location.ok_or("expected FILE:LINE, as in main.c:12")
    }
}
