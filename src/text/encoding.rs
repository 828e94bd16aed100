//! From a file's bytes to text and back, and from text to something that is safe to show.

use std::borrow::Cow;

/// A byte that is not UTF-8 is kept as this private-use character plus its value, so that writing
/// the file gives the byte back.
const RAW_BYTE: u32 = 0x10_FF00;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Encoding {
    Utf8,
    Utf8WithMark,
    Utf16Le,
    Utf16Be,
}

/// Also says whether encoding the text gives the same bytes again.
pub fn decode(mut bytes: Vec<u8>) -> (String, Encoding, bool) {
    let (text, encoding) = match bytes[..] {
        [0xFF, 0xFE, ..] => (decode_utf16(&bytes[2..], u16::from_le_bytes), Encoding::Utf16Le),
        [0xFE, 0xFF, ..] => (decode_utf16(&bytes[2..], u16::from_be_bytes), Encoding::Utf16Be),
        [0xEF, 0xBB, 0xBF, ..] => {
            bytes.drain(..3);
            let (text, is_faithful) = decode_utf8(bytes);
            return (text, Encoding::Utf8WithMark, is_faithful);
        }
        _ => {
            let (text, is_faithful) = decode_utf8(bytes);
            return (text, Encoding::Utf8, is_faithful);
        }
    };
    let is_faithful = encoding.encode(&text) == bytes;
    (text, encoding, is_faithful)
}

impl Encoding {
    pub fn encode(self, text: &str) -> Vec<u8> {
        let utf16 = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        let mut bytes = match self {
            Self::Utf16Le => return utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => return utf16().flat_map(u16::to_be_bytes).collect(),
            Self::Utf8WithMark => "\u{feff}".into(),
            Self::Utf8 => Vec::new(),
        };
        for c in text.chars() {
            match raw_byte(c) {
                Some(byte) => bytes.push(byte),
                None => bytes.extend(c.encode_utf8(&mut [0; 4]).bytes()),
            }
        }
        bytes
    }
}

/// Names the cause if `c` is the trace of a file saved in an encoding that is not read.
pub fn describe_undecodable(c: char) -> Option<String> {
    let cause = match (c, raw_byte(c)) {
        (_, Some(byte)) => format!("the byte 0x{byte:02X} is not UTF-8"),
        ('\u{fffd}', _) => "a character was lost in decoding".into(),
        ('\0', _) => "a NUL byte suggests UTF-32, or UTF-16 without a byte-order mark".into(),
        _ => return None,
    };
    Some(format!("{cause}; save the file as UTF-8"))
}

/// Swaps each character that could steer a terminal for one that only shows.
pub fn printable(text: &str) -> Cow<'_, str> {
    let shown = |c: char| match c {
        '\t' | '\x0c' | '\u{85}' => c,
        '\0'..='\x1f' => char::from_u32(0x2400 + c as u32).unwrap_or(c),
        '\x7f'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if raw_byte(c).is_some() => '\u{fffd}',
        _ => c,
    };
    if text.chars().all(|c| shown(c) == c) { text.into() } else { text.chars().map(shown).collect() }
}

fn raw_byte(c: char) -> Option<u8> {
    u8::try_from(u32::from(c).checked_sub(RAW_BYTE)?).ok()
}

fn decode_utf8(bytes: Vec<u8>) -> (String, bool) {
    // Only a character that starts with this byte can be mistaken for a raw one.
    let is_unambiguous = |text: &str| {
        memchr::memchr_iter(0xF4, text.as_bytes()).all(|at| text[at..].chars().next().and_then(raw_byte).is_none())
    };
    let bytes = match String::from_utf8(bytes) {
        Ok(text) => {
            let is_faithful = is_unambiguous(&text);
            return (text, is_faithful);
        }
        Err(error) => error.into_bytes(),
    };
    let (mut text, mut is_faithful) = (String::new(), true);
    for chunk in bytes.utf8_chunks() {
        is_faithful &= is_unambiguous(chunk.valid());
        text += chunk.valid();
        text.extend(chunk.invalid().iter().filter_map(|&byte| char::from_u32(RAW_BYTE + u32::from(byte))));
    }
    (text, is_faithful)
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd) = bytes.as_chunks();
    let units = pairs.iter().map(|&pair| unit(pair)).chain(odd.iter().map(|_| 0xFFFD));
    char::decode_utf16(units).map(|c| c.unwrap_or('\u{fffd}')).collect()
}
