//! A listing: the chosen lines of one module, or its outline.

use std::{cell::RefCell, iter, mem, rc::Rc};

use super::{
    Options,
    marks::{Marks, Shown, pull_comment_in},
    patch,
    source::Latest,
};
use crate::{
    base::{Error, text::Text, words::counted},
    model::{
        FunctionId, Interval, Line, Look, Module, Part, Picked, Reader, pick,
        symbols::distinct_captions,
    },
    page::{Item, Row, Table},
    syntax::{Language, Scope, scope::Span, structure::Function},
};

pub(super) struct Listing<'a> {
    pub lines: Lines<'a>,
    pub parts: Vec<Part>,
    /// The functions that were asked for, if any were.
    pub picked: Option<Picked>,
    marks: Marks<'a>,
}

/// What it takes to list some lines.
#[derive(Clone, Copy)]
pub(super) struct Lines<'a> {
    pub module: &'a Module,
    pub options: &'a Options,
}

/// The tables of one listing share a reader, which counts all that they hide.
pub(super) type SharedReader<'a> = Rc<RefCell<Reader<'a>>>;

impl<'a> Listing<'a> {
    pub fn new(module: &'a Module, options: &'a Options) -> Result<Self, Error> {
        let picked = if options.functions.is_empty() {
            None
        } else {
            pick(&[module], &options.functions)?.pop()
        };
        let mut parts =
            module.parts(picked.as_ref().map(|picked| &*picked.functions), options.lines)?;
        if let Some(wanted) = &options.source_line {
            parts = module.parts_from(&parts, wanted)?;
        }
        let marks = Marks::new(options, options.reading(), &|| {
            vec![Shown { module, parts: parts.clone(), is_counted: true }]
        })?;
        Ok(Self { lines: Lines { module, options }, parts, picked, marks })
    }

    pub fn marks(&self) -> &Marks<'a> {
        &self.marks
    }

    pub fn items(&'a self) -> Vec<Item<'a>> {
        let Lines { module, options } = self.lines;
        let notes = self.picked.iter().flat_map(|picked| &picked.notes);
        let mut items: Vec<_> = notes
            .map(|note| Item::remark(&module.structure().lexicon().as_comment(note), Look::Note))
            .collect();
        if options.outline {
            items.push(self.outline());
        } else if options.extras.is_patch && options.given().iter().all(|own| *own == "title") {
            items.extend(patch::items(module.text()));
        } else if options.extras.stage.is_some() {
            items.push(self.lines.table(self.parts.clone(), self.last_line(), &self.marks, None));
        } else {
            items.push(Item::Functions(Box::new(|| self.contents())));
            let table = self.lines.table(self.parts.clone(), self.last_line(), &self.marks, None);
            items.push(Item::Indexed(Box::new(|| self.index()), vec![table]));
        }
        items
    }

    /// The largest number that is to be shown.
    pub fn last_line(&self) -> usize {
        self.parts
            .last()
            .filter(|_| self.lines.options.number)
            .map_or(0, |last| last.last_line(&self.lines.module.source))
    }

    pub fn functions(&self) -> Vec<FunctionId> {
        self.picked
            .as_ref()
            .map_or_else(|| self.lines.module.function_ids(), |picked| picked.functions.clone())
    }

    /// The caption of each function that is shown.
    pub fn captions(&self) -> Vec<String> {
        let name = |id| &*self.lines.module.function(id).name;
        distinct_captions(&Vec::from_iter(self.functions().into_iter().map(name)))
    }

    fn contents(&self) -> Vec<(usize, String)> {
        let first_line = |id| self.lines.module.function(id).lines.start + 1;
        self.functions().into_iter().map(first_line).zip(self.captions()).collect()
    }

    fn outline(&'a self) -> Item<'a> {
        let Lines { module, options } = self.lines;
        let window = options.lines.unwrap_or(Interval::ALL);
        let is_in_window = |function: &&Function| {
            function.lines.start < window.last && function.lines.end >= window.first
        };
        let mut rows = Vec::new();
        for function in
            self.functions().into_iter().map(|id| module.function(id)).filter(is_in_window)
        {
            rows.push((
                format!("{}:{}", function.lines.start + 1, function.lines.end),
                counted(function.lines.len(), "line"),
                &function.name,
            ));
        }
        if rows.is_empty() {
            return Item::Frame(vec![Item::remark("No function has a body here.", Look::Faint)]);
        }
        let (places, sizes) = rows
            .iter()
            .fold((0, 0), |(places, sizes), row| (row.0.len().max(places), row.1.len().max(sizes)));
        let row = move |(place, size, name): (String, String, &String)| {
            let mut line = Line::remark(format!("{place:>places$}  {size:>sizes$}  "), Look::Faint);
            let start = line.text.len() as u32;
            line.text.to_mut().push_str(name);
            line.spans =
                Some(vec![Span { start, end: line.text.len() as u32, scope: Scope::Function }]);
            self.marks.row(line, Language::TEXT.structure(), false)
        };
        Item::Table(Table::new(&module.language), Box::new(rows.into_iter().map(row)))
    }
}

impl<'a> Lines<'a> {
    /// A table of some `parts`, whose numbers go up to `largest`. Unless it shares a reader, it
    /// ends by saying what was hidden.
    pub fn table(
        self,
        parts: Vec<Part>,
        largest: usize,
        marks: &'a Marks<'a>,
        shared: Option<SharedReader<'a>>,
    ) -> Item<'a> {
        let Self { module, options } = self;
        let table = Table {
            signs: marks.signs(),
            panes: 1 + usize::from(options.side_by_side),
            columns: options.width.map_or(160, usize::from),
            ..Table::new(&module.language).numbered(options.number.into(), largest)
        };
        let (says_hidden, reader) = (shared.is_none(), shared.unwrap_or_else(|| self.reader()));
        let mut lines = parts
            .into_iter()
            .flat_map(|part| (part.first_line..).zip(part.text(&module.source).whole_lines()))
            .fuse();
        let (mut waiting, mut skipped, mut last_number, mut is_over) = (Vec::new(), 0, None, false);
        let (mut latest, mut group) = (Latest::default(), None);
        // A line may bring remarks with it. They wait in reverse order.
        let rows = iter::from_fn(move || {
            while waiting.is_empty() && !is_over {
                let Some((number, text)) = lines.next() else {
                    is_over = true;
                    waiting.extend(
                        reader
                            .borrow()
                            .hidden()
                            .filter(|_| says_hidden)
                            .map(|text| self.aside(&text)),
                    );
                    waiting.extend(self.gap(skipped));
                    waiting = waiting.drain(..).flat_map(|row| self.across(row)).collect();
                    break;
                };
                let is_next_part =
                    last_number.replace(number).is_some_and(|last| last + 1 < number);
                let mut line = module.line(number, text);
                marks.underline_spans(&mut line);
                if options
                    .context
                    .is_some_and(|context| options.has_marks() && !marks.is_near(number, context))
                {
                    // What is hidden can depend on the lines before.
                    reader.borrow_mut().skip(&mut line);
                    skipped += 1;
                    continue;
                }
                let salt = options.extras.stage.as_deref().map_or(0, Text::hashed);
                marks.links.link(module, &mut line, &|first| first as u64, salt);
                // A line with a mark stays, even if it is debug information.
                if reader.borrow_mut().edit(&mut line) || marks.names(number) {
                    if options.extras.stage.is_some() && module.language.is_ir() {
                        pull_comment_in(&mut line, module.structure());
                    }
                    let (mut row, source) = (
                        marks.row(line, module.structure(), true),
                        marks.above(module, number, &mut latest),
                    );
                    let origin = marks.origin(module, number);
                    let source = source.map(|line| Row { origin, ..line.into() });
                    row.origin = origin;
                    if options.side_by_side {
                        let next = if group == Some(Look::OddGroup) {
                            Look::EvenGroup
                        } else {
                            Look::OddGroup
                        };
                        group = source.as_ref().map(|_| next).or(group);
                        let look = group.filter(|_| marks.is_located(module, number));
                        row.look = row.look.or(look);
                        waiting.extend([row, Row { look, ..source.unwrap_or_default() }]);
                    } else {
                        waiting.extend([row].into_iter().chain(source));
                    }
                }
                waiting.extend(
                    self.gap(mem::take(&mut skipped))
                        .or(is_next_part.then(Row::default))
                        .into_iter()
                        .flat_map(|row| self.across(row)),
                );
            }
            waiting.pop()
        });
        let mut rows = rows.peekable();
        let rows = iter::from_fn(move || {
            let mut row = rows.next()?;
            row.line.is_unended &= rows.peek().is_none();
            Some(row)
        });
        Item::Table(table, Box::new(rows))
    }

    pub fn reader(self) -> SharedReader<'a> {
        self.module.highlight_whole();
        let mut reader = Reader::new(self.module, self.options.reading().hides);
        reader.folds_constants = self.options.extras.is_abridged;
        RefCell::new(reader).into()
    }

    /// A row of our own, and before it an empty left pane if there are two. The order is reversed.
    fn across(self, row: Row<'a>) -> impl Iterator<Item = Row<'a>> {
        iter::once(row).chain(self.options.side_by_side.then(Row::default))
    }

    fn gap(self, lines: usize) -> Option<Row<'static>> {
        (lines > 0).then(|| self.aside(&format!("⋯ {}", counted(lines, "line"))))
    }

    fn aside(self, text: &str) -> Row<'static> {
        Line::remark(self.module.structure().lexicon().as_comment(text), Look::Faint).into()
    }
}
