//! Runs the core without the GIL, in a way that survives a `fork`.
//!
//! A child has only the thread that forked. So the core has no static lock for which a thread waits, and
//! this module has no pool of threads that outlives a call.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

thread_local! {
    /// With this, the core's parallel loops run on the calling thread, and start no global pool.
    static OWN_POOL: Option<rayon::ThreadPool> = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().ok();
}

/// The core's refusal becomes a `ValueError`.
pub fn unlocked<T: Send>(
    py: Python,
    work: impl FnOnce() -> Result<T, String> + Send,
) -> PyResult<T> {
    let outcome = py.detach(|| OWN_POOL.with(|_| work()));
    outcome.map_err(PyValueError::new_err)
}

/// The first pool of a process sets up some statics under a lock. While the module is imported the GIL is
/// held, so no thread can fork then.
pub fn set_up_pools() {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(1);
    _ = builder.build_scoped(rayon::ThreadBuilder::run, |pool| pool.join(|| (), || ()));
}
