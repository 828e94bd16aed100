//! A formula as a list of instructions for a stack.

use super::names::{Bits, Reference};
use crate::domino::model::word::{Binary, Unary};
use crate::text::{Edit, Span};
use num_bigint::BigUint;

#[derive(Clone)]
pub struct Formula {
    pub span: Span,
    /// The text within `span`.
    pub text: String,
    /// The name that stands before the `=`, if there is one.
    pub target: Option<Reference>,
    /// The instructions are in postfix order: `a + b * c` is `a b c * +`. Each has the span of its whole subexpression.
    pub instructions: Vec<(Instruction, Span)>,
}

/// An instruction takes its operands from a stack, and leaves its value there.
#[derive(Clone)]
pub enum Instruction {
    Name(Reference),
    /// A number in `0x` or `0b` has the width of its digits.
    Number {
        value: BigUint,
        width: Option<usize>,
    },
    Unary(Unary),
    Binary(Binary),
    /// `condition ? then : otherwise`.
    Choice,
    Slice(Bits),
    /// Joins so many values.
    Join(usize),
    /// Calls a part with so many arguments.
    Call(Reference, usize),
}

impl Formula {
    /// Gives the names whose values the formula reads.
    pub fn reads(&self) -> impl Iterator<Item = &Reference> {
        self.instructions
            .iter()
            .filter_map(|(instruction, _)| match instruction {
                Instruction::Name(name) => Some(name),
                _ => None,
            })
    }

    /// Gives the names of the parts that the formula calls.
    pub fn calls(&self) -> impl Iterator<Item = &Reference> {
        self.instructions
            .iter()
            .filter_map(|(instruction, _)| match instruction {
                Instruction::Call(name, _) => Some(name),
                _ => None,
            })
    }

    /// The text of some part of the formula.
    pub fn written(&self, span: &Span) -> &str {
        let part = span.start - self.span.start..span.end - self.span.start;
        self.text.get(part).unwrap_or_default()
    }

    /// Where the expression is, without any name before it.
    pub fn expression_span(&self) -> Span {
        let equals = self.text.find('=').filter(|_| self.target.is_some());
        let expression = self.text[equals.map_or(0, |at| at + 1)..].trim_start();
        self.span.end - expression.len()..self.span.end
    }
}

impl Instruction {
    pub fn operand_count(&self) -> usize {
        match self {
            Self::Name(_) | Self::Number { .. } => 0,
            Self::Unary(_) | Self::Slice(_) => 1,
            Self::Binary(_) => 2,
            Self::Choice => 3,
            Self::Join(count) | Self::Call(_, count) => *count,
        }
    }
}

/// The edits that put brackets around a span, with some text after them.
pub fn enclosed(span: &Span, after: &str) -> Vec<Edit> {
    vec![
        Edit::insert(span.start, "("),
        Edit::insert(span.end, format!("){after}")),
    ]
}
