//! The text of a circuit that was built.

use crate::domino::model::{Board, Circuit};

/// A comment for each input and each output, from the top, without its `;`.
#[derive(Default)]
pub struct Labels {
    pub inputs: Vec<Option<String>>,
    pub outputs: Vec<Option<String>>,
}

/// As the challenge wants it: every row is padded to the full width.
pub fn padded(board: &Board) -> String {
    let width = board
        .bounds()
        .map_or(0, |bounds| bounds.last.column as usize + 1);
    rows(board).map(|row| format!("{row:width$}\n")).collect()
}

/// A row with both an input and an output gets their comments in that order, the first perhaps empty.
pub fn labelled(board: &Board, labels: &Labels) -> String {
    let Some(bounds) = board.bounds() else {
        return String::new();
    };
    let circuit = Circuit::find(board, bounds);
    let mut comments = vec![String::new(); board.height() as usize];
    for (input, label) in circuit.inputs.iter().zip(&labels.inputs) {
        comments[input.row as usize].extend(label.iter().map(|label| format!(" ; {label}")));
    }
    for (output, label) in circuit.outputs.iter().zip(&labels.outputs) {
        let Some(label) = label else { continue };
        let comments = &mut comments[output.row as usize];
        if comments.is_empty() && circuit.inputs.iter().any(|input| input.row == output.row) {
            *comments += " ;";
        }
        *comments += &format!(" ; {label}");
    }
    let width = bounds.last.column as usize + 2;
    let line = |(row, comments): (String, String)| {
        if comments.is_empty() {
            row + "\n"
        } else {
            format!("{row:width$}{comments}\n")
        }
    };
    rows(board).zip(comments).map(line).collect()
}

fn rows(board: &Board) -> impl Iterator<Item = String> {
    let height = board.bounds().map_or(0, |bounds| bounds.last.row + 1);
    (0..height).map(|row| String::from_utf8_lossy(board.row(row)).into())
}
