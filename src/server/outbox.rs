//! The only writer to standard output. A client that stops reading blocks nothing else.

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::Value;
use std::io::{self, Write};
use std::sync::mpsc;
use std::{thread, time::Duration};
use tower_lsp::lsp_types::Url;

#[derive(Clone)]
pub struct Outbox(mpsc::Sender<Item>);

enum Item {
    Message(Value),
    /// The library writes URIs in its own way, and an editor may only know its own.
    Spelling(Url, String),
    Flush(mpsc::Sender<()>),
}

impl Outbox {
    pub fn open() -> Self {
        let (sender, items) = mpsc::channel();
        thread::spawn(move || write_all(items));
        Self(sender)
    }

    pub fn send(&self, message: Value) {
        self.put(Item::Message(message));
    }

    /// The library's client would need the runtime, which a document's thread has not.
    pub fn notify(&self, method: &str, params: impl Serialize) {
        self.send(serde_json::json!({"jsonrpc": "2.0", "method": method, "params": params}));
    }

    pub fn remember_spelling(&self, written: &str) {
        if let Some(uri) = Url::parse(written).ok().filter(|uri| uri.as_str() != written) {
            self.put(Item::Spelling(uri, written.into()));
        }
    }

    pub fn flush(&self, patience: Duration) {
        let (done, wait) = mpsc::channel();
        self.put(Item::Flush(done));
        let _ = wait.recv_timeout(patience);
    }

    fn put(&self, item: Item) {
        if self.0.send(item).is_err() {
            tracing::debug!("standard output is closed");
        }
    }
}

fn write_all(items: mpsc::Receiver<Item>) -> io::Result<()> {
    let mut spellings = FxHashMap::default();
    for item in items {
        match item {
            Item::Spelling(uri, written) => drop(spellings.insert(String::from(uri), written)),
            Item::Flush(done) => drop(done),
            Item::Message(mut message) => {
                if !spellings.is_empty() {
                    respell(&mut message, &spellings);
                }
                let body = serde_json::to_string(&message)?;
                let mut out = io::stdout().lock();
                out.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
                out.flush()?;
            }
        }
    }
    Ok(())
}

fn respell(value: &mut Value, spellings: &FxHashMap<String, String>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| respell(item, spellings)),
        Value::Object(fields) => {
            if let Some(Value::String(uri)) = fields.get_mut("uri")
                && let Some(written) = spellings.get(uri)
            {
                uri.clone_from(written);
            }
            if let Some(Value::Object(changes)) = fields.get_mut("changes") {
                let respelled = |(uri, edits)| (spellings.get(&uri).cloned().unwrap_or(uri), edits);
                *changes = std::mem::take(changes).into_iter().map(respelled).collect();
            }
            fields.values_mut().for_each(|field| respell(field, spellings));
        }
        _ => {}
    }
}
