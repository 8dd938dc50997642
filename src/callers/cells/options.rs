//! The options that choose how IR is shown, as the command and a cell's header spell them.

use clap::{Arg, Args};

use super::Kind;
use crate::{
    analysis::history::Step,
    base::Error,
    callers::files::Source,
    syntax::Language,
    view::{Options, View, code},
};

/// The options of every command that shows IR, which a cell's header takes too.
#[derive(Args, Clone, Debug, Default)]
pub struct ViewOptions {
    /// The language to show the text as [default: detected]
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

/// The options that change how a view is drawn, and nothing that a summary says.
const DRAWING: [&str; 8] =
    ["number", "context", "title", "highlight", "underline", "note", "side-by-side", "width"];

impl ViewOptions {
    /// Hides an option from a command's help if it has no effect on that command's kind of view.
    /// It is still parsed, so that it can be refused by name.
    pub fn hide_unless_for(kind: Kind, option: Arg) -> Arg {
        let name = option.get_long().unwrap_or_default();
        let is_idle =
            Options::ALL.iter().any(|(own, kinds)| *own == name && !kinds.contains(&kind))
                || SUMMARIES.iter().any(|(own, summed)| *own == name && *summed != kind);
        if is_idle { option.hide(true) } else { option }
    }

    /// Whether the text is shown whole, with nothing added.
    pub fn are_plain(&self) -> bool {
        !self.stat && !self.list && self.options == Options::default()
    }

    /// Gives the two sides of a diff these columns, unless `--width` has.
    pub fn fit_to(&mut self, columns: Option<u16>) {
        self.options.width = self.options.width.or(columns.filter(|_| self.options.side_by_side));
    }

    /// Takes `--width`, for a command that has its own use for it.
    pub fn take_width(&mut self) -> Option<u16> {
        self.options.width.take()
    }

    /// Applies the language and the theme to text that is still to be read.
    pub fn prepare<'a>(&self, source: Source<'a>) -> Result<Source<'a>, Error> {
        let source = self.lang.iter().fold(source, Source::language);
        self.theme.iter().try_fold(source, Source::theme)
    }

    /// Applies all but the language to a view that has no options of its own.
    pub fn apply(&self, view: View) -> View {
        self.theme.iter().fold(view, View::theme).with(|options| *options = self.options.clone())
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
        Self { stat: false, options, ..self.clone() }
    }

    /// The share for the result: all but those that it has no use for, and the log has.
    pub(super) fn beside_log(&self, kind: Kind) -> Self {
        let (taken, mut options) = (self.for_log().options.given(), self.options.clone());
        while let Err(Error::UnusedOption { option, .. }) = options.check(kind)
            && taken.contains(&option)
        {
            options = options.without(&|other| other == option);
        }
        Self { list: false, options, ..self.clone() }
    }
}

/// Only an unattributed change has suspects, and they take a sixth column.
fn row(Step { index, pass, unit, stat, suspects, .. }: &Step) -> String {
    let [pass, unit, suspects] =
        [pass, unit, &suspects.join(", ")].map(|text| text.replace('\t', " "));
    let tab = if suspects.is_empty() { "" } else { "\t" };
    format!("{index}\t{pass}\t{unit}\t{}\t{}{tab}{suspects}\n", stat.added, stat.removed)
}
