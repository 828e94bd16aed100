//! Changes to a few cells near each other. `None` says that one is not worth a trial.

use super::canvas::{Canvas, Spot};
use super::links::{EMPTY, KINDS, each_way, either_way, kind_that_falls, link, topples};
use crate::domino::design::build::random::Rng;
use crate::domino::model::Direction;

const LONGEST_BRANCH: usize = 6;

pub fn remove_domino(canvas: &mut Canvas, rng: &mut Rng) -> Option<()> {
    let spot = *rng.choice(&canvas.dominoes)?;
    canvas.set(spot, EMPTY);
    Some(())
}

/// Sets one to three cells at random.
pub fn scatter(canvas: &mut Canvas, rng: &mut Rng) -> Option<()> {
    let mut spot = *rng.choice(&canvas.dominoes)?;
    if rng.bool() {
        spot = canvas.beside(spot, any_direction(rng));
    }
    for _ in 0..rng.u8(1..=3) {
        let kind = rng.u8(..KINDS as u8);
        if !canvas.is_inner(spot) || kind == canvas.kinds[spot] {
            return None;
        }
        canvas.set(spot, kind);
        spot = canvas.beside(spot, any_direction(rng));
    }
    Some(())
}

/// Lays a short chain from a domino that falls to another domino, and may cut the old one.
pub fn branch(canvas: &mut Canvas, rng: &mut Rng) -> Option<()> {
    let (mut spot, mut way) = any_start(canvas, rng)?;
    let mut replaced = [None; LONGEST_BRANCH + 1];
    let old_way = canvas.beside(spot, struck_side(way, rng));
    if rng.bool() && canvas.is_inner(old_way) && canvas.kinds[old_way] != EMPTY {
        canvas.set(old_way, EMPTY);
        replaced[0] = Some(old_way);
    }
    let longest = if rng.u8(..4) == 0 { LONGEST_BRANCH } else { 3 };
    let length = rng.usize(1..=longest);
    for (laid, replaced) in (1..=length).zip(&mut replaced[1..]) {
        let towards = struck_side(way, rng);
        spot = canvas.beside(spot, towards);
        way = any_way_after(way, towards, rng);
        if !canvas.is_inner(spot) {
            if way != Direction::Right {
                return None;
            }
            return move_output_to(canvas, spot, rng);
        }
        if canvas.kinds[spot] == kind_that_falls(way) {
            if laid >= length {
                return None;
            }
            continue;
        }
        *replaced = (canvas.ways[spot] != 0).then_some(spot);
        canvas.set(spot, kind_that_falls(way));
        if rng.u8(..4) != 0 && pushes_another(canvas, spot, way) {
            break;
        }
    }
    if !pushes_another(canvas, spot, way) {
        return None;
    }

    // A chain that only adds mostly does nothing, and one that leaves a gap is mostly wrong.
    let mut replaced = replaced.into_iter().flatten().peekable();
    let one_tried_in = match replaced.peek().is_some() {
        false => 4,
        true if replaced.all(|spot| is_bridged(canvas, spot)) => 1,
        true => 16,
    };
    (rng.u8(..one_tried_in) == 0).then_some(())
}

/// Whether the dominoes that the one in this spot used to topple still have a pusher.
fn is_bridged(canvas: &Canvas, spot: Spot) -> bool {
    let pushes = each_way(canvas.ways[spot]).flat_map(Direction::pushes);
    pushes.into_iter().all(|push| {
        let next = canvas.beside(spot, push.towards);
        let ways = topples(push.falling, push.towards, canvas.kinds[next]) & canvas.ways[next];
        ways == 0
            || Direction::ALL.into_iter().any(|side| {
                let kind = canvas.kinds[canvas.beside(next, side)];
                link(either_way(kind), side.opposite(), canvas.kinds[next]) & ways != 0
            })
    })
}

/// An inner domino, the power line, or an input, which may move first.
fn any_start(canvas: &mut Canvas, rng: &mut Rng) -> Option<(Spot, Direction)> {
    let inputs = canvas.frame.ports[0].len();
    let choice = rng.usize(..canvas.dominoes.len() + 2 * inputs + 2);
    if let Some(&spot) = canvas.dominoes.get(choice) {
        let ways = canvas.ways[spot];
        let way = each_way(ways).nth(rng.choice(0..ways.count_ones() as usize)?)?;
        return Some((spot, way));
    }
    let input = (choice - canvas.dominoes.len()) / 2;
    if input == inputs {
        let spot = canvas.spot(0, rng.i32(0..canvas.frame.width));
        return canvas.has_power.then_some((spot, Direction::DownRight));
    }
    if rng.bool() {
        canvas.reframe(|frame| frame.ports[0][input] += rng.i32(-2..=2))?;
    }
    Some((canvas.ports(0).nth(input)?, Direction::Right))
}

fn move_output_to(canvas: &mut Canvas, spot: Spot, rng: &mut Rng) -> Option<()> {
    if canvas.column(spot) != canvas.frame.width - 1 {
        return None;
    }
    let row = canvas.row(spot);
    let outputs = &canvas.frame.ports[1];
    if outputs.contains(&row) {
        return Some(());
    }
    let below = outputs.partition_point(|&other| other < row);
    let output = below.saturating_sub(rng.usize(..2)).min(outputs.len() - 1);
    canvas.reframe(|frame| frame.ports[1][output] = row)
}

fn pushes_another(canvas: &Canvas, spot: Spot, way: Direction) -> bool {
    [0, -1, 1].into_iter().any(|eighths| {
        let towards = way.turned(eighths);
        topples(way, towards, canvas.kinds[canvas.beside(spot, towards)]) != 0
    })
}

fn struck_side(way: Direction, rng: &mut Rng) -> Direction {
    way.turned(if way.is_diagonal() { rng.i8(-1..=1) } else { 0 })
}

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
