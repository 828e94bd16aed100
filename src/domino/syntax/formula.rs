//! Reads one formula, such as `sum[4:0] = a + b`, into steps for a stack.

use super::grammar::Parser;
use super::malformed::Malformed;
use super::mistake::first_mistake;
use super::names::{Bits, Reference, parse_bit, parse_number};
use crate::domino::model::word::{Binary, Unary};
use crate::report::words::number;
use crate::text::Span;
use num_bigint::BigUint;
use tree_sitter::Node;

const MOST_BRACKETS: usize = 100;
const MOST_BYTES: usize = 256 << 10;

#[derive(Clone)]
pub struct Formula {
    pub span: Span,
    /// What stands before the `=`.
    pub target: Option<Reference>,
    /// In postfix order, so that each step takes its operands from a stack and leaves its value there.
    pub steps: Vec<(Step, Span)>,
}

#[derive(Clone)]
pub enum Step {
    Name(Reference),
    /// A number in `0x` or `0b` has the width of its digits.
    Number {
        value: BigUint,
        width: Option<usize>,
    },
    Unary(Unary),
    Binary(Binary),
    Choice,
    Slice(Bits),
    /// Joins so many values.
    Join(usize),
    /// Calls a part with so many arguments.
    Call(Reference, usize),
}

struct Reader<'a> {
    text: &'a str,
    /// The offsets at which the formula starts: in its tree, and in the whole text.
    in_tree: usize,
    start: usize,
}

/// Reads a formula that starts at the offset `start` of a longer text.
pub fn parse(text: &str, start: usize, parser: &mut Parser) -> Result<Formula, Malformed> {
    check_size(text, start)?;
    let (tree, in_tree) = parser.formula_tree(text);
    let reader = Reader {
        text,
        in_tree,
        start,
    };
    let content = tree
        .root_node()
        .named_child(0)
        .and_then(|setting| setting.named_child(1));
    let Some(formula) = content.filter(|node| node.kind() == "formula") else {
        let tokens = content.map(children).unwrap_or_default();
        let tokens = tokens
            .into_iter()
            .map(|token| (token.kind(), reader.written(token), reader.span(token)));
        return Err(first_mistake(tokens.collect(), start + text.len()));
    };
    let sides = operands(formula);
    let target = (sides.len() == 2)
        .then(|| reader.target(sides[0]))
        .transpose()?;
    Ok(Formula {
        span: reader.span(formula),
        target,
        steps: reader.steps(sides[sides.len() - 1])?,
    })
}

impl Formula {
    /// The names whose values it reads.
    pub fn reads(&self) -> impl Iterator<Item = &Reference> {
        self.steps.iter().filter_map(|(step, _)| {
            if let Step::Name(name) = step {
                Some(name)
            } else {
                None
            }
        })
    }

    /// The names of the parts that it calls.
    pub fn calls(&self) -> impl Iterator<Item = &Reference> {
        self.steps.iter().filter_map(|(step, _)| {
            if let Step::Call(name, _) = step {
                Some(name)
            } else {
                None
            }
        })
    }
}

fn check_size(text: &str, start: usize) -> Result<(), Malformed> {
    if text.len() > MOST_BYTES {
        let message = format!(
            "a formula can have at most {} bytes; split it with `@let`",
            number(MOST_BYTES)
        );
        return Err(Malformed::too_large(start..start, message));
    }
    let mut open = 0usize;
    for (at, bracket) in text.match_indices(['(', '{', ')', '}']) {
        open = if "({".contains(bracket) {
            open + 1
        } else {
            open.saturating_sub(1)
        };
        if open > MOST_BRACKETS {
            let message = format!("at most {MOST_BRACKETS} brackets can be open at once");
            return Err(Malformed::too_large(start + at..start + at + 1, message));
        }
    }
    Ok(())
}

fn children(node: Node) -> Vec<Node> {
    node.children(&mut node.walk()).collect()
}

fn operands(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).collect()
}

impl Reader<'_> {
    fn span(&self, node: Node) -> Span {
        node.start_byte() - self.in_tree + self.start..node.end_byte() - self.in_tree + self.start
    }

    fn written(&self, node: Node) -> &str {
        &self.text[node.start_byte() - self.in_tree..node.end_byte() - self.in_tree]
    }

    fn target(&self, node: Node) -> Result<Reference, Malformed> {
        match self.step(node)? {
            (Some(Step::Name(name)), _) => Ok(name),
            _ => Err(Malformed::new(
                self.span(node),
                "only a name, or some of its bits, can stand before `=`",
            )),
        }
    }

    /// A long sum is a deep tree, so this does not recurse. It visits the last operand first, and reverses all.
    fn steps(&self, root: Node) -> Result<Vec<(Step, Span)>, Malformed> {
        let mut steps = Vec::new();
        let mut open = vec![root];
        while let Some(node) = open.pop() {
            let (step, operands) = self.step(node)?;
            steps.extend(step.map(|step| (step, self.span(node))));
            open.extend(operands);
        }
        steps.reverse();
        Ok(steps)
    }

    /// What a node does, if anything, and the nodes that give its operands.
    fn step<'t>(&self, node: Node<'t>) -> Result<(Option<Step>, Vec<Node<'t>>), Malformed> {
        let mut operands = operands(node);
        let symbol = |index: usize| children(node)[index].kind();
        let step = match node.kind() {
            "identifier" => Step::Name(self.reference(node, None)),
            "number" => self.number(node)?,
            "unary" => Step::Unary(unary(symbol(0))),
            "binary" => Step::Binary(binary(symbol(1))),
            "choice" => Step::Choice,
            "join" => Step::Join(operands.len()),
            "call" => Step::Call(self.reference(operands.remove(0), None), operands.len()),
            "slice" => {
                let ends = operands.split_off(1);
                let bit = |end: Node| parse_bit(self.written(end), self.span(end));
                let bits = Bits {
                    first: bit(ends[0])?,
                    last: bit(ends[ends.len() - 1])?,
                };
                match operands.pop_if(|whole| whole.kind() == "identifier") {
                    Some(name) => Step::Name(self.reference(name, Some(bits))),
                    None => Step::Slice(bits),
                }
            }
            _ => return Ok((None, operands)),
        };
        Ok((Some(step), operands))
    }

    fn reference(&self, name: Node, bits: Option<Bits>) -> Reference {
        Reference {
            name: self.written(name).into(),
            span: self.span(name),
            bits,
        }
    }

    fn number(&self, node: Node) -> Result<Step, Malformed> {
        let written = self.written(node);
        let value = parse_number(written, self.span(node))?;
        let width = match written.replace('_', "").to_ascii_lowercase().as_bytes() {
            [b'0', b'x', digits @ ..] => Some(4 * digits.len()),
            [b'0', b'b', digits @ ..] => Some(digits.len()),
            b"0" | b"1" => Some(1),
            _ => None,
        };
        Ok(Step::Number { value, width })
    }
}

fn unary(symbol: &str) -> Unary {
    match symbol {
        "!" => Unary::Not,
        "~" => Unary::Invert,
        _ => Unary::Negate,
    }
}

fn binary(symbol: &str) -> Binary {
    match symbol {
        "*" => Binary::Multiply,
        "+" => Binary::Add,
        "-" => Binary::Subtract,
        "<<" => Binary::ShiftLeft,
        ">>" => Binary::ShiftRight,
        "<" => Binary::Less,
        "<=" => Binary::AtMost,
        ">" => Binary::Greater,
        ">=" => Binary::AtLeast,
        "==" => Binary::Equal,
        "!=" => Binary::Unequal,
        "&" => Binary::And,
        "^" => Binary::Xor,
        _ => Binary::Or,
    }
}
