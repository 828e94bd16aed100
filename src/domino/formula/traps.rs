//! Refuses the formulas that do not mean what they look like, and offers what was probably meant.

use super::expression::{Formula, Instruction, enclosed};
use crate::domino::model::word::{Binary, Unary};
use crate::report::Malformed;
use crate::report::words::quote;
use crate::text::{Edit, Span};

/// What a formula is written for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Value,
    Assertion,
}

/// A formula as a tree. A node is the index of an instruction.
struct Tree<'a> {
    formula: &'a Formula,
    operands: Vec<Vec<usize>>,
    /// For each node, how many bits its value has, and whether it or any node below it is a name.
    widths: &'a [usize],
    has_name: Vec<bool>,
}

/// One of the two operands of a binary operator.
#[derive(Clone, Copy)]
struct Side {
    operator: usize,
    operand: usize,
    sibling: usize,
}

impl Side {
    /// The instructions are in postfix order, so the left operand has the lower index.
    fn is_left(self) -> bool {
        self.operand < self.sibling
    }
}

/// Finds the first trap in the order of the operators. `widths` has the bits of each instruction's value.
pub fn check(formula: &Formula, widths: &[usize], purpose: Purpose) -> Result<(), Malformed> {
    let may_have_trap = |(instruction, _): &(Instruction, Span)| {
        is_comparison(instruction) || is_sum(instruction) || is_product(instruction)
    };
    if !formula.instructions.iter().any(may_have_trap) {
        return Ok(());
    }
    let tree = Tree::of(formula, widths);
    for side in tree.bare_operands() {
        tree.check_operand(side, purpose)?;
    }
    for node in 0..widths.len() {
        tree.check_comparison(node)?;
    }
    match purpose {
        Purpose::Assertion => tree.check_choice(),
        Purpose::Value => Ok(()),
    }
}

fn is_sum(instruction: &Instruction) -> bool {
    matches!(instruction, Instruction::Binary(Binary::Add))
}

fn is_product(instruction: &Instruction) -> bool {
    matches!(instruction, Instruction::Binary(Binary::Multiply))
}

fn is_bitwise(instruction: &Instruction) -> bool {
    matches!(instruction, Instruction::Binary(operator) if operator.is_bitwise())
}

fn is_equality(instruction: &Instruction) -> bool {
    matches!(
        instruction,
        Instruction::Binary(Binary::Equal | Binary::Unequal)
    )
}

fn is_comparison(instruction: &Instruction) -> bool {
    matches!(instruction, Instruction::Binary(operator) if operator.is_comparison())
}

impl<'a> Tree<'a> {
    fn of(formula: &'a Formula, widths: &'a [usize]) -> Self {
        let mut stack = Vec::new();
        let mut operands = Vec::new();
        let mut has_name: Vec<bool> = Vec::new();
        for (node, (instruction, _)) in formula.instructions.iter().enumerate() {
            let below: Vec<usize> = stack.split_off(stack.len() - instruction.operand_count());
            let is_name = matches!(instruction, Instruction::Name(_) | Instruction::Call(..));
            has_name.push(is_name || below.iter().any(|&operand| has_name[operand]));
            operands.push(below);
            stack.push(node);
        }
        Self {
            formula,
            operands,
            widths,
            has_name,
        }
    }

    /// Checks an operand that has no brackets against the operator that takes it.
    fn check_operand(&self, side: Side, purpose: Purpose) -> Result<(), Malformed> {
        let operator = self.instruction(side.operator);
        let operand = self.instruction(side.operand);
        if is_comparison(operand) && is_comparison(operator) {
            return Err(self.chain(side));
        }
        if is_comparison(operand) && is_bitwise(operator) {
            // `x == 1 & y == 2` joins two conditions, and so does `enable & x == y`. But in
            // `flags & mask == 0` the word on the left was meant to be compared.
            let is_word_meant = !self.has_name[side.operand] || self.widths[side.sibling] > 1;
            let is_number =
                |node: usize| matches!(self.instruction(node), Instruction::Number { .. });
            // `a == 0 | 1` is not "a is 0 or 1".
            let lists_numbers = is_equality(operand)
                && is_number(side.sibling)
                && is_number(self.shared_operand(side));
            // An assertion such as `y == a | b` would hold of a wrong circuit, and nothing would say so.
            let is_ambiguous_assertion =
                purpose == Purpose::Assertion && !self.is_plainly_condition(side);
            if is_word_meant || lists_numbers || is_ambiguous_assertion {
                return Err(self.looser_than_it_looks(side));
            }
        }
        // Textbooks write OR as `+`, and put a bar over a name for NOT.
        let are_bits = |nodes: &[usize]| nodes.iter().all(|&node| self.is_named_bit(node));
        if is_sum(operand)
            && is_bitwise(operator)
            && are_bits(&self.operands[side.operand])
            && self.has_name[side.sibling]
            && self.widths[side.sibling] <= 1
        {
            return Err(self.sum_as_or(side));
        }
        if matches!(operand, Instruction::Unary(Unary::Invert))
            && is_product(operator)
            && are_bits(&[side.operand])
            && matches!(self.instruction(side.sibling), Instruction::Name(_))
        {
            let span = self.span(side.operand);
            let fault = Malformed::misleading(
                span.clone(),
                "in a product, `~` gives a negative number; `!` gives 0 or 1",
            );
            return Err(fault.fix(
                "Write `!` for `~`",
                vec![Edit::replace(span.start..span.start + 1, "!")],
            ));
        }
        Ok(())
    }

    /// Refuses a comparison whose outcome never changes.
    fn check_comparison(&self, node: usize) -> Result<(), Malformed> {
        if !is_comparison(self.instruction(node)) {
            return Ok(());
        }
        let fault = |cause: String| {
            Err(Malformed::misleading(
                self.span(node).clone(),
                format!("{} {cause}", self.quoted(node)),
            ))
        };
        if !self.has_name[node] {
            return fault("compares two constants, so it never changes".into());
        }
        let [left, right] = [0, 1].map(|index| self.operands[node][index]);
        for (number, value) in [(left, right), (right, left)] {
            let digits = self.formula.written(self.span(number));
            let looks_binary =
                digits.len() > 2 && digits.bytes().all(|digit| digit == b'0' || digit == b'1');
            let is_name = matches!(self.instruction(value), Instruction::Name(_));
            if is_equality(self.instruction(node))
                && looks_binary
                && is_name
                && self.widths[number] > self.widths[value].max(1)
            {
                return fault(format!(
                    "never changes, since {} is too small for that number; binary is written as `0b101`",
                    self.quoted(value)
                ));
            }
        }
        Ok(())
    }

    /// Refuses the assertion `y == s ? a : b`, which does not say that `y` is one of the two.
    fn check_choice(&self) -> Result<(), Malformed> {
        let root = self.operands.len() - 1;
        let (Instruction::Choice, &[condition, then, otherwise]) =
            (self.instruction(root), &self.operands[root][..])
        else {
            return Ok(());
        };
        let is_bare = self.span(condition).start == self.span(root).start;
        let compares = |branch: usize| {
            self.formula
                .written(self.span(branch))
                .contains(['=', '<', '>'])
        };
        if !is_bare
            || !is_equality(self.instruction(condition))
            || compares(then)
            || compares(otherwise)
        {
            return Ok(());
        }
        let meant = self
            .outer_span(self.operands[condition][1], condition)
            .start..self.span(root).end;
        let message = format!(
            "{} is worked out first, since `?` binds least tightly of all; add brackets",
            self.quoted(condition)
        );
        Err(self.with_brackets(
            Malformed::misleading(self.span(root).clone(), message),
            &[&meant, self.span(condition)],
        ))
    }

    /// Whether a node is a name of one bit, with or without a `!` or a `~`.
    fn is_named_bit(&self, node: usize) -> bool {
        let name = match self.instruction(node) {
            Instruction::Unary(Unary::Not | Unary::Invert) => self.operands[node][0],
            _ => node,
        };
        matches!(self.instruction(name), Instruction::Name(_)) && self.widths[name] <= 1
    }

    fn quoted(&self, node: usize) -> String {
        quote(self.formula.written(self.span(node)))
    }

    /// Gives a fault a fix for each span that may have been meant to be in brackets.
    fn with_brackets(&self, fault: Malformed, spans: &[&Span]) -> Malformed {
        spans.iter().fold(fault, |fault, span| {
            let bracketed = format!("({})", self.formula.written(span));
            fault.fix(format!("Write {}", quote(&bracketed)), enclosed(span, ""))
        })
    }

    fn instruction(&self, node: usize) -> &Instruction {
        &self.formula.instructions[node].0
    }

    /// Where a node is written, without any brackets around it.
    fn span(&self, node: usize) -> &Span {
        &self.formula.instructions[node].1
    }

    /// The operands of binary operators that have no brackets around them.
    fn bare_operands(&self) -> Vec<Side> {
        let mut sides = Vec::new();
        for (operator, operands) in self.operands.iter().enumerate() {
            if let (Instruction::Binary(_), &[left, right]) =
                (self.instruction(operator), &operands[..])
            {
                sides.push(Side {
                    operator,
                    operand: left,
                    sibling: right,
                });
                sides.push(Side {
                    operator,
                    operand: right,
                    sibling: left,
                });
            }
        }
        sides.retain(|side| !self.is_bracketed(side.operand, side.operator));
        sides
    }

    /// An operand without brackets reaches to one end of its binary operator's text.
    fn is_bracketed(&self, operand: usize, operator: usize) -> bool {
        self.span(operand).start > self.span(operator).start
            && self.span(operand).end < self.span(operator).end
    }

    /// Where an operand of a binary operator is written, with its brackets.
    fn outer_span(&self, operand: usize, operator: usize) -> Span {
        let whole = self.span(operator);
        let inner = self.span(operand);
        if self.operands[operator][0] == operand {
            let after = self.formula.written(&(inner.end..whole.end));
            let from_operator = after.trim_start_matches(|c: char| c == ')' || c.is_whitespace());
            let closing = after[..after.len() - from_operator.len()].trim_end();
            whole.start..inner.end + closing.len()
        } else {
            let before = self.formula.written(&(whole.start..inner.start));
            let up_to_operator = before.trim_end_matches(|c: char| c == '(' || c.is_whitespace());
            let opening = before[up_to_operator.len()..].trim_start();
            inner.start - opening.len()..whole.end
        }
    }

    /// Whether the sibling of a comparison reads as a condition of its own. It does if it has another
    /// comparison without brackets, or is a leading `!enable` before a comparison with a word or a number.
    fn is_plainly_condition(&self, side: Side) -> bool {
        // Between two single bits, `==` is only one more gate.
        let is_no_gate = self.operands[side.operand]
            .iter()
            .any(|&node| self.widths[node] > 1 || !self.has_name[node]);
        if let Instruction::Unary(Unary::Not) = self.instruction(side.sibling) {
            return !side.is_left() && is_no_gate;
        }
        let mut open = vec![(side.sibling, side.operator)];
        while let Some((node, parent)) = open.pop() {
            let instruction = self.instruction(node);
            if is_comparison(instruction) && (is_no_gate || !self.is_bracketed(node, parent)) {
                return true;
            }
            if is_bitwise(instruction) {
                open.extend(self.operands[node].iter().map(|&operand| (operand, node)));
            }
        }
        false
    }

    /// The fault of `0 < a < 3`, where `side` is one comparison within the other.
    fn chain(&self, side: Side) -> Malformed {
        let whole = self.span(side.operator);
        let inner = self.span(side.operand);
        let message = format!(
            "this compares the 0 or 1 that {} gives; join two comparisons with `&`, as in `0 < a & a < 3`",
            quote(self.formula.written(inner))
        );
        let middle = self.outer_span(self.shared_operand(side), side.operand);
        let repeated = format!(") & ({}", self.formula.written(&middle));
        let both = vec![
            Edit::insert(whole.start, "("),
            Edit::insert(middle.end, repeated),
            Edit::insert(whole.end, ")"),
        ];
        Malformed::misleading(whole.clone(), message)
            .fix("Compare both, joined by `&`", both)
            .fix("Keep this meaning, with brackets", enclosed(inner, ""))
    }

    /// The fault of `a & 1 == 0`, where `side` is the comparison.
    fn looser_than_it_looks(&self, side: Side) -> Malformed {
        let whole = self.span(side.operator);
        let shared = self.outer_span(self.shared_operand(side), side.operand);
        let meant = if side.is_left() {
            shared.start..whole.end
        } else {
            whole.start..shared.end
        };
        let message = format!(
            "{} is worked out first, since a comparison binds more tightly than `&`, `^` and `|`; add brackets",
            self.quoted(side.operand)
        );
        let mut choices = vec![&meant];
        if self.has_name[side.operand] {
            choices.push(self.span(side.operand));
        }
        self.with_brackets(Malformed::misleading(whole.clone(), message), &choices)
    }

    /// The fault of `a & b + c & d`, where `side` is the sum.
    fn sum_as_or(&self, side: Side) -> Malformed {
        let sum = self.span(side.operand);
        let message = format!(
            "{} is a sum, and is worked out before the `&`, `^` or `|` beside it; OR is `|`",
            self.quoted(side.operand)
        );
        let with_or = Edit::replace(sum.clone(), self.formula.written(sum).replace('+', "|"));
        let fault =
            Malformed::misleading(sum.clone(), message).fix("Write `|` for `+`", vec![with_or]);
        self.with_brackets(fault, &[sum])
    }

    /// The operand of a comparison that stands next to the outer operator, such as the `1` of `a & 1 == 0`.
    fn shared_operand(&self, side: Side) -> usize {
        self.operands[side.operand][usize::from(side.is_left())]
    }
}
