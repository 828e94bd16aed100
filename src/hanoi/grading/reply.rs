//! What a record of a request to a model holds: the model's reply, or the news that there was none.

use super::record::{Record, as_string, as_text, items};
use crate::report::words::crop;
use serde_json::value::RawValue;

/// The keys of a record under which a failure may show.
pub const FAILURE_KEYS: [&str; 5] = ["error", "status", "status_code", "response", "result"];
const STATUS_PATHS: [&str; 6] = [
    "status",
    "status_code",
    "response.status",
    "response.status_code",
    "response.body.status",
    "result.type",
];
/// A status that has one of these in it is a failure.
const FAILED: [&str; 8] = [
    "error", "failed", "failure", "expired", "cancel", "timeout", "timed", "limited",
];
/// The ways in which a program or a spreadsheet writes that there was no error.
const NO_ERROR: [&str; 14] = [
    "", "-", "0", "0.0", "{}", "[]", "false", "no", "none", "null", "nan", "na", "n/a", "<na>",
];
const LONGEST_CAUSE: usize = 120;

/// Why the request of a record has failed, if it has. Then the model has had no chance to answer.
pub fn failure(record: &Record) -> Option<String> {
    let is_set =
        |error: &&RawValue| !NO_ERROR.contains(&as_text(error).trim().to_lowercase().as_str());
    let error = ["error", "response.error", "response.body.error"]
        .iter()
        .find_map(|path| record.get(path).filter(is_set));
    if let Some(error) = error {
        let message = Record::parse(error.get())
            .ok()
            .and_then(|error| error.get("message"));
        return Some(format!(
            "the request failed: {}",
            crop(&as_text(message.unwrap_or(error)), LONGEST_CAUSE)
        ));
    }
    let is_failing = |status: &String| {
        let code = status.split(' ').next().unwrap_or_default();
        code.parse()
            .is_ok_and(|code: f64| (400.0..600.0).contains(&code))
            || FAILED
                .iter()
                .any(|word| status.to_lowercase().contains(word))
    };
    let status = STATUS_PATHS
        .iter()
        .filter_map(|path| record.get(path))
        .chain(
            record
                .get("response")
                .filter(|response| response.get().parse::<u16>().is_ok()),
        )
        .map(as_text)
        .find(is_failing)?;
    Some(format!("the request failed with the status {status}"))
}

/// The text of a string, a chat message, or a list of messages or content blocks. Of several messages the
/// last reply counts. `None` if the value is none of these.
pub fn text(value: &RawValue) -> Option<String> {
    if value.get() == "null" {
        return Some(String::new());
    }
    if let Some(text) = as_string(value) {
        return Some(text);
    }
    let parts = items(value.get()).unwrap_or(vec![value]);
    let parts: Vec<Record> = parts
        .iter()
        .map(|part| Record::parse(part.get()).ok())
        .collect::<Option<_>>()?;
    if parts.iter().any(|part| speaker(part).is_some()) {
        let is_reply = |message: &&Record| {
            speaker(message)
                .is_some_and(|name| ["assistant", "model", "ai", "gpt"].contains(&name.as_str()))
        };
        let content = parts.iter().rfind(is_reply).and_then(|reply| {
            ["content", "parts", "value", "text"]
                .iter()
                .find_map(|key| reply.get(key))
        });
        return content.map_or(Some(String::new()), text);
    }
    let mut spoken = Vec::new();
    for block in &parts {
        let kind = block.get("type").map(as_text);
        let is_thought = block
            .get("thought")
            .is_some_and(|flag| flag.get() == "true");
        match kind.as_deref() {
            None | Some("text" | "output_text") if !is_thought => {
                spoken.push(as_string(block.get("text")?)?)
            }
            _ => {}
        }
    }
    Some(spoken.join("\n"))
}

fn speaker(message: &Record) -> Option<String> {
    let name = message
        .get("role")
        .or_else(|| message.get("value").and(message.get("from")))
        .or_else(|| {
            message
                .get("type")
                .filter(|kind| ["human", "ai", "system"].contains(&as_text(kind).as_str()))
        })?;
    Some(as_text(name).to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::{Record, failure, text};

    #[test]
    fn the_last_reply_counts_without_its_reasoning() {
        for (json, expected) in [
            (
                r#"[{"role": "user", "content": "no"}, {"role": "assistant", "content": "yes"}, {"role": "user", "content": "no"}]"#,
                Some("yes"),
            ),
            (
                r#"{"role": "assistant", "content": [{"type": "thinking", "thinking": "no"}, {"type": "text", "text": "yes"}]}"#,
                Some("yes"),
            ),
            (
                r#"[{"type": "reasoning", "text": "no"}, {"type": "text", "text": "a"}, {"text": "b"}]"#,
                Some("a\nb"),
            ),
            (
                r#"[{"role": "model", "parts": [{"text": "no", "thought": true}, {"text": "yes"}]}]"#,
                Some("yes"),
            ),
            (r#"[{"role": "user", "content": "no"}]"#, Some("")),
            (
                r#"[{"type": "human", "content": "no"}, {"type": "ai", "content": "yes"}]"#,
                Some("yes"),
            ),
            (r#"{"role": "assistant", "text": "yes"}"#, Some("yes")),
            (r#"["A -> B", "A -> C"]"#, None),
            (r#"[{"from": "A", "to": "C"}]"#, None),
            ("7", None),
        ] {
            assert_eq!(
                text(serde_json::from_str(json).unwrap()).as_deref(),
                expected,
                "{json}"
            );
        }
    }

    #[test]
    fn a_request_has_failed_if_its_error_is_set_or_its_status_is_bad() {
        for (json, has_failed) in [
            (r#"{"error": {"message": "rate limit"}}"#, true),
            (r#"{"error": "timeout"}"#, true),
            (r#"{"error": null, "response": {"status_code": 429}}"#, true),
            (r#"{"result": {"type": "expired"}}"#, true),
            (
                r#"{"error": null, "response": {"status_code": 200}}"#,
                false,
            ),
            (
                r#"{"error": "", "status": "completed", "response": "A -> C"}"#,
                false,
            ),
            (r#"{"error": false}"#, false),
            (r#"{"error": "N/A"}"#, false),
            (r#"{"status": "Fail"}"#, false),
            (r#"{"status": "429 Too Many Requests"}"#, true),
            (r#"{"response": 429}"#, true),
            (r#"{"response": {"error": {"code": 500}}}"#, true),
            (r#"{"status": "rate_limited"}"#, true),
            (r#"{"status": "Timeout"}"#, true),
        ] {
            assert_eq!(
                failure(&Record::parse(json).unwrap()).is_some(),
                has_failed,
                "{json}"
            );
        }
    }
}
