//! What it costs that files use other files.

use crate::inputs::Inputs;
use crate::timing::{Table, in_turn, peak_megabytes, process};
use crate::{MEMORY_LIMIT, TOPPLE};
use std::fs;
use std::path::Path;
use std::process::Command;

const FILES: usize = 240;

pub fn measure(inputs: &Inputs, table: &mut Table) {
    shared_parts(table);

    let using = |lines: usize| {
        let uses = (0..lines).map(|line| format!("@use part{line} {}\n", inputs.circuit.display()));
        let file = inputs.scratch(
            &format!("uses{lines}.dom"),
            uses.collect::<String>() + "|||\n",
        );
        peak_megabytes(&[TOPPLE, "check"], &file)
    };
    table.row(
        "Memory with 64 `@use` lines for the circuit",
        "with one",
        [using(64), using(1)],
        "MB",
        MEMORY_LIMIT,
    );

    let unknown = |names: usize| {
        let lets = (0..names).map(|name| format!("@let known{name} = unknown{name}\n"));
        inputs.scratch(
            &format!("names{names}.dom"),
            format!("@in a\n@out y\n{}|||\n", lets.collect::<String>()),
        )
    };
    let [many, few] = [10_000, 1000].map(unknown);
    let check = [TOPPLE, "check", "--format", "concise"];
    let times = in_turn(5, || process(&check, &many), || process(&check, &few));
    table.row("10,000 unknown names", "1,000", times, "ms", 13.0);
}

/// Each file of one folder has a full adder as a part, and can reach a long chain of further parts. The other
/// folder has the same dominoes, with a formula in place of each call.
fn shared_parts(table: &mut Table) {
    let [with_parts, without] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/circuits");
    fs::copy(
        examples.join("full-adder.dom"),
        with_parts.path().join("full-adder.dom"),
    )
    .unwrap();
    let adder = fs::read_to_string(examples.join("ripple-adder.dom")).unwrap();
    let is_of_parts = |line: &&str| {
        ["@use", "@let", "@spec"]
            .iter()
            .any(|setting| line.starts_with(setting))
    };
    let plain: String = adder
        .lines()
        .filter(|line| !is_of_parts(line))
        .map(|line| format!("{line}\n"))
        .collect();
    for number in 0..FILES {
        let name = format!("{number}.dom");
        let earlier = if number < 16 {
            String::new()
        } else {
            format!("@use earlier {}.dom\n", number - 16)
        };
        fs::write(with_parts.path().join(&name), earlier + &adder).unwrap();
        fs::write(
            without.path().join(&name),
            format!("@spec sum = a + b\n{plain}"),
        )
        .unwrap();
    }
    let check = [TOPPLE, "check", "--format", "concise"];
    for folder in [&with_parts, &without] {
        let said = Command::new(TOPPLE)
            .args(&check[1..])
            .arg(folder.path())
            .output()
            .unwrap()
            .stderr;
        assert!(String::from_utf8_lossy(&said).matches("; proved").count() >= FILES);
    }
    let times = in_turn(
        11,
        || process(&check, with_parts.path()),
        || process(&check, without.path()),
    );
    table.row(
        "240 files that share parts",
        "as many without parts",
        times,
        "ms",
        3.0,
    );
}
