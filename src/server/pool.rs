//! The threads. There are never more, however many documents are open.

use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::LazyLock;
use std::thread;
use tokio::runtime::{Builder, Runtime};

/// More than a small machine has cores, so that a few huge documents leave room for the others.
const FEWEST_FOR_DOCUMENTS: usize = 3;
const MOST_FOR_DOCUMENTS: usize = 8;
const MOST_SEARCHES: usize = 4;

/// Only its blocking threads are used. Unlike rayon's they do not spin after a job, which on a small
/// machine would keep the answer from being written.
static DOCUMENTS: LazyLock<Runtime> = LazyLock::new(|| {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    Builder::new_current_thread()
        .max_blocking_threads(cores.clamp(FEWEST_FOR_DOCUMENTS, MOST_FOR_DOCUMENTS))
        .build()
        .expect("a runtime without drivers needs nothing of the system")
});
static SEARCHES: LazyLock<ThreadPool> = LazyLock::new(|| pool(MOST_SEARCHES));

/// Runs the quick work of edits and requests.
pub fn spawn(work: impl FnOnce() + Send + 'static) {
    DOCUMENTS.spawn_blocking(work);
}

/// For work that may take seconds. It gets threads of its own for its parallel parts, so that no
/// document and no other search waits behind them.
pub fn spawn_slow(work: impl FnOnce() + Send + 'static) {
    SEARCHES.spawn_fifo(|| {
        thread::scope(|scope| drop(scope.spawn(|| pool(0).install(work)).join()));
    });
}

/// Makes a pool. With 0 threads, it has one for each core.
fn pool(threads: usize) -> ThreadPool {
    let builder = ThreadPoolBuilder::new()
        .num_threads(threads)
        .panic_handler(|_| tracing::error!("recovered from a bug"));
    builder.build().expect("a few threads can be started")
}
