//! What a language states about its text. Each has a [`Structure`] in its folder, built with the
//! helpers here, and the model is made of the answers.
//!
//! The answers come from scanning lines, not from a parse. So they hold for fragments and for
//! newer compilers, and finding one function costs a small part of highlighting the rest.

mod details;
mod facts;
mod flow;
mod functions;
mod lexicon;
mod logs;
mod operations;
mod origins;
mod outline;
mod steps;

pub(crate) use self::{
    details::{DebugNames, Detail, Hiding},
    facts::{Facts, Kind, NameFact, Position, Role, Spelling},
    flow::{Branch, Flow, Statement},
    functions::{Extent, Function, FunctionKind, Functions, bare_name},
    lexicon::{Lexicon, Token, TokenKind},
    logs::{Banner, Event, Form, Level, LogFormat, Verdict, is_build_noise},
    operations::{Operation, annotated_type, first_type},
    origins::{FileFact, OriginFact, SourceFile, Subject},
    outline::{Meaning, Outline, Tag},
    steps::{Action, Step, Steps, Transfer},
};
pub(crate) use crate::base::text::{Table, Text, mix};

/// Every method has a default, for a language that lacks what it asks about.
pub(crate) trait Structure: Sync {
    fn lexicon(&self) -> &Lexicon;

    /// The functions that have a body, in order.
    fn functions(&self, _text: &str) -> Vec<Function> {
        Vec::new()
    }

    /// The place that a line outside functions opens. The line has no indentation.
    fn place<'a>(&self, _line: &'a str) -> Option<PlaceFact<'a>> {
        None
    }

    /// If a line outside functions gives one of them a second name: that name, and the function's.
    fn synonym<'a>(&self, _line: &'a str) -> Option<(&'a str, &'a str)> {
        None
    }

    /// If a line defines an alias that a printer could write out: its name, and what it stands for.
    fn alias<'a>(&self, _line: &'a str) -> Option<(&'a str, &'a str)> {
        None
    }

    /// Whether a printer may leave out this word where it writes an alias out.
    fn is_omissible(&self, _word: &str) -> bool {
        false
    }

    /// Whether a text would mean something else with its `functions` in another order.
    fn depends_on_order(&self, _text: &str, _functions: &[Function]) -> bool {
        false
    }

    /// What a program has that such a text never shows, and so no diff compares.
    fn unshown(&self) -> Option<&'static str> {
        None
    }

    /// Whether a text names some block from outside its function.
    fn has_block_addresses(&self, _text: &str) -> bool {
        false
    }

    /// A line without what the compiler derives from other lines, such as `; preds = %1`.
    fn essence<'a>(&self, line: &'a str) -> &'a str {
        line
    }

    /// Whether [`read`](Self::read) states anything.
    fn has_names(&self) -> bool {
        true
    }

    /// States the facts of a line.
    fn read(&self, _line: &mut Facts) {}

    /// Finds the details in a line that are to be hidden.
    fn hide(&self, _line: &str, _hiding: &mut Hiding) {}

    /// The hashes of the names in a text that nothing but its debug information needs.
    fn debug_names(&self, _text: &str) -> Table {
        Table::default()
    }

    /// What a line says about the source. It has no indentation.
    fn origin<'a>(&self, _line: &'a str) -> Option<OriginFact<'a>> {
        None
    }

    /// The name that a whole line gives to such a fact. This is asked of every line.
    fn origin_name(&self, line: &str) -> Option<u64> {
        let Subject::Name(name) = self.origin(line.trimmed())?.of else { return None };
        Some(name)
    }

    /// The statements on a line, which has no indentation or comment.
    fn statements<'a>(&self, code: &'a str) -> Vec<&'a str> {
        vec![code]
    }

    /// Whether a line, which has no indentation, goes on with the instruction above it.
    fn continues(&self, _code: &str) -> bool {
        false
    }

    /// What a line of a function does, if it starts an instruction. It has no indentation or comment.
    fn operation<'a>(&self, code: &'a str) -> Option<Operation<'a>> {
        self.is_code(code).then(|| Operation::first_in(self.lexicon(), code))
    }

    /// The type of a value, if the `line` that defines or declares its `name` tells. The name may also
    /// be the brace that closes an operation's last region.
    fn type_of<'a>(&self, line: &'a str, name: &'a str) -> Option<&'a str> {
        annotated_type(line, name)
    }

    /// Whether the language has physical registers, which [`read`](Self::read) can be asked to ignore.
    fn has_registers(&self) -> bool {
        false
    }

    /// Whether a line of a function does anything, unlike a label, a directive or a comment.
    fn is_code(&self, line: &str) -> bool {
        let first = line.until(" \t");
        !(first == "@"
            || first.is_empty()
            || first.ends_with(':')
            || line.ends_with(':')
            || first.starts_with_any(&[".", "{", "}", ")", "]", "#", ";", "//"]))
    }

    /// How a function's blocks are linked, if the language has a control-flow graph.
    fn flow(&self) -> Option<&dyn Flow> {
        None
    }

    /// The same for a language whose code runs on from line to line.
    fn steps(&self) -> Option<&dyn Steps> {
        None
    }

    /// The format of the compiler's pass dumps.
    fn log(&self) -> Option<&dyn LogFormat> {
        None
    }
}

/// A language of which only the tokens are known.
impl Structure for Lexicon {
    fn lexicon(&self) -> &Lexicon {
        self
    }

    fn has_names(&self) -> bool {
        self.is_free_form
    }
}

/// Something that can hold functions, or stand beside them: an MLIR module, an assembler's section.
pub(crate) struct PlaceFact<'a> {
    /// What sort of thing it is, such as `gpu.module`.
    pub kind: &'a str,
    /// Empty if it has none.
    pub name: &'a str,
    pub extent: PlaceExtent,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PlaceExtent {
    /// It is only this line.
    Line,
    /// It ends where its braces balance.
    Braces,
    /// It ends where the next place starts.
    UntilNext,
}
