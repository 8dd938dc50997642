//! The methods that set a view's options.

use std::{fmt::Display, ops::RangeBounds};

use super::{
    View,
    marks::{Note, Underline},
};
use crate::model::{Interval, SourceLine};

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
        self.with(|options| options.functions.push(name.to_string()))
    }

    /// Shows only these lines, counted from 1.
    pub fn lines(self, lines: impl RangeBounds<usize>) -> Self {
        self.with(|options| options.lines = Some(Interval::from_range(lines)))
    }

    /// Shows only the instructions that came from this line of source, inlined ones included. The
    /// end of the file's path will do.
    pub fn source_line(self, file: impl Display, line: usize) -> Self {
        self.with(|options| options.source_line = Some(SourceLine { file: file.to_string(), line }))
    }

    /// In [`dataflow`](Self::dataflow), shows only what is near this value: two edges away, or as
    /// many as [`context`](Self::context) says.
    pub fn around(self, value: impl Display) -> Self {
        self.with(|options| options.around = Some(value.to_string()))
    }

    /// Shows the input's line numbers. In HTML they are not copied with the text.
    pub fn number(self) -> Self {
        self.with(|options| options.number = true)
    }

    /// Lists the functions with their sizes, in place of the text.
    pub fn outline(self) -> Self {
        self.with(|options| options.outline = true)
    }

    /// Hides debug information and the middle of long constants, for IR that the user did not write out.
    #[doc(hidden)]
    pub fn abridged(self, is_abridged: bool) -> Self {
        self.with(|options| options.extras.is_abridged = is_abridged)
    }

    /// Keeps a notebook from folding a long module's functions.
    pub fn unfold(self) -> Self {
        self.with(|options| options.unfold = true)
    }

    /// Shows symbols demangled. In HTML, a tooltip has the symbol.
    pub fn demangle(self) -> Self {
        self.with(|options| options.demangle = true)
    }

    /// Hides debug information, and says how much that is. What is left is valid, and means the same.
    pub fn no_debug(self) -> Self {
        self.with(|options| options.no_debug = true)
    }

    /// Hides what rarely matters: all metadata, attributes, directives, unused labels and the
    /// middle of long constants.
    pub fn simplify(self) -> Self {
        self.with(|options| options.simplify = true)
    }

    /// Puts a title above.
    pub fn title(self, title: impl Display) -> Self {
        self.with(|options| options.title = Some(title.to_string()))
    }
}

/// # Marks
///
/// Lines and columns are the input's, and count from 1. In a diff they are the new side's, and in
/// a view of passes the log's.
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
        self.with(|options| options.highlights.push(Interval::from_range(lines)))
    }

    /// Underlines some text wherever it is shown: a name such as `%x`, a type, or a part of a demangled name.
    pub fn underline(self, name: impl Display) -> Self {
        self.with(|options| options.underlines.push(Underline::Text(name.to_string())))
    }

    /// Underlines some columns of a line.
    pub fn underline_span(self, line: usize, columns: impl RangeBounds<usize>) -> Self {
        let span = Underline::Span { line, columns: Interval::from_range(columns) };
        self.with(|options| options.underlines.push(span))
    }

    /// Attaches a note to a line. It is written as a comment, so a copy is still valid IR.
    pub fn note(self, line: usize, text: impl Display) -> Self {
        self.with(|options| options.notes.push(Note { line, text: text.to_string() }))
    }

    /// Shows only this many lines around each mark, or around each change in a diff.
    pub fn context(self, lines: usize) -> Self {
        self.with(|options| options.context = Some(lines))
    }
}

/// # Graphs
impl View {
    /// Leaves the blocks that only panic or unwind out of a control-flow graph.
    pub fn fold_unwind(self) -> Self {
        self.with(|options| options.fold_unwind = true)
    }
}

/// # Diffs and passes
impl View {
    /// Compares the text, so that renumbering and reordered functions are changes.
    pub fn exact(self) -> Self {
        self.with(|options| options.exact = true)
    }

    /// Puts the old and the new side by side, or in a listing, the source and the IR.
    pub fn side_by_side(self) -> Self {
        self.with(|options| options.side_by_side = true)
    }

    /// Sets the columns for both sides, outside HTML. The default is 160.
    pub fn width(self, columns: u16) -> Self {
        self.with(|options| options.width = Some(columns))
    }

    /// Shows only the passes whose name has this in it, or the one with this index. Call it again to add another.
    pub fn pass(self, name: impl Display) -> Self {
        self.with(|options| options.passes.push(name.to_string()))
    }

    /// Shows only the passes that add this text, such as `<4 x i32>`.
    pub fn adding(self, text: impl Display) -> Self {
        self.with(|options| options.adding = Some(text.to_string()))
    }

    /// Shows only the passes that take out this text, such as `panic_bounds_check`.
    pub fn removing(self, text: impl Display) -> Self {
        self.with(|options| options.removing = Some(text.to_string()))
    }

    /// In assembly, ignores the choice of registers and offsets on the stack.
    pub fn ignore_registers(self) -> Self {
        self.with(|options| options.ignore_registers = true)
    }

    /// Also lists the passes that changed nothing.
    pub fn all(self) -> Self {
        self.with(|options| options.all = true)
    }
}
