//! Divides a function into basic blocks, and finds the branches between them.

use std::{borrow::Cow, ops::Range};

use super::{Function, Lexicon, lines_at, offset_in};

/// The rules by which a language's blocks and branches are found.
pub(crate) struct Flow {
    /// The name of the block that a line opens. The line has no indentation.
    pub label: fn(&str) -> Option<&str>,
    /// The branches that a line makes, with no indentation or comment.
    pub edges: fn(&str) -> Vec<Edge<'_>>,
    /// Given the function's header, the name of a first block that has no label. `None` if
    /// what precedes the first label is not code.
    pub entry: Option<fn(&str) -> String>,
    /// Whether braces hold regions, whose blocks are not the function's.
    pub has_regions: bool,
    /// Whether a line before the first label is no code, and so starts no `entry`.
    pub is_preamble: fn(&str) -> bool,
    /// Given a function's lines, adds the branches that they leave unsaid.
    pub infer: for<'a> fn(&[&'a str], &mut [Block<'a>]),
    /// Whether the function that comes after this text is another form of an earlier one.
    pub precedes_copy: fn(&str) -> bool,
}

pub(crate) struct Edge<'a> {
    pub target: &'a str,
    /// When it is taken, such as `true` or `unwind`. Empty if always.
    pub label: Cow<'a, str>,
}

impl<'a> Edge<'a> {
    pub fn new(target: &'a str, label: impl Into<Cow<'a, str>>) -> Self {
        Self { target, label: label.into() }
    }

    /// Edges to `targets`, with the `labels` in turn, for as long as they last.
    pub fn labelled(targets: impl Iterator<Item = &'a str>, labels: &[&'a str]) -> Vec<Self> {
        let edge = |(i, target)| Self::new(target, labels.get(i).copied().unwrap_or_default());
        targets.enumerate().map(edge).collect()
    }
}

pub(crate) struct Block<'a> {
    pub name: Cow<'a, str>,
    /// Counted from the function's first line. They start with the label, if there is one.
    pub lines: Range<usize>,
    pub has_label: bool,
    pub edges: Vec<Edge<'a>>,
}

impl Flow {
    /// For a language that labels every block and spells out every branch.
    pub const fn new(label: fn(&str) -> Option<&str>, edges: fn(&str) -> Vec<Edge<'_>>) -> Self {
        Self {
            label,
            edges,
            entry: None,
            has_regions: false,
            is_preamble: |_| false,
            infer: |_, _| {},
            precedes_copy: |_| false,
        }
    }

    /// The blocks of a function in `text`, the entry first.
    pub fn blocks<'a>(
        &self,
        lexicon: &Lexicon,
        text: &'a str,
        function: &Function,
    ) -> Vec<Block<'a>> {
        let mut blocks: Vec<Block> = Vec::new();
        let header = offset_in(text, function.header);
        let last = function.lines.len() - usize::from(function.is_complete);
        let mut depth = 0;
        let lines: Vec<_> = lines_at(&text[function.bytes.clone()]).map(|(_, line)| line).collect();
        for (number, line) in lines.iter().enumerate() {
            let code = lexicon.without_comment(line.trim(), &[""]);
            let is_own = !self.has_regions || depth == 1;
            let is_signature = offset_in(text, line) <= header || self.has_regions && depth == 0;
            let is_in_body = depth > 0;
            depth += lexicon.depth_change(code, *b"{}");
            if is_signature || code.is_empty() || number >= last {
                continue;
            }
            let block =
                |name, has_label| Block { name, lines: number..number, has_label, edges: vec![] };
            let label = (self.label)(code).filter(|_| is_own);
            match (label, self.entry) {
                (Some(name), _) => blocks.push(block(name.into(), true)),
                (None, Some(entry))
                    if blocks.is_empty() && is_in_body && !(self.is_preamble)(code) =>
                {
                    blocks.push(block(entry(function.header).into(), false));
                }
                _ => {}
            }
            let is_closing = !self.has_regions && code == "}";
            if let Some(current) = blocks.last_mut().filter(|_| !is_closing) {
                current.lines.end = number + 1;
                if is_own && label.is_none() {
                    current.edges.extend((self.edges)(code));
                }
            }
        }
        // Hand-written IR may give a later block the name that the entry would have had.
        if let [entry, rest @ ..] = &mut blocks[..]
            && !entry.has_label
            && rest.iter().any(|block| block.name == entry.name)
        {
            entry.name = "(entry)".into();
        }
        (self.infer)(&lines, &mut blocks);
        blocks
    }
}
