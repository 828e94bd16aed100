//! Moving a whole tower under the classic rules, on any number of pegs.
//! On three and four pegs this is proved to be the shortest way, and beyond that it is the best known.

use super::position::{Disk, Peg};

/// By pegs and then by disks: the fewest moves, and how many disks to set aside first.
pub struct Plans(Vec<Vec<(u64, Disk)>>);

impl Plans {
    pub fn new(disks: Disk, pegs: Peg) -> Self {
        let disks = usize::from(disks);
        let pegs = usize::from(pegs);
        let mut plans = vec![vec![(0u64, 0), (1, 0)]; pegs + 1];
        plans[2].resize(disks + 1, (u64::MAX, 0));
        for (pegs, disks) in itertools::iproduct!(3..=pegs, 2..=disks) {
            let cost = |aside: usize| {
                plans[pegs][aside]
                    .0
                    .saturating_mul(2)
                    .saturating_add(plans[pegs - 1][disks - aside].0)
            };
            let aside = (1..disks)
                .rev()
                .min_by_key(|&aside| cost(aside))
                .unwrap_or(1);
            let plan = (cost(aside), aside as Disk);
            plans[pegs].push(plan);
        }
        Self(plans)
    }

    pub fn moves(&self, disks: Disk, pegs: Peg) -> u64 {
        self.0[usize::from(pegs)][usize::from(disks)].0
    }

    /// The source and the destination of each move.
    pub fn carry(
        self,
        disks: Disk,
        ends: (Peg, Peg),
        spare: Vec<Peg>,
    ) -> impl Iterator<Item = (Peg, Peg)> {
        // The towers that are still to be carried, the next one last.
        let mut towers = vec![(disks, ends, spare)];
        std::iter::from_fn(move || {
            loop {
                let (disks, (from, to), spare) = towers.pop()?;
                let (2.., [parking, others @ ..]) = (disks, &spare[..]) else {
                    return Some((from, to));
                };
                let aside = self.0[spare.len() + 2][usize::from(disks)].1;
                towers.extend([
                    (aside, (*parking, to), [others, &[from]].concat()),
                    (disks - aside, (from, to), others.into()),
                    (aside, (from, *parking), [others, &[to]].concat()),
                ]);
            }
        })
    }
}
