//! Standard output and standard error: colour, progress and closed pipes.

use crate::text::printable;
use annotate_snippets::renderer::{AnsiColor, Style};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::{fmt, thread, time::Duration};

pub const BOLD: Style = Style::new().bold();
pub const RED: Style = AnsiColor::BrightRed.on_default().bold();
pub const GREEN: Style = AnsiColor::BrightGreen.on_default().bold();

/// A spinner that appears after a second, and is gone once this is dropped.
pub struct Progress(Option<(mpsc::Sender<()>, thread::JoinHandle<()>)>);

/// Standard output, with a spinner until there is something to see.
struct Output {
    stream: Box<dyn Write>,
    progress: Option<Progress>,
}

/// Takes styles, and drops them unless the terminal and `NO_COLOR` allow colour.
pub fn styled_stdout(progress: Option<Progress>) -> impl Write {
    BufWriter::with_capacity(1 << 16, Output { stream: Box::new(anstream::stdout()), progress })
}

pub fn stdout(progress: Option<Progress>) -> impl Write {
    BufWriter::with_capacity(1 << 16, Output { stream: Box::new(io::stdout()), progress })
}

/// There is nowhere left to report a failure to write here.
pub fn tell(message: impl fmt::Display) {
    let _ = writeln!(anstream::stderr(), "{message}");
}

pub fn complain(message: impl fmt::Display) {
    tell(complaint(message));
}

pub fn complaint(message: impl fmt::Display) -> String {
    format!("{RED}error{RED:#}: {}", printable(&message.to_string()))
}

pub fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

impl Progress {
    pub fn start(task: &'static str) -> Self {
        Self(io::stderr().is_terminal().then(|| {
            let (stop, stopped) = mpsc::channel();
            let still_going = move |millis| stopped.recv_timeout(Duration::from_millis(millis));
            let spin = move || {
                if still_going(1000) == Err(RecvTimeoutError::Timeout) {
                    let spinner = indicatif::ProgressBar::new_spinner();
                    while still_going(100) == Err(RecvTimeoutError::Timeout) {
                        spinner.set_message(format!("{task}… {} s", spinner.elapsed().as_secs() + 1));
                    }
                    spinner.finish_and_clear();
                }
            };
            (stop, thread::spawn(spin))
        }))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, spinner)) = self.0.take() {
            drop(stop);
            let _ = spinner.join();
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.progress.take_if(|progress| progress.0.is_some() && io::stdout().is_terminal());
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.progress = None;
        self.stream.flush()
    }
}
