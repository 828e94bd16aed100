//! A first plan for any table: a sum of products of the inputs, or of decoded pairs of them.

use super::cover::{Gap, cover};
use super::plan::{Gate, POWER, Plan, Track, Truth, set_of};
use crate::domino::design::build::random::Rng;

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
        plan.gates.push(Gate::new(POWER, 1 << plain, 1 << inverse));
        rails.push([plain, inverse]);
        for upper in partner.into_iter().flat_map(|partner| rails[partner]) {
            for lower in [plain, inverse] {
                decoders.push(Gate::new(POWER, set_of([upper, lower]), 1 << next_track()));
            }
        }
    }
    plan.gates.extend(decoders);
    plan.outputs = truth.outputs.iter().map(|_| next_track()).collect();

    let everything = Gap {
        index: plan.gates.len(),
        targets: set_of(plan.outputs.iter().copied()),
        most_gates: usize::MAX,
        is_plain: true,
    };
    cover(&mut plan, truth, everything, rng);
    plan
}

/// For each input, the earlier one with which it is decoded, if any.
fn random_pairs(inputs: usize, rng: &mut Rng) -> Vec<Option<usize>> {
    let mut order: Vec<usize> = (0..inputs).collect();
    rng.shuffle(&mut order);
    let mut partners = vec![None; inputs];
    for pair in order.chunks_exact(2).take(rng.usize(..=inputs / 2)) {
        partners[pair[0].max(pair[1])] = Some(pair[0].min(pair[1]));
    }
    partners
}
