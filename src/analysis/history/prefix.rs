//! Undoes what happens to a log on its way through a build system or a web page.

use super::log::Formats;
use crate::base::text::Text;

/// A banner is looked for this far into a line.
const LONGEST_PREFIX: usize = 160;

/// The log with one thing mended, if anything needs to be.
pub(super) fn tidied(log: &str, formats: &Formats) -> Option<String> {
    if log.at("\u{a0}").is_some() {
        return Some(log.replace('\u{a0}', " "));
    }
    let prefix = first_prefix(log, formats).filter(|prefix| !prefix.is_empty())?;
    let mut tidy = String::with_capacity(log.len());
    for line in log.whole_lines() {
        tidy += without(prefix, line).unwrap_or(line);
    }
    Some(tidy)
}

/// What comes before the first banner on its line. A log with any bare banner has no prefix.
fn first_prefix<'a>(log: &'a str, formats: &Formats) -> Option<&'a str> {
    if log.whole_lines().any(|line| formats.banner(line).is_some()) {
        return None;
    }
    log.whole_lines().find_map(|line| {
        let follows_break = |at: &usize| {
            matches!(line.as_bytes()[at - 1], b' ' | b'\t' | b':' | b'=' | b'|' | b'>' | b']')
        };
        let mut starts = (1..line.len().min(LONGEST_PREFIX)).filter(follows_break);
        Some(&line[..starts.find(|at| formats.banner(&line[*at..]).is_some())?])
    })
}

/// A line without a prefix like this one. Its numbers and their padding may differ, and a blank line may have lost
/// the space at its end.
fn without<'a>(prefix: &str, line: &'a str) -> Option<&'a str> {
    let (mut prefix, mut line) = (prefix, line);
    while let Some(first) = prefix.chars().next() {
        if prefix.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
            (prefix, line) = (prefix.trim_start(), line.trim_start_matches(' '));
            let after = Some(line.after_digits()).filter(|after| after.len() < line.len())?;
            (prefix, line) = (prefix.after_digits(), after);
        } else if prefix.trimmed().is_empty() && line.content().is_empty() {
            break;
        } else {
            (prefix, line) = (&prefix[first.len_utf8()..], line.strip_prefix(first)?);
        }
    }
    Some(line)
}
