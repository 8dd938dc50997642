//! Folders of dumps.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use walkdir::{DirEntry, WalkDir};

use super::Source;
use crate::{
    Error, Language, MAX_INPUT, View,
    analysis::history::{History, has_banner},
    base::text::Text,
    model::Part,
    syntax::dump_files::{Content, DumpFile, arrange},
};

/// The files that a compiler dumped its IR to, one for each pass.
///
/// ```no_run
/// irview::cprint(irview::Dumps::open(&["xla-dump"])?.into_passes());
/// # Ok::<(), irview::Error>(())
/// ```
pub struct Dumps {
    /// All their texts, in order.
    text: String,
    files: Vec<(DumpFile, Language, Part)>,
    /// How many of them have banners, and so are logs.
    logs: usize,
    skipped: usize,
}

/// The files in a folder and below, in order, by their paths from it. Hidden ones are left out.
#[doc(hidden)]
pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    let is_visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible) {
        let path =
            entry.map_err(|error| Error::read(error.into()).at(folder.display()))?.into_path();
        files.extend(path.strip_prefix(folder).ok().filter(|_| path.is_file()).map(PathBuf::from));
    }
    Ok(files)
}

impl Dumps {
    /// Reads some files, and those in some folders, in the order that the compiler wrote them. Those
    /// that are no dumps of IR are skipped.
    pub fn open(paths: &[impl AsRef<Path>]) -> Result<Self, Error> {
        Self::open_as(paths, None)
    }

    /// The same for dumps in a `language`, if that is given.
    pub fn open_as(paths: &[impl AsRef<Path>], language: Option<&Language>) -> Result<Self, Error> {
        let (mut names, mut named) = (Vec::new(), Vec::new());
        for path in paths.iter().map(AsRef::as_ref) {
            let files = if path.is_dir() {
                files_under(path)?.iter().map(|file| path.join(file)).collect()
            } else {
                vec![path.to_owned()]
            };
            names.extend(
                files
                    .iter()
                    .map(|file| file.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")),
            );
            if !path.is_dir() {
                path.metadata().map_err(|error| Error::read(error).at(path.display()))?;
                named.extend(names.last().cloned());
            }
        }
        let mut dumps =
            Self { text: String::new(), files: Vec::new(), logs: 0, skipped: names.len() };
        for file in arrange(&names) {
            let own = language.cloned().or_else(|| Language::named(file.language?));
            let own = own.or((file.content == Content::Log).then_some(Language::TEXT));
            let view =
                own.into_iter().fold(Source::open(&file.path)?, Source::language).into_view();
            let module = match view.module() {
                Err(Error::In { cause, .. }) if matches!(*cause, Error::Binary(_)) => continue,
                module => module?,
            };
            let is_log = file.content == Content::Log
                || file.content == Content::Unknown && has_banner(module);
            // Only the content can tell IR from a program's source, or from a script.
            let is_ir = file.content != Content::Unknown
                || language.is_some()
                    && (named.contains(&file.path) || !module.functions().is_empty())
                || module.language.is_ir()
                    && (!module.language.extensions().contains(&"py") || module.text().has("tvm"));
            if is_log || is_ir {
                dumps.logs += usize::from(is_log);
                dumps.push(file, &module.language, module.text())?;
            }
        }
        match dumps.files.len() {
            0 => Err(Error::NoDumpFiles
                .at(paths.first().map_or(Path::new("."), AsRef::as_ref).display())),
            count if (1..count).contains(&dumps.logs) => Err(Error::MixedDumps),
            _ => Ok(dumps),
        }
    }

    fn push(&mut self, file: DumpFile, language: &Language, text: &str) -> Result<(), Error> {
        if self.text.len() + text.len() >= MAX_INPUT {
            return Err(Error::TooLarge);
        }
        let first_line = self.files.last().map_or(1, |(.., last)| last.last_line(&self.text) + 1);
        let start = self.text.len();
        self.text.extend([text, if text.ends_with('\n') { "" } else { "\n" }]);
        self.files.push((
            file,
            language.clone(),
            Part { bytes: start..self.text.len(), first_line },
        ));
        self.skipped -= 1;
        Ok(())
    }

    /// The files that were read, in order.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(file, ..)| Path::new(&file.path))
    }

    /// How many other files there were.
    pub fn skipped(&self) -> usize {
        self.skipped
    }

    /// The view of their [`passes`](crate::passes).
    pub fn into_passes(self) -> View {
        match self.logs {
            0 => View::of_history(History::of_files(&Arc::new(self.text), &self.files)),
            _ => View::new(Some(self.files[0].1.clone()), self.text).into_history(),
        }
    }
}
