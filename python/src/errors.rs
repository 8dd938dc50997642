//! The two ways out of the library: an error, and Ctrl-C.

use std::sync::mpsc;

use irview::{Format, cells::stoppable};
use pyo3::{
    create_exception,
    exceptions::{PyKeyboardInterrupt, PyOSError, PyValueError},
    prelude::*,
};

create_exception!(irview, Error, PyValueError, "Why some IR cannot be shown.");

/// A failure of the system is an `OSError`, of the class that its number calls for.
pub fn raise(error: irview::Error) -> PyErr {
    let (place, cause) = match &error {
        irview::Error::In { place, cause } => (Some(place.clone()), &**cause),
        error => (None, error),
    };
    match cause {
        irview::Error::Read(cause) | irview::Error::Write(cause)
            if let Some(number) = cause.raw_os_error() =>
        {
            let message = cause.to_string().replace(&format!(" (os error {number})"), "");
            PyOSError::new_err((number, message, place))
        }
        _ => with_message(error),
    }
}

/// The same for an error of the command or the kernel.
pub fn raise_any(error: anyhow::Error) -> PyErr {
    match error.downcast_ref::<std::io::Error>() {
        Some(cause) => std::io::Error::new(cause.kind(), format!("{error:#}")).into(),
        None => with_message(format_args!("{error:#}")),
    }
}

/// A message can quote IR, control characters and all.
fn with_message(message: impl std::fmt::Display) -> PyErr {
    Error::new_err(irview::code("text", message).render(Format::Monochrome))
}

/// Does `work` without the interpreter's lock, until it ends or a signal's handler raises.
pub fn unlocked<T: Send>(
    py: Python,
    work: impl FnOnce() -> Result<T, irview::Error> + Send,
) -> PyResult<T> {
    let (sender, raised) = mpsc::channel();
    let is_interrupted = move || {
        let raised = Python::try_attach(|py| py.check_signals().err()).flatten();
        raised.is_some_and(|raised| sender.send(raised).is_ok())
    };
    match py.detach(|| stoppable(is_interrupted, work)) {
        Some(outcome) => outcome.map_err(raise),
        None => Err(raised.try_recv().unwrap_or_else(|_| PyKeyboardInterrupt::new_err(()))),
    }
}
