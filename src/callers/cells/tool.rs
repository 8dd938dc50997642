//! The programs that a cell sends its text through.

use crate::{
    analysis::history::is_banner,
    base::{Error, words::near_names},
};

/// A program to run, with no shell.
#[derive(Clone, Debug, PartialEq)]
pub struct Tool {
    /// Its name or path.
    pub program: String,
    /// Its arguments, with their quotes removed.
    pub arguments: Vec<String>,
}

/// What a tool wrote, whether or not it got to its end.
#[derive(Debug, Default)]
pub struct Ran {
    /// Its standard output.
    pub output: Vec<u8>,
    /// Its standard error, from the first line that [starts a log](Tool::starts_log).
    pub log: Vec<u8>,
    /// What else it wrote to standard error, which the host has shown.
    pub diagnostics: String,
    /// Why it did not succeed.
    pub failure: Option<Error>,
}

impl Tool {
    /// Whether a line of standard error announces the dump of a pass.
    pub fn starts_log(line: &str) -> bool {
        is_banner(line)
    }

    /// The error for a tool that is not among the `installed` programs.
    pub fn not_found(&self, mut installed: Vec<String>) -> Error {
        installed.sort();
        installed.dedup();
        let versioned: Vec<_> =
            installed.iter().filter(|name| self.version_in(name).is_some()).cloned().collect();
        let near =
            if versioned.is_empty() { near_names(&self.program, &installed) } else { versioned };
        Error::UnknownTool { name: self.program.clone(), near }
    }

    /// Debian installs LLVM's tools under names such as `opt-19`.
    pub(super) fn version_in(&self, name: &str) -> Option<u32> {
        name.strip_prefix(&self.program)?.strip_prefix('-')?.parse().ok()
    }

    /// The error for a tool that did this, such as `failed`.
    pub fn error(&self, problem: impl ToString) -> Error {
        Error::Tool { name: self.program.clone(), problem: problem.to_string() }
    }
}
