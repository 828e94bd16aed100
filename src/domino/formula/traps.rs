//! Refuses the formulas that do not mean what they look like, and offers what was probably meant.

use super::expression::{Formula, Instruction};
use super::names::Reference;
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
}

/// One of the two operands of a binary operator.
#[derive(Clone, Copy)]
struct Side {
    operator: usize,
    own: usize,
    other: usize,
}

/// Finds the first trap in the order of the operators. `widths` has the bits of each instruction's value.
pub fn check(formula: &Formula, widths: &[usize], purpose: Purpose) -> Result<(), Malformed> {
    if !formula
        .instructions
        .iter()
        .any(|(instruction, _)| is_comparison(instruction))
    {
        return Ok(());
    }
    let tree = Tree::of(formula);
    let has_name = tree.which_have_names();
    for side in tree.bare_comparisons() {
        match tree.instruction(side.operator) {
            Instruction::Binary(operator) if operator.is_comparison() => {
                return Err(tree.chain(side));
            }
            Instruction::Binary(operator) if operator.is_bitwise() => {
                // `x == 1 & y == 2` joins two conditions, and so does `enable & x == y`. But in
                // `flags & mask == 0` the word on the left was meant to be compared.
                let is_word_meant = !has_name[side.own] || widths[side.other] > 1;
                // An assertion such as `y == a | b` would hold of a wrong circuit, and nothing would say so.
                let may_be_meant =
                    purpose == Purpose::Assertion && !tree.is_plainly_condition(side);
                if is_word_meant || may_be_meant {
                    return Err(tree.looser_than_it_looks(side, has_name[side.own]));
                }
            }
            _ => {}
        }
    }
    for (node, (instruction, span)) in formula.instructions.iter().enumerate() {
        if is_comparison(instruction) && !has_name[node] {
            let message = format!(
                "{} compares two constants, so it never changes",
                quote(formula.written(span))
            );
            return Err(Malformed::misleading(span.clone(), message));
        }
    }
    Ok(())
}

/// The fault of a value that is made by `~` and stands where all its bits count. It has so many `bits`
/// below its leading ones.
pub fn unknown_width(span: &Span, bits: usize) -> Malformed {
    let slice = match bits {
        0 | 1 => "[0]".into(),
        _ => format!("[{}:0]", bits - 1),
    };
    let message =
        format!("nothing says how many bits `~` inverts here; pick them, as in `(…){slice}`");
    Malformed::misleading(span.clone(), message)
        .fix(format!("Pick the bits `{slice}`"), enclosed(span, &slice))
}

/// The fault of a formula for an output of one bit, which can give another number than 0 and 1.
pub fn wider_than_a_bit(formula: &Formula, target: &Reference) -> Malformed {
    let expression = formula.expression_span();
    let name = &target.name;
    let message = format!(
        "this can give other numbers than 0 and 1, and {} has one bit; OR is `|`, and a wider output is declared as `{name}[1:0]`",
        quote(name)
    );
    let mut fault = Malformed::misleading(expression.clone(), message);
    let has_sum = formula
        .instructions
        .iter()
        .any(|(instruction, _)| matches!(instruction, Instruction::Binary(Binary::Add)));
    if has_sum {
        let with_or = Edit::replace(
            expression.clone(),
            formula.written(&expression).replace('+', "|"),
        );
        fault = fault.fix("Write `|` for `+`", vec![with_or]);
    }
    fault.fix("Keep the lowest bit", enclosed(&expression, "[0]"))
}

/// The fault of a formula that may be negative, for an output whose width is stated nowhere.
pub fn needs_stated_width(target: &Reference, bits: usize) -> Malformed {
    let name = &target.name;
    let slice = format!("[{}:0]", bits.max(2) - 1);
    let message = format!(
        "the formula of {} may be negative, so it needs a stated width, as in `{name}{slice} = …`",
        quote(name)
    );
    Malformed::misleading(target.span.clone(), message).fix(
        format!("Write `{name}{slice}`"),
        vec![Edit::insert(target.span.end, slice)],
    )
}

/// The edits that put brackets around a span, with some text after them.
fn enclosed(span: &Span, after: &str) -> Vec<Edit> {
    vec![
        Edit::insert(span.start, "("),
        Edit::insert(span.end, format!("){after}")),
    ]
}

fn is_comparison(instruction: &Instruction) -> bool {
    matches!(instruction, Instruction::Binary(operator) if operator.is_comparison())
}

impl<'a> Tree<'a> {
    fn of(formula: &'a Formula) -> Self {
        let mut stack = Vec::new();
        let mut operands = Vec::new();
        for (node, (instruction, _)) in formula.instructions.iter().enumerate() {
            operands.push(stack.split_off(stack.len() - instruction.operand_count()));
            stack.push(node);
        }
        Self { formula, operands }
    }

    fn instruction(&self, node: usize) -> &Instruction {
        &self.formula.instructions[node].0
    }

    /// Where a node is written, without any brackets around it.
    fn span(&self, node: usize) -> &Span {
        &self.formula.instructions[node].1
    }

    /// For each node, whether it or any node below it is a name.
    fn which_have_names(&self) -> Vec<bool> {
        let mut has_name: Vec<bool> = Vec::new();
        for (node, operands) in self.operands.iter().enumerate() {
            let is_name = matches!(
                self.instruction(node),
                Instruction::Name(_) | Instruction::Call(..)
            );
            has_name.push(is_name || operands.iter().any(|&operand| has_name[operand]));
        }
        has_name
    }

    /// The comparisons that are an operand of a binary operator, with no brackets around them.
    fn bare_comparisons(&self) -> impl Iterator<Item = Side> {
        let sides = self
            .operands
            .iter()
            .enumerate()
            .flat_map(
                |(operator, operands)| match (self.instruction(operator), &operands[..]) {
                    (Instruction::Binary(_), &[left, right]) => vec![
                        Side {
                            operator,
                            own: left,
                            other: right,
                        },
                        Side {
                            operator,
                            own: right,
                            other: left,
                        },
                    ],
                    _ => Vec::new(),
                },
            );
        sides.filter(|side| {
            is_comparison(self.instruction(side.own)) && !self.is_bracketed(side.own, side.operator)
        })
    }

    /// An operand without brackets reaches to one end of its binary operator's text.
    fn is_bracketed(&self, operand: usize, operator: usize) -> bool {
        self.span(operand).start > self.span(operator).start
            && self.span(operand).end < self.span(operator).end
    }

    /// Where an operand of a binary operator is written, with its brackets.
    fn outer_span(&self, operand: usize, operator: usize) -> Span {
        let whole = self.span(operator);
        let own = self.span(operand);
        if self.operands[operator][0] == operand {
            let after = self.formula.written(&(own.end..whole.end));
            let rest = after.trim_start_matches(|c: char| c == ')' || c.is_whitespace());
            whole.start..own.end + after[..after.len() - rest.len()].trim_end().len()
        } else {
            let before = self.formula.written(&(whole.start..own.start));
            let rest = before.trim_end_matches(|c: char| c == '(' || c.is_whitespace());
            own.start - before[rest.len()..].trim_start().len()..whole.end
        }
    }

    /// Whether the operand beside a comparison reads as a condition of its own: another comparison, or a
    /// leading `!enable`, or several of those.
    fn is_plainly_condition(&self, side: Side) -> bool {
        let is_leading = side.other < side.own;
        let mut open = vec![side.other];
        while let Some(node) = open.pop() {
            match self.instruction(node) {
                Instruction::Binary(operator) if operator.is_comparison() => return true,
                Instruction::Binary(operator) if operator.is_bitwise() => {
                    open.extend(&self.operands[node])
                }
                Instruction::Unary(Unary::Not) if is_leading && node == side.other => return true,
                _ => {}
            }
        }
        false
    }

    /// The fault of `0 < a < 3`, where `side` is one comparison within the other.
    fn chain(&self, side: Side) -> Malformed {
        let whole = self.span(side.operator);
        let inner = self.span(side.own);
        let message = format!(
            "this compares the 0 or 1 that {} gives; join two comparisons with `&`, as in `0 < a & a < 3`",
            quote(self.formula.written(inner))
        );
        let middle = self.outer_span(self.shared_operand(side), side.own);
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
    fn looser_than_it_looks(&self, side: Side, has_name: bool) -> Malformed {
        let whole = self.span(side.operator);
        let comparison = self.span(side.own);
        let shared = self.outer_span(self.shared_operand(side), side.own);
        let meant = if side.own < side.other {
            shared.start..whole.end
        } else {
            whole.start..shared.end
        };
        let message = format!(
            "{} is worked out first, since a comparison binds more tightly than `&`, `^` and `|`; add brackets",
            quote(self.formula.written(comparison))
        );
        let title = |span: &Span| {
            format!(
                "Write {}",
                quote(&format!("({})", self.formula.written(span)))
            )
        };
        let fault =
            Malformed::misleading(whole.clone(), message).fix(title(&meant), enclosed(&meant, ""));
        if has_name {
            fault.fix(title(comparison), enclosed(comparison, ""))
        } else {
            fault
        }
    }

    /// The operand of a comparison that stands next to the outer operator, such as the `1` of `a & 1 == 0`.
    fn shared_operand(&self, side: Side) -> usize {
        let is_on_left = side.own < side.other;
        self.operands[side.own][usize::from(is_on_left)]
    }
}
