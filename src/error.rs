//! Everything that can go wrong, and the "did you mean" that goes with a misspelt name.

use std::{io, sync::Arc};

/// Why something could not be shown.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No built-in theme has this name.
    #[error("unknown theme `{name}`; {}", theme_hint(near))]
    UnknownTheme {
        /// The name that was asked for.
        name: String,
        /// The closest names that exist.
        near: Vec<String>,
    },
    /// No function has this name, or has it as a part of its name.
    #[error("no function matches `{name}`; {}", function_hint(near, known))]
    UnknownFunction {
        /// The name that was asked for.
        name: String,
        /// The closest names that exist.
        near: Vec<String>,
        /// The names of all the functions, demangled.
        known: Vec<String>,
    },
    /// A line, a column, a name or a pass that was asked for is not there.
    #[error("{0}")]
    OutOfRange(String),
    /// The input does not suit the view, as when a graph is asked of a language that has none.
    #[error("{0}")]
    Unsuitable(String),
    /// A theme, or a style in one, is malformed.
    #[error("invalid theme: {0}")]
    InvalidTheme(String),
    /// A user's grammar or query was rejected by tree-sitter.
    #[error("cannot load language `{language}`: {cause}")]
    InvalidLanguage {
        /// The language's name.
        language: String,
        /// tree-sitter's complaint, with the place in the query.
        cause: String,
    },
    /// Text could not be parsed.
    #[error("line {line}, column {column}: {message}\n{excerpt}")]
    Syntax {
        /// Counted from 1.
        line: usize,
        /// In characters, counted from 1.
        column: usize,
        /// What is wrong there.
        message: String,
        /// The offending line, with a caret under the place.
        excerpt: String,
    },
    /// A tree cannot be printed, as when a variable is out of scope.
    #[error("{0}")]
    InvalidTree(String),
    /// The first line of an IR cell is malformed.
    #[error("{0}")]
    InvalidHeader(String),
    /// No IR cell has kept a result under this name.
    #[error("no cell has kept a result named `{0}`; that takes `--name` on irview's kernel")]
    UnknownResult(String),
    /// JSON is not a notebook that we can read.
    #[error("{0}")]
    InvalidNotebook(&'static str),
    /// The input is not text.
    #[error("{0}")]
    Binary(&'static str),
    /// The input is over [`MAX_INPUT`](crate::MAX_INPUT).
    #[error("the text is larger than the limit of 1 GiB")]
    TooLarge,
    /// The `Display` implementation of the value to show returned an error.
    #[error("the value's `Display` implementation failed")]
    Display,
    /// Reading failed.
    #[error("{0}")]
    Read(Arc<io::Error>),
    /// Writing failed.
    #[error("cannot write the output: {0}")]
    Write(Arc<io::Error>),
    /// Another error, and where it arose.
    #[error("{place}: {cause}")]
    In {
        /// A file name or an environment variable.
        place: String,
        /// What went wrong there.
        cause: Box<Error>,
    },
}

impl Error {
    pub(crate) fn not_a_graph() -> Self {
        Self::Unsuitable("only a control-flow graph can be written as SVG or DOT".into())
    }

    pub(crate) fn read(error: io::Error) -> Self {
        Self::Read(error.into())
    }

    pub(crate) fn write(error: io::Error) -> Self {
        Self::Write(error.into())
    }

    #[cfg(any(feature = "export", all(feature = "accelerate", feature = "serde")))]
    pub(crate) fn json(text: &str, error: &serde_json::Error) -> Self {
        let earlier_lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = earlier_lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = error.to_string();
        Self::syntax(
            text,
            offset,
            message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause),
        )
    }

    #[cfg(any(
        feature = "export",
        feature = "sil",
        all(feature = "accelerate", feature = "serde")
    ))]
    pub(crate) fn syntax(text: &str, offset: usize, message: impl ToString) -> Self {
        use unicode_width::UnicodeWidthStr;

        /// How much of a long line is shown on each side of the place, in bytes.
        const CONTEXT: usize = 160;

        let (before, after) = text.split_at(text.floor_char_boundary(offset));
        let line = before.matches('\n').count() + 1;
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = after.lines().next().unwrap_or_default();
        let shown = |text: &str| crate::render::visible(text).replace('\t', " ");
        let left =
            shown(&before[before.floor_char_boundary(before.len().saturating_sub(CONTEXT))..]);
        let right = shown(&after[..after.floor_char_boundary(CONTEXT)]);
        let excerpt = format!("  {left}{right}\n  {}^", " ".repeat(left.width()));
        Self::Syntax {
            line,
            column: before.chars().count() + 1,
            message: message.to_string(),
            excerpt,
        }
    }

    /// This error, as having arisen in `place`.
    pub fn at(self, place: impl ToString) -> Self {
        Self::In { place: place.to_string(), cause: self.into() }
    }
}

fn theme_hint(near: &[String]) -> String {
    did_you_mean(near).unwrap_or_else(|| {
        "try `light`, `dark`, `ansi`, a Pygments style, or the path of a .json file".into()
    })
}

fn function_hint(near: &[String], known: &[String]) -> String {
    did_you_mean(near).unwrap_or_else(|| match known {
        [] => "no function has a body here".into(),
        _ => format!("there are {}", some_of(known)),
    })
}

/// The first few `names`, and how many more there are.
pub(crate) fn some_of(names: &[impl AsRef<str>]) -> String {
    const FEW: usize = 8;
    let quote = |name: &str| format!("`{}`", &name[..name.floor_char_boundary(120)]);
    let few: Vec<_> = names.iter().take(FEW).map(|name| quote(name.as_ref())).collect();
    match names.len().saturating_sub(FEW) {
        0 => few.join(", "),
        more => format!("{} and {more} more", few.join(", ")),
    }
}

/// A question that offers the `near` names, if there are any.
pub fn did_you_mean(near: &[String]) -> Option<String> {
    (!near.is_empty()).then(|| format!("did you mean `{}`?", near.join("` or `")))
}

/// Up to three of the `known` names that resemble `name`, closest first.
pub fn near_names(name: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Vec<String> {
    let name = name.to_lowercase();
    let likeness = |known: &str| strsim::jaro_winkler(&name, &known.to_lowercase());
    let mut near: Vec<_> = known
        .into_iter()
        .map(|known| (likeness(known.as_ref()), known.as_ref().to_owned()))
        .filter(|(likeness, _)| *likeness > 0.8)
        .collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    near.dedup();
    near.into_iter().take(3).map(|(_, known)| known).collect()
}
