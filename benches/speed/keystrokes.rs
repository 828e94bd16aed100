//! Each kind of edit in the large circuit, and the question that follows every move of the cursor. The server has a
//! workspace of many files to check meanwhile.

use crate::inputs::Inputs;
use crate::timing::{Session, Table, in_turn};
use crate::{RUFF, SERVER};
use serde_json::json;
use std::fs;
use std::path::Path;
use tempfile::TempDir;

const FILES: usize = 1000;
const ROUNDS: usize = 15;
/// Each must be 25 times faster than ruff.
const LIMIT: f64 = 0.04;

pub fn measure(inputs: &Inputs, table: &mut Table) {
    let workspace = workspace();
    let mut ruff = Session::open(RUFF, &inputs.python_like(&inputs.pushed));
    let mut session = Session::open_in(Some(workspace.path()), SERVER, &inputs.pushed);
    let middle = [session.line, session.column];
    let circuit = fs::read_to_string(&inputs.circuit).unwrap();
    let driven = inputs.scratch("driven.dom", format!("@inputs 111111\n{circuit}"));
    for (work, file, place, old, new) in [
        (
            "A cell in the circuit's middle",
            &inputs.pushed,
            middle,
            "|",
            "/",
        ),
        ("A cell next to an input", &inputs.pushed, [8, 2], "|", "/"),
        ("A new line", &inputs.pushed, [middle[0], 0], "", "\n"),
        (
            "A new line near the top",
            &inputs.pushed,
            [100, 0],
            "",
            "\n",
        ),
        ("A push letter", &inputs.pushed, middle, "|", "A"),
        ("A setting", &driven, [0, 8], "1", "0"),
    ] {
        let mut topple = Session::open_in(Some(workspace.path()), SERVER, file);
        // Each round makes the edit and takes it back, and the slower of those counts.
        let slower = || {
            topple
                .toggle(place, old, new)
                .max(topple.toggle(place, old, new))
        };
        let times = in_turn(ROUNDS, slower, || ruff.edit());
        table.row(work, "an edit in `ruff server`", times, "ms", LIMIT);
    }

    let diagnostics = session.diagnostics.as_array().unwrap();
    let Some(lock) = diagnostics.get(diagnostics.len() / 2).cloned() else {
        return eprintln!("The generated circuit has no lock, so code actions are not timed.");
    };
    let params = json!({
        "textDocument": {"uri": session.uri},
        "range": {"start": lock["range"]["start"], "end": lock["range"]["start"]},
        "context": {"diagnostics": [lock]},
    });
    let times = in_turn(
        ROUNDS,
        || session.ask("codeAction", &params),
        || ruff.edit(),
    );
    table.row(
        "Code actions at a lock",
        "an edit in `ruff server`",
        times,
        "ms",
        LIMIT,
    );
}

/// A full adder, and files that all use it.
fn workspace() -> TempDir {
    let folder = tempfile::Builder::new()
        .prefix("workspace")
        .tempdir()
        .unwrap();
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/circuits");
    fs::copy(
        examples.join("full-adder.dom"),
        folder.path().join("full-adder.dom"),
    )
    .unwrap();
    for number in 1..FILES {
        fs::copy(
            examples.join("ripple-adder.dom"),
            folder.path().join(format!("{number}.dom")),
        )
        .unwrap();
    }
    folder
}
