//! Bytes in and bytes out, and the process at the other end.

pub mod frames;
pub mod outbox;
pub mod parent;
