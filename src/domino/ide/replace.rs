//! Puts a new circuit in place of a file's grid, and keeps everything else that the file says.

use super::meaning::content;
use super::patch::resized;
use crate::domino::analysis::Analysis;
use crate::domino::model::{Board, Circuit, Place, Rectangle};
use crate::domino::render::circuit::{Labels, labelled};
use crate::domino::syntax::Form;
use crate::report::{Intent, Rewrite};
use crate::text::{Edit, Span};

/// Comments beside the ports stay beside them. Other comments and settings go above the grid.
pub fn replace_grid(analysis: &Analysis, board: &Board) -> Rewrite {
    let text = &analysis.text;
    let mut edits = Vec::from_iter(resized(analysis, board));
    let (span, mut lines, labels) = match (&analysis.source.form, analysis.bounds) {
        (Form::List { span, comments, .. }, _) => {
            let comments = comments.iter().map(|comment| text.slice(comment.clone()));
            (
                span.clone(),
                comments.map(|comment| format!("{comment}\n")).collect(),
                Labels::default(),
            )
        }
        (_, Some(bounds)) => lift_remarks(analysis, bounds, board),
        (_, None) => {
            edits.push(text.insert_lines(text.end(), &labelled(board, &Labels::default())));
            return Rewrite {
                edits,
                intent: Intent::Become(content(board)),
            };
        }
    };
    lines += labelled(board, &labels).trim_end_matches('\n');
    edits.insert(0, Edit::replace(span, lines.replace('\n', &text.newline())));
    Rewrite {
        edits,
        intent: Intent::Become(content(board)),
    }
}

/// A circuit that was found by search locks on purpose, and shows nothing of what it is for. So it
/// gets a `@table`, unless the file says what it computes.
pub fn replace_with_shrunk(analysis: &Analysis, board: &Board) -> Rewrite {
    let mut rewrite = replace_grid(analysis, board);
    let circuit = board
        .bounds()
        .map(|bounds| Circuit::find(board, bounds))
        .filter(|_| !analysis.source.settings.has_goal());
    if let Some(table) = circuit.and_then(|circuit| circuit.table(board, &|| false)) {
        rewrite.edits.push(
            analysis
                .text
                .insert_lines(analysis.text.start(), &format!("@table {table}\n")),
        );
    }
    rewrite
}

/// Why no other circuit can take the grid's place, if that is so.
pub fn obstacle(analysis: &Analysis) -> Option<String> {
    match analysis.source.form {
        Form::BesideResult { .. } => Some("the result beside the grid would no longer hold".into()),
        _ => analysis
            .source
            .settings
            .expects_all
            .then(|| "`@expect all` would no longer hold".into()),
    }
}

/// Where the rows are, the lines that must be kept from among them, and the ports' comments. If the
/// new board has another number of ports, their comments are kept as lines too.
fn lift_remarks(analysis: &Analysis, bounds: Rectangle, new: &Board) -> (Span, String, Labels) {
    let text = &analysis.text;
    let shape = |circuit: &Circuit| (circuit.inputs.len(), circuit.outputs.len());
    let circuit = Circuit::find(analysis.board(), bounds);
    let has_same_ports = new
        .bounds()
        .is_some_and(|bounds| shape(&Circuit::find(new, bounds)) == shape(&circuit));
    let line_of = |row| analysis.source.map.line(text, row);
    let span = line_of(bounds.first.row).start..line_of(bounds.last.row).end();
    let mut kept = String::new();
    let mut labels = Labels::default();
    for (row, line) in (bounds.first.row..).zip(text.lines(span.clone())) {
        let is_here = |ports: &[Place]| has_same_ports && ports.iter().any(|port| port.row == row);
        let comment = line.text.split_once(';').map(|(_, comment)| comment.trim());
        match (is_here(&circuit.inputs), is_here(&circuit.outputs)) {
            _ if line.text.trim_start().starts_with('@') => kept += &format!("{}\n", line.text),
            (true, true) => {
                let parts = comment.into_iter().flat_map(|both| both.splitn(2, ';'));
                let mut parts =
                    parts.map(|part| Some(part.trim().to_string()).filter(|part| !part.is_empty()));
                labels.inputs.push(parts.next().flatten());
                labels.outputs.push(parts.next().flatten());
            }
            (true, false) => labels.inputs.push(comment.map(String::from)),
            (false, true) => labels.outputs.push(comment.map(String::from)),
            (false, false) => kept.extend(comment.map(|comment| format!("; {comment}\n"))),
        }
    }
    (span, kept, labels)
}
