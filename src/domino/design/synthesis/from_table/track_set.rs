//! Sets of tracks, as the bits of a word, since a search handles millions of them.

use crate::domino::design::synthesis::layout::Track;
use crate::domino::design::synthesis::random::Rng;
use std::iter;

/// Bit 0 stands for the top track.
pub type Tracks = u64;

pub const MAX_TRACKS: usize = Tracks::BITS as usize;

pub fn only(track: Track) -> Tracks {
    1 << track
}

pub fn has(tracks: Tracks, track: Track) -> bool {
    tracks & only(track) != 0
}

pub fn set_of(tracks: impl IntoIterator<Item = Track>) -> Tracks {
    tracks.into_iter().fold(0, |set, track| set | only(track))
}

/// Gives all the tracks above this one.
pub fn above(track: Track) -> Tracks {
    only(track) - 1
}

/// Gives all the tracks below this one.
pub fn below(track: Track) -> Tracks {
    !above(track) << 1
}

/// Lists the tracks of a set, from the top.
pub fn each(mut tracks: Tracks) -> impl Iterator<Item = Track> + Clone {
    iter::from_fn(move || {
        if tracks == 0 {
            return None;
        }
        let first = tracks.trailing_zeros() as Track;
        tracks &= tracks - 1;
        Some(first)
    })
}

pub fn any_of(tracks: Tracks, rng: &mut Rng) -> Option<Track> {
    each(tracks).nth(rng.choice(0..tracks.count_ones() as usize)?)
}

/// Gives the set with the track `to` in place of `from`, if it has that.
pub fn moved(tracks: Tracks, from: Track, to: Track) -> Tracks {
    if has(tracks, from) {
        tracks & !only(from) | only(to)
    } else {
        tracks
    }
}

pub fn swapped(tracks: Tracks, one: Track, other: Track) -> Tracks {
    if has(tracks, one) == has(tracks, other) {
        tracks
    } else {
        tracks ^ only(one) ^ only(other)
    }
}
