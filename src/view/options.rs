//! The options of a view, and the views that each has an effect on. Each is a method of
//! [`View`](super::View) and, with the `cells` feature, an option of the command and of a cell's header.

use std::{fmt, path::PathBuf, sync::Arc};

use super::marks::{Note, Underline};
use crate::{
    analysis::source::{SourceFiles, Sources},
    base::Error,
    model::{Interval, Reading, SourceLine},
    syntax::structure::Detail,
};

/// What options can be given to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// The text of some IR.
    Listing,
    /// A control-flow graph.
    Graph,
    /// A graph of values and their uses.
    Dataflow,
    /// What changed between two texts.
    Diff,
    /// What each pass changed.
    Passes,
    /// One side of a diff.
    Side,
    /// Optimisation remarks, on their source.
    Remarks,
    /// The passes behind each line.
    Blame,
    /// The counts of a diff.
    Summary,
    /// The counts after each pass.
    PassSummary,
    /// Several listings of one program.
    Stages,
}

impl Kind {
    pub(crate) fn place(self) -> &'static str {
        match self {
            Self::Listing => "on a listing",
            Self::Graph => "on a graph",
            Self::Dataflow => "on dataflow",
            Self::Diff => "on a diff",
            Self::Passes => "on a view of passes",
            Self::Side => "on one side of a diff",
            Self::Remarks => "on a view of remarks",
            Self::Blame => "on blame",
            Self::Summary => "on a summary",
            Self::PassSummary => "on a summary of passes",
            Self::Stages => "on a view of stages",
        }
    }
}

/// What a view is given beside its options.
#[derive(Clone, Default)]
pub(crate) struct Extras {
    pub files: Option<Arc<dyn SourceFiles>>,
    /// In the order of their lines. Unlike the user's own, they need not be shown.
    pub notes: Arc<[Note]>,
    /// What must be said above the view.
    pub notices: Vec<String>,
    /// Its name, if it stands beside other stages of its program.
    pub stage: Option<String>,
    /// Whether the text is a unified diff.
    pub is_patch: bool,
    /// Whether debug information and long constants are hidden.
    pub is_abridged: bool,
}

impl PartialEq for Extras {
    fn eq(&self, other: &Self) -> bool {
        (&self.notes, &self.notices, self.is_patch, self.is_abridged)
            == (&other.notes, &other.notices, other.is_patch, other.is_abridged)
    }
}

impl fmt::Debug for Extras {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Extras").finish_non_exhaustive()
    }
}

/// Declares the options, whose doc comments are their help.
macro_rules! options {
    ($($heading:literal { $($(#[doc = $help:literal])* $name:literal for [$($kind:ident)*] ($($arg:tt)*) $field:ident: $type:ty,)* })*) => {
        #[derive(Clone, Debug, Default, PartialEq)]
        #[cfg_attr(feature = "cells", derive(clap::Args))]
        pub(crate) struct Options {
            #[cfg_attr(feature = "cells", arg(skip))]
            pub extras: Extras,
            $($(
            $(#[doc = $help])*
            #[cfg_attr(feature = "cells", arg(long = $name, help_heading = $heading, $($arg)*))]
            pub $field: $type,
        )*)*}

        impl Options {
            /// The name of each option, and what it has an effect on.
            pub const ALL: &[(&str, &[Kind])] = &[$($(($name, &[$(Kind::$kind),*]),)*)*];

            /// The names of those that are set.
            pub fn given(&self) -> Vec<&'static str> {
                let (none, mut given) = (Self::default(), Vec::new());
                $($(given.extend((self.$field != none.$field).then_some($name));)*)*
                given
            }

            /// These options, without the `unwanted` ones.
            #[cfg(feature = "cells")]
            pub fn without(mut self, unwanted: &dyn Fn(&str) -> bool) -> Self {
                $($(if unwanted($name) {
                    self.$field = Default::default();
                })*)*
                self
            }
        }
    };
}

options! {
    "What to show" {
        /// Only this function: its raw or demangled name, or a part of one. May be repeated
        "function" for [Listing Graph Dataflow Diff Passes Side Remarks Blame Summary PassSummary] (short, value_name = "NAME") functions: Vec<String>,
        /// Only these lines, counted from 1: A:B, A:, :B or A
        "lines" for [Listing Diff Side] (value_name = "A:B") lines: Option<Interval>,
        /// Only the instructions that came from this line of source, inlined ones included
        "source-line" for [Listing] (value_name = "FILE:LINE") source_line: Option<SourceLine>,
        /// Only what is near this value
        "around" for [Dataflow] (value_name = "VALUE") around: Option<String>,
        /// Leave out the blocks that only panic or unwind
        "fold-unwind" for [Graph] () fold_unwind: bool,
        /// List the functions, with their sizes
        "outline" for [Listing] () outline: bool,
        /// In a notebook, do not fold a long module's functions
        "unfold" for [Listing] () unfold: bool,
        /// Show symbols demangled
        "demangle" for [Listing Graph Dataflow Diff Passes Side Blame Summary] () demangle: bool,
        /// Hide debug information
        "no-debug" for [Listing Graph Dataflow Diff Passes Side Blame Summary] () no_debug: bool,
        /// Hide all metadata, attributes, directives, unused labels and long constants
        "simplify" for [Listing Graph Dataflow Diff Passes Side Blame Summary] () simplify: bool,
        /// Show the input's line numbers
        "number" for [Listing Graph Diff Passes] (short) number: bool,
        /// Only this many lines around each mark or change, or edges around a value
        "context" for [Listing Dataflow Diff Passes] (value_name = "LINES") context: Option<usize>,
        /// A title to go above
        "title" for [Listing Graph Dataflow Diff Passes Remarks Blame Summary PassSummary Stages] (allow_hyphen_values = true) title: Option<String>,
    }
    "Source" {
        /// Put each line of source above the instructions that came from it
        "source" for [Listing Graph Diff] () source: bool,
        /// Read source files under this folder too. May be repeated
        "source-root" for [Listing Graph Diff Remarks] (value_name = "DIR") source_roots: Vec<PathBuf>,
        /// Only what was missed, with the notes that say why
        "missed" for [Remarks] () missed: bool,
    }
    "Marks" {
        /// Highlight lines, as in 3,7:9
        "highlight" for [Listing Graph Diff Passes] (value_name = "LINES", value_delimiter = ',') highlights: Vec<Interval>,
        /// Underline some text, such as %x, or a span: LINE:FIRST-LAST, in columns from 1
        "underline" for [Listing Graph Diff Passes] (value_name = "WHAT") underlines: Vec<Underline>,
        /// Attach a note to a line
        "note" for [Listing Graph Diff Passes] (value_name = "LINE:TEXT") notes: Vec<Note>,
    }
    "Diffs" {
        /// Compare the text, so that renumbering is a change
        "exact" for [Diff Passes] () exact: bool,
        /// In assembly, ignore the choice of registers and offsets on the stack
        "ignore-registers" for [Diff Summary] () ignore_registers: bool,
        /// Put the old and the new side by side, or with --source, the source and the IR
        "side-by-side" for [Listing Diff Passes] (short = 'y') side_by_side: bool,
        /// The columns for both sides, outside HTML [default: the terminal's, or 160]
        "width" for [Listing Diff Passes] (value_name = "COLUMNS") width: Option<u16>,
    }
    "Passes" {
        /// Only passes whose name has this in it, or the one with this index. May be repeated
        "pass" for [Passes Remarks] (short, value_name = "NAME") passes: Vec<String>,
        /// Only passes that add this text, such as '<4 x i32>'
        "adding" for [Passes] (value_name = "TEXT", allow_hyphen_values = true) adding: Option<String>,
        /// Only passes that take out this text, such as panic_bounds_check
        "removing" for [Passes] (value_name = "TEXT", allow_hyphen_values = true) removing: Option<String>,
        /// Also list the passes that changed nothing
        "all" for [Passes] () all: bool,
    }
}

impl Options {
    #[cfg(feature = "cells")]
    pub const MARKS: [&str; 3] = ["highlight", "underline", "note"];

    pub fn has_effect(option: &str, kind: Kind) -> bool {
        Self::ALL.iter().any(|(name, kinds)| *name == option && kinds.contains(&kind))
    }

    /// Fails if an option would have no effect on this kind of view.
    pub fn check(&self, kind: Kind) -> Result<(), Error> {
        self.refuse(kind.place(), &|option| !Self::has_effect(option, kind))?;
        if self.outline {
            self.refuse("on an outline", &|option| {
                !["function", "lines", "outline", "demangle", "title"].contains(&option)
            })?;
        }
        self.refuse("on a listing without `--source`", &|option| {
            option == "side-by-side" && kind == Kind::Listing && !self.source
        })?;
        self.refuse("without `--source`", &|option| {
            option == "source-root" && kind != Kind::Remarks && !self.source
        })?;
        self.refuse("without `--around`", &|option| {
            option == "context" && kind == Kind::Dataflow && self.around.is_none()
        })?;
        self.refuse("with `--exact`", &|option| option == "ignore-registers" && self.exact)?;
        self.refuse("without `--side-by-side`", &|option| option == "width" && !self.side_by_side)?;
        self.refuse("on a listing with no marks", &|option| {
            option == "context" && kind == Kind::Listing && !self.has_marks()
        })
    }

    /// Fails if an option is set that `is_idle` in this `place`.
    pub fn refuse(&self, place: &'static str, is_idle: &dyn Fn(&str) -> bool) -> Result<(), Error> {
        self.given()
            .into_iter()
            .find(|option| is_idle(option))
            .map_or(Ok(()), |option| Err(Error::UnusedOption { option, place }))
    }

    pub fn has_marks(&self) -> bool {
        !(self.highlights.is_empty()
            && self.underlines.is_empty()
            && self.notes.is_empty()
            && self.extras.notes.is_empty())
    }

    pub fn sources(&self) -> Sources<'_> {
        Sources::new(self.extras.files.as_deref(), &self.source_roots)
    }

    pub fn reading(&self) -> Reading {
        let hides = match self {
            Self { simplify: true, .. } => Detail::Clutter,
            Self { no_debug: true, .. } | Self { source: true, .. } => Detail::Debug,
            _ if self.extras.is_abridged => Detail::Debug,
            _ => Detail::Nothing,
        };
        Reading {
            hides,
            demangles: self.demangle,
            expands_aliases: false,
            ignores_registers: self.ignore_registers,
        }
    }
}
