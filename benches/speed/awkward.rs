//! Inputs that would show a cost that grows faster than the job, or that need much memory.

use crate::inputs::Inputs;
use crate::timing::{Table, in_turn, peak_megabytes, process};
use crate::{MEMORY_LIMIT, TOPPLE};

pub fn measure(inputs: &Inputs, table: &mut Table) {
    times(inputs, table);
    memory(inputs, table);
}

/// The inputs that take the most for their size.
fn memory(inputs: &Inputs, table: &mut Table) {
    let square = |cells: &str| format!("{}\n", cells.repeat(2000 / cells.len())).repeat(2000);
    let solid =
        format!("|{}|\n", "/".repeat(1998)) + &format!(" {}\n", "/".repeat(1998)).repeat(1999);
    let different =
        (0..150_000).map(|n| format!("Move disk {} from {n} to {}\n", n % 60 + 1, n % 997));
    for (name, command, file, text) in [
        ("push letters", "check", "letters.dom", square("D")),
        ("locks", "check", "locks.dom", square("D|A ")),
        (
            "empty rows",
            "check",
            "empty.dom",
            format!("D{}|", "\n".repeat(4_000_000)),
        ),
        ("a solid circuit", "table", "solid.dom", solid),
        (
            "moves that all differ",
            "check",
            "different.hanoi",
            different.collect(),
        ),
        (
            "cards",
            "check",
            "stack.cards",
            format!("stack{}", " 7".repeat(2_000_000)),
        ),
    ] {
        let allowance = 16.0 + 32.0 * text.len() as f64 / 1e6;
        let peak = peak_megabytes(&[TOPPLE, command], &inputs.scratch(file, text));
        let work = format!("Memory of `{command}` on 4 MB of {name}");
        table.row(
            &work,
            "16 MB + 32 × size",
            [peak, allowance],
            "MB",
            MEMORY_LIMIT,
        );
    }
}

fn times(inputs: &Inputs, table: &mut Table) {
    let check = [TOPPLE, "check", "--format", "concise"];
    let allowing = |count: usize| {
        let text = "@allow no-push\n".repeat(count) + &"D|A\n\n".repeat(count);
        inputs.scratch(&format!("{count}.dom"), text)
    };
    let many = allowing(100_000);
    let few = allowing(10_000);
    let times = in_turn(5, || process(&check, &many), || process(&check, &few));
    table.row(
        "100,000 `@allow` above as many locks",
        "a tenth of both",
        times,
        "ms",
        13.0,
    );

    let declared = [
        &check[..],
        &["--labels", "A,B,C", "--template", "x{from}{to}"],
    ]
    .concat();
    let joined = |name: &str, gap: &str| {
        let text = format!("xAB{gap}xBA{gap}").repeat(100_000);
        inputs.scratch(name, text)
    };
    let together = joined("together.hanoi", "");
    let apart = joined("apart.hanoi", "\n");
    let times = in_turn(
        5,
        || process(&declared, &together),
        || process(&declared, &apart),
    );
    table.row(
        "200,000 declared moves in one word",
        "a line for each",
        times,
        "ms",
        2.0,
    );

    let removing = |position: &str| {
        let text = format!("stack{}\n", " 7".repeat(1_000_000))
            + &format!("remove {position}\n").repeat(100_000);
        inputs.scratch(&format!("{position}.cards"), text)
    };
    let middle = removing("400000");
    let top = removing("top");
    let times = in_turn(3, || process(&check, &middle), || process(&check, &top));
    table.row(
        "100,000 removals from the middle of a million cards",
        "from the top",
        times,
        "ms",
        1.5,
    );
}
