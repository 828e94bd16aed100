//! Notices when the editor has gone without closing the pipe.

use std::time::Duration;

const INTERVAL: Duration = Duration::from_millis(200);

/// Never ends for a process that cannot be seen from here, as from inside a container.
pub async fn gone(process: u32) {
    if !is_alive(process) {
        return std::future::pending().await;
    }
    while is_alive(process) {
        tokio::time::sleep(INTERVAL).await;
    }
}

#[cfg(unix)]
pub fn id() -> Option<u32> {
    Some(std::os::unix::process::parent_id())
}

#[cfg(unix)]
fn is_alive(process: u32) -> bool {
    use rustix::process::{Pid, test_kill_process};
    // A process that has ended stays in the table until its own parent asks after it.
    let is_zombie = || {
        std::fs::read_to_string(format!("/proc/{process}/stat"))
            .is_ok_and(|stat| stat.contains(") Z "))
    };
    let pid = i32::try_from(process).ok().and_then(Pid::from_raw);
    pid.is_some_and(|pid| test_kill_process(pid) != Err(rustix::io::Errno::SRCH)) && !is_zombie()
}

/// Elsewhere only the closed pipe tells.
#[cfg(not(unix))]
pub fn id() -> Option<u32> {
    None
}

#[cfg(not(unix))]
fn is_alive(_: u32) -> bool {
    false
}
