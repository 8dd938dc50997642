//! Cuts a log into its dumps, and the other text between them.

use std::ops::Range;

use crate::{
    base::{stop, text::Text},
    model::Part,
    syntax::{
        Language,
        structure::{Banner, Event, LogFormat, Verdict},
    },
};

pub(super) struct Dump<'a> {
    pub banner: Banner<'a>,
    /// Where the banner starts.
    pub start: usize,
    pub language: Language,
    pub format: &'a dyn LogFormat,
    pub ir: Part,
    /// The lines in it that are not IR.
    pub noise: Vec<Range<usize>>,
    /// What follows the IR, up to the next banner.
    pub other: Range<usize>,
}

/// Alone between two banners, this stands for what lay between the last two. Unicode keeps the
/// character for such uses.
pub(super) const REPEAT: &str = "\u{fdd0}\n";

type Format<'f> = (Language, &'f dyn LogFormat);

pub(super) struct Formats<'f> {
    pub all: Vec<Format<'f>>,
    /// Those whose banners may be indented.
    indented: Vec<Format<'f>>,
}

impl<'f> Formats<'f> {
    pub fn of(language: &'f Language) -> Self {
        let all = language.log_formats();
        Self {
            indented: all.iter().filter(|(_, format)| format.indents_banners()).cloned().collect(),
            all,
        }
    }

    pub fn built_in() -> Self {
        static TEXT: Language = Language::TEXT;
        Self::of(&TEXT)
    }

    pub fn banner<'a>(&self, line: &'a str) -> Option<(Banner<'a>, &Format<'f>)> {
        let formats = if line.starts_with([' ', '\t']) { &self.indented } else { &self.all };
        // Logs that were joined may each start with a byte-order mark.
        let line = line.strip_prefix('\u{feff}').unwrap_or(line).trim_ascii();
        formats.iter().find_map(|format| Some((format.1.banner(line)?, format)))
    }
}

/// Whether a line of a compiler's output announces a dump of IR.
#[cfg(feature = "cells")]
pub(crate) fn is_banner(line: &str) -> bool {
    Formats::built_in().banner(line).is_some()
}

#[cfg(feature = "files")]
pub(crate) fn has_banner(module: &crate::model::Module) -> bool {
    let formats = Formats::of(&module.language);
    module.text().whole_lines().any(|line| formats.banner(line).is_some())
}

pub(super) fn cut<'a>(log: &'a str, formats: &Formats<'a>) -> Vec<Dump<'a>> {
    let mut dumps = Vec::<Dump>::new();
    let (mut end, mut number) = (0, 1);
    // The format's state, while a dump may go on, and how many lines its IR has.
    let (mut depth, mut ir_lines) = (None, 0);
    // The last text between banners that is written out, and where to go on once it has been read again.
    let (mut section, mut resume) = (0..0, None);
    loop {
        end = resume.take_if(|_| end == section.end).unwrap_or(end);
        let Some(line) = log[end..].whole_lines().next() else { return dumps };
        let start = end;
        (end, number) = (end + line.len(), number + 1);
        if let Some((banner, announced)) = formats.banner(line) {
            stop::check();
            section.end = if section.is_empty() { start } else { section.end };
            if log[end..].starts_with(REPEAT) && !section.is_empty() && !dumps.is_empty() {
                resume = Some(end + REPEAT.len());
                end = section.start;
            } else {
                section = end..end;
            }
            let (language, format) = formats
                .all
                .iter()
                .find(|(_, format)| format.claims(&log[end..]))
                .unwrap_or(announced);
            let has_ir =
                !matches!(banner.event, Event::Unchanged | Event::Filtered | Event::Ignored);
            let mut ir = Part { bytes: end..end, first_line: number };
            depth = has_ir.then_some(0);
            // Most passes change nothing, and their dumps need not be read again.
            if let Some(last) = dumps.last().filter(|last| has_ir && last.noise.is_empty())
                && let Some(after) = log[end..].strip_prefix(last.ir.text(log))
                && after.whole_lines().next().is_some_and(|next| formats.banner(next).is_some())
            {
                (end, number) = (end + last.ir.bytes.len(), number + ir_lines);
                ir.bytes.end = end;
            }
            ir_lines = number - ir.first_line;
            dumps.push(Dump {
                banner,
                start,
                language: language.clone(),
                format: *format,
                ir,
                noise: Vec::new(),
                other: end..end,
            });
        } else if let Some(dump) = dumps.last_mut() {
            let verdict =
                depth.as_mut().map(|depth| dump.format.judge(line, dump.ir.text(log), depth));
            depth.take_if(|_| verdict == Some(Verdict::End));
            if verdict == Some(Verdict::Ir) && (dump.other.is_empty() || !line.trimmed().is_empty())
            {
                dump.noise.extend((!dump.other.is_empty()).then_some(dump.other.start..start));
                (dump.ir.bytes.end, dump.other.start, ir_lines) =
                    (end, end, number - dump.ir.first_line);
            }
            dump.other.end = end;
        }
    }
}

/// The log with what has landed inside each dump put after it, if anything has.
pub(super) fn with_noise_moved(log: &str, dumps: &[Dump]) -> Option<String> {
    let (mut moved, mut copied) = (String::new(), 0);
    for dump in dumps.iter().filter(|dump| !dump.noise.is_empty()) {
        // A repeat has the text of the dump before.
        if dump.ir.bytes.start < copied {
            continue;
        }
        moved.reserve(log.len().saturating_sub(moved.len()));
        for noise in &dump.noise {
            moved += &log[copied..noise.start];
            copied = noise.end;
        }
        moved += &log[copied..dump.ir.bytes.end];
        // The last line of a log may be unended.
        moved += if moved.ends_with('\n') { "" } else { "\n" };
        for noise in &dump.noise {
            moved += &log[noise.clone()];
        }
        copied = dump.ir.bytes.end;
    }
    (copied > 0).then(|| moved + &log[copied..])
}
