//! Lets a caller stop long work. The work unwinds from its next [`check`], so that no layer has to
//! pass a flag down or an error up.

use std::{
    cell::Cell,
    panic::resume_unwind,
    time::{Duration, Instant},
};

/// To ask may be slow: Python must take its lock.
const BETWEEN_QUESTIONS: Duration = Duration::from_millis(100);

struct Watch {
    should_stop: Box<dyn FnMut() -> bool>,
    last_asked: Instant,
}

thread_local!(static WATCH: Cell<Option<Watch>> = const { Cell::new(None) });

struct Stopped;

/// Does `work`, and asks `should_stop` on this thread ten times a second. `None` if that said so.
#[cfg(feature = "cells")]
pub fn stoppable<T>(
    should_stop: impl FnMut() -> bool + 'static,
    work: impl FnOnce() -> T,
) -> Option<T> {
    let outer = WATCH
        .replace(Some(Watch { should_stop: Box::new(should_stop), last_asked: Instant::now() }));
    // What the work shares are caches, which are filled whole or not at all.
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
    WATCH.set(outer);
    match outcome {
        Err(panic) if !panic.is::<Stopped>() => resume_unwind(panic),
        outcome => outcome.ok(),
    }
}

/// A place to stop. It costs a look at the clock.
pub(crate) fn check() {
    let Some(mut watch) = WATCH.take() else { return };
    if watch.last_asked.elapsed() >= BETWEEN_QUESTIONS {
        if (watch.should_stop)() {
            resume_unwind(Box::new(Stopped));
        }
        watch.last_asked = Instant::now();
    }
    WATCH.set(Some(watch));
}
