//! The options of a view. Each is a method of [`View`] and, with the `cells` feature, an option
//! of the command and of a cell's header.

use std::{fmt::Display, ops::RangeBounds};

use crate::{
    View,
    listing::{Interval, Note, Underline},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Options {
    pub common: CommonOptions,
    pub listing: ListingOptions,
    pub diff: DiffOptions,
    pub passes: PassOptions,
}

/// Declares a group of options, whose doc comments are their help.
macro_rules! options {
    ($(#[$doc:meta])* $name:ident as $group:ident, $heading:literal {
        $($(#[doc = $help:literal])* #[arg $arg:tt] $field:ident: $type:ty,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq)]
        #[cfg_attr(feature = "cells", derive(clap::Args), command(next_help_heading = $heading))]
        pub struct $name {
            $($(#[doc = $help])* #[cfg_attr(feature = "cells", arg $arg)] pub(crate) $field: $type,)*
        }

        #[cfg(feature = "cells")]
        impl $name {
            /// `view` with these options.
            pub fn apply(&self, view: View) -> View {
                view.with(|options| options.$group = self.clone())
            }

            /// Whether any is set.
            pub fn are_given(&self) -> bool {
                *self != Self::default()
            }
        }
    };
}

options! {
    /// The options of every view.
    CommonOptions as common, "What to show" {
        /// Only this function: its raw or demangled name, or a part of one. May be repeated
        #[arg(short, long = "function", value_name = "NAME")]
        functions: Vec<String>,
        /// Show Rust and C++ symbols demangled
        #[arg(long)]
        demangle: bool,
        /// Hide debug records, metadata and source locations
        #[arg(long)]
        no_debug: bool,
        /// Show the input's line numbers
        #[arg(short, long)]
        number: bool,
        /// Only this many lines around each mark or change
        #[arg(long, value_name = "LINES")]
        context: Option<usize>,
        /// A title to go above
        #[arg(long, allow_hyphen_values = true)]
        title: Option<String>,
    }
}

options! {
    /// The options of a listing.
    ListingOptions as listing, "Listings" {
        /// Only these lines, counted from 1: A:B, A:, :B or A
        #[arg(long, value_name = "A:B")]
        lines: Option<Interval>,
        /// List the functions, with their sizes
        #[arg(long)]
        outline: bool,
        /// In a notebook, do not fold a long module's functions
        #[arg(long)]
        unfold: bool,
        /// Highlight lines, as in 3,7:9
        #[arg(long = "highlight", value_name = "LINES", value_delimiter = ',')]
        highlights: Vec<Interval>,
        /// Underline every use of a value, such as %x, or a span: LINE:FIRST-LAST, in columns from 1
        #[arg(long = "underline", value_name = "WHAT")]
        underlines: Vec<Underline>,
        /// Attach a note to a line
        #[arg(long = "note", value_name = "LINE:TEXT")]
        notes: Vec<Note>,
    }
}

options! {
    /// The options of a diff, and of the diffs in a view of passes.
    DiffOptions as diff, "Diffs" {
        /// Compare the text, so that renumbering is a change
        #[arg(long)]
        exact: bool,
        /// Put the old and the new side by side
        #[arg(short = 'y', long)]
        side_by_side: bool,
        /// The columns for both sides, outside HTML [default: the terminal's, or 160]
        #[arg(long, value_name = "COLUMNS", value_parser = clap::value_parser!(u16))]
        width: Option<u16>,
    }
}

#[cfg(feature = "cells")]
impl DiffOptions {
    /// These options, with `columns` as the width if none was given.
    pub fn or_width(self, columns: Option<u16>) -> Self {
        Self { width: self.width.or(columns), ..self }
    }
}

options! {
    /// The options of a view of passes.
    PassOptions as passes, "Passes" {
        /// Only passes whose name has this in it, or the one with this index. May be repeated
        #[arg(short, long = "pass", value_name = "NAME")]
        passes: Vec<String>,
        /// Only passes that add this text, such as '<4 x i32>'
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        adding: Option<String>,
        /// Also list the passes that changed nothing
        #[arg(long)]
        all: bool,
    }
}

/// # What to show
impl View {
    /// Shows only this function: its raw or demangled name, or a part of one. Call it again to add another.
    ///
    /// ```
    /// let ir = "define void @_Z4spinv() {\n  unreachable\n}\ndefine void @main() {\n  ret void\n}\n";
    /// let view = irview::code("llvm", ir).function("spin").demangle();
    /// assert_eq!(view.to_string(), "define void @\"spin()\"() {\n  unreachable\n}\n");
    /// ```
    pub fn function(self, name: impl Display) -> Self {
        self.with(|options| options.common.functions.push(name.to_string()))
    }

    /// Shows only these lines, counted from 1.
    pub fn lines(self, lines: impl RangeBounds<usize>) -> Self {
        self.with(|options| options.listing.lines = Some(Interval::from_range(lines)))
    }

    /// Shows the input's line numbers. In HTML they are not copied with the text.
    pub fn number(self) -> Self {
        self.with(|options| options.common.number = true)
    }

    /// Lists the functions with their sizes, in place of the text.
    pub fn outline(self) -> Self {
        self.with(|options| options.listing.outline = true)
    }

    /// Keeps a notebook from folding a long module's functions.
    pub fn unfold(self) -> Self {
        self.with(|options| options.listing.unfold = true)
    }

    /// Shows Rust and C++ symbols demangled. In HTML, a tooltip has the symbol.
    pub fn demangle(self) -> Self {
        self.with(|options| options.common.demangle = true)
    }

    /// Hides debug records, metadata and source locations, and says how much that is.
    pub fn no_debug(self) -> Self {
        self.with(|options| options.common.no_debug = true)
    }

    /// Puts a title above.
    pub fn title(self, title: impl Display) -> Self {
        self.with(|options| options.common.title = Some(title.to_string()))
    }
}

/// # Marks
///
/// Lines and columns are the input's, and count from 1.
///
/// ```
/// let view = irview::code("llvm", "%a = add i32 %b, 1\nret i32 %a\n");
/// assert_eq!(
///     view.underline_span(1, 14..=15).note(1, "undefined").to_string(),
///     "%a = add i32 %b, 1\n;            ^^ undefined\nret i32 %a\n",
/// );
/// ```
impl View {
    /// Highlights lines.
    pub fn highlight(self, lines: impl RangeBounds<usize>) -> Self {
        self.with(|options| options.listing.highlights.push(Interval::from_range(lines)))
    }

    /// Underlines every mention of a value, a block or a symbol, such as `%x`.
    pub fn underline(self, name: impl Display) -> Self {
        self.with(|options| options.listing.underlines.push(Underline::Name(name.to_string())))
    }

    /// Underlines some columns of a line.
    pub fn underline_span(self, line: usize, columns: impl RangeBounds<usize>) -> Self {
        let span = Underline::Span { line, columns: Interval::from_range(columns) };
        self.with(|options| options.listing.underlines.push(span))
    }

    /// Attaches a note to a line. It is written as a comment, so a copy is still valid IR.
    pub fn note(self, line: usize, text: impl Display) -> Self {
        self.with(|options| options.listing.notes.push(Note { line, text: text.to_string() }))
    }

    /// Shows only this many lines around each mark, or around each change in a diff.
    pub fn context(self, lines: usize) -> Self {
        self.with(|options| options.common.context = Some(lines))
    }
}

/// # Diffs and passes
impl View {
    /// Compares the text, so that renumbering and reordered functions are changes.
    pub fn exact(self) -> Self {
        self.with(|options| options.diff.exact = true)
    }

    /// Puts the old and the new side by side.
    pub fn side_by_side(self) -> Self {
        self.with(|options| options.diff.side_by_side = true)
    }

    /// Sets the columns for both sides, outside HTML. The default is 160.
    pub fn width(self, columns: u16) -> Self {
        self.with(|options| options.diff.width = Some(columns))
    }

    /// Shows only the passes whose name has this in it, or the one with this index. Call it again to add another.
    pub fn pass(self, name: impl Display) -> Self {
        self.with(|options| options.passes.passes.push(name.to_string()))
    }

    /// Shows only the passes that add this text, such as `<4 x i32>`.
    pub fn adding(self, text: impl Display) -> Self {
        self.with(|options| options.passes.adding = Some(text.to_string()))
    }

    /// Also lists the passes that changed nothing.
    pub fn all(self) -> Self {
        self.with(|options| options.passes.all = true)
    }
}
