//! The format of a language file.

use std::ops::Range;

use regex::{Captures, Regex, RegexBuilder};
use serde::{Deserialize, Deserializer, de::Error as _};

use crate::{base::Error, syntax::Language};

const VERSION: u64 = 1;

/// The most memory that one compiled pattern may take.
const PATTERN_BYTES: usize = 4 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object that describes a language")]
pub(super) struct File {
    #[serde(rename = "version", deserialize_with = "version")]
    _version: (),
    pub name: String,
    #[serde(rename = "extensions", default)]
    _extensions: Vec<String>,
    #[serde(default, deserialize_with = "grammar")]
    pub grammar: Option<Language>,
    #[serde(default, deserialize_with = "comment")]
    pub comment: String,

    // These match words.
    pub value: Option<Pattern>,
    pub label: Option<Pattern>,
    pub symbol: Option<Pattern>,
    #[serde(rename = "type")]
    pub type_name: Option<Pattern>,
    pub keyword: Option<Pattern>,
    pub ignore: Option<Pattern>,

    // These match lines.
    pub function: Option<Capturing>,
    pub end: Option<Pattern>,
    pub block: Option<Pattern>,
    pub definition: Option<Capturing>,
    pub branch: Option<Pattern>,
    pub stop: Option<Pattern>,
    pub before_pass: Option<Capturing>,
    pub after_pass: Option<Capturing>,
}

pub(super) struct Pattern(pub Regex);

/// A pattern whose first group is what it finds.
pub(super) struct Capturing(Regex);

impl File {
    pub fn parse(text: &str) -> Result<Self, Error> {
        // A newer format may have fields that we do not know, and its version explains those.
        #[derive(Deserialize)]
        #[serde(expecting = "an object that describes a language")]
        struct Versioned {
            #[serde(rename = "version", deserialize_with = "version")]
            _version: (),
        }
        serde_json::from_str::<Versioned>(text)
            .and_then(|_| serde_json::from_str(text))
            .map_err(|error| Error::json(text, &error))
    }
}

impl Pattern {
    /// Each match, or the part of it that a named group takes.
    pub fn words(&self, line: &str) -> Vec<Range<usize>> {
        // Finding groups is several times slower.
        if self.0.capture_names().all(|name| name.is_none()) {
            return self.0.find_iter(line).map(|found| found.range()).collect();
        }
        let word = |groups: Captures| {
            Some(self.0.capture_names().flatten().find_map(|name| groups.name(name))?.range())
        };
        self.0.captures_iter(line).filter_map(word).collect()
    }
}

impl Capturing {
    pub fn find<'a>(&self, line: &'a str) -> Option<&'a str> {
        // Most lines fail, and that is quicker to tell.
        let groups = self.0.is_match(line).then(|| self.0.captures(line))??;
        Some(groups.iter().skip(1).flatten().next()?.as_str())
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let source = String::deserialize(deserializer)?;
        if source.contains('\u{8}') {
            return Err(D::Error::custom(r"in JSON, `\b` is a backspace; write `\\b`"));
        }
        let regex =
            RegexBuilder::new(&source).size_limit(PATTERN_BYTES).build().map_err(|error| {
                // The lines before the last only quote the pattern.
                let message = error.to_string();
                let cause =
                    message.lines().last().unwrap_or_default().trim_start_matches("error: ");
                D::Error::custom(format!("invalid regular expression: {cause}"))
            })?;
        Ok(Self(regex))
    }
}

impl<'de> Deserialize<'de> for Capturing {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Pattern(regex) = Pattern::deserialize(deserializer)?;
        if regex.captures_len() < 2 {
            return Err(D::Error::custom(
                "this pattern needs a group, in parentheses, around what it finds",
            ));
        }
        Ok(Self(regex))
    }
}

fn version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    match u64::deserialize(deserializer)? {
        VERSION => Ok(()),
        other => Err(D::Error::custom(format!(
            "this irview reads language files of version {VERSION}, and not {other}"
        ))),
    }
}

fn grammar<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Language>, D::Error> {
    let name = String::deserialize(deserializer)?;
    Language::named(&name)
        .map(Some)
        .ok_or_else(|| D::Error::custom(format!("no built-in language is named `{name}`")))
}

fn comment<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let opener = String::deserialize(deserializer)?;
    let is_valid = opener.len() <= 8 && opener.bytes().all(|byte| byte.is_ascii_graphic());
    is_valid.then_some(opener).ok_or_else(|| {
        D::Error::custom("expected what opens a comment, in up to 8 ASCII characters")
    })
}
