//! Which list of a longer answer `--extract` judges.

use crate::hanoi::Settings;
use crate::testing::Doc;
use crate::testing::texts::{solution, worded};
use serde_json::Value;

const ABC: [&str; 3] = ["A", "B", "C"];

fn sentences() -> String {
    worded(3, "Move disk {d} from {f} to {t}", ABC)
}

#[test]
fn extract_judges_the_last_list_outside_thoughts() {
    let right = format!("{:?}", solution(3));
    let wrong = "[[1, 0, 2], [2, 0, 2]]";
    let words = sentences();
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
        (
            format!("{right}\nIn Python:\nmoves = []\nsolve(moves)"),
            "optimal",
        ),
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
        assert_eq!(self::verdict(&answer, 3, true), verdict, "{answer}");
    }
}

/// Each answer has `X` where the list that it means goes, and `Y` for another.
#[test]
fn the_list_that_an_answer_means_decides_and_no_other() {
    const RIGHT: [&str; 3] = ["A -> B", "A -> C", "B -> C"];
    const WRONG: [&str; 3] = ["A -> C", "A -> C", "B -> C"];
    let fill = |answer: &str, name: &str, moves: [&str; 3]| {
        let [first, second, third] = moves;
        answer
            .replace(
                &format!("{name}#"),
                &format!("1. {first}\n2. {second}\n3. {third}\n"),
            )
            .replace(&format!("{name},"), &moves.join(", "))
            .replace(&format!("{name}\""), &format!("{moves:?}"))
    };
    for answer in [
        "Final answer:\nX#\nFor comparison, the textbook has:\nY#",
        "Final answer: X,\n\nThe textbook solution is: Y,",
        "Final answer:\nY#\nWait, that is wrong.\nX#",
        "Y#\nSummary: X,",
        "{\"reasoning\": \"Tried Y,\", \"moves\": X\"}",
        "Y#\n\\boxed{\\text{moves} = X\"}",
    ] {
        for (meant, other, verdict) in [(RIGHT, WRONG, "optimal"), (WRONG, RIGHT, "illegal")] {
            let answer = fill(&fill(answer, "X", meant), "Y", other);
            assert_eq!(verdict_for_two(&answer), verdict, "{answer}");
        }
    }
}

#[test]
fn steps_are_neither_lost_nor_counted_twice() {
    let right = "1. A -> B\n2. A -> C\n3. B -> C\n";
    let worded = |wording| worded(2, wording, ABC);
    for (answer, verdict) in [
        (
            format!("{right}4. Move it somewhere\n5. C -> A"),
            "unreadable",
        ),
        (format!("{right}4. Done!"), "optimal"),
        (
            format!("<answer>\n{right}or\n{right}</answer>"),
            "unreadable",
        ),
        (
            "Final answer: [[1, 0, 1], [2, 0, 2], [1, 1, 2]] or [[1, 0, 2], [2, 0, 2]]".into(),
            "unreadable",
        ),
        (
            "1. A -> C\n2. Undo that\n3. A -> B\n4. A -> C\n5. B -> C".into(),
            "unreadable",
        ),
        (
            "1. A -> C\n2. A -> C\n(and so on)\n7. A -> B\n8. A -> C\n9. B -> C".into(),
            "illegal",
        ),
        (
            right.replace(
                "1. A -> B",
                "1. Move disk 1 from A to B so that disk 2 can go to C",
            ),
            "unreadable",
        ),
        (format!("{right}\nCorrection:\n2. A -> B"), "illegal"),
        (
            right.replace("A -> C", "A -> B") + "\nCorrection:\n2. A -> C",
            "optimal",
        ),
        (
            format!("{right}\nWait. Corrected:\n1. A -> B"),
            "unfinished",
        ),
        (
            worded("Now move disk {d} from {f} to {t}:\n{n}. Move disk {d} from {f} to {t}"),
            "optimal",
        ),
        (
            worded("Phase {n}: move disk {d} from {f} to {t}\n{n}. Move disk {d} from {f} to {t}"),
            "optimal",
        ),
        (
            worded("{n}. {f} → {t}\n   Move disk {d} from {f} to {t}."),
            "optimal",
        ),
        (
            worded("{n}. {f} → {t}\n   Move disk 1 from {f} to {t}."),
            "illegal",
        ),
        (
            worded("{n}. {f} → {t}\n{n}. {f} → {t}").replacen("2. ", "9. ", 1),
            "illegal",
        ),
        (
            worded("### Part {n}\n1. Move disk {d} from {f} to {t}"),
            "optimal",
        ),
        (
            [[1, 0, 1], [2, 0, 2], [1, 1, 2]]
                .map(|tuple| format!("{{\"move\": {tuple:?}}}\n"))
                .concat(),
            "optimal",
        ),
    ] {
        assert_eq!(verdict_for_two(&answer), verdict, "{answer}");
    }
}

#[test]
fn the_disk_is_checked_however_it_is_written() {
    for wording in [
        "{n}. Move disk {d} from {f} to {t} ({f} → {t})",
        "{n}. **{f} → {t}**: Move disk {d} from {f} to {t}.",
        "{n}. $D_{d}$: {f} → {t}",
        "{n}. ${f} \\xrightarrow{ {d} } {t}$",
        "Bewege Scheibe {d} von {f} nach {t}",
        "{n}. Mover disco {d} de {f} a {t}",
        "将第{d}个盘子从{f}移动到{t}",
    ] {
        for extract in [false, true] {
            let verdict = |wording: &str| verdict(&worded(3, wording, ABC), 3, extract);
            assert_eq!(verdict(wording), "optimal", "{wording}");
            assert_eq!(
                verdict(&wording.replace("{d}", "1")),
                "illegal",
                "{wording}"
            );
        }
    }
    assert_eq!(
        verdict_for_two("D₁: A → B\nD₂: A → C\nD₁: B → C"),
        "optimal"
    );
    assert_eq!(
        verdict_for_two("D₂: A → B\nD₁: A → C\nD₂: B → C"),
        "illegal"
    );
    for names_no_disk in [
        "Mueve 1 disco de {f} a {t}",
        "Take the top disk of {f} and put it on {t}",
    ] {
        assert_eq!(verdict(&worded(3, names_no_disk, ABC), 3, false), "optimal");
    }
}

fn verdict_for_two(answer: &str) -> Value {
    verdict(answer, 2, true)
}

fn verdict(answer: &str, disks: u64, extract: bool) -> Value {
    let options = Settings {
        extract,
        disks: Some(disks),
        ..Settings::default()
    };
    Doc::script_with(answer, options).get("verdict")
}
