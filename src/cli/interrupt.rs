//! Ctrl-C, for work that must end in good order.

use crate::monitor::Monitor;
use anyhow::ensure;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::{io, process};

/// The exit code of a program that Ctrl-C has ended.
pub const INTERRUPTED: i32 = 130;

/// During the `work`, the first Ctrl-C cancels the `monitor` and does not end the program.
pub fn cancelling<T>(monitor: &Monitor, work: impl FnOnce() -> T) -> anyhow::Result<T> {
    /// The monitor of the work that is running, since a process can set only one handler.
    static RUNNING: Mutex<Option<Monitor>> = Mutex::new(None);
    static LISTENING: OnceLock<bool> = OnceLock::new();
    let running = || RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
    let on_interrupt = move || match running().take() {
        Some(monitor) => monitor.cancel(),
        None => process::exit(INTERRUPTED),
    };
    *running() = Some(monitor.clone());
    ensure!(
        *LISTENING.get_or_init(|| ctrlc::set_handler(on_interrupt).is_ok()),
        "cannot listen for Ctrl-C"
    );
    let result = work();
    running().take();
    Ok(result)
}

/// From now on, `kill` and a closed terminal cancel the `monitor` too. The programs of a class are in process
/// groups of their own, so nothing else would end them.
#[cfg(unix)]
pub fn cancel_on_termination(monitor: &Monitor) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGHUP])?;
    let monitor = monitor.clone();
    std::thread::spawn(move || signals.forever().next().map(|_| monitor.cancel()));
    Ok(())
}

#[cfg(not(unix))]
pub fn cancel_on_termination(_: &Monitor) -> io::Result<()> {
    Ok(())
}
