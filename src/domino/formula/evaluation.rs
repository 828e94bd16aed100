//! Works out the value of a formula as gates, from the names that are known so far.

use super::declarations::Declarations;
use super::expression::{Formula, Instruction};
use super::names::Reference;
use super::used_part::UsedPart;
use crate::domino::model::netlist::{Netlist, Wire};
use crate::domino::model::word::{Binary, MAX_PRODUCT, MAX_WIDTH, Refusal, Unary, Word};
use crate::report::Malformed;
use crate::report::words::{count, did_you_mean, number, quote};
use crate::text::Span;
use indexmap::IndexMap;
use std::ops::RangeInclusive;

/// The most gates and dominoes of parts that the formulas of a file may come to.
const MOST_NODES: usize = 200_000;
const MOST_WORK: usize = 4_000_000;
/// The most bits that all their instructions may handle, even where those need no gate.
const MOST_BITS_HANDLED: usize = 4_000_000;

#[derive(Clone)]
pub struct Value {
    pub word: Word,
    /// How many bits it has in a join, if that is plain from the text.
    width: Option<usize>,
}

pub enum Variable<'a> {
    /// A bit that is `None` has no port.
    Input(Vec<Option<Wire>>),
    /// An output, or a local name with a width. A bit that is `None` has no formula yet.
    Bits(Vec<Option<Wire>>),
    Number(Value),
    Part(Option<&'a UsedPart>),
}

pub struct Evaluator<'a> {
    pub netlist: Netlist,
    declarations: &'a Declarations,
    variables: IndexMap<String, Variable<'a>>,
    bits_handled: usize,
}

impl Value {
    fn of(bits: Vec<Wire>) -> Self {
        Self {
            width: Some(bits.len()),
            word: Word::unsigned(bits),
        }
    }

    /// Takes the place of a value whose fault has been reported.
    pub fn stand_in() -> Self {
        Self::of(vec![Wire::FALSE])
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(netlist: Netlist, declarations: &'a Declarations) -> Self {
        Self {
            netlist,
            declarations,
            variables: IndexMap::new(),
            bits_handled: 0,
        }
    }

    pub fn declare(
        &mut self,
        name: &str,
        span: &Span,
        variable: Variable<'a>,
    ) -> Result<(), Malformed> {
        if self.variables.contains_key(name) {
            return Err(taken(name, span));
        }
        self.variables.insert(name.into(), variable);
        Ok(())
    }

    pub fn define_local(&mut self, target: &Reference, value: Value) -> Result<(), Malformed> {
        let Some(bits) = target.bits else {
            return self.declare(&target.name, &target.span, Variable::Number(value));
        };
        self.variables
            .entry(target.name.clone())
            .or_insert(Variable::Bits(Vec::new()));
        self.assign(target, bits.ascending(), &value)
    }

    /// Gives these bits of the target the low bits of the value.
    pub fn assign(
        &mut self,
        target: &Reference,
        bits: RangeInclusive<usize>,
        value: &Value,
    ) -> Result<(), Malformed> {
        let Some(Variable::Bits(wires)) = self.variables.get_mut(&target.name) else {
            return Err(taken(&target.name, &target.span));
        };
        wires.resize(wires.len().max(bits.end() + 1), None);
        for (place, wire) in wires[bits].iter_mut().enumerate() {
            if wire.replace(value.word.bit(place)).is_some() {
                return Err(Malformed::new(
                    target.span.clone(),
                    format!("{} has a formula already", quote(&target.name)),
                ));
            }
        }
        Ok(())
    }

    pub fn evaluate(&mut self, formula: &Formula) -> Result<Value, Malformed> {
        let mut stack: Vec<Value> = Vec::new();
        for (instruction, span) in &formula.instructions {
            let operands = stack.split_off(stack.len() - instruction.operand_count());
            let value = self.apply(instruction, span, &operands)?;
            self.bits_handled += value.word.width().max(value.width.unwrap_or(0)) + 1;
            if self.netlist.nodes().len() > MOST_NODES || self.bits_handled > MOST_BITS_HANDLED {
                return Err(Malformed::too_large(
                    span.clone(),
                    format!(
                        "the formulas come to more than {} gates",
                        number(MOST_NODES)
                    ),
                ));
            }
            stack.push(value);
        }
        Ok(stack.pop().expect("a formula leaves one value"))
    }

    fn apply(
        &mut self,
        instruction: &Instruction,
        span: &Span,
        operands: &[Value],
    ) -> Result<Value, Malformed> {
        let wider = |one: &Value, other: &Value| Some(one.width?.max(other.width?));
        Ok(match *instruction {
            Instruction::Name(ref name) => self.read(name)?,
            Instruction::Number { ref value, width } => Value {
                word: Word::constant(value),
                width,
            },
            Instruction::Unary(operator) => Value {
                word: self.netlist.unary(operator, &operands[0].word),
                width: match operator {
                    Unary::Not => Some(1),
                    Unary::Invert => operands[0].width,
                    Unary::Negate => None,
                },
            },
            Instruction::Binary(operator) => Value {
                word: self
                    .netlist
                    .binary(operator, &operands[0].word, &operands[1].word)
                    .map_err(|refusal| refused(refusal, span))?,
                width: match operator {
                    Binary::And | Binary::Or | Binary::Xor => wider(&operands[0], &operands[1]),
                    Binary::Multiply
                    | Binary::Add
                    | Binary::Subtract
                    | Binary::ShiftLeft
                    | Binary::ShiftRight => None,
                    _ => Some(1),
                },
            },
            Instruction::Choice => Value {
                word: self
                    .netlist
                    .select(&operands[0].word, &operands[1].word, &operands[2].word),
                width: wider(&operands[1], &operands[2]),
            },
            Instruction::Slice(bits) => Value::of(
                bits.ascending()
                    .map(|bit| operands[0].word.bit(bit))
                    .collect(),
            ),
            Instruction::Join(_) => join(operands, span)?,
            Instruction::Call(ref name, _) => self.call(name, span, operands)?,
        })
    }

    fn read(&self, Reference { name, span, bits }: &Reference) -> Result<Value, Malformed> {
        let fault = |what: String| Malformed::new(span.clone(), format!("{} {what}", quote(name)));
        let pick = |wires: &[Option<Wire>], missing: &str| {
            let wanted = bits.map_or(0..=wires.len() - 1, |bits| bits.ascending());
            let wire = |bit: usize| {
                wires
                    .get(bit)
                    .copied()
                    .flatten()
                    .ok_or_else(|| fault(format!("{missing} bit {bit}")))
            };
            wanted.map(wire).collect::<Result<_, _>>().map(Value::of)
        };
        match (self.variables.get(name), bits) {
            (Some(Variable::Input(wires)), None) => Ok(Value::of(
                wires
                    .iter()
                    .map(|wire| wire.unwrap_or(Wire::FALSE))
                    .collect(),
            )),
            (Some(Variable::Input(wires)), _) => pick(wires, "has no"),
            (Some(Variable::Bits(wires)), _) => {
                pick(wires, "has no formula above this one for its")
            }
            (Some(Variable::Number(value)), None) => Ok(value.clone()),
            (Some(Variable::Number(value)), Some(bits)) => Ok(Value::of(
                bits.ascending().map(|bit| value.word.bit(bit)).collect(),
            )),
            (Some(Variable::Part(_)), _) => {
                Err(fault("is a part, so it needs arguments in brackets".into()))
            }
            (None, _)
                if self
                    .declarations
                    .statements
                    .iter()
                    .any(|statement| statement.target.name == *name) =>
            {
                Err(fault("is used before its `@let`".into()))
            }
            (None, _) => Err(fault(format!(
                "is no input and has no `@let`{}",
                did_you_mean(name, self.variables.keys().map(String::as_str))
            ))),
        }
    }

    fn call(
        &mut self,
        name: &Reference,
        span: &Span,
        arguments: &[Value],
    ) -> Result<Value, Malformed> {
        let used = match self.variables.get(&name.name) {
            Some(Variable::Part(Some(used))) => *used,
            Some(Variable::Part(None)) => return Ok(Value::stand_in()),
            _ => {
                return Err(Malformed::new(
                    name.span.clone(),
                    format!(
                        "{} is no part; name its file with `@use`",
                        quote(&name.name)
                    ),
                ));
            }
        };
        let fault =
            |what: String| Malformed::new(span.clone(), format!("{} {what}", quote(&name.name)));
        let circuit = used.part.circuit();
        let words = UsedPart::words(used.inputs.as_ref(), circuit.inputs.len());
        if words.len() != arguments.len() {
            return Err(fault(format!(
                "takes {}, and this call has {}: {}",
                count(words.len(), "argument"),
                arguments.len(),
                used.signature(&name.name)
            )));
        }
        let mut inputs = vec![Wire::FALSE; circuit.inputs.len()];
        for (index, (ports, argument)) in words.iter().zip(arguments).enumerate() {
            if argument.word.width() > ports.len() {
                return Err(fault(format!(
                    "takes {} as argument {}, and is given {}; pick some, as in `a[0]`",
                    count(ports.len(), "bit"),
                    index + 1,
                    argument.word.width()
                )));
            }
            for (bit, port) in ports.iter().enumerate() {
                for &port in port.iter() {
                    inputs[port] = argument.word.bit(bit);
                }
            }
        }
        let outputs = self.netlist.call(used.part.clone(), inputs);
        if self.netlist.work() > MOST_WORK {
            return Err(Malformed::too_large(
                span.clone(),
                format!("the calls come to more than {} dominoes", number(MOST_WORK)),
            ));
        }
        let from_lowest = UsedPart::words(used.outputs.as_ref(), outputs.len())
            .into_iter()
            .rev()
            .flatten();
        Ok(Value::of(
            from_lowest
                .map(|port| port.map_or(Wire::FALSE, |port| outputs[port]))
                .collect(),
        ))
    }
}

/// The first value is the most significant.
fn join(values: &[Value], span: &Span) -> Result<Value, Malformed> {
    let mut bits = Vec::new();
    for (index, value) in values.iter().enumerate().rev() {
        let Some(width) = value.width else {
            let message = format!(
                "value {} of this join has no known width; give it one, as in `(a + b)[4:0]` or `0b101`",
                index + 1
            );
            return Err(Malformed::new(span.clone(), message));
        };
        bits.extend((0..width).map(|bit| value.word.bit(bit)));
        if bits.len() > MAX_WIDTH {
            return Err(refused(Refusal::TooWide, span));
        }
    }
    Ok(Value::of(bits))
}

fn taken(name: &str, span: &Span) -> Malformed {
    Malformed::new(
        span.clone(),
        format!("{} is already the name of something else", quote(name)),
    )
}

fn refused(refusal: Refusal, span: &Span) -> Malformed {
    match refusal {
        Refusal::TooWide => Malformed::too_large(
            span.clone(),
            format!("this can have more than {} bits", number(MAX_WIDTH)),
        ),
        Refusal::FactorsTooWide => Malformed::too_large(
            span.clone(),
            format!(
                "the widths of two factors may multiply to at most {}",
                number(MAX_PRODUCT)
            ),
        ),
        Refusal::NegativeShift => Malformed::new(
            span.clone(),
            "the count of this shift can be negative; pick its bits, as in `(a - b)[2:0]`",
        ),
    }
}
