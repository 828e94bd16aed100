//! Bytes that may lie in huge pages. Taking a large file's memory from the system one small page at
//! a time costs more than checking the file does. Knows nothing else of Topple.

use memmap2::MmapMut;
use std::ops::{Deref, DerefMut, Range};

const HUGE_PAGE: usize = 2 << 20;
/// With fewer bytes, most of a huge page would be wasted.
pub const LARGE: usize = HUGE_PAGE / 2;

/// It grows as a vector does.
#[derive(Debug)]
pub enum Block {
    Heap(Vec<u8>),
    Pages { pages: MmapMut, length: usize },
}

impl Block {
    /// An empty one, in huge pages if it is large and the system has them.
    pub fn with_capacity(capacity: usize) -> Self {
        match (capacity >= LARGE).then(|| huge_pages(capacity)).flatten() {
            Some(pages) => Self::Pages { pages, length: 0 },
            None => Self::Heap(Vec::with_capacity(capacity)),
        }
    }

    /// Full of zeros that have cost nothing yet.
    pub fn zeroed(length: usize) -> Self {
        match Self::with_capacity(length) {
            Self::Pages { pages, .. } => Self::Pages { pages, length },
            Self::Heap(_) => Self::Heap(vec![0; length]),
        }
    }

    pub fn resize(&mut self, new_length: usize, filler: u8) {
        match self {
            Self::Pages { pages, length } if new_length <= pages.len() => {
                pages[new_length.min(*length)..new_length].fill(filler);
                *length = new_length;
            }
            Self::Pages { .. } => {
                *self = self.clone();
                self.resize(new_length, filler);
            }
            Self::Heap(bytes) => bytes.resize(new_length, filler),
        }
    }

    pub fn append(&mut self, more: &[u8]) {
        match self {
            Self::Heap(bytes) => bytes.extend_from_slice(more),
            Self::Pages { length, .. } => {
                let end = *length;
                self.replace(end..end, more);
            }
        }
    }

    pub fn replace(&mut self, range: Range<usize>, new: &[u8]) {
        let (old_length, new_end) = (self.len(), range.start + new.len());
        let new_length = old_length - range.len() + new.len();
        self.resize(new_length.max(old_length), 0);
        self.copy_within(range.end..old_length, new_end);
        self[range.start..new_end].copy_from_slice(new);
        self.resize(new_length, 0);
    }
}

#[cfg(target_os = "linux")]
fn huge_pages(capacity: usize) -> Option<MmapMut> {
    let pages = MmapMut::map_anon(capacity.next_multiple_of(HUGE_PAGE)).ok()?;
    pages.advise(memmap2::Advice::HugePage).ok()?;
    Some(pages)
}

#[cfg(not(target_os = "linux"))]
fn huge_pages(_: usize) -> Option<MmapMut> {
    None
}

impl Default for Block {
    fn default() -> Self {
        Self::Heap(Vec::new())
    }
}

impl Clone for Block {
    fn clone(&self) -> Self {
        Self::Heap(self.to_vec())
    }
}

impl PartialEq for Block {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl AsRef<[u8]> for Block {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl Deref for Block {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Heap(bytes) => bytes,
            Self::Pages { pages, length } => &pages[..*length],
        }
    }
}

impl DerefMut for Block {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Heap(bytes) => bytes,
            Self::Pages { pages, length } => &mut pages[..*length],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Block, HUGE_PAGE, LARGE};
    use crate::testing::for_all;
    use proptest::collection::vec;

    #[test]
    fn it_holds_what_a_vector_would_also_past_its_pages() {
        let step = (0..3, 0..=HUGE_PAGE + LARGE / 4, 0..LARGE, 1..=u8::MAX);
        for_all(20, vec(step, 1..8), |steps| {
            let (mut block, mut plain) = (Block::zeroed(LARGE), vec![0; LARGE]);
            for (kind, at, length, byte) in steps {
                let new = vec![byte; length];
                if kind == 0 {
                    block.resize(at, byte);
                    plain.resize(at, byte);
                } else if kind == 1 {
                    block.append(&new);
                    plain.extend(new);
                } else {
                    let end = at.min(plain.len());
                    block.replace(end / 2..end, &new);
                    plain.splice(end / 2..end, new);
                }
                assert!(*block == plain);
            }
        });
    }
}
