//! A long module in a notebook: a list of functions, each of which opens.

use super::{Listing, Part, Reader};
use crate::{
    sheet::{Caption, Look, Sheet, counted},
    symbols::caption_name,
};

/// A listing of up to this many lines is shown as it is.
const LONGEST_UNFOLDED: usize = 300;

/// Up to this many lines between two functions go in the second one's fold.
const LONGEST_LEAD: usize = 12;

/// JupyterLab builds every element of a fold even while it is shut, and sanitises them all if the
/// notebook is not trusted. This much HTML takes it about a second.
const PAINT_BUDGET: usize = 900_000;

/// About how much HTML a byte of IR, a fold, and a bare name with its size take.
const HTML_PER_BYTE: usize = 5;
const HTML_PER_FOLD: usize = 500;
const HTML_PER_NAME: usize = 100;

struct Entry<'a> {
    name: Option<&'a str>,
    part: Part,
    lines: usize,
}

impl<'a> Listing<'a> {
    /// Returns false, having drawn nothing, if this listing is not one to fold.
    pub(super) fn draw_folded(&self, sheet: &mut Sheet<'a>, reader: &mut Reader<'a>) -> bool {
        let options = &self.options.listing;
        let Some(room) = sheet.room().filter(|_| sheet.is_html()) else { return false };
        let lines =
            self.parts.iter().map(|part| part.last_line(self.code) + 1 - part.first_line).sum();
        if lines <= LONGEST_UNFOLDED
            || options.unfold
            || options.lines.is_some()
            || !self.marks.is_empty()
        {
            return false;
        }
        let entries = self.entries(reader);
        let functions = entries.iter().filter(|entry| entry.name.is_some()).count();
        if functions < 2 {
            return false;
        }

        let mut spare = room
            .min(PAINT_BUDGET)
            .saturating_sub(entries.len() * HTML_PER_NAME)
            .max(room.min(PAINT_BUDGET) / 3);
        let (shown, left_out): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| {
            let rest = spare.checked_sub(entry.part.bytes.len() * HTML_PER_BYTE + HTML_PER_FOLD);
            spare = rest.unwrap_or(spare);
            rest.is_some()
        });
        sheet.frame(|sheet| {
            let title = self.code.language.title();
            sheet.remark(format!("{title} · {} · {}", counted(functions, "function"), counted(lines, "line")), Look::Faint);
            for entry in shown {
                sheet.fold(&entry.caption(), false, |sheet| {
                    self.draw_parts(sheet, reader, std::slice::from_ref(&entry.part), false);
                });
            }
            if !left_out.is_empty() {
                let lines = counted(left_out.iter().map(|entry| entry.lines).sum(), "line");
                let parts = counted(left_out.len(), "more part");
                let notice = format!("{parts}, of {lines}, left out to keep the notebook quick. Show one with --function or --lines.");
                sheet.fold(&vec![(notice, Some(Look::Note))], false, |sheet| {
                    let names = left_out.iter().map(|entry| entry.caption().into_iter().map(|(text, _)| text).collect());
                    sheet.plain_text(&mut { names });
                });
            }
            if let Some(hidden) = reader.hidden() {
                sheet.remark(hidden, Look::Faint);
            }
        });
        true
    }

    /// Every line that is to be shown, in one entry or another.
    fn entries(&self, reader: &Reader<'a>) -> Vec<Entry<'a>> {
        let mut entries = Vec::new();
        let functions = self.functions();
        let mut between = Part::whole(self.code).outside(&functions).into_iter();
        let outside = |part: Part| {
            let lines = reader.visible_lines(&part);
            (self.picked.is_none() && lines > 0).then_some(Entry { name: None, part, lines })
        };
        for function in functions {
            let mut part = Part::of(&function);
            match between.next().and_then(outside) {
                Some(lead) if lead.lines <= LONGEST_LEAD && !entries.is_empty() => {
                    part = Part { bytes: lead.part.bytes.start..part.bytes.end, ..lead.part };
                }
                between => entries.extend(between),
            }
            entries.push(Entry { name: Some(function.name), part, lines: function.lines.len() });
        }
        entries.extend(between.next().and_then(outside));
        entries
    }
}

impl Entry<'_> {
    fn caption(&self) -> Caption {
        let name = match self.name {
            Some(name) => (caption_name(name), None),
            None => (
                format!("Outside functions, from line {}", self.part.first_line),
                Some(Look::Faint),
            ),
        };
        vec![name, (format!("  {}", counted(self.lines, "line")), Some(Look::Faint))]
    }
}
