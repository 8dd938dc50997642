//! Remarks, merged, filtered and placed at their instructions.

use std::borrow::Cow;

use crate::{
    base::{
        Error,
        text::{Table, Text, mix},
        words::{comparable, near_names, push_new},
    },
    model::{Location, Module, Part, pick_names, symbols::Symbols},
    syntax::remarks::{self, Outcome},
};

pub(crate) use crate::syntax::remarks::read;

pub(crate) type Remark<'a> = remarks::Remark<'a, Cow<'a, str>>;

fn key(parts: &[&str], numbers: &[usize]) -> u64 {
    parts
        .iter()
        .map(|part| part.hashed())
        .chain(numbers.iter().map(|number| *number as u64))
        .fold(0, mix)
}

impl Remark<'_> {
    fn identity(&self) -> u64 {
        key(
            &[self.file, self.pass, &self.message],
            &[self.line, self.column, self.outcome as usize],
        )
    }

    /// `missed loop-vectorize: loop not vectorized`, with its names demangled.
    pub fn describe(&self, count: usize, symbols: &mut Symbols) -> String {
        let outcome = ["missed", "note", "applied"][self.outcome as usize];
        let (space, times) = (
            if self.pass.is_empty() { "" } else { " " },
            if count > 1 { format!(" (×{count})") } else { String::new() },
        );
        format!(
            "{outcome}{space}{}: {}{times}",
            self.pass,
            symbols.replace_all(self.message.trimmed())
        )
    }
}

/// Each distinct remark once, with how often it was made.
pub(crate) fn merged<'a>(remarks: Vec<Remark<'a>>) -> Vec<(Remark<'a>, usize)> {
    let (mut merged, mut indices) = (Vec::<(Remark, usize)>::new(), Table::default());
    for remark in remarks {
        let index = *indices.entry(remark.identity()).or_insert(merged.len() as u32) as usize;
        match merged.get_mut(index) {
            Some((_, count)) => *count += 1,
            None => merged.push((remark, 1)),
        }
    }
    merged
}

/// Keeps the remarks of some passes and functions. An empty list keeps all.
pub(crate) fn filter(
    remarks: &mut Vec<Remark>,
    passes: &[String],
    functions: &[String],
) -> Result<(), Error> {
    let (mut known, mut names, mut seen) = (Vec::new(), Vec::new(), Table::default());
    for remark in &*remarks {
        push_new(&mut known, remark.pass);
        names.extend(
            seen.insert(remark.function.hashed(), 0).is_none().then_some((0, remark.function)),
        );
    }
    for (option, is_given, is_unnamed) in [
        ("pass", !passes.is_empty(), known == [""]),
        ("function", !functions.is_empty(), names == [(0, "")]),
    ] {
        if is_given && is_unnamed {
            return Err(Error::UnusedOption {
                option,
                place: "on remarks that do not name theirs; those of -fsave-optimization-record do",
            });
        }
    }
    let (mut wanted, mut picked) = (Vec::new(), Table::default());
    for name in passes {
        let count = wanted.len();
        wanted.extend(
            known
                .iter()
                .filter(|pass| comparable(pass).has(&comparable(name)))
                .map(|pass| pass.hashed()),
        );
        if wanted.len() == count {
            return Err(Error::UnknownPass {
                name: name.clone(),
                near: near_names(name, &known),
                known,
            });
        }
    }
    for query in functions {
        picked.extend(
            pick_names(&names, query)?.into_iter().map(|index| (names[index].1.hashed(), 0)),
        );
    }
    remarks.retain(|own| {
        (passes.is_empty() || wanted.contains(&own.pass.hashed()))
            && (functions.is_empty() || picked.contains_key(&own.function.hashed()))
    });
    Ok(())
}

/// Parts the missed remarks, with the notes of the same pass that say why, from the rest.
pub(crate) fn split_missed(remarks: Vec<Remark>) -> (Vec<Remark>, Vec<Remark>) {
    let subject = |remark: &Remark| key(&[remark.pass, remark.function], &[]);
    let missed: Table = remarks
        .iter()
        .filter(|own| own.outcome == Outcome::Missed)
        .map(|own| (subject(own), 0))
        .collect();
    remarks
        .into_iter()
        .partition(|own| own.outcome != Outcome::Applied && missed.contains_key(&subject(own)))
}

/// The missed remarks that `old` lacks. One that has only moved, or has other figures, is not new.
pub(crate) fn newly_missed<'a>(
    mut old: Vec<Remark<'a>>,
    mut new: Vec<Remark<'a>>,
) -> Vec<Remark<'a>> {
    // Printed remarks do not name their function, and records do.
    if old.iter().chain(&new).any(|own| own.function.is_empty()) {
        for own in old.iter_mut().chain(&mut new) {
            own.function = "";
        }
    }
    let wherever = |own: &Remark| {
        key(
            &[
                own.file,
                own.pass,
                own.function,
                &own.message.replace(|c: char| c.is_ascii_digit() || c == '-', ""),
            ],
            &[],
        )
    };
    let keys: [&dyn Fn(&Remark) -> u64; 2] =
        [&|own| mix(own.identity(), own.function.hashed()), &wherever];
    for key in keys {
        let counts = [&old, &new].map(|remarks| {
            let mut counts = Table::default();
            for own in remarks {
                *counts.entry(key(own)).or_default() += 1;
            }
            counts
        });
        for (remarks, mut others) in [&mut new, &mut old].into_iter().zip(counts) {
            remarks.retain(|own| {
                own.outcome == Outcome::Missed
                    && others
                        .get_mut(&key(own))
                        .filter(|count| **count > 0)
                        .map(|count| *count -= 1)
                        .is_none()
            });
        }
    }
    new
}

/// The line of a module that a remark is about.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub line: usize,
    /// Whether it may be about a copy of that code in another function instead.
    pub is_doubtful: bool,
}

/// The place of each remark, if it has one.
pub(crate) fn place(module: &Module, remarks: &[Remark]) -> Result<Vec<Option<Place>>, Error> {
    let name = |path: &str| path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
    let place =
        |function: &str, file: &str, line, column| key(&[function, &name(file)], &[line, column]);
    let (mut firsts, mut shared) = (Table::default(), Table::default());
    for function in module.functions() {
        module.locate(&Part::of(function), &mut |part, chain| {
            for Location { file, line, column } in chain {
                for own in [&*function.name, ""] {
                    for column in [*column, 0] {
                        let place = place(own, file.path, *line, column);
                        let first = *firsts.entry(place).or_insert(part.first_line as u32);
                        shared.extend(
                            ((first as usize) <= function.lines.start).then_some((place, 0)),
                        );
                    }
                }
            }
        });
    }
    // The instruction itself may be gone, and its function may have been inlined.
    let find = |own: &Remark| {
        let tries = [(own.function, own.column), (own.function, 0), ("", own.column), ("", 0)];
        tries.iter().find_map(|(function, column)| {
            let place = place(function, own.file, own.line, *column);
            let line = *firsts.get(&place)? as usize;
            Some(Place { line, is_doubtful: shared.contains_key(&place) })
        })
    };
    if firsts.is_empty() { Err(Error::NoLocations) } else { Ok(remarks.iter().map(find).collect()) }
}
