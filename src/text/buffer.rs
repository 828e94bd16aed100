//! Memory for a whole file at once.

/// Room for `length` items that will all be written. Taking its pages one fault at a time would
/// cost more than reading a large file does.
pub fn buffer<T>(length: usize) -> Vec<T> {
    let mut buffer = Vec::with_capacity(length);
    prefault(buffer.spare_capacity_mut());
    buffer
}

#[cfg(target_os = "linux")]
fn prefault<T>(room: &mut [T]) {
    use rustix::mm::{Advice, madvise};
    let page = rustix::param::page_size();
    let start = room.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(page);
    let length = size_of_val(room).saturating_sub(skipped) / page * page;
    for advice in [Advice::LinuxHugepage, Advice::LinuxPopulateWrite].into_iter().filter(|_| length >= 16 * page) {
        // SAFETY: the pages lie inside `room`, and neither advice changes what they hold.
        let _ = unsafe { madvise(start.add(skipped).cast(), length, advice) };
    }
}

#[cfg(not(target_os = "linux"))]
fn prefault<T>(_: &mut [T]) {}
