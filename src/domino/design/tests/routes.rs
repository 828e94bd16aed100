//! Routes, against planted chains and the plain model.

use super::super::Changes;
use super::super::draw::draw;
use super::super::links::Link;
use super::super::route::{Refusal, Request, route};
use super::{has_fallen, path};
use crate::domino::model::{Board, Cell, Direction, Domino, Place, simulate};
use crate::monitor::Monitor;
use crate::testing::boards::rows;
use crate::testing::for_all;
use crate::testing::reference::topple_plainly;
use proptest::collection::vec;
use std::cell::Cell as Counter;

fn routed(board: &Board, source: Place, target: Place, ticks: Option<u32>) -> Option<Changes> {
    let pushes: Vec<_> = board.pushes().collect();
    let way = simulate(board).fate(source).fall()?;
    route(&Request {
        board,
        source: Link::new(source, way),
        target,
        arrivals: &board.get(target).domino()?.ways(),
        ticks,
        only_run: Some(&pushes),
        is_free: &|_| true,
        monitor: &Monitor::default(),
    })
    .ok()
}

/// All that fell falls as it did, nothing else but the target and the chain does, and no lock is new.
fn disturbs_nothing(board: &Board, chain: &Changes, target: Place) -> bool {
    let before = simulate(board);
    let whole = simulate(&board.changed(chain));
    let without_target = simulate(&board.changed(chain).changed(&[(target, Cell::Empty)]));
    let is_kept = |(place, _)| {
        place == target
            || (before.tick(place), before.fate(place))
                == (without_target.tick(place), without_target.fate(place))
    };
    let is_in_time = |(place, _)| {
        !before.has_fallen(place)
            || (before.tick(place), before.fate(place)) == (whole.tick(place), whole.fate(place))
    };
    chain
        .iter()
        .all(|&(place, _)| board.get(place) == Cell::Empty)
        && board.dominoes().all(is_kept)
        && board.dominoes().all(is_in_time)
        && whole.locks() == before.locks()
}

#[test]
fn a_route_is_found_where_a_chain_was_planted_and_is_no_longer() {
    let found = Counter::new(0);
    let obstacles = vec((8..26u32, 10..32u32, 0..4usize, 0..12u8), 0..90);
    for_all(
        160,
        (vec(-1..=1i8, 2..13), obstacles, proptest::bool::ANY),
        |(turns, obstacles, is_crowded)| {
            let (start, path) = path(&turns);
            let source = path[0];
            let target = path[path.len() - 1];
            let Ok(mut planted) = draw(&start, &simulate(&start), &path, 1) else {
                return;
            };
            let mut board = start.changed(&[planted.pop().unwrap()]);
            for (row, column, kind, chance) in obstacles {
                let place = Place::new(row, column);
                let domino = Domino::ALL[kind];
                let cell = if chance == 0 {
                    Cell::Pushed(domino.ways()[0])
                } else {
                    Cell::Standing(domino)
                };
                let more = board.changed(&[(place, cell)]);
                let is_on_time =
                    simulate(&more.changed(&planted)).tick(target) == Some(path.len() - 1);
                let is_idle = simulate(&more).tick(target).is_none()
                    && simulate(&more.changed(&planted).changed(&[(source, Cell::Empty)]))
                        .fallen_count()
                        < simulate(&more).fallen_count();
                // A route goes round the loose ends of other chains if it can, and is then longer.
                let room = if is_crowded { 1 } else { 4 };
                if path.iter().all(|own| own.distance(place) >= room)
                    && is_on_time
                    && is_idle
                    && disturbs_nothing(&more, &planted, target)
                {
                    board = more;
                }
            }
            let chain = routed(&board, source, target, None)
                .unwrap_or_else(|| panic!("{target:?}\n{board}"));
            let joined = board.changed(&chain);
            assert!(
                (is_crowded || chain.len() <= planted.len())
                    && disturbs_nothing(&board, &chain, target)
                    && has_fallen(&joined, target),
                "{joined}"
            );
            found.set(found.get() + 1);
        },
    );
    assert!(found.get() > 120);
}

#[test]
fn a_route_arrives_on_the_tick_that_is_asked_for() {
    for_all(
        40,
        (0..12u32, 12..20u32, 20..90u32),
        |(row, column, ticks)| {
            let source = Place::new(5, 0);
            let target = Place::new(row, column);
            let board = Board::default().changed(&[
                (source, Cell::Pushed(Direction::Right)),
                (target, Cell::that_falls(Direction::Right)),
            ]);
            let chain = routed(&board, source, target, Some(ticks)).unwrap();
            assert!(disturbs_nothing(&board, &chain, target));
            assert_eq!(
                topple_plainly(&rows(&board.changed(&chain))).last_tick,
                Some(ticks as usize)
            );
        },
    );
}

#[test]
fn a_long_delay_finds_its_way_out_of_a_crowd_and_back() {
    let board = Board::from_rows([
        r"     \   |",
        r"   - \  /",
        r"     |",
        r"      - \",
        r"         /",
        r"       |",
        r"       \",
        r"       ||/",
        r"        C/",
        r"",
        r"         |",
        r"        \",
    ])
    .unwrap();
    let target = Place::new(7, 9);
    for ticks in [20, 150, 201, 1000] {
        let chain = routed(&board, Place::new(8, 8), target, Some(ticks)).unwrap();
        assert!(disturbs_nothing(&board, &chain, target));
        assert_eq!(
            simulate(&board.changed(&chain)).tick(target),
            Some(ticks as usize)
        );
    }
}

#[test]
fn a_source_that_is_walled_in_has_no_way_however_large_the_board_is() {
    let is_wall = |place: Place| place.distance(Place::new(20, 20)) == 5;
    let target = Place::new(20, 40);
    let board = Board::default().changed(&[
        (Place::new(20, 20), Cell::Pushed(Direction::Right)),
        (target, Cell::that_falls(Direction::Right)),
        (Place::new(900, 900), Cell::that_falls(Direction::Right)),
    ]);
    let found = route(&Request {
        board: &board,
        source: Link::new(Place::new(20, 20), Direction::Right),
        target,
        arrivals: &[Direction::Right],
        ticks: None,
        only_run: None,
        is_free: &|place| !is_wall(place),
        monitor: &Monitor::default(),
    });
    assert_eq!(found, Err(Refusal::NoWay));
}

#[test]
fn a_route_crosses_a_diagonal() {
    let mut lines: Vec<String> = (0..30).map(|row| format!("{}/", " ".repeat(row))).collect();
    lines[9].replace_range(..1, "E");
    lines[1] += "       |";
    let board = Board::from_rows(&lines).unwrap();
    let chain = routed(&board, Place::new(9, 0), Place::new(1, 9), None).unwrap();
    assert!(chain.len() <= 10 && disturbs_nothing(&board, &chain, Place::new(1, 9)));
}
