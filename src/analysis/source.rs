//! The text of the source that locations point to.

use std::{
    cell::RefCell,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{
    base::text::{Table, Text, mix},
    model::{Location, Module},
    syntax::{Language, structure::SourceFile},
};

/// Reads the files that IR names, as far as it is allowed to.
pub(crate) trait SourceFiles: Send + Sync {
    /// The bytes of a file, or why they are not to be had. The user has allowed the `roots` too.
    fn read(&self, file: SourceFile, roots: &[PathBuf]) -> Result<Vec<u8>, &'static str>;
}

/// What compilers call their standard input.
const STANDARD_INPUT: [&str; 3] = ["<stdin>", "<anon>", "-"];

/// Whether a path is of a toolchain or a dependency.
pub(crate) fn is_library(path: &str) -> bool {
    path.has_any(&[
        "/rustc/",
        "/rustlib/",
        "/.cargo/",
        "/usr/include",
        "/usr/lib/",
        "/site-packages/",
        ".sdk/",
    ])
}

/// Among a location and the calls that it was inlined through, the first in the user's own code.
pub(crate) fn own<'a>(chain: &[Location<'a>]) -> Location<'a> {
    let is_own = |SourceFile { path, folder, .. }| {
        !is_library(path) && (path.starts_with('/') || !is_library(folder))
    };
    *chain.iter().find(|location| is_own(location.file)).unwrap_or(&chain[chain.len() - 1])
}

/// Reads each file once.
pub(crate) struct Sources<'a> {
    files: Option<&'a dyn SourceFiles>,
    roots: &'a [PathBuf],
    known: RefCell<(Table, Vec<Result<Lines, &'static str>>)>,
}

struct Lines {
    module: Arc<Module>,
    starts: Vec<usize>,
}

impl<'a> Sources<'a> {
    pub fn new(files: Option<&'a dyn SourceFiles>, roots: &'a [PathBuf]) -> Self {
        Self { files, roots, known: RefCell::default() }
    }

    /// A line's text and its language, or why there is none. `input` is what the compiler was
    /// given on its standard input, if that is known.
    pub fn line(
        &self,
        location: Location,
        input: Option<&Arc<Module>>,
    ) -> Result<(String, Language), &'static str> {
        let Location { file, line, .. } = location;
        let input = input
            .filter(|_| STANDARD_INPUT.contains(&file.path.rsplit('/').next().unwrap_or_default()));
        let key = [file.path, file.folder, file.md5]
            .iter()
            .fold(input.map_or(0, |input| Arc::as_ptr(input).addr() as u64), |key, part| {
                mix(key, part.hashed())
            });
        let (indices, known) = &mut *self.known.borrow_mut();
        let index = *indices.entry(key).or_insert(known.len() as u32) as usize;
        if index == known.len() {
            known.push(input.cloned().map_or_else(|| self.read(file), Ok).map(|module| {
                let starts =
                    module.text().whole_lines().map(|line| module.text().offset_of(line)).collect();
                Lines { module, starts }
            }));
        }
        let Lines { module, starts } = known[index].as_ref().map_err(|why| *why)?;
        let start = *starts.get(line.wrapping_sub(1)).ok_or("the file has no such line")?;
        Ok((module.text()[start..].until("\r\n").into(), module.language.clone()))
    }

    fn read(&self, file: SourceFile) -> Result<Arc<Module>, &'static str> {
        if STANDARD_INPUT.contains(&file.path) {
            return Err("the compiler read it from standard input");
        }
        let bytes = self.files.ok_or("no file is read here")?.read(file, self.roots)?;
        // An assembler drops leading zeros.
        if u128::from_str_radix(file.md5, 16)
            .is_ok_and(|sum| sum != u128::from_be_bytes(md5::compute(&bytes).0))
        {
            return Err("the file has changed since it was compiled");
        }
        let name = match Path::new(file.path).extension().and_then(|extension| extension.to_str()) {
            Some("cc" | "cpp" | "cxx" | "hpp" | "cu" | "cl" | "inc") | None => "c",
            Some("py") => "python",
            _ => "",
        };
        let language = Language::named(name)
            .or_else(|| Language::for_path(file.path))
            .unwrap_or(Language::TEXT);
        let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').into();
        Ok(Module::new(language, text).into())
    }
}
