//! Where source files may be read from. IR from a stranger can name any path.

use std::{
    env, fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{analysis::source::SourceFiles, syntax::structure::SourceFile, view::View};

/// No source file is this large.
const MOST_BYTES: u64 = 64 << 20;

pub(crate) enum Folders {
    /// The working folder, those that the user names, and the toolchains' and cargo's sources.
    Usual,
    /// At most this one, whatever the options say.
    #[cfg(feature = "cells")]
    Only(Option<PathBuf>),
    /// The usual ones, for any path but these, which come with their text.
    #[cfg(feature = "cells")]
    Besides(Vec<(String, String)>),
}

/// A view of optimisation remarks, on the lines of source that they are about. It takes LLVM's YAML
/// records, or what clang, opt, rustc or GCC printed. Files are read as for [`View::source`].
#[cfg(feature = "reports")]
pub fn remarks(text: impl crate::view::Printable) -> View {
    crate::view::remarks(None, text.to_view()).reading_from(Folders::Usual)
}

/// The same for only the remarks that `new` misses, and `old` does not.
#[cfg(feature = "reports")]
pub fn newly_missed(old: impl crate::view::Printable, new: impl crate::view::Printable) -> View {
    crate::view::remarks(Some(old.to_view()), new.to_view()).reading_from(Folders::Usual)
}

/// # Source
impl View {
    /// Puts each line of source above the instructions that came from it, in place of the debug
    /// information. Files are read only under the working folder, under a
    /// [`source_root`](Self::source_root), and among the toolchains' and cargo's own sources.
    pub fn source(self) -> Self {
        self.with(|options| options.source = true).reading_from(Folders::Usual)
    }

    /// Lets source files be read under this folder too, and looks for them there.
    pub fn source_root(self, folder: impl Into<PathBuf>) -> Self {
        self.with(|options| options.source_roots.push(folder.into()))
    }

    /// Gives [`source`](Self::source) the text of some paths that are no files, such as a notebook's cells.
    #[cfg(feature = "cells")]
    #[doc(hidden)]
    pub fn source_among(self, texts: Vec<(String, String)>) -> Self {
        self.source().reading_from(Folders::Besides(texts))
    }

    pub(crate) fn reading_from(self, folders: Folders) -> Self {
        self.with(|options| options.extras.files = Some(Arc::new(folders)))
    }
}

impl SourceFiles for Folders {
    fn read(&self, file: SourceFile, roots: &[PathBuf]) -> Result<Vec<u8>, &'static str> {
        let (base, roots, mut allowed) = match self {
            Self::Usual => (PathBuf::from("."), roots, toolchains()),
            #[cfg(feature = "cells")]
            Self::Besides(texts) => {
                let whole = Path::new(file.folder).join(file.path);
                let given = texts.iter().find(|(path, _)| whole == **path);
                return given.map_or_else(
                    || Self::Usual.read(file, roots),
                    |(_, text)| Ok(text.clone().into()),
                );
            }
            #[cfg(feature = "cells")]
            Self::Only(folder) => {
                (folder.clone().ok_or("no file is read here")?, &[][..], Vec::new())
            }
        };
        allowed.extend(roots.iter().chain([&base]).cloned());
        let allowed: Vec<_> = allowed.iter().flat_map(fs::canonicalize).collect();

        // It may have been compiled elsewhere, so a root is tried with each end of the path.
        let whole = Path::new(file.folder).join(file.path);
        let mut candidates = Vec::from_iter(whole.is_absolute().then(|| whole.clone()));
        for root in roots {
            candidates.extend(
                (0..whole.iter().count())
                    .map(|skipped| root.join(PathBuf::from_iter(whole.iter().skip(skipped)))),
            );
        }
        candidates.extend([base.join(&whole), base.join(file.path)]);
        let mut why = "the file was not found; see --source-root";
        for path in candidates.iter().flat_map(fs::canonicalize) {
            // Keys and tokens are kept in hidden files, and source is not.
            let is_visible = |inside: &Path| {
                inside.iter().all(|name| !name.as_encoded_bytes().starts_with(b"."))
            };
            if !allowed.iter().any(|root| path.strip_prefix(root).is_ok_and(is_visible)) {
                why = "the file is hidden, or outside the folders that are read; see --source-root";
            } else if path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MOST_BYTES) {
                return fs::read(path).map_err(|_| "the file cannot be read");
            }
        }
        Err(why)
    }
}

fn toolchains() -> Vec<PathBuf> {
    let home = |variable, default| {
        env::var_os(variable)
            .map_or_else(|| env::home_dir().unwrap_or_default().join(default), PathBuf::from)
    };
    let (cargo, rustup) = (home("CARGO_HOME", ".cargo"), home("RUSTUP_HOME", ".rustup"));
    let mut folders = vec![
        cargo.join("registry/src"),
        cargo.join("git/checkouts"),
        rustup.join("toolchains"),
        "/usr/include".into(),
    ];
    for entry in fs::read_dir("/usr/lib").into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        folders.extend(
            ["gcc", "clang", "llvm", "rustlib"]
                .iter()
                .any(|own| name.starts_with(own))
                .then(|| entry.path()),
        );
    }
    folders
}
