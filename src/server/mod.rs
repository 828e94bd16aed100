//! `topple lsp`.
//!
//! A message comes from the `wire` to `handlers`, which queues it for its `document`. A document
//! takes its turn on the `pool`, and answers from a view of its newest version, which `convert`
//! puts in the protocol's terms. The `project` is the grids of the workspace, open or not.

mod client_capabilities;
mod commands;
mod convert;
mod disk;
mod document;
mod editor;
mod extensions;
mod handlers;
mod parts;
mod pool;
mod progress;
mod project;

mod searches;
mod settings;
mod state;
mod transport;
pub mod wire;

use std::{env, io, process};
use tracing::level_filters::LevelFilter;

pub fn serve(client_process: Option<u32>) -> ! {
    let level = env::var("TOPPLE_LOG")
        .ok()
        .and_then(|level| level.parse().ok())
        .unwrap_or(LevelFilter::WARN);
    let log = tracing_subscriber::fmt()
        .with_writer(io::stderr)
        .with_max_level(level);
    log.log_internal_errors(false).init();
    let code = match tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .build()
    {
        Ok(runtime) => runtime.block_on(transport::run(client_process)),
        Err(error) => {
            tracing::error!("cannot start: {error}");
            2
        }
    };
    // Threads may be blocked on standard input, or busy with work that nobody wants any more.
    process::exit(code)
}
