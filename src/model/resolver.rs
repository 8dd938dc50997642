//! Reads lines into instructions, and their words into names.

use std::{borrow::Cow, mem};

use super::{
    Body, Instruction, Mention, Module, Names, Part, Reader,
    names::Scopes,
    shape::{Shape, stem},
    symbols::Symbols,
};
use crate::{
    base::text::{Table, Text, mix},
    syntax::structure::{
        Detail, Facts, Function, Kind, NameFact, Position, Role, Spelling, TokenKind,
    },
};

/// How to read a module.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Reading {
    pub hides: Detail,
    /// Whether a symbol goes by its demangled name, so that its hash may change.
    pub demangles: bool,
    /// Whether an alias counts as what it stands for, and its definition as nothing.
    pub expands_aliases: bool,
    /// Whether the choice of registers and of places on the stack counts as nothing.
    pub ignores_registers: bool,
}

/// Reads the bodies of one module, which share its global names.
pub(crate) struct Resolver<'a> {
    module: &'a Module,
    pub reader: Reader<'a>,
    scopes: Scopes,
    symbols: Option<Symbols>,
    aliases: Option<Aliases>,
    has_block_addresses: bool,
    ignores_registers: bool,
    /// The function that the last line was in.
    function: Option<&'a Function>,
}

#[derive(Default)]
struct Aliases {
    shapes: Vec<Shape>,
    indices: Table,
}

/// What is known of the line that is being read.
struct Draft<'l> {
    /// The whole line, in which mentions have their places.
    line: &'l str,
    shape: Shape,
    stems: u64,
    family: u64,
    /// How many tokens that are not names it has had.
    plain: usize,
}

/// How many tokens that are not names make a line's family: `= add`.
const FAMILY_TOKENS: usize = 2;

impl<'a> Resolver<'a> {
    pub fn new(module: &'a Module, reading: Reading) -> Self {
        let mut resolver = Self {
            module,
            reader: Reader::new(module, reading.hides),
            scopes: Scopes::default(),
            symbols: reading.demangles.then(Symbols::default),
            aliases: None,
            has_block_addresses: module.has_block_addresses(),
            ignores_registers: reading.ignores_registers,
            function: None,
        };
        if reading.expands_aliases {
            resolver.read_aliases();
        }
        resolver
    }

    pub fn names(&self) -> &Names {
        &self.scopes.names
    }

    pub fn into_names(self) -> Names {
        self.scopes.names
    }

    pub fn read(&mut self, parts: &[Part]) -> Body<'a> {
        let (source, structure) = (&*self.module.source, self.module.structure());
        let (mut lines, mut starts) = (Vec::new(), Vec::new());
        self.reader.restart();
        for part in parts {
            self.reader.read(part, &mut |line, text| {
                lines.push(line);
                starts.push(source.offset_of(text));
            });
        }
        let (mut instructions, mut facts) = (
            Vec::<Instruction>::with_capacity(lines.len()),
            Facts { ignores_registers: self.ignores_registers, ..Facts::default() },
        );
        self.enter(None);
        for (index, line) in lines.iter().enumerate() {
            facts.line = structure.essence(&line.text);
            if facts.line.trim_start().is_empty()
                || self.aliases.is_some() && structure.alias(facts.line).is_some()
            {
                continue;
            }
            facts.position = self.position(starts[index]);
            let mut instruction = self.read_line(&line.text, &mut facts);
            instruction.line = index as u32;
            instruction.is_optional &=
                instructions.last().is_some_and(|last| last.position == Position::Header);
            instructions.push(instruction);
        }
        self.enter(None);
        drop(facts);
        Body { lines, instructions }
    }

    /// The same for a comparison of text. Each line is an instruction that mentions nothing, and
    /// whose shape is its text. Where aliases are expanded, only its tokens count.
    pub fn read_exactly(&mut self, parts: &[Part]) -> Body<'a> {
        if self.aliases.is_some() {
            let mut body = self.read(parts);
            for instruction in &mut body.instructions {
                (instruction.shape, instruction.mentions) =
                    (self.names().literal(instruction), 0..0);
            }
            return body;
        }
        let mut body = Body::default();
        for part in parts {
            self.reader.read(part, &mut |line, _| body.lines.push(line));
        }
        for index in 0..body.lines.len() {
            let line = &body.lines[index];
            let shape = mix(self.demangled(&line.text).hashed(), line.is_unended.into());
            body.instructions.push(Instruction {
                line: index as u32,
                shape,
                ..Instruction::default()
            });
        }
        body
    }

    /// Where the line that starts at `offset` stands.
    fn position(&mut self, offset: usize) -> Position {
        if self.function.is_none_or(|function| !function.bytes.contains(&offset)) {
            let function = self.module.function_at(offset);
            if function.is_some() || self.function.is_some() {
                self.enter(function);
            }
        }
        match self.function {
            Some(function) if offset >= function.header.end => Position::Body,
            Some(function) if offset >= function.header.start => Position::Header,
            _ => Position::Outside,
        }
    }

    fn enter(&mut self, function: Option<&'a Function>) {
        let left = mem::replace(&mut self.function, function);
        if let (Some(left), Some(flow)) = (left, self.module.structure().flow())
            && let Some(entry) = flow.entry(&self.module.source[left.header.clone()])
        {
            self.scopes.imply(&entry);
        }
        let owner = function
            .filter(|_| self.has_block_addresses)
            .map(|function| Names::key(&function.name));
        self.scopes.restart(owner, left.is_some());
    }

    fn read_line(&mut self, line: &str, facts: &mut Facts) -> Instruction {
        let structure = self.module.structure();
        let lexicon = structure.lexicon();
        (facts.is_movable, facts.continues, facts.is_ambient) = (false, false, false);
        facts.tokens.clear();
        facts.names.clear();
        if structure.has_names() {
            lexicon.push_tokens(facts.line, &mut facts.tokens);
            structure.read(facts);
        }
        if !facts.continues {
            self.scopes.end_bindings();
        }
        let (first, depth) = (self.scopes.names.mentions.len(), self.scopes.depth());
        let mut draft = Draft { line, shape: Shape::EMPTY, stems: 0, family: 0, plain: 0 };
        if !lexicon.is_free_form && facts.names.is_empty() {
            self.push_plain(&mut draft, facts.line.trim_end());
        } else {
            draft.shape.push(if lexicon.is_free_form {
                16
            } else {
                (line.indentation() as u64 + 1) << 4
            });
            self.push_tokens(&mut draft, facts);
        }

        let (shape, guide) = (draft.shape.hash, mix(draft.shape.hash, draft.stems));
        let names = &mut self.scopes.names;
        for (place, mention) in (0..).zip(&names.mentions[first..]) {
            if mention.is_definition {
                names.all[mention.name.0 as usize].definition =
                    Some([mix(guide, place), mix(draft.family, place)]);
            }
        }
        Instruction {
            line: 0,
            shape,
            guide,
            family: draft.family,
            mentions: first as u32..names.mentions.len() as u32,
            position: facts.position,
            depth: depth as u16,
            is_movable: facts.is_movable,
            continues: facts.continues,
            is_ambient: facts.is_ambient,
            is_optional: facts.tokens.len() == 2
                && matches!(names.mentions[first..], [only] if only.is_label),
        }
    }

    fn push_tokens(&mut self, draft: &mut Draft, facts: &Facts) {
        let mut names = &facts.names[..];
        for token in &facts.tokens {
            if token.kind == TokenKind::Comment {
                for word in token.text.split_whitespace() {
                    self.push_word(draft, word, &mut names);
                }
            } else if self.symbols.is_some()
                && self.module.structure().lexicon().is_data(facts.line, *token)
            {
                draft.shape.push(token.text.hashed());
            } else {
                self.push_word(draft, token.text, &mut names);
            }
        }
    }

    /// Takes the `names` that lie in `word`.
    fn push_word(&mut self, draft: &mut Draft, mut word: &str, names: &mut &[NameFact]) {
        if let Some(aliases) = &self.aliases {
            if let Some(index) = aliases.indices.get(&word.hashed()) {
                return draft.shape.append(aliases.shapes[*index as usize]);
            } else if self.module.structure().is_omissible(word)
                && draft.line.around(word).1.starts_with('<')
            {
                return;
            }
        }
        while let [fact, rest @ ..] = *names
            && fact.id.as_ptr() < word.as_bytes().as_ptr_range().end
        {
            *names = rest;
            if fact.id.as_ptr() >= word.as_ptr()
                && word.offset_of(fact.id) + fact.id.len() <= word.len()
            {
                let (sigil, after) = word.around(fact.id);
                if !sigil.is_empty() {
                    draft.shape.push(sigil.hashed());
                }
                self.push_name(draft, fact);
                word = after;
            }
        }
        if !word.is_empty() {
            self.push_plain(draft, word);
        }
    }

    fn push_plain(&mut self, draft: &mut Draft, text: &str) {
        draft.shape.push(self.demangled(text).hashed());
        draft.plain += 1;
        if draft.plain <= FAMILY_TOKENS {
            draft.family = draft.shape.hash;
        }
    }

    fn push_name(&mut self, draft: &mut Draft, fact: &NameFact) {
        match fact.kind {
            Kind::Derived => return,
            Kind::Opening => self.scopes.open_region(),
            Kind::Closing => self.scopes.close_region(),
            _ => return self.push_mention(draft, fact),
        }
        self.push_plain(draft, fact.id);
    }

    fn push_mention(&mut self, draft: &mut Draft, fact: &NameFact) {
        let (id, is_definition) = self.scopes.resolve(fact);
        let demangled =
            if fact.spelling == Spelling::Fixed { self.demangled(fact.id) } else { fact.id.into() };
        let name = &mut self.scopes.names.all[id.0 as usize];
        draft.shape.push(match (demangled, fact.spelling) {
            (Cow::Owned(demangled), _) => {
                (name.spelling, name.is_declared) = (Spelling::Numbered, true);
                demangled.hashed()
            }
            (_, Spelling::Fixed) => name.key,
            (_, Spelling::Numbered) => stem(fact.id),
            (_, Spelling::Address) => 0,
            (_, Spelling::Free) => {
                draft.stems = mix(draft.stems, stem(fact.id));
                0
            }
        });
        let start = draft.line.offset_of(fact.id) as u32;
        let is_label =
            fact.kind == Kind::Block && fact.role == Role::Definition && self.scopes.depth() <= 1;
        let mention = Mention {
            name: id,
            start,
            end: start + fact.id.len() as u32,
            role: fact.role,
            is_definition,
            is_label,
        };
        self.scopes.names.mentions.push(mention);
    }

    fn demangled<'t>(&mut self, text: &'t str) -> Cow<'t, str> {
        self.symbols.as_mut().map_or(text.into(), |symbols| symbols.replace_all(text))
    }

    /// An alias is defined before any other that uses it.
    fn read_aliases(&mut self) {
        let (module, structure) = (self.module, self.module.structure());
        let mut definitions = Vec::new();
        for part in module.outside() {
            for line in part.text(&module.source).whole_lines() {
                definitions.extend(structure.alias(line));
            }
        }
        self.aliases = Some(Aliases::default());
        let mut facts = Facts::default();
        for (name, value) in definitions {
            (facts.line, facts.position) = (value, Position::Body);
            facts.tokens.clear();
            facts.names.clear();
            structure.lexicon().push_tokens(value, &mut facts.tokens);
            structure.read(&mut facts);
            let mut draft =
                Draft { line: value, shape: Shape::EMPTY, stems: 0, family: 0, plain: 0 };
            self.push_tokens(&mut draft, &facts);
            self.scopes.names.mentions.clear();
            if let Some(aliases) = &mut self.aliases {
                aliases.indices.insert(name.hashed(), aliases.shapes.len() as u32);
                aliases.shapes.push(draft.shape);
            }
        }
    }
}
