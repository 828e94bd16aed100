use super::draw::draw;
use super::follow::{Heading, follow};
use super::links::Link;
use super::route::{Request, route};
use super::stretch::{self, Line};
use super::{Changes, repair};
use crate::domino::model::{Board, Cell, Circuit, Direction, Domino, Place, simulate};
use crate::monitor::Monitor;
use crate::testing::boards::rows;
use crate::testing::reference::{table_plainly, topple_plainly};
use crate::testing::{for_all, read};
use proptest::collection::vec;
use std::cell::Cell as Counter;

fn has_fallen(board: &Board, place: Place) -> bool {
    topple_plainly(&rows(board)).result[place.row as usize].as_bytes()[place.column as usize]
        == b'#'
}

/// From a domino that is pushed to the right, with these turns in eighths.
fn path(turns: &[i8]) -> (Board, Vec<Place>) {
    let mut path = vec![Place::new(16, 16), Place::new(16, 17)];
    let mut way = Direction::Right;
    for &turn in turns {
        way = way.turned(turn);
        path.push(path[path.len() - 1].towards(way));
    }
    (
        Board::default().changed(&[(path[0], Cell::Pushed(Direction::Right))]),
        path,
    )
}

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
fn a_drawn_chain_falls_to_its_end() {
    let steps = Counter::new(0);
    for_all(300, vec(-2..=2i8, 1..14), |turns| {
        let (mut board, path) = path(&turns);
        for length in 2..=path.len() {
            let Ok(changes) = draw(&board, &simulate(&board), &path[..length], length - 1) else {
                assert!(turns.iter().any(|&turn| turn != 0), "{board}");
                return;
            };
            board = board.changed(&changes);
            assert!(
                path[..length]
                    .iter()
                    .all(|&place| has_fallen(&board, place)),
                "{board}"
            );
            steps.set(steps.get() + 1);
        }
    });
    assert!(steps.get() > 1000, "{}", steps.get());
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
fn a_route_crosses_a_diagonal() {
    let mut lines: Vec<String> = (0..30).map(|row| format!("{}/", " ".repeat(row))).collect();
    lines[9].replace_range(..1, "E");
    lines[1] += "       |";
    let board = Board::from_rows(&lines).unwrap();
    let chain = routed(&board, Place::new(9, 0), Place::new(1, 9), None).unwrap();
    assert!(chain.len() <= 10 && disturbs_nothing(&board, &chain, Place::new(1, 9)));
}

#[test]
fn chains_stay_joined_across_a_line_that_is_inserted_and_deleted() {
    let inserted = Counter::new(0);
    for_all(
        300,
        (vec(-1..=1i8, 2..13), 12..22u32, proptest::bool::ANY),
        |(turns, index, is_row)| {
            let (start, path) = path(&turns);
            let Ok(chain) = draw(&start, &simulate(&start), &path, 1) else {
                return;
            };
            let board = start.changed(&chain);
            let line = if is_row {
                Line::Row(index)
            } else {
                Line::Column(index)
            };
            let Ok(changes) = stretch::insert(&board, line) else {
                return;
            };
            let stretched = board.changed(&changes);
            assert!(
                stretched
                    .dominoes()
                    .all(|(place, _)| has_fallen(&stretched, place)),
                "{line:?}\n{board}\n{stretched}"
            );
            let restored = stretched.changed(&stretch::delete(&stretched, line).unwrap());
            assert!(restored.dominoes().eq(board.dominoes()));
            inserted.set(inserted.get() + 1);
        },
    );
    assert!(inserted.get() > 270, "{}", inserted.get());
    let diagonal = Board::from_rows(["C", " /", "  /"]).unwrap();
    assert_eq!(
        stretch::delete(&diagonal, Line::Row(1)),
        Err(Place::new(0, 0))
    );
}

#[test]
fn following_stops_at_a_fork_a_lock_and_an_end() {
    let simulation = simulate(&Board::from_rows(["D||/||||A", "   -", "   -"]).unwrap());
    let stops = [
        ((0, 0), Heading::Forwards),
        ((0, 3), Heading::Forwards),
        ((0, 2), Heading::Backwards),
        ((2, 3), Heading::Backwards),
        ((0, 3), Heading::Backwards),
        ((2, 3), Heading::Forwards),
    ]
    .map(|((row, column), heading)| {
        follow(&simulation, Place::new(row, column), heading).map(|stop| (stop.row, stop.column))
    });
    assert_eq!(
        stops,
        [
            Some((0, 3)),
            Some((0, 4)),
            Some((0, 0)),
            Some((0, 3)),
            Some((0, 0)),
            None
        ]
    );
}

#[test]
fn every_break_of_one_cell_of_a_half_adder_is_repaired_by_one_change() {
    let text = read("tests/data/gates/half-adder.dom");
    let board = Board::from_rows(text.lines().skip(4)).unwrap();
    let circuit = Circuit::find(&board, board.bounds().unwrap());
    let table = circuit.table(&board).unwrap();
    let goal = repair::Goal {
        circuit: Some((&circuit, &[])),
        table: Some(&table),
        must_all_fall: false,
        is_free: &|_| true,
        monitor: &Monitor::default(),
    };
    let inner = board
        .dominoes()
        .filter(|(place, _)| (1..22).contains(&place.column));
    for ((place, _), cell) in
        itertools::iproduct!(inner, [Cell::Empty, Cell::that_falls(Direction::Down)])
    {
        let broken = board.changed(&[(place, cell)]);
        let changes = repair::repair(&broken, &goal).unwrap();
        assert!(changes.len() <= 1, "{broken}");
        assert_eq!(
            table_plainly(&rows(&broken.changed(&changes))),
            "00,01,01,10"
        );
    }
}
