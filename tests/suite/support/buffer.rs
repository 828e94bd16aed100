//! An open file, as an editor keeps it.

use super::client::{Client, at, lines};
use serde_json::{Value, json};

pub const URI: &str = "untitled:buffer";

pub struct Buffer {
    pub client: Client,
    pub text: String,
    pub version: usize,
}

/// A line and a column, from 1.
pub fn cell(line: i64, column: i64) -> Value {
    json!({"line": line - 1, "column": column - 1})
}

/// The text after some edits of the protocol. Its characters must each be one code unit.
pub fn edited(text: &str, edits: &Value) -> String {
    let offset = |position: &Value| {
        let [line, column] =
            ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
        let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        start
            + text[start..]
                .chars()
                .take(column)
                .map(char::len_utf8)
                .sum::<usize>()
    };
    let mut text = text.to_string();
    for edit in edits.as_array().unwrap().iter().rev() {
        let span = offset(&edit["range"]["start"])..offset(&edit["range"]["end"]);
        text.replace_range(span, edit["newText"].as_str().unwrap());
    }
    text
}

impl Buffer {
    pub fn open(language: &str, text: &str) -> Self {
        let capabilities = json!({
            "workspace": {"applyEdit": true, "codeLens": {"refreshSupport": true}},
            "textDocument": {"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}},
        });
        let mut client = Client::start(capabilities);
        client.open(URI, language, text);
        Self {
            client,
            text: text.into(),
            version: 1,
        }
    }

    pub fn grid(text: &str) -> Self {
        Self::open("domino", text)
    }

    pub fn set(&mut self, text: String) {
        self.version += 1;
        let document = json!({"uri": URI, "version": self.version});
        let params = json!({"textDocument": document, "contentChanges": [{"text": text}]});
        self.client.notify("textDocument/didChange", params);
        self.text = text;
    }

    pub fn save(&mut self) {
        self.client.notify(
            "textDocument/didSave",
            json!({"textDocument": {"uri": URI}}),
        );
    }

    /// Applies an operation of `topple/edit`, and gives its result or its refusal.
    pub fn operate(&mut self, operation: Value) -> Result<Value, String> {
        let params = json!({"textDocument": {"uri": URI}, "operation": operation});
        let mut reply = self.client.exchange("topple/edit", params);
        if let Some(refusal) = reply["error"]["message"].as_str() {
            return Err(refusal.into());
        }
        self.set(edited(&self.text, &reply["result"]["edits"]));
        Ok(reply["result"].take())
    }

    /// The first lens whose title starts so.
    pub fn lens(&mut self, title: &str) -> Option<Value> {
        let lenses = self
            .client
            .request("textDocument/codeLens", lines(URI, 0, 1));
        let mut commands = lenses.as_array()?.iter().map(|lens| &lens["command"]);
        commands
            .find(|command| command["title"].as_str().unwrap().starts_with(title))
            .cloned()
    }

    /// Makes the edit that the server asks for.
    pub fn accept_edit(&mut self) {
        let request = self
            .client
            .answer("workspace/applyEdit", "result", json!({"applied": true}));
        self.set(edited(
            &self.text,
            &request["params"]["edit"]["changes"][URI],
        ));
    }

    pub fn actions(&mut self, line: usize, column: usize) -> Vec<Value> {
        let actions = self
            .client
            .request("textDocument/codeAction", at(URI, line - 1, column - 1));
        serde_json::from_value(actions).unwrap()
    }

    /// The first code action whose title starts so.
    pub fn action(&mut self, line: usize, column: usize, title: &str) -> Value {
        let actions = self.actions(line, column);
        let found = actions
            .iter()
            .find(|action| action["title"].as_str().unwrap().starts_with(title));
        found
            .unwrap_or_else(|| panic!("no {title} in {actions:?}"))
            .clone()
    }

    pub fn act(&mut self, line: usize, column: usize, title: &str) {
        let action = self.action(line, column, title);
        self.set(edited(&self.text, &action["edit"]["changes"][URI]));
    }

    pub fn warning(&mut self) -> String {
        let message = self
            .client
            .wait(|message| message["method"] == "window/showMessage");
        message["params"]["message"].as_str().unwrap().into()
    }
}
