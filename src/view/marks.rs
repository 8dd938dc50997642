//! Turns the lines of any view into rows: demangled, and with their highlights, underlines and notes.

use std::{cell::RefCell, ops::Range, str::FromStr};

use super::{
    Options,
    links::Links,
    source::{Latest, SourceLines, place_key},
    underline::Needle,
};
use crate::{
    base::{Error, text::Text},
    model::{Interval, Line, Look, Module, Part, Reader, Reading, symbols::Symbols},
    page::{Row, Signs},
    syntax::structure::Structure,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Underline {
    Text(String),
    Span { line: usize, columns: Interval },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Note {
    pub line: usize,
    pub text: String,
}

/// `12:5-9`, or else some text.
impl FromStr for Underline {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.cut(":").and_then(|(line, columns)| Some((line.parse().ok()?, columns))) {
            Some((line, columns)) => Ok(Self::Span { line, columns: columns.parse()? }),
            None => Ok(Self::Text(text.into())),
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
        text.cut(":").and_then(note).ok_or("expected a line and a text, as in '12:never used'")
    }
}

/// Some lines that a view shows.
pub(super) struct Shown<'a> {
    pub module: &'a Module,
    pub parts: Vec<Part>,
    /// Whether the numbers in marks are those of its lines. The old side of a diff has others.
    pub is_counted: bool,
}

pub(super) struct Marks<'a> {
    options: &'a Options,
    demangles: bool,
    symbols: RefCell<Symbols>,
    needles: Vec<Needle<'a>>,
    /// The line and the bytes of each span.
    spans: Vec<(usize, Range<usize>)>,
    /// The lines that have a mark by their number, and then those that have any. Both are in order, and apart.
    numbered: Vec<Interval>,
    marked: Vec<Interval>,
    source: Option<SourceLines<'a>>,
    pub links: Links,
}

/// Gives the lines in which some text has each of its names, if it is a value that is renamed.
pub(super) type Follow<'f> = &'f dyn Fn(&str) -> Vec<(Interval, String)>;

impl<'a> Marks<'a> {
    /// Fails if a mark is on nothing that is `shown`. The `reading` options may be more than the view's own.
    pub fn new(
        options: &'a Options,
        reading: Reading,
        shown: &dyn Fn() -> Vec<Shown<'a>>,
    ) -> Result<Self, Error> {
        Self::following(options, reading, shown, &|_| Vec::new())
    }

    /// These only demangle.
    pub fn plain(options: &'a Options) -> Self {
        let (symbols, needles, spans, numbered, marked, links) = <_>::default();
        Self {
            options,
            demangles: options.demangle,
            symbols,
            needles,
            spans,
            numbered,
            marked,
            source: None,
            links,
        }
    }

    pub fn following(
        options: &'a Options,
        reading: Reading,
        shown: &dyn Fn() -> Vec<Shown<'a>>,
        follow: Follow,
    ) -> Result<Self, Error> {
        let source = match &options.extras.stage {
            _ if options.source => Some(SourceLines::new(options, &shown())?),
            // A stage need not have locations.
            Some(_) => SourceLines::new(options, &shown()).ok(),
            None => None,
        };
        let mut marks = Self { source, demangles: reading.demangles, ..Self::plain(options) };
        if !options.has_marks() {
            return Ok(marks);
        }
        let shown = shown();
        let mut numbered = options.highlights.clone();
        numbered.extend(options.notes.iter().map(|note| Interval::at(note.line)));
        let mut marked =
            Vec::from_iter(options.extras.notes.iter().map(|note| Interval::at(note.line)));
        for underline in &options.underlines {
            match underline {
                Underline::Span { line, columns } => {
                    marks.spans.push((*line, span(&shown, *line, *columns)?));
                    numbered.push(Interval::at(*line));
                }
                Underline::Text(text) => {
                    let mut needles = Needle::strict_then_loose(text, follow(text)).into_iter();
                    let needle =
                        needles.find(|needle| marks.search(needle, &shown, reading, &mut marked));
                    marks
                        .needles
                        .push(needle.ok_or_else(|| Error::NothingToUnderline(text.clone()))?);
                }
            }
        }
        check_shown(&numbered, &shown)?;
        marked.extend(&numbered);
        Ok(Self { numbered: joined(numbered), marked: joined(marked), ..marks })
    }

    /// Adds the lines that have the `needle` to `marked`, and returns whether there are any.
    fn search(
        &self,
        needle: &Needle,
        shown: &[Shown],
        reading: Reading,
        marked: &mut Vec<Interval>,
    ) -> bool {
        let count = marked.len();
        for Shown { module, parts, .. } in shown {
            let mut reader = Reader::new(module, reading.hides);
            for part in parts {
                reader.read(part, &mut |mut line, _| {
                    self.spell(&mut line, module.structure());
                    if !needle
                        .find(&line, module.structure(), &mut self.symbols.borrow_mut())
                        .is_empty()
                    {
                        marked.push(Interval::at(line.number));
                    }
                });
            }
        }
        marked.len() > count
    }

    /// The line of source to go above the line with this `number`, if it is to have one.
    pub fn above(
        &self,
        module: &Module,
        number: usize,
        latest: &mut Latest,
    ) -> Option<Line<'static>> {
        self.source.as_ref().filter(|_| self.options.source)?.above(module, number, latest)
    }

    /// The key of the line of source that the line with this `number` is, or came from.
    pub fn origin(&self, module: &Module, number: usize) -> Option<u64> {
        match &self.source {
            _ if !self.links.is_on.get() => None,
            Some(source) => source.place(module, number),
            // A stage that has no locations may be what those of the others point to.
            None => Some(place_key(self.options.extras.stage.as_deref()?, number)),
        }
    }

    pub fn is_located(&self, module: &Module, number: usize) -> bool {
        self.source.as_ref().is_some_and(|source| source.is_located(module, number))
    }

    /// The notes that the view was given for a line.
    fn given_notes(&self, number: usize) -> &'a [Note] {
        let notes = &self.options.extras.notes;
        &notes[notes.partition_point(|note| note.line < number)
            ..notes.partition_point(|note| note.line <= number)]
    }

    pub fn signs(&self) -> Signs {
        if self.options.highlights.is_empty() { Signs::None } else { Signs::ForHighlights }
    }

    /// Whether some mark names this line by its number.
    pub fn names(&self, line: usize) -> bool {
        is_within(&self.numbered, 0, line)
    }

    pub fn is_near(&self, line: usize, distance: usize) -> bool {
        is_within(&self.marked, distance, line)
    }

    /// Whether a line will get a mark.
    pub fn is_on(&self, line: &Line, structure: &dyn Structure, is_counted: bool) -> bool {
        is_counted && !self.given_notes(line.number).is_empty()
            || self.is_near(line.number, 0)
                && (is_counted && self.names(line.number)
                    || !self
                        .row(
                            Line {
                                text: line.text.to_string().into(),
                                number: line.number,
                                ..Line::default()
                            },
                            structure,
                            false,
                        )
                        .line
                        .underlines()
                        .is_empty())
    }

    /// Columns are the input's, so this comes before a line is edited.
    pub fn underline_spans(&self, line: &mut Line) {
        let own = line.number;
        for (_, bytes) in self.spans.iter().filter(|(number, _)| *number == own) {
            let [start, end] = [bytes.start, bytes.end].map(|at| line.text.floor_char_boundary(at));
            line.accent(start..end, Look::Underlined);
        }
    }

    pub fn spell(&self, line: &mut Line, structure: &dyn Structure) {
        if self.demangles {
            self.symbols.borrow_mut().demangle(line, structure.lexicon());
        }
    }

    pub fn row(&self, mut line: Line<'a>, structure: &dyn Structure, is_counted: bool) -> Row<'a> {
        self.spell(&mut line, structure);
        self.mark(line, structure, is_counted)
    }

    /// The same for a line that is spelt as it should be.
    pub fn mark<'l>(
        &self,
        mut line: Line<'l>,
        structure: &dyn Structure,
        is_counted: bool,
    ) -> Row<'l>
    where
        'a: 'l,
    {
        let number = line.number;
        for needle in self.needles.iter().filter(|_| self.is_near(number, 0)) {
            for range in needle.find(&line, structure, &mut self.symbols.borrow_mut()) {
                line.accent(range, Look::Underlined);
            }
        }
        let mut row = Row::from(line);
        if is_counted && self.names(number) {
            row.notes = self
                .options
                .notes
                .iter()
                .filter(|note| note.line == number)
                .flat_map(|note| note.text.lines())
                .collect();
            row.look = self
                .options
                .highlights
                .iter()
                .any(|lines| lines.contains(number))
                .then_some(Look::MarkedLine);
        }
        row.notes
            .extend(self.given_notes(number).iter().filter(|_| is_counted).map(|note| &*note.text));
        row
    }
}

/// Compilers push their own comments far to the right, where a pane has no room.
pub(super) fn pull_comment_in(line: &mut Line, structure: &dyn Structure) {
    let essence = structure.essence(&line.text);
    let end = line.text.offset_of(essence) + essence.len();
    let padding = end..end + line.text[end..].indentation();
    line.replace(&[(padding.clone(), "  ")][..usize::from(padding.len() > 2)]);
}

fn check_shown(marked: &[Interval], shown: &[Shown]) -> Result<(), Error> {
    if marked.is_empty() {
        return Ok(());
    }
    let mut visible = Vec::new();
    for Shown { module, parts, .. } in shown.iter().filter(|shown| shown.is_counted) {
        visible.extend(
            parts.iter().map(|part| Interval {
                first: part.first_line,
                last: part.last_line(&module.source),
            }),
        );
    }
    // The dumps that are shown say nothing of how long their log is.
    let count = match shown.iter().find(|shown| shown.is_counted) {
        Some(Shown { module, .. }) if module.whole.bytes.len() < module.source.len() => usize::MAX,
        first => first.map_or(0, |shown| shown.module.source.line_count()),
    };
    marked.iter().try_for_each(|lines| lines.check("line", count))?;
    let is_shown = |lines: &&Interval| {
        visible.iter().any(|part| part.first <= lines.last && lines.first <= part.last)
    };
    marked
        .iter()
        .find(|lines| !is_shown(lines))
        .map_or(Ok(()), |lines| Err(Error::MarkNotShown(lines.first)))
}

fn joined(intervals: Vec<Interval>) -> Vec<Interval> {
    let mut sorted: Vec<_> =
        intervals.iter().map(|lines| (lines.first as u64, lines.last as u64)).collect();
    sorted.sort_unstable();
    let mut joined = Vec::<Interval>::new();
    for (first, last) in sorted {
        match joined.last_mut() {
            Some(earlier) if first as usize <= earlier.last => {
                earlier.last = earlier.last.max(last as usize)
            }
            _ => joined.push(Interval { first: first as usize, last: last as usize }),
        }
    }
    joined
}

fn is_within(intervals: &[Interval], distance: usize, line: usize) -> bool {
    let next = intervals.partition_point(|lines| lines.last.saturating_add(distance) < line);
    intervals.get(next).is_some_and(|lines| lines.first.saturating_sub(distance) <= line)
}

fn span<'a>(shown: &[Shown<'a>], line: usize, columns: Interval) -> Result<Range<usize>, Error> {
    check_shown(&[Interval::at(line)], shown)?;
    let in_module = |Shown { module, .. }: &Shown<'a>| {
        let skipped = line.checked_sub(module.whole.first_line)?;
        module.text().whole_lines().nth(skipped)
    };
    let text = shown.iter().filter(|shown| shown.is_counted).find_map(in_module);
    let text = text.unwrap_or_default().content();
    columns
        .check("column", text.chars().count())
        .map_err(|error| error.at(format!("line {line}")))?;
    let offset = |column| text.char_indices().nth(column).map_or(text.len(), |(at, _)| at);
    Ok(offset(columns.first - 1)..offset(columns.last))
}
