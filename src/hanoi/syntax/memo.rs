//! Short pieces that earlier answers had too. Thousands of answers share a few dozen tuples, and
//! lexing those again would be most of the work of grading.

use super::shape::{Kind, Shape};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

const LONGEST_PIECE: usize = 100;
/// Longer prose seldom comes again, and would crowd out what does.
const LONGEST_PROSE: usize = 48;
const MOST_PIECES: usize = 1 << 11;
const MOST_READINGS: usize = 8;

/// A piece's shape, with a hash of that, and the value of its counter.
pub type Lexed = (Shape, u64, Option<u32>);

/// For pieces that are parts of a line, and for whole lines.
type Pieces = [FxHashMap<Box<str>, Lexed>; 2];

thread_local! {
    /// By the fingerprint of the choice that read them.
    static MEMOS: RefCell<FxHashMap<String, Pieces>> = RefCell::default();
}

/// It holds the pieces of one way of reading, and gives them back to its thread when it is dropped.
pub struct Memo {
    fingerprint: String,
    pieces: Pieces,
}

impl Memo {
    pub fn take(fingerprint: String) -> Self {
        let pieces = MEMOS.with_borrow_mut(|memos| memos.remove(&fingerprint));
        Self {
            fingerprint,
            pieces: pieces.unwrap_or_default(),
        }
    }

    pub fn get(&self, piece: &str, is_line: bool) -> Option<&Lexed> {
        self.pieces[usize::from(is_line)].get(piece)
    }

    pub fn remember(&mut self, piece: &str, is_line: bool, lexed: &Lexed) {
        let longest = match lexed.0.kind {
            Kind::Text | Kind::Broken(_) => LONGEST_PROSE,
            _ => LONGEST_PIECE,
        };
        if piece.len() > longest {
            return;
        }
        let pieces = &mut self.pieces[usize::from(is_line)];
        if pieces.len() == MOST_PIECES {
            pieces.clear();
        }
        pieces.insert(piece.into(), lexed.clone());
    }
}

impl Drop for Memo {
    fn drop(&mut self) {
        MEMOS.with_borrow_mut(|memos| {
            if memos.len() == MOST_READINGS {
                memos.clear();
            }
            memos.insert(
                std::mem::take(&mut self.fingerprint),
                std::mem::take(&mut self.pieces),
            );
        });
    }
}
