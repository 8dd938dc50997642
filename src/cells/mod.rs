//! The options that choose how IR is shown, and the headers of IR cells. They are parsed here
//! once, for the command and for the kernel.

mod header;

use clap::Args;

pub use self::header::{Emit, Header, Stage};
use crate::{Error, Source, View};
pub use crate::{
    error::{did_you_mean, near_names},
    host::Lines,
    passes::is_pass_banner,
    view::{CommonOptions, DiffOptions, ListingOptions, PassOptions},
};

/// The body of an IR cell that stands for the last result.
pub const PREVIOUS: &str = "_";

/// The options of every command that shows IR, which a cell's header takes too.
#[derive(Args, Clone, Debug, Default)]
pub struct ViewOptions {
    /// The language to show the text as [default: detected]
    #[arg(short, long, value_name = "LANGUAGE")]
    pub lang: Option<String>,

    /// A theme's name, or a theme file [default: $IRVIEW_THEME, or one that suits the output]
    #[arg(short, long)]
    pub theme: Option<String>,

    /// What to show.
    #[command(flatten)]
    pub common: CommonOptions,
}

impl ViewOptions {
    /// Applies the language and the theme to text that is still to be read.
    pub fn prepare<'a>(&self, source: Source<'a>) -> Result<Source<'a>, Error> {
        let source = self.lang.iter().fold(source, Source::language);
        self.theme.iter().try_fold(source, Source::theme)
    }

    /// Applies all but the language to a view.
    pub fn apply(&self, view: View) -> View {
        self.common.apply(self.theme.iter().fold(view, View::theme))
    }
}
