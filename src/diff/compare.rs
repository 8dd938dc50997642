//! Compares the sections of two texts. The result is plain data.

use std::mem;

use foldhash::HashMap;

use super::{
    NEW, OLD, Section, Stat,
    align::align,
    names::Names,
    related::keep_related,
    sequences::gaps,
    skeletons::{Key, Side},
};
use crate::{
    Error, Language,
    listing::Reader,
    parallel,
    sheet::Line,
    structure::indentation,
    view::{Code, Options},
};

/// A line takes some 200 bytes while it is compared.
const MOST_LINES: usize = 5_000_000;

/// Refuses a text that has too many lines to compare.
pub(crate) fn check_size(text: &str) -> Result<(), Error> {
    if text.len() > MOST_LINES && memchr::memchr_iter(b'\n', text.as_bytes()).count() > MOST_LINES {
        return Err(Error::Unsuitable(
            "a text to compare can have 5,000,000 lines; pick a function from each side first"
                .into(),
        ));
    }
    Ok(())
}

/// How to compare.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Rules {
    pub is_exact: bool,
    pub hides_debug: bool,
    pub demangles: bool,
    /// Some functions were picked, and only what they use of the rest is of interest.
    pub is_picking: bool,
    /// The texts are blocks, with no function's header above them.
    pub is_headless: bool,
    /// The texts are pieces of a function, so names that they do not define are renumbered too.
    pub is_fragment: bool,
    /// The new text was cut off, so what it lacks at the end was not removed.
    pub is_cut_off: bool,
    /// A function may be indented in one text and not in the other.
    pub dedents: bool,
    /// The definitions of annotations, such as `!12 = …`, may have changed for other reasons.
    pub skips_annotations: bool,
    /// Their definitions are elsewhere and unchanged, so another number is another annotation.
    pub pins_annotations: bool,
}

impl Rules {
    pub fn of(options: &Options) -> Self {
        let common = &options.common;
        Self {
            is_exact: options.diff.exact,
            hides_debug: common.no_debug,
            demangles: common.demangle,
            ..Self::default()
        }
    }
}

pub(crate) struct Comparison<'a> {
    pub(super) language: &'a Language,
    pub(super) sections: Vec<Compared<'a>>,
    pub(super) names: Names,
    pub(super) is_exact: bool,
}

pub(super) struct Compared<'a> {
    pub name: Option<&'a str>,
    pub lines: [Vec<Line<'a>>; 2],
    /// One for each line that counts. Blank lines do not.
    pub keys: [Vec<Key>; 2],
    /// The indices of the keys that are the same on both sides, in order.
    pub pairs: Vec<[u32; 2]>,
}

impl Compared<'_> {
    /// Forgets the old lines that lie past the end of the new text.
    fn end_with_new_text(&mut self) {
        let [old_end, new_end] =
            self.pairs.last().map_or([0; 2], |pair| pair.map(|index| index as usize + 1));
        self.keys[OLD].truncate(old_end + self.keys[NEW].len() - new_end);
        self.lines[OLD].truncate(self.keys[OLD].last().map_or(0, |key| key.line as usize + 1));
        // Half of a line has not changed.
        if let [Some(old), Some(new)] = self.lines.each_ref().map(|lines| lines.last())
            && new.is_unended
            && old.text.starts_with(&*new.text)
            && self.keys[OLD].len() > old_end
            && self.keys[NEW].len() > new_end
        {
            self.pairs.push(self.keys.each_ref().map(|keys| keys.len() as u32 - 1));
        }
    }

    /// Stops counting the lines that have only moved, among those that may.
    fn forget_moves(&mut self, names: &Names, is_movable: fn(&str) -> bool) {
        let lengths = self.keys.each_ref().map(Vec::len);
        let mut loose = HashMap::<u64, [Vec<usize>; 2]>::default();
        for gap in gaps(&self.pairs, lengths) {
            for side in [OLD, NEW] {
                for index in gap[side].clone() {
                    let key = &self.keys[side][index];
                    if is_movable(&self.lines[side][key.line as usize].text) {
                        loose.entry(names.fingerprint(side, key, false)).or_default()[side]
                            .push(index);
                    }
                }
            }
        }
        for side in [OLD, NEW] {
            let mut stays = vec![true; lengths[side]];
            for alike in loose.values() {
                alike[side]
                    .iter()
                    .take(alike[1 - side].len())
                    .for_each(|index| stays[*index] = false);
            }
            let count =
                |kept: &mut u32, stays: &bool| Some(mem::replace(kept, *kept + u32::from(*stays)));
            let new_index: Vec<_> = stays.iter().scan(0, count).collect();
            self.pairs.iter_mut().for_each(|pair| pair[side] = new_index[pair[side] as usize]);
            let mut stays = stays.into_iter();
            self.keys[side].retain(|_| stays.next() == Some(true));
        }
    }

    pub fn stat(&self) -> Stat {
        let [removed, added] = self.keys.each_ref().map(|keys| keys.len() - self.pairs.len());
        Stat { added, removed }
    }
}

impl<'a> Comparison<'a> {
    pub fn new(codes: [&'a Code; 2], sections: &[Section<'a>], rules: Rules) -> Self {
        let mut comparison = Self::read_what_matters(codes, sections, rules);
        if rules.is_picking
            && let Some((outside @ Compared { name: None, .. }, functions @ [_, ..])) =
                comparison.sections.split_last_mut()
        {
            keep_related(comparison.language.structure(), &comparison.names, outside, functions);
        }
        comparison
    }

    fn read_what_matters(codes: [&'a Code; 2], sections: &[Section<'a>], rules: Rules) -> Self {
        // Identical text means the same on both sides, and need not be read, unless it turns out
        // that global names were renumbered. That is worth a try if it is most of the text.
        let block_address = codes[NEW].language.structure().block_address;
        // Picked functions say which definitions matter. The same address may mean another block.
        let must_be_read = |section: &Section| {
            rules.is_picking && section.name.is_some()
                || block_address.is_some_and(|keyword| section.contains(codes, keyword))
        };
        let is_identical: Vec<_> = sections
            .iter()
            .map(|section| section.is_identical(codes) && !must_be_read(section))
            .collect();
        let identical = || {
            sections
                .iter()
                .zip(&is_identical)
                .filter(|(_, is_identical)| **is_identical)
                .map(|(section, _)| section)
        };
        let is_settled = identical().any(|section| section.name.is_none());
        let size = |sections: &mut dyn Iterator<Item = &Section>| {
            sections.map(Section::bytes).sum::<usize>()
        };
        let (identical_bytes, all_bytes) = (size(&mut identical()), size(&mut sections.iter()));
        if identical_bytes > 0 && (is_settled || identical_bytes * 2 > all_bytes) {
            let comparison = Self::read(codes, sections, &is_identical, rules, is_settled);
            if !comparison.names.renumbers_globals() {
                return comparison;
            }
        }
        Self::read(codes, sections, &vec![false; sections.len()], rules, is_settled)
    }

    fn read(
        codes: [&'a Code; 2],
        sections: &[Section<'a>],
        are_skipped: &[bool],
        rules: Rules,
        is_settled: bool,
    ) -> Self {
        let language = &codes[NEW].language;
        let read_side = |side: usize| {
            let mut reader = Reader::for_analysis(codes[side], rules.hides_debug, rules.demangles);
            let mut skeletons = Side::new(language.structure(), rules);
            let read = |(section, is_skipped): (&Section, &bool)| {
                let mut lines = Vec::new();
                section.parts[side]
                    .iter()
                    .filter(|_| !is_skipped)
                    .for_each(|part| lines.extend(reader.read(part)));
                if rules.dedents && section.name.is_some() {
                    dedent(&mut lines);
                }
                (skeletons.read(&lines, section.name), lines)
            };
            let sections: Vec<_> = sections.iter().zip(are_skipped).map(read).collect();
            (skeletons, sections)
        };
        let bytes = sections
            .iter()
            .zip(are_skipped)
            .filter(|(_, is_skipped)| !**is_skipped)
            .map(|(section, _)| section.bytes());
        let [(old_side, old), (new_side, new)] = parallel::both(bytes.sum(), &read_side);

        let mut names = Names::new([old_side, new_side], rules);
        let sections = sections.iter().zip(old.into_iter().zip(new));
        let compared = |(section, (old, new)): (&Section<'a>, ((_, _), (_, _)))| Compared {
            name: section.name,
            keys: [old.0, new.0],
            lines: [old.1, new.1],
            pairs: Vec::new(),
        };
        let mut sections: Vec<_> = sections.map(compared).collect();
        align(&mut names, &mut sections, is_settled);
        // What is narrowed to picked functions has its own way with moves.
        if let Some(outside @ Compared { name: None, .. }) = sections.last_mut()
            && !(rules.is_exact || rules.is_picking)
        {
            outside.forget_moves(&names, language.structure().is_movable);
        }
        sections
            .last_mut()
            .filter(|_| rules.is_cut_off)
            .into_iter()
            .for_each(Compared::end_with_new_text);
        Self { language, sections, names, is_exact: rules.is_exact }
    }

    pub fn stat(&self) -> Stat {
        self.sections.iter().map(Compared::stat).sum()
    }
}

fn dedent(lines: &mut [Line]) {
    let base = lines.first().map_or(0, |first| indentation(&first.text));
    for line in lines {
        let start = base.min(indentation(&line.text));
        line.crop(start..line.text.len());
    }
}
