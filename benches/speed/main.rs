//! `cargo bench`: times Topple and its baselines in turn, and prints the ratios.
//! It needs Linux, with `md5sum` and `ruff` on PATH, and fails if a ratio is past its limit.
//! With the names of parts as arguments, it runs only those.

mod awkward;
mod building;
mod circuits;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/suite/support/client.rs"]
mod client;
mod earlier;
mod grading;
mod inputs;
mod keystrokes;
mod parts;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../src/testing/circuits.rs"]
mod plain_circuits;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../src/testing/reference.rs"]
mod reference;
mod repairs;
mod timing;
mod wiring;

use client::{at, lines};
use inputs::Inputs;
use std::path::Path;
use std::process::ExitCode;
use timing::{Session, Table, in_turn, peak_megabytes, process, start_up};

const TOPPLE: &str = env!("CARGO_BIN_EXE_topple");
const RUFF: [&str; 2] = ["ruff", "server"];
const SERVER: [&str; 2] = [TOPPLE, "lsp"];

/// How far past its allowance a figure for memory may be, since allocators and kernels differ.
const MEMORY_LIMIT: f64 = 1.25;

type Part = fn(&Inputs, &mut Table);

fn main() -> ExitCode {
    let inputs = Inputs::write();
    let mut table = Table::new();
    let parts: [(&str, Part); _] = [
        ("commands", commands),
        ("edits", edits),
        ("keystrokes", keystrokes::measure),
        ("scaling", scaling),
        ("awkward", awkward::measure),
        ("grading", grading::measure),
        ("earlier", earlier::measure),
        ("proofs", circuits::proofs),
        ("parts", parts::measure),
        ("repairs", repairs::measure),
        ("building", building::measure),
        ("netlists", circuits::netlists),
        ("wiring", wiring::measure),
    ];
    let named: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    for (name, measure) in parts {
        if named.is_empty() || named.iter().any(|word| word == name) {
            measure(&inputs, &mut table);
        }
    }
    ExitCode::from(u8::from(table.has_miss))
}

fn commands(inputs: &Inputs, table: &mut Table) {
    for (name, command, file, rounds, limit) in [
        ("`run` on the circuit", "run", &inputs.pushed, 201, 6.0),
        ("`table` on the circuit", "table", &inputs.circuit, 51, 9.0),
        ("`check` on the script", "check", &inputs.script, 21, 3.0),
    ] {
        let times = in_turn(
            rounds,
            || process(&[TOPPLE, command], file),
            || process(&["md5sum"], file),
        );
        table.row(name, "`md5sum`", times, "ms", limit);
    }
}

fn edits(inputs: &Inputs, table: &mut Table) {
    table.row(
        "Start to `initialize`",
        "`ruff server`",
        in_turn(51, || start_up(SERVER), || start_up(RUFF)),
        "ms",
        1.0,
    );
    let mut topple = Session::open(SERVER, &inputs.small);
    let mut ruff = Session::open(RUFF, &inputs.python_like(&inputs.small));
    let times = in_turn(201, || topple.edit(), || ruff.edit());
    table.row("An edit in a 1 KB grid", "`ruff server`", times, "ms", 1.0);
    let mut script = Session::open(SERVER, &inputs.script);
    let times = in_turn(
        21,
        || script.edit(),
        || process(&[TOPPLE, "check"], &inputs.script),
    );
    table.row("An edit in the script", "`check`", times, "ms", 1.0);

    for (name, file) in [("circuit", &inputs.pushed), ("script", &inputs.script)] {
        let mut asked = Session::open(SERVER, file);
        let mut edited = Session::open(SERVER, file);
        let place = at(&asked.uri, asked.line, asked.column);
        let screen = lines(&asked.uri, asked.line, asked.line + 50);
        for (work, method, params) in [
            ("A hover", "hover", &place),
            ("A screen of hints", "inlayHint", &screen),
            ("A screen of tokens", "semanticTokens/range", &screen),
        ] {
            table.row(
                &format!("{work} in the {name}"),
                "an edit",
                in_turn(41, || asked.ask(method, params), || edited.edit()),
                "ms",
                1.0,
            );
        }
    }
}

fn scaling(inputs: &Inputs, table: &mut Table) {
    let allowance =
        |file: &Path, factor: f64| 16.0 + factor * file.metadata().unwrap().len() as f64 / 1e6;
    for (name, command, file, factor) in [
        ("circuit", "run", &inputs.pushed, 8.0),
        ("circuit", "table", &inputs.circuit, 8.0),
        ("script", "check", &inputs.script, 3.0),
    ] {
        let memory = [
            peak_megabytes(&[TOPPLE, command], file),
            allowance(file, factor),
        ];
        table.row(
            &format!("Memory of `{command}` on the {name}"),
            &format!("16 MB + {factor} × size"),
            memory,
            "MB",
            MEMORY_LIMIT,
        );
    }
    for (name, file, factor) in [
        ("circuit", &inputs.pushed, 8.0),
        ("script", &inputs.script, 3.0),
    ] {
        let mut session = Session::open(SERVER, file);
        (0..20).for_each(|_| _ = session.edit());
        let memory = [session.megabytes("VmHWM"), allowance(file, factor)];
        table.row(
            &format!("Memory of the server with the {name}"),
            &format!("16 MB + {factor} × size"),
            memory,
            "MB",
            MEMORY_LIMIT,
        );
    }
    for (name, usual, tenfold) in [
        ("grid", &inputs.pushed, &inputs.ten_circuits),
        ("script", &inputs.tenth_of_script, &inputs.script),
    ] {
        let work = format!("`check` on a {name} ten times as large");
        let check = [TOPPLE, "check", "--allow", "conflict-lock"];
        table.row(
            &work,
            "its time before",
            in_turn(11, || process(&check, tenfold), || process(&check, usual)),
            "ms",
            11.0,
        );
        table.row(
            &work,
            "its memory before",
            [tenfold, usual].map(|file| peak_megabytes(&check, file)),
            "MB",
            11.0,
        );
    }
    for (name, file) in [("grid", &inputs.small), ("script", &inputs.short_script)] {
        let mut session = Session::open(SERVER, file);
        let [early, late] = [1000, 9000].map(|edits| {
            (0..edits).for_each(|_| _ = session.edit());
            session.megabytes("VmRSS")
        });
        table.row(
            &format!("Memory after 10,000 edits in a {name}"),
            "after 1,000",
            [late, early],
            "MB",
            MEMORY_LIMIT,
        );
    }
}
