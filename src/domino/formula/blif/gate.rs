//! The formula of one net: its instructions, and the same as text for the file that is built.

use super::model::Cover;
use crate::domino::formula::expression::Instruction;
use crate::domino::formula::names::Reference;
use crate::domino::model::word::{Binary, Unary};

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
        match products.reduce(Self::or) {
            None => Self::constant(0),
            Some(sum) if cover.is_inverted => sum.bracketed().not(),
            Some(sum) => sum,
        }
    }

    pub fn has_operator(&self) -> bool {
        self.instructions
            .iter()
            .any(|instruction| matches!(instruction, Instruction::Binary(_)))
    }

    pub fn name(name: &Reference) -> Self {
        Self {
            instructions: vec![Instruction::Name(name.clone())],
            text: name.to_string(),
        }
    }

    /// Any function of two inputs is one gate at most.
    fn of_two(cover: &Cover, a: Self, b: Self) -> Self {
        let values = ["00", "01", "10", "11"].map(|row| u8::from(cover.value(row)));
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
