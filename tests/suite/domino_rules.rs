use crate::support::texts::{grids, written};
use crate::support::*;
use proptest::prelude::*;
use serde_json::json;
use topple::report::{Input, Options};
use topple::text::Unchanged;

const CELLS: &str = r"||||----////\\\\    ||--//\\  QWEADZXC";
/// Clockwise from the right.
const LETTERS: [char; 8] = ['D', 'C', 'X', 'Z', 'A', 'Q', 'W', 'E'];
const STEPS: [(i32, i32); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

fn turned(cell: char) -> char {
    r"|/-\DCXZAQWE".chars().zip(r"-\|/XZAQWEDC".chars()).find(|(from, _)| *from == cell).map_or(cell, |(_, to)| to)
}

fn mirrored(cell: char) -> char {
    r"/\QEADZC".chars().zip(r"\/EQDACZ".chars()).find(|(from, _)| *from == cell).map_or(cell, |(_, to)| to)
}

/// The format's table, turned four ways: a pusher, the step to its neighbour, that domino, and how it falls.
fn push_table() -> Vec<(char, (i32, i32), char, char)> {
    let rows = [('D', (0, 1), "D.CE"), ('C', (1, 1), "DXC."), ('C', (0, 1), "D.C."), ('C', (1, 0), ".XC.")];
    let entries = rows.iter().flat_map(|&(pusher, step, falls)| {
        r"|-/\".chars().zip(falls.chars()).map(move |(domino, fall)| (pusher, step, domino, fall))
    });
    let turn = |&(pusher, (down, right), domino, fall): &(char, (i32, i32), char, char)| {
        Some((turned(pusher), (right, -down), turned(domino), turned(fall)))
    };
    entries.filter(|entry| entry.3 != '.').flat_map(|entry| std::iter::successors(Some(entry), turn).take(4)).collect()
}

/// Looks at every cell in every tick. Gives the result, the number of locks and the last tick.
fn model(start: &[Vec<char>]) -> (String, usize, Option<usize>) {
    let (table, mut grid, mut ticks) = (push_table(), start.to_vec(), None);
    while grid.iter().flatten().any(|cell| LETTERS.contains(cell)) {
        ticks = Some(ticks.map_or(0, |ticks| ticks + 1));
        let get = |row: i32, column: i32| grid.get(row as usize).and_then(|cells| cells.get(column as usize)).copied();
        let next = |row: i32, column: i32, cell: char| {
            let pushes = table.iter().filter(|&&(pusher, (down, right), domino, _)| {
                domino == cell && get(row - down, column - right) == Some(pusher)
            });
            match pushes.map(|entry| entry.3).collect::<Vec<_>>()[..] {
                _ if LETTERS.contains(&cell) => '#',
                [] => cell,
                ref falls => {
                    if falls.iter().all(|&fall| fall == falls[0]) {
                        falls[0]
                    } else {
                        'L'
                    }
                }
            }
        };
        grid = (0..)
            .zip(&grid)
            .map(|(row, cells)| (0..).zip(cells).map(|(column, &cell)| next(row, column, cell)).collect())
            .collect();
    }
    let result = written(&grid)
        .chars()
        .zip(written(start).chars())
        .map(|(now, was)| if now == 'L' { was } else { now })
        .collect();
    (result, written(&grid).matches('L').count(), ticks)
}

#[test]
fn the_worked_examples_fall_as_published() {
    for name in ["and-gate", "bend", "dense", "race"] {
        let ran = topple(&format!("run tests/data/grids/{name}.dom"), "");
        assert_eq!((ran.code, ran.out), (0, read(&format!("tests/data/grids/{name}.fallen"))));
    }
    for (name, line, column, tick) in [("race", 7, 17, "tick 22"), ("and-gate", 5, 8, "tick 7")] {
        let lock = &checked(&format!("tests/data/grids/{name}.dom"), "")["diagnostics"][0];
        assert_eq!((&lock["line"], &lock["column"]), (&json!(line), &json!(column)));
        assert!(lock["message"].as_str().unwrap().contains(tick));
    }
}

#[test]
fn the_small_cases_of_the_format() {
    for (grid, result, found) in [
        ("D|A\n", "#|#\n", "1:2 conflict-lock"),
        ("D||A\n", "####\n", ""),
        ("  Z\nD\\A\n", "  #\n#\\#\n", "2:2 conflict-lock"),
        (" X\nD-A\n", " #\n###\n", ""),
        (" Z\n\\A\n", " #\n##\n", ""),
        ("   Z\n  \\\nD|A\n", "   #\n  #\n#|#\n", "3:2 conflict-lock"),
        ("; note\n@allow conflict-lock\n3 1\n\nD|A ; D|\n", "; note\n@allow conflict-lock\n3 1\n\n#|# ; D|\n", ""),
    ] {
        let doc = Doc::new("domino", grid);
        assert_eq!((&*doc.run(), &*doc.found()), (result, found));
    }
}

#[test]
fn the_engine_equals_a_plain_model() {
    assert_eq!(push_table().len(), 40);
    assert!(push_table().iter().all(|entry| STEPS.contains(&entry.1)));
    for_all(2000, grids(CELLS), |grid| {
        let (doc, (result, locked, ticks)) = (Doc::new("domino", &written(&grid)), model(&grid));
        assert_eq!((doc.run(), doc.get("locked"), doc.get("ticks")), (result, json!(locked), json!(ticks)));
    });
}

#[test]
fn an_outcome_that_is_adapted_to_an_edit_equals_a_fresh_one() {
    let edits = proptest::collection::vec((0..70usize, 0..3usize, r"[|/\\ D;é\r\n-]{0,2}|[|/\\ -]|word"), 1..8);
    for_all(1500, (grids(r"||||---////\\\\  DCA"), edits, "|@inputs 1|@expect all|Title"), |(grid, edits, setting)| {
        let (mut source, analyze) =
            (format!("{setting}\n{}", written(&grid)), topple::languages::by_id("domino").unwrap().analyze);
        let mut analysis = Doc::new("domino", &source).analysis;
        for (at, length, typed) in edits {
            let span = source.floor_char_boundary(at)..source.floor_char_boundary(at + length);
            let unchanged = Unchanged { head: span.start, tail: source.len() - span.end };
            source.replace_range(span, &typed);
            let (fresh, earlier) = (Doc::new("domino", &source), Some((analysis, unchanged)));
            analysis = analyze(Input { text: fresh.text.clone(), options: Options::default(), earlier });
            let [adapted, fresh] = [&analysis, &fresh.analysis].map(|it| {
                let hovers = source.char_indices().filter_map(|(at, _)| it.hover(at)).map(|hover| hover.paragraphs);
                (it.summary().values, format!("{:?}", it.diagnostics().collect::<Vec<_>>()), hovers.collect::<Vec<_>>())
            });
            assert_eq!(adapted, fresh);
        }
    });
}

#[test]
fn turning_or_mirroring_a_grid_does_the_same_to_its_result() {
    let cell = |grid: &[Vec<char>], row: usize, column: usize| {
        grid.get(row).and_then(|cells| cells.get(column)).copied().unwrap_or(' ')
    };
    let square = |make: &dyn Fn(usize, usize) -> char| {
        (0..10).map(|row| (0..10).map(|column| make(row, column)).collect()).collect::<Vec<_>>()
    };
    let result = |grid: &[Vec<char>]| {
        Doc::new("domino", &written(grid)).run().lines().map(|line| line.chars().collect()).collect::<Vec<_>>()
    };
    for_all(500, grids(CELLS), |grid| {
        let turn = |grid: &[Vec<char>]| square(&|row, column| turned(cell(grid, 9 - column, row)));
        let mirror = |grid: &[Vec<char>]| square(&|row, column| mirrored(cell(grid, row, 9 - column)));
        assert_eq!(result(&turn(&grid)), turn(&result(&grid)));
        assert_eq!(result(&mirror(&grid)), mirror(&result(&grid)));
    });
}

#[test]
fn every_row_of_a_table_equals_a_single_run() {
    let row = proptest::collection::vec(proptest::sample::select(r"|||--//\\ ".chars().collect::<Vec<_>>()), 6);
    let races = std::cell::Cell::new(0);
    for_all(150, (proptest::collection::vec(row, 1..9), any::<bool>()), |(rows, has_power)| {
        let wired = rows.iter().map(|row| format!("|{}|\n", String::from_iter(row)));
        let grid: String = has_power.then(|| "////////\n".to_string()).into_iter().chain(wired).collect();
        let circuit = Doc::with("domino", &grid, Options { circuit: true, ..Options::default() });
        let table = circuit.analysis.table().unwrap();
        assert_eq!(table.rows(), 1 << rows.len());
        for row in 0..table.rows() {
            let run = Doc::with(
                "domino",
                &grid,
                Options { settings: vec![("inputs", table.inputs(row))], ..Options::default() },
            );
            let outputs: String = run
                .run()
                .lines()
                .skip(has_power.into())
                .map(|line| if line.ends_with('#') { '1' } else { '0' })
                .collect();
            assert_eq!(table.row(row), outputs);
            races.set(races.get() + run.get("locked").as_u64().unwrap());
        }
    });
    assert!(races.get() > 100, "the grids are too tame");
}

#[test]
fn each_fault_is_named_at_its_place() {
    for (grid, found) in [
        ("D|\t|\n", "1:3 invalid-character"),
        ("D|##|\n", "1:3 invalid-character"),
        ("D||hello||\n", "1:4 invalid-character"),
        ("D|\u{200b}|\n", "1:3 invalid-character"),
        ("d|\u{a0}|\n", "1:1 nonstandard-character, 1:3 nonstandard-character"),
        ("Dead end\n```\nD||\n```\n", "1:1 stray-text, 2:1 stray-text, 4:1 stray-text"),
        ("D|\nOops\nD|\n", "2:1 invalid-character"),
        ("2 1\nD||\n", "1:1 size-mismatch"),
        ("9 9\nD||\n", ""),
        (" ||\n", "1:2 no-push"),
        ("@expect all\nD| || \n\n   --\n", "2:4 left-standing, 4:4 left-standing"),
        ("@table 0,0\n|||\n", "1:10 table-mismatch"),
        ("@table 0,1,1\n|||\n", "1:1 invalid-setting"),
        ("@table 0,1\n---\n", "1:1 invalid-setting"),
        ("@inputs 2\n|||\n", "1:1 invalid-setting"),
        ("@allow left-standing\nD|\n", "1:8 invalid-setting"),
        (&format!("@table 0,1\n{}", "||\n".repeat(21)), "1:1 too-large"),
        ("", ""),
    ] {
        assert_eq!(Doc::new("domino", grid).found(), found, "{grid:?}");
    }
}

#[test]
fn the_preview_goes_on_around_a_bad_character() {
    assert_eq!(Doc::new("domino", "😀D|é|\n  word X\nD|     -\n").run(), "😀##é|\n  word #\n##     #\n");
}
