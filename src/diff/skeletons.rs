//! Reads one side of a diff as skeletons, with numbered names in them.
//!
//! `%7 = add i32 %5, 1` has the skeleton `% = add i32 % , 1`. It defines one name and uses another.

use std::{
    hash::{BuildHasher, Hash},
    ops::Range,
};

use foldhash::{HashMap, quality::FixedState};

use super::Rules;
use crate::{
    sheet::Line,
    structure::{Numbered, Reach, Role, Roles, Structure, Token, TokenKind, offset_in},
};

pub(super) fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// A line, for comparing.
#[derive(Default)]
pub(super) struct Key {
    /// Its index in the section.
    pub line: u32,
    pub skeleton: u64,
    /// Its first few tokens, which tell what kind of line it is.
    pub family: u64,
    pub is_header: bool,
    mentions: Range<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Mention {
    pub name: u32,
    /// Where its word starts in the line.
    pub start: u32,
    pub is_definition: bool,
    pub is_declaration: bool,
}

pub(super) struct Name {
    pub partner: Option<u32>,
    pub definition: Option<Definition>,
    /// Whether the text defines or declares it.
    pub is_declared: bool,
    pub text: u64,
    pub reach: Reach,
}

/// What kind of line defines a name, and where in it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Definition {
    pub skeleton: u64,
    pub family: u64,
}

pub(super) struct Side {
    structure: &'static Structure,
    rules: Rules,
    pub names: Vec<Name>,
    mentions: Vec<Mention>,
    /// Names by the hash of their text: the function's, and the module's.
    known: [HashMap<u64, u32>; 2],
    /// The function that is being read.
    function: u64,
    /// Where one function can name the blocks of another: the names of the others, each with
    /// whether it has been read.
    others: HashMap<u64, (HashMap<u64, u32>, bool)>,
    skeleton: Vec<u8>,
}

/// How many tokens that are not names make a line's family: `= add`.
const FAMILY_TOKENS: usize = 2;

impl Side {
    pub fn new(structure: &'static Structure, rules: Rules) -> Self {
        Self {
            structure,
            rules,
            names: Vec::new(),
            mentions: Vec::new(),
            known: <_>::default(),
            function: 0,
            others: <_>::default(),
            skeleton: Vec::new(),
        }
    }

    pub fn mentions(&self, key: &Key) -> &[Mention] {
        &self.mentions[key.mentions.start as usize..key.mentions.end as usize]
    }

    /// The keys of a section's lines.
    pub fn read(&mut self, lines: &[Line], function: Option<&str>) -> Vec<Key> {
        let (mut keys, mut tokens) = (Vec::with_capacity(lines.len()), Vec::new());
        let mut awaits_header = function.is_some() && !self.rules.is_headless;
        self.function = hash(function);
        let mentioned = self.others.remove(&self.function).filter(|(_, is_read)| !is_read);
        self.known[0] = mentioned.unwrap_or_default().0;
        self.known[0].reserve(lines.len());
        for (line, source) in (0..).zip(lines) {
            let mut key = Key { line, ..Key::default() };
            let essence = (self.structure.essence)(&source.text);
            if self.rules.is_exact {
                key.skeleton = hash((&source.text, source.is_unended));
            } else if essence.trim_start().is_empty() {
                continue;
            } else if !self.structure.is_free_form || self.is_huge_constant(essence) {
                key.skeleton = hash(essence.trim_end());
            } else {
                tokens.clear();
                tokens.extend(self.structure.lexicon.tokens(essence));
                key.is_header = awaits_header
                    && tokens[0].kind != TokenKind::Comment
                    && self.structure.place.is_none_or(|opens| opens(essence.trim()).is_none());
                awaits_header &= !key.is_header;
                self.read_line(essence, offset_in(&source.text, essence), &tokens, &mut key);
                if let Some(entry) = self
                    .structure
                    .flow
                    .as_ref()
                    .and_then(|flow| flow.entry)
                    .filter(|_| key.is_header)
                {
                    // An entry block with no label has a name all the same.
                    let name = self.look_up(Numbered::local(&entry(essence)), None, false);
                    self.names[name as usize].is_declared = true;
                }
                let is_annotation = |m: &Mention| {
                    m.is_definition && self.names[m.name as usize].reach == Reach::Annotation
                };
                if self.rules.skips_annotations && self.mentions(&key).iter().any(is_annotation) {
                    continue;
                }
            }
            keys.push(key);
        }
        if self.structure.block_address.is_some() {
            self.others.insert(self.function, (std::mem::take(&mut self.known[0]), true));
        }
        keys
    }

    /// Its tokens would take many times its own memory, to no purpose.
    fn is_huge_constant(&self, line: &str) -> bool {
        let is_name = |word: Token| (self.structure.numbered)(line, word.text).is_some();
        line.len() > 1 << 20 && !self.structure.lexicon.words(line).any(is_name)
    }

    /// Reads the `tokens` of a `line`, which starts at `offset` in the whole one.
    fn read_line(&mut self, line: &str, offset: usize, tokens: &[Token], key: &mut Key) {
        let first_mention = self.mentions.len();
        let mut roles = Roles::new(self.structure, line, tokens, key.is_header);
        let (mut family_end, mut others) = (0, 0);
        self.skeleton.clear();
        for (index, token) in tokens.iter().enumerate() {
            if token.kind == TokenKind::Comment {
                token.text.split_whitespace().for_each(|word| self.push(word));
                continue;
            }
            let is_word = token.kind == TokenKind::Word;
            let Some(numbered) =
                is_word.then(|| (self.structure.numbered)(line, token.text)).flatten()
            else {
                self.push(token.text);
                others += 1;
                family_end = if others <= FAMILY_TOKENS { self.skeleton.len() } else { family_end };
                continue;
            };
            self.push_without_number(token.text, numbered.id);

            let role = roles.of(index, numbered.reach);
            let name = self.look_up(
                numbered,
                self.structure.block_owner(&tokens[..index]),
                role == Role::Definition && (self.structure.is_reusable)(token.text),
            );
            let Name { definition, is_declared, .. } = &mut self.names[name as usize];
            let is_definition =
                matches!(role, Role::Definition | Role::Parameter) && definition.is_none();
            let is_declaration = role == Role::Declaration;
            *is_declared |= role != Role::Use;
            if is_definition {
                *definition = Some(Definition::default());
            }
            self.mentions.push(Mention {
                name,
                start: (offset + token.start) as u32,
                is_definition,
                is_declaration,
            });
        }
        key.skeleton = hash(&self.skeleton);
        key.family = hash(&self.skeleton[..family_end]);
        key.mentions = first_mention as u32..self.mentions.len() as u32;
        for (position, mention) in
            self.mentions[first_mention..].iter().enumerate().filter(|(_, m)| m.is_definition)
        {
            let [skeleton, family] = [key.skeleton, key.family].map(|kind| hash((kind, position)));
            self.names[mention.name as usize].definition = Some(Definition { skeleton, family });
        }
    }

    fn push(&mut self, token: &str) {
        self.skeleton.extend_from_slice(token.as_bytes());
        self.skeleton.push(b' ');
    }

    /// `%add`, `%add3` and `%add.3` all leave the same mark.
    fn push_without_number(&mut self, word: &str, id: &str) {
        let start = offset_in(word, id);
        self.skeleton.extend_from_slice(&word.as_bytes()[..start]);
        self.skeleton.extend(id.bytes().filter(|byte| !matches!(byte, b'0'..=b'9' | b'_' | b'.')));
        self.skeleton.push(b'\n');
        self.skeleton.extend_from_slice(&word.as_bytes()[start + id.len()..]);
    }

    /// A local name is that of the function `owner`, or else of the one that is being read. With
    /// `redefines`, a name that has a definition gives way to a new one of the same text.
    fn look_up(&mut self, numbered: Numbered, owner: Option<&str>, redefines: bool) -> u32 {
        let Numbered { id, reach } = numbered;
        let (text, next) = (hash(id), self.names.len() as u32);
        let known = match owner.map(|owner| hash(Some(owner))) {
            Some(owner) if owner != self.function => &mut self.others.entry(owner).or_default().0,
            _ => &mut self.known[usize::from(reach != Reach::Function)],
        };
        let name = known.entry(text).or_insert(next);
        if *name == next || redefines && self.names[*name as usize].definition.is_some() {
            *name = next;
            self.names.push(Name {
                partner: None,
                definition: None,
                is_declared: false,
                text,
                reach,
            });
        }
        *name
    }
}
