//! A long module as a list of functions, each of which opens.

use super::listing::{Lines, Listing};
use crate::{
    base::{text::Text, words::counted},
    model::{Look, Part, Reader},
    page::{Fold, Index, IndexEntry, Item},
};

/// A listing of up to this many lines is shown as it is.
const LONGEST_UNFOLDED: usize = 300;

/// Up to this many lines between two functions go in the second one's fold.
const LONGEST_LEAD: usize = 12;

struct Entry {
    name: Option<String>,
    part: Part,
    lines: usize,
}

impl<'a> Listing<'a> {
    /// `None` if this listing is not one to fold.
    pub(super) fn index(&'a self) -> Option<Index<'a>> {
        let Lines { module, options } = self.lines;
        let lines = self.parts.iter().map(|part| part.text(&module.source).line_count()).sum();
        if lines <= LONGEST_UNFOLDED
            || options.unfold
            || options.lines.is_some()
            || options.source_line.is_some()
            || options.has_marks()
            || self.functions().len() < 2
        {
            return None;
        }
        let (reader, largest) = (self.lines.reader(), self.last_line());
        let mut entries = Vec::new();
        for Entry { name, part, lines } in self.entries() {
            let outside =
                || (format!("Outside functions, from line {}", part.first_line), Some(Look::Faint));
            let caption = vec![
                name.map_or_else(outside, |name| (name, None)),
                (format!("  {}", counted(lines, "line")), Some(Look::Faint)),
            ];
            let (bytes, reader) = (part.bytes.len(), reader.clone());
            let body = Box::new(move || {
                vec![self.lines.table(
                    vec![part.clone()],
                    largest,
                    self.marks(),
                    Some(reader.clone()),
                )]
            });
            entries.push(IndexEntry { fold: Fold { caption, is_open: false, body }, bytes, lines });
        }
        Some(Index {
            summary: format!(
                "{} · {} · {}",
                module.language.title(),
                counted(self.functions().len(), "function"),
                counted(lines, "line")
            ),
            entries,
            footer: Box::new(move || {
                Vec::from_iter(
                    reader.borrow().hidden().map(|hidden| Item::remark(&hidden, Look::Faint)),
                )
            }),
        })
    }

    /// Every line that is to be shown, in one entry or another.
    fn entries(&self) -> Vec<Entry> {
        let Lines { module, options } = self.lines;
        let mut entries = Vec::new();
        let mut between =
            if self.picked.is_some() { Vec::new() } else { module.outside() }.into_iter();
        let outside = |part: Part| {
            let mut lines = 0;
            Reader::new(module, options.reading().hides)
                .read(&part, &mut |line, _| lines += usize::from(!line.text.trim().is_empty()));
            (lines > 0).then_some(Entry { name: None, part, lines })
        };
        for (function, name) in
            self.functions().into_iter().map(|id| module.function(id)).zip(self.captions())
        {
            let mut part = Part::of(function);
            match between.next().and_then(outside) {
                Some(lead) if lead.lines <= LONGEST_LEAD && !entries.is_empty() => {
                    part = Part { bytes: lead.part.bytes.start..part.bytes.end, ..lead.part };
                }
                between => entries.extend(between),
            }
            entries.push(Entry { name: Some(name), part, lines: function.lines.len() });
        }
        entries.extend(between.next().and_then(outside));
        entries
    }
}
