//! Narrows a comparison to some functions, and everything that they name.

use std::mem;

use super::Section;
use crate::{
    base::{
        Side, Sides, parallel,
        text::{Table, Text},
    },
    model::{Body, Instruction, Line, Module, Names, Part, Reader, Reading, Resolver},
    syntax::structure::{Detail, FunctionKind, PlaceExtent, Role},
};

pub(crate) struct Narrowed {
    pub sections: Vec<Section>,
    /// What the functions depend on that is left out all the same.
    pub omissions: Vec<String>,
}

/// Keeps of `sections` those that are picked, the parts and values that go with them, and the
/// definitions that they lead to.
pub(crate) fn narrow(
    modules: Sides<&Module>,
    sections: &[Section],
    mut is_kept: Vec<bool>,
    reading: Reading,
) -> Narrowed {
    let outside = sections.iter().find(|section| !section.is_function());
    let bytes = outside.map_or(0, Section::bytes);
    let (mut old, mut new) = (None, None);
    let start = |side| Some(Needs::new(modules[side], sections, side, reading));
    parallel::join(bytes, &mut || old = start(Side::Old), &mut || new = start(Side::New));
    let mut needs: Vec<_> = old.into_iter().chain(new).collect();

    // What either side needs is taken from both, or it would seem to have come or gone.
    let (mut picks, mut keys) =
        (Vec::from_iter((0..sections.len()).filter(|index| is_kept[*index])), Vec::new());
    picks.reverse();
    let mut followed = Table::default();
    while !picks.is_empty() || !keys.is_empty() {
        let (pick, key) = if keys.is_empty() { (picks.pop(), None) } else { (None, keys.pop()) };
        let mut found = Found::default();
        for needs in &mut needs {
            if let Some(index) = pick {
                needs.take_function(&sections[index], &mut found);
            }
            if let Some(key) = key {
                needs.follow(vec![key], &mut found);
            }
        }
        keys.extend(found.linked.into_iter().filter(|key| followed.insert(*key, 0).is_none()));
        picks.extend(
            found.sections.into_iter().filter(|index| !mem::replace(&mut is_kept[*index], true)),
        );
    }

    let mut omissions = Vec::new();
    // A function's header names it, and so its namesakes in other places too.
    let name = |index: usize| sections[index].name(modules).unwrap_or_default().hashed();
    let kept: Table =
        (0..sections.len()).filter(|index| is_kept[*index]).map(|index| (name(index), 0)).collect();
    if needs.iter().flat_map(|needs| &needs.callees).any(|index| !kept.contains_key(&name(*index)))
    {
        omissions.push("the other functions that it names".into());
    }
    if needs.iter().any(|needs| needs.has_debug_information) {
        omissions.push("the debug information that it leads to".into());
    }
    let mut kept: Vec<_> = sections
        .iter()
        .zip(is_kept)
        .filter(|(_, is_kept)| *is_kept)
        .map(|(section, _)| section.clone())
        .collect();
    kept.push(Section::of_parts(Sides::each(|side| needs[side as usize].parts())));
    Narrowed { sections: kept, omissions }
}

#[derive(Default)]
struct Found {
    /// The keys of the names that mean the same on both sides.
    linked: Vec<u64>,
    sections: Vec<usize>,
}

/// What some functions need on one side.
struct Needs<'a> {
    module: &'a Module,
    side: Side,
    resolver: Resolver<'a>,
    outside: Body<'a>,
    /// Each line outside functions, as a part.
    lines: Vec<Part>,
    is_needed: Vec<bool>,
    /// Under a name's key, what there is of it. Each list is taken once.
    subjects: Table,
    lists: Vec<Vec<Item>>,
    callees: Vec<usize>,
    has_debug_information: bool,
}

#[derive(Clone, Copy)]
enum Item {
    /// An instruction outside functions.
    Line(usize),
    /// These two are sections.
    Value(usize),
    Callee(usize),
}

impl<'a> Needs<'a> {
    fn new(module: &'a Module, sections: &[Section], side: Side, reading: Reading) -> Self {
        let outside = sections
            .iter()
            .find(|section| !section.is_function())
            .map_or(&[][..], |section| &section.parts[side]);
        let mut resolver = Resolver::new(module, reading);
        let body = resolver.read(outside);
        let mut lines = Vec::new();
        for part in outside {
            for (first_line, text) in
                (part.first_line..).zip(part.text(&module.source).whole_lines())
            {
                let start = module.source.offset_of(text);
                lines.push(Part { bytes: start..start + text.len(), first_line });
            }
        }
        let mut needs = Self {
            module,
            side,
            resolver,
            outside: Body::default(),
            is_needed: body.instructions.iter().map(|line| line.is_ambient).collect(),
            lines,
            subjects: Table::default(),
            lists: Vec::new(),
            callees: Vec::new(),
            has_debug_information: false,
        };
        // The latest definition, and how many regions were open at its start.
        let mut above: Option<(u64, u16)> = None;
        // A section has its flags only where it is first opened.
        let (mut section, mut openings) = (None, Table::default());
        for (index, instruction) in body.instructions.iter().enumerate() {
            let place = module.structure().place(body.line(instruction).text.trimmed());
            if let Some(place) = place.filter(|place| place.extent == PlaceExtent::UntilNext) {
                section =
                    Some(*openings.entry(place.name.hashed()).or_insert(index as u32) as usize);
            }
            let names = needs.resolver.names();
            let own = names
                .mentions(instruction)
                .iter()
                .find(|mention| mention.role != Role::Use && !names[mention.name].kind.is_local());
            let is_defined = own.is_some_and(|mention| mention.is_definition);
            let own = own.map(|mention| names[mention.name].key);
            // Data means something else in another section.
            if let (Some(key), Some(section), true) = (own, section, is_defined) {
                needs.add(key, Item::Line(section));
            }
            above.take_if(|(_, depth)| !instruction.continues && instruction.depth <= *depth);
            for key in own.into_iter().chain(above.map(|(key, _)| key)) {
                needs.add(key, Item::Line(index));
            }
            above = own.map(|key| (key, instruction.depth)).or(above);
        }
        for (index, section) in sections.iter().enumerate() {
            let Some(function) = section.functions[side].map(|id| module.function(id)) else {
                continue;
            };
            match &function.kind {
                FunctionKind::Value(symbol) => needs.add(Names::key(symbol), Item::Value(index)),
                FunctionKind::PartOf(owner) => needs.add(!Names::key(owner), Item::Value(index)),
                _ => needs.add(Names::key(&function.name), Item::Callee(index)),
            }
        }
        Self { outside: body, ..needs }
    }

    fn add(&mut self, key: u64, item: Item) {
        let index = *self.subjects.entry(key).or_insert(self.lists.len() as u32) as usize;
        self.lists.resize(self.lists.len().max(index + 1), Vec::new());
        self.lists[index].push(item);
    }

    fn take_function(&mut self, section: &Section, found: &mut Found) {
        let Some(function) = section.functions[self.side] else { return };
        // Its parts are kept under the complement of its key, since naming it does not take them.
        let mut keys = vec![!Names::key(&self.module.function(function).name)];
        for instruction in &self.resolver.read(&section.parts[self.side]).instructions {
            self.mentioned(instruction, &mut keys, found);
        }
        self.follow(keys, found);
    }

    fn mentioned(&self, instruction: &Instruction, keys: &mut Vec<u64>, found: &mut Found) {
        let names = self.resolver.names();
        for name in names
            .mentions(instruction)
            .iter()
            .map(|mention| &names[mention.name])
            .filter(|name| !name.kind.is_local())
        {
            keys.push(name.key);
            found.linked.extend(name.is_linked.then_some(name.key));
        }
    }

    fn follow(&mut self, mut keys: Vec<u64>, found: &mut Found) {
        while let Some(key) = keys.pop() {
            let Some(list) = self.subjects.get(&key) else { continue };
            for item in mem::take(&mut self.lists[*list as usize]) {
                match item {
                    Item::Value(section) => found.sections.push(section),
                    Item::Callee(section) => self.callees.push(section),
                    Item::Line(index) => {
                        self.is_needed[index] = true;
                        let instruction = &self.outside.instructions[index];
                        let mut line = Line::new(0, &self.outside.line(instruction).text);
                        // One record of debug information leads to all the others.
                        let names_more = self.resolver.names().mentions(instruction).len() > 1;
                        if names_more && !Reader::new(self.module, Detail::Debug).edit(&mut line) {
                            self.has_debug_information = true;
                        } else {
                            self.mentioned(instruction, &mut keys, found);
                        }
                    }
                }
            }
        }
    }

    fn parts(&self) -> Vec<Part> {
        let mut parts = Vec::new();
        for (instruction, _) in self
            .outside
            .instructions
            .iter()
            .zip(&self.is_needed)
            .filter(|(_, is_needed)| **is_needed)
        {
            let number = self.outside.line(instruction).number;
            self.lines[self.lines.partition_point(|line| line.first_line < number)]
                .clone()
                .push_to(&mut parts);
        }
        parts
    }
}
