//! The system's allocator, with huge pages for large blocks. Taking a file's memory one small page
//! at a time costs more than reading and checking the file does.

use rustix::mm::{Advice, madvise};
use std::alloc::{GlobalAlloc, Layout, System};

const HUGE_PAGE: usize = 2 << 20;
const LARGE: usize = HUGE_PAGE / 4;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

struct HugePages;

/// Whole huge pages, for a large block.
fn widened(layout: Layout) -> Layout {
    if layout.size() < LARGE { layout } else { layout.align_to(HUGE_PAGE).map_or(layout, |it| it.pad_to_align()) }
}

// SAFETY: every block comes from `System` and goes back to it with the same widened layout, which is
// no smaller and no less aligned than the one asked for. The advice does not change a block's contents.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let block = unsafe { System.alloc(widened(layout)) };
        if layout.size() >= LARGE && !block.is_null() {
            let _ = unsafe { madvise(block.cast(), widened(layout).size(), Advice::LinuxHugepage) };
        }
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, widened(layout)) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if layout.size().max(size) < LARGE {
            return unsafe { System.realloc(block, layout, size) };
        }
        let resized = unsafe { Layout::from_size_align_unchecked(size, layout.align()) };
        if widened(resized) == widened(layout) {
            return block;
        }
        let moved = unsafe { self.alloc(resized) };
        if !moved.is_null() {
            unsafe {
                moved.copy_from_nonoverlapping(block, layout.size().min(size));
                self.dealloc(block, layout);
            }
        }
        moved
    }
}
