//! Stacked stages, against a plain loop over the stages and the plain model of toppling.

use super::super::from_netlist::{PortOrders, Request};
use super::super::from_stages::{Ripple, search};
use super::super::{RequiredForm, for_netlist};
use super::effort;
use crate::domino::model::netlist::{Netlist, Wire};
use crate::domino::model::part::Part;
use crate::domino::model::{Board, Table};
use crate::monitor::{Activity, Monitor};
use crate::testing::boards::rows;
use crate::testing::read;
use crate::testing::reference::table_plainly;
use fastrand::Rng;
use itertools::Itertools;
use std::sync::{Arc, Mutex, OnceLock};

const STAGES: usize = 4;

/// A circuit of four stages. With no `first_carry`, its top input is that carry.
#[derive(Debug)]
struct Sample {
    own_inputs: usize,
    /// For the carry and the stage's own inputs as a number, its own outputs and then its carry.
    stage: Vec<Vec<bool>>,
    first_carry: Option<bool>,
    shows_last_carry: bool,
}

impl Sample {
    fn random(rng: &mut Rng) -> Self {
        let own_inputs = rng.usize(1..=2);
        let own_outputs = rng.usize(..=2);
        let mut row = |_| (0..=own_outputs).map(|_| rng.bool()).collect();
        Self {
            own_inputs,
            stage: (0..2 << own_inputs).map(&mut row).collect(),
            first_carry: [None, Some(false), Some(true)][rng.usize(..3)],
            shows_last_carry: own_outputs == 0 || rng.bool(),
        }
    }

    fn input_count(&self) -> usize {
        STAGES * self.own_inputs + usize::from(self.first_carry.is_none())
    }

    fn outputs(&self, row: usize) -> Vec<bool> {
        let mut carry = self
            .first_carry
            .unwrap_or(row >> (self.input_count() - 1) == 1);
        let mut outputs = Vec::new();
        for stage in (0..STAGES).rev() {
            let own = (row >> (stage * self.own_inputs)) % (1 << self.own_inputs);
            outputs.extend(&self.stage[usize::from(carry) << self.own_inputs | own]);
            carry = outputs.pop().unwrap();
        }
        outputs.extend(self.shows_last_carry.then_some(carry));
        outputs
    }

    fn table(&self) -> Table {
        let mut table = Table::new(self.outputs(0).len());
        for row in 0..1 << self.input_count() {
            table.append_row(self.outputs(row));
        }
        table
    }
}

fn orders_of(netlist: &Netlist) -> PortOrders {
    let order = netlist.own_order();
    PortOrders {
        inputs: vec![order.inputs],
        outputs: vec![order.outputs],
    }
}

fn stacked(netlist: &Netlist, seed: u64) -> Option<Board> {
    let orders = &orders_of(netlist);
    let ripple = Ripple::find(netlist, orders, &Monitor::default())?;
    let request = Request {
        netlist,
        orders,
        most_cells: usize::MAX,
        work: 1_000_000,
        effort: effort(1000, seed),
        size_to_beat: usize::MAX,
    };
    search(&ripple, request, &Monitor::default()).map(|(board, _)| board)
}

/// `TOPPLE_CIRCUITS=100 cargo test --release` tries a hundred.
#[test]
fn a_stack_of_random_stages_has_the_table_of_a_loop_over_them() {
    let samples = std::env::var("TOPPLE_CIRCUITS").map_or(8, |count| count.parse().unwrap());
    let mut stacks = 0;
    for seed in 0..samples {
        let sample = Sample::random(&mut Rng::with_seed(seed));
        let table = sample.table();
        // A few stages are left to the array, such as one whose carry makes no difference.
        let Some(board) = stacked(&Netlist::of_table(&table), seed) else {
            continue;
        };
        assert_eq!(
            table_plainly(&rows(&board)),
            table.to_string(),
            "{sample:?}\n{board}"
        );
        assert!(RequiredForm::Contest.allows(&board), "{board}");
        stacks += 1;
    }
    assert!(2 * stacks > samples, "{stacks}");
}

/// The words `a` and `b` have these many bits, and their inputs take turns from the lowest bit.
fn adder(bits: usize, mut add: impl FnMut(&mut Netlist, [Wire; 3]) -> [Wire; 2]) -> Netlist {
    let mut netlist = Netlist::new(2 * bits, 0);
    let mut carry = Wire::FALSE;
    for bit in 0..bits {
        let inputs = [netlist.input(2 * bit), netlist.input(2 * bit + 1), carry];
        let [next, sum] = add(&mut netlist, inputs);
        netlist.outputs.push(Some(sum));
        carry = next;
    }
    netlist.outputs.push(Some(carry));
    netlist
}

fn add_with_gates(netlist: &mut Netlist, [a, b, carry]: [Wire; 3]) -> [Wire; 2] {
    let differ = netlist.xor(a, b);
    [netlist.choose(differ, carry, a), netlist.xor(differ, carry)]
}

#[test]
fn a_cancelled_build_gives_a_right_circuit_and_has_reported_no_smaller_one() {
    let netlist = adder(5, add_with_gates);
    let sizes = Arc::new(Mutex::new(Vec::new()));
    let to_cancel = Arc::new(OnceLock::<Monitor>::new());
    let monitor = Monitor::new({
        let sizes = sizes.clone();
        let to_cancel = to_cancel.clone();
        move |done, activity| {
            if let Activity::Searching { best_size } = activity {
                sizes.lock().unwrap().push(best_size);
            }
            // The search for the stage takes the first half.
            if done > 0.3 {
                to_cancel.get().unwrap().cancel();
            }
        }
    });
    to_cancel.get_or_init(|| monitor.clone());
    let found = for_netlist(
        &netlist,
        &orders_of(&netlist),
        RequiredForm::Any,
        usize::MAX,
        effort(2000, 0),
        &monitor,
    );
    let (board, _) = found.unwrap();
    assert!(monitor.is_cancelled());
    assert_eq!(table_plainly(&rows(&board)), netlist.table().to_string());
    assert!(
        sizes
            .lock()
            .unwrap()
            .iter()
            .all(|&size| size >= board.domino_count())
    );
}

fn full_adder() -> Arc<Part> {
    let text = read("examples/circuits/full-adder.dom");
    let board =
        Board::from_rows(text.lines().filter(|line| !line.starts_with([';', '@']))).unwrap();
    Arc::new(Part::new(&board).unwrap())
}

#[test]
fn calls_that_are_not_wired_alike_are_no_ripple() {
    let part = full_adder();
    let mut calls = 0;
    let netlist = adder(STAGES, |netlist, mut inputs| {
        calls += 1;
        inputs.rotate_left(usize::from(calls == 3));
        netlist
            .call(part.clone(), inputs.into())
            .try_into()
            .unwrap()
    });
    assert!(Ripple::find(&netlist, &orders_of(&netlist), &Monitor::default()).is_none());
}

#[test]
fn a_stack_of_calls_holds_a_copy_of_the_part_for_each() {
    let part = full_adder();
    let netlist = adder(STAGES, |netlist, inputs| {
        netlist
            .call(part.clone(), inputs.into())
            .try_into()
            .unwrap()
    });
    let stack = stacked(&netlist, 0).unwrap();
    assert_eq!(table_plainly(&rows(&stack)), netlist.table().to_string());
    assert_eq!(part.copies_in(&stack).len(), STAGES);
}

#[test]
fn an_adder_that_is_wrong_for_one_input_in_a_trillion_is_no_ripple() {
    let mut netlist = adder(20, add_with_gates);
    let is_ripple = |netlist: &Netlist| {
        Ripple::find(netlist, &orders_of(netlist), &Monitor::default()).is_some()
    };
    assert!(is_ripple(&netlist));

    let mut rng = Rng::with_seed(0);
    let inputs = (0..netlist.input_count)
        .map(|input| netlist.input(input))
        .collect_vec();
    let literals = inputs
        .into_iter()
        .map(|input| if rng.bool() { input } else { !input });
    let is_the_one = literals.fold(Wire::TRUE, |all, literal| netlist.and(all, literal));
    netlist.outputs[7] = netlist.outputs[7].map(|sum| netlist.xor(sum, is_the_one));
    assert!(!is_ripple(&netlist));
}
