//! One record of a data set: a JSON object, whose values are found by their paths.

use crate::lazy::Lazy;
use crate::text::decode;
use regex::{Captures, Regex};
use serde::de::{Deserialize, Deserializer, Visitor};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

#[derive(Default)]
pub struct Record<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Record<'a> {
    pub fn parse(json: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str(json).map(Self)
    }

    /// The value at a path such as `messages.-1.content`. A key that really has a dot wins.
    pub fn find(&self, path: &str) -> Option<&'a RawValue> {
        let dots = path
            .rmatch_indices('.')
            .map(|(at, _)| (&path[..at], &path[at + 1..]));
        let mut nested = dots.filter_map(|(key, rest)| within(self.0.get(key)?, rest));
        self.0.get(path).copied().or_else(|| nested.next())
    }

    /// As `find`, but a `null` is no value.
    pub fn get(&self, path: &str) -> Option<&'a RawValue> {
        self.find(path).filter(|value| value.get() != "null")
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, &'a RawValue)> {
        self.0.iter().map(|(key, value)| (key.as_str(), *value))
    }
}

fn within<'a>(value: &'a RawValue, path: &str) -> Option<&'a RawValue> {
    let Some(items) = items(value.get()) else {
        return Record::parse(value.get()).ok()?.find(path);
    };
    let (index, rest) = path
        .split_once('.')
        .map_or((path, None), |(index, rest)| (index, Some(rest)));
    let index: isize = index.parse().ok()?;
    let item = *items.get(if index < 0 {
        items.len().checked_add_signed(index)?
    } else {
        index as usize
    })?;
    rest.map_or(Some(item), |rest| within(item, rest))
}

/// `None` unless it is an array.
pub fn items(json: &str) -> Option<Vec<&RawValue>> {
    serde_json::from_str(json).ok()
}

/// Python writes `NaN` and `Infinity`, which JSON does not have. They become `null`.
pub fn standard(json: &str) -> Cow<'_, str> {
    static STRING_OR_NON_NUMBER: Lazy<Regex> = Lazy::new(|| {
        Regex::new(r#"("(?:[^"\\]|\\.)*")|NaN|-?Infinity"#).expect("the pattern is valid")
    });
    if !json.contains("NaN") && !json.contains("Infinity") {
        return json.into();
    }
    STRING_OR_NON_NUMBER.replace_all(json, |found: &Captures| {
        found
            .get(1)
            .map_or("null", |string| string.as_str())
            .to_string()
    })
}

/// `None` unless it is a string.
pub fn as_string(value: &RawValue) -> Option<String> {
    let json = Some(value.get()).filter(|json| json.starts_with('"'))?;
    serde_json::from_str(json).ok().map(|Unescaped(text)| text)
}

/// A string without its quotes, and any other value as it is written.
pub fn as_text(value: &RawValue) -> String {
    as_string(value).unwrap_or_else(|| value.get().into())
}

/// A model's output may be cut off within a surrogate pair, which is valid JSON but no `String`.
struct Unescaped(String);

impl<'a> Deserialize<'a> for Unescaped {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(StringAsBytes)
    }
}

struct StringAsBytes;

impl Visitor<'_> for StringAsBytes {
    type Value = Unescaped;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Unescaped, E> {
        Ok(Unescaped(decode(bytes.to_vec()).0.to_string()))
    }
}

#[cfg(test)]
mod tests {
    use super::{Record, as_text, standard};

    #[test]
    fn a_string_is_unescaped_and_other_values_are_kept_as_written() {
        let json = standard(
            r#"{"id": 1.50, "text": "NaN\n\u2192 \ud83d", "m": "x\"", "disks": null, "loss": -Infinity}"#,
        );
        let record = Record::parse(&json).unwrap();
        assert_eq!(
            as_text(record.get("text").unwrap()).trim_end_matches('\u{fffd}'),
            "NaN\n→ "
        );
        let values = ["id", "m", "disks", "loss"].map(|key| record.get(key).map(as_text));
        assert_eq!(
            values,
            [Some("1.50".into()), Some("x\"".into()), None, None]
        );
    }

    #[test]
    fn a_path_goes_through_objects_and_arrays_and_a_key_with_a_dot_wins() {
        let record = Record::parse(r#"{"a": {"b": 1, "c.d": [2, {"e": 3}]}, "a.b": 4}"#).unwrap();
        let found = ["a.b", "a.c.d.0", "a.c.d.-1.e", "a.c.d.-3", "a.x"]
            .map(|path| record.get(path).map(|value| value.get()));
        assert_eq!(found, [Some("4"), Some("2"), Some("3"), None, None]);
    }
}
