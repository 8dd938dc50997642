//! Recognises a language from content. Each language weighs each line, and the first to be
//! certain wins. A verdict therefore depends only on the lines before it, so a stream gets the
//! same one as a file, without waiting for its end.

use super::{Kind, Language, REGISTRY};
pub(super) use crate::base::text::Text;

pub(super) type Evidence = u32;

pub(super) const NONE: Evidence = 0;
/// The line would fit other languages too, or even prose.
pub(super) const WEAK: Evidence = 1;
/// The line is typical of this language.
pub(super) const STRONG: Evidence = 4;
/// No other language has such a line.
pub(super) const CERTAIN: Evidence = 12;

/// How much text is read before settling for the best guess.
const SAMPLE_BYTES: usize = 256 << 10;

#[derive(Default)]
pub(crate) struct Detector {
    totals: [Evidence; REGISTRY.len()],
    bytes_read: usize,
}

impl Detector {
    /// Weighs the complete lines that `text` has gained since the last call.
    /// Returns `None` while more text could change the verdict.
    pub fn read(&mut self, text: &str) -> Option<Language> {
        let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
        let lines = sample[self.bytes_read..].split_inclusive('\n');
        for line in lines.take_while(|line| line.ends_with('\n')) {
            self.weigh(line);
            if self.totals.iter().any(|total| *total >= CERTAIN) {
                return Some(self.best());
            }
        }
        (text.len() >= SAMPLE_BYTES).then(|| self.finish(sample))
    }

    /// The best guess, once `text` is all there is.
    pub fn finish(&mut self, text: &str) -> Language {
        self.weigh(&text[self.bytes_read..]);
        self.best()
    }

    fn weigh(&mut self, line: &str) {
        self.bytes_read += line.len();
        // A leading sign comes from a diff.
        let line = line.trim_start_matches('\u{feff}');
        let line = line
            .strip_prefix(['+', '-'])
            .filter(|_| !line.starts_with("--- "))
            .unwrap_or(line)
            .trim();
        for (total, definition) in self.totals.iter_mut().zip(REGISTRY) {
            *total += (definition.evidence)(line);
        }
    }

    fn best(&self) -> Language {
        // Of equals, the one listed first wins.
        let best = self.totals.iter().zip(REGISTRY).rev().max_by_key(|(total, _)| **total);
        match best {
            Some((&total, definition)) if total > NONE => Language(Kind::BuiltIn(definition)),
            _ => Language::TEXT,
        }
    }
}

/// What follows the results in `%1 = add …`, or else the whole line.
pub(super) fn operation(line: &str) -> &str {
    let defines_values = line.starts_with_any(&["%", "(%"]);
    match line.split_once('=') {
        Some((_, operation)) if defines_values => operation.trim_start(),
        _ => line,
    }
}

/// The name that `text` starts with, dots included, and the rest.
pub(super) fn split_name(text: &str) -> (&str, &str) {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '.');
    text.split_at(end.unwrap_or(text.len()))
}
