//! Drives tower-lsp 0.20, and holds every workaround for it.
//!
//! Its own loop ends at a bad frame, outlives `exit`, hangs on a closed pipe, lets edits overtake
//! each other and never answers a request that panics. So this loop feeds its service instead.

use super::handlers;
use super::state::Server;
use super::wire::frames::{self, Frame};
use super::wire::outbox::Outbox;
use super::wire::parent;
use futures::{FutureExt, SinkExt, StreamExt};
use serde_json::{Value, json};
use std::panic::AssertUnwindSafe;
use std::time::Duration;
use std::{io, thread};
use tokio::sync::mpsc::{self, UnboundedSender};
use tokio::task::JoinSet;
use tower_lsp::LspService;
use tower_lsp::jsonrpc::{Error, Id, Request, Response};
use tower_service::Service;

/// How long the last answers may take, once the end has come.
const GRACE: Duration = Duration::from_millis(200);

struct Transport {
    service: LspService<Server>,
    outbox: Outbox,
    answering: JoinSet<()>,
    is_shut_down: bool,
}

/// Gives the exit code.
pub async fn run(client_process: Option<u32>) -> i32 {
    let outbox = Outbox::open();
    let (service, socket) = handlers::service(outbox.clone());
    let (requests, mut replies) = socket.split();
    let forward = outbox.clone();
    tokio::spawn(
        requests
            .map(move |request| forward.send(request))
            .collect::<()>(),
    );

    // `None` is the end.
    let (sender, mut inbox) = mpsc::unbounded_channel();
    for process in client_process.or_else(parent::id).into_iter() {
        end_with(process, &sender);
    }
    let reader = sender.clone();
    let backlog = outbox.clone();
    thread::spawn(move || {
        let mut stdin = io::stdin().lock();
        while let Ok(Some(frame)) = frames::read(&mut stdin) {
            let _ = reader.send(Some(frame));
            backlog.wait_for_room();
        }
        reader.send(None)
    });

    let mut transport = Transport {
        service,
        outbox,
        answering: JoinSet::new(),
        is_shut_down: false,
    };
    while let Some(Some(frame)) = inbox.recv().await {
        let Some(mut message) = transport.screen(frame) else {
            continue;
        };
        match message["method"].as_str() {
            Some("exit") => break,
            Some("initialize") => {
                let process = message["params"]["processId"]
                    .as_u64()
                    .and_then(|id| id.try_into().ok());
                for process in process.into_iter() {
                    end_with(process, &sender);
                }
                // The library would refuse any value that it does not know, so it is shown none.
                transport.service.inner().editor.meet(&message["params"]);
                message["params"] = json!({"capabilities": {}});
            }
            Some("textDocument/didOpen") => {
                let uri = message["params"]["textDocument"]["uri"].as_str();
                transport.outbox.remember_spelling(uri.unwrap_or_default());
            }
            None if message.get("result").or(message.get("error")).is_some() => {
                if let Some(reply) = reply(message) {
                    let _ = replies.send(reply).await;
                }
                continue;
            }
            _ => {}
        }
        transport.dispatch(message).await;
    }
    let _ = tokio::time::timeout(GRACE, transport.answering.join_all()).await;
    transport.outbox.flush(GRACE);
    i32::from(!transport.is_shut_down)
}

impl Transport {
    /// A mended notification goes on, since the editor would never learn that its edit was lost.
    fn screen(&self, frame: Frame) -> Option<Value> {
        let (id, cause) = match frame {
            Frame::Mended(message)
                if message.get("id").is_some() && message.get("method").is_some() =>
            {
                (
                    message["id"].clone(),
                    "the request has bad UTF-8 or a lone surrogate".into(),
                )
            }
            Frame::Whole(message) | Frame::Mended(message) => return Some(message),
            Frame::Refused(cause) => (Value::Null, cause),
        };
        tracing::warn!("{cause}");
        self.refuse(
            id,
            Error {
                message: cause.into(),
                ..Error::parse_error()
            },
        );
        None
    }

    async fn dispatch(&mut self, message: Value) {
        let id = message.get("id").cloned().unwrap_or_default();
        let Some(request) = request(message) else {
            return self.refuse(id, Error::invalid_request());
        };
        tracing::debug!(method = request.method(), %id);
        let id = request.id().cloned();
        let outbox = self.outbox.clone();
        let must_finish = id.is_none() || request.method() == "initialize";
        self.is_shut_down |= request.method() == "shutdown";

        let call = AssertUnwindSafe(self.service.call(request)).catch_unwind();
        let mut answer = Box::pin(call.map(move |outcome| {
            let Some(id) = id else { return };
            outbox.send(match outcome {
                Ok(Ok(Some(response))) => response,
                Ok(Ok(None)) => Response::from_error(id, Error::method_not_found()),
                Ok(Err(_)) | Err(_) => Response::from_error(id, Error::internal_error()),
            });
        }));
        // Polled here first, so that requests and edits reach a document in the order of arrival.
        if must_finish {
            answer.await;
        } else if tokio::task::unconstrained(&mut answer)
            .now_or_never()
            .is_none()
        {
            self.answering.spawn(answer);
        }
        while self.answering.try_join_next().is_some() {}
    }

    fn refuse(&self, id: Value, error: Error) {
        self.outbox.send(Response::from_error(
            serde_json::from_value(id).unwrap_or(Id::Null),
            error,
        ));
    }
}

fn end_with(process: u32, inbox: &UnboundedSender<Option<Frame>>) {
    let inbox = inbox.clone();
    tokio::spawn(parent::gone(process).map(move |()| inbox.send(None).is_ok()));
}

/// Built by hand, since the library refuses `params: null`, and any `params` for `shutdown`.
fn request(mut message: Value) -> Option<Request> {
    let method = message.get("method")?.as_str()?.to_string();
    let params = message
        .get_mut("params")
        .map(Value::take)
        .filter(|params| !params.is_null() && method != "shutdown");
    let mut request = Request::build(method);
    if let Some(id) = message.get_mut("id") {
        request = request.id(serde_json::from_value::<Id>(id.take()).ok()?);
    }
    Some(match params {
        Some(params) => request.params(params).finish(),
        None => request.finish(),
    })
}

/// Whatever the shape of the client's error, the request that waits for it must end.
fn reply(mut message: Value) -> Option<Response> {
    let id = serde_json::from_value(message["id"].take()).ok()?;
    let result = if message["error"].is_null() {
        Ok(message["result"].take())
    } else {
        Err(Error::internal_error())
    };
    Some(Response::from_parts(id, result))
}
