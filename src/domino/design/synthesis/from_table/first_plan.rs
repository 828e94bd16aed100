//! A first plan for any table: a sum of products. Some pairs of inputs are decoded first, into a line for each
//! of their four values, so that a product needs fewer stoppers.

use super::cover::{Insertion, Style, cover};
use super::plan::{Gate, Plan, Truth};
use super::track_set::{only, set_of};
use crate::domino::design::synthesis::layout::{POWER, Track};
use crate::domino::design::synthesis::random::Rng;

pub fn first_plan<const N: usize>(truth: &Truth<N>, rng: &mut Rng) -> Plan {
    let partners = random_pairs(truth.inputs.len(), rng);
    let mut plan = Plan::default();
    let mut tracks = POWER + 1..;
    let mut next_track = || tracks.next().unwrap_or_default();
    // For each input: its own line, and one that falls when it does not.
    let mut rails: Vec<[Track; 2]> = Vec::new();
    let mut decoders = Vec::new();
    for partner in partners {
        let [plain, inverse] = [next_track(), next_track()];
        plan.inputs.push(plain);
        plan.gates
            .push(Gate::new(POWER, only(plain), only(inverse)));
        rails.push([plain, inverse]);
        for upper in partner.into_iter().flat_map(|partner| rails[partner]) {
            for lower in [plain, inverse] {
                decoders.push(Gate::new(POWER, set_of([upper, lower]), only(next_track())));
            }
        }
    }
    plan.gates.extend(decoders);
    plan.outputs = truth.outputs.iter().map(|_| next_track()).collect();

    let everything = Insertion {
        index: plan.gates.len(),
        targets: set_of(plan.outputs.iter().copied()),
        most_gates: usize::MAX,
        style: Style::SumOfProducts,
    };
    cover(&mut plan, truth, everything, rng);
    plan
}

/// Gives, for each input, the earlier input with which it is decoded, if there is one.
fn random_pairs(inputs: usize, rng: &mut Rng) -> Vec<Option<usize>> {
    let mut order: Vec<usize> = (0..inputs).collect();
    rng.shuffle(&mut order);
    let mut partners = vec![None; inputs];
    for pair in order.chunks_exact(2).take(rng.usize(..=inputs / 2)) {
        partners[pair[0].max(pair[1])] = Some(pair[0].min(pair[1]));
    }
    partners
}
