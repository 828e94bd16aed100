//! Runs a program that nobody has read: for a limited time, with limited output, and leaving nothing behind.

use crate::monitor::Monitor;
use std::io::{self, Read, Write};
use std::process::{self, Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

/// Each run has its own value of this variable, by which a child is found that has left its process group.
const MARKER: &str = "TOPPLE_RUN";
const POLL: Duration = Duration::from_millis(2);
/// What is still in the pipes is read for no longer than this.
const GRACE: Duration = Duration::from_secs(1);
/// Only the end of the errors is kept.
const ERROR_BYTES: usize = 1 << 16;

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub output_bytes: usize,
}

pub enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    TooMuchOutput,
    Cancelled,
}

pub struct Ran {
    pub ending: Ending,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
}

enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

/// Fails if the program cannot be started.
pub fn run(
    mut command: Command,
    input: &str,
    limits: Limits,
    monitor: &Monitor,
) -> io::Result<Ran> {
    static RUNS: AtomicUsize = AtomicUsize::new(0);
    let marker = format!("{}-{}", process::id(), RUNS.fetch_add(1, Ordering::Relaxed));
    command
        .env(MARKER, &marker)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command.spawn()?;
    // A program that takes its size from an argument may have ended already.
    let _ = child
        .stdin
        .take()
        .map(|mut pipe| pipe.write_all(input.as_bytes()));
    let (sender, chunks) = mpsc::sync_channel(16);
    forward(child.stdout.take(), Chunk::Output, sender.clone());
    forward(child.stderr.take(), Chunk::Errors, sender);

    let (mut output, mut errors) = (Vec::new(), Vec::new());
    let mut keep = |chunk| {
        match chunk {
            Chunk::Output(bytes) => output.extend(bytes),
            Chunk::Errors(bytes) => errors.extend(bytes),
        }
        errors.drain(..errors.len().saturating_sub(ERROR_BYTES));
        output.len() <= limits.output_bytes
    };
    let start = Instant::now();
    let mut ending = loop {
        match chunks.recv_timeout(POLL).map(&mut keep) {
            Ok(false) => break Ending::TooMuchOutput,
            Err(RecvTimeoutError::Disconnected) => thread::sleep(POLL),
            Ok(true) | Err(RecvTimeoutError::Timeout) => {}
        }
        match child.try_wait() {
            Ok(Some(status)) => break Ending::Exited(status),
            _ if monitor.is_cancelled() => break Ending::Cancelled,
            _ if start.elapsed() > limits.time => break Ending::OutOfTime,
            _ => {}
        }
    };
    end_all(&mut child, &marker);
    let deadline = Instant::now() + GRACE;
    while matches!(ending, Ending::Exited(_))
        && let Ok(chunk) = chunks.recv_timeout(deadline.saturating_duration_since(Instant::now()))
    {
        if !keep(chunk) {
            ending = Ending::TooMuchOutput;
        }
    }
    Ok(Ran {
        ending,
        output,
        errors,
    })
}

/// The thread is not waited for, since a stray process may hold the pipe open.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    wrap: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) {
    let Some(mut pipe) = pipe else { return };
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send(wrap(buffer[..length].to_vec())).is_ok()
        {}
    });
}

/// Ends a program and all that it has started. Any of them may have ended by itself, so failures mean nothing.
#[cfg(unix)]
fn end_all(child: &mut Child, marker: &str) {
    use rustix::process::{Pid, Signal, kill_process, kill_process_group};
    use std::fs;

    /// A process may start another just before it is ended.
    const MOST_SWEEPS: usize = 20;

    let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    let _ = child.kill();
    let _ = child.wait();
    let entry = format!("{MARKER}={marker}");
    let if_marked = |folder: fs::DirEntry| {
        let id = Pid::from_raw(folder.file_name().to_str()?.parse().ok()?)?;
        let variables = fs::read(folder.path().join("environ")).ok()?;
        variables
            .split(|&byte| byte == 0)
            .any(|own| own == entry.as_bytes())
            .then_some(id)
    };
    // Only Linux has this folder.
    for _ in 0..MOST_SWEEPS {
        let strays = fs::read_dir("/proc")
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(if_marked);
        if strays
            .filter(|&id| kill_process(id, Signal::KILL).is_ok())
            .count()
            == 0
        {
            break;
        }
    }
}

#[cfg(windows)]
fn end_all(child: &mut Child, _: &str) {
    let _ = Command::new("taskkill")
        .args(["/T", "/F", "/PID", &child.id().to_string()])
        .output();
    let _ = child.kill();
    let _ = child.wait();
}
