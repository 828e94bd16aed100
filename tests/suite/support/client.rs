//! Talks to the real server process. Any byte on its stdout that is not in a frame fails the test.

use serde_json::{Value, json};
use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    pub process: Child,
    pub input: Option<ChildStdin>,
    messages: Receiver<(Instant, Value)>,
    /// When the newest message had come in whole, before it was parsed.
    pub arrival: Instant,
    /// Messages that were passed over while waiting for another.
    pub unread: VecDeque<Value>,
    last_id: u64,
}

pub fn frame(body: impl AsRef<[u8]>) -> Vec<u8> {
    [
        format!("Content-Length: {}\r\n\r\n", body.as_ref().len()).as_bytes(),
        body.as_ref(),
    ]
    .concat()
}

pub fn notification(method: &str, params: Value) -> Vec<u8> {
    frame(json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string())
}

pub fn range([line, character, end_line, end_character]: [usize; 4]) -> Value {
    json!({"start": {"line": line, "character": character}, "end": {"line": end_line, "character": end_character}})
}

pub fn change(uri: &str, version: usize, place: [usize; 4], text: &str) -> Vec<u8> {
    let changes = [json!({"range": range(place), "text": text})];
    let params =
        json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": changes});
    notification("textDocument/didChange", params)
}

/// Has what any request about a place needs.
pub fn at(uri: &str, line: usize, character: usize) -> Value {
    json!({
        "textDocument": {"uri": uri},
        "position": {"line": line, "character": character},
        "range": range([line, character, line, character]),
        "context": {"diagnostics": [], "includeDeclaration": true, "triggerKind": 1},
        "options": {"tabSize": 4, "insertSpaces": true},
    })
}

pub fn lines(uri: &str, first: usize, last: usize) -> Value {
    json!({"textDocument": {"uri": uri}, "range": range([first, 0, last, 0])})
}

impl Client {
    pub fn spawn(command: &mut Command) -> Self {
        let mut process = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut output = BufReader::new(process.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            let mut length = 0;
            let mut line = String::new();
            while output.read_line(&mut line).unwrap() > 0 {
                match line.trim_end().split_once(": ") {
                    Some(("Content-Length", value)) => length = value.parse().unwrap(),
                    Some(("Content-Type", _)) => {}
                    _ => {
                        assert_eq!(line, "\r\n", "stray output");
                        let mut body = vec![0; length];
                        output.read_exact(&mut body).unwrap();
                        let _ =
                            sender.send((Instant::now(), serde_json::from_slice(&body).unwrap()));
                    }
                }
                line.clear();
            }
        });
        Self {
            input: process.stdin.take(),
            process,
            messages,
            arrival: Instant::now(),
            unread: VecDeque::new(),
            last_id: 0,
        }
    }

    pub fn command() -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_topple"));
        command.arg("lsp").stderr(Stdio::null());
        command
    }

    pub fn start(capabilities: Value) -> Self {
        Self::spawn(&mut Self::command()).initialized(json!({"capabilities": capabilities}))
    }

    pub fn initialized(mut self, params: Value) -> Self {
        self.request("initialize", params);
        self.notify("initialized", json!({}));
        self
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.write(&notification(method, params));
    }

    /// A request's frame, and its id.
    pub fn prepare(&mut self, method: &str, params: Value) -> (Vec<u8>, u64) {
        self.last_id += 1;
        let message =
            json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params});
        (frame(message.to_string()), self.last_id)
    }

    pub fn wait(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        if let Some(index) = self.unread.iter().position(&is_wanted) {
            return self.unread.remove(index).unwrap();
        }
        loop {
            let message;
            (self.arrival, message) = self.messages.recv_timeout(PATIENCE).expect("a message");
            if is_wanted(&message) {
                return message;
            }
            self.unread.push_back(message);
        }
    }

    pub fn reply(&mut self, id: u64) -> Value {
        self.wait(|message| message["id"] == id && message.get("method").is_none())
    }

    pub fn exchange(&mut self, method: &str, params: Value) -> Value {
        let (bytes, id) = self.prepare(method, params);
        self.write(&bytes);
        self.reply(id)
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let mut reply = self.exchange(method, params);
        assert!(reply.get("error").is_none(), "{method}: {reply}");
        reply["result"].take()
    }

    pub fn answer(&mut self, method: &str, key: &str, value: Value) -> Value {
        let request = self.wait(|message| message["method"] == method);
        self.write(&frame(
            json!({"jsonrpc": "2.0", "id": request["id"], key: value}).to_string(),
        ));
        request
    }

    pub fn diagnostics(&mut self, uri: &str, version: usize) -> Value {
        let is_wanted = |params: &Value| params["uri"] == uri && params["version"] == version;
        self.wait(|message| is_wanted(&message["params"]))["params"]["diagnostics"].take()
    }

    /// Gives the diagnostics.
    pub fn open(&mut self, uri: &str, language: &str, text: &str) -> Value {
        let item = json!({"uri": uri, "languageId": language, "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": item}));
        self.diagnostics(uri, 1)
    }

    pub fn close(&mut self, uri: &str) {
        self.notify(
            "textDocument/didClose",
            json!({"textDocument": {"uri": uri}}),
        );
    }

    pub fn exit_code(&mut self) -> i32 {
        let start = Instant::now();
        while self.process.try_wait().unwrap().is_none() {
            assert!(start.elapsed() < PATIENCE, "the server keeps running");
            thread::sleep(Duration::from_millis(5));
        }
        self.unread
            .extend(self.messages.iter().map(|(_, message)| message));
        self.process.wait().unwrap().code().unwrap()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
