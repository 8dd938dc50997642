//! Rows of lines, with their numbers, signs and notes.

use super::columns::width;
use crate::{
    model::{Line, Look},
    syntax::Language,
};

#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    pub language: &'a Language,
    /// With 2, the rows go left, right, left, right.
    pub panes: usize,
    /// How many numbers a row shows, and in how many digits.
    pub numbers: usize,
    pub digits: usize,
    pub signs: Signs,
    /// The width of a terminal, for two panes.
    pub columns: usize,
}

/// Whether each line starts with a column for `+`, `-` or `>`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Signs {
    None,
    /// Only where a tint cannot be relied on.
    ForHighlights,
    Always,
}

#[derive(Clone, Default)]
pub(crate) struct Row<'a> {
    pub line: Line<'a>,
    /// A 0 is left blank.
    pub numbers: [usize; 2],
    /// One of the looks for a whole line.
    pub look: Option<Look>,
    /// The lines of the notes that go under it.
    pub notes: Vec<&'a str>,
    /// The same for a line of source and all that came from it.
    pub origin: Option<u64>,
}

impl<'a> From<Line<'a>> for Row<'a> {
    fn from(line: Line<'a>) -> Self {
        Self { numbers: [line.number, 0], line, ..Self::default() }
    }
}

impl<'a> Table<'a> {
    pub fn new(language: &'a Language) -> Self {
        Self { language, panes: 1, numbers: 0, digits: 0, signs: Signs::None, columns: 0 }
    }

    /// With this many `numbers` to a row, which go up to `largest`.
    pub fn numbered(self, numbers: usize, largest: usize) -> Self {
        Self { numbers, digits: largest.to_string().len(), ..self }
    }

    pub(super) fn gutter(self, row: &Row) -> String {
        let mut gutter = String::new();
        for number in &row.numbers[..self.numbers] {
            let mut digits = itoa::Buffer::new();
            let digits = if *number == 0 { "" } else { digits.format(*number) };
            gutter.extend(
                std::iter::repeat_n(" ", self.digits.saturating_sub(digits.len()))
                    .chain([digits, " "]),
            );
        }
        gutter
    }

    /// The `rows`, with their notes under them as comments, so that a copy is still valid IR.
    /// Where there are no looks, underlines become carets there too.
    pub(super) fn with_comments<'r, 'i>(
        self,
        rows: &'i mut dyn Iterator<Item = Row<'r>>,
        has_looks: bool,
    ) -> impl Iterator<Item = Row<'r>> + use<'r, 'i> {
        let (opener, panes) = (self.language.structure().lexicon().comment, self.panes);
        let (mut comments, mut pane) = ([Vec::new(), Vec::new()], 0);
        let mut waiting = Vec::new();
        std::iter::from_fn(move || {
            if let Some(row) = waiting.pop() {
                return Some(row);
            }
            let mut row = rows.next()?;
            comments[pane] = comments_under(&row, opener, has_looks);
            row.line.is_unended &= comments[pane].is_empty();
            pane = (pane + 1) % panes;
            for index in (0..comments[0].len().max(comments[1].len())).rev().filter(|_| pane == 0) {
                for own in comments[..panes].iter().rev() {
                    waiting.push(own.get(index).map_or_else(Row::default, |text: &String| {
                        Line::remark(text.trim_end().into(), Look::Note).into()
                    }));
                }
            }
            Some(row)
        })
    }
}

fn comments_under(row: &Row, opener: &str, has_looks: bool) -> Vec<String> {
    if row.notes.is_empty() && (has_looks || row.line.underlines().is_empty()) {
        return Vec::new();
    }
    let carets = carets(&row.line, opener);
    let mut comments = vec![format!("{carets} {}", row.notes.first().unwrap_or(&""))];
    comments.extend(
        row.notes.iter().skip(1).map(|text| format!("{} {text}", carets.replace('^', " "))),
    );
    comments
}

/// A comment with a `^` under each underlined character, or else under the first.
fn carets(line: &Line, opener: &str) -> String {
    let mut ranges = line.underlines();
    if ranges.is_empty() {
        let start = line.text.len() - line.text.trim_start().len();
        ranges.push(start..line.text.ceil_char_boundary(start + 1));
    }
    let (mut carets, mut end) = (String::new(), 0);
    for range in ranges {
        for (index, between) in line.text[end.min(range.start)..range.start].split('\t').enumerate()
        {
            carets.extend([if index > 0 { "\t" } else { "" }, &" ".repeat(width(between))]);
        }
        carets += &"^".repeat(width(&line.text[range.start.max(end).min(range.end)..range.end]));
        end = end.max(range.end);
    }
    // The opener takes the place of the first columns, but a tab stays, and so does one caret.
    let replaced = carets
        .bytes()
        .take(opener.len().min(carets.len().saturating_sub(1)))
        .take_while(|byte| *byte != b'\t');
    format!("{opener}{}", &carets[replaced.count()..])
}
