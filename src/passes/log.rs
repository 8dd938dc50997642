//! Cuts a log into its dumps, and the other text between them.

use std::{iter, ops::Range, sync::Arc};

use crate::{
    Language,
    structure::{Banner, Event, LogFormat, lines_at},
};

pub(super) struct Dump<'a> {
    pub banner: Banner<'a>,
    pub language: Language,
    pub format: &'static LogFormat,
    pub ir: Range<usize>,
    /// The number of the IR's first line.
    pub first_line: usize,
    /// What follows the IR, up to the next banner.
    pub other: Range<usize>,
}

type Formats = Vec<(Language, &'static LogFormat)>;

fn formats() -> Formats {
    Language::all()
        .filter_map(|language| Some((language.clone(), language.structure().log.as_ref()?)))
        .collect()
}

fn banner<'a, 'f>(
    formats: &'f Formats,
    line: &'a str,
) -> Option<(Banner<'a>, &'f (Language, &'static LogFormat))> {
    // Most lines of IR are indented, and no banner is.
    if line.starts_with([' ', '\t']) {
        return None;
    }
    // Logs that were joined may each start with a byte-order mark.
    let line = line.trim_start_matches('\u{feff}').trim_end();
    formats.iter().find_map(|format| Some(((format.1.banner)(line)?, format)))
}

/// A log from a web page has no-break spaces, which would disguise banners and indentation.
pub(super) fn with_plain_spaces(log: &Arc<String>) -> Arc<String> {
    if log.contains('\u{a0}') { log.replace('\u{a0}', " ").into() } else { log.clone() }
}

/// Whether a line of a compiler's output announces a dump of IR.
#[cfg(feature = "cells")]
pub fn is_pass_banner(line: &str) -> bool {
    banner(&formats(), line).is_some()
}

/// The length of the text before the first banner, and the dumps.
pub(super) fn split(log: &str) -> (usize, impl Iterator<Item = Dump<'_>>) {
    let formats = formats();
    let announce = move |(number, (start, line)): (usize, (usize, _))| {
        let (banner, announced) = banner(&formats, line)?;
        let end = start + str::len(line);
        let (language, format) =
            formats.iter().find(|(_, format)| (format.claims)(&log[end..])).unwrap_or(announced);
        Some((
            start,
            Dump {
                banner,
                language: language.clone(),
                format,
                ir: end..end,
                first_line: number + 2,
                other: end..end,
            },
        ))
    };
    let mut announced = lines_at(log).enumerate().filter_map(announce).peekable();
    let preamble = announced.peek().map_or(log.len(), |(start, _)| *start);
    let dumps = iter::from_fn(move || {
        let (_, mut dump) = announced.next()?;
        let end = announced.peek().map_or(log.len(), |(start, _)| *start);
        if !matches!(dump.banner.event, Event::Unchanged | Event::Ignored) {
            dump.ir.end += (dump.format.length)(&log[dump.ir.start..end]);
        }
        dump.other = dump.ir.end..end;
        Some(dump)
    });
    (preamble, dumps)
}
