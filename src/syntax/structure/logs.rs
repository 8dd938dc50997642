//! What a language says about the logs in which its compiler dumps IR between passes.

use std::borrow::Cow;

use super::Text;

pub(crate) trait LogFormat: Sync {
    /// Reads the line that announces a dump.
    fn banner<'a>(&self, _line: &'a str) -> Option<Banner<'a>> {
        None
    }

    /// Whether a banner may be indented. Most lines of IR are, so few formats are asked about those.
    fn indents_banners(&self) -> bool {
        false
    }

    /// Whether a dump is in this language, although another's banner announced it.
    fn claims(&self, _dump: &str) -> bool {
        false
    }

    /// What to make of a `line` after a banner, given the dump so far. `depth` is the format's
    /// own, and starts at 0.
    fn judge(&self, line: &str, so_far: &str, depth: &mut isize) -> Verdict;

    fn form<'a>(&self, dump: &'a str) -> Form<'a>;

    /// Whether the last dump of a log goes on to its end, given the one before of the same unit.
    fn is_complete(&self, _dump: &str, _earlier: &str) -> bool {
        true
    }

    /// Whether some other text in a log is the compiler's own report of a crash.
    fn reports_crash(&self, _text: &str) -> bool {
        false
    }

    /// Whether a pass can change nothing outside what it runs on.
    fn isolates_passes(&self) -> bool {
        true
    }

    /// Whether two dumps of a unit differ in a way that something with no dump is known to cause.
    fn shows_unseen_work(&self, _old: &str, _new: &str) -> bool {
        false
    }

    /// For a dump of a loop: the loop alone, without the blocks before and after it.
    fn loop_body<'a>(&self, dump: &'a str) -> &'a str {
        dump
    }

    /// For a dump that is a diff already: the old and the new text of each function.
    fn unmark(&self, _dump: &str) -> Vec<[String; 2]> {
        Vec::new()
    }
}

#[derive(Clone)]
pub(crate) struct Banner<'a> {
    pub event: Event,
    /// Without its options.
    pub pass: Cow<'a, str>,
    /// What the pass ran on, in the banner's words.
    pub unit: &'a str,
    pub level: Level,
    /// The symbols that the banner names.
    pub symbols: Vec<&'a str>,
    /// Whether the banner is of a kind that could be written only for passes that change something.
    pub may_mean_change: bool,
    pub has_failed: bool,
    /// Whether the pass does nothing but run others.
    pub is_adaptor: bool,
    /// If it works in turns with a pass that it runs on functions, how that one's name starts.
    pub runs: Option<&'static str>,
    /// Whether a change to a function makes it change the callers too.
    pub changes_callers: bool,
    /// Whether passes with no dump may have run since the last one.
    pub follows_unseen: bool,
    /// Whether it is the first of another source file, if its dump cannot tell.
    pub starts_input: bool,
    /// How much its dump shows, if the dump itself cannot tell.
    pub form: Option<Form<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Event {
    /// The IR before any pass.
    Start,
    Before,
    After,
    /// The pass changed nothing, and there is no dump.
    Unchanged,
    /// The pass ran, and the log does not say what it did.
    Filtered,
    /// The pass deleted its unit. A dump, if there is one, is of the module.
    Deleted,
    /// Only bookkeeping, such as the end of a pass manager.
    Ignored,
}

/// What a pass runs on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Level {
    /// Whatever its dump shows.
    Dumped,
    Module,
    /// Something of this kind and name inside the module that its dump shows.
    Nested,
    /// Some functions that call each other. The pass may remove others.
    Group,
    Function,
    Loop,
}

/// How much a dump shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form<'a> {
    /// A whole module, with what tells it from others.
    Module(&'a str),
    /// One of the language's places, which may lie in another.
    Place,
    Functions,
    /// Some blocks of a function.
    Loop,
    /// A diff.
    MarkedUp,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Ir,
    /// Other output, after which the dump may go on.
    Noise,
    /// The dump is over.
    End,
}

impl<'a> Banner<'a> {
    pub fn new(event: Event, pass: impl Into<Cow<'a, str>>) -> Self {
        Self {
            event,
            pass: pass.into(),
            unit: "",
            level: Level::Dumped,
            symbols: Vec::new(),
            may_mean_change: false,
            has_failed: false,
            is_adaptor: false,
            runs: None,
            changes_callers: false,
            follows_unseen: false,
            starts_input: false,
            form: None,
        }
    }
}

/// Whether a line is from a build tool, whose output can land in the middle of a dump.
pub(crate) fn is_build_noise(line: &str) -> bool {
    match line.as_bytes() {
        // Cargo aligns its verbs: `   Compiling`.
        [b' ', _, _, _, _, _, _, _, _, b'a'..=b'z', b'a'..=b'z', b'a'..=b'z', b' ', ..] => {
            let verb = line.as_bytes()[..12].trim_ascii_start();
            verb[0].is_ascii_uppercase() && verb[1..].iter().all(u8::is_ascii_lowercase)
        }
        [b'[', ..] => true,
        [b' ' | b'\t', ..] => false,
        _ => line.starts_with_any(&["make", "ninja:", "warning:"]) || line.has(": warning: "),
    }
}
