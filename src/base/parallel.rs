//! An ordered parallel map over a stream. It stands in for rayon, which would add seconds to
//! every `:dep` and has no bounded, ordered bridge from an iterator.

use std::{
    num::NonZero,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering},
        mpsc::sync_channel,
    },
    thread::{self, available_parallelism},
};

use super::stop;

/// Past this many, the thread that writes the output cannot keep up.
const MAX_WORKERS: usize = 8;

/// How many items may wait on each side of a worker. This bounds memory.
const QUEUE: usize = 4;

/// Below this much text, starting threads costs more than they save.
const MIN_BYTES: usize = 32 << 10;

/// How many workers suit a text of this size.
pub(crate) fn worker_count(bytes: usize) -> usize {
    if bytes < MIN_BYTES {
        return 1;
    }
    available_parallelism().map_or(1, NonZero::get).min(MAX_WORKERS)
}

/// Does two jobs, side by side if `bytes` of text are worth a thread.
pub(crate) fn join(bytes: usize, first: &mut dyn FnMut(), second: &mut (dyn FnMut() + Send)) {
    if worker_count(bytes / 4) == 1 {
        first();
        return second();
    }
    thread::scope(|scope| {
        scope.spawn(second);
        first();
    });
}

/// Does `count` jobs on `bytes` of text. Each worker takes the next as soon as it is free.
pub(crate) fn map<T: Send + Sync>(
    bytes: usize,
    count: usize,
    job: &(dyn Fn(usize) -> T + Sync),
) -> Vec<T> {
    let (results, next) =
        (Vec::from_iter((0..count).map(|_| OnceLock::new())), AtomicUsize::new(0));
    let work = || {
        let _last = LastJob(&next, count);
        while let index = next.fetch_add(1, Ordering::Relaxed)
            && index < count
        {
            stop::check();
            results[index].get_or_init(|| job(index));
        }
    };
    thread::scope(|scope| {
        for _ in 1..worker_count(bytes / 4) {
            scope.spawn(work);
        }
        work();
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}

/// Leaves the other workers no job, once one has none or is stopped.
struct LastJob<'a>(&'a AtomicUsize, usize);

impl Drop for LastJob<'_> {
    fn drop(&mut self) {
        self.0.store(self.1, Ordering::Relaxed);
    }
}

/// Passes each item through a worker from `new_worker`, and the results to `sink` in order,
/// each as soon as it is ready. Stops at the first error from `sink`.
pub(crate) fn map_in_order<T: Send, U: Send, E, W: FnMut(T) -> U>(
    workers: usize,
    items: impl Iterator<Item = T> + Send,
    new_worker: impl Fn() -> W + Sync,
    mut sink: impl FnMut(U) -> Result<(), E>,
) -> Result<(), E> {
    let sink = |result| {
        stop::check();
        sink(result)
    };
    if workers <= 1 {
        return items.map(new_worker()).try_for_each(sink);
    }
    // Items are dealt to the workers in turn, and collected in the same turns. A thread ends
    // when the channel on either side of it closes.
    thread::scope(|scope| {
        let new_worker = &new_worker;
        let (inboxes, outboxes): (Vec<_>, Vec<_>) = (0..workers)
            .map(|_| {
                let (inbox, items) = sync_channel(QUEUE);
                let (results, outbox) = sync_channel(QUEUE);
                scope.spawn(move || {
                    items.iter().map(new_worker()).try_for_each(|result| results.send(result)).ok()
                });
                (inbox, outbox)
            })
            .unzip();
        scope.spawn(move || {
            items.zip(inboxes.iter().cycle()).try_for_each(|(item, inbox)| inbox.send(item)).ok()
        });
        let results = outboxes.iter().cycle().map_while(|outbox| outbox.recv().ok());
        { results }.try_for_each(sink)
    })
}
