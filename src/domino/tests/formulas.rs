//! Formulas against a plain evaluator, and proofs against whole tables.

use crate::domino::formula::recipe;
use crate::domino::model::claims::Claims;
use crate::domino::model::netlist::{Netlist, Wire};
use crate::domino::model::proof::{Counterexample, Proof, Prover, Subject};
use crate::domino::model::{Board, Circuit};
use crate::testing::for_all;
use crate::testing::reference::table_plainly;
use fastrand::Rng;

/// An expression in `a` and `b`, with what the manual says of it.
struct Expression {
    text: String,
    /// How tightly it binds: 0 for `?:`, then the `LEVELS` from 1, 9 for a sign and 10 for an operand.
    level: usize,
    value: Box<dyn Fn(i128, i128) -> i128>,
    width: Option<u32>,
    /// It is made by `~`, with no arithmetic since.
    is_inverted: bool,
}

/// From the loosest to the tightest.
const LEVELS: [&[&str]; 8] = [
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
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
        "/" => left / right,
        "%" => left % right,
        _ => left * right,
    }
}

impl Expression {
    fn new(
        text: String,
        level: usize,
        width: Option<u32>,
        value: impl Fn(i128, i128) -> i128 + 'static,
    ) -> Self {
        Self {
            text,
            level,
            value: Box::new(value),
            width,
            is_inverted: false,
        }
    }

    /// Its text as an operand of this level, with no brackets that it can do without.
    fn at(&self, level: usize) -> String {
        if self.level < level {
            format!("({})", self.text)
        } else {
            self.text.clone()
        }
    }

    fn has_name(&self) -> bool {
        self.text.contains('a') || self.text.contains("b[")
    }

    fn low_bits(self, bits: u32) -> Self {
        let text = format!("({})[{}:0]", self.text, bits - 1);
        Self::new(text, 10, Some(bits), move |a, b| {
            (self.value)(a, b) & ((1 << bits) - 1)
        })
    }

    /// As it is meant where all its bits count. Where that would be refused, a slice says it.
    fn meant(self) -> Self {
        match self.width {
            _ if !self.is_inverted => self,
            // One bit may be a constant, and `~` of that is refused.
            Some(bits)
                if !self.text.contains(['!', '=', '<', '>'])
                    && !self
                        .text
                        .split([' ', '~', '(', ')'])
                        .any(|word| word == "0" || word == "1") =>
            {
                Self::new(self.text.clone(), self.level, self.width, move |a, b| {
                    (self.value)(a, b) & ((1 << bits) - 1)
                })
            }
            _ => self.low_bits(5),
        }
    }
}

fn leaf(rng: &mut Rng) -> Expression {
    let number = rng.i128(0..10);
    let constant = |text: String, width| Expression::new(text, 10, width, move |_, _| number);
    match rng.u8(..7) {
        0..=1 => Expression::new("a".into(), 10, Some(3), |a, _| a),
        2 => Expression::new("b[2:0]".into(), 10, Some(3), |_, b| b),
        3 => Expression::new("a[2:1]".into(), 10, Some(2), |a, _| a >> 1),
        4 => constant(format!("{number}"), (number < 2).then_some(1)),
        5 => constant(format!("{number:#x}"), Some(4)),
        _ => constant(format!("{number:#06b}"), Some(4)),
    }
}

fn expression(depth: u32, rng: &mut Rng) -> Expression {
    if depth == 0 {
        return leaf(rng);
    }
    let [x, y, z] = [(); 3].map(|()| expression(depth - 1, rng));
    match rng.u8(..18) {
        0..=2 => leaf(rng),
        3 => {
            let x = x.meant();
            Expression::new(format!("!{}", x.at(9)), 9, Some(1), move |a, b| {
                ((x.value)(a, b) == 0).into()
            })
        }
        4 => Expression::new(format!("-{}", x.at(9)), 9, None, move |a, b| {
            -(x.value)(a, b)
        }),
        5..=7 => Expression {
            is_inverted: true,
            ..Expression::new(format!("~{}", x.at(9)), 9, x.width, move |a, b| {
                !(x.value)(a, b)
            })
        },
        8 => {
            let x = x.meant();
            let text = format!("{} ? {} : {}", x.at(1), y.text, z.text);
            let width = y.width.zip(z.width).map(|(one, other)| one.max(other));
            let is_inverted = y.is_inverted || z.is_inverted;
            let value = move |a, b| {
                if (x.value)(a, b) != 0 {
                    (y.value)(a, b)
                } else {
                    (z.value)(a, b)
                }
            };
            Expression {
                is_inverted,
                ..Expression::new(text, 0, width, value)
            }
        }
        9 => {
            let text = format!("{{({})[4:2], ({})[1], 0b01}}", x.text, y.text);
            Expression::new(text, 10, Some(6), move |a, b| {
                ((x.value)(a, b) >> 2 & 7) << 3 | ((y.value)(a, b) >> 1 & 1) << 2 | 1
            })
        }
        _ => binary(x, y, rng),
    }
}

fn binary(left: Expression, right: Expression, rng: &mut Rng) -> Expression {
    let level = rng.usize(1..=LEVELS.len());
    let operator = *rng.choice(LEVELS[level - 1]).unwrap();
    let is_bitwise = level <= 3;
    let is_comparison = |level| level == 4 || level == 5;
    let divisor = rng.i128(1..12);
    let (left, right) = match operator {
        "<<" => (left, right.low_bits(2)),
        ">>" => (left.meant(), right.low_bits(2)),
        "/" | "%" => (
            left.low_bits(6),
            Expression::new(divisor.to_string(), 10, None, move |_, _| divisor),
        ),
        _ if is_comparison(level) && !left.has_name() && !right.has_name() => return left,
        _ if is_comparison(level) => (left.meant(), right.meant()),
        _ => (left, right),
    };
    let written = |operand: &Expression, other: &Expression, own_level| {
        let is_trap = is_comparison(operand.level)
            && !(is_bitwise && other.width == Some(1) && !other.is_inverted);
        operand.at(if is_trap { 10 } else { own_level })
    };
    let text = format!(
        "{} {operator} {}",
        written(&left, &right, level),
        written(&right, &left, level + 1)
    );
    let width = match left.width.zip(right.width) {
        _ if is_comparison(level) => Some(1),
        Some((one, other)) if is_bitwise => Some(one.max(other)),
        _ => None,
    };
    let is_inverted = (is_bitwise || operator == "<<") && (left.is_inverted || right.is_inverted);
    let value = move |a, b| apply(operator, (left.value)(a, b), (right.value)(a, b));
    Expression {
        is_inverted,
        ..Expression::new(text, level, width, value)
    }
}

#[test]
fn random_expressions_agree_with_a_plain_evaluator() {
    for_all(800, 0..u64::MAX, |seed| {
        let Expression {
            text,
            value: function,
            ..
        } = expression(4, &mut Rng::with_seed(seed));
        let recipe =
            recipe::parse(&format!("let all = a[2:0] + b[2:0]; y[39:0] = {text}")).unwrap();
        let table = recipe.specification.netlist().table();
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
        let claims_of = |table: &[Vec<bool>]| Claims {
            wanted: netlist_of(table),
            formulas: (0..4).map(|output| vec![output]).collect(),
            ..Claims::none(4, 4)
        };
        let prove = |table: &[Vec<bool>], most_nodes| {
            let prover = Prover {
                subject: Subject::dominoes(&board, &circuit),
                claims: &claims_of(table),
                is_cancelled: &|| false,
            };
            [prover.prove(), prover.by_diagrams(most_nodes)]
        };
        assert_eq!(
            prove(&table, 1 << 20),
            [Some(Proof::Holds), Some(Proof::Holds)],
            "{board}"
        );
        let row = rng.usize(..16);
        let outputs = table[row].clone();
        let wrong = rng.usize(..4);
        table[row][wrong] ^= true;
        let inputs: Vec<bool> = (0..4).map(|input| row >> (3 - input) & 1 == 1).collect();
        with_locks.set(
            with_locks.get()
                + usize::from(!circuit.simulate(&board, inputs.clone()).locks().is_empty()),
        );
        let mut runs = vec![None; 4];
        runs[wrong] = Some(Counterexample { inputs, outputs });
        assert_eq!(
            prove(&table, 1 << 20),
            [Some(Proof::Fails(runs.clone())), Some(Proof::Fails(runs))],
            "{board}"
        );
        assert_eq!(prove(&table, 8)[1], None);
    });
    assert!(with_locks.get() > 50, "{with_locks:?}");
}

#[test]
fn a_sum_of_bits_stays_narrow_and_three_operands_are_interleaved() {
    let bits: Vec<String> = (0..11).map(|bit| format!("x[{bit}]")).collect();
    let shifted = recipe::parse(&format!("y[11:0] = 1 << {}", bits.join(" + "))).unwrap();
    let last_row = shifted
        .specification
        .netlist()
        .table()
        .outputs_of(2047)
        .collect::<Vec<_>>();
    assert!(last_row[0] && !last_row[1..].contains(&true));

    let sum = recipe::parse("s[2:0] = a[2:0] + b[2:0] + c[2:0]")
        .unwrap()
        .specification;
    let bit_of = |input| sum.inputs.word_of(input).2;
    assert!(
        sum.netlist()
            .inputs_by_first_use()
            .into_iter()
            .map(bit_of)
            .is_sorted()
    );
}
