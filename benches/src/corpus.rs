//! The inputs.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

const LANGUAGES: [&str; 11] =
    ["llvm", "mlir", "tvmscript", "sil", "mir", "clif", "wat", "ptx", "asm", "spirv", "hlo"];
const SMALL_BYTES: usize = 20_000;

pub struct Corpus {
    pub root: PathBuf,
    pub languages: Vec<Samples>,
}

pub struct Samples {
    pub language: &'static str,
    pub large: Sample,
    /// Every file under [`SMALL_BYTES`], smallest first.
    pub small: Vec<Sample>,
}

pub struct Sample {
    pub path: PathBuf,
    pub text: String,
}

impl Corpus {
    pub fn read(root: &Path) -> Result<Self> {
        let languages = LANGUAGES.into_iter().map(|language| {
            let folder = root.join(language);
            Samples::read(language, &folder).with_context(|| folder.display().to_string())
        });
        Ok(Self { root: root.into(), languages: languages.collect::<Result<_>>()? })
    }
}

impl Samples {
    fn read(language: &'static str, folder: &Path) -> Result<Self> {
        let mut files = Vec::new();
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            files.push(Sample { text: fs::read_to_string(&path)?, path });
        }
        files.sort_by_key(|file| file.text.len());
        let large = files.iter().position(|file| file.path.file_stem() == Some("large".as_ref()));
        let large = files.remove(large.context("no large.* file")?);
        files.retain(|file| file.text.len() < SMALL_BYTES);
        Ok(Self { language, large, small: files })
    }

    /// The large file, and the small ones, each with its label.
    pub fn groups(&self) -> [(&'static str, &[Sample]); 2] {
        [("large", std::slice::from_ref(&self.large)), ("small", &self.small)]
    }

    pub fn typical(&self) -> &Sample {
        &self.small[self.small.len() / 2]
    }
}
