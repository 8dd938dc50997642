//! The pass explorer: every step of every function, drawn ahead of time.

mod versions;

use std::{convert::Infallible, rc::Rc};

use self::versions::Versions;
use super::{
    hunks::{Hunks, InLog},
    passes::{Listed, Passes},
};
use crate::{
    analysis::history::Run,
    base::{
        Side, Sides, parallel,
        text::{Table, Text, mix},
    },
    model::{Module, Part, symbols::distinct_captions},
    page::{
        Item, Page, Pen, Theme,
        render::{Medium, Renderer},
        web::{Explorer, Fragment, Pool, Stop},
    },
    syntax::Language,
};

/// What one run did to one function, or outside them.
struct Step<'a> {
    function: Option<String>,
    stop: Stop,
    /// The index of the function's track, if it has one.
    track: Option<usize>,
    diff: Option<String>,
    language: &'a Language,
}

/// Finds a function's track, and its index.
type Find<'f, 't> = dyn Fn(&Language, &str, &Run) -> Option<(usize, &'t Versions)> + 'f;

fn pen(theme: &Theme) -> Pen {
    let pen = Pen::new(Renderer::markup(theme.clone(), Medium::Html));
    pen.classes.borrow_mut().keeps_keys = true;
    pen
}

fn draw<'a>(items: Vec<Item<'a>>, modules: Sides<Option<&'a Module>>, pen: &mut Pen) -> String {
    static TEXT: Language = Language::TEXT;
    let mut html = Vec::new();
    // Memory takes every write, and these items have no picture to fail.
    _ = Page { language: &TEXT, items: vec![Item::Frame(items)], modules }
        .write(pen, None, None, &mut html);
    String::from_utf8(html).expect("renderers write strings")
}

impl<'a> Passes<'a> {
    pub fn explore(&'a self, theme: &Theme) -> Explorer {
        let (tracks, mut pools): (Vec<_>, Vec<_>) =
            Versions::all(self.selection.history, self.options, theme).into_iter().unzip();
        let mut track_of = Table::default();
        for (index, track) in (0..).zip(&tracks) {
            track_of.extend(track.keys.iter().map(|key| (*key, index)));
        }
        let find = |language: &Language, name: &str, run: &Run| {
            track_of
                .get(&Versions::key(language, name, run.compilation))
                .map(|index| (*index as usize, &tracks[*index as usize]))
        };

        let (listed, history) = (self.listed(), self.selection.history);
        let (mut stops, mut functions) = (Vec::<Stop>::new(), Vec::new());
        let (mut function_of, mut pool_of) = (Table::default(), Table::default());
        let (selection, options) = (&self.selection, self.options);
        let worker = || {
            let (mut pen, passes) = (pen(theme), Passes::plain(selection, options));
            let find = &find;
            move |entry: &Listed<'a>| passes.steps_of(entry, find, &mut pen)
        };
        let Ok(()) = parallel::map_in_order(
            parallel::worker_count(history.bytes()),
            listed.iter(),
            worker,
            |steps| {
                for Step { function, mut stop, track, diff, language } in steps {
                    let name = function.as_deref().unwrap_or_default();
                    stop.pack = track.unwrap_or_else(|| {
                        let pool = *pool_of
                            .entry(Versions::key(language, name, 0))
                            .or_insert(pools.len() as u32)
                            as usize;
                        pools.resize_with(pools.len().max(pool + 1), Pool::default);
                        pool
                    });
                    stop.diff = diff.map(|html| pools[stop.pack].add(&html, &stop.touched));
                    stop.function = function.map(|name| {
                        let index =
                            *function_of.entry(name.hashed()).or_insert(functions.len() as u32)
                                as usize;
                        functions.extend((index == functions.len()).then_some(name));
                        index
                    });
                    stops.push(stop);
                }
                Ok::<_, Infallible>(())
            },
        );
        let symbols: Vec<_> = functions.iter().map(String::as_str).collect();
        let functions = distinct_captions(&symbols).into_iter().zip(functions.clone()).collect();
        Explorer { summary: self.summary(), notices: self.notices(), functions, stops, pools }
    }

    fn steps_of<'t>(
        &self,
        entry: &Listed<'a>,
        find: &Find<'_, 't>,
        pen: &mut Pen,
    ) -> Vec<Step<'a>> {
        let history = self.selection.history;
        let bare = |stop, function, diff| Step {
            function,
            stop,
            track: None,
            diff,
            language: &history.language,
        };
        match entry {
            Listed::Text(title, text) => {
                let html = draw(
                    vec![Item::plain_text(text.lines().map(Into::into))],
                    Sides::default(),
                    pen,
                );
                vec![bare(Stop { pass: title.clone(), ..Stop::default() }, None, Some(html))]
            }
            Listed::Pass(run, stat) => {
                let stop = Stop {
                    index: run.index,
                    holder: run.holder,
                    depth: history.holders(run).count(),
                    pass: run.pass.clone(),
                    remark: self.remark(run, *stat, usize::MAX).unwrap_or_default(),
                    ..Stop::default()
                };
                let mut steps = if stat.is_some() {
                    self.changes_of(run, &stop, find, pen)
                } else {
                    Vec::new()
                };
                if steps.is_empty() {
                    let only =
                        if let [only] = &run.functions[..] { Some(only.clone()) } else { None };
                    steps.push(bare(stop, only, None));
                }
                steps
            }
        }
    }

    fn changes_of<'t>(
        &self,
        run: &'a Run,
        stop: &Stop,
        find: &Find<'_, 't>,
        pen: &mut Pen,
    ) -> Vec<Step<'a>> {
        let mut steps = Vec::new();
        for change in self.selection.changes(run) {
            let (comparison, language) =
                (Rc::new(self.selection.compare(change)), &change.modules.new.language);
            for (index, section) in
                comparison.sections.iter().enumerate().filter(|(_, own)| !own.stat().is_empty())
            {
                let function = section.name.or(change.owner.as_deref());
                let track = function.and_then(|name| find(language, name, run));
                let versions = Sides::each(|side| {
                    let module = comparison.modules[side];
                    let text =
                        Part::of(module.function(section.functions[side]?)).text(&module.source);
                    track?.1.with_text(text, run.index - usize::from(side == Side::Old))
                });
                let hunks = Hunks {
                    comparison: comparison.clone(),
                    options: self.options,
                    marks: &self.marks,
                    in_log: Some(InLog {
                        scope: mix(run.index as u64, steps.len() as u64),
                        is_explored: true,
                        lineages: Sides::each(|side| {
                            versions[side].map(|version| &version.lineage)
                        }),
                    }),
                };
                let (whole, graph): (Option<Fragment>, _) =
                    versions.new.map_or_default(|own| (own.whole, own.graph));
                let is_shown_whole = change.is_first && whole.is_some();
                let modules = Sides::each(|side| Some(comparison.modules[side]));
                let diff = (!is_shown_whole).then(|| draw(hunks.section(index), modules, pen));
                let touched = hunks
                    .touched(index)
                    .into_iter()
                    .map(|key| pen.classes.borrow_mut().class('U', key));
                let stop = Stop {
                    stat: (!change.is_first).then(|| section.stat()),
                    remark: if change.is_first { "first dump".into() } else { stop.remark.clone() },
                    touched: if is_shown_whole { Vec::new() } else { touched.collect() },
                    whole,
                    graph,
                    ..stop.clone()
                };
                steps.push(Step {
                    function: function.map(Into::into),
                    stop,
                    track: track.map(|(index, _)| index),
                    diff,
                    language,
                });
            }
        }
        steps
    }
}
