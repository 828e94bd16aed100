//! The link between long work and whoever waits for it.

use std::sync::atomic::{AtomicBool, Ordering};

/// Long work says here how far it is, and looks here to see whether it should stop.
#[derive(Default)]
pub struct Monitor {
    is_cancelled: AtomicBool,
    listener: Option<Listener>,
}

/// Takes the part that is done, from 0 to 1, and a few words.
type Listener = Box<dyn Fn(f64, &str) + Send + Sync>;

impl Monitor {
    pub fn new(listener: impl Fn(f64, &str) + Send + Sync + 'static) -> Self {
        Self {
            listener: Some(Box::new(listener)),
            ..Self::default()
        }
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    pub fn report(&self, done: f64, message: &str) {
        if let Some(listener) = &self.listener {
            listener(done, message);
        }
    }
}
