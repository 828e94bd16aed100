//! The same work in turn with another build of Topple, which `TOPPLE_EARLIER` names.

use crate::client::{at, lines};
use crate::inputs::Inputs;
use crate::timing::{Session, Table, in_turn, peak_megabytes, process, start_up};
use crate::{SERVER, TOPPLE};

const LIMIT: f64 = 1.25;

pub fn measure(inputs: &Inputs, table: &mut Table) {
    let Ok(earlier) = std::env::var("TOPPLE_EARLIER") else {
        return;
    };
    let server = [&*earlier, "lsp"];
    let mut row =
        |work: &str, figures, unit| table.row(work, "the earlier build", figures, unit, LIMIT);
    for (command, name, file, rounds) in [
        ("run", "circuit", &inputs.pushed, 101),
        ("table", "circuit", &inputs.circuit, 51),
        ("check", "script", &inputs.script, 21),
    ] {
        let times = in_turn(
            rounds,
            || process(&[TOPPLE, command], file),
            || process(&[&earlier, command], file),
        );
        row(&format!("`{command}` on the {name}"), times, "ms");
        let memory = [TOPPLE, &earlier].map(|program| peak_megabytes(&[program, command], file));
        row(
            &format!("Memory of `{command}` on the {name}"),
            memory,
            "MB",
        );
    }
    row(
        "Start to `initialize`",
        in_turn(51, || start_up(SERVER), || start_up(server)),
        "ms",
    );
    for (name, file, place) in [
        ("1 KB grid", &inputs.small, None),
        ("circuit", &inputs.pushed, None),
        ("circuit, next to an input", &inputs.pushed, Some((8, 2))),
        ("script", &inputs.script, None),
    ] {
        let [mut now, mut then] = [SERVER, server].map(|program| Session::open(program, file));
        for session in [&mut now, &mut then] {
            (session.line, session.column) = place.unwrap_or((session.line, session.column));
        }
        row(
            &format!("An edit in the {name}"),
            in_turn(41, || now.edit(), || then.edit()),
            "ms",
        );
        let (cursor, screen) = (
            at(&now.uri, now.line, now.column),
            lines(&now.uri, now.line, now.line + 50),
        );
        for (method, params) in [
            ("hover", &cursor),
            ("inlayHint", &screen),
            ("semanticTokens/range", &screen),
        ] {
            row(
                &format!("`{method}` there"),
                in_turn(41, || now.ask(method, params), || then.ask(method, params)),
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
