//! The options that choose how IR is shown, as the command and a cell's header spell them.

use std::path::{Path, PathBuf};

use clap::{Arg, Args};

use super::Kind;
use crate::{
    analysis::history::Step,
    base::Error,
    callers::files::{Dumps, Source},
    host::{Folders, is_language_file},
    syntax::Language,
    view::{IntoLanguage, Options, View, code},
};

/// The options of every command that shows IR, which a cell's header takes too.
#[derive(Args, Clone, Debug, Default)]
pub struct ViewOptions {
    /// The language to show the text as, or a .json file that describes one [default: detected]
    #[arg(short, long, value_name = "LANGUAGE")]
    pub lang: Option<String>,

    /// A theme's name, or a theme file [default: $IRVIEW_THEME, or one that suits the output]
    #[arg(short, long)]
    pub theme: Option<String>,

    /// Only count the lines added and removed, as +N -M
    #[arg(long)]
    pub(super) stat: bool,

    /// Only list the passes: index, pass, unit, lines added and lines removed, with tabs between
    #[arg(long)]
    pub(super) list: bool,

    /// Show a table of counts: by function for a diff, and by pass for a log
    #[arg(long)]
    pub summary: bool,

    /// Show each function's last IR, with the passes that made and last changed each line
    #[arg(long)]
    pub(super) blame: bool,

    /// Show the IR after the pass with this index
    #[arg(long, value_name = "INDEX")]
    pub(super) after: Option<usize>,

    /// Show where each function first differs in this other log
    #[arg(long, value_name = "LOG")]
    pub(super) against: Option<PathBuf>,

    /// Show the optimisation remarks in this file at their instructions
    #[arg(long, value_name = "FILE")]
    pub(super) remarks: Option<PathBuf>,

    #[command(flatten)]
    pub(super) options: Options,
}

/// What `--stat` or `--list` shows in place of a view.
pub struct Summary {
    /// Plain text.
    pub view: View,
    /// What the text has no place for, since programs read it. It goes to standard error.
    pub remarks: Vec<String>,
}

/// The options that stand for a view with a summary of it, and the kind that each sums up.
const SUMMARIES: [(&str, Kind); 2] = [("stat", Kind::Diff), ("list", Kind::Passes)];

/// The options that make one view from another, and the kinds that each takes.
const CONVERSIONS: [(&str, &[Kind]); 5] = [
    ("summary", &[Kind::Diff, Kind::Passes]),
    ("blame", &[Kind::Passes]),
    ("after", &[Kind::Passes]),
    ("against", &[Kind::Passes]),
    ("remarks", &[Kind::Listing, Kind::Graph, Kind::Diff]),
];

/// The options that change how a view is drawn, and nothing that a summary says.
const DRAWING: [&str; 8] =
    ["number", "context", "title", "highlight", "underline", "note", "side-by-side", "width"];

impl ViewOptions {
    /// Hides an option from a command's help if it has no effect on that command's kind of view.
    /// It is still parsed, so that it can be refused by name.
    pub fn hide_unless_for(kind: Kind, option: Arg) -> Arg {
        let name = option.get_long().unwrap_or_default();
        let is_idle = Options::ALL
            .iter()
            .chain(&CONVERSIONS)
            .any(|(own, kinds)| *own == name && !kinds.contains(&kind))
            || SUMMARIES.iter().any(|(own, summed)| *own == name && *summed != kind);
        if is_idle { option.hide(true) } else { option }
    }

    /// Whether the text is shown whole, with nothing added.
    pub fn are_plain(&self) -> bool {
        !(self.stat || self.list || self.converts() || self.remarks.is_some())
            && self.options == Options::default()
    }

    /// Whether a diff or a log is turned into another kind of view.
    pub(super) fn converts(&self) -> bool {
        self.summary || self.blame || self.after.is_some() || self.against.is_some()
    }

    /// The files that the options name.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let language = self.lang.clone().filter(|name| is_language_file(name)).map(Into::into);
        [language, self.theme.clone().map(Into::into), self.against.clone(), self.remarks.clone()]
            .into_iter()
            .flatten()
    }

    /// Gives the two sides of a diff these columns, unless `--width` has.
    pub fn fit_to(&mut self, columns: Option<u16>) {
        self.options.width = self.options.width.or(columns.filter(|_| self.options.side_by_side));
    }

    /// Gives a view that these were applied to a `title`, unless it has one or is to be summed up.
    pub fn title_unless_summed(&self, view: View, title: &str) -> View {
        if self.stat || self.options.title.is_some() { view } else { view.title(title) }
    }

    /// Takes `--width`, for a command that has its own use for it.
    pub fn take_width(&mut self) -> Option<u16> {
        self.options.width.take()
    }

    /// The same for `--title`.
    pub fn take_title(&mut self) -> Option<String> {
        self.options.title.take()
    }

    /// Whether the view needs to know where instructions came from.
    pub fn wants_locations(&self) -> bool {
        self.options.source || self.options.source_line.is_some() || self.remarks.is_some()
    }

    /// The language that `--lang` chooses. `read` gives the text of a file.
    pub fn language(
        &self,
        read: &mut dyn FnMut(&Path) -> Result<String, Error>,
    ) -> Result<Option<Language>, Error> {
        Ok(match self.lang.as_deref() {
            Some(path) if is_language_file(path) => {
                Some(Language::from_json(read(path.as_ref())?).map_err(|error| error.at(path))?)
            }
            Some(name) => Language::find(name)?.or_else(|| name.into_language()),
            None => None,
        })
    }

    /// Applies the language and the theme to text that is still to be read.
    pub fn prepare<'a>(&self, source: Source<'a>) -> Result<Source<'a>, Error> {
        let source =
            source.language_if_any(self.language(&mut |path| Source::open(path)?.into_text())?);
        self.theme.iter().try_fold(source, Source::theme)
    }

    /// Applies all but the language to a view that has no options of its own. The files that the
    /// options name are read.
    pub fn apply(&self, view: View) -> View {
        self.apply_with(view, Folders::Usual, &mut |path| match path.is_dir() {
            true => Dumps::open(&[path]).map_or_else(View::failed, Dumps::into_passes),
            false => crate::open(path),
        })
    }

    pub(super) fn apply_with(
        &self,
        view: View,
        folders: Folders,
        read: &mut dyn FnMut(&Path) -> View,
    ) -> View {
        let view = self.theme.iter().fold(view, View::theme).with(|options| {
            let is_patch = options.extras.is_patch;
            *options = self.options.clone();
            options.extras.is_patch = is_patch;
        });
        let view = self.after.into_iter().fold(view.reading_from(folders), View::after);
        let view = self.against.iter().fold(view, |view, path| view.against(read(path)));
        let view = self.remarks.iter().fold(view, |view, path| view.remarks(read(path)));
        let view = if self.blame { view.blame() } else { view };
        if self.summary { view.summary() } else { view }
    }

    /// The summary that the options ask for, if any, of a view that they have been applied to.
    pub fn summary(&self, view: &View) -> Result<Option<Summary>, Error> {
        let kind = view.kind()?;
        for ((option, summed), is_given) in SUMMARIES.into_iter().zip([self.stat, self.list]) {
            if is_given && summed != kind {
                return Err(Error::UnusedOption { option, place: kind.place() });
            }
        }
        let (summary, remarks) = if self.stat {
            self.options.refuse("with `--stat`", &|option| DRAWING.contains(&option))?;
            (format!("{}\n", view.stat()?), Vec::from_iter(view.caveat()?.map(String::from)))
        } else if self.list {
            self.options.refuse("with `--list`", &|option| DRAWING.contains(&option))?;
            let (steps, emptiness) = view.steps_and_emptiness()?;
            let remarks = emptiness.into_iter().chain(view.ending().map(String::from));
            (steps.iter().map(row).collect(), remarks.collect())
        } else {
            return Ok(None);
        };
        Ok(Some(Summary { view: code(Language::TEXT, summary), remarks }))
    }

    /// The share of a cell's options for its tool's log, when the cell has a result too.
    pub(super) fn for_log(&self) -> Self {
        let is_for_result = |option: &str| {
            Options::MARKS.contains(&option) || !Options::has_effect(option, Kind::Passes)
        };
        let is_drawing = |option: &str| self.list && DRAWING.contains(&option);
        let options = self.options.clone().without(&is_for_result).without(&is_drawing);
        Self { stat: false, remarks: None, options, ..self.clone() }
    }

    /// The share for the result: all but those that it has no use for, and the log has.
    pub(super) fn beside_log(&self, kind: Kind) -> Self {
        let (taken, mut options) = (self.for_log().options.given(), self.options.clone());
        while let Err(Error::UnusedOption { option, .. }) = options.check(kind)
            && taken.contains(&option)
        {
            options = options.without(&|other| other == option);
        }
        Self {
            list: false,
            blame: false,
            after: None,
            against: None,
            summary: self.summary && kind == Kind::Diff,
            options,
            ..self.clone()
        }
    }
}

/// Only an unattributed change has suspects, and they take a sixth column.
fn row(Step { index, pass, unit, stat, suspects, .. }: &Step) -> String {
    let [pass, unit, suspects] =
        [pass, unit, &suspects.join(", ")].map(|text| text.replace('\t', " "));
    let tab = if suspects.is_empty() { "" } else { "\t" };
    format!("{index}\t{pass}\t{unit}\t{}\t{}{tab}{suspects}\n", stat.added, stat.removed)
}
