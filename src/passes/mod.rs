//! What each pass of a compiler changed.
//!
//! [`log`] cuts a log into dumps. [`tracker`] follows each function and module through them, and
//! so finds the two texts to compare for each pass: that is a [`History`]. It holds ranges of the
//! log and no diffs, which a [`Report`] computes as its options require.

mod caveats;
mod ending;
mod identity;
mod log;
mod loops;
mod marked_up;
mod report;
mod tracker;

use std::{fmt::Display, ops::Range, sync::Arc};

#[cfg(feature = "cells")]
pub use self::log::is_pass_banner;
pub(crate) use self::report::Report;
use crate::{
    Error, Language, Printable, Stat, View,
    diff::{Comparison, Rules, Section, check_size, match_functions},
    listing::Part,
    structure::Function,
    view::Code,
};

/// One run of one pass.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Its place among all the runs, from 1.
    pub index: usize,
    /// The pass, as the log names it.
    pub pass: String,
    /// The function, loop or module that it ran on.
    pub unit: String,
    /// What it changed. The first dump of a unit counts as added.
    pub stat: Stat,
}

/// What [`passes`](crate::passes) takes: a log, as a string or a [`View`], or a list of pairs of
/// a name and IR.
pub trait IntoPasses {
    /// The view of the passes.
    fn into_passes(self) -> View;
}

macro_rules! from_log {
    ($($log:ty),*) => {$(
        impl IntoPasses for $log {
            fn into_passes(self) -> View {
                View::of_history(self.to_view().code().and_then(|code| History::of_log(&code.text, &|_| {})))
            }
        }
    )*};
}

from_log!(&str, String, &String, View, &View);

impl<N: Display, P: Printable> IntoPasses for &[(N, P)] {
    fn into_passes(self) -> View {
        View::of_history(History::of_pairs(
            self.iter().map(|(name, ir)| (name.to_string(), ir.to_view())).collect(),
        ))
    }
}

macro_rules! from_pairs {
    ($($pairs:ty $(, const $length:ident)?;)*) => {$(
        impl<N: Display, P: Printable $(, const $length: usize)?> IntoPasses for $pairs {
            fn into_passes(self) -> View {
                self[..].into_passes()
            }
        }
    )*};
}

from_pairs! { Vec<(N, P)>; &Vec<(N, P)>; [(N, P); L], const L; &[(N, P); L], const L; }

pub(crate) struct History {
    /// That of the first dump.
    pub language: Language,
    log: Arc<String>,
    /// The text before the first dump.
    preamble: Range<usize>,
    runs: Vec<Run>,
    /// If the log seems to be cut off, where.
    pub ending: Option<String>,
}

#[derive(Default)]
struct Run {
    pass: String,
    unit: String,
    /// The functions that it ran on, as far as the log says.
    functions: Vec<Arc<str>>,
    changes: Vec<Change>,
    /// What a reader should know about the changes.
    caveat: Option<&'static str>,
    /// The other text that follows it in the log.
    other: Vec<Range<usize>>,
}

/// Two states of a unit.
struct Change {
    unit: Unit,
    old: Excerpt,
    new: Excerpt,
    rules: Rules,
    /// Under the default options.
    stat: Stat,
    /// It shows again, in the whole function, what loop passes have been counted for.
    is_summary: bool,
}

#[derive(Clone)]
enum Unit {
    Function(Arc<str>),
    /// What a module has outside its functions.
    Outside,
    /// A whole text, whose functions are still to be matched.
    Text,
}

/// Some lines of the log, or of a text made from it.
#[derive(Clone)]
struct Excerpt {
    code: Code,
    parts: Vec<Part>,
}

impl Excerpt {
    fn whole(code: Code) -> Self {
        Self { parts: vec![Part::whole(&code)], code }
    }

    fn of_text(text: String, language: &Language) -> Self {
        Self::whole(Code { text: text.into(), spans: None, language: language.clone() })
    }

    fn nothing(&self) -> Self {
        Self { code: self.code.clone(), parts: Vec::new() }
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().map(|part| &self.code.text[part.bytes.clone()])
    }

    fn is_identical(&self, other: &Self) -> bool {
        self.texts().eq(other.texts())
    }
}

impl Change {
    fn new(unit: Unit, old: Excerpt, new: Excerpt, rules: Rules) -> Self {
        let change = Self {
            unit,
            old,
            new,
            rules: Rules { dedents: true, ..rules },
            stat: Stat::default(),
            is_summary: false,
        };
        Self { stat: change.compare(Rules::default(), &|_| true).stat(), ..change }
    }

    /// Compares under the options in `rules`. In a whole text, only the functions that `are_picked`.
    fn compare(&self, rules: Rules, is_picked: &dyn Fn(&str) -> bool) -> Comparison<'_> {
        let codes = [&self.old.code, &self.new.code];
        let section =
            |name| vec![Section { name, parts: [self.old.parts.clone(), self.new.parts.clone()] }];
        let sections = match &self.unit {
            Unit::Function(name) => section(Some(name)),
            Unit::Outside => section(None),
            Unit::Text => {
                let all = codes.map(Code::functions);
                let pick = |all: &Vec<_>| {
                    all.iter().filter(|f: &&Function| is_picked(f.name)).cloned().collect()
                };
                let picked = rules.is_picking.then(|| all.each_ref().map(pick));
                match_functions(codes, &all, picked.as_ref())
            }
        };
        let Rules { is_exact, hides_debug, demangles, is_picking, .. } = rules;
        Comparison::new(
            codes,
            &sections,
            Rules { is_exact, hides_debug, demangles, is_picking, ..self.rules },
        )
    }

    fn is_first_dump(&self) -> bool {
        !self.rules.is_headless && self.old.texts().all(str::is_empty)
    }
}

impl History {
    /// `progress` is told how many bytes have been read.
    pub fn of_log(log: &Arc<String>, progress: &dyn Fn(usize)) -> Result<Self, Error> {
        let log = &log::with_plain_spaces(log);
        let (preamble, dumps) = log::split(log);
        let mut dumps = dumps.peekable();
        let Some(language) = dumps.peek().map(|first| first.language.clone()) else {
            return Err(Error::Unsuitable(
                "there are no pass dumps here; they come from options such as `-print-after-all` and \
                 `--mlir-print-ir-after-all`, and most compilers write them to standard error".into(),
            ));
        };
        let mut tracker = tracker::Tracker::new(log);
        while let Some(dump) = dumps.next() {
            check_size(&log[dump.ir.clone()])?;
            tracker.read(&dump, dumps.peek().is_none());
            progress(dump.other.end);
        }
        let (runs, ending) = tracker.finish();
        Ok(Self { language, log: log.clone(), preamble: 0..preamble, runs, ending })
    }

    fn of_pairs(pairs: Vec<(String, View)>) -> Result<Self, Error> {
        let codes =
            pairs.iter().map(|(_, view)| view.code().cloned()).collect::<Result<Vec<_>, _>>()?;
        codes.iter().try_for_each(|code| check_size(&code.text))?;
        // A text may be too short for its language to be detected.
        let known = codes.iter().map(|code| &code.language).find(|language| !language.is_text());
        let language = known.cloned().unwrap_or(Language::TEXT);
        let mut old = Excerpt::of_text(String::new(), &language);
        let run = |((pass, _), mut code): ((String, View), Code)| {
            if code.language.is_text() {
                code.language = language.clone();
            }
            let functions = code.functions().iter().map(|function| function.name.into()).collect();
            let new = Excerpt::whole(code);
            let change = Change::new(
                Unit::Text,
                std::mem::replace(&mut old, new.clone()),
                new,
                Rules::default(),
            );
            Run { pass, functions, changes: vec![change], ..Run::default() }
        };
        let runs = pairs.into_iter().zip(codes).map(run).collect();
        Ok(Self { language, log: <_>::default(), preamble: 0..0, runs, ending: None })
    }
}
