//! Which words of a list say nothing, so that Convert may drop them.
//!
//! This is decided on the raw text, and not by what the reader takes for a remark. A word may go only if it is
//! the move's own peg or disk, or stands in the same place on every line, as `Move` or the move's ordinal does.

use crate::hanoi::analysis::{Analysis, Step};
use crate::hanoi::syntax::without_colours;
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// The stretch between two of a move's values in which a word stands, and how many words are nearer to the values.
type Place = (usize, usize);

/// What all the lines have in each place.
pub struct Boilerplate(FxHashMap<Place, Common>);

struct Common {
    word: Option<String>,
    /// By how much the number in this place is below that of its move. A list counts from 1 or from 0.
    lag: Option<usize>,
}

impl Boilerplate {
    pub fn of(analysis: &Analysis) -> Self {
        let mut lines = analysis
            .steps(analysis.text.all())
            .filter(|step| step.played().is_some());
        let Some(first) = lines.next() else {
            return Self(FxHashMap::default());
        };
        let common = |(place, word): (Place, String)| {
            (
                place,
                Common {
                    lag: lag(&word, &first),
                    word: Some(word),
                },
            )
        };
        let mut places: FxHashMap<_, _> = words(analysis, &first).into_iter().map(common).collect();
        for step in lines {
            let words = words(analysis, &step);
            places.retain(|place, common| {
                let Some((_, word)) = words.iter().find(|(own, _)| own == place) else {
                    return false;
                };
                common.word.take_if(|common| common != word);
                common
                    .lag
                    .take_if(|&mut common| lag(word, &step) != Some(common));
                common.word.is_some() || common.lag.is_some()
            });
        }
        Self(places)
    }

    /// Whether a move has no other words than these, besides those of its comment.
    pub fn covers(&self, analysis: &Analysis, step: &Step) -> bool {
        words(analysis, step)
            .iter()
            .all(|(place, _)| self.0.contains_key(place))
    }
}

fn lag(word: &str, step: &Step) -> Option<usize> {
    step.number
        .checked_sub(word.parse().ok()?)
        .filter(|&lag| lag <= 1)
}

/// The words and symbols of a move's text, but for its values.
fn words(analysis: &Analysis, step: &Step) -> Vec<(Place, String)> {
    let piece = step.piece;
    let roles = analysis.setup.roles;
    let values = piece
        .parsed_move()
        .map(|parsed| [roles.disk(parsed), roles.source(parsed), Some(&parsed.to)]);
    let values = values
        .into_iter()
        .flatten()
        .flatten()
        .map(|word| piece.absolute(&word.span));
    let content = piece.content();
    let cuts = values
        .sorted_by_key(|span| span.start)
        .flat_map(|span| [span.start, span.end]);
    let stretches = [content.start]
        .into_iter()
        .chain(cuts)
        .chain([content.end])
        .tuples();
    let mut placed = Vec::new();
    for (index, (start, end)) in stretches.enumerate() {
        let text = analysis.text.slice(start..end.max(start));
        let text = without_colours(&text);
        let mut words = text
            .split(|c: char| c.is_whitespace() || c.is_ascii_punctuation())
            .filter(|word| !word.is_empty())
            .collect_vec();
        if index == 0 {
            words.reverse();
        }
        placed.extend(
            words
                .into_iter()
                .enumerate()
                .map(|(distance, word)| ((index, distance), word.into())),
        );
    }
    placed
}
