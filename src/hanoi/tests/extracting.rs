use crate::hanoi::Options;
use crate::testing::Doc;
use crate::testing::texts::{solution, worded};

const ABC: [&str; 3] = ["A", "B", "C"];

fn sentences() -> String {
    worded(3, "Move disk {d} from {f} to {t}", ABC)
}

#[test]
fn extract_judges_the_last_list_outside_thoughts() {
    let (right, wrong, words) = (
        format!("{:?}", solution(3)),
        "[[1, 0, 2], [2, 0, 2]]",
        sentences(),
    );
    let with_states = worded(
        3,
        "{n}. Move disk {d} from {f} to {t}\n   Pegs: [[3], [2, 1], []]",
        ABC,
    );
    for (answer, verdict) in [
        (
            format!("First {wrong}\nNo, wait.\nSo moves = {right}. Done"),
            "optimal",
        ),
        (format!("{right}\nOr rather:\n```\n{wrong}\n```"), "illegal"),
        (format!("{right}\n<think>{wrong}</think>"), "optimal"),
        (format!("<think>\n{right}\n"), "unfinished"),
        (
            format!("{right}\nThe first move, [1, 0, 2], is:\n- Move disk 1 from peg 0 to peg 2\n"),
            "optimal",
        ),
        (
            format!("Try:\nA -> B\nB -> B\n\n## Better\n{words}\nThat is all."),
            "optimal",
        ),
        (format!("Here:\n{with_states}"), "optimal"),
        (
            format!("Here is how to do it.\n{}", worded(3, "MOVE({f},{t})", ABC)),
            "optimal",
        ),
        (
            format!(
                "First we need to move disk 3 from A to C.\n\n{words}\nThe key step is to move disk 3 from A to C."
            ),
            "optimal",
        ),
        (
            words.replace("Move disk 3", "Phase two:\nMove disk 3"),
            "optimal",
        ),
        (
            words.replace(
                "Move disk 3",
                "**Phase 2: Move the largest disk from A to C**\nMove disk 3",
            ),
            "optimal",
        ),
        (
            worded(3, "{n}. {f} -> {t} (A: [2], B: [1], C: [3])", ABC),
            "optimal",
        ),
        (
            worded(3, "{n}. {f} -> {t} (pegs [2] [1] [3])", ABC),
            "optimal",
        ),
        (
            worded(
                3,
                "Move disk {d} from {f} to {t}\nA: [3, 2]\nB: []\nC: [1]",
                ABC,
            ),
            "optimal",
        ),
        (
            worded(3, "Move {n}: {f} -> {t}\nA|3 2\nB|\nC|1", ABC),
            "optimal",
        ),
        (
            worded(3, "Step {n}: Move disk {d} from {f} to {t}", ABC)
                .replace("Step 7:", "Finally,"),
            "optimal",
        ),
        (
            format!(
                "{right}\nTo check:\n1. [1, 0, 2]: [[3, 2], [], [1]]\n2. [2, 0, 1]: [[3], [2], [1]]\n"
            ),
            "optimal",
        ),
        (
            worded(
                3,
                "{n}. Bewege Scheibe {d} von {f} nach {t}\n   A: [3], B: [2], C: [1]",
                ABC,
            ),
            "optimal",
        ),
        (
            worded(
                3,
                "### Move {n}: Disk {d} from {f} to {t}\n- Peg {t}: [{d}]\n",
                ABC,
            ),
            "optimal",
        ),
        (
            worded(3, "Bewege Scheibe {d} von {f} nach {t}", ABC) + "Bewege Scheibe 1 von A nach",
            "unreadable",
        ),
        (
            format!(
                "The moves are {}in that order.",
                worded(3, "{f}→{t},", ABC).replace('\n', " ")
            ),
            "optimal",
        ),
        (
            format!("{right}\nFinal answer: see my other message"),
            "unreadable",
        ),
        (format!("{right}\nThat is my final answer."), "optimal"),
        (format!("{right}\n$\\boxed{{{wrong}}}$"), "illegal"),
        (format!("<answer>{right}</answer>\nor {wrong}"), "optimal"),
        (format!("{right}\nSo:\nA C\nA B\n"), "unfinished"),
        (
            "The sequence is A to C, A to B, C to B, A to C, B to A, B to C, A to C.".into(),
            "optimal",
        ),
        (
            format!(
                "```csv\nstep,from,to,peg0,peg1,peg2\n0,,,\"3,2,1\",,\n{}```",
                worded(3, "{n},{f},{t},\"3,2\",,1", ["0", "1", "2"])
            ),
            "optimal",
        ),
        (
            format!(
                "step,from,to\n{}2,A,B\n",
                worded(3, "{n},{f},{t}", ABC).replace("2,A,B", "2,A,A")
            ),
            "optimal",
        ),
        (
            format!(
                "| # | Disk | Move |\n|---|---|---|\n{}",
                worded(3, "| {n} | {d} | {f} → {t} |", ABC)
            ),
            "optimal",
        ),
        (
            "moves = [\n  [1, 0, 2],\n  ...\n  [1, 0, 2]\n]".into(),
            "unreadable",
        ),
    ] {
        let options = Options {
            extract: true,
            disks: Some(3),
            ..Options::default()
        };
        assert_eq!(
            Doc::script_with(&answer, options).get("verdict"),
            verdict,
            "{answer}"
        );
    }
}
