//! The only writer to standard output. A client that stops reading blocks nothing else.

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::Value;
use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;
use tower_lsp::lsp_types::Url;

/// With this many bytes waiting, no more requests are read until the client has caught up.
const MOST_WAITING: usize = 64 << 20;
/// Where a URI starts in a message.
const BEFORE_URI: [&str; 2] = ["\"uri\":", "\"changes\":{"];

#[derive(Clone)]
pub struct Outbox(Arc<(Mutex<Queue>, Condvar)>);

#[derive(Default)]
struct Queue {
    items: VecDeque<Item>,
    /// The waiting message for each topic of which only the newest counts.
    newest: FxHashMap<String, String>,
    /// It includes the message that is being written.
    bytes: usize,
    /// The library writes a URI in its own way, and an editor may only know its own. Both are quoted.
    spellings: FxHashMap<String, String>,
}

enum Item {
    Message(String),
    Topic(String),
}

#[derive(Serialize)]
struct Notification<'a, T> {
    jsonrpc: &'a str,
    method: &'a str,
    params: T,
}

impl Outbox {
    pub fn open() -> Self {
        let outbox = Self(Arc::default());
        let writer = outbox.clone();
        thread::spawn(move || writer.write_all());
        outbox
    }

    pub fn send(&self, message: impl Serialize) {
        self.put(None, message);
    }

    /// The library's client would need the runtime, which the pool has not.
    pub fn notify(&self, method: &str, params: impl Serialize) {
        self.put(
            None,
            Notification {
                jsonrpc: "2.0",
                method,
                params,
            },
        );
    }

    /// As `notify`, in place of any message on the same topic that is still waiting.
    pub fn notify_newest(&self, topic: &str, method: &str, params: impl Serialize) {
        self.put(
            Some(topic),
            Notification {
                jsonrpc: "2.0",
                method,
                params,
            },
        );
    }

    pub fn remember_spelling(&self, written: &str) {
        if let Ok(uri) = Url::parse(written) {
            let [ours, theirs] = [uri.as_str(), written].map(|uri| Value::from(uri).to_string());
            let mut queue = self.queue();
            if ours == theirs {
                queue.spellings.remove(&ours)
            } else {
                queue.spellings.insert(ours, theirs)
            };
        }
    }

    pub fn wait_for_room(&self) {
        drop(
            self.0
                .1
                .wait_while(self.queue(), |queue| queue.bytes > MOST_WAITING),
        );
    }

    pub fn flush(&self, patience: Duration) {
        drop(
            self.0
                .1
                .wait_timeout_while(self.queue(), patience, |queue| queue.bytes > 0),
        );
    }

    fn put(&self, topic: Option<&str>, message: impl Serialize) {
        let body = match serde_json::to_string(&message) {
            Ok(body) => body,
            Err(error) => return tracing::error!("cannot write a message: {error}"),
        };
        let mut queue = self.queue();
        let body = respelled(&body, &queue.spellings).unwrap_or(body);
        queue.bytes += body.len();
        match topic {
            None => queue.items.push_back(Item::Message(body)),
            Some(topic) => match queue.newest.insert(topic.into(), body) {
                Some(older) => queue.bytes -= older.len(),
                None => queue.items.push_back(Item::Topic(topic.into())),
            },
        }
        drop(queue);
        self.0.1.notify_all();
    }

    fn write_all(&self) {
        loop {
            let mut queue = self
                .0
                .1
                .wait_while(self.queue(), |queue| queue.items.is_empty())
                .unwrap_or_else(PoisonError::into_inner);
            let body = match queue.items.pop_front() {
                Some(Item::Message(body)) => body,
                Some(Item::Topic(topic)) => queue.newest.remove(&topic).unwrap_or_default(),
                None => continue,
            };
            drop(queue);
            if let Err(error) = write_frame(&body) {
                tracing::debug!("standard output is closed: {error}");
            }
            self.queue().bytes -= body.len();
            self.0.1.notify_all();
        }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn write_frame(body: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
    out.flush()
}

/// `None` if nothing needs it. Within another string, the quotes before a URI would be escaped.
fn respelled(body: &str, spellings: &FxHashMap<String, String>) -> Option<String> {
    if spellings.is_empty() {
        return None;
    }
    let mut body = Cow::Borrowed(body);
    for key in BEFORE_URI {
        let respell = |(index, part): (usize, &str)| {
            let end = part
                .get(1..)
                .and_then(|rest| rest.find('"'))
                .map_or(0, |quote| quote + 2);
            let theirs = spellings.get(&part[..end]).filter(|_| index > 0);
            theirs.map_or(part.to_string(), |theirs| {
                format!("{theirs}{}", &part[end..])
            })
        };
        if body.contains(key) {
            body = body
                .split(key)
                .enumerate()
                .map(respell)
                .collect::<Vec<_>>()
                .join(key)
                .into();
        }
    }
    Some(body.into_owned())
}
