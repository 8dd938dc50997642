//! A user's own language, which a JSON file describes with regular expressions.

mod file;
mod structure;

use std::{fmt::Display, sync::Arc};

use self::{file::File, structure::Described};
use super::{Kind, Language, Own, OwnGrammar, contains};
use crate::{base::Error, syntax::highlight::Grammar};

impl Language {
    /// A language from its description in JSON, as a string or a `serde_json::Value`. It has
    /// every view that the description allows. The manual's page on your own IR has the format.
    ///
    /// ```
    /// let toy = irview::Language::from_json(r#"{"version": 1, "name": "toy", "value": "r\\d+"}"#)?;
    /// let [old, new] = ["r1 = zero\nprint r1", "r7 = zero\nprint r7"].map(|ir| irview::code(&toy, ir));
    /// assert!(irview::diff(old, new).stat()?.is_empty());
    /// # Ok::<(), irview::Error>(())
    /// ```
    pub fn from_json(description: impl Display) -> Result<Self, Error> {
        let file = File::parse(&description.to_string())?;
        let (name, grammar) = (file.name.clone(), file.grammar.clone());
        let structure = Arc::new(Described::new(file));
        let described = structure.clone();
        let grammar = grammar.map_or_else(
            || {
                OwnGrammar::Is(Grammar::of_lines(Box::new(move |line, offset, spans| {
                    described.paint(line, offset, spans)
                })))
            },
            OwnGrammar::Of,
        );
        Ok(Self(Kind::Own(Own { name, grammar, structure }.into())))
    }

    /// This language, with the highlighting of an `other`, such as one from [`Language::new`].
    pub fn highlighted_as(self, other: &Self) -> Self {
        let Kind::Own(own) = &self.0 else { return self };
        let (name, structure) = (own.name.clone(), own.structure.clone());
        Self(Kind::Own(Own { name, grammar: OwnGrammar::Of(other.clone()), structure }.into()))
    }

    /// Whether a `description` has this `word` in a `field`, such as `name` or `extensions`. Nothing is
    /// compiled, and text that is not JSON has no fields.
    pub(crate) fn is_described_by(description: &str, field: &str, word: &str) -> bool {
        let json: serde_json::Value = serde_json::from_str(description).unwrap_or_default();
        let values =
            json[field].as_array().map_or(std::slice::from_ref(&json[field]), Vec::as_slice);
        let words = values.iter().filter_map(|own| Some(own.as_str()?.trim_start_matches('.')));
        contains(&Vec::from_iter(words), word)
    }
}
