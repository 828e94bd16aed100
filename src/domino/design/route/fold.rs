//! A long delay, packed into one block of free cells with a short chain to it and from it.
//!
//! The block is a wire with loops hanging from it, each as deep as the ticks call for:
//!
//! ```text
//! ||/ \|/ \||
//!   - - - -
//!   /|\ /|\
//! ```

use super::ends::approaches;
use super::request::Request;
use super::shortest::{arrives, shortest};
use crate::domino::design::Changes;
use crate::domino::design::links::Link;
use crate::domino::model::{Cell, Direction, Place, Rectangle};
use itertools::{Itertools, iproduct};

/// With fewer ticks to spare, a chain only needs a bend or two more.
const FEWEST_SPARE_TICKS: u32 = 16;
/// How many free cells stay around the block, so that other chains can pass.
const CLEARANCE: u32 = 4;
const MOST_PLACES_TRIED: usize = 6;

#[derive(Clone, Copy)]
struct Block {
    corner: Place,
    loops: u32,
    /// How deep each loop may be. A loop takes two more ticks than a straight wire for each row.
    depth: u32,
}

/// Gives `None` if the route has too few ticks to spare, or there is no room for a block.
pub fn folded(request: &Request) -> Option<Changes> {
    let ticks = request.ticks.filter(|&ticks| ticks > FEWEST_SPARE_TICKS)?;
    let direct = shortest(&Request {
        ticks: None,
        ..*request
    })
    .ok()?;
    let spare = ticks.checked_sub(direct.len() as u32 + 1);
    let spare = spare.filter(|&spare| spare >= FEWEST_SPARE_TICKS)?;
    let depth = (2 * spare).isqrt();
    let size = Block {
        corner: Place::default(),
        loops: spare.div_ceil(2 * depth),
        depth,
    };
    let mut blocks = free_blocks(request, size).take(MOST_PLACES_TRIED);
    blocks.find_map(|block| through(request, block).filter(|chain| arrives(request, chain)))
}

/// Lists the places for a block, from the one with the shortest way there and back.
fn free_blocks<'a>(request: &'a Request, size: Block) -> impl Iterator<Item = Block> + 'a {
    let source = request.source.place;
    let target = request.target;
    let Rectangle { first, last } = Rectangle::around(source)
        .including(target)
        .widened(size.width() + size.depth + 3 * CLEARANCE);
    let corners = iproduct!(first.row + 1..=last.row, first.column + 2..=last.column);
    let blocks = corners.map(move |(row, column)| Block {
        corner: Place::new(row, column),
        ..size
    });
    let kept_clear = approaches(request.board, [source, target]);
    blocks
        .sorted_by_key(|block| source.distance(block.corner) + block.exit().distance(target))
        .filter(move |block| {
            let area = block.area();
            let room = block.area().widened(CLEARANCE);
            let is_free = |(row, column)| {
                let place = Place::new(row, column);
                (request.is_free)(place) && !kept_clear.contains(&place)
            };
            request.board.dominoes_in(room).next().is_none()
                && iproduct!(
                    area.first.row..=area.last.row,
                    area.first.column..=area.last.column
                )
                .all(is_free)
        })
}

/// The whole chain by way of a block, whose loops take up what the two legs leave of the ticks.
fn through(request: &Request, block: Block) -> Option<Changes> {
    let inside = Rectangle {
        first: block.corner.by((-1, 1)),
        last: block.area().last.by((1, -1)),
    };
    let leg = Request {
        ticks: None,
        only_run: None,
        is_free: &|place| !inside.contains(place) && (request.is_free)(place),
        ..*request
    };
    let board = request.board.changed(&block.cells(0));
    let there = shortest(&Request {
        board: &board,
        target: block.corner,
        arrivals: &[Direction::Right],
        ..leg
    })
    .ok()?;
    let board = board.changed(&there);
    let back = |ticks| {
        shortest(&Request {
            board: &board,
            source: Link::new(block.exit(), Direction::Right),
            ticks,
            ..leg
        })
        .ok()
    };

    let fewest_back = back(None)?.len() as u32 + 1;
    let spare = request
        .ticks?
        .checked_sub(there.len() as u32 + block.width() + fewest_back)?;
    // The loops take an even number of ticks, and never just two. The way back takes the rest.
    for rest in 0..=spare.min(3) {
        let in_loops = spare - rest;
        if in_loops % 2 == 0
            && in_loops != 2
            && let Some(way_back) = back(Some(fewest_back + rest))
        {
            return Some([there, block.cells(in_loops / 2), way_back].concat());
        }
    }
    None
}

impl Block {
    fn width(self) -> u32 {
        4 * self.loops + 3
    }

    fn exit(self) -> Place {
        self.corner.by((0, self.width() as i32 - 1))
    }

    fn area(self) -> Rectangle {
        Rectangle {
            first: self.corner,
            last: self.exit().by((self.depth as i32, 0)),
        }
    }

    /// Lists the block's dominoes in order of their falls, with loops that are `rows` deep in all.
    fn cells(self, mut rows: u32) -> Changes {
        use Direction::{Down, DownRight, Right, Up, UpRight};
        let mut cells = Vec::new();
        let mut lay = |row: u32, column: u32, way| {
            cells.push((
                self.corner.by((row as i32, column as i32)),
                Cell::that_falls(way),
            ))
        };
        lay(0, 0, Right);
        lay(0, 1, Right);
        for left in (2..).step_by(4).take(self.loops as usize) {
            // A loop of one row would cut its own corner, so no loop is left with just that.
            let depth = if rows == self.depth + 1 {
                self.depth - 1
            } else {
                rows.min(self.depth)
            };
            rows -= depth;
            if depth == 0 {
                for column in left..left + 3 {
                    lay(0, column, Right);
                }
            } else {
                lay(0, left, DownRight);
                for row in 1..depth {
                    lay(row, left, Down);
                }
                lay(depth, left, DownRight);
                lay(depth, left + 1, Right);
                lay(depth, left + 2, UpRight);
                for row in (1..depth).rev() {
                    lay(row, left + 2, Up);
                }
                lay(0, left + 2, UpRight);
            }
            lay(0, left + 3, Right);
        }
        lay(0, self.width() - 1, Right);
        cells
    }
}
