//! Card scripts as a whole.

mod faults;
mod replay;
