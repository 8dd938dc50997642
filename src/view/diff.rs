//! The view of a diff.

use std::rc::Rc;

use super::{
    Options,
    hunks::Hunks,
    marks::{Marks, Shown},
};
use crate::{
    analysis::diff::{Comparison, Extent, Rules, Section, check_size, match_functions, narrow},
    base::{
        Error, Side, Sides, parallel,
        words::{counted, push_new},
    },
    model::{FunctionId, Look, Module, Reading, pick},
    page::Item,
};

pub(super) struct Diff<'a> {
    pub comparison: Rc<Comparison<'a>>,
    options: &'a Options,
    pub marks: Marks<'a>,
    notes: Vec<String>,
}

impl<'a> Diff<'a> {
    /// Each side has `options`, and also its `own`.
    pub fn new(
        modules: Sides<&'a Module>,
        own: Sides<&Options>,
        options: &'a Options,
    ) -> Result<Self, Error> {
        check_size(modules.old.text()).and(check_size(modules.new.text()))?;
        let readings = [options, own.old, own.new].map(Options::reading);
        let hides = readings.iter().map(|reading| reading.hides).max().unwrap_or_default();
        let reading = Reading {
            hides,
            demangles: readings.iter().any(|reading| reading.demangles),
            ignores_registers: options.ignore_registers,
            ..Reading::default()
        };
        options.refuse("on a language with no registers", &|option| {
            option == "ignore-registers" && !modules.new.structure().has_registers()
        })?;
        let extent = if options.has_marks() { Extent::EveryLine } else { Extent::Whole };
        let mut rules = Rules { reading, is_exact: options.exact, extent };

        let Sides { old, new } = modules;
        parallel::join(new.text().len(), &mut || _ = old.functions(), &mut || _ = new.functions());
        let (mut notes, mut omissions) = (Vec::new(), Vec::new());
        let picked = picked_functions(modules, own, options, &mut notes)?;
        let lines = Sides::each(|side| own[side].lines.or(options.lines));
        let sections = if lines != Sides::default() || rules.is_exact && picked.is_none() {
            omissions.extend((lines != Sides::default()).then(|| "the other lines".into()));
            let parts = |side: Side| {
                modules[side].parts(picked.as_ref().map(|picked| &*picked[side]), lines[side])
            };
            vec![Section::of_parts(Sides { old: parts(Side::Old)?, new: parts(Side::New)? })]
        } else if let Some(picked) = picked {
            let sections = match_functions(modules, Some(&picked));
            let is_picked = |section: &Section| {
                Side::BOTH.iter().any(|side| {
                    section.functions[*side]
                        .is_some_and(|id| picked[*side].binary_search(&id).is_ok())
                })
            };
            let narrowed =
                narrow(modules, &sections, sections.iter().map(is_picked).collect(), reading);
            (rules.extent, omissions) = (Extent::Needs, narrowed.omissions);
            narrowed.sections
        } else {
            match_functions(modules, None)
        };

        let shown = |side: Side| {
            let parts =
                sections.iter().flat_map(|section| section.parts[side].iter().cloned()).collect();
            Shown { module: modules[side], parts, is_counted: side == Side::New }
        };
        let marks = Marks::new(options, reading, &|| Side::BOTH.map(shown).into())?;
        let mut comparison = Comparison::new(modules, &sections, rules);
        comparison.omissions.extend(omissions);
        Ok(Self { comparison: comparison.into(), options, marks, notes })
    }

    /// Says what was left out, if anything was.
    pub fn caveat(&self) -> Option<String> {
        let omissions = &self.comparison.omissions;
        (!omissions.is_empty()).then(|| format!("Not compared: {}.", omissions.join("; ")))
    }

    pub fn items(&'a self) -> Vec<Item<'a>> {
        let comparison = &self.comparison;
        let mut items: Vec<_> =
            self.notes.iter().map(|note| Item::remark(note, Look::Note)).collect();
        let hunks = Hunks {
            comparison: comparison.clone(),
            options: self.options,
            marks: &self.marks,
            in_log: None,
        };
        items.extend(hunks.items(None));
        let unchanged = comparison
            .sections
            .iter()
            .filter(|section| section.name.is_some() && section.stat().is_empty())
            .count();
        let mut verdict = Vec::from_iter(self.caveat());
        if comparison.stat().is_empty() {
            verdict.insert(
                0,
                format!(
                    "No differences{}.",
                    if comparison.rules.is_exact { "" } else { ", numbering and layout aside" }
                ),
            );
        } else if unchanged > 0 {
            verdict.insert(
                0,
                format!(
                    "{} unchanged{}",
                    counted(unchanged, "function"),
                    if verdict.is_empty() { "" } else { "." }
                ),
            );
        }
        if !verdict.is_empty() {
            items.extend((!items.is_empty()).then_some(Item::Space));
            items.push(Item::remark(&verdict.join(" "), Look::Faint));
        }
        vec![Item::Frame(items)]
    }
}

/// The functions to compare, or `None` for all.
fn picked_functions(
    modules: Sides<&Module>,
    own: Sides<&Options>,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<Option<Sides<Vec<FunctionId>>>, Error> {
    if [options, own.old, own.new].iter().all(|options| options.functions.is_empty()) {
        return Ok(None);
    }
    // A function that one side lacks was added or removed, and is no mistake.
    let shared = pick(&[modules.old, modules.new], &options.functions)?;
    let mut functions = Sides::each(|side| modules[side].function_ids());
    for (side, shared) in Side::BOTH.into_iter().zip(shared) {
        let own_picked = pick(&[modules[side]], &own[side].functions)?.remove(0);
        for (picked, queries) in [(shared, &options.functions), (own_picked, &own[side].functions)]
        {
            functions[side]
                .retain(|id| queries.is_empty() || picked.functions.binary_search(id).is_ok());
            for note in &picked.notes {
                push_new(notes, note);
            }
        }
    }
    Ok(Some(functions))
}
