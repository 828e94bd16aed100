//! The link between long work and whoever waits for it: progress goes one way, and cancellation the other.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

/// Long work tells a monitor how far it is, and asks it whether to stop. Clones share one cancellation.
#[derive(Clone)]
pub struct Monitor {
    shared: Arc<Shared>,
    /// The stretch of the whole job, from 0 to 1, that this monitor's reports are about.
    stretch: Range<f64>,
}

/// What long work is busy with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    /// A search for a small circuit has found one of this many dominoes.
    Searching {
        best_size: usize,
    },
    Proving,
    /// A repair has found no single cell that helps.
    TryingTwoCells,
}

#[derive(Default)]
struct Shared {
    is_cancelled: AtomicBool,
    /// How many more times the work may ask whether to stop, if that is limited.
    steps_left: Option<AtomicUsize>,
    listener: Option<Listener>,
}

/// A listener is told the part of the job that is done, from 0 to 1.
type Listener = Box<dyn Fn(f64, Activity) + Send + Sync>;

impl Default for Monitor {
    fn default() -> Self {
        Self::sharing(Shared::default())
    }
}

impl Monitor {
    pub fn new(listener: impl Fn(f64, Activity) + Send + Sync + 'static) -> Self {
        Self::sharing(Shared {
            listener: Some(Box::new(listener)),
            ..Shared::default()
        })
    }

    /// Makes a monitor for work that nobody has asked for, which cancels itself after so many steps.
    /// Steps are counted, and not time, so that every machine gives the same answer.
    pub fn with_step_limit(steps: usize) -> Self {
        Self::sharing(Shared {
            steps_left: Some(AtomicUsize::new(steps)),
            ..Shared::default()
        })
    }

    /// Gives the monitor for one stage of this work. The stage reports from 0 to 1, and that fills `stretch`.
    pub fn stage(&self, stretch: Range<f64>) -> Self {
        Self {
            shared: self.shared.clone(),
            stretch: self.in_whole_job(stretch.start)..self.in_whole_job(stretch.end),
        }
    }

    pub fn cancel(&self) {
        self.shared.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        if let Some(steps_left) = &self.shared.steps_left
            && steps_left.fetch_sub(1, Ordering::Relaxed) == 0
        {
            self.cancel();
        }
        self.shared.is_cancelled.load(Ordering::Relaxed)
    }

    pub fn report(&self, done: f64, activity: Activity) {
        if let Some(listener) = &self.shared.listener {
            listener(self.in_whole_job(done), activity);
        }
    }

    fn sharing(shared: Shared) -> Self {
        Self {
            shared: Arc::new(shared),
            stretch: 0.0..1.0,
        }
    }

    fn in_whole_job(&self, done: f64) -> f64 {
        self.stretch.start + done * (self.stretch.end - self.stretch.start)
    }
}
