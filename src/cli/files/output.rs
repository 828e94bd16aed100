//! Where the result of a command goes: to the file of `-o`, or else to standard output. An output knows
//! what its command has read, and takes the place of none of that.

use super::write::{check_writable, write_file};
use crate::cli::output::terminal;
use crate::languages::Language;
use crate::text::printable;
use anyhow::{Context, anyhow, ensure};
use same_file::{Handle, is_same_file};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub struct Output<'a> {
    path: Option<&'a Path>,
    /// What the file held before the work began.
    before: Option<Vec<u8>>,
}

impl<'a> Output<'a> {
    /// Fails at once if the file cannot be written, so that no work is spent on it. An output is opened
    /// before anything is read, so that no save in between goes unseen.
    pub fn open(path: Option<&'a Path>) -> anyhow::Result<Self> {
        let path = path.filter(|path| *path != "-");
        if let Some(path) = path {
            check_writable(path).with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(Self {
            path,
            before: path.and_then(contents),
        })
    }

    /// Fails if the file is one of the command's `inputs`. Among those, `-` is standard input.
    pub fn spare(&self, inputs: impl IntoIterator<Item = PathBuf>) -> anyhow::Result<()> {
        if let Some(path) = self.path.filter(|path| path.is_file()) {
            let is_input = inputs.into_iter().any(|input| is_same(path, &input));
            ensure!(
                !is_input,
                "{} is read by this command, and the result would destroy it; give the result another name",
                path.display()
            );
        }
        Ok(())
    }

    /// Opens the output for a grid, which takes the place of no source file of another kind.
    pub fn open_for_grid(path: Option<&'a Path>) -> anyhow::Result<Self> {
        const OTHER_SOURCES: [&str; 8] = ["v", "sv", "vhd", "blif", "pla", "csv", "hanoi", "cards"];
        if let Some(path) = path.filter(|path| path.is_file()) {
            let extension = path.extension().unwrap_or_default();
            let is_other_source = OTHER_SOURCES
                .iter()
                .any(|other| extension.eq_ignore_ascii_case(other));
            ensure!(
                !is_other_source,
                "{} is a source of another kind, and the result would destroy it; give the result a name that ends in .dom",
                path.display()
            );
        }
        Self::open(path)
    }

    /// Opens the output for an SVG, which takes the place of no input and of no other source file.
    pub fn open_for_picture(
        path: Option<&'a Path>,
        inputs: impl IntoIterator<Item = PathBuf>,
    ) -> anyhow::Result<Self> {
        if let Some(path) = path {
            let language = Language::by_path(&path.canonicalize().unwrap_or(path.into()));
            ensure!(
                language.is_none(),
                "the picture would overwrite the source file {}; give it a name such as picture.svg",
                path.display()
            );
        }
        let output = Self::open(path)?;
        output.spare(inputs)?;
        if let Some(path) = output.path
            && path
                .extension()
                .is_some_and(|extension| !extension.eq_ignore_ascii_case("svg"))
        {
            let name = printable(&path.to_string_lossy()).to_string();
            terminal::tell(format_args!(
                "warning: {name} is written as SVG, which its name does not say."
            ));
        }
        Ok(output)
    }

    /// `None` for standard output.
    pub fn path(&self) -> Option<&'a Path> {
        self.path
    }

    /// Writes the result of a search. One that cannot go to its file is printed, so that it is not lost.
    pub fn write(self, bytes: &[u8]) -> anyhow::Result<()> {
        let Some(path) = self.path else {
            return Ok(io::stdout().write_all(bytes)?);
        };
        let written = if path.is_file() && contents(path) != self.before {
            Err(anyhow!("it was saved in the meantime"))
        } else {
            write_file(path, |out| out.write_all(bytes))
        };
        if written.is_err() {
            io::stdout().write_all(bytes)?;
        }
        written
            .with_context(|| format!("cannot write {}, so the result is printed", path.display()))
    }

    /// Writes a result as it is made. Without a file, that goes to `stdout`.
    pub fn stream(
        self,
        stdout: &mut dyn Write,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        match self.path {
            Some(path) => {
                write_file(path, write).with_context(|| format!("cannot write {}", path.display()))
            }
            None => Ok(write(stdout)?),
        }
    }
}

fn contents(path: &Path) -> Option<Vec<u8>> {
    if path.is_file() {
        fs::read(path).ok()
    } else {
        None
    }
}

/// Whether a file is that input, under whatever name or link.
fn is_same(file: &Path, input: &Path) -> bool {
    if input == "-" {
        return Handle::stdin()
            .is_ok_and(|stdin| Handle::from_path(file).is_ok_and(|file| file == stdin));
    }
    // Opening a named pipe would block.
    input.is_file() && is_same_file(file, input).unwrap_or(false)
}
