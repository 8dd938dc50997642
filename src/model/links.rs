//! Ties the mentions of one name together, so that a reader can go from one to the others.

use super::{
    Accent, AccentKind, Body, Instruction, Line, Module, Name, NameId, Names, Part, Reading,
    Resolver,
};
use crate::{
    base::text::{Table, Text, mix},
    syntax::structure::Role,
};

#[derive(Clone, Copy)]
pub(crate) struct Link {
    /// The same for all mentions of one name.
    pub key: u64,
    pub is_definition: bool,
    /// Whether its definition may lie outside the function.
    pub is_global: bool,
}

/// A key for each name in a body. It depends on the text alone, so it holds from one reading to the next.
#[derive(Default)]
pub(crate) struct Keys(foldhash::HashMap<u32, u64>);

impl Keys {
    pub fn of(body: &Body, names: &Names) -> Self {
        let (mut keys, mut counts) = (Self::default(), Table::default());
        for mention in body.instructions.iter().flat_map(|own| names.mentions(own)) {
            let name = &names[mention.name];
            keys.0.entry(mention.name.0).or_insert_with(|| {
                // Two regions of one function may each have a `%0`.
                let namesakes = counts.entry(name.key).or_default();
                *namesakes += 1;
                if name.kind.is_local() { mix(name.key, (*namesakes).into()) } else { name.key }
            });
        }
        keys
    }

    pub fn get(&self, name: NameId) -> Option<u64> {
        self.0.get(&name.0).copied()
    }

    #[cfg(feature = "pages")]
    pub fn in_order(&self) -> Vec<(NameId, u64)> {
        let mut all = Vec::from_iter(self.0.iter().map(|(name, key)| (NameId(*name), *key)));
        all.sort_unstable();
        all
    }

    /// Gives each name the key that `new` makes of its old one.
    pub fn map(mut self, names: &Names, new: &mut dyn FnMut(NameId, &Name, u64) -> u64) -> Self {
        for (id, key) in &mut self.0 {
            *key = new(NameId(*id), &names[NameId(*id)], *key);
        }
        self
    }

    /// Links the names in the `line` of an `instruction`, as it was read.
    pub fn link(&self, line: &mut Line, instruction: &Instruction, names: &Names) {
        for mention in names.mentions(instruction) {
            let (start, end) = (mention.start as usize, mention.end as usize);
            let has_sigil = line.text[..start].ends_with(['%', '@', '!', '#', '^', '$']);
            let link = Link {
                key: self.get(mention.name).unwrap_or_default(),
                is_definition: mention.is_definition || mention.role == Role::Declaration,
                is_global: !names[mention.name].kind.is_local(),
            };
            let range = start - usize::from(has_sigil)..end;
            line.accents.push(Accent { range, kind: AccentKind::Link(link) });
        }
    }
}

/// Where the line starts that defines each global name, by its key.
pub(super) fn definitions(module: &Module) -> Table {
    /// Debug information can be most of a module, and a tooltip is not worth a wait.
    const MOST_BYTES: usize = 4 << 20;
    let headers = module.functions().iter().map(|function| Part {
        bytes: function.bytes.start..function.header.end,
        ..Part::of(function)
    });
    let (mut starts, mut room) = (Table::default(), MOST_BYTES);
    let mut resolver = Resolver::new(module, Reading::default());
    for mut part in headers.chain(module.outside()) {
        part.bytes.end =
            module.source.floor_char_boundary(part.bytes.end.min(part.bytes.start + room));
        room -= part.bytes.len();
        let body = resolver.read(&[part]);
        for instruction in &body.instructions {
            for mention in resolver.names().mentions(instruction) {
                let name = &resolver.names()[mention.name];
                if mention.role != Role::Use && !name.kind.is_local() {
                    let start = module.source.offset_of(&body.line(instruction).text);
                    starts.entry(name.key).or_insert(start as u32);
                }
            }
        }
    }
    starts
}
