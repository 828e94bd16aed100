//! What an editor's player needs, in the shape that `docs/protocol.md` gives.

use crate::domino::analysis::{Analysis, Side};
use crate::domino::model::{Cell, Domino, Place};

use crate::domino::syntax::Form;
use crate::report::words::number;
use crate::text::Unit;
use serde::Serialize;

/// A timeline is one message, which the server and the editor must each hold whole.
const MOST_DOMINOES: usize = 300_000;
const MOST_CELLS: usize = 8 << 20;
const MOST_ROWS: u32 = 300_000;

#[derive(Serialize)]
pub struct Timeline {
    rows: Vec<String>,
    ticks: Vec<Vec<u32>>,
    locks: Vec<[u32; 3]>,
    inputs: Vec<(u32, u32, bool)>,
    outputs: Vec<(u32, u32, bool)>,
    /// The name of each input and of each output, if they have names.
    names: [Vec<String>; 2],
    /// The named inputs and outputs as words.
    words: [Vec<Word>; 2],
    parts: Vec<Outline>,
    /// For each line that has other text: the first column that cannot be drawn in.
    text: Vec<[u32; 2]>,
    /// Only for a list: for each row, the line and column at which each cell is written.
    #[serde(skip_serializing_if = "Option::is_none")]
    sources: Option<Vec<Vec<usize>>>,
}

#[derive(Serialize)]
struct Word {
    name: String,
    width: usize,
    /// In decimal, since it may be too large for a number of JavaScript.
    value: String,
}

/// One copy of a part: its first row and column, and its last.
#[derive(Serialize)]
struct Outline {
    name: String,
    area: [u32; 4],
}

/// Gives the reason if the grid is too large.
pub fn timeline(analysis: &Analysis) -> Result<Timeline, String> {
    let board = analysis.board();
    let simulation = &analysis.simulation;
    let is_list = matches!(analysis.source.form, Form::List { .. });
    let height = analysis.bounds.map_or(0, |bounds| bounds.last.row + 1);
    // A plain row costs a line even if it is empty.
    let (cells, most_cells) = if is_list {
        (board.size() - board.height() as usize, MOST_DOMINOES)
    } else {
        (board.size(), MOST_CELLS)
    };
    if board.domino_count() > MOST_DOMINOES || cells > most_cells || height > MOST_ROWS {
        return Err(format!(
            "a grid can be played with up to {} dominoes or rows, and {} cells",
            number(MOST_DOMINOES),
            number(most_cells)
        ));
    }
    let standing = |&glyph: &u8| {
        Cell::from_glyph(glyph)
            .and_then(Cell::domino)
            .map_or(b' ', Domino::symbol)
    };
    let rows = (0..height).map(|row| {
        board
            .row(row)
            .iter()
            .map(standing)
            .map(char::from)
            .collect()
    });
    let ticks = simulation.waves().map(|wave| {
        wave.flat_map(|(place, way)| [place.row, place.column, way as u32])
            .collect()
    });
    let locks = simulation
        .locks()
        .iter()
        .map(|lock| [lock.place.row, lock.place.column, lock.tick]);
    let inputs = analysis
        .inputs()
        .iter()
        .zip(&analysis.wiring.bits)
        .map(|(place, &is_on)| (place.row, place.column, is_on));
    let outputs = analysis
        .wiring
        .circuit
        .iter()
        .flat_map(|circuit| &circuit.outputs);
    let outputs = outputs.map(|&place| (place.row, place.column, simulation.has_fallen(place)));
    let lines = (0..board.height().min(MOST_ROWS)).filter(|_| !is_list);
    let text = lines
        .map(|row| [row, analysis.free_columns(row)])
        .filter(|&[_, column]| column < u32::MAX);
    Ok(Timeline {
        outputs: outputs.collect(),
        names: [Side::Inputs, Side::Outputs]
            .map(|side| analysis.named_ports(side).map(|(_, name)| name).collect()),
        words: [Side::Inputs, Side::Outputs].map(|side| words(analysis, side)),
        parts: analysis
            .named_copies()
            .map(|(copy, name)| Outline {
                name: name.clone(),
                area: [
                    copy.area.first.row,
                    copy.area.first.column,
                    copy.area.last.row,
                    copy.area.last.column,
                ],
            })
            .collect(),
        text: text.collect(),
        rows: rows.collect(),
        ticks: ticks.collect(),
        locks: locks.collect(),
        inputs: inputs.collect(),
        sources: is_list.then(|| (0..height).map(|row| sources(analysis, row)).collect()),
    })
}

fn words(analysis: &Analysis, side: Side) -> Vec<Word> {
    let words = analysis
        .wiring
        .names(side)
        .into_iter()
        .flat_map(|names| &names.words);
    let bits = analysis.bits(side);
    words
        .map(|(name, word)| Word {
            name: name.clone(),
            width: word.ports.len(),
            value: word.value(&bits).to_string(),
        })
        .collect()
}

fn sources(analysis: &Analysis, row: u32) -> Vec<usize> {
    let mut locator = analysis.text.locator(Unit::Char);
    let columns = 0..analysis.board().row(row).len() as u32;
    let positions =
        columns.map(|column| locator.position(analysis.span(Place::new(row, column)).start));
    positions
        .flat_map(|position| [position.line, position.column])
        .collect()
}
