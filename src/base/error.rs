//! Everything that can go wrong.

use std::{io, sync::Arc};

use super::words::{counted, did_you_mean, some_of};

/// Why something could not be shown.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No built-in theme has this name.
    #[error("unknown theme `{name}`; {}", hint(near, &[], THEME_HINT))]
    UnknownTheme {
        /// The name that was asked for.
        name: String,
        /// The closest names that exist.
        near: Vec<String>,
    },
    /// No function has this name, or has it as a part of its name.
    #[error("no function matches `{name}`; {}", hint(near, known, "no function has a body here"))]
    UnknownFunction {
        /// The name that was asked for.
        name: String,
        /// The closest names that exist.
        near: Vec<String>,
        /// The names of all the functions, demangled.
        known: Vec<String>,
    },
    /// No pass has this in its name.
    #[error("no pass matches `{name}`; {}", hint(near, known, ""))]
    UnknownPass {
        /// The name or index that was asked for.
        name: String,
        /// The closest names that exist.
        near: Vec<String>,
        /// The names of all the passes.
        known: Vec<String>,
    },
    /// An option has no effect on this view.
    #[error("`--{option}` has no effect {place}")]
    UnusedOption {
        /// Its name on the command line, without the dashes.
        option: &'static str,
        /// Where it has none, such as `on a graph`.
        place: &'static str,
    },
    /// One kind of view was needed, and another was given.
    #[error("this takes {wanted}, and not {found}")]
    WrongView {
        /// Such as `a diff`.
        wanted: &'static str,
        /// Such as `a listing`.
        found: &'static str,
    },
    /// SVG or DOT was asked of a view that is not a graph.
    #[error("only a graph can be written as SVG or DOT")]
    NotAGraph,
    /// A range of lines or columns does not start at one that exists.
    #[error("{}", range_problem(unit, *first, *last, *count))]
    InvalidRange {
        /// `line` or `column`.
        unit: &'static str,
        /// Counted from 1.
        first: usize,
        /// The last that was asked for.
        last: usize,
        /// How many there are.
        count: usize,
    },
    /// The lines that were asked for lie outside the functions that were.
    #[error("none of those lines is in the function; they count from the start of the input")]
    LinesOutsideFunction,
    /// The IR does not say where it came from.
    #[error(
        "there are no source locations here; they come from `-g`, rustc's `-C debuginfo=1` or \
         `-Z mir-include-spans`, `--mlir-print-debuginfo`, and the like"
    )]
    NoLocations,
    /// The text has no optimisation remarks.
    #[error(
        "there are no remarks here; they come from clang's `-fsave-optimization-record` or `-Rpass`, \
         rustc's `-C remark` and GCC's `-fopt-info`"
    )]
    NoRemarks,
    /// The log has only diffs or loops, as far as it was asked about.
    #[error("the log has no dump of a whole function for this; `-print-after-all` gives them")]
    NoWholeDumps,
    /// JSON was asked of a view that is not a summary.
    #[error("only a summary can be written as JSON")]
    NotASummary,
    /// No instruction came from this line of source.
    #[error("no instruction is from {file}:{line}; there are some from {}", some_of(known))]
    UnknownSourceLine {
        /// The file that was asked for.
        file: String,
        /// Its line.
        line: usize,
        /// The files that instructions did come from.
        known: Vec<String>,
    },
    /// The line with this number has a mark, but is not a part of the view.
    #[error("line {0} has a mark but is not shown; lines count from the start of the input")]
    MarkNotShown(usize),
    /// The view does not have this text, which was to be underlined.
    #[error("`{0}` is nowhere to be underlined")]
    NothingToUnderline(String),
    /// The language has no control-flow graph.
    #[error("`{language}` has no control-flow graph; these do: {}", known.join(", "))]
    NoFlow {
        /// The language's name.
        language: String,
        /// The languages that have one.
        known: Vec<String>,
    },
    /// Dataflow was asked of a function in which nothing is known to define a value.
    #[error("dataflow needs values with definitions and uses, and none is known in this function")]
    NoValues,
    /// The function has no value of this name.
    #[error("no value is named `{name}` in this function; {}", hint(near, known, ""))]
    UnknownValue {
        /// The name that was asked for.
        name: String,
        /// The closest names that exist.
        near: Vec<String>,
        /// The names of all the values.
        known: Vec<String>,
    },
    /// A graph was asked of a text with no function.
    #[error("a graph is of a function, and no function has a body here")]
    NoFunction,
    /// A graph was asked of several functions.
    #[error(
        "a graph is of one function; pick one of {} with --function, where `{query}#2` is the second",
        some_of(names)
    )]
    SeveralFunctions {
        /// What picked them, if anything did.
        query: String,
        /// Their names, demangled.
        names: Vec<String>,
    },
    /// A graph with this many blocks or operations is too large for a picture.
    #[error("this graph, of {0} nodes, is too large to draw; it can be written as DOT")]
    GraphTooLarge(usize),
    /// No function was found, because the text was copied with its line numbers.
    #[error("each line starts with its number, which hides the functions; remove the numbers")]
    NumberedLines,
    /// A text has too many lines to be compared.
    #[error("a text to compare can have 5,000,000 lines; pick a function from each side first")]
    TooManyLines,
    /// The text is not a log of pass dumps.
    #[error(
        "there are no pass dumps here; they come from options such as `-print-after-all` and \
         `--mlir-print-ir-after-all`, and most compilers write them to standard error"
    )]
    NoDumps,
    /// No file in a folder is a dump of IR.
    #[error(
        "no file here is a dump of IR; they come from options such as `-ir-dump-directory`, \
         `--mlir-print-ir-tree-dir`, `-Z dump-mir`, `-fdump-tree-all` and `--xla_dump_to`"
    )]
    NoDumpFiles,
    /// Some files are logs of passes, and others are IR with no banner.
    #[error("some of these files are logs of passes, and some are plain IR; give only one kind")]
    MixedDumps,
    /// No tool is installed that turns a binary into text.
    #[error("this is {kind}, which takes `{}` to read, and that is not on the PATH", tools.join("` or `"))]
    NoDisassembler {
        /// Such as `LLVM bitcode`.
        kind: &'static str,
        /// The programs that would do.
        tools: Vec<String>,
    },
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
    /// The body of an IR cell names a result that is not there.
    #[error("no result is named `{name}`; {}", hint(near, &[], "run the cell with that `--name` first, or add a comment if this one word is IR"))]
    UnknownBody {
        /// The body.
        name: String,
        /// The closest names that exist.
        near: Vec<String>,
    },
    /// An IR cell cannot be run as it stands.
    #[error("{0}")]
    InvalidCell(String),
    /// A tool of an IR cell is not installed.
    #[error("`{name}` was not found; {}", hint(near, &[], "it must be on the PATH, which for a cell is the one that Jupyter was started with"))]
    UnknownTool {
        /// The program.
        name: String,
        /// The closest programs that exist.
        near: Vec<String>,
    },
    /// A tool of an IR cell failed, or gave nothing to show.
    #[error("`{name}` {problem}")]
    Tool {
        /// The program.
        name: String,
        /// What it did, such as `failed, with exit status: 1`.
        problem: String,
    },
    /// An IR cell needs a tool, a file or a result that its host does not give.
    #[error("this cell has not been run")]
    NotRun,
    /// The user stopped an IR cell.
    #[error("interrupted")]
    Interrupted,
    /// JSON is not a notebook that we can read.
    #[error("{0}")]
    InvalidNotebook(&'static str),
    /// The input is not text.
    #[error("{0}")]
    Binary(&'static str),
    /// The input is over [`MAX_INPUT`](crate::MAX_INPUT).
    #[error("the text is larger than the limit of 1 GiB")]
    TooLarge,
    /// A log is over [`MAX_LOG`](crate::MAX_LOG).
    #[error("the log is larger than the limit of 4 GiB")]
    LogTooLarge,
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
    pub(crate) fn read(error: io::Error) -> Self {
        Self::Read(error.into())
    }

    pub(crate) fn write(error: io::Error) -> Self {
        Self::Write(error.into())
    }

    #[cfg(any(feature = "language-files", all(feature = "accelerate", feature = "serde")))]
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
        feature = "language-files",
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
        let shown = |text: &str| super::controls::visible(text).replace('\t', " ");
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

const THEME_HINT: &str =
    "try `light`, `dark`, `ansi`, a Pygments style, or the path of a .json file";

/// Offers the `near` names, or else the `known` ones, or else some `advice`.
fn hint(near: &[String], known: &[String], advice: &str) -> String {
    did_you_mean(near).unwrap_or_else(|| match known {
        [] => advice.into(),
        _ => format!("there are {}", some_of(known)),
    })
}

fn range_problem(unit: &str, first: usize, last: usize, count: usize) -> String {
    match first {
        0 => format!("{} are counted from 1", &counted(2, unit)["2 ".len()..]),
        _ if first > last => format!("{unit}s {first} to {last} are in the wrong order"),
        _ => format!("there is no {unit} {first}, but only {}", counted(count, unit)),
    }
}
