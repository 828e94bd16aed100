//! Finds, reads and replaces files.

use super::args::Paths;
use crate::languages;
use crate::report::{Analysis, Diagnostic, Diagnostics, Input, Language, Options};
use crate::text::{Encoding, MAX_BYTES, Text, decode, printable};
use anyhow::{Context, anyhow, bail, ensure};
use itertools::Itertools;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::{fs, iter, sync::Arc};

/// A file to work on, or `-`.
pub struct Source {
    pub path: PathBuf,
    pub language: Option<&'static Language>,
    /// Why the search of a folder stopped here.
    obstacle: Option<String>,
}

#[derive(Clone)]
pub struct Document {
    pub language: &'static Language,
    /// `None` if the file is too large to read.
    pub text: Option<Arc<Text>>,
    encoding: Encoding,
    /// Encoding the text gives back the file's bytes.
    is_faithful: bool,
}

/// Sorted by path. In a folder the extension always picks the language.
pub fn find(paths: &Paths) -> Vec<Source> {
    let mut sources = Vec::new();
    for root in &paths.paths {
        if !root.is_dir() || root == "-" {
            sources.push(Source::new(root, paths.language.named));
            continue;
        }
        for entry in ignore::WalkBuilder::new(root).require_git(false).build() {
            match entry {
                Ok(entry) if languages::by_path(entry.path()).is_none() => {}
                // A link that leads nowhere is reported; a pipe or a device would block.
                Ok(entry) if entry.path().metadata().is_ok_and(|data| !data.is_file()) => {}
                Ok(entry) => sources.push(Source::new(entry.path().strip_prefix(".").unwrap_or(entry.path()), None)),
                Err(error) => sources.push(Source { obstacle: Some(error.to_string()), ..Source::new(root, None) }),
            }
        }
    }
    sources.sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
    sources.dedup_by(|a, b| a.path == b.path && a.obstacle == b.obstacle);
    sources
}

impl Source {
    pub fn new(path: &Path, named: Option<&'static Language>) -> Self {
        Self { path: path.into(), language: named.or_else(|| languages::by_path(path)), obstacle: None }
    }

    pub fn is_stdin(&self) -> bool {
        self.path == Path::new("-")
    }

    /// Safe to print on one line.
    pub fn name(&self) -> String {
        printable(&self.path.to_string_lossy()).into()
    }

    pub fn read(&self) -> anyhow::Result<Document> {
        if let Some(obstacle) = &self.obstacle {
            bail!("{obstacle}");
        }
        let file = (!self.is_stdin()).then(|| fs::File::open(&self.path)).transpose().context("cannot open it")?;
        let metadata = file.as_ref().map(fs::File::metadata).transpose()?;
        ensure!(!metadata.as_ref().is_some_and(fs::Metadata::is_dir), "this is a folder, and a file is needed");
        let language = self.language.ok_or_else(|| {
            let ids = languages::ALL.iter().map(|language| language.id).join("|");
            let cause = if self.is_stdin() { "standard input has no extension" } else { "its extension is not known" };
            anyhow!("{cause}; name the language with `--language {ids}`")
        })?;
        let too_large = Document { language, text: None, encoding: Encoding::Utf8, is_faithful: false };
        let size = metadata.map_or(0, |metadata| metadata.len());
        if size > MAX_BYTES as u64 {
            return Ok(too_large);
        }
        let mut bytes = Vec::with_capacity(size as usize + 1);
        let mut input: Box<dyn Read> = if let Some(file) = file { Box::new(file) } else { Box::new(io::stdin()) };
        input.by_ref().take(MAX_BYTES as u64).read_to_end(&mut bytes).context("cannot read it")?;
        if bytes.len() == MAX_BYTES && input.read(&mut [0]).context("cannot read it")? > 0 {
            return Ok(too_large);
        }
        let (text, encoding, is_faithful) = decode(bytes);
        Ok(Document { language, text: Some(Arc::new(Text::new(text))), encoding, is_faithful })
    }

    /// Replaces the file's text, or for standard input prints it.
    pub fn write(&self, document: &Document, text: &Text) -> anyhow::Result<()> {
        ensure!(document.is_faithful, "left alone, since some of its bytes could not be written back as they are");
        let bytes = document.encoding.encode(&text.slice(0..text.end()));
        if self.is_stdin() {
            return Ok(io::stdout().write_all(&bytes)?);
        }
        replace(&self.path, &bytes).context("cannot write it, so it is unchanged")
    }
}

impl Document {
    /// A file that is too large is analysed as an empty one.
    pub fn analyze(&self, options: &Options) -> (Arc<Text>, Arc<dyn Analysis>) {
        let text = self.text.clone().unwrap_or_else(|| Arc::new(Text::new("")));
        (text.clone(), (self.language.analyze)(Input { text, options: options.clone(), earlier: None }))
    }

    pub fn diagnostics<'a>(&self, analysis: &'a dyn Analysis) -> Diagnostics<'a> {
        if self.text.is_some() { analysis.diagnostics() } else { Box::new(iter::once(Diagnostic::file_too_large())) }
    }
}

/// Atomically, and at the far end of any symbolic link.
fn replace(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let target = fs::canonicalize(path)?;
    let metadata = target.metadata()?;
    ensure!(metadata.is_file(), "it is no ordinary file");
    ensure!(!metadata.permissions().readonly(), "it is read-only");
    let mut draft = tempfile::Builder::new().prefix(".topple").tempfile_in(target.parent().unwrap_or(&target))?;
    draft.as_file_mut().write_all(bytes)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and anyone else's copy is rightly their own.
        let _ = fchown(draft.as_file(), Some(metadata.uid()), Some(metadata.gid()));
    }
    draft.as_file().set_permissions(metadata.permissions())?;
    draft.as_file().sync_all()?;
    draft.persist(&target)?;
    Ok(())
}
