//! What a language says about the logs in which its compiler dumps IR between passes.

use super::lines_at;

pub(crate) struct LogFormat {
    /// Reads the line that announces a dump.
    pub banner: fn(&str) -> Option<Banner<'_>>,
    /// Whether a dump is in this language, although another's banner announced it.
    pub claims: fn(&str) -> bool,
    /// How much of the text after a banner is IR. Warnings or a crash report may follow it.
    pub length: fn(&str) -> usize,
    /// Whether a dump of a part of a function, such as a loop, goes on to its end.
    pub is_whole_fragment: fn(&str) -> bool,
    /// If a dump is of a whole module, the module's name.
    pub module: fn(&str) -> Option<&str>,
    /// A dump of a module rewritten to match the dumps of its functions, if they differ in form.
    pub normalise: fn(&str) -> Option<String>,
}

#[derive(Clone, Copy)]
pub(crate) struct Banner<'a> {
    pub event: Event,
    pub pass: &'a str,
    /// What the pass ran on, if the banner says.
    pub unit: Option<&'a str>,
    /// For a loop pass, the function that the loop is in.
    pub owner: Option<&'a str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Event {
    /// The IR before any pass.
    Start,
    Before,
    After,
    /// The pass changed nothing, and there is no dump.
    Unchanged,
    /// The pass deleted its unit. A dump, if there is one, is of the module.
    Deleted,
    /// Only bookkeeping, such as the end of a pass manager.
    Ignored,
}

/// The length of the first lines of `text` that are indented, blank, or ones that `belong`.
pub(crate) fn length_while(text: &str, belongs: impl Fn(&str) -> bool) -> usize {
    let is_foreign = |line: &str| !line.starts_with([' ', '\t', '\r', '\n']) && !belongs(line);
    lines_at(text).find(|(_, line)| is_foreign(line)).map_or(text.len(), |(start, _)| start)
}
