//! `topple lsp`. Knows no language but through `Analysis`.
//!
//! A message goes from `frames` through `transport` to `handlers`, which queues it for its
//! `document`. Each document has a thread, which answers from a `view` of the newest version.

mod actions;
mod diagnostics;
mod document;
mod editor;
mod features;
pub mod frames;
mod handlers;
mod outbox;
mod parent;
mod transport;
mod view;

use std::{env, io, process};
use tracing::level_filters::LevelFilter;

pub fn serve(client_process: Option<u32>) -> ! {
    let level = env::var("TOPPLE_LOG").ok().and_then(|level| level.parse().ok()).unwrap_or(LevelFilter::WARN);
    let log = tracing_subscriber::fmt().with_writer(io::stderr).with_max_level(level);
    log.log_internal_errors(false).init();
    let code = match tokio::runtime::Builder::new_current_thread().enable_time().build() {
        Ok(runtime) => runtime.block_on(transport::run(client_process)),
        Err(error) => {
            tracing::error!("cannot start: {error}");
            2
        }
    };
    // Threads may be blocked on standard input, or busy with work that nobody wants any more.
    process::exit(code)
}
