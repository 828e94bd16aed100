//! A value that is made when it is first used, without a lock.
//!
//! A Python process may fork while another of its threads is in the core. The child has no such thread, and
//! would wait for ever for a lock that it held. So no static of the core is one that a thread waits for.

use once_cell::race::OnceBox;
use std::ops::Deref;

/// Threads that come at once may each make the value, and one of theirs is kept.
pub struct Lazy<T> {
    value: OnceBox<T>,
    make: fn() -> T,
}

impl<T> Lazy<T> {
    pub const fn new(make: fn() -> T) -> Self {
        Self {
            value: OnceBox::new(),
            make,
        }
    }
}

impl<T> Deref for Lazy<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value.get_or_init(|| Box::new((self.make)()))
    }
}
