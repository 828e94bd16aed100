//! Tells a broken move from other text, once no notation has read a piece.

use super::phrase::Phrase;
use super::vocabulary::TokenKind;
use crate::hanoi::syntax::shape::Broken;
use crate::lazy::Lazy;
use crate::text::Pattern;
use itertools::Itertools;
use regex::Regex;
use std::collections::BTreeSet;

/// How the moves of one text are written. All is in lower case.
#[derive(Debug, Default)]
pub struct Habits {
    pub first_words: BTreeSet<String>,
    pub pegs: BTreeSet<String>,
}

impl Habits {
    /// Why a phrase is a broken move, if it is too like a move to be passed over.
    pub fn resemblance(&self, phrase: &Phrase) -> Option<Broken> {
        if is_elision(phrase.text) {
            return Some(Broken::Elision);
        }
        // The tests of single words hold for up to three, so a fourth only shows that there are more.
        let words = phrase
            .positions(|kind| !kind.is_mark())
            .take(4)
            .collect_vec();
        let is_like_move = is_run_together(phrase)
            || lacks_line_ends(phrase.text)
            || links_two_values(phrase, &words)
            || has_words_of_move(phrase)
            || self.is_stump(phrase, &words)
            || self.is_pegs_with_slip(phrase, &words);
        if is_like_move && !is_title(phrase) {
            Some(Broken::Incomplete)
        } else {
            None
        }
    }

    /// Whether it starts as the moves do and then breaks off, as `Move` or `Move disk 2` does.
    fn is_stump(&self, phrase: &Phrase, words: &[usize]) -> bool {
        if self.first_words.is_empty() {
            return false;
        }
        let starts_alike = phrase
            .first_word()
            .is_some_and(|word| self.first_words.contains(&word) && !self.pegs.contains(&word));
        let has_loose_value = phrase.has_any(TokenKind::is_value) && !phrase.text.contains(':');
        starts_alike && (words.len() == 1 || has_loose_value)
    }

    /// Whether it is such as `A` or `A too C`. The heading `A B C` and the count `3` are not.
    fn is_pegs_with_slip(&self, phrase: &Phrase, words: &[usize]) -> bool {
        let is_peg = |index: usize| self.pegs.contains(&phrase.word(index).to_lowercase());
        let fits = match *words {
            [only] => is_peg(only) && phrase.kind(only) != TokenKind::Number,
            [first, last] => is_peg(first) && is_peg(last),
            [first, middle, last] => is_peg(first) && !is_peg(middle) && is_peg(last),
            _ => false,
        };
        fits && !phrase.text.contains(':')
    }
}

/// Whether it is such as `Move disk1fromAtoC`.
fn is_run_together(phrase: &Phrase) -> bool {
    phrase.kind(0) == TokenKind::Verb && phrase.text.contains("from") && phrase.text.contains("to")
}

/// Whether a line is such as `A->CA->B`, `1 21 32 3` or `Move disk 1 from A to CMove disk 2 from A to B`.
pub fn lacks_line_ends(line: &str) -> bool {
    static JOINT: Pattern = Pattern::new(
        r"(?: -> | → | \bto\s ) \s* (?: (?-i: [A-Z]{2} | \d\d ) \s* (?: -> | → | to\b )
                                     | (?:\w+\s)? (?-i: [A-Z0-9] ) [.!]? (?: move | moving | disk | disc | step ) \s )
          | ^ \s* (?-i: [A-Z0-9] (?: [\x20,] [A-Z0-9]{2} ){2,} [\x20,] [A-Z0-9] ) \s* $",
    );
    JOINT.is_in(line)
}

/// Whether it is such as `A <-> C`.
fn links_two_values(phrase: &Phrase, words: &[usize]) -> bool {
    let &[from, link, to] = words else {
        return false;
    };
    let link = phrase.kind(link);
    let is_link = link.is_arrow() || matches!(link, TokenKind::To | TokenKind::Not);
    phrase.kind(from).is_value() && is_link && phrase.kind(to).is_value()
}

/// Whether it has a value, and either opens a tuple or has two of the words that moves are made of.
fn has_words_of_move(phrase: &Phrase) -> bool {
    let keywords = [
        TokenKind::Verb,
        TokenKind::Disk,
        TokenKind::From,
        TokenKind::To,
    ];
    let keyword_count = keywords
        .into_iter()
        .filter(|&kind| phrase.has(kind))
        .count();
    // A title such as `Tower transport from A to C` has two such words too.
    let only_states_task = phrase.has(TokenKind::Word)
        && !phrase
            .has_any(|kind| matches!(kind, TokenKind::Number | TokenKind::Verb | TokenKind::Disk));
    let opens_tuple = phrase.kind(0).is_one_of("[({");
    phrase.has_any(TokenKind::is_value)
        && (opens_tuple || (keyword_count >= 2 && !only_states_task))
}

/// Whether a phrase opens a section, or speaks of the moves as a whole.
pub fn is_title(phrase: &Phrase) -> bool {
    let opens_section = phrase.last_kind() == TokenKind::Mark(':') && phrase.has(TokenKind::Word);
    let has_link = phrase.has(TokenKind::To) || phrase.has(TokenKind::Arrow);
    let moves_disk = phrase.has(TokenKind::Disk) && has_link;
    opens_section || (phrase.has(TokenKind::Many) && !moves_disk)
}

/// Whether a line comes from whatever ran the program, and not from the program's list of moves.
pub fn is_from_runner(text: &str) -> bool {
    /// A call of the solver, perhaps behind a prompt: `>>> hanoi(3, 'A', 'C', 'B')`.
    const SOLVER_CALL: &str =
        r"(>>> |\?- |\$ |[\w*]*> )?\(?[\w.-]*(hanoi|tower|solve)[\w-]* ?[( ][\w\s,'\x22]*\)[.;]?$";
    /// A call of any function with four arguments, behind Python's or Prolog's prompt.
    const PROMPTED_CALL: &str = r"(>>>|\?-) \w+\(([ -~]*,){3}";
    /// An editor's report: `[Finished in 0.1s]`.
    const REPORT: &str = r"\[(finished|done|running|process)\b";
    /// The program's question, with what was typed: `How many disks? 3`.
    const QUESTION: &str = r"[a-z ]+(disks|discs|rings)\?[ :=>-]*\d+$";
    static LINE: Lazy<Regex> = Lazy::new(|| {
        let pattern = format!("(?i-u)^(?:{SOLVER_CALL}|{PROMPTED_CALL}|{REPORT}|{QUESTION})");
        Regex::new(&pattern).expect("the pattern is valid")
    });
    text.contains(['(', '[', '?']) && text.contains(char::is_alphabetic) && LINE.is_match(text)
}

/// Whether dots stand for moves that are left out.
fn is_elision(text: &str) -> bool {
    let text = text.trim_start_matches(['[', '(', ' ', '*', '`', '-', '|']);
    // In `...Program finished` the dots open a message.
    let opens_message = text
        .trim_start_matches(['.', '…'])
        .starts_with(char::is_uppercase);
    (text.starts_with("..") || text.starts_with(['…', '⋮'])) && !opens_message
}
