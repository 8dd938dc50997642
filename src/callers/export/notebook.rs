//! A notebook as plain JSON. Real ones break the schema in small ways, so what is missing or of
//! the wrong type reads as empty.

use std::{
    borrow::Cow,
    fs,
    path::{Path, PathBuf},
};

use regex::{Captures, Regex};
use serde_json::Value;

use crate::{Error, Language, Source};

/// A notebook in nbformat 4.
#[derive(Clone, Debug)]
pub struct Notebook {
    /// Its content.
    pub json: Value,
    path: Option<PathBuf>,
}

impl Notebook {
    /// Reads a notebook. Images in its folder and below can be embedded.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let notebook = Self::from_json(&Source::open(path)?.into_text()?);
        Ok(Self { path: Some(path.into()), ..notebook.map_err(|error| error.at(path.display()))? })
    }

    /// Parses a notebook that has no folder.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        let json: Value = serde_json::from_str(text).or_else(|error| {
            serde_json::from_str(&as_strict_json(text)).map_err(|_| Error::json(text, &error))
        })?;
        if json["worksheets"].is_array() {
            return Err(Error::InvalidNotebook(
                "this notebook predates nbformat 4; upgrade it with \
                 `jupyter nbconvert --to notebook --nbformat 4 NOTEBOOK`",
            ));
        } else if !json["cells"].is_array() {
            return Err(Error::InvalidNotebook("this is not a notebook: it has no list of cells"));
        }
        Ok(Self { json, path: None })
    }

    /// The folder that it was read from.
    pub fn folder(&self) -> Option<&Path> {
        let parent = self.path.as_deref()?.parent()?;
        Some(if parent.is_empty() { Path::new(".") } else { parent })
    }

    /// The language of its code cells, in lower case, if it says.
    pub fn language_name(&self) -> Option<String> {
        let metadata = &self.json["metadata"];
        let name = metadata["kernelspec"]["language"]
            .as_str()
            .or(metadata["language_info"]["name"].as_str());
        name.map(str::to_lowercase)
    }

    /// A notebook that does not say predates other kernels than Python's.
    pub(super) fn language(&self) -> Language {
        Language::named(self.language_name().as_deref().unwrap_or("python"))
            .unwrap_or(Language::TEXT)
    }

    pub(super) fn name(&self) -> Cow<'_, str> {
        self.path
            .as_deref()
            .and_then(Path::file_stem)
            .map_or("Notebook".into(), |stem| stem.to_string_lossy())
    }

    /// The file at `relative`, unless it is outside the notebook's folder: a page is made to be
    /// published, and a notebook must not be able to put any file of the user's into it.
    pub(super) fn local_file(&self, relative: &Path) -> Option<PathBuf> {
        let folder = fs::canonicalize(self.folder()?).ok()?;
        fs::canonicalize(folder.join(relative))
            .ok()
            .filter(|file| file.starts_with(folder) && file.is_file())
    }
}

/// Python writes `NaN`, `Infinity` and halves of surrogate pairs, all of which JSON forbids.
fn as_strict_json(text: &str) -> String {
    let [tokens, escapes] = [
        r#""([^"\\]|\\.)*"|NaN|-?Infinity"#,
        r"(?i)\\ud[89ab]..\\ud[c-f]..|(?<half>\\ud[89a-f]..)|\\.",
    ]
    .map(|pattern| Regex::new(pattern).expect("the pattern is valid"));
    let escape = |found: &Captures| {
        if found.name("half").is_some() { "�".into() } else { found[0].to_owned() }
    };
    let token = |found: &Captures| match &found[0] {
        string if string.starts_with('"') => escapes.replace_all(string, escape).into_owned(),
        number => format!("\"{number}\""),
    };
    tokens.replace_all(text, token).into_owned()
}

/// A notebook's text, which is stored as a string or as a list of lines.
pub fn text(value: &Value) -> Cow<'_, str> {
    match value {
        Value::String(text) => text.into(),
        _ => list(value).iter().filter_map(Value::as_str).collect(),
    }
}

/// Whether a cell has a tag. Jupyter Book spells its tags with `-`, and nbconvert's users often with `_`.
pub fn has_tag(cell: &Value, wanted: &str) -> bool {
    tags(cell).any(|tag| tag.replace('_', "-") == wanted)
}

pub(super) fn tags(cell: &Value) -> impl Iterator<Item = &str> {
    list(&cell["metadata"]["tags"]).iter().filter_map(Value::as_str)
}

pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
