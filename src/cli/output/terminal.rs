//! Standard output and standard error: colour, progress and closed pipes.

use crate::text::printable;
use annotate_snippets::renderer::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fmt, thread};

pub const BOLD: Style = Style::new().bold();
pub const RED: Style = AnsiColor::BrightRed.on_default().bold();
pub const GREEN: Style = AnsiColor::BrightGreen.on_default().bold();

/// A spinner that appears after a second, and is gone once this is dropped. It is `None` where
/// standard error is no terminal.
pub struct Progress(Option<Spinner>);

struct Spinner {
    bar: ProgressBar,
    stop: mpsc::Sender<()>,
    thread: thread::JoinHandle<()>,
}

/// A closed pipe must not change an exit code, so the work goes on unseen.
pub struct Unfailing(Option<Box<dyn Write>>);

/// Standard output, with a spinner until there is something to see.
struct Output {
    stream: Box<dyn Write>,
    progress: Option<Progress>,
}

/// With `Auto`, the terminal and `NO_COLOR` decide.
pub fn choose_colour(choice: clap::ColorChoice) {
    let choice = match choice {
        clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
        clap::ColorChoice::Always => anstream::ColorChoice::Always,
        clap::ColorChoice::Never => anstream::ColorChoice::Never,
    };
    choice.write_global();
}

/// Takes styles, and drops them unless colour is wanted.
pub fn styled_stdout(progress: Option<Progress>) -> impl Write {
    BufWriter::with_capacity(
        1 << 16,
        Output {
            stream: Box::new(anstream::stdout()),
            progress,
        },
    )
}

pub fn stdout(progress: Option<Progress>) -> impl Write {
    BufWriter::with_capacity(
        1 << 16,
        Output {
            stream: Box::new(io::stdout()),
            progress,
        },
    )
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
            let style = ProgressStyle::with_template("{spinner} {prefix}… {elapsed} {msg}")
                .expect("the template is valid");
            let bar = ProgressBar::hidden().with_style(style).with_prefix(task);
            let shown = bar.clone();
            let (stop, stopped) = mpsc::channel();
            let is_still_going = move |millis| {
                stopped.recv_timeout(Duration::from_millis(millis))
                    == Err(RecvTimeoutError::Timeout)
            };
            let thread = thread::spawn(move || {
                if is_still_going(1000) {
                    shown.set_draw_target(ProgressDrawTarget::stderr());
                    while is_still_going(100) {
                        shown.tick();
                    }
                    shown.finish_and_clear();
                }
            });
            Spinner { bar, stop, thread }
        }))
    }

    pub fn set_detail(&self, detail: String) {
        if let Some(spinner) = &self.0 {
            spinner.bar.set_message(detail);
        }
    }

    /// Hides the spinner while something else is printed.
    pub fn interrupt<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(spinner) => spinner.bar.suspend(print),
            None => print(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Spinner { stop, thread, .. }) = self.0.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

impl Unfailing {
    pub fn new(out: Box<dyn Write>) -> Self {
        Self(Some(out))
    }

    fn attempt(
        &mut self,
        action: impl FnOnce(&mut Box<dyn Write>) -> io::Result<()>,
    ) -> io::Result<()> {
        match self.0.as_mut().map_or(Ok(()), action) {
            Err(error) if is_closed_pipe(&error) => self.0 = None,
            result => result?,
        }
        Ok(())
    }
}

impl Write for Unfailing {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|out| out.write_all(bytes))
            .map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(Write::flush)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.progress
            .take_if(|progress| progress.0.is_some() && io::stdout().is_terminal());
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.progress = None;
        self.stream.flush()
    }
}
