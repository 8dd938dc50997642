//! Where results go: standard output, or a file that appears whole or not at all.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use crate::input::Input;

pub enum Output {
    /// Standard output, a device or a named pipe.
    Stream(Box<dyn Write>),
    /// On Linux the draft has no name until it is finished, so not even a signal leaves it behind.
    File { draft: AtomicWriteFile, path: PathBuf },
}

/// The folders in which a name stands for something that is open already, such as `/dev/stdout`.
const DESCRIPTORS: [&str; 3] = ["/dev", "/dev/fd", "/proc/self/fd"];

/// Tells a regular file from all others. `None` is standard input. Opening a pipe could block.
fn identity(path: Option<&Path>) -> Option<Handle> {
    let handle = match path {
        Some(path) => path.is_file().then(|| Handle::from_path(path))?,
        None => Handle::stdin(),
    };
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|file| file.is_file()))
}

impl Output {
    pub fn is_stdout(path: &Path) -> bool {
        path == "-"
    }

    /// Prepares to write `path`, which must be none of the `inputs`.
    pub fn open(path: &Path, inputs: &[Input]) -> Result<Self> {
        let open = || {
            let target =
                if Self::is_stdout(path) { Handle::stdout().ok() } else { identity(Some(path)) };
            let is_input =
                target.is_some() && inputs.iter().any(|input| identity(input.path()) == target);
            ensure!(!is_input, "the output would overwrite this input");
            if Self::is_stdout(path) {
                return Ok(Self::Stream(Box::new(io::stdout().lock())));
            }
            let is_descriptor =
                path.parent().is_some_and(|folder| DESCRIPTORS.iter().any(|own| folder == *own));
            if path.exists() && (is_descriptor || !path.is_file()) {
                return Ok(Self::Stream(Box::new(File::options().append(true).open(path)?)));
            }
            // A symbolic link is written through, not replaced.
            let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let folder = path.parent().unwrap_or(&path);
            ensure!(folder.is_dir(), "there is no folder {}", folder.display());
            Ok(Self::File { draft: AtomicWriteFile::open(&path)?, path })
        };
        open().with_context(|| {
            if Self::is_stdout(path) {
                "standard output".into()
            } else {
                path.display().to_string()
            }
        })
    }

    pub fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stream(stream) => stream,
            Self::File { draft, .. } => draft,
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
                draft.commit().with_context(|| path.display().to_string())?;
            }
        }
        Ok(())
    }
}
