//! Formulas against a plain evaluator, and proofs against whole tables.

use crate::domino::formula::recipe;
use crate::domino::model::netlist::{Netlist, Wire};
use crate::domino::model::proof::{self, Proof};
use crate::domino::model::{Board, Circuit};
use crate::testing::for_all;
use crate::testing::reference::table_plainly;
use fastrand::Rng;

type Function = Box<dyn Fn(i128, i128) -> i128>;

/// From the loosest to the tightest.
const LEVELS: [&[&str]; 8] = [
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*"],
];

fn apply(operator: &str, left: i128, right: i128) -> i128 {
    match operator {
        "|" => left | right,
        "^" => left ^ right,
        "&" => left & right,
        "==" => (left == right).into(),
        "!=" => (left != right).into(),
        "<" => (left < right).into(),
        "<=" => (left <= right).into(),
        ">" => (left > right).into(),
        ">=" => (left >= right).into(),
        "<<" => left << right,
        ">>" => left >> right,
        "+" => left + right,
        "-" => left - right,
        _ => left * right,
    }
}

/// An expression in `a` and `b` that binds at least as tightly as this level, with no brackets that it can do without.
fn expression(depth: u32, level: usize, rng: &mut Rng) -> (String, Function) {
    let inner = |level: usize, rng: &mut Rng| expression(depth - 1, level, rng);
    let (own_level, text, function): (usize, String, Function) = match if depth == 0 {
        rng.u8(..4)
    } else {
        rng.u8(..16)
    } {
        0 => (10, "a".into(), Box::new(|a, _| a)),
        1 => (10, "b[2:0]".into(), Box::new(|_, b| b)),
        2 => (10, "a[2:1]".into(), Box::new(|a, _| a >> 1)),
        3 => {
            let value = rng.i128(0..20);
            (
                10,
                [
                    format!("{value}"),
                    format!("{value:#x}"),
                    format!("{value:#b}"),
                ][rng.usize(..3)]
                .clone(),
                Box::new(move |_, _| value),
            )
        }
        4 | 5 => {
            let (text, x) = inner(9, rng);
            let operator = rng.usize(..3);
            (
                9,
                format!("{}{text}", ["!", "~", "-"][operator]),
                Box::new(move |a, b| [(x(a, b) == 0).into(), !x(a, b), -x(a, b)][operator]),
            )
        }
        6 => {
            let [(when, x), (then, y), (otherwise, z)] = [1, 0, 0].map(|level| inner(level, rng));
            (
                0,
                format!("{when} ? {then} : {otherwise}"),
                Box::new(move |a, b| if x(a, b) != 0 { y(a, b) } else { z(a, b) }),
            )
        }
        7 => {
            let [(high, x), (low, y)] = [0, 0].map(|level| inner(level, rng));
            (
                10,
                format!("{{({high})[4:2], ({low})[1], 0b01}}"),
                Box::new(move |a, b| (x(a, b) >> 2 & 7) << 3 | (y(a, b) >> 1 & 1) << 2 | 1),
            )
        }
        _ => {
            let own = rng.usize(1..=LEVELS.len());
            let operator = *rng.choice(LEVELS[own - 1]).unwrap();
            let (left, x) = inner(own, rng);
            let (right, y): (String, Function) = match (operator, inner(own + 1, rng)) {
                ("<<" | ">>", (count, y)) => {
                    (format!("({count})[1:0]"), Box::new(move |a, b| y(a, b) & 3))
                }
                (_, right) => right,
            };
            (
                own,
                format!("{left} {operator} {right}"),
                Box::new(move |a, b| apply(operator, x(a, b), y(a, b))),
            )
        }
    };
    (
        if own_level < level {
            format!("({text})")
        } else {
            text
        },
        function,
    )
}

#[test]
fn random_expressions_agree_with_a_plain_evaluator() {
    for_all(400, 0..u64::MAX, |seed| {
        let (text, function) = expression(4, 0, &mut Rng::with_seed(seed));
        let recipe =
            recipe::parse(&format!("let all = a[2:0] + b[2:0]; y[39:0] = {text}")).unwrap();
        let table = recipe.specification.netlist.table();
        for row in 0..64 {
            let value = table
                .outputs_of(row)
                .fold(0, |value, bit| 2 * value + i128::from(bit));
            assert_eq!(
                value,
                function(row as i128 / 8, row as i128 % 8) & ((1 << 40) - 1),
                "{text} in row {row}"
            );
        }
    });
}

/// A dense jumble between four inputs and some outputs, in which many pushes meet.
fn random_circuit(rng: &mut Rng) -> Vec<String> {
    let row = |row: usize| {
        let cells: String = (0..5)
            .map(|_| {
                rng.choice(r"||//\\-- ".chars().collect::<Vec<_>>())
                    .unwrap()
            })
            .collect();
        if row.is_multiple_of(2) {
            format!("|{cells} ")
        } else {
            format!(" {cells}|")
        }
    };
    ["/".repeat(7)].into_iter().chain((0..8).map(row)).collect()
}

/// The netlist of a table as `@table` has it, as a sum of its rows.
fn netlist_of(table: &[Vec<bool>]) -> Netlist {
    let mut netlist = Netlist::new(4, table[0].len());
    for (row, bits) in table.iter().enumerate() {
        let is_row = (0..4).fold(Wire::TRUE, |all, input| {
            let wire = netlist.input(input);
            netlist.and(
                all,
                if row >> (3 - input) & 1 == 1 {
                    wire
                } else {
                    !wire
                },
            )
        });
        for (output, &bit) in bits.iter().enumerate() {
            let so_far = netlist.outputs[output].unwrap_or(Wire::FALSE);
            netlist.outputs[output] = Some(if bit {
                netlist.or(so_far, is_row)
            } else {
                so_far
            });
        }
    }
    netlist
}

#[test]
fn both_kinds_of_proof_agree_with_the_whole_table_of_a_plain_model() {
    let with_locks = std::cell::Cell::new(0);
    for_all(800, 0..u64::MAX, |seed| {
        let rng = &mut Rng::with_seed(seed);
        let rows = random_circuit(rng);
        let board = Board::from_rows(&rows).unwrap();
        let circuit = Circuit::find(&board, board.bounds().unwrap());
        let mut table: Vec<Vec<bool>> = table_plainly(&rows)
            .split(',')
            .map(|row| row.chars().map(|bit| bit == '1').collect())
            .collect();
        let both = |netlist: &Netlist| {
            [
                proof::prove(&board, &circuit, netlist, &|| false),
                proof::by_diagrams(&board, &circuit, netlist, 1 << 20),
            ]
        };
        assert_eq!(
            both(&netlist_of(&table)),
            [Some(Proof::Holds), Some(Proof::Holds)],
            "{board}"
        );
        let row = rng.usize(..16);
        table[row][rng.usize(..4)] ^= true;
        let inputs: Vec<bool> = (0..4).map(|input| row >> (3 - input) & 1 == 1).collect();
        with_locks.set(
            with_locks.get()
                + usize::from(!circuit.simulate(&board, inputs.clone()).locks().is_empty()),
        );
        assert_eq!(
            both(&netlist_of(&table)),
            [
                Some(Proof::Fails(inputs.clone())),
                Some(Proof::Fails(inputs))
            ],
            "{board}"
        );
        assert_eq!(
            proof::by_diagrams(&board, &circuit, &netlist_of(&table), 8),
            None
        );
    });
    assert!(with_locks.get() > 50, "{with_locks:?}");
}

#[test]
fn a_sum_of_bits_stays_narrow_and_three_operands_are_interleaved() {
    let bits: Vec<String> = (0..11).map(|bit| format!("x[{bit}]")).collect();
    let shifted = recipe::parse(&format!("y[11:0] = 1 << {}", bits.join(" + "))).unwrap();
    let last_row = shifted
        .specification
        .netlist
        .table()
        .outputs_of(2047)
        .collect::<Vec<_>>();
    assert!(last_row[0] && !last_row[1..].contains(&true));

    let sum = recipe::parse("s[2:0] = a[2:0] + b[2:0] + c[2:0]")
        .unwrap()
        .specification;
    let bit_of = |input| sum.inputs.word_of(input).2;
    assert!(
        sum.netlist
            .inputs_by_first_use()
            .into_iter()
            .map(bit_of)
            .is_sorted()
    );
}
