//! `%%llvm --name before | opt -passes=mem2reg -S`

use std::path::PathBuf;

use clap::{ArgGroup, CommandFactory, Parser, ValueEnum};

use super::{Kind, Tool, ViewOptions};
use crate::{
    base::{
        Error,
        words::{did_you_mean, near_names},
    },
    host::is_language_file,
    page::Theme,
    syntax::Language,
};

/// The first line of an IR cell.
#[derive(Clone, Debug, Parser)]
#[command(name = "%%LANGUAGE", no_binary_name = true, about = None, long_about = None)]
#[command(group = ArgGroup::new("compiled").args(["emit", "is_log"]).multiple(true))]
#[command(override_usage = "%%LANGUAGE [OPTIONS] [| TOOL [ARGUMENTS]]...")]
pub struct Header {
    /// The language of the body.
    #[arg(skip = Language::TEXT)]
    pub(crate) language: Language,

    /// Read this file in place of a body
    #[arg(long, value_name = "PATH")]
    pub(crate) file: Option<PathBuf>,

    /// Keep the result, for a later body of just NAME and for irview::cell("NAME")
    #[arg(long, value_parser = parse_name)]
    pub name: Option<String>,

    /// In a %%rust cell, compile the body with rustc and show this
    #[arg(long, value_name = "KIND")]
    emit: Option<Emit>,

    /// With --emit, optimise
    #[arg(short = 'O', requires = "compiled")]
    optimise: bool,

    /// With --emit, a codegen option for rustc
    #[arg(short = 'C', value_name = "OPTION", requires = "compiled")]
    codegen: Vec<String>,

    /// Show what changed since the result NAME [default: the tools' input, or else the last result]
    #[arg(long, value_name = "NAME", group = "kind")]
    pub(crate) diff: Option<Option<String>>,

    /// Show the control-flow graph
    #[arg(long, group = "kind")]
    cfg: bool,

    /// Show the graph of values and their uses
    #[arg(long, group = "kind")]
    dataflow: bool,

    /// Show what each pass changed. A compiler is given the options for that, and other text is read as a log
    #[arg(long = "passes", group = "kind")]
    is_log: bool,

    /// Show the tool's remarks, or those in the body, on their source
    #[arg(long, group = "kind")]
    on_source: bool,

    /// How to show the result.
    #[command(flatten)]
    pub(crate) view: ViewOptions,

    /// The tools after each `|`, behind rustc if there is `--emit`.
    #[arg(skip)]
    pub tools: Vec<Tool>,
}

/// What rustc can show.
#[derive(Clone, Copy, Debug, ValueEnum)]
enum Emit {
    /// Rust's MIR
    Mir,
    /// LLVM IR
    #[value(alias = "llvm-ir")]
    Llvm,
    /// Assembly
    Asm,
}

fn parse_name(name: &str) -> Result<String, &'static str> {
    if crate::host::session::is_name(name) {
        Ok(name.into())
    } else {
        Err("a name is a letter, then up to 99 letters, digits, `_` and `-`")
    }
}

impl Header {
    /// The header line of `cell` without its `%%`, and the body. `None` if it is not an IR cell.
    pub fn split(cell: &str) -> Option<(&str, &str)> {
        let cell = cell.trim_start().strip_prefix("%%")?;
        let (line, body) = cell.split_once('\n').unwrap_or((cell, ""));
        Some((line.trim_end_matches('\r'), body))
    }

    /// Parses a header line that has no `%%`. Words are quoted as in a POSIX shell.
    pub fn from_line(line: &str) -> Result<Self, Error> {
        let invalid = |message: &str| Error::InvalidHeader(message.into());
        let parts = split_at_bars(line).into_iter().map(shlex::split).collect::<Option<Vec<_>>>();
        let mut parts =
            parts.ok_or_else(|| invalid("a quote in the header is not closed"))?.into_iter();
        let words = parts.next().unwrap_or_default();
        let (name, options) =
            words.split_first().ok_or_else(|| invalid("name a language, as in `%%llvm`"))?;

        let mut header = Self::try_parse_from(options)
            .map_err(|error| invalid(error.to_string().trim_start_matches("error: ").trim_end()))?;
        header.language = language(name)?;
        header
            .view
            .lang
            .as_deref()
            .filter(|name| !is_language_file(name))
            .map(language)
            .transpose()?;
        // Rust has no log of its own to be read.
        if header.is_log && header.language.name() == "rust" && parts.len() == 0 {
            header.emit.get_or_insert(Emit::Llvm);
        }
        if (header.optimise || !header.codegen.is_empty()) && header.emit.is_none() {
            return Err(invalid("-O and -C are for rustc; give a tool its own options after `|`"));
        } else if header.emit.is_some() && header.language.name() != "rust" {
            return Err(invalid(
                "--emit is for `%%rust`; for other languages, add a tool after `|`",
            ));
        }
        header.tools.extend(header.emit.map(|emit| header.rustc(emit)));
        for words in parts {
            let (program, arguments) =
                words.split_first().ok_or_else(|| invalid("a tool must follow `|`"))?;
            header.tools.push(Tool { program: program.clone(), arguments: arguments.into() });
        }
        Ok(header)
    }

    fn rustc(&self, emit: Emit) -> Tool {
        let emit = match emit {
            Emit::Mir => "--emit=mir=-",
            Emit::Llvm => "--emit=llvm-ir=-",
            Emit::Asm => "--emit=asm=-",
        };
        // Saved notebooks rely on the edition: 2024 rejects a plain `#[no_mangle]`.
        let fixed = [
            "-",
            "--edition=2021",
            "--crate-type=lib",
            "--crate-name=cell",
            "-Ccodegen-units=1",
            emit,
        ];
        let mut arguments = Vec::from(fixed.map(String::from));
        arguments.extend(self.optimise.then(|| "-Copt-level=3".into()));
        let wants_locations =
            self.view.wants_locations() || self.codegen.iter().any(|own| own.starts_with("remark"));
        arguments.extend(wants_locations.then(|| "-Cdebuginfo=1".into()));
        arguments.extend(self.codegen.iter().map(|option| format!("-C{option}")));
        // When it optimises, rustc leaves small functions for their callers to compile.
        if arguments.iter().any(|argument| argument.starts_with("-Copt-level")) {
            arguments.push("-Clink-dead-code".into());
        }
        Tool { program: "rustc".into(), arguments }
    }

    /// The kind of view that the cell's result is shown in.
    pub(super) fn kind(&self) -> Kind {
        match self {
            Self { diff: Some(_), .. } => Kind::Diff,
            Self { cfg: true, .. } => Kind::Graph,
            Self { dataflow: true, .. } => Kind::Dataflow,
            Self { is_log: true, .. } => Kind::Passes,
            Self { on_source: true, .. } => Kind::Remarks,
            _ => Kind::Listing,
        }
    }

    /// Whether the cell shows its whole result, with nothing added.
    pub(crate) fn shows_text_as_it_is(&self) -> bool {
        self.kind() == Kind::Listing && self.view.are_plain()
    }

    /// The words of a cell with this `body` that may name earlier results.
    pub fn names_used(&self, body: &str) -> Vec<String> {
        let files = [&self.view.against, &self.view.remarks].into_iter().flatten();
        let words = files.filter_map(|path| path.to_str()).chain([body.trim()]);
        let words = words.chain(self.diff.iter().flatten().map(String::as_str));
        words.filter(|word| crate::host::session::is_name(word)).map(String::from).collect()
    }

    /// A description of the options.
    pub fn help() -> String {
        Self::command().render_help().to_string()
    }

    /// The words that could come after `earlier`, the whole words so far of a header with no `|`.
    pub fn next_words(earlier: &str) -> Vec<String> {
        let names = || {
            Language::all()
                .chain(Language::installed().into_iter().flatten())
                .map(|language| language.name().to_owned())
                .collect()
        };
        let command = Self::command();
        let long_options =
            || command.get_arguments().filter_map(|option| Some((option.get_long()?, option)));
        match earlier.split_whitespace().next_back() {
            None | Some("--lang" | "-l") => names(),
            Some("--theme" | "-t") => Theme::names(),
            Some(last) => {
                match long_options().find(|(name, _)| last.strip_prefix("--") == Some(name)) {
                    Some((_, option)) if option.get_action().takes_values() => option
                        .get_possible_values()
                        .iter()
                        .map(|value| value.get_name().into())
                        .collect(),
                    _ => long_options().map(|(name, _)| format!("--{name}")).collect(),
                }
            }
        }
    }
}

/// The language with this name. In a header a wrong one is a typo, and no reason to show plain text.
pub fn language(name: &str) -> Result<Language, Error> {
    Language::find(name)?.ok_or_else(|| {
        let known = Header::next_words("");
        let hint = did_you_mean(&near_names(name, &known))
            .unwrap_or_else(|| format!("the known ones are {}", known.join(", ")));
        Error::InvalidHeader(format!("unknown language `{name}`; {hint}"))
    })
}

/// Splits at each `|` that is not quoted or escaped.
fn split_at_bars(line: &str) -> Vec<&str> {
    let (mut quote, mut is_escaped) = (None, false);
    let is_bar = |c| {
        match (std::mem::take(&mut is_escaped), quote, c) {
            (true, ..) => {}
            (_, None, '|') => return true,
            (_, None | Some('"'), '\\') => is_escaped = true,
            (_, None, '"' | '\'') => quote = Some(c),
            _ if quote == Some(c) => quote = None,
            _ => {}
        }
        false
    };
    line.split(is_bar).collect()
}
