//! What changed between two texts.
//!
//! [`sections`] matches their functions. [`names`] reduces each line to a skeleton and the
//! numbered names in it, and [`align`] pairs both the lines and the names. The result is a
//! [`Comparison`], which is plain data, and [`draw`] shows that.

mod align;
mod draw;
mod emphasis;
mod names;
mod sections;
mod sequences;

use std::{fmt, iter::Sum, ops::Add};

use self::names::{Key, Names};
pub(crate) use self::{
    draw::Layout,
    sections::{Section, match_functions},
};
use crate::{
    Error, Language,
    listing::{Reader, pick},
    sheet::{Caption, Line, Look, Sheet, counted},
    structure::indentation,
    view::{Code, Options},
};

/// The old side and the new, as indices.
const OLD: usize = 0;
const NEW: usize = 1;

/// How many lines were added and removed. It displays as `+3 -1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stat {
    /// The lines that only the new text has.
    pub added: usize,
    /// The lines that only the old text has.
    pub removed: usize,
}

impl Stat {
    /// Whether nothing changed.
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub(crate) fn caption(self) -> Caption {
        let look = |count, look| Some(if count > 0 { look } else { Look::Faint });
        vec![
            (format!("  +{}", self.added), look(self.added, Look::Added)),
            (format!(" -{}", self.removed), look(self.removed, Look::Removed)),
        ]
    }
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} -{}", self.added, self.removed)
    }
}

impl Add for Stat {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { added: self.added + other.added, removed: self.removed + other.removed }
    }
}

impl Sum for Stat {
    fn sum<I: Iterator<Item = Self>>(stats: I) -> Self {
        stats.fold(Self::default(), Self::add)
    }
}

/// How to compare.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Rules {
    pub is_exact: bool,
    pub hides_debug: bool,
    pub demangles: bool,
    /// The texts are pieces of a function, so names that they do not define are renumbered too.
    pub is_fragment: bool,
    /// The new text was cut off, so what it lacks at the end was not removed.
    pub is_cut_off: bool,
    /// A function may be indented in one text and not in the other.
    pub dedents: bool,
    /// The definitions of annotations, such as `!12 = …`, may have changed for other reasons.
    pub skips_annotations: bool,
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
    language: &'a Language,
    sections: Vec<Compared<'a>>,
    names: Names,
    is_exact: bool,
}

struct Compared<'a> {
    name: Option<&'a str>,
    lines: [Vec<Line<'a>>; 2],
    /// One for each line that counts. Blank lines do not.
    keys: [Vec<Key>; 2],
    /// The indices of the keys that are the same on both sides, in order.
    pairs: Vec<[u32; 2]>,
}

impl Compared<'_> {
    fn stat(&self) -> Stat {
        let [removed, added] = self.keys.each_ref().map(|keys| keys.len() - self.pairs.len());
        Stat { added, removed }
    }
}

impl<'a> Comparison<'a> {
    pub fn new(codes: [&'a Code; 2], sections: &[Section<'a>], rules: Rules) -> Self {
        let language = &codes[NEW].language;
        let mut readers =
            codes.map(|code| Reader::for_analysis(code, rules.hides_debug, rules.demangles));
        let mut names = Names::new(language.structure(), rules);
        // While what is outside functions stays as it is, so does the meaning of each global name.
        let is_settled =
            sections.iter().all(|section| section.name.is_some() || section.is_identical(codes));
        let mut compare = |section: &Section<'a>| {
            let is_skipped = is_settled
                && (section.name.is_some() || sections.len() == 1)
                && section.is_identical(codes);
            let lines = [OLD, NEW].map(|side| {
                let mut lines = Vec::new();
                for part in section.parts[side].iter().filter(|_| !is_skipped) {
                    lines.extend(readers[side].read(part));
                }
                let base = lines
                    .first()
                    .filter(|_| rules.dedents)
                    .map_or(0, |first| indentation(&first.text));
                for line in lines.iter_mut().filter(|_| base > 0 && section.name.is_some()) {
                    line.crop(base.min(indentation(&line.text))..line.text.len());
                }
                lines
            });
            let keys =
                [OLD, NEW].map(|side| names.read(side, &lines[side], section.name.is_some()));
            Compared { name: section.name, lines, keys, pairs: Vec::new() }
        };
        let mut sections: Vec<_> = sections.iter().map(&mut compare).collect();
        align::align(&mut names, &mut sections, is_settled);
        if let Some(last) = sections.last_mut().filter(|_| rules.is_cut_off) {
            let [old_end, new_end] =
                last.pairs.last().map_or([0; 2], |pair| pair.map(|index| index as usize + 1));
            last.keys[OLD].truncate(old_end + last.keys[NEW].len() - new_end);
            last.lines[OLD].truncate(last.keys[OLD].last().map_or(0, |key| key.line as usize + 1));
        }
        Self { language, sections, names, is_exact: rules.is_exact }
    }

    pub fn stat(&self) -> Stat {
        self.sections.iter().map(Compared::stat).sum()
    }

    /// Forgets what is outside functions, unless that is all there is.
    pub fn keep_functions(&mut self) {
        if self.sections.iter().any(|section| section.name.is_some()) {
            self.sections.retain(|section| section.name.is_some());
        }
    }
}

/// The view of a comparison.
pub(crate) struct Diff<'a> {
    comparison: Comparison<'a>,
    options: &'a Options,
}

impl<'a> Diff<'a> {
    /// Each side has `options`, and also its own.
    pub fn new(sides: [(&'a Code, &'a Options); 2], options: &'a Options) -> Result<Self, Error> {
        let codes = sides.map(|(code, _)| code);
        let any = |is_set: fn(&Options) -> bool| {
            is_set(options) || sides.iter().any(|(_, own)| is_set(own))
        };
        let rules = Rules {
            hides_debug: any(|options| options.common.no_debug),
            demangles: any(|options| options.common.demangle),
            ..Rules::of(options)
        };
        let is_picking = any(|options| !options.common.functions.is_empty());
        let has_lines = any(|options| options.listing.lines.is_some());

        let all = codes.map(Code::functions);
        let mut picked = all.clone();
        for (functions, (code, own)) in picked.iter_mut().zip(sides) {
            *functions =
                code.picked_functions(&own.common.functions)?.unwrap_or(std::mem::take(functions));
        }
        if !options.common.functions.is_empty() {
            // A function that one side lacks was added or removed, and is no mistake.
            let names: Vec<_> = picked.iter().flatten().map(|function| function.name).collect();
            let mut is_picked = pick(&names, &options.common.functions)?.into_iter();
            picked
                .iter_mut()
                .for_each(|functions| functions.retain(|_| is_picked.next() == Some(true)));
        }

        let sections = if has_lines || rules.is_exact && !is_picking {
            let parts = |side: usize| {
                let lines = sides[side].1.listing.lines.or(options.listing.lines);
                codes[side].parts(is_picking.then_some(&picked[side]), lines)
            };
            vec![Section { name: None, parts: [parts(OLD)?, parts(NEW)?] }]
        } else {
            match_functions(codes, &all, &picked)
        };
        let mut comparison = Comparison::new(codes, &sections, rules);
        if is_picking {
            comparison.keep_functions();
        }
        Ok(Self { comparison, options })
    }

    pub fn stat(&self) -> Stat {
        self.comparison.stat()
    }

    pub fn draw(&self, sheet: &mut Sheet<'a>) {
        let functions = || self.comparison.sections.iter().filter(|section| section.name.is_some());
        let unchanged = functions().filter(|section| section.stat().is_empty()).count();
        sheet.frame(|sheet| {
            self.comparison.draw(sheet, Layout { expands: true, ..Layout::of(self.options) }, None);
            if self.stat().is_empty() {
                let caveat =
                    if self.comparison.is_exact { "" } else { ", numbering and layout aside" };
                sheet.remark(format!("No differences{caveat}."), Look::Faint);
            } else if unchanged > 0 {
                sheet.blank_line();
                sheet.remark(format!("{} unchanged", counted(unchanged, "function")), Look::Faint);
            }
        });
    }
}
