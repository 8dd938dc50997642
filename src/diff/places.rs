//! Where each function lies, in a language that has several places for one, such as MLIR's named
//! modules or an assembler's sections.

use foldhash::HashSet;

use crate::{
    listing::Part,
    structure::{Function, indentation, lines_at, offset_in},
    view::Code,
};

#[derive(Default)]
pub(super) struct Places<'a> {
    /// In the order of the text.
    changes: Vec<Change<'a>>,
    names: HashSet<&'a str>,
}

/// From this byte on, functions are in this place.
type Change<'a> = (usize, Option<Place<'a>>);

#[derive(Clone)]
pub(super) struct Place<'a> {
    pub name: &'a str,
    /// The line that opens it.
    pub line: Part,
}

impl<'a> Places<'a> {
    /// Reads the parts of `code` that are `outside` functions.
    pub fn find(code: &'a Code, outside: &[Part]) -> Self {
        let mut places = Self::default();
        let Some(opens) = code.language.structure().place else { return places };
        let mut open = Vec::new();
        for part in outside {
            let lines = lines_at(&code.text[part.bytes.clone()]);
            for (first_line, (_, line)) in (part.first_line..).zip(lines) {
                let (start, indent) = (offset_in(&code.text, line), indentation(line));
                if let Some(name) = opens(line.trim_ascii()) {
                    let line = Part { bytes: start..start + line.len(), first_line };
                    open.push((indent, Place { name, line }));
                    places.names.insert(name);
                } else if !line[indent..].starts_with('}')
                    || open.pop_if(|(opener, _)| indent <= *opener).is_none()
                {
                    continue;
                }
                places.changes.push((start, open.last().map(|(_, place)| place.clone())));
            }
        }
        places
    }

    pub fn of(&self, function: &Function) -> Option<&Place<'a>> {
        let count = self.changes.partition_point(|(start, _)| *start < function.bytes.start);
        self.changes[..count].last()?.1.as_ref()
    }

    pub fn has(&self, place: &Place) -> bool {
        self.names.contains(place.name)
    }
}
