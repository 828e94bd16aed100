//! Puts a new circuit in place of a file's grid, and keeps everything else that the file says.

use super::meaning::content;
use super::patch::resized;
use crate::domino::analysis::{Analysis, Side};
use crate::domino::formula::ports::Ports;
use crate::domino::model::{Board, Circuit, Place, Rectangle};
use crate::domino::render::circuit::{Labels, labelled};
use crate::domino::syntax::Form;
use crate::report::{Intent, Rewrite};
use crate::text::{Edit, Span};
use itertools::Itertools;

/// Comments beside the ports stay beside them, and other comments and settings go above the grid. A file
/// that had no grid gets the comments `new_labels`.
pub fn replace_grid(analysis: &Analysis, board: &Board, new_labels: &Labels) -> Rewrite {
    let text = &analysis.text;
    let replace = |span: Span, kept: String, labels: &Labels| {
        let lines = kept + labelled(board, labels).trim_end_matches('\n');
        Edit::replace(span, lines.replace('\n', &text.newline()))
    };
    let edit = match (&analysis.source.form, analysis.bounds) {
        (Form::List { span, comments, .. }, _) => {
            let kept = comments
                .iter()
                .map(|comment| format!("{}\n", text.slice(comment.clone())));
            replace(span.clone(), kept.collect(), &Labels::default())
        }
        (_, Some(bounds)) => {
            let old = OldGrid::read(analysis, bounds, board);
            replace(old.span, old.kept_lines, &old.labels)
        }
        (_, None) => text.insert_lines(text.end(), &labelled(board, new_labels)),
    };
    let mut edits = vec![edit];
    edits.extend(resized(analysis, board));
    Rewrite {
        edits,
        intent: Intent::Become(content(board)),
    }
}

/// Says why no other circuit can take the grid's place, if that is so.
pub fn check_replaceable(analysis: &Analysis) -> Result<(), String> {
    if let Form::BesideResult { .. } = analysis.source.form {
        return Err("the result beside the grid would no longer hold".into());
    }
    if analysis.source.settings.expects_all {
        return Err("`@expect all` would no longer hold".into());
    }
    Ok(())
}

/// The text among the rows of the grid that is replaced.
struct OldGrid {
    span: Span,
    /// The settings and comments that go above the new grid.
    kept_lines: String,
    labels: Labels,
}

impl OldGrid {
    /// If the new board has another number of ports, their comments are kept as lines too.
    fn read(analysis: &Analysis, bounds: Rectangle, new: &Board) -> Self {
        let text = &analysis.text;
        let circuit = Circuit::find(analysis.board(), bounds);
        let shape = |circuit: &Circuit| (circuit.inputs.len(), circuit.outputs.len());
        let has_same_ports = Circuit::of(new).is_some_and(|new| shape(&new) == shape(&circuit));
        let line_of = |row| analysis.source.map.line(text, row);
        let span = line_of(bounds.first.row).start..line_of(bounds.last.row).end();
        let mut kept_lines = String::new();
        let mut labels = Labels::default();
        for (row, line) in (bounds.first.row..).zip(text.lines(span.clone())) {
            if line.text.trim_start().starts_with('@') {
                kept_lines += &format!("{}\n", line.text);
                continue;
            }
            let has_port =
                |ports: &[Place]| has_same_ports && ports.iter().any(|port| port.row == row);
            let comment = line.text.split_once(';').map(|(_, comment)| comment.trim());
            match (has_port(&circuit.inputs), has_port(&circuit.outputs)) {
                (true, true) => {
                    let both = comment.unwrap_or_default();
                    let (input, output) = both.split_once(';').unwrap_or((both, ""));
                    labels.inputs.push(label(input));
                    labels.outputs.push(label(output));
                }
                (true, false) => labels.inputs.push(comment.map(String::from)),
                (false, true) => labels.outputs.push(comment.map(String::from)),
                (false, false) => {
                    kept_lines.extend(comment.map(|comment| format!("; {comment}\n")))
                }
            }
        }
        put_names_in_order(&mut labels.inputs, analysis.wiring.specified(Side::Inputs));
        put_names_in_order(
            &mut labels.outputs,
            analysis.wiring.specified(Side::Outputs),
        );
        Self {
            span,
            kept_lines,
            labels,
        }
    }
}

/// Comments that are just the ports' names follow their ports, if `@in` or `@out` now has another order.
fn put_names_in_order(labels: &mut Vec<Option<String>>, ports: &Ports) {
    let names = (0..ports.count())
        .map(|port| Some(ports.name(port)))
        .collect_vec();
    if names.iter().sorted().eq(labels.iter().sorted()) {
        *labels = names;
    }
}

fn label(comment: &str) -> Option<String> {
    let comment = comment.trim();
    (!comment.is_empty()).then(|| comment.into())
}
