//! Where results go: standard output, or a file that appears whole or not at all.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::input::Input;

pub enum Output {
    /// Standard output, a device or a named pipe.
    Stream(Box<dyn Write>),
    File {
        draft: NamedTempFile,
        path: PathBuf,
    },
}

impl Output {
    pub fn is_stdout(path: &Path) -> bool {
        path == "-"
    }

    /// Prepares to write `path`, which must be none of the `inputs`.
    pub fn open(path: &Path, inputs: &[Input]) -> Result<Self> {
        if Self::is_stdout(path) {
            return Ok(Self::Stream(Box::new(io::stdout().lock())));
        }
        let open = || {
            let existing = fs::metadata(path).ok();
            if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
                return Ok(Self::Stream(Box::new(File::create(path)?)));
            }
            // A symbolic link is written through, not replaced.
            let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let is_input = inputs
                .iter()
                .filter_map(Input::path)
                .any(|input| fs::canonicalize(input).is_ok_and(|i| i == path));
            ensure!(!is_input, "the output would overwrite this input");

            let folder = path.parent().unwrap_or(&path);
            ensure!(folder.is_dir(), "there is no folder {}", folder.display());
            // `File::create_new` gives the usual permissions, where tempfile's would be private.
            let draft = tempfile::Builder::new()
                .prefix(".irview")
                .make_in(folder, |draft| File::create_new(draft))?;
            if let Some(existing) = existing {
                draft.as_file().set_permissions(existing.permissions())?;
            }
            Ok(Self::File { draft, path })
        };
        open().with_context(|| path.display().to_string())
    }

    pub fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stream(stream) => stream,
            Self::File { draft, .. } => draft.as_file_mut(),
        }
    }

    pub fn write_whole(mut self, content: &[u8]) -> Result<()> {
        self.writer().write_all(content).map_err(|error| irview::Error::Write(error.into()))?;
        self.finish()
    }

    /// Puts a file in place. Dropping it instead leaves no trace.
    pub fn finish(self) -> Result<()> {
        match self {
            Self::Stream(mut stream) => stream.flush()?,
            Self::File { draft, path } => {
                draft.persist(&path).with_context(|| path.display().to_string())?;
            }
        }
        Ok(())
    }
}
