//! The files on the disk, as the terminal and the server give them to the core.

use crate::domino::{Files, normalised};
use crate::text::{MAX_BYTES, Text, decode};
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

pub struct DiskFiles;

impl Files for DiskFiles {
    /// A link to a file is not followed, since the parts of that file are looked for beside the link.
    fn identity(&self, path: &Path) -> PathBuf {
        let path = path::absolute(path).unwrap_or(path.into());
        // The last folders of a path may be missing, as they are just before a move.
        for folder in path.ancestors().skip(1) {
            if let (Ok(real), Ok(rest)) = (dunce::canonicalize(folder), path.strip_prefix(folder)) {
                return normalised(&real.join(rest));
            }
        }
        normalised(&path)
    }

    fn version(&self, file: &Path) -> u64 {
        let stamp =
            fs::metadata(file).and_then(|metadata| Ok((metadata.modified()?, metadata.len())));
        BuildHasherDefault::<DefaultHasher>::new().hash_one(stamp.ok())
    }

    /// Only an ordinary file is read, since a pipe or a device may never end.
    fn read(&self, file: &Path) -> Result<Arc<Text>, String> {
        let metadata = fs::metadata(file).map_err(|error| match error.kind() {
            ErrorKind::NotFound => "there is no such file".into(),
            kind => kind.to_string(),
        })?;
        if !metadata.is_file() {
            return Err("it is not a file".into());
        }
        if metadata.len() > MAX_BYTES as u64 {
            return Err("it is too large".into());
        }
        let bytes = fs::read(file).map_err(|error| error.kind().to_string())?;
        Ok(Arc::new(Text::new(decode(bytes).0)))
    }
}
