//! Lines as skeletons with numbered names in them, and which old name is which new one.
//!
//! `%7 = add i32 %5, 1` has the skeleton `% = add i32 % , 1`, and mentions two names. Two lines
//! are the same if their skeletons are, and their names are partners. A name has at most one
//! partner, so no choice of partners can hide a change. It can only make the diff longer.

use std::{
    hash::{BuildHasher, Hash},
    ops::Range,
};

use foldhash::{HashMap, quality::FixedState};

use super::{NEW, OLD, Rules};
use crate::{
    sheet::Line,
    structure::{Reach, Structure, Token, TokenKind, offset_in},
};

pub(super) fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// A line, for comparing.
#[derive(Clone)]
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
}

pub(super) struct Name {
    pub partner: Option<u32>,
    pub definition: Option<Definition>,
    pub text: u64,
    pub reach: Reach,
}

/// What kind of line defines a name, and where in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Definition {
    pub skeleton: u64,
    pub family: u64,
}

#[derive(Default)]
struct Side {
    names: Vec<Name>,
    mentions: Vec<Mention>,
    /// Names by the hash of their text.
    globals: HashMap<u64, u32>,
}

pub(super) struct Names {
    pub structure: &'static Structure,
    rules: Rules,
    sides: [Side; 2],
    /// The old names that have partners, in the order that they got them.
    journal: Vec<u32>,
}

/// How many tokens that are not names make a line's family: `= add`.
const FAMILY_TOKENS: usize = 2;

impl Names {
    pub fn new(structure: &'static Structure, rules: Rules) -> Self {
        Self { structure, rules, sides: <_>::default(), journal: Vec::new() }
    }

    /// The keys of a section's lines.
    pub fn read(&mut self, side: usize, lines: &[Line], is_function: bool) -> Vec<Key> {
        let mut keys = Vec::with_capacity(lines.len());
        let (mut locals, mut tokens, mut skeleton) = (HashMap::default(), Vec::new(), Vec::new());
        let mut awaits_header = is_function;
        for (line, source) in (0..).zip(lines) {
            let essence = if self.rules.is_exact {
                &source.text
            } else {
                (self.structure.essence)(&source.text)
            };
            let mut key = Key { line, skeleton: 0, family: 0, is_header: false, mentions: 0..0 };
            if self.rules.is_exact {
                key.skeleton = hash((essence, source.is_unended));
            } else if essence.trim().is_empty() {
                continue;
            } else if self.structure.is_free_form {
                tokens.clear();
                tokens.extend(self.structure.lexicon.tokens(essence));
                key.is_header = awaits_header && tokens[0].kind != TokenKind::Comment;
                awaits_header &= !key.is_header;
                let offset = offset_in(&source.text, essence);
                self.read_line(
                    side,
                    (essence, offset),
                    &tokens,
                    &mut key,
                    &mut locals,
                    &mut skeleton,
                );
                let defines_annotation = |mention: &Mention| {
                    mention.is_definition
                        && self.name(side, mention.name).reach == Reach::Annotation
                };
                if self.rules.skips_annotations
                    && self.mentions(side, &key).iter().any(defines_annotation)
                {
                    continue;
                }
            } else {
                key.skeleton = hash(essence.trim_end());
            }
            keys.push(key);
        }
        keys
    }

    /// Reads the `tokens` of a `line`, which starts at `offset` in the whole one.
    fn read_line(
        &mut self,
        side: usize,
        (line, offset): (&str, usize),
        tokens: &[Token],
        key: &mut Key,
        locals: &mut HashMap<u64, u32>,
        skeleton: &mut Vec<u8>,
    ) {
        let Side { names, mentions, globals } = &mut self.sides[side];
        let first_mention = mentions.len();
        let is_label = line.ends_with(':') || line.ends_with(": {");
        let (mut family_end, mut others) = (0, 0);
        // Names before this token are known to be results, or known not to be.
        let mut list = (0, false);
        skeleton.clear();
        for (index, token) in tokens.iter().enumerate() {
            let numbered = (token.kind == TokenKind::Word)
                .then(|| (self.structure.numbered)(&line[..token.start], token.text));
            let Some(numbered) = numbered.flatten() else {
                skeleton.extend_from_slice(token.text.as_bytes());
                skeleton.push(b' ');
                others += 1;
                family_end = if others <= FAMILY_TOKENS { skeleton.len() } else { family_end };
                continue;
            };
            let id_start = offset_in(token.text, numbered.id);
            let stem = numbered.id.trim_end_matches(|c: char| c.is_ascii_digit());
            let stem_end = id_start
                + if stem.len() < numbered.id.len() {
                    stem.trim_end_matches(['_', '.'])
                } else {
                    stem
                }
                .len();
            skeleton.extend_from_slice(&token.text.as_bytes()[..stem_end]);
            skeleton.push(b'\n');
            skeleton.extend_from_slice(&token.text.as_bytes()[id_start + numbered.id.len()..]);

            if index >= list.0 {
                list = result_list(tokens, index);
            }
            let is_local = numbered.reach == Reach::Function;
            let is_bound =
                list.1 || is_label && (is_local || index == 0) || key.is_header && is_local;
            // `let _1: u32` and `scope 1 {` define a name too, but a use can look like them.
            let may_define = is_bound
                || tokens.get(index + 1).is_some_and(|next| {
                    [":", "{"].contains(&next.text) && (is_local || index <= 1)
                });

            let text = hash(numbered.id);
            let mut create = || {
                names.push(Name { partner: None, definition: None, text, reach: numbered.reach });
                names.len() as u32 - 1
            };
            let name = if is_local { &mut *locals } else { &mut *globals }
                .entry(text)
                .or_insert_with(&mut create);
            if is_bound
                && names[*name as usize].definition.is_some()
                && (self.structure.is_reusable)(token.text)
            {
                *name = names.len() as u32;
                names.push(Name { partner: None, definition: None, text, reach: numbered.reach });
            }
            let definition = &mut names[*name as usize].definition;
            let is_definition = may_define && definition.is_none();
            if is_definition {
                *definition = Some(Definition { skeleton: 0, family: 0 });
            }
            mentions.push(Mention {
                name: *name,
                start: (offset + token.start) as u32,
                is_definition,
            });
        }
        key.skeleton = hash(&skeleton);
        key.family = hash(&skeleton[..family_end]);
        key.mentions = first_mention as u32..mentions.len() as u32;
        for (position, mention) in mentions[first_mention..]
            .iter()
            .enumerate()
            .filter(|(_, mention)| mention.is_definition)
        {
            let [skeleton, family] = [key.skeleton, key.family].map(|kind| hash((kind, position)));
            names[mention.name as usize].definition = Some(Definition { skeleton, family });
        }
    }

    pub fn mentions(&self, side: usize, key: &Key) -> &[Mention] {
        &self.sides[side].mentions[key.mentions.start as usize..key.mentions.end as usize]
    }

    pub fn name(&self, side: usize, name: u32) -> &Name {
        &self.sides[side].names[name as usize]
    }

    /// The mentions of two lines, in step.
    pub fn in_step(&self, keys: [&Key; 2]) -> impl Iterator<Item = [Mention; 2]> {
        self.mentions(OLD, keys[OLD])
            .iter()
            .zip(self.mentions(NEW, keys[NEW]))
            .map(|(old, new)| [*old, *new])
    }

    pub fn are_partners(&self, [old, new]: [u32; 2]) -> bool {
        self.name(OLD, old).partner == Some(new)
    }

    /// Whether two names could still become partners. One with no definition here means only
    /// what its text says: in a fragment, `sub %1, %2` is not `sub %2, %1`.
    pub fn are_free(&self, pair: [u32; 2]) -> bool {
        let names = [OLD, NEW].map(|side| self.name(side, pair[side]));
        let is_renumberable = |name: &&Name| match name.reach {
            Reach::Function => name.definition.is_some() || self.rules.is_fragment,
            Reach::Module => name.definition.is_some(),
            Reach::Annotation => true,
        };
        names.iter().all(|name| name.partner.is_none())
            && (names[OLD].text == names[NEW].text || names.iter().all(is_renumberable))
    }

    /// Makes two names partners, if they are free.
    pub fn pair(&mut self, pair @ [old, new]: [u32; 2]) {
        if self.are_free(pair) {
            self.sides[OLD].names[old as usize].partner = Some(new);
            self.sides[NEW].names[new as usize].partner = Some(old);
            self.journal.push(old);
        }
    }

    /// How many pairs have been made.
    pub fn pair_count(&self) -> usize {
        self.journal.len()
    }

    /// Parts all pairs but the first `count`, and returns them.
    pub fn undo(&mut self, count: usize) -> Vec<[u32; 2]> {
        let [old_side, new_side] = &mut self.sides;
        let part = |old: u32| {
            let new = old_side.names[old as usize].partner.take()?;
            new_side.names[new as usize].partner = None;
            Some([old, new])
        };
        self.journal.drain(count..).filter_map(part).collect()
    }

    /// What a name is called on both sides, or `None` if it has no partner.
    pub fn identity(&self, side: usize, name: u32) -> Option<u32> {
        self.name(side, name).partner.map(|partner| if side == OLD { name } else { partner })
    }

    /// A hash that two lines share only if they are the same.
    pub fn fingerprint(&self, side: usize, key: &Key) -> u64 {
        self.mentions(side, key).iter().fold(key.skeleton, |so_far, mention| {
            hash((so_far, self.identity(side, mention.name).ok_or((side, mention.name))))
        })
    }
}

/// From the name at `start`: where its list ends, and whether `=` follows, as in `%a, %b:2 = `.
fn result_list(tokens: &[Token], start: usize) -> (usize, bool) {
    // In `iter_args(%a = %b, %c = %d)`, `%b` starts no list.
    if start > 0 && tokens[start - 1].text == "=" {
        return (start + 1, false);
    }
    let mut end = start + 1;
    while let [separator, word, ..] = &tokens[end..]
        && [",", ":"].contains(&separator.text)
        && word.kind == TokenKind::Word
    {
        end += 2;
    }
    let next = tokens[end..].iter().map(|token| token.text).take(2).find(|text| *text != ")");
    (end, next == Some("="))
}
