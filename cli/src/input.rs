//! A file to read, or standard input.

use std::{
    io::{self, BufRead, IsTerminal, Read},
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use irview::{
    Error, MAX_INPUT, Source,
    cells::{Binary, ViewOptions},
};

use crate::tools;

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
    pub fn blame(&self, error: Error) -> Error {
        if matches!(error, Error::Write(_)) { error } else { error.at(self.name()) }
    }

    /// Opens IR, with the `options` for its language and theme. A binary goes through its tool.
    pub fn prepare(&self, options: &ViewOptions) -> Result<Source<'static>, Error> {
        let binary = match self {
            Self::File(path) => Binary::open(path),
            Self::Stdin if io::stdin().lock().fill_buf().is_ok_and(Binary::starts_with) => {
                let mut bytes = Vec::new();
                io::stdin()
                    .take(MAX_INPUT as u64)
                    .read_to_end(&mut bytes)
                    .map_err(|error| Error::Read(error.into()))?;
                Binary::of_bytes(&self.name(), &bytes).transpose()?
            }
            Self::Stdin => None,
        };
        options.prepare(binary.map_or_else(
            || self.open(),
            |binary| binary.disassemble(options.wants_locations(), &mut tools::run),
        )?)
    }

    pub fn open(&self) -> Result<Source<'static>, Error> {
        self.path().map_or_else(|| Ok(Source::new(&self.name(), io::stdin())), Source::open)
    }
}
