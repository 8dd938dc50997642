//! `irview._core`: the library's functions, in Python's types. The package beside this gives them
//! their public shape, and knows how each compiler hands out its text.

mod cells;
mod errors;
mod view;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule]
mod _core {
    use std::{ffi::OsString, io::Cursor, path::PathBuf};

    use irview::{
        Dumps, Language, Scope, Source, Theme, WebPage,
        cells::{Binary, language},
    };
    use pyo3::{
        prelude::*,
        pybacked::{PyBackedBytes, PyBackedStr},
    };

    use crate::errors::unlocked;
    #[pymodule_export]
    use crate::{
        cells::{Cells, Recording},
        errors::Error,
        view::View,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The language with this name, or the one that a `.json` file describes.
    fn chosen(name: Option<&str>) -> Result<Option<Language>, irview::Error> {
        match name {
            None => Ok(None),
            Some(name) if name.eq_ignore_ascii_case("auto") => Ok(None),
            Some(path) if path.to_lowercase().ends_with(".json") => {
                let described = Language::from_json(Source::open(path)?.into_text()?);
                described.map(Some).map_err(|error| error.at(path))
            }
            Some(name) => language(name).map(Some),
        }
    }

    #[pyfunction]
    fn code(py: Python, language: Option<&str>, text: PyBackedStr) -> PyResult<View> {
        View::made(py, || {
            Ok(match chosen(language)? {
                Some(language) => irview::code(language, &*text),
                None => irview::code("auto", &*text),
            })
        })
    }

    #[derive(FromPyObject)]
    enum Input {
        Bytes(PyBackedBytes),
        Path(PathBuf),
    }

    /// A file or its bytes. A binary goes through its tool.
    #[pyfunction]
    fn read(
        py: Python,
        input: Input,
        language: Option<&str>,
        with_locations: bool,
    ) -> PyResult<View> {
        View::made(py, || {
            let binary = match &input {
                Input::Bytes(bytes) => Binary::of_bytes("the bytes", bytes).transpose()?,
                Input::Path(path) => Binary::open(path),
            };
            let source = match (binary, &input) {
                (Some(binary), _) => {
                    binary.disassemble(with_locations, &mut irview_cli::run_tool)?
                }
                (_, Input::Bytes(bytes)) => Source::new("the bytes", Cursor::new(&**bytes)),
                (_, Input::Path(path)) => Source::open(path)?,
            };
            Ok(source.language_if_any(chosen(language)?).into_view())
        })
    }

    #[pyfunction]
    fn log_file(py: Python, path: PathBuf, language: Option<&str>) -> PyResult<View> {
        View::made(py, || {
            Ok(Source::open(path)?.language_if_any(chosen(language)?).into_passes(|_, _| {}))
        })
    }

    #[pyfunction]
    fn dumps(py: Python, paths: Vec<PathBuf>, language: Option<&str>) -> PyResult<View> {
        View::made(py, || Ok(Dumps::open_as(&paths, chosen(language)?.as_ref())?.into_passes()))
    }

    #[pyfunction]
    fn log(py: Python, log: View) -> PyResult<View> {
        View::made(py, || Ok(irview::passes(log.0)))
    }

    fn named(views: Vec<(String, View)>) -> Vec<(String, irview::View)> {
        views.into_iter().map(|(name, view)| (name, view.0)).collect()
    }

    #[pyfunction]
    fn passes(py: Python, views: Vec<(String, View)>) -> PyResult<View> {
        View::made(py, || Ok(irview::passes(named(views))))
    }

    #[pyfunction]
    fn stages(py: Python, views: Vec<(String, View)>) -> PyResult<View> {
        View::made(py, || Ok(irview::stages(named(views))))
    }

    #[pyfunction]
    fn diff(py: Python, old: View, new: View) -> PyResult<View> {
        View::made(py, || Ok(irview::diff(old.0, new.0)))
    }

    #[pyfunction]
    fn summary(py: Python, files: Vec<(String, View, View)>) -> PyResult<View> {
        let files = files.into_iter().map(|(name, old, new)| (name, old.0, new.0));
        View::made(py, || Ok(irview::summary(files)))
    }

    #[pyfunction]
    fn remarks(py: Python, new: View, old: Option<View>) -> PyResult<View> {
        View::made(py, || match old {
            Some(old) => Ok(irview::newly_missed(old.0, new.0)),
            None => Ok(irview::remarks(new.0)),
        })
    }

    /// The name, the title, the aliases and the extensions of each.
    #[pyfunction]
    fn languages() -> Vec<(String, String, &'static [&'static str], &'static [&'static str])> {
        Language::all()
            .chain(Language::installed().into_iter().flatten())
            .map(|own| (own.name().into(), own.title().into(), own.aliases(), own.extensions()))
            .collect()
    }

    #[pyfunction]
    fn themes() -> Vec<String> {
        Theme::names()
    }

    /// Each scope, with its CSS in the theme that outputs have.
    #[pyfunction]
    fn scope_styles(py: Python) -> PyResult<Vec<(&'static str, String)>> {
        let theme = unlocked(py, || Theme::named("notebook"))?;
        Ok(Scope::ALL.iter().map(|scope| (scope.name(), theme.css(*scope))).collect())
    }

    #[pyfunction]
    fn output_script() -> &'static str {
        WebPage::output_script()
    }

    /// Runs the command, and returns its status. The `launcher` starts it again.
    #[pyfunction]
    fn command(py: Python, arguments: Vec<OsString>, launcher: Vec<OsString>) -> u8 {
        py.detach(|| irview_cli::run(arguments, &|| Ok(launcher.clone()))) as u8
    }
}
