//! A file or standard input, read and analysed.

use super::write::write_file;
use crate::domino::Snapshot;
use crate::domino::formula::foreign::Foreign;
use crate::languages::{Analysis, Language, Options};
use crate::monitor::Monitor;
use crate::part_files::DiskFiles;
use crate::report::{Diagnostic, Diagnostics, Version};
use crate::text::{Encoding, MAX_BYTES, Text, decode, printable};
use anyhow::{Context, anyhow, bail, ensure};
use bytestring::ByteString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Source {
    /// `-` for standard input.
    pub path: PathBuf,
    pub language: Option<Language>,
    /// Why the search of a folder stopped here.
    pub obstacle: Option<String>,
}

pub struct Document {
    /// A file that is too large is analysed as an empty one.
    pub analysis: Analysis,
    /// `None` if the file is too large to read.
    encoding: Option<Encoding>,
}

impl Source {
    pub fn new(path: &Path, named: Option<Language>) -> Self {
        Self {
            path: path.into(),
            language: named.or_else(|| Language::by_path(path)),
            obstacle: None,
        }
    }

    pub fn is_stdin(&self) -> bool {
        self.path == Path::new("-")
    }

    /// Safe to print at the start of a line, where GitHub would take `::` for a command.
    pub fn name(&self) -> String {
        let name = printable(&self.path.to_string_lossy()).replace("##[", "##\u{200b}[");
        if name.trim_start().starts_with("::") {
            format!("./{name}")
        } else {
            name
        }
    }

    /// Opens the file, and gives its size too if that is known.
    pub fn open(&self) -> anyhow::Result<(Box<dyn Read + Send>, u64)> {
        if let Some(obstacle) = &self.obstacle {
            bail!("{obstacle}");
        }
        if self.is_stdin() {
            return Ok((Box::new(io::stdin()), 0));
        }
        let file = File::open(&self.path).context("cannot open it")?;
        let metadata = file.metadata()?;
        ensure!(!metadata.is_dir(), "this is a folder, and a file is needed");
        Ok((Box::new(file), metadata.len()))
    }

    pub fn read(&self, options: &Options) -> anyhow::Result<Document> {
        let (language, decoded) = self.read_text(options)?;
        Ok(self.analyze(language, decoded, options))
    }

    /// Reads one of many files, which share the analyses of their parts. A grid takes no options here.
    pub fn read_among(
        &self,
        snapshot: &Arc<Snapshot>,
        options: &Options,
    ) -> anyhow::Result<Document> {
        Ok(match self.read_text(options)? {
            (Language::Domino, Some((text, encoding))) => Document {
                analysis: Analysis::Domino(snapshot.analyse(&self.path, Text::new(text))),
                encoding: Some(encoding),
            },
            (language, decoded) => self.analyze(language, decoded, options),
        })
    }

    fn read_text(
        &self,
        options: &Options,
    ) -> anyhow::Result<(Language, Option<(ByteString, Encoding)>)> {
        options
            .hanoi
            .check_format()
            .map_err(|cause| anyhow!(cause))?;
        let (input, size) = self.open()?;
        let Some(language) = self.language else {
            if self.is_stdin() {
                bail!(
                    "standard input has no extension; {}",
                    how_to_name_language()
                );
            }
            let mut head = Vec::new();
            input
                .take(1 << 14)
                .read_to_end(&mut head)
                .context("cannot read it")?;
            match Foreign::of(&decode(head).0) {
                Some(foreign) => bail!(foreign.advice()),
                None => bail!("its extension is not known; {}", how_to_name_language()),
            }
        };
        Ok((language, read_limited(input, size)?.map(decode)))
    }

    /// The text is `None` if the file is too large. The parts of standard input are in the current folder.
    pub fn analyze(
        &self,
        language: Language,
        decoded: Option<(ByteString, Encoding)>,
        options: &Options,
    ) -> Document {
        let (text, encoding) = decoded.unzip();
        let mut options = options.clone();
        options.domino.home = Some(Snapshot::of(DiskFiles).home(self.path.clone()));
        let analysis = Analysis::new(
            language,
            Version::of(Text::new(text.unwrap_or_default())),
            &options,
        );
        Document { analysis, encoding }
    }

    /// Replaces the file's text, or for standard input prints it.
    pub fn write(&self, document: &Document, text: &Text) -> anyhow::Result<()> {
        let bytes = document.encode(text)?;
        if self.is_stdin() {
            return Ok(io::stdout().write_all(&bytes)?);
        }
        write_file(&self.path, |out| out.write_all(&bytes))
            .context("cannot write it, so it is unchanged")
    }
}

fn how_to_name_language() -> String {
    format!(
        "name the language with `--language {}`",
        Language::ALL.map(Language::id).join("|")
    )
}

/// `None` if there is more than the limit for a file.
pub fn read_limited(input: impl Read, size: u64) -> anyhow::Result<Option<Vec<u8>>> {
    if size > MAX_BYTES as u64 {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    input
        .take(MAX_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .context("cannot read it")?;
    Ok((bytes.len() <= MAX_BYTES).then_some(bytes))
}

impl Document {
    pub fn text(&self) -> &Text {
        self.analysis.text()
    }

    /// Another text, in the encoding that this one was saved in.
    pub fn encode(&self, text: &Text) -> anyhow::Result<Vec<u8>> {
        let bytes = self
            .encoding
            .as_ref()
            .and_then(|encoding| encoding.encode(&text.contents()));
        bytes.context("left alone, since some of its bytes could not be written back as they are")
    }

    pub fn is_too_large(&self) -> bool {
        self.encoding.is_none()
    }

    /// The files of its parts, at every depth.
    pub fn part_paths(&self) -> Vec<PathBuf> {
        let Analysis::Domino(grid) = &self.analysis else {
            return Vec::new();
        };
        let files = grid.all_parts().into_iter().chain([&**grid]);
        files
            .flat_map(|file| &file.part_files)
            .map(|part| part.path.clone())
            .collect()
    }

    pub fn diagnostics(&self) -> Diagnostics<'_> {
        if self.is_too_large() {
            return Box::new(iter::once(Diagnostic::file_too_large()));
        }
        if self.analysis.is_unfinished() {
            self.analysis.finish(&Monitor::default());
        }
        self.analysis.diagnostics()
    }

    /// The first reason why the text has no result.
    pub fn obstacle(&self) -> Option<Diagnostic> {
        if self.is_too_large() {
            Some(Diagnostic::file_too_large())
        } else {
            self.analysis.unreadable().next()
        }
    }
}
