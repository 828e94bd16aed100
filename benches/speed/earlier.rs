//! The same work in turn with another build of Topple, which `TOPPLE_EARLIER` names.

use crate::TOPPLE;
use crate::client::{at, lines};
use crate::inputs::Inputs;
use crate::timing::{Session, Table, in_turn, peak_megabytes, process, start_up};
use std::fs;

const LIMIT: f64 = 1.25;

pub fn measure(inputs: &Inputs, table: &mut Table) {
    let Ok(earlier) = std::env::var("TOPPLE_EARLIER") else {
        return;
    };
    // How a program's file was written decides how much of it the system maps at once, and so its
    // resident size. Copies are written alike.
    let [current, earlier] = [("current", TOPPLE), ("earlier", &earlier)].map(|(name, program)| {
        let copy = inputs.scratch(name, "");
        fs::copy(program, &copy).expect("TOPPLE_EARLIER is the path of a program");
        copy.display().to_string()
    });
    let servers = [[&*current, "lsp"], [&*earlier, "lsp"]];
    let mut row =
        |work: &str, figures, unit| table.row(work, "the earlier build", figures, unit, LIMIT);
    for (command, name, file, rounds) in [
        ("run", "circuit", &inputs.pushed, 101),
        ("table", "circuit", &inputs.circuit, 51),
        ("check", "script", &inputs.script, 21),
    ] {
        let times = in_turn(
            rounds,
            || process(&[&current, command], file),
            || process(&[&earlier, command], file),
        );
        row(&format!("`{command}` on the {name}"), times, "ms");
        let memory = [&current, &earlier].map(|program| peak_megabytes(&[program, command], file));
        row(
            &format!("Memory of `{command}` on the {name}"),
            memory,
            "MB",
        );
    }
    row(
        "Start to `initialize`",
        in_turn(51, || start_up(servers[0]), || start_up(servers[1])),
        "ms",
    );
    for (name, file, place) in [
        ("1 KB grid", &inputs.small, None),
        ("circuit", &inputs.pushed, None),
        ("circuit, next to an input", &inputs.pushed, Some((8, 2))),
        ("script", &inputs.script, None),
    ] {
        let [mut now, mut then] = servers.map(|program| Session::open(program, file));
        for session in [&mut now, &mut then] {
            (session.line, session.column) = place.unwrap_or((session.line, session.column));
        }
        row(
            &format!("An edit in the {name}"),
            in_turn(101, || now.edit(), || then.edit()),
            "ms",
        );
        let cursor = at(&now.uri, now.line, now.column);
        let screen = lines(&now.uri, now.line, now.line + 50);
        for (method, params) in [
            ("hover", &cursor),
            ("inlayHint", &screen),
            ("semanticTokens/range", &screen),
        ] {
            row(
                &format!("`{method}` there"),
                in_turn(101, || now.ask(method, params), || then.ask(method, params)),
                "ms",
            );
        }
        row(
            "Memory of the server there",
            [&now, &then].map(|session| session.megabytes("VmHWM")),
            "MB",
        );
    }
}
