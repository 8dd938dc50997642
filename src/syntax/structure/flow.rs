//! What a language says about the branches between blocks.

pub(crate) trait Flow {
    /// The id of the first block, if that may go without a label, given the function's header.
    fn entry(&self, _header: &str) -> Option<String> {
        None
    }

    /// Whether a line before the first label is no code, and so starts no block.
    fn is_preamble(&self, _line: &str) -> bool {
        false
    }

    /// What a label has before its id.
    fn label_sigil(&self) -> &'static str {
        ""
    }

    /// Whether text before a label, on its line, is a part of the label.
    fn leads_label(&self, _text: &str) -> bool {
        false
    }

    /// What a line starts, in a language where a block that follows a terminator needs no label.
    fn statement(&self, _code: &str) -> Statement {
        Statement::Continuation
    }

    /// The name of such a block, given that of the one before and the next free number.
    fn unlabelled(&self, _previous: &str, number: u64) -> String {
        number.to_string()
    }

    /// Whether a line, which is no brace, only ends the function.
    fn is_closing(&self, _line: &str) -> bool {
        false
    }

    /// The branches that a block makes. Its lines are trimmed, and have no comments or nested regions.
    fn branches<'a>(&self, header: &str, block: &[&'a str]) -> Vec<Branch<'a>>;
}

#[derive(Clone)]
pub(crate) struct Branch<'a> {
    /// The id of its target, or `None` for the next block.
    pub target: Option<&'a str>,
    /// When it is taken, such as `true` or `unwind`. Empty if always.
    pub label: String,
}

impl<'a> Branch<'a> {
    pub fn to(target: &'a str, label: &str) -> Self {
        Self { target: Some(target), label: label.into() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Statement {
    Terminator,
    Other,
    /// It starts nothing, or that is not known.
    Continuation,
}
