//! [`View`]: a description of what to show, which is rendered only when it is shown.

mod dataflow;
mod diff;
#[cfg(feature = "pages")]
mod explorer;
mod graph;
mod hunks;
mod index;
mod links;
mod listing;
mod marks;
mod methods;
mod options;
mod passes;
mod patch;
mod plan;
mod report;
#[cfg(feature = "reports")]
mod reports;
mod source;
mod stages;
mod subjects;
mod underline;

use std::sync::{Arc, OnceLock};

pub use self::options::Kind;
pub(crate) use self::options::Options;
#[cfg(feature = "files")]
pub(crate) use self::patch::is_patch;
#[cfg(feature = "reports")]
pub(crate) use self::reports::remarks;
#[cfg(feature = "reports")]
pub use self::reports::summary;
pub use self::stages::stages;
pub use self::subjects::{IntoLanguage, IntoPasses, Printable, code, diff, passes};
use crate::{
    analysis::{diff::Stat, history::History},
    base::{Error, Side, Sides},
    model::Module,
    page::{IntoTheme, Theme},
    syntax::{Language, scope::Span, structure::Tag},
};

/// IR that is ready to show. Make one with [`code`], [`diff`] or [`passes`]. Cloning is cheap.
///
/// Building a view never fails. One that cannot be shown displays its error instead, and
/// [`check`](Self::check) returns it.
#[derive(Clone)]
#[must_use = "a view shows nothing until it is given to `cprint` or ends a cell"]
pub struct View {
    subject: Subject,
    pub(crate) options: Arc<Options>,
    pub(crate) theme: Option<Arc<Theme>>,
    /// A diff's counts and its caveat, once it has been computed with these options.
    verdict: OnceLock<(Stat, Option<String>)>,
}

#[derive(Clone)]
enum Subject {
    Listing(Arc<Module>),
    Graph(Arc<Module>),
    Dataflow(Arc<Module>),
    /// Each side has the options of the view that it came from.
    Diff(Sides<Arc<Module>>, Sides<Arc<Options>>),
    Passes(Arc<History>),
    /// Each is a listing, with its name.
    Stages(Arc<[(String, View)]>),
    #[cfg_attr(not(feature = "reports"), expect(dead_code))]
    Report(Arc<dyn report::Report>),
    Failed(Error),
}

impl View {
    pub(crate) fn new(language: Option<Language>, text: String) -> Self {
        let is_patch = language.is_none() && patch::is_patch(&text);
        let language = language
            .or(is_patch.then_some(Language::TEXT))
            .unwrap_or_else(|| Language::detect(&text));
        let view = Self::of(Subject::Listing(Module::new(language, text).into()));
        if is_patch { view.with(|options| options.extras.is_patch = true) } else { view }
    }

    pub(crate) fn scoped(
        language: Language,
        text: String,
        spans: Vec<Span>,
        tags: Vec<Tag>,
    ) -> Self {
        Self::of(Subject::Listing(Module::new(language, text).printed(spans, tags).into()))
    }

    pub(crate) fn failed(error: Error) -> Self {
        Self::of(Subject::Failed(error))
    }

    fn of(subject: Subject) -> Self {
        Self { subject, options: Arc::default(), theme: None, verdict: OnceLock::new() }
    }

    /// The passes in this text, which is a log.
    pub(crate) fn into_history(self) -> Self {
        if matches!(self.subject, Subject::Passes(_)) {
            return self;
        }
        let history = self
            .module()
            .and_then(|log| History::of_log(&log.language, log.source.clone(), &|_| {}));
        Self { subject: Self::of_history(history).subject, ..self }
    }

    pub(crate) fn of_history(history: Result<History, Error>) -> Self {
        history.map_or_else(Self::failed, |history| Self::of(Subject::Passes(history.into())))
    }

    fn comparing(old: Self, new: Self) -> Self {
        let views = Sides { old, new };
        let module =
            |side: Side| views[side].options.check(Kind::Side).and(views[side].module().cloned());
        let mut modules = match (module(Side::Old), module(Side::New)) {
            (Ok(old), Ok(new)) => Sides { old, new },
            (Err(error), _) | (_, Err(error)) => return Self::failed(error),
        };
        // One side may be too short for its language to be detected.
        let known = if modules.new.language.is_text() { Side::Old } else { Side::New };
        modules[known.other()] =
            modules[known.other()].in_language(&modules[known].language).into();
        let subject = Subject::Diff(modules, Sides::each(|side| views[side].options.clone()));
        Self { theme: views.new.theme.or(views.old.theme), ..Self::of(subject) }
    }

    /// What this is a view of, unless it could not be made.
    #[doc(hidden)]
    pub fn kind(&self) -> Result<Kind, Error> {
        match &self.subject {
            Subject::Listing(_) => Ok(Kind::Listing),
            Subject::Graph(_) => Ok(Kind::Graph),
            Subject::Dataflow(_) => Ok(Kind::Dataflow),
            Subject::Diff(..) => Ok(Kind::Diff),
            Subject::Passes(_) => Ok(Kind::Passes),
            Subject::Stages(_) => Ok(Kind::Stages),
            Subject::Report(report) => Ok(report.kind()),
            Subject::Failed(error) => Err(error.clone()),
        }
    }

    fn wrong_kind(&self, wanted: &'static str) -> Error {
        self.kind().map_or_else(
            |error| error,
            |kind| Error::WrongView { wanted, found: &kind.place()["on ".len()..] },
        )
    }

    /// The IR that this is a view of.
    pub(crate) fn module(&self) -> Result<&Arc<Module>, Error> {
        match &self.subject {
            Subject::Listing(module) | Subject::Graph(module) | Subject::Dataflow(module) => {
                Ok(module)
            }
            _ => Err(self.wrong_kind("IR")),
        }
    }

    /// The same for a view that may have no options, since they would have no effect in this `place`.
    fn bare_module(&self, place: &'static str) -> Result<&Arc<Module>, Error> {
        self.options.refuse(place, &|_| true).and(self.module())
    }

    /// The control-flow graph of the function that [`function`](Self::function) picks, or of the
    /// only one. It is a picture in HTML and a list of blocks in a terminal, and has the formats
    /// [`Svg`](crate::Format::Svg) and [`Dot`](crate::Format::Dot) too.
    ///
    /// ```
    /// let ir = "define void @spin() {\n  br label %1\n1:\n  br label %1\n}";
    /// let dot = irview::code("llvm", ir).cfg().render(irview::Format::Dot);
    /// assert!(dot.contains(r#""1" -> "1""#));
    /// ```
    pub fn cfg(self) -> Self {
        self.drawn_as(Subject::Graph)
    }

    /// The operations of one function, with an edge from each value to its uses. Fusions and regions
    /// are boxes. It has the formats of [`cfg`](Self::cfg), and takes `main` or the entry if no
    /// function is picked.
    ///
    /// ```
    /// let ir = "define i32 @f(i32 %x) {\n  %y = mul i32 %x, 2\n  ret i32 %y\n}";
    /// let dot = irview::code("llvm", ir).dataflow().render(irview::Format::Dot);
    /// assert!(dot.contains(r#""%x" -> "%y" [label="i32"]"#));
    /// ```
    pub fn dataflow(self) -> Self {
        self.drawn_as(Subject::Dataflow)
    }

    fn drawn_as(self, graph: fn(Arc<Module>) -> Subject) -> Self {
        let subject = self.module().cloned().map_or_else(Subject::Failed, graph);
        Self { subject, verdict: OnceLock::new(), ..self }
    }

    /// Chooses the theme: a name such as `"dark"` or `"monokai"`, a file, or a [`Theme`].
    pub fn theme(mut self, theme: impl IntoTheme) -> Self {
        match (theme.into_theme(), &self.subject) {
            (Ok(theme), _) => self.theme = Some(theme.into()),
            (Err(_), Subject::Failed(_)) => {}
            (Err(error), _) => self.subject = Subject::Failed(error),
        }
        self
    }

    /// The language, as given or detected.
    pub fn language(&self) -> &Language {
        static TEXT: Language = Language::TEXT;
        match &self.subject {
            Subject::Listing(module) | Subject::Graph(module) | Subject::Dataflow(module) => {
                &module.language
            }
            Subject::Diff(modules, _) => &modules.new.language,
            Subject::Passes(history) => &history.language,
            Subject::Stages(_) | Subject::Report(_) | Subject::Failed(_) => &TEXT,
        }
    }

    /// Takes note of what the compiler that wrote this IR was given on its standard input.
    #[cfg(feature = "cells")]
    pub(crate) fn compiled_from(self, input: Option<Arc<Module>>) -> Self {
        let Subject::Listing(module) = &self.subject else { return self };
        let mut module = module.in_language(&module.language);
        module.input = input;
        Self { subject: Subject::Listing(module.into()), ..self }
    }

    pub(crate) fn with(mut self, change: impl FnOnce(&mut Options)) -> Self {
        change(Arc::make_mut(&mut self.options));
        Self { verdict: OnceLock::new(), ..self }
    }
}
