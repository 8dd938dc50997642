//! The dumps of loop passes, each of which shows only some blocks of a function.
//!
//! Loops have no lasting names, and a change renumbers the blocks. So the earlier state of a
//! fragment is put together from the blocks most like its own, among all seen since the last dump
//! of the whole function.

use std::hash::{BuildHasher, Hasher};

use foldhash::{HashMap, HashSet, fast::FixedState};

use super::{Change, Excerpt};
use crate::{
    listing::Part,
    structure::{Reach, Structure, lines_at, offset_in},
};

/// A line that this many blocks have says little about which is which.
const MOST_HOLDERS: usize = 32;

/// In thousandths. Renumbering alone takes away half of what two blocks have in common.
const LEAST_LIKENESS: usize = 200;

#[derive(Default)]
pub(super) struct Loops {
    /// The last fragment, unless its loop was deleted.
    latest: Option<Excerpt>,
    /// Loop passes run as a group on one loop after another, so this one starts on a new loop.
    first_pass: Option<String>,
    /// The last run that changed a loop, or else the last that ran on one.
    author: Option<usize>,
    has_changed: bool,
    blocks: Vec<Block>,
    /// The blocks that have each shape of line.
    holders: HashMap<u64, Vec<usize>>,
}

struct Block {
    part: Part,
    shapes: Vec<u64>,
}

pub(super) struct Fragment<'a> {
    pub ir: Excerpt,
    pub pass: &'a str,
    pub author: Option<usize>,
    /// Whether the last fragment is known to be of this loop.
    pub is_same_loop: bool,
    /// Whether it was dumped after its pass.
    pub is_after: bool,
}

impl Loops {
    /// The run to credit with what loop passes have done to the function.
    pub fn author(&self) -> Option<usize> {
        self.author
    }

    /// Whether `function` has the last fragment just as it was dumped, down to the numbers of its values.
    pub fn is_intact_in(&self, function: &Excerpt) -> bool {
        let structure = function.code.language.structure();
        let lines = |excerpt: &Excerpt| {
            let code = excerpt.texts().flat_map(str::lines).filter(|line| is_code(line));
            code.map(|line| without_annotations(structure, line)).collect::<HashSet<_>>()
        };
        self.latest.as_ref().is_none_or(|latest| lines(latest).is_subset(&lines(function)))
    }

    /// Takes note that `run` deleted the latest loop, and returns that.
    pub fn delete(&mut self, run: usize) -> Option<Excerpt> {
        (self.author, self.has_changed) = (Some(run), true);
        let mut fragment = self.latest.take()?;
        // Its preheader and its exits stay.
        let whole = fragment.parts.pop()?;
        let text = &fragment.code.text[whole.bytes.clone()];
        let start = text.find("; Loop:").unwrap_or(0);
        let bytes =
            start..text.rfind("; Exit blocks").filter(|end| *end > start).unwrap_or(text.len());
        fragment
            .parts
            .push(Part { bytes, first_line: 1 + lines_at(&text[..start]).count() }.inside(&whole));
        fragment.parts = blocks(&fragment).into_iter().map(|block| block.part).collect();
        Some(fragment)
    }

    /// What changed, if anything did, and whether other passes may have done some of it.
    /// `function` is the last dump of the whole function.
    pub fn read(
        &mut self,
        function: Option<&Excerpt>,
        fragment: Fragment,
        compare: &dyn Fn(Excerpt, Excerpt) -> Change,
    ) -> Option<(Change, bool)> {
        let Fragment { ir, pass, author, is_same_loop, is_after } = fragment;
        let starts_anew =
            self.first_pass.get_or_insert_with(|| pass.into()) == pass && !is_same_loop;
        let is_in_doubt = starts_anew && self.author.is_some() && (self.has_changed || !is_after);
        let previous = self.latest.replace(ir.clone());
        self.author = if self.has_changed { self.author } else { author };
        if previous.as_ref().is_some_and(|previous| previous.is_identical(&ir)) {
            return None;
        }
        if self.blocks.is_empty() {
            function.into_iter().flat_map(blocks).for_each(|block| self.remember(block));
        }

        let new_blocks = blocks(&ir);
        let new = Excerpt {
            code: ir.code.clone(),
            parts: new_blocks.iter().map(|block| block.part.clone()).collect(),
        };
        let assembled =
            Excerpt { code: ir.code.clone(), parts: self.most_like(&new_blocks, &ir.code.text) };
        new_blocks.into_iter().for_each(|block| self.remember(block));

        let mut change = compare(assembled, new);
        if let Some(previous) =
            previous.filter(|_| is_same_loop || !starts_anew && !change.stat.is_empty())
        {
            // Only the last fragment can show that blocks have gone.
            change = compare(previous, ir);
        }
        if !change.stat.is_empty() && author.is_some() {
            (self.author, self.has_changed) = (author, true);
        }
        Some((change, is_in_doubt))
    }

    fn remember(&mut self, block: Block) {
        for shape in &block.shapes {
            self.holders.entry(*shape).or_default().push(self.blocks.len());
        }
        self.blocks.push(block);
    }

    /// For each of `new`, the known block that has the most in common with it.
    fn most_like(&self, new: &[Block], log: &str) -> Vec<Part> {
        let mut taken = HashSet::default();
        let best = |block: &Block| {
            let mut shared = HashMap::<usize, usize>::default();
            for holders in block.shapes.iter().filter_map(|shape| self.holders.get(shape)) {
                holders
                    .iter()
                    .rev()
                    .take(MOST_HOLDERS)
                    .for_each(|holder| *shared.entry(*holder).or_default() += 1);
            }
            let text = |block: &Block| &log[block.part.bytes.clone()];
            let rank = |(index, count): (usize, usize)| {
                let known = &self.blocks[index];
                (
                    text(known) == text(block),
                    2000 * count / (known.shapes.len() + block.shapes.len()),
                    index,
                )
            };
            let (_, likeness, index) =
                shared.into_iter().filter(|(index, _)| !taken.contains(index)).map(rank).max()?;
            (likeness >= LEAST_LIKENESS && taken.insert(index))
                .then(|| self.blocks[index].part.clone())
        };
        new.iter().filter_map(best).collect()
    }
}

/// A fragment has headings, such as `; Preheader:`, that the function has not.
fn is_code(line: &str) -> bool {
    !line.trim().is_empty() && !line.starts_with([';', '}']) && !line.trim_end().ends_with('{')
}

/// The runs of code, each with the blank line after it.
fn blocks(excerpt: &Excerpt) -> Vec<Block> {
    let structure = excerpt.code.language.structure();
    let mut blocks: Vec<Block> = Vec::new();
    for (part, text) in excerpt.parts.iter().zip(excerpt.texts()) {
        let mut is_open = false;
        for (number, (_, line)) in (part.first_line..).zip(lines_at(text)) {
            let start = offset_in(&excerpt.code.text, line);
            if is_code(line) && !is_open {
                blocks.push(Block {
                    part: Part { bytes: start..start, first_line: number },
                    shapes: Vec::new(),
                });
            }
            if let Some(block) =
                blocks.last_mut().filter(|_| is_code(line) || is_open && line.trim().is_empty())
            {
                block.part.bytes.end = start + line.len();
                // The line as it is counts too, so that of two like blocks the one with the same numbers wins.
                block.shapes.extend(
                    is_code(line)
                        .then(|| {
                            [without_annotations(structure, line), shape((structure.essence)(line))]
                        })
                        .into_iter()
                        .flatten(),
                );
            }
            is_open = is_code(line);
        }
    }
    for block in &mut blocks {
        block.shapes.sort_unstable();
        block.shapes.dedup();
    }
    blocks
}

/// A hash of a line without its numbers.
fn shape(line: &str) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    let pieces = line.trim().as_bytes().split(u8::is_ascii_digit);
    pieces.filter(|piece| !piece.is_empty()).for_each(|piece| hasher.write(piece));
    hasher.finish()
}

/// A hash of a line without numbers such as that of `!12`, which a fragment and its function do not share.
fn without_annotations(structure: &Structure, line: &str) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    for token in structure.lexicon.tokens((structure.essence)(line)) {
        if (structure.numbered)(line, token.text).is_none_or(|name| name.reach != Reach::Annotation)
        {
            hasher.write(token.text.as_bytes());
        }
    }
    hasher.finish()
}
