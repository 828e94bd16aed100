//! What a line above or below the moves says of them.

use super::words::{self, Cue};
use crate::text::Span;

/// Numbers, each with its place in the line.
#[derive(Default)]
pub struct Header {
    pub disks: Option<(u64, Span)>,
    pub moves: Option<(u64, Span)>,
    /// The line is only a number, which may count either.
    pub is_bare: bool,
}

impl Header {
    pub fn is_empty(&self) -> bool {
        self.disks.is_none() && self.moves.is_none()
    }

    pub fn read(line: &str) -> Self {
        let line = &line[..line.floor_char_boundary(400)];
        let mut words = words::split(line);
        // `1,023` is one number.
        words.dedup_by(|next, word| {
            let is_group = &line[word.span.end..next.span.start] == "," && next.span.len() == 3;
            let is_joined = is_group && word.cue == Cue::Number && next.cue == Cue::Number;
            word.span.end = if is_joined { next.span.end } else { word.span.end };
            is_joined
        });
        let text =
            |index: usize| words.get(index).map(|word| line[word.span.clone()].to_lowercase()).unwrap_or_default();
        let is_any = |index: usize, names: &str| names.split(' ').any(|name| name == text(index));
        let gap = |index: usize| {
            &line[words[index].span.end..words.get(index + 1).map_or(line.len(), |next| next.span.start)]
        };
        let is_whole = |&index: &usize| text(index).replace(',', "").bytes().all(|byte| byte.is_ascii_digit());
        let is_subtracted = |&index: &usize| index > 0 && gap(index - 1).trim() == "-" && is_any(index - 1, "n");
        let numbers = || (0..words.len()).filter(is_whole).filter(|index| !is_subtracted(index));

        let disks = numbers().find(|&index| {
            let is_before_noun = is_any(index + 1, "disks discs rings plates") && !gap(index).contains([',', ':', '.']);
            let is_adjective = is_any(index + 1, "disk disc")
                && (gap(index) == "-" || text(index) == "1")
                && !words.get(index + 2).is_some_and(|next| next.cue.is_value());
            let is_answer =
                index > 0 && is_any(index - 1, "disks discs rings n") && gap(index - 1).contains([':', '=', '?']);
            is_before_noun || is_adjective || (is_answer && !is_any(index + 1, "moves steps"))
        });
        let speaks_of = |names| (0..words.len()).any(|index| is_any(index, names));
        let is_bare = words.len() == 1;
        let is_total =
            is_bare || (speaks_of("moves steps total count movements") && !speaks_of("time seconds ms s sec peg rod"));
        let counted =
            numbers().find(|&index| is_any(index + 1, "moves steps move step") && !gap(index).contains([':', '.']));
        let moves = counted
            .or(numbers().next_back().filter(|&last| is_total && last + 2 >= words.len()))
            .filter(|&index| Some(index) != disks);
        let value = |index: usize| Some((words::number(&text(index).replace(',', ""))?, words[index].span.clone()));
        Self { disks: disks.and_then(value), moves: moves.and_then(value), is_bare }
    }
}
