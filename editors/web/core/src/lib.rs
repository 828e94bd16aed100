//! Topple's core for the web page. A request and its answer are each JSON in the module's memory.
//! `editors/web/src/protocol.ts` has their shapes.

mod answers;
mod requests;
mod session;
mod shelf;

use session::Session;
use std::cell::RefCell;
use topple::monitor::Monitor;

thread_local! {
    /// The request that the page is writing, or else the answer that it is reading.
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
        /// The monitor of the request that is being answered.
    static MONITOR: RefCell<Monitor> = RefCell::default();
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
}

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Tells the page how much of a search is done, from 0 to 1, with a few words. The answer is whether to stop.
    safe fn progress(done: f64, words: *const u8, length: usize) -> bool;
}

/// Makes the buffer this long, and gives its address. What it held stays.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Puts the answer in place of the request, and gives its length.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    let monitor = Monitor::new(|done, activity| {
        let words = topple::report::words::activity(activity);
        if progress(done, words.as_ptr(), words.len()) {
            MONITOR.with_borrow(Monitor::cancel);
        }
    });
    MONITOR.set(monitor.clone());
    let request = serde_json::from_slice(&BUFFER.take()).map_err(|error| error.to_string());
    let outcome = request.and_then(|request| {
        SESSION.with_borrow_mut(|session| requests::answer(request, session, &monitor))
    });
    BUFFER.set(serde_json::to_vec(&outcome).expect("an answer is plain data"));
    BUFFER.with_borrow(Vec::len)
}
