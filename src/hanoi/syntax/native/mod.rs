//! Topple's own form of a script: setting lines such as `disks 3`, and moves such as `A -> C`.

pub mod grammar;
pub mod setting_lines;
pub mod values;
