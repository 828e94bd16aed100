//! Tells the list that is judged from the drafts before it and the commentary after it.

use super::grouping;
use super::list::List;
use super::retractions::{announces_correction, has_retraction, offers_choice};
use crate::hanoi::syntax::script::Script;
use crate::hanoi::syntax::shape::Kind;
use itertools::Itertools;

/// Which of an answer's lists is judged.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Last,
    /// The same, within tags or a box.
    Enclosed,
    /// The text follows words such as "final answer", so what comes after its first list only explains.
    Announced,
}

/// The pieces of that list. There are none if there is no list, or a choice of them.
pub fn find(script: &Script, text: &str, wanted: Wanted) -> Vec<usize> {
    let (mut kept, mut remarks): (Option<List>, _) = (None, 0);
    for mut list in grouping::lists(script, text) {
        list.aside += std::mem::take(&mut remarks);
        let Some(last) = &mut kept else {
            kept = Some(list);
            continue;
        };
        let between = &text[last.end.min(list.start)..list.start];
        let is_correction = announces_correction(between) && last.is_written_like(&list);
        if wanted != Wanted::Last && offers_choice(&text[last.end.min(list.start)..list.first_move])
        {
            return Vec::new();
        } else if last.goes_on_with(&list, is_correction) {
            last.append(list);
        } else if !is_correction && last.is_quoted_by(&list, script) {
            remarks = list.aside + list.length;
        } else if wanted == Wanted::Announced
            && last.stands_before(&list, script)
            && !has_retraction(between)
        {
            break;
        } else {
            kept = Some(list);
        }
    }
    kept.map_or_else(|| positions(script), |list| list.pieces)
}

/// With no moves, the positions may be the answer. Two or three only show the task.
fn positions(script: &Script) -> Vec<usize> {
    let stacks = script
        .pieces()
        .positions(|piece| piece.shape.kind == Kind::Stacks)
        .collect_vec();
    let has_prose = || script.pieces().any(|piece| piece.shape.kind == Kind::Text);
    if stacks.len() > 3 || !has_prose() {
        stacks
    } else {
        Vec::new()
    }
}
