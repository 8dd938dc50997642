//! `%%llvm --name before | opt -passes=mem2reg -S`

use std::path::PathBuf;

use clap::{CommandFactory, Parser, ValueEnum};

use super::{DiffOptions, ListingOptions, PassOptions, ViewOptions};
use crate::{
    Error, Language, Theme, View,
    error::{did_you_mean, near_names},
};

/// The first line of an IR cell.
#[derive(Clone, Debug, Parser)]
#[command(name = "%%LANGUAGE", no_binary_name = true, about = None, long_about = None)]
#[command(override_usage = "%%LANGUAGE [OPTIONS] [| TOOL [ARGUMENTS]]...")]
pub struct Header {
    /// The language of the body.
    #[arg(skip = Language::TEXT)]
    pub language: Language,

    /// Read this file in place of a body
    #[arg(long, value_name = "PATH")]
    pub file: Option<PathBuf>,

    /// Keep the result, for a later body of just NAME and for irview::cell("NAME")
    #[arg(long, value_parser = parse_name)]
    pub name: Option<String>,

    /// In a %%rust cell, compile the body with rustc and show this
    #[arg(long, value_name = "KIND")]
    pub emit: Option<Emit>,

    /// With --emit, optimise
    #[arg(short = 'O', requires = "emit")]
    pub optimise: bool,

    /// With --emit, a codegen option for rustc
    #[arg(short = 'C', value_name = "OPTION", requires = "emit")]
    pub codegen: Vec<String>,

    /// Show what changed since the result NAME [default: the tools' input, or else the last result]
    #[arg(long, value_name = "NAME", group = "kind")]
    pub diff: Option<Option<String>>,

    /// Show the control-flow graph
    #[arg(long, group = "kind")]
    pub cfg: bool,

    /// The text is a log of pass dumps. Dumps on a tool's standard error are shown without this
    #[arg(long = "passes", group = "kind")]
    pub is_log: bool,

    /// How to show the result.
    #[command(flatten)]
    pub view: ViewOptions,

    #[command(flatten)]
    listing: ListingOptions,

    #[command(flatten)]
    diffs: DiffOptions,

    #[command(flatten)]
    passes: PassOptions,

    /// The tools after each `|`.
    #[arg(skip)]
    pub stages: Vec<Stage>,
}

/// What rustc can show.
#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Emit {
    /// Rust's MIR
    Mir,
    /// LLVM IR
    #[value(alias = "llvm-ir")]
    Llvm,
    /// Assembly
    Asm,
}

/// A tool to run, with no shell.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    /// Its name or path.
    pub program: String,
    /// Its arguments, with their quotes removed.
    pub arguments: Vec<String>,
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
        header.view.lang.as_deref().map(language).transpose()?;
        if header.emit.is_some() && header.language.name() != "rust" {
            return Err(invalid(
                "--emit is for `%%rust`; for other languages, add a tool after `|`",
            ));
        }
        if header.listing.are_given() && (header.diff.is_some() || header.cfg || header.is_log) {
            return Err(invalid(
                "--lines, --outline and marks are for a listing, and not for --diff, --cfg or --passes",
            ));
        }
        for words in parts {
            let (program, arguments) =
                words.split_first().ok_or_else(|| invalid("a tool must follow `|`"))?;
            header.stages.push(Stage { program: program.clone(), arguments: arguments.into() });
        }
        Ok(header)
    }

    /// What the cell shows of its `result`. `input` is what its tools were given, if it has any,
    /// and `earlier` finds a result by its name.
    pub fn present(
        &self,
        result: View,
        input: Option<View>,
        earlier: impl Fn(&str) -> Option<View>,
    ) -> View {
        let is_comparable = |old: &View| {
            result.language().is_text() || old.language().name() == result.language().name()
        };
        let view = match &self.diff {
            Some(Some(name)) => crate::diff(
                earlier(name).unwrap_or_else(|| View::failed(Error::UnknownResult(name.clone()))),
                result,
            ),
            Some(None) => match input
                .filter(is_comparable)
                .or_else(|| earlier(super::PREVIOUS).filter(is_comparable))
            {
                Some(old) => crate::diff(old, result),
                None => View::failed(Error::InvalidHeader(format!(
                    "--diff has no earlier {} to compare with; keep some with --name, and give that name",
                    result.language().title()
                ))),
            },
            None if self.is_log => return self.present_log(result),
            None if self.cfg => result.cfg(),
            None => self.listing.apply(result),
        };
        self.view.apply(self.diffs.apply(view))
    }

    /// Whether the cell shows its whole result, with nothing added.
    #[cfg(feature = "export")]
    pub(crate) fn shows_text_as_it_is(&self) -> bool {
        !(self.diff.is_some()
            || self.cfg
            || self.is_log
            || self.listing.are_given()
            || self.view.common.are_given())
    }

    /// What the cell shows of a log of pass dumps.
    pub fn present_log(&self, log: View) -> View {
        self.view.apply(self.diffs.apply(self.passes.apply(crate::passes(log))))
    }

    /// A description of the options.
    pub fn help() -> String {
        Self::command().render_help().to_string()
    }

    /// The words that could come after `earlier`, the whole words so far of a header with no `|`.
    pub fn next_words(earlier: &str) -> Vec<String> {
        let names = || Language::all().map(|language| language.name().to_owned()).collect();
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

/// In a header a wrong language is a typo, and no reason to show plain text.
fn language(name: &str) -> Result<Language, Error> {
    Language::named(name).ok_or_else(|| {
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
