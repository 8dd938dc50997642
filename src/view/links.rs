//! Links the names in lines, for the outputs that answer a click.

use std::{
    borrow::Cow,
    cell::{Cell, RefCell},
    ops::Range,
    ptr,
};

use crate::{
    analysis::diff::{Compared, Comparison},
    base::{
        Side, Sides,
        text::{Table, Text, mix},
    },
    model::{Accent, Keys, Line, Module, Name, Part, Reading, Resolver},
};

/// The names in a longer function are not linked.
const LONGEST_FUNCTION: usize = 8 << 20;

/// What is outside functions is read this many lines at a time.
const LINES_OUTSIDE: usize = 4096;

#[derive(Default)]
pub(super) struct Links {
    pub is_on: Cell<bool>,
    /// For each module, the function that was asked about last.
    scopes: RefCell<Vec<Scope>>,
}

struct Scope {
    module: usize,
    bytes: Range<usize>,
    first_line: usize,
    /// For each line.
    accents: Vec<Vec<Accent>>,
}

/// The numbers that the local names of one version of a function keep from pass to pass, by their keys.
pub(super) type Lineage<'a> = Option<&'a Table>;

impl Links {
    /// Links a line that is still as the module has it. `scope` makes a key of the first line of its
    /// function, and a `salt` sets all its names apart from those of other modules.
    pub fn link(&self, module: &Module, line: &mut Line, scope: &dyn Fn(usize) -> u64, salt: u64) {
        let (Cow::Borrowed(text), true) = (&line.text, self.is_on.get()) else { return };
        let (address, offset) = (ptr::from_ref(module).addr(), module.source.offset_of(text));
        let mut scopes = self.scopes.borrow_mut();
        let known =
            scopes.iter().position(|own| own.module == address && own.bytes.contains(&offset));
        let index = known.unwrap_or_else(|| {
            // A diff has two modules.
            scopes.retain(|own| own.module != address);
            scopes.reverse();
            scopes.truncate(1);
            scopes.push(Scope::read(module, offset, line.number, scope, salt));
            scopes.len() - 1
        });
        let accents = scopes[index].accents.get(line.number.wrapping_sub(scopes[index].first_line));
        line.accents.extend(
            accents.into_iter().flatten().filter(|own| own.range.end <= text.len()).cloned(),
        );
    }
}

impl Scope {
    fn read(
        module: &Module,
        offset: usize,
        number: usize,
        scope: &dyn Fn(usize) -> u64,
        salt: u64,
    ) -> Self {
        let functions = module.functions();
        let next = functions.get(functions.partition_point(|own| own.bytes.end <= offset));
        let part = match next {
            Some(function) if function.bytes.start <= offset => Part::of(function),
            _ => {
                let gap = &module.source
                    [offset..next.map_or(module.whole.bytes.end, |own| own.bytes.start)];
                let bytes: usize = gap.whole_lines().take(LINES_OUTSIDE).map(str::len).sum();
                Part { bytes: offset..offset + bytes, first_line: number }
            }
        };
        let mut accents = Vec::new();
        if part.bytes.len() <= LONGEST_FUNCTION && module.structure().has_names() {
            let mut resolver = Resolver::new(module, Reading::default());
            let mut body = resolver.read(std::slice::from_ref(&part));
            let (names, scope) = (resolver.names(), scope(part.first_line));
            let keys = Keys::of(&body, names)
                .map(names, &mut |_, name, key| scoped(name, key, scope, None) ^ salt);
            for instruction in &body.instructions {
                keys.link(&mut body.lines[instruction.line as usize], instruction, names);
            }
            accents.extend(body.lines.into_iter().map(|line| line.accents));
        }
        Self {
            module: ptr::from_ref(module).addr(),
            bytes: part.bytes,
            first_line: part.first_line,
            accents,
        }
    }
}

/// A key that no name of another `scope` has.
pub(super) fn scoped(name: &Name, key: u64, scope: u64, lineage: Lineage) -> u64 {
    match lineage.and_then(|lineage| lineage.get(&key)) {
        _ if !name.kind.is_local() => key,
        Some(number) => (*number).into(),
        None => mix(scope, key),
    }
}

/// The keys of a section's names. An old name has that of its partner, or else the complement of its own.
pub(super) fn paired(
    comparison: &Comparison,
    section: &Compared,
    scope: u64,
    salt: u64,
    lineages: Sides<Lineage>,
) -> Sides<Keys> {
    let [old, new] = Side::BOTH.map(|side| Keys::of(&section.bodies[side], comparison.names(side)));
    let names = Sides::each(|side| comparison.names(side));
    let new = new.map(names.new, &mut |_, name, key| scoped(name, key, scope, lineages.new));
    let old = old.map(names.old, &mut |id, name, key| match comparison.partner(id) {
        Some(partner) if !name.kind.is_local() => names.new[partner].key,
        Some(partner) if let Some(key) = new.get(partner) => key,
        _ if name.is_linked || name.kind.is_local() && lineages.old.is_some() => {
            scoped(name, key, !scope, lineages.old)
        }
        _ => !scoped(name, key, scope, None),
    });
    let salted = |keys: Keys, names| keys.map(names, &mut |_, _, key| key ^ salt);
    Sides { old: salted(old, names.old), new: salted(new, names.new) }
}
