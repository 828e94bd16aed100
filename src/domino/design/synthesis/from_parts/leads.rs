//! Short chains that spread the ports of a block apart, so that the wire of one leaves room for the next.
//!
//! ```text
//! |/
//!   |[|        the upper input gets a lead that comes from above,
//! |||[|        and the lower one a straight lead
//! ```

use crate::domino::design::links::Link;
use crate::domino::model::{Direction, Place};

/// The tips of two leads are at least so many rows apart.
const PITCH: i32 = 2;

/// Gives the links of a lead for each of some inputs, from its tip to just before the input. The inputs are in
/// one column, from the top. If no two are too near each other, the leads are empty.
pub fn into_inputs(ports: &[Place]) -> Vec<Vec<Link>> {
    let shifts = shifts(&Vec::from_iter(ports.iter().map(|port| port.row as i32)));
    // A lead bends further from the block than the one outside it, so that it passes clear of that.
    let straight = |index: usize| {
        let outside = match shifts[index].signum() {
            -1 => shifts[..index]
                .iter()
                .rev()
                .take_while(|&&shift| shift < 0)
                .count(),
            1 => shifts[index + 1..]
                .iter()
                .take_while(|&&shift| shift > 0)
                .count(),
            _ => 0,
        };
        1 + 2 * outside as i32
    };
    let bent = (0..ports.len()).filter(|&index| shifts[index] != 0);
    let length = bent
        .map(|index| straight(index) + shifts[index].abs() + 1)
        .max()
        .unwrap_or(0);
    let lead = |(index, &port): (usize, &Place)| {
        let rows = shifts[index].abs();
        let side = shifts[index].signum();
        let straight = straight(index);
        let link = |back: i32| {
            let is_diagonal = (1..=rows).contains(&(back - straight));
            let way = Direction::Right.turned(if is_diagonal { -side as i8 } else { 0 });
            Link::new(
                port.by((side * (back - straight).clamp(0, rows), -back)),
                way,
            )
        };
        (1..=length).rev().map(link).collect()
    };
    ports.iter().enumerate().map(lead).collect()
}

/// As `into_inputs`, from just after each output to the tip of its lead.
pub fn out_of_outputs(ports: &[Place]) -> Vec<Vec<Link>> {
    let mirrored = |(port, lead): (&Place, Vec<Link>)| {
        // A diagonal domino starts its slope in its own row, and ends it in the next.
        let mut place = *port;
        let mut way = Direction::Right;
        let next = |link: &Link| {
            place = place.towards(way);
            way = Direction::Right.turned(-(link.way.step().0 as i8));
            Link::new(place, way)
        };
        lead.iter().rev().map(next).collect()
    };
    ports.iter().zip(into_inputs(ports)).map(mirrored).collect()
}

/// By how many rows each tip lies below its port. Crowded ports give way to both sides alike.
fn shifts(rows: &[i32]) -> Vec<i32> {
    let packed = |index: usize, other: usize| rows[other] + PITCH * (index as i32 - other as i32);
    let shift = |index: usize| {
        let pushed_down = (0..=index)
            .map(|other| packed(index, other))
            .fold(i32::MIN, i32::max);
        let pushed_up = (index..rows.len())
            .map(|other| packed(index, other))
            .fold(i32::MAX, i32::min);
        (pushed_down + pushed_up).div_euclid(2) - rows[index]
    };
    (0..rows.len()).map(shift).collect()
}
