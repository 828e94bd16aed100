//! Inputs that would show a cost that grows faster than the job.

use crate::TOPPLE;
use crate::inputs::Inputs;
use crate::timing::{Table, in_turn, process};

pub fn measure(inputs: &Inputs, table: &mut Table) {
    let check = [TOPPLE, "check", "--format", "concise"];
    let allowing = |count: usize| {
        let text = "@allow no-push\n".repeat(count) + &"D|A\n\n".repeat(count);
        inputs.scratch(&format!("{count}.dom"), text)
    };
    let (many, few) = (allowing(100_000), allowing(10_000));
    let times = in_turn(5, || process(&check, &many), || process(&check, &few));
    table.row(
        "100,000 `@allow` above as many locks",
        "a tenth of both",
        times,
        "ms",
        13.0,
    );

    let removing = |position: &str| {
        let text = format!("stack{}\n", " 7".repeat(1_000_000))
            + &format!("remove {position}\n").repeat(100_000);
        inputs.scratch(&format!("{position}.cards"), text)
    };
    let (middle, top) = (removing("400000"), removing("top"));
    let times = in_turn(3, || process(&check, &middle), || process(&check, &top));
    table.row(
        "100,000 removals from the middle of a million cards",
        "from the top",
        times,
        "ms",
        1.5,
    );
}
