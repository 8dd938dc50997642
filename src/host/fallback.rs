//! evcxr's fallback to `Debug`.
//!
//! evcxr gives up on `evcxr_display` after any compile error in a cell's last expression, even
//! one that it goes on to fix itself. That is so when the expression moves a variable, as in
//! `irview::code("llvm", text)`, or holds the session's first `?`. It then shows
//! `format!("{:?}", value)`. Only the call stack tells that from a view inside a `Vec` or a
//! `println!`, where `Debug` is really meant.

use std::backtrace::Backtrace;

/// Whether the running `Debug::fmt` was called by `format!` itself, on its own argument.
pub(super) fn is_running() -> bool {
    let stack = Backtrace::force_capture().to_string();
    stack.split_once("alloc::fmt::format").is_some_and(|(inner_frames, _)| {
        inner_frames.matches("core::fmt::write\n").count() == 1
            && !inner_frames.contains("core::fmt::builders")
            && !inner_frames.contains("core::fmt::Formatter")
    })
}
