//! The language files in the user's configuration folder. They are read when a name or an extension
//! is looked for, so an edit needs no restart.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use crate::{base::Error, syntax::Language};

#[cfg(feature = "cells")]
pub(crate) fn is_language_file(name: &str) -> bool {
    is_json(Path::new(name))
}

fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
}

/// The path and the text of each file, in order.
fn descriptions() -> Vec<(PathBuf, String)> {
    let chosen = env::var_os("XDG_CONFIG_HOME").filter(|folder| !folder.is_empty());
    let Some(folder) = chosen.map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".config")))
    else {
        return Vec::new();
    };
    let entries = fs::read_dir(folder.join("irview/languages")).into_iter().flatten().flatten();
    let mut paths: Vec<_> =
        entries.map(|entry| entry.path()).filter(|path| is_json(path)).collect();
    paths.sort();
    let text = |bytes: Vec<u8>| encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n");
    paths.into_iter().filter_map(|path| Some((path.clone(), text(fs::read(path).ok()?)))).collect()
}

fn load((path, text): (PathBuf, String)) -> Result<Language, Error> {
    Language::from_json(text).map_err(|error| error.at(path.display()))
}

impl Language {
    /// The languages in `~/.config/irview/languages`, or under `$XDG_CONFIG_HOME`.
    pub fn installed() -> Vec<Result<Self, Error>> {
        descriptions().into_iter().map(load).collect()
    }

    /// The built-in language with this name, or else the [installed](Self::installed) one with
    /// this name, file name or extension.
    pub fn find(name: &str) -> Result<Option<Self>, Error> {
        if let Some(language) = Self::named(name) {
            return Ok(Some(language));
        }
        let is_it = |(path, text): &(PathBuf, String)| {
            path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name))
                || ["name", "extensions"]
                    .iter()
                    .any(|field| Self::is_described_by(text, field, name))
        };
        descriptions().into_iter().find(is_it).map(load).transpose()
    }

    /// The installed language that a file's extension stands for.
    #[cfg(feature = "files")]
    pub(crate) fn installed_for_path(path: &Path) -> Result<Option<Self>, Error> {
        let Some(extension) = path.extension().and_then(|extension| extension.to_str()) else {
            return Ok(None);
        };
        descriptions()
            .into_iter()
            .find(|(_, text)| Self::is_described_by(text, "extensions", extension))
            .map(load)
            .transpose()
    }
}
