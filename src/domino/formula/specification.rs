//! Turns the declarations of a circuit into the names of its ports and the claims about it.

use super::declarations::{Declarations, Statement};
use super::evaluation::{Evaluator, Variable};
use super::names::{Bits, Reference};
use super::ports::Ports;
use super::probes::Probe;
use super::traps::Purpose;
use super::used_part::UsedPart;
use super::value::Value;
use super::width_faults;
use crate::domino::model::claims::Claims;
use crate::domino::model::netlist::{Netlist, Wire};
use crate::report::words::{did_you_mean, quote};
use crate::report::{Flaw, Malformed};
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// Only so many faults of a file come with a suggestion, since each takes a look at every name.
const MOST_SUGGESTIONS: usize = 20;

#[derive(Clone)]
pub struct Specification {
    /// The ports that `@in` and `@out` name, or else those that the formulas imply.
    pub inputs: Ports,
    pub outputs: Ports,
    /// There is a claim for each `@spec` and then for each `@assert`. They mean nothing if there are faults.
    pub claims: Claims,
    /// The probes of the netlist of the `@spec` lines, and of that of the assertions.
    pub probes: [Vec<Probe>; 2],
    pub faults: Vec<Malformed>,
}

/// The work on one file's declarations.
struct Specifier<'a> {
    declarations: &'a Declarations,
    /// The part of each `@use`, or `None` where its file could not be read.
    parts: &'a [Option<UsedPart>],
    probes: [Vec<Probe>; 2],
    faults: Vec<Malformed>,
}

pub fn specify(declarations: &Declarations, parts: &[Option<UsedPart>]) -> Specification {
    let mut specifier = Specifier {
        declarations,
        parts,
        probes: Default::default(),
        faults: declarations.faults.clone(),
    };
    let inputs = match &declarations.inputs[..] {
        [] => specifier.ports(&declarations.implied_inputs()),
        declared => specifier.ports(declared),
    };
    let outputs = match &declarations.outputs[..] {
        [] => specifier.implied_outputs(&inputs),
        declared => specifier.ports(declared),
    };
    let mut claims = Claims::none(inputs.count(), outputs.count());
    // A name that could not be read would make every formula that has it wrong too.
    if specifier.faults.is_empty() {
        specifier.add_formulas(&inputs, &outputs, &mut claims);
        if !declarations.assertions.is_empty() && !specifier.is_past_limit() {
            claims.assertions = specifier.assertions(&inputs, &outputs);
        }
    }
    // A `@let` that both a `@spec` and an `@assert` read is worked out twice.
    let faults = specifier
        .faults
        .into_iter()
        .sorted_by_key(|fault| fault.span.start)
        .dedup()
        .collect();
    Specification {
        inputs,
        outputs,
        claims,
        probes: specifier.probes,
        faults,
    }
}

impl Specification {
    /// What the `@spec` lines say that the outputs must be.
    pub fn netlist(&self) -> &Netlist {
        &self.claims.wanted
    }
}

impl<'a> Specifier<'a> {
    /// Notes a fault, and gives the value if there is none.
    fn checked<T>(&mut self, outcome: Result<T, Malformed>) -> Option<T> {
        outcome.map_err(|fault| self.faults.push(fault)).ok()
    }

    fn is_past_limit(&self) -> bool {
        self.faults
            .last()
            .is_some_and(|fault| fault.flaw == Flaw::TooLarge)
    }

    fn ports(&mut self, runs: &[Reference]) -> Ports {
        let mut ports = Ports::default();
        self.checked(runs.iter().try_for_each(|run| ports.add(run)));
        ports
    }

    /// An evaluator that knows the inputs and the parts. Its netlist has so many inputs in all.
    fn evaluator(&mut self, inputs: &Ports, input_count: usize) -> Evaluator<'a> {
        let mut evaluator = Evaluator::new(Netlist::new(input_count, 0), self.declarations);
        self.declare_as_inputs(inputs, 0, &mut evaluator);
        for (used, part) in self.declarations.uses.iter().zip(self.parts) {
            self.checked(evaluator.declare(
                &used.name.name,
                &used.name.span,
                Variable::Part(part.as_ref()),
            ));
        }
        evaluator
    }

    /// Makes some ports the netlist's inputs from the `first` on.
    fn declare_as_inputs(&mut self, ports: &Ports, first: usize, evaluator: &mut Evaluator) {
        for (name, word) in &ports.words {
            let wire = |port: &Option<usize>| Some(evaluator.netlist.input(first + (*port)?));
            let wires = word.ports.iter().map(wire).collect();
            self.checked(evaluator.declare(name, &word.span, Variable::Input(wires)));
        }
    }

    /// The statements that say what is to be built. A `@let` that only assertions read is none of them,
    /// so it may read any output, and its calls need no copies.
    fn built_statements(&self) -> impl Iterator<Item = &'a Statement> + use<'a> {
        let declarations = self.declarations;
        let of_assertions = declarations.locals_behind(declarations.assertions.iter());
        let of_specs = declarations.locals_behind(declarations.specs().map(|spec| &spec.formula));
        declarations.statements.iter().filter(move |statement| {
            let name = statement.target.name.as_str();
            !statement.is_local || of_specs.contains(name) || !of_assertions.contains(name)
        })
    }

    fn value_of(&mut self, statement: &Statement, evaluator: &mut Evaluator) -> Value {
        let value = self
            .checked(evaluator.evaluate(&statement.formula, Purpose::Value))
            .unwrap_or_else(Value::stand_in);
        let target = &statement.target;
        let stated = target.bits.map(|bits| bits.ascending().count());
        evaluator.probe(
            &statement.formula,
            &value,
            stated.or(evaluator.width_of_output(&target.name)),
        );
        value
    }

    /// The outputs if there is no `@out`. One whose width is stated nowhere gets the bits that its formula needs.
    fn implied_outputs(&mut self, inputs: &Ports) -> Ports {
        let mut outputs = self.declarations.implied_outputs();
        if self.faults.is_empty() && outputs.iter().any(|output| output.bits.is_none()) {
            let widths = self.needed_widths(inputs, &outputs);
            for output in &mut outputs {
                if let Some(&width @ 2..) = widths.get(output.name.as_str()) {
                    output.bits = Some(Bits {
                        first: width - 1,
                        last: 0,
                    });
                }
            }
        }
        self.ports(&outputs)
    }

    /// Works the formulas out once, only to see how many bits each output without a width can have.
    fn needed_widths(
        &mut self,
        inputs: &Ports,
        outputs: &[Reference],
    ) -> FxHashMap<&'a str, usize> {
        // The other faults are reported when the formulas are worked out again.
        let mut trial = Self {
            faults: Vec::new(),
            probes: Default::default(),
            ..*self
        };
        let mut evaluator = trial.evaluator(inputs, inputs.count());
        let stated: FxHashMap<&str, Bits> = outputs
            .iter()
            .filter_map(|output| Some((output.name.as_str(), output.bits?)))
            .collect();
        let mut names = Vec::new();
        let mut wires = Vec::new();
        for statement in self.built_statements() {
            let value = trial.value_of(statement, &mut evaluator);
            let target = &statement.target;
            if statement.is_local || stated.contains_key(target.name.as_str()) {
                let bits = target.bits.or(stated.get(target.name.as_str()).copied());
                trial.checked(evaluator.define_local(
                    &Reference {
                        bits,
                        ..target.clone()
                    },
                    value,
                ));
            } else if let Some(word) = value.as_meant().filter(|word| !word.may_be_negative()) {
                let bits: Vec<Wire> = (0..word.width().max(1)).map(|bit| word.bit(bit)).collect();
                names.extend((1..=bits.len()).map(|width| (target.name.as_str(), width)));
                wires.extend(&bits);
                evaluator.replace(&target.name, Variable::Number(Value::of_bits(bits)));
            } else {
                let sign = usize::from(!value.is_inverted());
                self.faults.push(width_faults::needs_stated_width(
                    target,
                    value.word.width() + sign,
                ));
            }
            if trial.is_past_limit() {
                break;
            }
        }
        // A later bit of a name takes the place of an earlier one, so the highest that can be on stays.
        let used = names.into_iter().zip(evaluator.netlist.can_be_on(&wires));
        used.filter_map(|(named, can_be_on)| can_be_on.then_some(named))
            .collect()
    }

    fn add_formulas(&mut self, inputs: &Ports, outputs: &Ports, claims: &mut Claims) {
        let mut evaluator = self.evaluator(inputs, inputs.count());
        evaluator.netlist.outputs = vec![None; outputs.count()];
        for (name, word) in &outputs.words {
            self.checked(evaluator.declare(
                name,
                &word.span,
                Variable::Bits(vec![None; word.ports.len()]),
            ));
        }
        if !self.faults.is_empty() {
            return;
        }
        // For each output of one bit, the wire that is on where its formula gives a larger number.
        let mut overflows = Vec::new();
        for statement in self.built_statements() {
            let value = self.value_of(statement, &mut evaluator);
            let target = &statement.target;
            if statement.is_local {
                self.checked(define_local(target, value, outputs, &mut evaluator));
            } else {
                let ports = self.add_spec(target, &value, outputs, &mut evaluator);
                let is_one_bit = ports.is_ok() && !outputs.words[&target.name].is_indexed;
                claims
                    .formulas
                    .push(self.checked(ports).unwrap_or_default());
                if is_one_bit {
                    overflows.push((statement, overflow(&value, &mut evaluator.netlist)));
                }
            }
            if self.is_past_limit() {
                return;
            }
        }
        claims.wanted = evaluator.netlist;
        self.probes[0] = evaluator.probes;
        overflows.retain(|(_, wire)| *wire != Wire::FALSE);
        if !overflows.is_empty() {
            let (statements, wires): (Vec<&Statement>, Vec<Wire>) = overflows.into_iter().unzip();
            for (statement, can_be_on) in
                statements.into_iter().zip(claims.wanted.can_be_on(&wires))
            {
                if can_be_on {
                    self.faults.push(width_faults::wider_than_a_bit(
                        &statement.formula,
                        &statement.target,
                    ));
                }
            }
        }
    }

    /// Gives the ports that get their formula.
    fn add_spec(
        &self,
        target: &Reference,
        value: &Value,
        outputs: &Ports,
        evaluator: &mut Evaluator,
    ) -> Result<Vec<usize>, Malformed> {
        let fault = |message: String| Malformed::new(target.span.clone(), message);
        let name = quote(&target.name);
        let Some(word) = outputs.words.get(&target.name) else {
            let mut message = format!("{name} is not an output");
            if self.faults.len() < MOST_SUGGESTIONS {
                message += &did_you_mean(&target.name, outputs.words.keys().map(String::as_str));
            }
            return Err(fault(message));
        };
        let has_port = |bit: usize| word.ports.get(bit).is_some_and(Option::is_some);
        if let Some(bit) = target
            .bits
            .and_then(|bits| bits.ascending().find(|&bit| !has_port(bit)))
        {
            return Err(fault(format!("the output {name} has no bit {bit}")));
        }
        let bits = target
            .bits
            .map_or(0..=word.ports.len() - 1, Bits::ascending);
        evaluator.assign(target, bits.clone(), value)?;
        let mut ports = Vec::new();
        for (place, port) in word.ports[bits].iter().enumerate() {
            if let Some(port) = *port {
                evaluator.netlist.outputs[port] = Some(value.word.bit(place));
                ports.push(port);
            }
        }
        Ok(ports)
    }

    /// In an assertion an output is what the dominoes give, so there it is one more input of the netlist.
    fn assertions(&mut self, inputs: &Ports, outputs: &Ports) -> Netlist {
        let declarations = self.declarations;
        let mut evaluator = self.evaluator(inputs, inputs.count() + outputs.count());
        self.declare_as_inputs(outputs, inputs.count(), &mut evaluator);
        let locals = declarations.locals_behind(declarations.assertions.iter());
        for statement in &declarations.statements {
            if statement.is_local
                && locals.contains(statement.target.name.as_str())
                && !self.is_past_limit()
            {
                let value = self.value_of(statement, &mut evaluator);
                self.checked(define_local(
                    &statement.target,
                    value,
                    outputs,
                    &mut evaluator,
                ));
            }
        }
        for formula in &declarations.assertions {
            if !self.is_past_limit() {
                let holds = self.checked(evaluator.condition(formula));
                evaluator
                    .netlist
                    .outputs
                    .push(Some(holds.unwrap_or(Wire::TRUE)));
            }
        }
        self.probes[1] = evaluator.probes;
        evaluator.netlist
    }
}

fn define_local(
    target: &Reference,
    value: Value,
    outputs: &Ports,
    evaluator: &mut Evaluator,
) -> Result<(), Malformed> {
    if outputs.words.contains_key(&target.name) {
        let message = format!(
            "{} is an output, so its formula is a `@spec`",
            quote(&target.name)
        );
        return Err(Malformed::new(target.span.clone(), message));
    }
    evaluator.define_local(target, value)
}

/// The wire that is on where a value is neither 0 nor 1.
fn overflow(value: &Value, netlist: &mut Netlist) -> Wire {
    let Some(word) = value.as_meant() else {
        return Wire::TRUE;
    };
    (1..=word.width()).fold(word.sign(), |any, bit| netlist.or(any, word.bit(bit)))
}
