//! From a view to its page, and what programs can ask of it on the way.

use std::io::Write;

use super::{
    Options, Subject, View, dataflow::Flow, diff::Diff, graph::Cfg, listing::Listing, marks::Marks,
    passes::Passes, report::Lists, stages::Stages,
};
use crate::{
    analysis::{diff::Stat, history::Step},
    base::{Error, Sides, parallel},
    model::{Look, Module},
    page::{Drawing, Format, Item, Page, Pen, Progress, render::Renderer},
    syntax::highlight::pieces,
};

/// A view with everything settled that could fail. What is left is to lay it out.
pub(crate) struct Plan<'a> {
    view: &'a View,
    analysis: Analysis<'a>,
}

enum Analysis<'a> {
    Listing(Listing<'a>),
    Graph(Box<Cfg<'a>>),
    Dataflow(Flow<'a>),
    Diff(Diff<'a>),
    Passes(Passes<'a>),
    Stages(Stages<'a>),
    Report(Lists),
}

/// # Results
impl View {
    /// Why this view cannot be shown, if it cannot.
    ///
    /// ```
    /// let error = irview::code("llvm", "ret void").theme("monokay").check().unwrap_err();
    /// assert_eq!(error.to_string(), "unknown theme `monokay`; did you mean `monokai`?");
    /// ```
    pub fn check(&self) -> Result<(), Error> {
        self.plan().map(drop)
    }

    /// How many lines a diff adds and removes.
    pub fn stat(&self) -> Result<Stat, Error> {
        Ok(self.verdict()?.0)
    }

    /// What a diff left out, or could not compare, if anything.
    pub fn caveat(&self) -> Result<Option<&str>, Error> {
        Ok(self.verdict()?.1.as_deref())
    }

    /// The passes that a view of passes lists.
    pub fn steps(&self) -> Result<Vec<Step>, Error> {
        Ok(self.steps_and_emptiness()?.0)
    }

    /// For a view of passes, a sentence on where its log ends, if that leaves something unknown.
    pub fn ending(&self) -> Option<&str> {
        let Subject::Passes(history) = &self.subject else { return None };
        history.ending.as_deref()
    }

    /// Also says which filter left no steps, if one did.
    pub(crate) fn steps_and_emptiness(&self) -> Result<(Vec<Step>, Option<String>), Error> {
        match self.plan()?.analysis {
            Analysis::Passes(passes) => Ok((passes.steps(), passes.selection.emptiness.clone())),
            _ => Err(self.wrong_kind("a view of passes")),
        }
    }

    fn verdict(&self) -> Result<&(Stat, Option<String>), Error> {
        if self.verdict.get().is_none() {
            self.check()?;
        }
        self.verdict.get().ok_or_else(|| self.wrong_kind("a diff"))
    }

    /// The module, if it is all to be shown just as it is. That streams, and takes every core.
    pub(crate) fn whole_text(&self) -> Option<&Module> {
        match &self.subject {
            Subject::Listing(module) if *self.options == Options::default() => Some(module),
            _ => None,
        }
    }

    pub(crate) fn plan(&self) -> Result<Plan<'_>, Error> {
        let options = &*self.options;
        options.check(self.kind()?)?;
        if let Ok(module) = self.module()
            && (options.outline || !options.functions.is_empty())
        {
            module.check_functions()?;
        }
        let analysis = match &self.subject {
            Subject::Listing(module) => Analysis::Listing(Listing::new(module, options)?),
            Subject::Graph(module) => Analysis::Graph(Cfg::new(module, options)?.into()),
            Subject::Dataflow(module) => Analysis::Dataflow(Flow::new(module, options)?),
            Subject::Passes(history) => Analysis::Passes(Passes::new(history, options)?),
            Subject::Diff(modules, own) => {
                let diff = Diff::new(
                    Sides::each(|side| &*modules[side]),
                    Sides::each(|side| &*own[side]),
                    options,
                )?;
                self.verdict.get_or_init(|| (diff.comparison.stat(), diff.caveat()));
                Analysis::Diff(diff)
            }
            Subject::Stages(stages) => Analysis::Stages(Stages::new(stages)?),
            Subject::Report(report) => {
                let lists = report.make(options)?;
                if let Some(verdict) = &lists.verdict {
                    _ = self.verdict.set(verdict.clone());
                }
                Analysis::Report(lists)
            }
            Subject::Failed(error) => return Err(error.clone()),
        };
        Ok(Plan { view: self, analysis })
    }

    /// Writes the view as it is rendered. The `renderer` is that of the `format`.
    pub(crate) fn write_with(
        &self,
        format: Format,
        renderer: Renderer,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        if format != format.for_text() {
            let title = self.options.title.as_deref();
            let plan = self.plan()?;
            let text = match (plan.drawing(), &plan.analysis, format) {
                (Some(drawing), _, Format::Dot) => drawing.to_dot(title),
                (Some(drawing), _, Format::Svg) => {
                    drawing.to_svg(&mut Pen::new(renderer), title)?.markup
                }
                (_, Analysis::Report(Lists { json: Some(json), .. }), Format::Json) => json.clone(),
                _ => return Err(format.unavailable()),
            };
            return out.write_all(text.as_bytes()).map_err(Error::write);
        }
        match self.whole_text() {
            Some(module) => renderer.write(
                &module.language,
                module.spans(),
                pieces(module.text()),
                parallel::worker_count(module.text().len()),
                out,
            ),
            None => self.plan()?.write(renderer, None, out).map(drop),
        }
    }
}

impl Plan<'_> {
    pub fn write(
        &self,
        renderer: Renderer,
        budget: Option<usize>,
        out: &mut dyn Write,
    ) -> Result<Progress, Error> {
        self.page().write(&mut Pen::new(renderer), None, budget, out)
    }

    /// Says whether names are to be linked from now on, for the script.
    pub fn link(&self, is_on: bool) {
        let link = |marks: &Marks| marks.links.is_on.set(is_on);
        match &self.analysis {
            Analysis::Listing(listing) => link(listing.marks()),
            Analysis::Graph(graph) => link(&graph.marks),
            Analysis::Diff(diff) => link(&diff.marks),
            Analysis::Passes(passes) => link(&passes.marks),
            Analysis::Stages(stages) => stages.0.iter().for_each(|(_, own)| link(own.marks())),
            Analysis::Dataflow(_) | Analysis::Report(_) => {}
        }
    }

    fn drawing(&self) -> Option<Box<dyn Drawing<'_> + '_>> {
        match &self.analysis {
            Analysis::Graph(graph) => Some(Box::new(graph.picture())),
            Analysis::Dataflow(flow) => Some(Box::new(flow.picture())),
            _ => None,
        }
    }

    pub fn page(&self) -> Page<'_> {
        let language = self.view.language();
        let mut items = match &self.analysis {
            Analysis::Listing(listing) => listing.items(),
            Analysis::Graph(_) | Analysis::Dataflow(_) => {
                vec![Item::Frame(Vec::from_iter(self.drawing().map(Item::Picture)))]
            }
            Analysis::Diff(diff) => diff.items(),
            Analysis::Passes(passes) => passes.items(),
            Analysis::Stages(stages) => stages.items(),
            Analysis::Report(lists) => lists.items(),
        };
        let is_listing = matches!(self.analysis, Analysis::Listing(_));
        for notice in self.view.options.extras.notices.iter().rev() {
            let comment = is_listing.then(|| language.structure().lexicon().as_comment(notice));
            items.insert(0, Item::remark(comment.as_ref().unwrap_or(notice), Look::Note));
        }
        if let Some(title) = &self.view.options.title {
            items.insert(0, Item::Title(title, is_listing.then_some(language)));
        }
        if items.iter().filter(|item| !matches!(item, Item::Functions(_))).count() > 1 {
            items = vec![Item::Frame(items)];
        }
        let modules = match &self.view.subject {
            Subject::Diff(modules, _) => Sides::each(|side| Some(&*modules[side])),
            _ => Sides { old: None, new: self.view.module().ok().map(|module| &**module) },
        };
        Page { language, items, modules }
    }
}

#[cfg(feature = "pages")]
impl Plan<'_> {
    /// The explorer, if this is a view of passes. Marks on particular lines need the plain report.
    pub fn explore(&self, theme: &crate::page::Theme) -> Option<crate::page::web::Explorer> {
        let Analysis::Passes(passes) = &self.analysis else { return None };
        (!self.view.options.has_marks()).then(|| passes.explore(theme))
    }

    pub fn has_columns(&self) -> bool {
        matches!(self.analysis, Analysis::Stages(_))
    }

    /// How much text a listing shows.
    pub fn bytes_listed(&self) -> usize {
        let Analysis::Listing(listing) = &self.analysis else { return 0 };
        listing
            .parts
            .iter()
            .map(|part| part.bytes.len())
            .filter(|_| !self.view.options.outline)
            .sum()
    }
}
