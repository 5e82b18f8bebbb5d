//! The threads that scan and decode.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Runs `work` so that its parallel iterators use the store's own threads, and waits for it.
///
/// One load can wait for another. A rayon thread that waits takes up other jobs, so a caller's
/// rayon thread could start a second load on top of the very load that the second waits for. Such
/// a caller therefore waits through a plain thread.
pub fn parallel<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: LazyLock<ThreadPool> = LazyLock::new(|| {
        let builder = ThreadPoolBuilder::new().thread_name(|index| format!("blockyard-{index}")).stack_size(16 << 20);
        builder.build().expect("the system refuses to start threads")
    });
    if rayon::current_thread_index().is_none() || POOL.current_thread_index().is_some() {
        return POOL.install(work);
    }
    std::thread::scope(|scope| scope.spawn(|| POOL.install(work)).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Maps `items` on the store's threads. The error is that of the first item that fails, however
/// the threads run: earlier items are finished, and later ones are not started.
///
/// `work` can leave something in its first argument for the next item on the same thread.
pub fn try_in_order<I: Send, S: Default, T: Send, E: Send>(
    items: impl IndexedParallelIterator<Item = I>,
    work: impl Fn(&mut S, I) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let (first_failed, failure) = (AtomicUsize::new(usize::MAX), Mutex::new(None));
    let attempt = |state: &mut S, (index, item): (usize, I)| {
        let result = (index < first_failed.load(Ordering::Relaxed)).then(|| work(state, item))?;
        let note = |error: E| {
            let mut failure = failure.lock();
            if index < first_failed.fetch_min(index, Ordering::Relaxed) {
                *failure = Some(error);
            }
        };
        result.map_err(note).ok()
    };
    // Rayon would make a few long runs, and the last thread to finish its run would work alone.
    let longest_run = (items.len() / 256).max(1);
    let results: Vec<_> =
        parallel(|| items.enumerate().with_max_len(longest_run).map_init(S::default, attempt).collect());
    failure
        .into_inner()
        .map_or_else(|| Ok(results.into_iter().map(|result| result.expect("nothing failed")).collect()), Err)
}
