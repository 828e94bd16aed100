//! The formula of one net: its instructions, and the same as text for the file that is built.

use super::model::Cover;
use crate::domino::formula::expression::Instruction;
use crate::domino::formula::names::Reference;
use crate::domino::model::word::{Binary, Unary};
use itertools::Itertools;

/// A cover of more inputs has too large a table to be taken apart.
const MOST_INPUTS_DECOMPOSED: usize = 10;

#[derive(Clone)]
pub struct Gate {
    pub instructions: Vec<Instruction>,
    pub text: String,
}

impl Gate {
    /// Makes the formula of a cover, whose inputs have these names.
    pub fn of(cover: &Cover, inputs: &[Reference]) -> Self {
        let inputs: Vec<Self> = inputs.iter().map(Self::name).collect();
        if let [one, other] = &inputs[..] {
            return Self::of_two(cover, one.clone(), other.clone());
        }
        let products = cover.cubes.iter().map(|cube| Self::product(cube, &inputs));
        let as_written = match products.reduce(Self::or) {
            None => Self::constant(0),
            Some(sum) if cover.is_inverted => sum.bracketed().not(),
            Some(sum) => sum,
        };
        if inputs.len() > MOST_INPUTS_DECOMPOSED {
            return as_written;
        }
        // A lookup table is written as one cube for each row that is 1, which hides that it is a parity or a choice.
        let rows = (0..1usize << inputs.len()).map(|row| cover.value(row));
        let decomposed = Self::of_table(&rows.collect_vec(), &inputs);
        std::cmp::min_by_key(as_written, decomposed, Self::gate_count)
    }

    /// Takes one input out of a truth table at a time. The first input is the highest bit of a row's number.
    fn of_table(table: &[bool], inputs: &[Self]) -> Self {
        if table.iter().all_equal() {
            return Self::constant(table[0].into());
        }
        let splits = (0..inputs.len()).map(|input| Split::of(table, inputs.len(), input));
        let split = splits
            .min_by_key(Split::cost)
            .expect("a table that is not constant has an input");
        let mut others = inputs.to_vec();
        let input = others.remove(split.input);
        let half = |table: &[bool]| Self::of_table(table, &others).into_operand();
        match (split.constant_when_off(), split.constant_when_on()) {
            _ if split.off == split.on => Self::of_table(&split.off, &others),
            (Some(false), Some(_)) => input,
            (Some(true), Some(_)) => input.not(),
            (Some(false), None) => input.and(half(&split.on)),
            (Some(true), None) => input.not().or(half(&split.on)),
            (None, Some(false)) => input.not().and(half(&split.off)),
            (None, Some(true)) => input.or(half(&split.off)),
            (None, None) if split.is_parity() => input.binary("^", Binary::Xor, half(&split.off)),
            (None, None) => input
                .clone()
                .and(half(&split.on))
                .or(input.not().and(half(&split.off))),
        }
    }

    fn gate_count(&self) -> usize {
        self.instructions
            .iter()
            .filter(|instruction| matches!(instruction, Instruction::Binary(_)))
            .count()
    }

    fn into_operand(self) -> Self {
        if self.has_operator() {
            self.bracketed()
        } else {
            self
        }
    }

    pub fn has_operator(&self) -> bool {
        self.gate_count() > 0
    }

    pub fn name(name: &Reference) -> Self {
        Self {
            instructions: vec![Instruction::Name(name.clone())],
            text: name.to_string(),
        }
    }

    /// Any function of two inputs is one gate at most.
    fn of_two(cover: &Cover, a: Self, b: Self) -> Self {
        let values = [0b00, 0b01, 0b10, 0b11].map(|row| u8::from(cover.value(row)));
        match values {
            [0, 0, 0, 0] => Self::constant(0),
            [0, 0, 0, 1] => a.and(b),
            [0, 0, 1, 0] => a.and(b.not()),
            [0, 0, 1, 1] => a,
            [0, 1, 0, 0] => a.not().and(b),
            [0, 1, 0, 1] => b,
            [0, 1, 1, 0] => a.binary("^", Binary::Xor, b),
            [0, 1, 1, 1] => a.or(b),
            [1, 0, 0, 0] => a.not().and(b.not()),
            [1, 0, 0, 1] => a.binary("==", Binary::Equal, b),
            [1, 0, 1, 0] => b.not(),
            [1, 0, 1, 1] => a.or(b.not()),
            [1, 1, 0, 0] => a.not(),
            [1, 1, 0, 1] => a.not().or(b),
            [1, 1, 1, 0] => a.not().or(b.not()),
            _ => Self::constant(1),
        }
    }

    fn product(cube: &str, inputs: &[Self]) -> Self {
        let literals = cube
            .chars()
            .zip(inputs)
            .filter_map(|(wanted, input)| match wanted {
                '0' => Some(input.clone().not()),
                '1' => Some(input.clone()),
                _ => None,
            });
        literals.reduce(Self::and).unwrap_or(Self::constant(1))
    }

    fn constant(bit: u8) -> Self {
        Self {
            instructions: vec![Instruction::Number {
                value: bit.into(),
                width: Some(1),
            }],
            text: bit.to_string(),
        }
    }

    fn bracketed(self) -> Self {
        Self {
            text: format!("({})", self.text),
            ..self
        }
    }

    fn not(mut self) -> Self {
        self.instructions.push(Instruction::Unary(Unary::Not));
        self.text.insert(0, '!');
        self
    }

    fn and(self, other: Self) -> Self {
        self.binary("&", Binary::And, other)
    }

    fn or(self, other: Self) -> Self {
        self.binary("|", Binary::Or, other)
    }

    /// No brackets are added, so the operands must bind more tightly than the operator.
    fn binary(mut self, symbol: &str, operator: Binary, other: Self) -> Self {
        self.instructions.extend(other.instructions);
        self.instructions.push(Instruction::Binary(operator));
        self.text += &format!(" {symbol} {}", other.text);
        self
    }
}

/// The two halves of a truth table, in which one input is off and on.
struct Split {
    input: usize,
    off: Vec<bool>,
    on: Vec<bool>,
}

impl Split {
    fn of(table: &[bool], inputs: usize, input: usize) -> Self {
        let weight = 1 << (inputs - 1 - input);
        let half = |wanted: usize| {
            (0..table.len())
                .filter(|row| row & weight == wanted)
                .map(|row| table[row])
                .collect()
        };
        Self {
            input,
            off: half(0),
            on: half(weight),
        }
    }

    fn constant_when_off(&self) -> Option<bool> {
        self.off.iter().copied().all_equal_value().ok()
    }

    fn constant_when_on(&self) -> Option<bool> {
        self.on.iter().copied().all_equal_value().ok()
    }

    fn is_parity(&self) -> bool {
        self.off.iter().zip(&self.on).all(|(off, on)| off != on)
    }

    /// How many inputs the halves that need a formula still depend on. A choice's own input leaves the fewest.
    fn cost(&self) -> usize {
        let support = |half: &[bool]| {
            let weights = (0..half.len().ilog2()).map(|place| 1usize << place);
            weights
                .filter(|weight| (0..half.len()).any(|row| half[row] != half[row ^ weight]))
                .count()
        };
        if self.off == self.on || self.is_parity() {
            0
        } else {
            support(&self.off) + support(&self.on)
        }
    }
}
