//! Cuts a byte stream into JSON messages, and finds its feet again after a bad one.

use crate::text::MAX_BYTES;
use serde_json::Value;
use std::io::{self, BufRead, Read};

/// The largest file, and room for the message around it.
const MAX_FRAME: u64 = MAX_BYTES as u64 + (1 << 20);
const LENGTH_HEADER: &str = "content-length:";
const LONGEST_HEADER: usize = 1024;

#[derive(Debug, PartialEq)]
pub enum Frame {
    Whole(Value),
    /// Each piece of bad UTF-8 and each lone surrogate is now U+FFFD.
    Mended(Value),
    Refused(String),
}

/// `None` at the end of the stream.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Frame>> {
    let Some(announced) = read_headers(input)? else {
        return Ok(None);
    };
    // The body of a refused frame is passed over in the search for the next header.
    let length = match announced.parse::<u64>() {
        Ok(length) if length <= MAX_FRAME => length,
        _ => {
            return Ok(Some(Frame::Refused(format!(
                "Content-Length must be a number up to {MAX_FRAME}"
            ))));
        }
    };
    let mut body = Vec::with_capacity(length as usize);
    input.take(length).read_to_end(&mut body)?;
    Ok((body.len() as u64 == length).then(|| parse(&body)))
}

fn read_headers(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut length = None;
    let mut line = Vec::new();
    loop {
        if input
            .take(LONGEST_HEADER as u64)
            .read_until(b'\n', &mut line)?
            == 0
        {
            return Ok(None);
        }
        if !line.ends_with(b"\n") {
            line.drain(..line.len().saturating_sub(LONGEST_HEADER));
            continue;
        }
        let header = String::from_utf8_lossy(&line).to_ascii_lowercase();
        match header.rsplit_once(LENGTH_HEADER) {
            Some((_, value)) => length = Some(value.trim().to_string()),
            None if header.trim().is_empty() && length.is_some() => return Ok(length),
            None => {}
        }
        line.clear();
    }
}

fn parse(body: &[u8]) -> Frame {
    serde_json::from_slice(body)
        .map(Frame::Whole)
        .unwrap_or_else(|error| {
            let mended =
                serde_json::from_str(&without_lone_surrogates(&String::from_utf8_lossy(body)));
            mended.map_or_else(
                |_| Frame::Refused(format!("the frame is not JSON: {error}")),
                Frame::Mended,
            )
        })
}

fn without_lone_surrogates(mut json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let mut mended = String::new();
    while let Some(at) = json.find('\\') {
        let escape = &json[at..];
        let (length, is_lone) = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => (12, false),
            (Some(0xD800..0xE000), _) => (6, true),
            _ => (if escape.starts_with("\\\\") { 2 } else { 1 }, false),
        };
        mended += &json[..at];
        mended += if is_lone {
            "\u{fffd}"
        } else {
            &escape[..length]
        };
        json = &escape[length..];
    }
    mended + json
}
