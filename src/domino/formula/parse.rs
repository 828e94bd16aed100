//! Reads one formula, such as `sum[4:0] = a + b`, into instructions for a stack.

use super::expression::{Formula, Instruction};
use super::names::{Bits, Reference, parse_bit, parse_number};
use super::syntax_error::{Token, explain};
use crate::domino::model::word::{Binary, Unary};
use crate::report::Malformed;
use crate::report::words::number;
use crate::text::{LineParser, Span};
use tree_sitter::Node;

const MOST_BRACKETS: usize = 100;
const MOST_BYTES: usize = 256 << 10;

/// The grammar only has formulas within settings, so a formula is parsed behind this name.
const SETTING: &str = "@let ";

pub struct FormulaParser(LineParser<()>);

/// Turns the syntax tree of one formula into instructions.
struct TreeReader<'a> {
    text: &'a str,
    /// The offset at which the formula starts in the whole text.
    start: usize,
}

impl Default for FormulaParser {
    fn default() -> Self {
        Self(LineParser::new(crate::grammar!(tree_sitter_domino), |_| ()))
    }
}

impl FormulaParser {
    /// Reads a formula that starts at the offset `start` of a longer text.
    pub fn parse(&mut self, text: &str, start: usize) -> Result<Formula, Malformed> {
        check_size(text, start)?;
        let tree = self
            .0
            .tree(&format!("{SETTING}{}", with_plain_spaces(text)));
        let reader = TreeReader { text, start };
        let setting = tree.root_node().named_child(0);
        let value = setting.and_then(|setting| setting.named_child(1));
        let Some(formula) = value.filter(|node| node.kind() == "formula") else {
            let nodes = value.map(children).unwrap_or_default();
            let tokens = nodes.into_iter().map(|node| reader.token(node));
            return Err(explain(tokens, start + text.len()));
        };
        let (target, expression) = match operands(formula)[..] {
            [target, expression] => (Some(reader.target(target)?), expression),
            ref only => (None, only[0]),
        };
        Ok(Formula {
            span: reader.span(formula),
            text: reader.written(formula).into(),
            target,
            instructions: reader.instructions(expression)?,
        })
    }
}

/// The grammar knows one kind of space. Any other kind becomes as many bytes of that, so that offsets hold.
fn with_plain_spaces(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_whitespace() {
            plain += &" ".repeat(c.len_utf8());
        } else {
            plain.push(c);
        }
    }
    plain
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

impl TreeReader<'_> {
    /// Says where a node lies in the formula. The tree has a line end and the setting's name before that.
    fn span_in_formula(node: Node) -> Span {
        let before = 1 + SETTING.len();
        node.start_byte() - before..node.end_byte() - before
    }

    fn span(&self, node: Node) -> Span {
        let within = Self::span_in_formula(node);
        self.start + within.start..self.start + within.end
    }

    fn written(&self, node: Node) -> &str {
        &self.text[Self::span_in_formula(node)]
    }

    fn token<'a>(&'a self, node: Node<'a>) -> Token<'a> {
        Token {
            kind: node.kind(),
            written: self.written(node),
            span: self.span(node),
        }
    }

    fn target(&self, node: Node) -> Result<Reference, Malformed> {
        match self.instruction(node)? {
            (Some(Instruction::Name(name)), _) => Ok(name),
            _ => Err(Malformed::new(
                self.span(node),
                "only a name, or some of its bits, can stand before `=`",
            )),
        }
    }

    /// A long sum is a deep tree, so this function does not recurse. It lists each node before its operands,
    /// the last operand first, and the reverse of that list is postfix order.
    fn instructions(&self, root: Node) -> Result<Vec<(Instruction, Span)>, Malformed> {
        let mut instructions = Vec::new();
        let mut open = vec![root];
        while let Some(node) = open.pop() {
            let (instruction, operands) = self.instruction(node)?;
            instructions.extend(instruction.map(|instruction| (instruction, self.span(node))));
            open.extend(operands);
        }
        instructions.reverse();
        Ok(instructions)
    }

    /// Gives the instruction of a node, and the nodes of its operands. Brackets have no instruction.
    fn instruction<'t>(
        &self,
        node: Node<'t>,
    ) -> Result<(Option<Instruction>, Vec<Node<'t>>), Malformed> {
        let mut operands = operands(node);
        let symbol = |index: usize| children(node)[index].kind();
        let instruction = match node.kind() {
            "identifier" => Instruction::Name(self.reference(node, None)),
            "number" => self.number(node)?,
            "unary" => Instruction::Unary(unary(symbol(0))),
            "binary" => Instruction::Binary(binary(symbol(1))),
            "choice" => Instruction::Choice,
            "join" => Instruction::Join(operands.len()),
            "call" => Instruction::Call(self.reference(operands.remove(0), None), operands.len()),
            "slice" => {
                let ends = operands.split_off(1);
                let bit = |end: Node| parse_bit(self.written(end), self.span(end));
                let bits = Bits {
                    first: bit(ends[0])?,
                    last: bit(ends[ends.len() - 1])?,
                };
                match operands.pop_if(|whole| whole.kind() == "identifier") {
                    Some(name) => Instruction::Name(self.reference(name, Some(bits))),
                    None => Instruction::Slice(bits),
                }
            }
            _ => return Ok((None, operands)),
        };
        Ok((Some(instruction), operands))
    }

    fn reference(&self, name: Node, bits: Option<Bits>) -> Reference {
        Reference {
            name: self.written(name).into(),
            span: self.span(name),
            bits,
        }
    }

    fn number(&self, node: Node) -> Result<Instruction, Malformed> {
        let written = self.written(node);
        let value = parse_number(written, self.span(node))?;
        let width = match written.replace('_', "").to_ascii_lowercase().as_bytes() {
            [b'0', b'x', digits @ ..] => Some(4 * digits.len()),
            [b'0', b'b', digits @ ..] => Some(digits.len()),
            b"0" | b"1" => Some(1),
            _ => None,
        };
        Ok(Instruction::Number { value, width })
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
        "/" => Binary::Divide,
        "%" => Binary::Remainder,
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
