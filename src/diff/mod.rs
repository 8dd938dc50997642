//! What changed between two texts.
//!
//! `sections` matches their functions, by name and by their `places`. `skeletons` parts each line
//! from the numbered names in it, and `align` pairs both the lines and the names. If functions were
//! picked, `related` drops what they do not use. The result is a [`Comparison`], which `draw` shows.

mod align;
mod compare;
mod draw;
mod emphasis;
mod names;
mod places;
mod related;
mod sections;
mod sequences;
mod skeletons;

use std::{fmt, iter::Sum, ops::Add};

use self::compare::Compared;
pub(crate) use self::{
    compare::{Comparison, Rules, check_size},
    draw::Layout,
    places::Places,
    sections::{Section, match_functions},
};
use crate::{
    Error,
    listing::pick,
    parallel,
    sheet::{Caption, Look, Sheet, counted},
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

/// The view of a comparison.
pub(crate) struct Diff<'a> {
    comparison: Comparison<'a>,
    options: &'a Options,
}

impl<'a> Diff<'a> {
    /// Each side has `options`, and also its own.
    pub fn new(sides: [(&'a Code, &'a Options); 2], options: &'a Options) -> Result<Self, Error> {
        let codes = sides.map(|(code, _)| code);
        codes.iter().try_for_each(|code| check_size(&code.text))?;
        let any = |is_set: fn(&Options) -> bool| {
            is_set(options) || sides.iter().any(|(_, own)| is_set(own))
        };
        let is_picking = any(|options| !options.common.functions.is_empty());
        let rules = Rules {
            is_picking,
            hides_debug: any(|options| options.common.no_debug),
            demangles: any(|options| options.common.demangle),
            ..Rules::of(options)
        };
        let has_lines = any(|options| options.listing.lines.is_some());

        let all = parallel::both(codes[NEW].text.len(), &|side| codes[side].functions());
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
            match_functions(codes, &all, is_picking.then_some(&picked))
        };
        Ok(Self { comparison: Comparison::new(codes, &sections, rules), options })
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
