//! Highlights, underlines and notes.

use std::{ops::Range, str::FromStr};

use super::{Interval, Part, Reader};
use crate::{
    Error,
    sheet::{AccentKind, Line, Look, Row, width},
    structure::{Structure, lines_at},
    view::{Code, ListingOptions, Options},
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Underline {
    Name(String),
    Span { line: usize, columns: Interval },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Note {
    pub line: usize,
    pub text: String,
}

/// `12:5-9`, or else a name.
impl FromStr for Underline {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once(':').and_then(|(line, columns)| Some((line.parse().ok()?, columns))) {
            Some((line, columns)) => Ok(Self::Span { line, columns: columns.parse()? }),
            None => Ok(Self::Name(text.into())),
        }
    }
}

/// `12:text`.
impl FromStr for Note {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let note = |(line, text): (&str, &str)| {
            Some(Self { line: line.parse().ok()?, text: text.trim_start().into() })
        };
        text.split_once(':')
            .and_then(note)
            .ok_or("expected a line and a text, as in '12:never used'")
    }
}

pub(super) struct Marks<'a> {
    options: &'a ListingOptions,
    structure: &'static Structure,
    context: Option<usize>,
    /// The lines that have a mark, in order, and apart.
    marked: Vec<Interval>,
    /// The line and the bytes of each underline, in order.
    underlines: Vec<(usize, Range<usize>)>,
}

impl<'a> Marks<'a> {
    pub fn none(code: &Code, options: &'a Options) -> Self {
        let (structure, context) = (code.language.structure(), options.common.context);
        Self {
            options: &options.listing,
            structure,
            context,
            marked: Vec::new(),
            underlines: Vec::new(),
        }
    }

    /// Fails if a mark is on nothing.
    pub fn new(code: &Code, parts: &[Part], options: &'a Options) -> Result<Self, Error> {
        let hides_debug = options.common.no_debug;
        let (none, options) = (Self::none(code, options), &options.listing);
        let mut marked = options.highlights.clone();
        marked.extend(options.notes.iter().map(|note| Interval::at(note.line)));
        let mut underlines = Vec::new();
        for underline in &options.underlines {
            match underline {
                Underline::Name(name) => {
                    underlines.extend(mentions(code, parts, name, hides_debug)?)
                }
                Underline::Span { line, columns } => {
                    underlines.push((*line, span(code, *line, *columns)?))
                }
            }
        }
        underlines.sort_by_key(|(line, bytes)| (*line, bytes.start));
        marked.extend(underlines.iter().map(|(line, _)| Interval::at(*line)));
        if !marked.is_empty() {
            let count = code.line_count();
            marked.iter().try_for_each(|lines| lines.check("line", count))?;
            let shown: Vec<_> =
                parts.iter().map(|part| part.first_line..=part.last_line(code)).collect();
            let is_shown = |lines: &&Interval| {
                let next = shown.partition_point(|part| *part.end() < lines.first);
                shown.get(next).is_some_and(|part| *part.start() <= lines.last)
            };
            if let Some(Interval { first, .. }) = marked.iter().find(|lines| !is_shown(lines)) {
                return Err(Error::OutOfRange(format!(
                    "line {first} has a mark but is not shown; lines count from the start of the input"
                )));
            }
        }
        marked.sort();
        marked.dedup_by(|next, earlier| {
            let overlaps = next.first <= earlier.last;
            earlier.last = if overlaps { earlier.last.max(next.last) } else { earlier.last };
            overlaps
        });
        Ok(Self { marked, underlines, ..none })
    }

    pub fn is_empty(&self) -> bool {
        self.marked.is_empty()
    }

    pub fn is_in_context(&self, line: usize) -> bool {
        self.context.is_none_or(|context| self.is_empty() || self.is_within(context, line))
    }

    fn is_within(&self, distance: usize, line: usize) -> bool {
        let next = self.marked.partition_point(|lines| lines.last.saturating_add(distance) < line);
        self.marked.get(next).is_some_and(|lines| lines.first.saturating_sub(distance) <= line)
    }

    /// Pushes the line's row, if it is to be shown, and the comments that go under it, last first.
    pub fn rows(
        &self,
        mut line: Line<'a>,
        reader: &mut Reader,
        has_looks: bool,
        out: &mut Vec<Row<'a>>,
    ) {
        let number = line.number;
        if !self.is_within(0, number) {
            return out.extend(reader.edit(&mut line).then(|| line.into()));
        }
        let first = self.underlines.partition_point(|(line, _)| *line < number);
        for (_, bytes) in self.underlines[first..].iter().take_while(|(line, _)| *line == number) {
            line.accent(bytes.clone(), Look::Underlined);
        }
        // A line with a mark stays, even if it is debug information.
        reader.edit(&mut line);

        let notes = self.options.notes.iter().filter(|note| note.line == number);
        let mut notes = notes.flat_map(|note| note.text.lines()).peekable();
        let is_underlined =
            line.accents.iter().any(|accent| matches!(accent.kind, AccentKind::Look(_)));
        if notes.peek().is_some() || is_underlined && !has_looks {
            let carets = self.carets(&line);
            let under_carets = carets.replace('^', " ");
            let mut comments = vec![format!("{carets} {}", notes.next().unwrap_or_default())];
            comments.extend(notes.map(|text| format!("{under_carets} {text}")));
            let row = |comment: &String| Line::remark(comment.trim_end().into(), Look::Note).into();
            out.extend(comments.iter().rev().map(row));
        }
        let is_highlighted = self.options.highlights.iter().any(|lines| lines.contains(number));
        out.push(Row { look: is_highlighted.then_some(Look::MarkedLine), ..line.into() });
    }

    /// A comment with a `^` under each underlined character, or else under the first.
    fn carets(&self, line: &Line) -> String {
        let underlined =
            line.accents.iter().filter(|accent| matches!(accent.kind, AccentKind::Look(_)));
        let mut ranges: Vec<_> = underlined.map(|accent| accent.range.clone()).collect();
        if ranges.is_empty() {
            let start = line.text.len() - line.text.trim_start().len();
            ranges.push(start..line.text.ceil_char_boundary(start + 1));
        }
        let (mut carets, mut end) = (String::new(), 0);
        for range in ranges {
            for (index, between) in
                line.text[end.min(range.start)..range.start].split('\t').enumerate()
            {
                carets.extend([if index > 0 { "\t" } else { "" }, &" ".repeat(width(between))]);
            }
            carets +=
                &"^".repeat(width(&line.text[range.start.max(end).min(range.end)..range.end]));
            end = end.max(range.end);
        }
        // The opener takes the place of the first columns, but a tab stays, and so does one caret.
        let opener = self.structure.lexicon.comment;
        let replaced = carets
            .bytes()
            .take(opener.len().min(carets.len().saturating_sub(1)))
            .take_while(|byte| *byte != b'\t');
        format!("{opener}{}", &carets[replaced.count()..])
    }
}

/// Where a name stands as a whole word, outside strings and comments. Its sigil may be left off.
fn mentions(
    code: &Code,
    parts: &[Part],
    name: &str,
    hides_debug: bool,
) -> Result<Vec<(usize, Range<usize>)>, Error> {
    const SIGILS: [char; 6] = ['%', '@', '$', '^', '!', '#'];
    let structure = code.language.structure();
    let bare = name.trim_start_matches(SIGILS);
    let id = (structure.numbered)(name, name).map(|numbered| numbered.id);
    let mut found = Vec::new();
    for part in parts {
        let lines = (part.first_line..).zip(lines_at(&code.text[part.bytes.clone()]));
        for (number, (_, line)) in lines.filter(|(_, (_, line))| line.contains(bare)) {
            if hides_debug
                && !Reader::for_analysis(code, true, false).edit(&mut Line::new(number, line))
            {
                continue;
            }
            let is_mention = |word: &str| {
                // A label has no sigil where it is defined.
                let is_same_id =
                    || id.is_some() && id == (structure.numbered)(line, word).map(|n| n.id);
                word == name || word.strip_prefix(SIGILS) == Some(name) || is_same_id()
            };
            let words =
                structure.lexicon.words(line.trim_end()).filter(|word| is_mention(word.text));
            found.extend(words.map(|word| (number, word.range())));
        }
    }
    if found.is_empty() {
        Err(Error::OutOfRange(format!("`{name}` is nowhere to be underlined")))
    } else {
        Ok(found)
    }
}

fn span(code: &Code, line: usize, columns: Interval) -> Result<Range<usize>, Error> {
    let text = line.checked_sub(1).and_then(|index| code.text.lines().nth(index));
    if text.is_none() {
        Interval::at(line).check("line", code.line_count())?;
    }
    let text = text.unwrap_or_default();
    columns
        .check("column", text.chars().count())
        .map_err(|error| error.at(format!("line {line}")))?;
    let offset = |column| text.char_indices().nth(column).map_or(text.len(), |(at, _)| at);
    Ok(offset(columns.first - 1)..offset(columns.last))
}
