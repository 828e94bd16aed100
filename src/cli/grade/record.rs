//! One line of JSON Lines. The answer is most of it, so that is unescaped while the line is parsed.

use crate::report::words::quote;
use crate::text::decode;
use anyhow::anyhow;
use bytestring::ByteString;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use std::fmt;

pub struct Record<'a> {
    pub text: ByteString,
    others: BTreeMap<String, &'a RawValue>,
}

impl<'a> Record<'a> {
    pub fn parse(json: &'a str, text_key: &str) -> anyhow::Result<Self> {
        let mut fields = Fields {
            text_key,
            text: None,
            is_in_text: false,
            others: BTreeMap::new(),
        };
        let mut parser = serde_json::Deserializer::from_str(json);
        let parsed = parser.deserialize_map(&mut fields);
        match (parsed.and_then(|()| parser.end()), fields.text) {
            (Ok(()), Some(Unescaped(text))) => Ok(Self {
                text,
                others: fields.others,
            }),
            (Ok(()), None) => Err(anyhow!(
                "the record has no {}; `--text-key` names another key",
                quote(text_key)
            )),
            (Err(error), _) if fields.is_in_text && error.is_data() => {
                Err(anyhow!("the record's {} is no string", quote(text_key)))
            }
            (Err(error), _) => Err(anyhow!(
                "this is no JSON object: {}",
                error.to_string().replace(" line 1 ", " ")
            )),
        }
    }

    /// Any value but the text. A `null` is none.
    pub fn get(&self, key: &str) -> Option<&'a RawValue> {
        let value = self.others.get(key).copied();
        value.filter(|value| value.get() != "null")
    }
}

/// A string without its quotes, and any other value as it is written.
pub fn as_text(value: &RawValue) -> String {
    let string = Some(value.get()).filter(|json| json.starts_with('"'));
    match string.and_then(|json| serde_json::from_str(json).ok()) {
        Some(Unescaped(text)) => text.to_string(),
        None => value.get().into(),
    }
}

/// What has been parsed of a record.
struct Fields<'a, 'key> {
    text_key: &'key str,
    text: Option<Unescaped>,
    is_in_text: bool,
    others: BTreeMap<String, &'a RawValue>,
}

impl<'a> Visitor<'a> for &mut Fields<'a, '_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a map")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some(key) = map.next_key::<String>()? {
            self.is_in_text = key == self.text_key;
            if self.is_in_text {
                self.text = map.next_value()?;
            } else {
                self.others.insert(key, map.next_value()?);
            }
        }
        Ok(())
    }
}

/// A model's output may be cut off within a surrogate pair, which is valid JSON but no `String`.
struct Unescaped(ByteString);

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
        Ok(Unescaped(decode(bytes.to_vec()).0))
    }
}

#[cfg(test)]
mod tests {
    use super::{Record, as_text};

    #[test]
    fn the_text_is_unescaped_and_other_values_are_kept_as_written() {
        let json = r#"{"id": 1.50, "text": "A\n\u2192 \ud83d", "m": "x\"", "disks": null}"#;
        let record = Record::parse(json, "text").unwrap();
        assert_eq!(record.text.trim_end_matches('\u{fffd}'), "A\n→ ");
        let values = ["id", "m", "disks"].map(|key| record.get(key).map(as_text));
        assert_eq!(values, [Some("1.50".into()), Some("x\"".into()), None]);
    }

    #[test]
    fn a_faulty_record_is_refused_with_its_cause() {
        for (json, cause) in [
            (r#"{"text": [65, 66]}"#, "`text` is no string"),
            (r#"{"text": []}"#, "`text` is no string"),
            (r#"{"text": 7}"#, "`text` is no string"),
            (r#"{"text": null}"#, "has no `text`"),
            (r#"{"text": "A"#, "no JSON object"),
            (r#"{"text": "A"} {}"#, "no JSON object"),
            (r#"["text"]"#, "no JSON object"),
        ] {
            let message = Record::parse(json, "text").err().unwrap().to_string();
            assert!(message.contains(cause), "{json}: {message}");
        }
    }
}
