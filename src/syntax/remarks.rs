//! Optimisation remarks: LLVM's YAML records, and what clang, opt, rustc and GCC print.

#[cfg(feature = "reports")]
use std::borrow::Cow;

use crate::base::text::Text;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome {
    Missed,
    /// It explains another remark, or its compiler does not say which kind it is.
    #[default]
    Note,
    Applied,
}

/// What is not known is empty, or 0.
#[derive(Clone, Default)]
#[cfg_attr(
    not(feature = "reports"),
    expect(dead_code, reason = "a log only asks if a line is one")
)]
pub(crate) struct Remark<'a, Message = &'a str> {
    pub outcome: Outcome,
    pub pass: &'a str,
    pub function: &'a str,
    pub file: &'a str,
    pub line: usize,
    pub column: usize,
    pub message: Message,
}

impl<'a> Remark<'a> {
    /// Reads a line of a compiler's diagnostics.
    pub fn printed(line: &'a str) -> Option<Self> {
        let line = line.trimmed();
        let (place, outcome, pass, message) = if let Some(rest) = line.strip_prefix("note: ") {
            // rustc: `note: a.rs:3:5 inline (missed): …`
            let (head, message) = rest.cut("): ")?;
            let (head, word) = head.cut_last(" (")?;
            let (place, pass) = head.cut_last(" ")?;
            (place, outcome(word)?, pass, message)
        } else if let Some(rest) = line.strip_prefix("remark: ") {
            rest.cut(": ").map(|(place, message)| (place, Outcome::Note, "", message))?
        } else {
            // clang: `a.c:3:5: remark: … [-Rpass-missed=inline]`. GCC: `a.c:3:5: missed: …`
            let (place, rest) = line.cut(": ")?;
            match rest.cut(": ")? {
                ("remark", rest) => {
                    let (message, flag) = rest.cut_last(" [-Rpass").unwrap_or((rest, "-analysis="));
                    let (word, pass) = flag.trim_end_matches(']').cut("=")?;
                    (place, outcome(word)?, pass, message)
                }
                (word @ ("missed" | "optimized"), message) => (place, outcome(word)?, "", message),
                _ => return None,
            }
        };
        let mut parts = place.rsplitn(3, ':');
        let (column, line) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        Some(Self {
            outcome,
            pass,
            function: "",
            file: parts.next()?,
            line,
            column,
            message: message.trimmed(),
        })
    }
}

fn outcome(word: &str) -> Option<Outcome> {
    match word.trim_start_matches('-') {
        "missed" | "Missed" | "Failure" => Some(Outcome::Missed),
        "" | "success" | "optimized" | "Passed" => Some(Outcome::Applied),
        other => other.starts_with_any(&["analysis", "Analysis"]).then_some(Outcome::Note),
    }
}

/// All the remarks in a text, whose other lines are passed over.
#[cfg(feature = "reports")]
pub(crate) fn read(text: &str) -> Vec<Remark<'_, Cow<'_, str>>> {
    let (mut remarks, mut lines) = (Vec::new(), text.whole_lines());
    while let Some(line) = lines.next() {
        if let Some(outcome) = line.strip_prefix("--- !").and_then(|word| outcome(word.trimmed())) {
            let rest = lines.clone();
            let count =
                rest.clone().take_while(|line| !line.starts_with_any(&["...", "---"])).count();
            remarks.push(record(outcome, &mut lines.by_ref().take(count)));
        } else if let Some(Remark { outcome, pass, function, file, line, column, message }) =
            Remark::printed(line)
        {
            remarks.push(Remark {
                outcome,
                pass,
                function,
                file,
                line,
                column,
                message: message.into(),
            });
        }
    }
    remarks
}

/// LLVM lays every record out in the same way, which is read many times as fast as YAML at large.
/// The message is the values of the `Args`, joined.
#[cfg(feature = "reports")]
fn record<'a>(
    outcome: Outcome,
    lines: &mut dyn Iterator<Item = &'a str>,
) -> Remark<'a, Cow<'a, str>> {
    let (mut remark, mut is_in_place) =
        (Remark { outcome, ..Remark::<Cow<str>>::default() }, false);
    for line in lines {
        let (key, value) = line.cut(":").map_or(("", ""), |(key, value)| (key, value.trimmed()));
        // A long place goes on to the next line.
        is_in_place = key == "DebugLoc" || is_in_place && line.starts_with("   ");
        match key {
            "Pass" => remark.pass = value.trim_matches('\''),
            "Function" => remark.function = value.trim_matches(['\'', '"']),
            _ if is_in_place => {
                let field = |name| {
                    line.cut_last(name).and_then(|(_, rest)| rest.until(", }\r\n").parse().ok())
                };
                if let Some((_, rest)) = line.cut("File: ") {
                    remark.file = rest
                        .cut(", Line:")
                        .map_or(rest.trimmed(), |(file, _)| file)
                        .trim_matches(['\'', '"', ',']);
                }
                (remark.line, remark.column) = (
                    field("Line: ").unwrap_or(remark.line),
                    field("Column: ").unwrap_or(remark.column),
                );
            }
            _ if key.starts_with("  - ") => remark.message.to_mut().push_str(&unquoted(value)),
            _ => {}
        }
    }
    remark
}

#[cfg(feature = "reports")]
fn unquoted(scalar: &str) -> Cow<'_, str> {
    let inside = |quote| {
        scalar.strip_prefix(quote).map(|rest: &str| rest.strip_suffix(quote).unwrap_or(rest))
    };
    match (inside('\''), inside('"')) {
        (Some(text), _) if text.has("'") => text.replace("''", "'").into(),
        (_, Some(text)) => {
            text.replace("\\n", " ").replace("\\t", " ").replace("\\\"", "\"").into()
        }
        (text, _) => text.unwrap_or(scalar).into(),
    }
}
