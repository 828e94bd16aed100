//! Changes to a few cells near each other. Each gives `None` if it is not worth a trial.

use super::canvas::{Canvas, CellIndex};
use super::codes::{CODES, EMPTY, code_that_falls, each_way, either_way, link, topples};
use crate::domino::design::synthesis::random::Rng;
use crate::domino::model::Direction;

const LONGEST_BRANCH: usize = 6;

pub fn remove_domino(canvas: &mut Canvas, rng: &mut Rng) -> Option<()> {
    let cell = *rng.choice(&canvas.dominoes)?;
    canvas.set(cell, EMPTY);
    Some(())
}

/// Sets one to three cells at random.
pub fn scatter(canvas: &mut Canvas, rng: &mut Rng) -> Option<()> {
    let mut cell = *rng.choice(&canvas.dominoes)?;
    if rng.bool() {
        cell = canvas.beside(cell, any_direction(rng));
    }
    for _ in 0..rng.u8(1..=3) {
        let code = rng.u8(..CODES as u8);
        if !canvas.is_inner(cell) || code == canvas.codes[cell] {
            return None;
        }
        canvas.set(cell, code);
        cell = canvas.beside(cell, any_direction(rng));
    }
    Some(())
}

/// Lays a short chain from a domino that falls to another domino, and may cut the old chain.
pub fn branch(canvas: &mut Canvas, rng: &mut Rng) -> Option<()> {
    let (mut cell, mut way) = any_start(canvas, rng)?;
    // These are the cells whose old dominoes are gone: the one that was cut, and those that the chain covers.
    let mut replaced = [None; LONGEST_BRANCH + 1];
    let old_follower = canvas.beside(cell, struck_side(way, rng));
    if rng.bool() && canvas.is_inner(old_follower) && canvas.codes[old_follower] != EMPTY {
        canvas.set(old_follower, EMPTY);
        replaced[0] = Some(old_follower);
    }
    let longest = if rng.u8(..4) == 0 { LONGEST_BRANCH } else { 3 };
    let length = rng.usize(1..=longest);
    for (index, replaced) in replaced[1..=length].iter_mut().enumerate() {
        let towards = struck_side(way, rng);
        cell = canvas.beside(cell, towards);
        way = any_way_after(way, towards, rng);
        if !canvas.is_inner(cell) {
            if way != Direction::Right {
                return None;
            }
            return move_output_to(canvas, cell, rng);
        }
        if canvas.codes[cell] == code_that_falls(way) {
            if index + 1 == length {
                return None;
            }
            continue;
        }
        if canvas.ways[cell] != 0 {
            *replaced = Some(cell);
        }
        canvas.set(cell, code_that_falls(way));
        if rng.u8(..4) != 0 && pushes_another(canvas, cell, way) {
            break;
        }
    }
    (pushes_another(canvas, cell, way) && is_worth_a_trial(canvas, &replaced, rng)).then_some(())
}

/// A chain that replaces nothing mostly has no effect, and one that leaves a gap is mostly wrong. So only
/// some of those are tried.
fn is_worth_a_trial(canvas: &Canvas, replaced: &[Option<CellIndex>], rng: &mut Rng) -> bool {
    let one_tried_in = if replaced.iter().all(Option::is_none) {
        4
    } else if replaced
        .iter()
        .flatten()
        .all(|&cell| is_bridged(canvas, cell))
    {
        1
    } else {
        16
    };
    rng.u8(..one_tried_in) == 0
}

/// Says whether the dominoes that the one in this cell used to topple can still be toppled.
fn is_bridged(canvas: &Canvas, cell: CellIndex) -> bool {
    for push in each_way(canvas.ways[cell]).flat_map(Direction::pushes) {
        let next = canvas.beside(cell, push.towards);
        let lost_ways = topples(push.falling, push.towards, canvas.codes[next]) & canvas.ways[next];
        let has_pusher_at = |side: Direction| {
            let pusher = canvas.codes[canvas.beside(next, side)];
            link(either_way(pusher), side.opposite(), canvas.codes[next]) & lost_ways != 0
        };
        if lost_ways != 0 && !Direction::ALL.into_iter().any(has_pusher_at) {
            return false;
        }
    }
    true
}

/// Picks where a chain starts, and how that domino falls: an inner domino, the power line, or an input, which
/// may move first. The power line and each input count as two dominoes.
fn any_start(canvas: &mut Canvas, rng: &mut Rng) -> Option<(CellIndex, Direction)> {
    let inputs = canvas.frame.input_rows.len();
    let choice = rng.usize(..canvas.dominoes.len() + 2 * inputs + 2);
    if let Some(&cell) = canvas.dominoes.get(choice) {
        let ways = canvas.ways[cell];
        let way = each_way(ways).nth(rng.choice(0..ways.count_ones() as usize)?)?;
        return Some((cell, way));
    }
    let input = (choice - canvas.dominoes.len()) / 2;
    if input == inputs {
        let cell = canvas.cell(0, rng.i32(0..canvas.frame.width));
        return canvas.has_power.then_some((cell, Direction::DownRight));
    }
    if rng.bool() {
        canvas.reframe(|frame| frame.input_rows[input] += rng.i32(-2..=2))?;
    }
    Some((canvas.inputs().nth(input)?, Direction::Right))
}

/// Moves one of the two nearest outputs to a cell of the last column, unless one is there already.
fn move_output_to(canvas: &mut Canvas, cell: CellIndex, rng: &mut Rng) -> Option<()> {
    if canvas.column(cell) != canvas.frame.width - 1 {
        return None;
    }
    let row = canvas.row(cell);
    let outputs = &canvas.frame.output_rows;
    if outputs.contains(&row) {
        return Some(());
    }
    let below = outputs.partition_point(|&other| other < row);
    let output = below.saturating_sub(rng.usize(..2)).min(outputs.len() - 1);
    canvas.reframe(|frame| frame.output_rows[output] = row)
}

fn pushes_another(canvas: &Canvas, cell: CellIndex, way: Direction) -> bool {
    [0, -1, 1].into_iter().any(|eighths| {
        let towards = way.turned(eighths);
        topples(way, towards, canvas.codes[canvas.beside(cell, towards)]) != 0
    })
}

fn struck_side(way: Direction, rng: &mut Rng) -> Direction {
    way.turned(if way.is_diagonal() { rng.i8(-1..=1) } else { 0 })
}

/// Picks a way in which a domino can fall after this push.
fn any_way_after(falling: Direction, towards: Direction, rng: &mut Rng) -> Direction {
    match (falling == towards, rng.bool()) {
        (true, _) => falling.turned(rng.i8(-1..=1)),
        (false, true) => falling,
        (false, false) => towards,
    }
}

pub fn any_direction(rng: &mut Rng) -> Direction {
    Direction::ALL[rng.usize(..8)]
}
