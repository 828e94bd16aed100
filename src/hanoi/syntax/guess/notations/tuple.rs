//! A disk and two pegs in brackets, such as `[1, 0, 2]`, on a line that has words too.

use crate::hanoi::syntax::guess::phrase::Phrase;
use crate::hanoi::syntax::guess::stacks::is_sorted;
use crate::hanoi::syntax::guess::vocabulary::{TokenKind, number_in};

/// How many tokens a tuple has.
pub const LENGTH: usize = 7;

/// The indices of the disk and the pegs, if a tuple starts at this token.
pub fn at(phrase: &Phrase, start: usize) -> Option<[usize; 3]> {
    let kind = |ahead: usize| phrase.kind(start + ahead);
    let is_bracketed = kind(0).is_one_of("[(") && kind(LENGTH - 1).is_one_of("])");
    let is_tuple = is_bracketed
        && [kind(1), kind(2), kind(4)]
            == [
                TokenKind::Number,
                TokenKind::Mark(','),
                TokenKind::Mark(','),
            ]
        && kind(3).is_value()
        && kind(5).is_value();
    is_tuple.then_some([start + 1, start + 3, start + 5])
}

/// As in `disk 1 from 0 to 2 → [1, 0, 2]`, where the arrow is no move.
pub fn follows_arrow(phrase: &Phrase, arrow: usize) -> bool {
    phrase.kind(arrow) == TokenKind::Arrow && at(phrase, arrow + 1).is_some()
}

/// Whether the line has a tuple that is another move than the one with these tokens.
pub fn contradicts(phrase: &Phrase, said: [Option<usize>; 3]) -> bool {
    let [disk, pegs @ ..] = said;
    let number = |index: usize| number_in(phrase.word(index));
    let is_other_move = |[own_disk, own_pegs @ ..]: [usize; 3]| {
        let pairs = pegs.into_iter().zip(own_pegs);
        let mut pairs = pairs.filter_map(|(peg, own)| Some((peg?, own)));
        let names_pegs = pairs
            .clone()
            .all(|(peg, own)| phrase.kind(peg) == phrase.kind(own));
        let has_other_peg =
            pairs.any(|(peg, own)| !phrase.word(peg).eq_ignore_ascii_case(phrase.word(own)));
        let has_other_disk = disk
            .and_then(number)
            .is_some_and(|disk| Some(disk) != number(own_disk));
        names_pegs && (has_other_peg || has_other_disk)
    };
    let mut tuples = (0..phrase.len()).filter_map(|start| at(phrase, start));
    tuples.any(|tuple| !could_be_stack(tuple.map(number)) && is_other_move(tuple))
}

/// As in `C now holds [3, 2, 1]`, from the bottom or from the top.
fn could_be_stack(numbers: [Option<u64>; 3]) -> bool {
    let [Some(first), Some(middle), Some(last)] = numbers else {
        return false;
    };
    is_sorted(&[first, middle, last]) || is_sorted(&[last, middle, first])
}
