//! A view, with its options by name.

use std::{ops::RangeInclusive, path::PathBuf};

use irview::{Error, Format, Step, Theme, WebPage, cells::Kind};
use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::{PyString, PyTuple},
};

use crate::errors::{raise_any, unlocked};

#[pyclass(frozen, from_py_object, module = "irview._core")]
#[derive(Clone)]
pub struct View(pub irview::View);

type Change = Box<dyn Fn(irview::View) -> irview::View + Send>;

impl View {
    /// Where Rust has a view that shows its error, Python has an exception.
    pub fn made(
        py: Python,
        make: impl FnOnce() -> Result<irview::View, Error> + Send,
    ) -> PyResult<Self> {
        unlocked(py, || make().and_then(|view| view.kind().map(|_| Self(view))))
    }
}

/// The method of this name, given its arguments.
fn change(option: &str, arguments: &Bound<PyTuple>) -> PyResult<Change> {
    /// A range with no last line goes on to the end.
    fn range(first: usize, last: Option<usize>) -> RangeInclusive<usize> {
        first..=last.unwrap_or(usize::MAX)
    }
    macro_rules! methods {
        ($($method:ident($($name:ident: $type:ty),*) $(=> ($($argument:expr),*))?;)*) => {
            match option {
                $(stringify!($method) => {
                    let mut _given = arguments.iter();
                    $(let $name: $type = _given.next().ok_or_else(|| PyTypeError::new_err("too few arguments"))?.extract()?;)*
                    Box::new(move |view| view.$method($($($argument),*)?))
                })*
                _ => return Err(PyValueError::new_err(format!("there is no option `{option}`"))),
            }
        };
    }
    Ok(methods! {
        all(); blame(); cfg(); dataflow(); demangle(); exact(); fold_unwind();
        ignore_registers(); missed(); no_debug(); number(); outline(); side_by_side(); simplify();
        summary(); unfold();
        abridged(is_on: bool) => (is_on);
        adding(text: String) => (&text);
        after(index: usize) => (index);
        against(other: View) => (&other.0);
        around(value: String) => (&value);
        context(lines: usize) => (lines);
        function(name: String) => (&name);
        highlight(first: usize, last: Option<usize>) => (range(first, last));
        lines(first: usize, last: Option<usize>) => (range(first, last));
        note(line: usize, text: String) => (line, &text);
        pass(name: String) => (&name);
        remarks(remarks: View) => (&remarks.0);
        removing(text: String) => (&text);
        source_among(texts: Vec<(String, String)>) => (texts.clone());
        source_line(file: String, line: usize) => (&file, line);
        source_root(folder: PathBuf) => (&folder);
        underline(text: String) => (&text);
        underline_span(line: usize, first: usize, last: Option<usize>) => (line, range(first, last));
        width(columns: u16) => (columns);
    })
}

fn format(name: &str) -> PyResult<Format> {
    Ok(match name {
        "terminal" => Format::for_stream(true),
        "pipe" => Format::for_stream(false),
        "ansi" => Format::Ansi,
        "monochrome" => Format::Monochrome,
        "html" => Format::Html,
        "text" => Format::Text,
        "spans" => Format::Spans,
        "svg" => Format::Svg,
        "dot" => Format::Dot,
        "json" => Format::Json,
        _ => return Err(PyValueError::new_err(format!("there is no format `{name}`"))),
    })
}

type Row = (usize, String, String, (usize, usize), bool, Vec<String>, usize);

#[pymethods]
impl View {
    #[pyo3(signature = (name, *arguments))]
    fn option(&self, py: Python, name: &str, arguments: &Bound<PyTuple>) -> PyResult<Self> {
        let change = change(name, arguments)?;
        Self::made(py, move || Ok(self.0.clone().each_stage(&change)))
    }

    fn title(&self, title: &str) -> Self {
        Self(self.0.clone().title(title))
    }

    /// It is a name, a path, or the JSON of a theme file.
    fn theme(&self, py: Python, theme: &str) -> PyResult<Self> {
        let load = if theme.starts_with('{') { str::parse } else { |name: &str| Theme::load(name) };
        Self::made(py, || Ok(self.0.clone().theme(load(theme))))
    }

    fn language(&self) -> &str {
        self.0.language().name()
    }

    fn is_listing(&self) -> bool {
        matches!(self.0.kind(), Ok(Kind::Listing | Kind::Stages))
    }

    fn stages(&self) -> Vec<(String, Self)> {
        self.0.stages().into_iter().map(|(name, view)| (name, Self(view))).collect()
    }

    fn check(&self, py: Python) -> PyResult<()> {
        unlocked(py, || self.0.check())
    }

    fn stat(&self, py: Python) -> PyResult<(usize, usize)> {
        unlocked(py, || self.0.stat()).map(|stat| (stat.added, stat.removed))
    }

    fn caveat(&self, py: Python) -> PyResult<Option<&str>> {
        unlocked(py, || self.0.caveat())
    }

    fn ending(&self) -> Option<&str> {
        self.0.ending()
    }

    fn steps(&self, py: Python) -> PyResult<Vec<Row>> {
        let row = |Step { index, pass, unit, stat, is_first_dump, suspects, depth, .. }| {
            (index, pass, unit, (stat.added, stat.removed), is_first_dump, suspects, depth)
        };
        Ok(unlocked(py, || self.0.steps())?.into_iter().map(row).collect())
    }

    fn bundle(&self, py: Python) -> PyResult<(String, String)> {
        unlocked(py, || self.0.to_bundle()).map(|bundle| (bundle.html, bundle.text))
    }

    fn render<'py>(&self, py: Python<'py>, to: &str) -> PyResult<Bound<'py, PyString>> {
        let (format, mut out) = (format(to)?, Vec::new());
        unlocked(py, || self.0.write(format, &mut out))?;
        PyString::from_bytes(py, &out)
    }

    fn page<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        let mut out = Vec::new();
        unlocked(py, || {
            let mut page = WebPage::start("irview", &mut out)?;
            page.add(&self.0).and_then(|()| page.finish())
        })?;
        PyString::from_bytes(py, &out)
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        unlocked(py, || Ok(irview_cli::save(&self.0, &path)))?.map_err(raise_any)
    }
}
