//! From a file's bytes to its text, and back.

use bytes::Bytes;
use bytestring::ByteString;
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use std::borrow::Cow;

const MARK: &str = "\u{feff}";
const LOST: &str = "\u{fffd}";

/// How a file was saved, so that a rewrite can be saved in the same way.
#[derive(Clone, Debug)]
pub struct Encoding {
    name: &'static encoding_rs::Encoding,
    has_mark: bool,
    /// The file, if some of it did not decode.
    damaged: Option<Bytes>,
}

pub fn decode(bytes: impl Into<Bytes>) -> (ByteString, Encoding) {
    let bytes = bytes.into();
    let (text, name, is_damaged) = UTF_8.decode(&bytes);
    let text = match text {
        Cow::Owned(text) => text.into(),
        // A copy would double the memory of a large file.
        Cow::Borrowed(text) => ByteString::try_from(bytes.slice_ref(text.as_bytes()))
            .expect("the decoder borrows only valid UTF-8"),
    };
    let encoding = Encoding {
        name,
        has_mark: name != UTF_8 || bytes.starts_with(MARK.as_bytes()),
        damaged: is_damaged.then_some(bytes),
    };
    (text, encoding)
}

pub fn has_undecodable(text: &str) -> bool {
    text.contains('\0') || (!text.is_ascii() && text.contains(char::REPLACEMENT_CHARACTER))
}

/// Names the cause if `c` is the trace of a file that was saved in an encoding that is not read.
pub fn describe_undecodable(c: char) -> Option<&'static str> {
    match c {
        char::REPLACEMENT_CHARACTER => Some("a byte here is not UTF-8; save the file as UTF-8"),
        '\0' => Some(
            "a NUL byte suggests UTF-32, or UTF-16 without a byte-order mark; save the file as UTF-8",
        ),
        _ => None,
    }
}

impl Encoding {
    /// `None` if bytes that did not decode cannot be put back.
    pub fn encode(&self, text: &str) -> Option<Vec<u8>> {
        let marked = if self.has_mark {
            format!("{MARK}{text}")
        } else {
            text.into()
        };
        let units = marked.encode_utf16();
        match &self.damaged {
            Some(original) if self.name == UTF_8 => with_original_bytes(&marked, original),
            Some(_) => None,
            None if self.name == UTF_16LE => Some(units.flat_map(u16::to_le_bytes).collect()),
            None if self.name == UTF_16BE => Some(units.flat_map(u16::to_be_bytes).collect()),
            None => Some(marked.into_bytes()),
        }
    }
}

/// Each U+FFFD becomes the bytes that it stood for. A rewrite keeps comments and their order.
fn with_original_bytes(text: &str, original: &[u8]) -> Option<Vec<u8>> {
    let mut originals = original.utf8_chunks().flat_map(|chunk| {
        let genuine = chunk.valid().matches(LOST).map(str::as_bytes);
        genuine.chain(Some(chunk.invalid()).filter(|bytes| !bytes.is_empty()))
    });
    let mut parts = text.split(LOST);
    let mut bytes = Vec::from(parts.next()?);
    for part in parts {
        bytes.extend(originals.next()?);
        bytes.extend(part.bytes());
    }
    originals.next().is_none().then_some(bytes)
}

#[cfg(test)]
mod tests {
    use super::decode;
    use crate::testing::for_all;
    use proptest::collection::vec;
    use proptest::sample::select;

    #[test]
    fn any_bytes_come_back_as_they_were() {
        let pieces: Vec<&[u8]> = vec![
            b"a",
            b"\n",
            b"\xe9",
            b"\xf0\x9f",
            b"\x80",
            b"\xef\xbb\xbf",
            b"\xef\xbf\xbd",
            b"\xed\xa0\x80",
            b"\xc3\xa9",
        ];
        for_all(500, vec(select(pieces), 0..8), |pieces| {
            let (text, encoding) = decode(pieces.concat());
            assert_eq!(encoding.encode(&text), Some(pieces.concat()));
        });
    }

    #[test]
    fn a_text_that_has_lost_a_bad_byte_is_not_written() {
        assert_eq!(decode(&b"caf\xe9"[..]).1.encode("caf"), None);
    }
}
