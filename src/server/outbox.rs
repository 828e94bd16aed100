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
    Message(String),
    /// The library writes URIs in its own way, and an editor may only know its own.
    Spelling([String; 2]),
    Flush(mpsc::Sender<()>),
}

#[derive(Serialize)]
struct Notification<'a, T> {
    jsonrpc: &'a str,
    method: &'a str,
    params: T,
}

impl Outbox {
    pub fn open() -> Self {
        let (sender, items) = mpsc::channel();
        thread::spawn(move || write_all(items));
        Self(sender)
    }

    pub fn send(&self, message: impl Serialize) {
        match serde_json::to_string(&message) {
            Ok(body) => self.put(Item::Message(body)),
            Err(error) => tracing::error!("cannot write a message: {error}"),
        }
    }

    /// The library's client would need the runtime, which a document's thread has not.
    pub fn notify(&self, method: &str, params: impl Serialize) {
        self.send(Notification { jsonrpc: "2.0", method, params });
    }

    pub fn remember_spelling(&self, written: &str) {
        if let Some(uri) = Url::parse(written).ok().filter(|uri| uri.as_str() != written) {
            self.put(Item::Spelling([uri.as_str(), written].map(|uri| Value::from(uri).to_string())));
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
            Item::Spelling([ours, theirs]) => drop(spellings.insert(ours, theirs)),
            Item::Flush(done) => drop(done),
            Item::Message(body) => {
                // With its quotes a URI cannot be part of another string, where they would be escaped.
                let body = spellings.iter().fold(body, |body, (ours, theirs)| body.replace(ours, theirs));
                let mut out = io::stdout().lock();
                out.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
                out.flush()?;
            }
        }
    }
    Ok(())
}
