//! What keeps state between calls: IR cells, and a recording of passes.

use std::{cell::RefCell, mem, time::Duration};

use irview::{
    Bundle,
    cells::{Header, Role},
};
use irview_kernel::{IrCells, Screen};
use pyo3::prelude::*;
use tokio::{runtime, sync::watch, time::sleep};

use crate::{
    errors::{raise, raise_any},
    view::View,
};

/// The kernel's own runner of IR cells.
#[pyclass(module = "irview._core")]
#[derive(Default)]
pub struct Cells(IrCells);

/// A Python object with the methods `stream` and `show`. Whatever it raises interrupts the cell.
struct Host {
    object: Py<PyAny>,
    raised: RefCell<Option<PyErr>>,
    interrupt: watch::Sender<()>,
}

impl Host {
    fn call(&self, call: impl FnOnce(&Bound<PyAny>) -> PyResult<()>) {
        if let Err(raised) = Python::attach(|py| call(self.object.bind(py))) {
            self.raised.borrow_mut().get_or_insert(raised);
            self.interrupt.send_replace(());
        }
    }

    async fn watch_for_signals(&self) -> ! {
        loop {
            sleep(Duration::from_millis(50)).await;
            self.call(|host| host.py().check_signals());
        }
    }
}

impl Screen for &Host {
    async fn stream(&mut self, name: &str, text: &str) {
        self.call(|host| host.call_method1("stream", (name, text)).map(drop));
    }

    async fn show(&mut self, view: irview::View, Bundle { html, text, .. }: Bundle, role: Role) {
        let arguments = (View(view), (html, text), role == Role::Result);
        self.call(|host| host.call_method1("show", arguments).map(drop));
    }
}

#[pymethods]
impl Cells {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// The words of a cell that may name results.
    #[staticmethod]
    fn names_used(line: &str, body: &str) -> Vec<String> {
        Header::from_line(line).map(|header| header.names_used(body)).unwrap_or_default()
    }

    /// The language's name and the rest of a cell's header, and its body, if it has a header.
    #[staticmethod]
    fn split(cell: &str) -> Option<(&str, &str, &str)> {
        let (line, body) = Header::split(cell)?;
        let (language, options) = line.split_at(line.find([' ', '\t', '|']).unwrap_or(line.len()));
        Some((language, options, body))
    }

    fn define(&mut self, name: &str, result: Option<View>) {
        self.0.session.define(name, result.map(|result| result.0));
    }

    fn complete<'t>(&self, typed: &'t str) -> (&'t str, Vec<String>) {
        let (word, matches) = self.0.complete(typed);
        (word, matches.into_iter().collect())
    }

    /// Returns the result with its name, if the cell gives it one.
    fn run(
        &mut self,
        py: Python,
        line: &str,
        body: &str,
        host: Py<PyAny>,
    ) -> PyResult<Option<(String, View)>> {
        let name = py.detach(|| {
            let (interrupt, mut interrupts) = watch::channel(());
            let host = Host { object: host, raised: RefCell::default(), interrupt };
            let (runtime, mut screen) =
                (runtime::Builder::new_current_thread().enable_all().build()?, &host);
            let outcome = runtime.block_on(async {
                tokio::select! {
                    outcome = self.0.run(line, body, &mut screen, &mut interrupts) => outcome,
                    never = host.watch_for_signals() => never,
                }
            });
            runtime.shutdown_background();
            host.raised.take().map_or(Ok(()), Err)?;
            outcome.map_err(raise_any)
        })?;
        Ok(name.and_then(|name| {
            let result = self.0.session.result(&name)?.clone();
            Some((name, View(result)))
        }))
    }
}

#[pyclass(module = "irview._core")]
#[derive(Default)]
pub struct Recording(irview::cells::Recording);

#[pymethods]
impl Recording {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn begin(&mut self, name: &str, unit: &str, ir: View) -> PyResult<()> {
        self.0.begin(name, unit, &ir.0).map_err(raise)
    }

    fn end(&mut self, name: &str, ir: Option<View>) -> PyResult<()> {
        self.0.end(name, ir.as_ref().map(|ir| &ir.0)).map_err(raise)
    }

    fn add(&mut self, name: &str, passes: View) -> PyResult<()> {
        self.0.add(name, &passes.0).map_err(raise)
    }

    fn finish(&mut self) -> PyResult<Option<View>> {
        Ok(mem::take(&mut self.0).finish().map_err(raise)?.map(View))
    }
}
