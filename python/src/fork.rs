//! Runs the core without the GIL, in a way that survives a `fork`.
//!
//! A child has only the thread that forked, so no other may be inside the core and hold one of its locks.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::cell::RefCell;
use std::sync::{PoisonError, RwLock, RwLockWriteGuard};

/// Each call reads it, and a fork writes it.
static GATE: RwLock<()> = RwLock::new(());

thread_local! {
    static CLOSED: RefCell<Option<RwLockWriteGuard<'static, ()>>> = const { RefCell::new(None) };
    /// With this, the core's parallel loops run on the calling thread, and start no global pool.
    static OWN_POOL: Option<rayon::ThreadPool> = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().ok();
}

/// The core's refusal becomes a `ValueError`.
pub fn unlocked<T: Send>(
    py: Python,
    work: impl FnOnce() -> Result<T, String> + Send,
) -> PyResult<T> {
    let outcome = py.detach(|| {
        let _inside = GATE.read().unwrap_or_else(PoisonError::into_inner);
        OWN_POOL.with(|_| work())
    });
    outcome.map_err(PyValueError::new_err)
}

#[pyfunction]
pub fn before_fork() {
    CLOSED.set(Some(GATE.write().unwrap_or_else(PoisonError::into_inner)));
}

#[pyfunction]
pub fn after_fork() {
    CLOSED.set(None);
}
