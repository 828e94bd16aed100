//! Adds moves to a list, in its own notation and place.

use super::meaning::replacing;
use crate::hanoi::analysis::{Analysis, Statement, Step};
use crate::hanoi::model::{Move, Position};
use crate::hanoi::render::phrases::native;
use crate::hanoi::render::rewording::{applied, reworded};
use crate::hanoi::syntax::Piece;
use crate::report::Rewrite;
use crate::text::{Edit, Span};

/// Puts `moves` after the move with this number, or for 0 into a script that has none.
pub fn add_moves(analysis: &Analysis, after: usize, moves: &[Move]) -> Result<Rewrite, String> {
    let text = &analysis.text;
    let intent = replacing(analysis, after..after, moves);
    let Some(model) = analysis.move_number(after) else {
        let lines: String = moves
            .iter()
            .map(|&played| native(analysis, played) + "\n")
            .collect();
        return Ok(Rewrite {
            edits: vec![text.insert_lines(text.end(), &lines)],
            intent,
        });
    };
    let mut position = model.position.ok_or("the moves before it are not judged")?;
    let wordings = (1..).zip(moves).map(|(ahead, &played)| {
        let wording = in_wording_of(analysis, &model, &position, played, ahead);
        position.play(played);
        wording
    });
    let insertion = match own_line(analysis, &model) {
        Some((indent, ending)) => {
            let lines: String = wordings
                .map(|wording| format!("{indent}{wording}{ending}\n"))
                .collect();
            text.insert_lines(
                end_of_printed_position(analysis, &model),
                &lines.replace("\r\n", "\n"),
            )
        }
        None => {
            let separator = separator(analysis, &model);
            Edit::insert(
                core(&model.piece).end,
                wordings
                    .map(|wording| format!("{separator}{wording}"))
                    .collect::<String>(),
            )
        }
    };
    let edits = [insertion]
        .into_iter()
        .chain(renumbered(analysis, model.piece.end(), moves.len() as i64))
        .collect();
    Ok(Rewrite { edits, intent })
}

/// The text of a move that comes so many steps after `model`.
pub fn in_wording_of(
    analysis: &Analysis,
    model: &Step,
    before: &Position,
    played: Move,
    ahead: i64,
) -> String {
    let mut edits = reworded(analysis, &model.piece, before, played);
    edits.extend(with_step_shifted(analysis, &model.piece, ahead));
    applied(analysis, core(&model.piece), &edits)
}

/// Shifts the step numbers of the moves from `start` on.
pub fn renumbered(analysis: &Analysis, start: usize, by: i64) -> impl Iterator<Item = Edit> {
    analysis
        .steps(start..analysis.text.end())
        .filter_map(move |step| with_step_shifted(analysis, &step.piece, by))
}

pub fn core(piece: &Piece) -> Span {
    piece
        .parsed_move()
        .map_or(piece.content(), |parsed| piece.absolute(&parsed.core))
}

/// The indent and the comma of a move that could be followed by another line like its own.
pub fn own_line(analysis: &Analysis, model: &Step) -> Option<(String, &'static str)> {
    let text = &analysis.text;
    let piece = model.piece;
    let is_whole_line = text.line_start(piece.start) == piece.start
        && (piece.shape.line_ends > 0 || piece.end() == text.end());
    let has_comma = |piece: &Piece| {
        text.slice(core(piece).end..piece.content().end)
            .starts_with(',')
    };
    let previous = analysis
        .move_number(model.number - 1)
        .map(|previous| previous.piece);
    // The last item of a list may lack the comma that the others have.
    let is_in_list = previous.is_some_and(|previous| has_comma(&previous))
        || analysis
            .text
            .slice(piece.end()..text.floor(piece.end() + 40))
            .trim_start()
            .starts_with(']');
    let is_followed_plainly = piece.shape.nesting.change == 0 && (has_comma(&piece) || !is_in_list);
    let opens_list = text
        .slice(piece.start..core(&piece).start)
        .contains(['[', '('])
        && piece.shape.nesting.deepest > 1;
    (is_whole_line && is_followed_plainly && !opens_list).then(|| {
        (
            text.slice(piece.start..piece.content().start).into(),
            if has_comma(&piece) { "," } else { "" },
        )
    })
}

fn with_step_shifted(analysis: &Analysis, piece: &Piece, by: i64) -> Option<Edit> {
    let parsed = piece.parsed_move()?;
    let counts =
        analysis.setup.roles.is_numbered || (parsed.step.is_some() && analysis.replay.moves == 1);
    let span = parsed.counter().filter(|_| counts)?;
    Some(Edit::replace(
        piece.absolute(span),
        (i64::from(piece.counter?) + by).max(0).to_string(),
    ))
}

/// What stands between the two moves before, if that is only punctuation.
fn separator(analysis: &Analysis, model: &Step) -> String {
    let previous = analysis.move_number(model.number - 1);
    let between = previous.map(|previous| {
        analysis
            .text
            .slice(core(&previous.piece).end..core(&model.piece).start)
    });
    let is_plain = |between: &std::borrow::Cow<str>| {
        between
            .chars()
            .all(|c| c.is_whitespace() || c == ',' || c == ';')
    };
    between.filter(is_plain).map_or(", ".into(), Into::into)
}

fn end_of_printed_position(analysis: &Analysis, model: &Step) -> usize {
    let following = analysis
        .steps(model.piece.end()..analysis.text.end())
        .take_while(|step| step.statement == Statement::Stacks);
    following
        .last()
        .map_or(model.piece.end(), |last| last.piece.end())
}
