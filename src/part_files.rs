//! Reads the file of a part from the disk, for the terminal and the server.

use crate::text::{MAX_BYTES, Text, decode};
use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

/// Only an ordinary file is read, since a pipe or a device may never end.
pub fn read_part(path: &Path) -> Result<Arc<Text>, String> {
    let metadata = fs::metadata(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => "there is no such file".into(),
        kind => kind.to_string(),
    })?;
    if !metadata.is_file() {
        return Err("it is not a file".into());
    }
    if metadata.len() > MAX_BYTES as u64 {
        return Err("it is too large".into());
    }
    let bytes = fs::read(path).map_err(|error| error.kind().to_string())?;
    Ok(Arc::new(Text::new(decode(bytes).0)))
}
