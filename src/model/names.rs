//! Values, blocks, types and symbols, and the one way to tell which a word stands for.

use std::ops::Index;

use super::Instruction;
use crate::{
    base::text::{Table, Text, mix},
    syntax::structure::{Kind, NameFact, Role, Spelling},
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NameId(pub u32);

pub(crate) struct Name {
    /// A hash of its text.
    pub key: u64,
    pub kind: Kind,
    pub spelling: Spelling,
    /// Whether the same text is the same thing in another module.
    pub is_linked: bool,
    /// Whether the text defines or declares it.
    pub is_declared: bool,
    /// The guide and the family of the instruction that defines it, mixed with its place there.
    pub definition: Option<[u64; 2]>,
    region: u32,
    /// The name of the same text that it hides while its region is open.
    shadows: Option<NameId>,
}

#[derive(Clone, Copy)]
pub(crate) struct Mention {
    pub name: NameId,
    /// Where it starts and ends in its line, without a sigil.
    pub start: u32,
    pub end: u32,
    pub role: Role,
    /// Whether it is the first to define its name.
    pub is_definition: bool,
    /// Whether it starts a block of the function itself, and not of a region inside it.
    pub is_label: bool,
}

/// The names of a module, as far as it has been read.
#[derive(Default)]
pub(crate) struct Names {
    pub all: Vec<Name>,
    pub(super) mentions: Vec<Mention>,
    globals: Table,
}

impl Names {
    pub fn mentions(&self, instruction: &Instruction) -> &[Mention] {
        &self.mentions[instruction.mentions.start as usize..instruction.mentions.end as usize]
    }

    pub fn global(&self, key: u64) -> Option<NameId> {
        self.globals.get(&key).copied().map(NameId)
    }

    /// The key of a symbol.
    pub fn key(id: &str) -> u64 {
        id.strip_prefix('"').and_then(|id| id.strip_suffix('"')).unwrap_or(id).hashed()
    }

    /// A hash of an instruction as it is spelt, but for the numbers of annotations.
    pub fn literal(&self, instruction: &Instruction) -> u64 {
        let mut literal = instruction.shape;
        for mention in self.mentions(instruction) {
            let name = &self[mention.name];
            literal = mix(literal, if name.kind == Kind::Annotation { 0 } else { name.key });
        }
        literal
    }
}

impl Index<NameId> for Names {
    type Output = Name;

    fn index(&self, id: NameId) -> &Name {
        &self.all[id.0 as usize]
    }
}

/// Which names can be seen from the line that is being read.
#[derive(Default)]
pub(super) struct Scopes {
    pub names: Names,
    locals: Table,
    /// The key of the function, if other functions can name its blocks. Its names are then global.
    owner: Option<u64>,
    /// For each region so far, whether it has ended. Region 0 is the module, and has no entry.
    has_ended: Vec<bool>,
    open: Vec<u32>,
    /// How many of the open regions are around the function.
    base: usize,
    /// The regions of bindings, each with how many others were open when it began.
    bindings: Vec<(u32, usize)>,
}

impl Scopes {
    /// Starts a function, or what comes after one.
    pub fn restart(&mut self, owner: Option<u64>, was_in_function: bool) {
        if was_in_function {
            self.bindings.clear();
            self.open.truncate(self.base);
        }
        // Room for a usual function, so that the table is not built several times over.
        self.locals.clear();
        self.locals.shrink_to(256);
        self.locals.reserve(256);
        (self.owner, self.base) = (owner, self.open.len());
    }

    pub fn depth(&self) -> usize {
        self.open.len().saturating_sub(self.base)
    }

    pub fn open_region(&mut self) {
        self.has_ended.push(false);
        self.open.push(self.has_ended.len() as u32);
    }

    pub fn close_region(&mut self) {
        if let Some(region) = self.open.pop() {
            self.has_ended[region as usize - 1] = true;
        }
    }

    /// What an operation binds lasts through all its regions.
    pub fn end_bindings(&mut self) {
        let depth = self.open.len();
        while let Some((region, _)) = self.bindings.pop_if(|(_, outer)| *outer >= depth) {
            self.has_ended[region as usize - 1] = true;
        }
    }

    /// Says that a local name exists, although nothing defines it.
    pub fn imply(&mut self, id: &str) {
        let fact = NameFact {
            id,
            kind: Kind::Block,
            spelling: Spelling::Free,
            role: Role::Declaration,
            owner: None,
        };
        self.resolve(&fact);
    }

    /// The name that a fact is about, and whether this is the first to define it.
    pub fn resolve(&mut self, fact: &NameFact) -> (NameId, bool) {
        let (is_local, mut region) = (fact.kind.is_local(), self.open.last().copied().unwrap_or(0));
        let key = match fact.kind {
            Kind::Type | Kind::Pattern => mix(Names::key(fact.id), fact.kind as u64),
            _ => Names::key(fact.id),
        };
        let owner = fact.owner.map(Names::key).or(self.owner.filter(|_| is_local));
        let (table, entry) = match owner {
            Some(owner) => (&mut self.names.globals, mix(owner, key)),
            None if !is_local => (&mut self.names.globals, key),
            // Each region has blocks of its own.
            None if fact.kind == Kind::Block && self.open.len() > self.base + 1 => {
                (&mut self.locals, mix(key, region.into()))
            }
            None => (&mut self.locals, key),
        };
        let all = &mut self.names.all;
        let next = all.len() as u32;
        let slot = table.entry(entry).or_insert(next);
        let mut seen = (*slot < next).then_some(NameId(*slot));
        while let Some(name) = seen.map(|id| &all[id.0 as usize])
            && name.region > 0
            && self.has_ended[name.region as usize - 1]
        {
            seen = name.shadows;
        }

        let defined = seen.map(|id| &all[id.0 as usize]).filter(|name| name.definition.is_some());
        let is_shadowing = fact.kind == Kind::Value
            && fact.role == Role::Definition
            && defined.is_some_and(|name| name.region != region);
        let defines = is_shadowing
            || defined.is_none() && matches!(fact.role, Role::Definition | Role::Binding);
        let id = seen.filter(|_| !is_shadowing).unwrap_or_else(|| {
            let (kind, spelling) = (fact.kind, fact.spelling);
            let (key, is_linked) =
                (if is_local { key } else { entry }, spelling == Spelling::Fixed);
            all.push(Name {
                key,
                kind,
                spelling,
                is_linked,
                is_declared: false,
                definition: None,
                region: 0,
                shadows: seen,
            });
            NameId(next)
        });
        *slot = id.0;
        let name = &mut all[id.0 as usize];
        name.is_declared |= fact.role != Role::Use;
        if defines {
            if fact.role == Role::Binding {
                self.has_ended.push(false);
                region = self.has_ended.len() as u32;
                self.bindings.push((region, self.open.len()));
            }
            (name.definition, name.region) =
                (Some([0; 2]), if fact.kind == Kind::Value { region } else { 0 });
        }
        (id, defines)
    }
}
