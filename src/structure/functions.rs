//! Finds functions by their first lines, and by how their bodies end.

use std::{iter, ops::Range};

use super::{Lexicon, starts_with_any};

#[derive(Clone)]
pub(crate) struct Function<'a> {
    /// Without a sigil or quotes.
    pub name: &'a str,
    /// The line that names it.
    pub header: &'a str,
    /// Whole lines, from any that lead up to the header.
    pub bytes: Range<usize>,
    /// The same lines, counted from 0.
    pub lines: Range<usize>,
    /// False if the text stops, or another function starts, before its end.
    pub is_complete: bool,
}

/// The rules by which a language's functions are found.
pub(crate) struct Functions {
    /// The name of the function that a line opens. The line has no indentation.
    pub header: fn(&str) -> Option<&str>,
    /// Whether a line right above a header belongs to it, as a decorator does.
    pub leads: fn(&str) -> bool,
    pub extent: Extent,
}

/// Where a function ends.
#[derive(Clone, Copy)]
pub(crate) enum Extent {
    /// At a `}` that is indented no further than the header. With no `{`, it is a declaration.
    Brace,
    /// Where these brackets balance, for text whose indentation cannot be trusted.
    Balanced(&'static Lexicon, [u8; 2]),
    /// Before a line that is indented no further than the header, outside `"""` strings.
    Indented,
    /// At a line of this kind, which has no indentation.
    Through(fn(&str) -> bool),
}

/// What a line means for the function that is being read.
enum Verdict {
    Inside,
    Last,
    After,
    /// There is no body.
    Declaration,
}

struct Reading<'a> {
    function: Function<'a>,
    indent: usize,
    has_body: bool,
    depth: isize,
}

impl Functions {
    pub fn find<'a>(&self, text: &'a str) -> Vec<Function<'a>> {
        let mut found = Vec::new();
        let mut reading: Option<Reading> = None;
        // The byte and the line at which a run of leading lines began.
        let mut lead = None;
        for (number, (start, line)) in lines_at(text).enumerate() {
            // Nearly every line is the inside of a function, so that case comes first.
            if let (Some(current), Extent::Brace, b' ') =
                (&mut reading, self.extent, line.as_bytes()[0])
                && current.has_body
                && current.indent == 0
            {
                (current.function.bytes.end, current.function.lines.end) =
                    (start + line.len(), number + 1);
                continue;
            }
            let trimmed = line.trim_ascii();
            let indent = indentation(line);
            let mut is_header = false;
            let is_nested = reading.as_ref().is_some_and(|r| r.has_body && indent > r.indent);
            if !is_nested && let Some(name) = (self.header)(trimmed) {
                found.extend(reading.take().and_then(|reading| self.interrupt(reading)));
                let (start, number) = lead.unwrap_or((start, number));
                let function = Function {
                    name: bare_name(name),
                    header: line,
                    bytes: start..start,
                    lines: number..number,
                    is_complete: true,
                };
                reading = Some(Reading { function, indent, has_body: false, depth: 0 });
                is_header = true;
            }
            if let Some(current) = &mut reading {
                let verdict = current.judge(self.extent, trimmed, indent, is_header);
                if matches!(verdict, Verdict::Inside | Verdict::Last) && !trimmed.is_empty() {
                    current.function.bytes.end = start + line.len();
                    current.function.lines.end = number + 1;
                }
                match verdict {
                    Verdict::Inside => {}
                    Verdict::Declaration => reading = None,
                    _ => found.extend(reading.take().map(|reading| reading.function)),
                }
            }
            let leads = reading.is_none() && (self.leads)(trimmed);
            lead = leads.then(|| lead.unwrap_or((start, number)));
        }
        found.extend(reading.and_then(|reading| self.interrupt(reading)));
        found
    }

    fn interrupt<'a>(&self, reading: Reading<'a>) -> Option<Function<'a>> {
        let is_complete = matches!(self.extent, Extent::Indented);
        reading.has_body.then_some(Function { is_complete, ..reading.function })
    }
}

impl Reading<'_> {
    fn judge(&mut self, extent: Extent, line: &str, indent: usize, is_header: bool) -> Verdict {
        let last_if = |is_last| if is_last { Verdict::Last } else { Verdict::Inside };
        let is_dedented = !is_header && indent <= self.indent;
        match extent {
            Extent::Through(is_last) => {
                self.has_body = true;
                return last_if(is_last(line));
            }
            Extent::Indented => {
                self.has_body = true;
                let is_in_string = self.depth % 2 == 1;
                self.depth += line.matches("\"\"\"").count() as isize;
                let is_after = !is_in_string
                    && is_dedented
                    && !line.is_empty()
                    && !starts_with_any(line, &["#", ")"]);
                return if is_after { Verdict::After } else { Verdict::Inside };
            }
            Extent::Brace if self.has_body => return last_if(is_dedented && line.starts_with('}')),
            Extent::Brace => {
                const ANY: Lexicon = Lexicon::new("//", "");
                self.depth += ANY.depth_change(line, *b"{}");
            }
            Extent::Balanced(lexicon, brackets) => {
                self.depth += lexicon.depth_change(line, brackets);
                if self.has_body || brackets == *b"()" {
                    self.has_body = true;
                    return last_if(self.depth <= 0);
                }
            }
        }
        // The signature is still going on. An attribute's braces have no space inside them.
        let has_strayed = is_dedented && !starts_with_any(line, &["(", ")", "{", "."]);
        if has_strayed || line.ends_with(';') || line.is_empty() {
            return Verdict::Declaration;
        }
        self.has_body = self.depth > 0;
        last_if(!self.has_body && (line.ends_with(" }") || line.ends_with(") {}")))
    }
}

/// A symbol without its sigil or quotes.
pub(crate) fn bare_name(symbol: &str) -> &str {
    symbol.trim_start_matches(['@', '%']).trim_matches('"')
}

/// Each line with its line break, and where it starts.
pub(crate) fn lines_at(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1);
    ends.chain(iter::once(text.len())).filter_map(move |end| {
        let line = (start, &text[start..end]);
        start = end;
        (!line.1.is_empty()).then_some(line)
    })
}

pub(crate) fn indentation(line: &str) -> usize {
    line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}
