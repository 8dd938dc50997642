//! A file to read, or standard input.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use irview::Source;
use walkdir::{DirEntry, WalkDir};

#[derive(Clone)]
pub enum Input {
    File(PathBuf),
    Stdin,
}

impl Input {
    /// `-` is standard input, and so is no file at all.
    pub fn all(files: impl IntoIterator<Item = PathBuf>) -> Result<Vec<Self>> {
        let input =
            |path: PathBuf| if path == Path::new("-") { Self::Stdin } else { Self::File(path) };
        let mut inputs: Vec<_> = files.into_iter().map(input).collect();
        if inputs.is_empty() {
            ensure!(!io::stdin().is_terminal(), "give a file, or pipe IR in; see `irview --help`");
            inputs.push(Self::Stdin);
        }
        Ok(inputs)
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Stdin => None,
        }
    }

    pub fn name(&self) -> String {
        self.path().map_or("standard input".into(), |path| path.display().to_string())
    }

    /// Says that an error of a view is about this input.
    pub fn blame(&self, error: irview::Error) -> irview::Error {
        if matches!(error, irview::Error::Write(_)) { error } else { error.at(self.name()) }
    }

    pub fn open(&self) -> Result<Source<'static>, irview::Error> {
        self.path().map_or_else(|| Ok(Source::new(&self.name(), io::stdin())), Source::open)
    }
}

/// The files in a folder and below, in order, by their paths from it. Hidden ones are left out.
pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let is_visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible) {
        let path = entry?.into_path();
        files.extend(
            path.is_file().then(|| path.strip_prefix(folder).map(PathBuf::from)).transpose()?,
        );
    }
    Ok(files)
}
