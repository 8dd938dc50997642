//! A listing: the chosen lines of one text, with their marks.

mod folds;
mod interval;
mod marks;
mod pick;
mod reader;

use std::iter;

use self::marks::Marks;
pub(crate) use self::{
    interval::Interval,
    marks::{Note, Underline},
    pick::pick,
    reader::{Part, Reader},
};
use crate::{
    Error,
    sheet::{Line, Look, Row, Sheet, Table, counted},
    structure::Function,
    view::{Code, Options},
};

pub(crate) struct Listing<'a> {
    code: &'a Code,
    options: &'a Options,
    parts: Vec<Part>,
    /// The functions that were asked for, if any were.
    picked: Option<Vec<Function<'a>>>,
    marks: Marks<'a>,
}

impl<'a> Listing<'a> {
    pub fn new(code: &'a Code, options: &'a Options) -> Result<Self, Error> {
        let picked = code.picked_functions(&options.common.functions)?;
        let parts = code.parts(picked.as_deref(), options.listing.lines)?;
        let marks = Marks::new(code, &parts, options)?;
        Ok(Self { code, options, parts, picked, marks })
    }

    pub fn draw(&self, sheet: &mut Sheet<'a>) {
        let mut reader = Reader::new(self.code, &self.options.common, sheet);
        if self.options.listing.outline {
            self.draw_outline(sheet, &mut reader);
        } else if !self.draw_folded(sheet, &mut reader) {
            self.draw_parts(sheet, &mut reader, &self.parts, true);
        }
    }

    /// Draws some `parts` of a text, which has no marks.
    pub fn draw_excerpt(
        sheet: &mut Sheet<'a>,
        code: &'a Code,
        parts: &[Part],
        options: &'a Options,
    ) {
        let listing = Self {
            code,
            options,
            parts: parts.into(),
            picked: None,
            marks: Marks::none(code, options),
        };
        listing.draw_parts(sheet, &mut Reader::new(code, &options.common, sheet), parts, true);
    }

    fn functions(&self) -> Vec<Function<'a>> {
        self.picked.clone().unwrap_or_else(|| self.code.functions())
    }

    /// Draws one table. The `last` one also says what was hidden.
    fn draw_parts(
        &self,
        sheet: &mut Sheet<'a>,
        reader: &mut Reader<'a>,
        parts: &[Part],
        is_last: bool,
    ) {
        let mut table = Table::new(&self.code.language);
        if self.options.common.number {
            table =
                table.numbered(1, self.parts.last().map_or(0, |last| last.last_line(self.code)));
        }
        table.has_signs = !sheet.is_html() && !self.options.listing.highlights.is_empty();

        let has_looks = sheet.has_looks();
        let source = reader.source();
        let mut lines = parts.iter().flat_map(|part| source.lines(part));
        let (mut waiting, mut skipped, mut last_number) = (Vec::new(), 0, None);
        let mut is_over = false;
        // A line may bring remarks with it. They wait in reverse order.
        let mut rows = iter::from_fn(|| {
            while waiting.is_empty() && !is_over {
                let Some(line) = lines.next() else {
                    is_over = true;
                    waiting
                        .extend(reader.hidden().filter(|_| is_last).map(|text| self.aside(&text)));
                    waiting.extend(self.gap(skipped));
                    break;
                };
                let is_next_part =
                    last_number.replace(line.number).is_some_and(|last| last + 1 < line.number);
                if self.marks.is_in_context(line.number) {
                    self.marks.rows(line, reader, has_looks, &mut waiting);
                    let gap = self.gap(std::mem::take(&mut skipped));
                    waiting.extend(gap.or(is_next_part.then(Row::default)));
                } else {
                    skipped += 1;
                }
            }
            waiting.pop()
        })
        .peekable();
        let mut rows = iter::from_fn(|| {
            let mut row = rows.next()?;
            row.line.is_unended &= rows.peek().is_none();
            Some(row)
        });
        sheet.table(table, &mut rows);
    }

    fn gap(&self, lines: usize) -> Option<Row<'static>> {
        (lines > 0).then(|| self.aside(&format!("⋯ {}", counted(lines, "line"))))
    }

    fn aside(&self, text: &str) -> Row<'static> {
        Line::remark(self.code.language.structure().comment(text), Look::Faint).into()
    }

    fn draw_outline(&self, sheet: &mut Sheet<'a>, reader: &mut Reader<'a>) {
        let mut functions = self.functions();
        let window = self.options.listing.lines.unwrap_or(Interval::ALL);
        functions.retain(|function| {
            function.lines.start < window.last && function.lines.end >= window.first
        });
        let place =
            |function: &Function| format!("{}:{}", function.lines.start + 1, function.lines.end);
        let size = |function: &Function| counted(function.lines.len(), "line");
        let widest =
            |text: &dyn Fn(&Function) -> String| functions.iter().map(|f| text(f).len()).max();
        let (Some(places), Some(sizes)) = (widest(&place), widest(&size)) else {
            return sheet.frame(|sheet| sheet.remark("No function has a body here.", Look::Faint));
        };
        let mut rows = functions.iter().map(|function| {
            let figures = format!("{:>places$}  {:>sizes$}  ", place(function), size(function));
            reader.name_line(figures, function.name).into()
        });
        sheet.table(Table::new(&self.code.language), &mut rows);
    }
}
