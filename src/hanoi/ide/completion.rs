use super::add_moves::{in_wording_of, own_line};
use crate::hanoi::analysis::{Analysis, Step};
use crate::hanoi::diagnostics::RULES;
use crate::hanoi::model::Move;
use crate::hanoi::render::phrases::{self, native};
use crate::hanoi::syntax::Setting;
use crate::report::Completion;
use crate::report::words::number;
use crate::text::Span;
use itertools::Itertools;

const RULE_SETS: [(&str, &str); 3] = [
    ("classic", "To any peg"),
    ("adjacent", "Only to a neighbouring peg"),
    ("cyclic", "Only to the next peg"),
];
const NUMBERINGS: [(&str, &str); 3] = [
    ("from-1", "Disk 1 is the smallest"),
    ("from-0", "Disk 0 is the smallest"),
    ("largest-1", "Disk 1 is the largest"),
];

pub fn completion(analysis: &Analysis, at: usize) -> Vec<Completion> {
    let line = analysis.text.line_at(at);
    let typed = line.before(at).trim_start();
    let statement = at - typed.len()..at;
    let word = Completion::last_word(typed, at);
    let last = analysis.last_step(line.start, |step| step.statement.is_move());
    let first_word = typed.split_once([' ', ':', '=']).map(|(word, _)| word);
    let is_move = typed.contains("->") && first_word != Some("rules");
    match first_word
        .and_then(Setting::of_keyword)
        .filter(|_| !is_move)
    {
        _ if typed.contains('#') => return Vec::new(),
        Some(Setting::Allow) => return Completion::codes(RULES, &word),
        Some(Setting::Rules) => return Completion::each(&RULE_SETS, &word),
        Some(Setting::Numbering) => return Completion::each(&NUMBERINGS, &word),
        Some(Setting::From | Setting::To) if last.is_none() => {
            let pegs = analysis
                .setup
                .labels
                .names()
                .into_iter()
                .chain(["first", "middle", "last"]);
            return pegs.map(|peg| Completion::new(peg, "peg", &word)).collect();
        }
        Some(_) => return Vec::new(),
        None => {}
    }
    let moves = legal_moves(analysis, last, &statement);
    let settings = if last.is_none() && first_word.is_none() {
        let completion =
            |setting: Setting| Completion::new(setting.key(), setting.about().help, &statement);
        Setting::of_scripts().map(completion).collect()
    } else {
        Vec::new()
    };
    // Until the puzzle is known, saying what it is comes first.
    let lists = if analysis.setup.has_disks {
        [moves, settings]
    } else {
        [settings, moves]
    };
    lists
        .into_iter()
        .flatten()
        .map(|completion| completion.above_rest_of(&line, &analysis.text))
        .collect()
}

/// The best first, each in the wording of the line above.
fn legal_moves(analysis: &Analysis, last: Option<Step>, span: &Span) -> Vec<Completion> {
    let is_at_end = last.is_some_and(|last| last.number == analysis.replay.moves);
    let solver = analysis
        .onward_solver()
        .filter(|_| is_at_end)
        .unwrap_or(analysis.solver());
    let Some(position) = last.map_or(Some(solver.puzzle.start), |last| {
        last.played().and(last.position)
    }) else {
        return Vec::new();
    };
    let best = solver.best_move(&position);
    let model = last.and_then(|last| Some((last, own_line(analysis, &last)?.1)));
    let is_blank = span.is_empty();
    let completion = |legal: Move| {
        let left = solver
            .distance(&position.after(legal))
            .moves()
            .map(|left| format!(", then {} left", number(left)));
        let detail = format!(
            "{}disk {}{}",
            if best == Some(legal) { "best: " } else { "" },
            phrases::disk(analysis, legal.disk),
            left.unwrap_or_default()
        );
        let wording = model
            .filter(|_| is_blank || !super::convert::is_native(analysis))
            .map(|(model, ending)| in_wording_of(analysis, &model, &position, legal, 1) + ending);
        Completion::new(
            wording.unwrap_or_else(|| native(analysis, legal)),
            detail,
            span,
        )
    };
    solver
        .puzzle
        .legal_moves(&position)
        .sorted_by_key(|&legal| solver.distance(&position.after(legal)))
        .map(completion)
        .collect()
}
