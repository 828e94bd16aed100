//! Works out the value of a formula as gates, from the names that are known so far.

use super::declarations::Declarations;
use super::expression::{Formula, Instruction};
use super::names::{Bits, Reference};
use super::probes::Probe;
use super::traps::{self, Purpose};
use super::used_part::UsedPart;
use super::value::Value;
use super::width_faults;
use crate::domino::model::netlist::{Netlist, Wire};
use crate::domino::model::word::{Binary, MAX_PRODUCT, MAX_WIDTH, Refusal, Unary, Word};
use crate::report::Malformed;
use crate::report::words::{count, did_you_mean, number, quote};
use crate::text::Span;
use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use std::ops::RangeInclusive;

/// The most gates and dominoes of parts that the formulas of a file may come to.
const MOST_NODES: usize = 200_000;
const MOST_WORK: usize = 4_000_000;
/// The most bits that all their instructions may handle, even where those need no gate.
const MOST_BITS_HANDLED: usize = 4_000_000;
/// Only so many unknown names get a suggestion, since each is compared with all the known ones.
const MOST_SUGGESTIONS: usize = 20;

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
    /// Those of calls are in the order of the netlist's calls.
    pub probes: Vec<Probe>,
    /// The names that some `@let` or `@spec` gives a value.
    targets: FxHashSet<&'a str>,
    /// How many unknown names have been met.
    unknown_names: usize,
    variables: IndexMap<String, Variable<'a>>,
    bits_handled: usize,
}

/// A value on the stack, and the text that it comes from.
struct Operand {
    value: Value,
    span: Span,
}

impl Operand {
    fn as_meant(&self) -> Result<Word, Malformed> {
        self.value
            .as_meant()
            .ok_or_else(|| width_faults::unknown_width(&self.span, self.value.word.width()))
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(netlist: Netlist, declarations: &'a Declarations) -> Self {
        Self {
            netlist,
            probes: Vec::new(),
            targets: declarations
                .statements
                .iter()
                .map(|statement| statement.target.name.as_str())
                .collect(),
            unknown_names: 0,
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

    pub fn evaluate(&mut self, formula: &Formula, purpose: Purpose) -> Result<Value, Malformed> {
        let mut stack: Vec<Operand> = Vec::new();
        let mut widths = Vec::with_capacity(formula.instructions.len());
        for (instruction, span) in &formula.instructions {
            let operands = stack.split_off(stack.len() - instruction.operand_count());
            let value = self.apply(instruction, span, &operands)?;
            self.bits_handled += value.word.width().max(value.width.unwrap_or(0)) + 1;
            if self.netlist.nodes().len() > MOST_NODES || self.bits_handled > MOST_BITS_HANDLED {
                let message = format!(
                    "the formulas come to more than {} gates",
                    number(MOST_NODES)
                );
                return Err(Malformed::too_large(span.clone(), message));
            }
            widths.push(value.word.width());
            stack.push(Operand {
                value,
                span: span.clone(),
            });
        }
        traps::check(formula, &widths, purpose)?;
        Ok(stack.pop().expect("a formula leaves one value").value)
    }

    /// The wire that is on where an assertion holds.
    pub fn condition(&mut self, formula: &Formula) -> Result<Wire, Malformed> {
        let value = self.evaluate(formula, Purpose::Assertion)?;
        let whole = Operand {
            value,
            span: formula.span.clone(),
        };
        Ok(self.netlist.is_nonzero(&whole.as_meant()?))
    }

    /// Notes the value of a statement, of which a target with a `width` keeps only so many bits.
    pub fn probe(&mut self, formula: &Formula, value: &Value, width: Option<usize>) {
        let result = match width {
            Some(width) => value.word.low_bits(width),
            None => value.as_meant().unwrap_or(value.word.clone()),
        };
        self.probes.push(Probe {
            span: formula.span.clone(),
            result,
            arguments: None,
        });
    }

    pub fn width_of_output(&self, name: &str) -> Option<usize> {
        match self.variables.get(name)? {
            Variable::Bits(wires) => Some(wires.len()),
            _ => None,
        }
    }

    /// Gives a name a new meaning.
    pub fn replace(&mut self, name: &str, variable: Variable<'a>) {
        self.variables.insert(name.into(), variable);
    }

    fn apply(
        &mut self,
        instruction: &Instruction,
        span: &Span,
        operands: &[Operand],
    ) -> Result<Value, Malformed> {
        let value = |index: usize| &operands[index].value;
        Ok(match *instruction {
            Instruction::Name(ref name) => self.read(name)?,
            Instruction::Number { ref value, width } => Value::number(Word::constant(value), width),
            Instruction::Unary(operator) => {
                let operand = if operator == Unary::Not {
                    operands[0].as_meant()?
                } else {
                    value(0).word.clone()
                };
                value(0).after_unary(operator, self.netlist.unary(operator, &operand))
            }
            Instruction::Binary(operator) => {
                let word = self.binary(operator, span, &operands[0], &operands[1])?;
                value(0).after_binary(operator, value(1), word)
            }
            Instruction::Choice => {
                let word =
                    self.netlist
                        .select(&operands[0].as_meant()?, &value(1).word, &value(2).word);
                value(1).blended(value(2), word)
            }
            Instruction::Slice(bits) => slice(value(0), bits, span)?,
            Instruction::Join(_) => join(operands, span)?,
            Instruction::Call(ref name, _) => self.call(name, span, operands)?,
        })
    }

    fn binary(
        &mut self,
        operator: Binary,
        span: &Span,
        left: &Operand,
        right: &Operand,
    ) -> Result<Word, Malformed> {
        let brings_high_bits_down = matches!(
            operator,
            Binary::ShiftRight | Binary::Divide | Binary::Remainder
        );
        let is_shift = matches!(operator, Binary::ShiftLeft | Binary::ShiftRight);
        let left = if operator.is_comparison() || brings_high_bits_down {
            left.as_meant()?
        } else {
            left.value.word.clone()
        };
        let right = if operator.is_comparison() || is_shift {
            right.as_meant()?
        } else {
            right.value.word.clone()
        };
        self.netlist
            .binary(operator, &left, &right)
            .map_err(|refusal| refused(refusal, span))
    }

    fn read(&mut self, Reference { name, span, bits }: &Reference) -> Result<Value, Malformed> {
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
            wanted
                .map(wire)
                .collect::<Result<_, _>>()
                .map(Value::of_bits)
        };
        match (self.variables.get(name), bits) {
            (Some(Variable::Input(wires)), None) => Ok(Value::of_bits(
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
            (Some(Variable::Number(value)), Some(bits)) => slice(value, *bits, span),
            (Some(Variable::Part(_)), _) => {
                Err(fault("is a part, so it needs arguments in brackets".into()))
            }
            (None, _) if self.targets.contains(name.as_str()) => {
                Err(fault("is used before its `@let`".into()))
            }
            (None, _) => {
                self.unknown_names += 1;
                let mut message = "is no input and has no `@let`".to_string();
                if self.unknown_names <= MOST_SUGGESTIONS {
                    message += &did_you_mean(name, self.variables.keys().map(String::as_str));
                }
                Err(fault(message))
            }
        }
    }

    fn call(
        &mut self,
        name: &Reference,
        span: &Span,
        arguments: &[Operand],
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
            let argument = &argument.value;
            if argument.word.width() > ports.len() {
                return Err(fault(format!(
                    "takes {} as argument {}, and is given {}; {}. If the order is right, pick some bits, as in `a[0]`",
                    count(ports.len(), "bit"),
                    index + 1,
                    argument.word.width(),
                    used.signature(&name.name)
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
        let bits = from_lowest.map(|port| port.map_or(Wire::FALSE, |port| outputs[port]));
        let mut result = Value::of_bits(bits.collect());
        result.is_result_of_part = true;
        let given = words
            .iter()
            .zip(arguments)
            .map(|(ports, argument)| argument.value.word.low_bits(ports.len()));
        self.probes.push(Probe {
            span: span.clone(),
            result: result.word.clone(),
            arguments: Some(given.collect()),
        });
        Ok(result)
    }
}

/// The bits above a value are 0. Above a part's result, though, a slice must not start.
fn slice(value: &Value, bits: Bits, span: &Span) -> Result<Value, Malformed> {
    let lowest = *bits.ascending().start();
    match value.width {
        Some(width) if value.is_result_of_part && lowest >= width => {
            Err(width_faults::beyond_width(span, lowest, width))
        }
        _ => Ok(Value::of_bits(
            bits.ascending().map(|bit| value.word.bit(bit)).collect(),
        )),
    }
}

/// The first value is the most significant.
fn join(values: &[Operand], span: &Span) -> Result<Value, Malformed> {
    let mut bits = Vec::new();
    for (index, Operand { value, .. }) in values.iter().enumerate().rev() {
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
    Ok(Value::of_bits(bits))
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
                "the widths of two factors, or of a dividend and its divisor, may multiply to at most {}",
                number(MAX_PRODUCT)
            ),
        ),
        Refusal::NegativeDividend => Malformed::new(
            span.clone(),
            "the number that is divided here can be negative; pick its bits, as in `(a - b)[3:0]`",
        ),
        Refusal::BadDivisor => Malformed::new(
            span.clone(),
            "`/` and `%` need a constant above 0 on their right, as in `n / 10`",
        ),
        Refusal::NegativeShift => Malformed::new(
            span.clone(),
            "the count of this shift can be negative; pick its bits, as in `(a - b)[2:0]`",
        ),
    }
}
