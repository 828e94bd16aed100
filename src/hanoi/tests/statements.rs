//! What an answer says besides its pegs is checked: sizes, sides, its goal and its counts.

use crate::hanoi::grading::{Grade, grade};
use crate::hanoi::{Setting, Settings};
use crate::testing::Doc;
use crate::text::Text;

fn graded(text: &str, settings: &[(Setting, &str)]) -> Grade {
    let mut all = Settings {
        disks: Some(2),
        ..Settings::default()
    };
    for (setting, value) in settings {
        all.set(*setting, value).unwrap();
    }
    grade(Text::new(text), all).unwrap()
}

#[test]
fn disks_that_are_named_by_size_are_checked() {
    for (wording, small, large) in [
        ("Move the @ disk from {f} to {t}", "small", "large"),
        ("Move the @ disk to {t}", "smallest", "largest"),
        (
            "Move the @ disc from {f} to {t}",
            "second largest",
            "2nd smallest",
        ),
        ("@ from {f} to {t}", "Small", "Big"),
        ("@: {f} -> {t}", "S", "L"),
        ("{f} -> {t} (@)", "small", "large"),
        ("| @ | {f} | {t} |", "Small", "Large disk"),
    ] {
        let heading = if wording.starts_with('|') {
            "| Disk | From | To |\n|-|-|-|\n"
        } else {
            ""
        };
        let list = |sizes: [&str; 3]| {
            let lines = sizes.into_iter().zip([("A", "B"), ("A", "C"), ("B", "C")]);
            let lines = lines.map(|(size, (from, to))| {
                wording
                    .replace('@', size)
                    .replace("{f}", from)
                    .replace("{t}", to)
                    + "\n"
            });
            heading.to_string() + &lines.collect::<String>()
        };
        assert_eq!(
            graded(&list([small, large, small]), &[]).verdict,
            "optimal",
            "{wording}"
        );
        assert_eq!(
            Doc::script(&list([small, large, small])).get("verdict"),
            "optimal",
            "{wording}"
        );
        assert_eq!(
            graded(&list([large, small, large]), &[]).verdict,
            "illegal",
            "{wording}"
        );
    }
}

#[test]
fn finish_names_each_disk_by_its_own_size() {
    for (disks, first, sizes) in [
        (3, "small", "small medium small large small medium small"),
        (2, "smallest", "smallest largest smallest"),
        (
            4,
            "small",
            "small 2nd small 3rd small 2nd small large small 2nd small 3rd small 2nd small",
        ),
    ] {
        let to = if disks % 2 == 1 { "C" } else { "B" };
        let doc = Doc::script(&format!(
            "disks {disks}\nMove the {first} disk from A to {to}\n"
        ));
        let finished = doc.act(doc.cursor(2, 1), "Finish").unwrap();
        let source = finished.source();
        let written: Vec<_> = source
            .lines()
            .skip(1)
            .map(|line| line.split(' ').nth(2).unwrap())
            .collect();
        assert_eq!(
            (written.join(" "), finished.get("verdict")),
            (sizes.into(), "optimal".into())
        );
    }
}

#[test]
fn a_goal_that_the_text_states_holds_where_nothing_else_sets_one() {
    let to_b = "A -> C\nA -> B\nC -> B\n";
    for (text, verdict) in [
        (format!("Moving 2 disks from A to C:\n{to_b}"), "unfinished"),
        (
            format!("Source: A, helper: B, target: C\n{to_b}"),
            "unfinished",
        ),
        (
            format!("Get the tower from the leftmost peg to the rightmost peg.\n{to_b}"),
            "unfinished",
        ),
        (format!("{to_b}All disks went from A to C.\n"), "unfinished"),
        (format!("Moving 2 disks from A to B:\n{to_b}"), "optimal"),
        (
            format!("to B\nMoving 2 disks from A to C:\n{to_b}"),
            "optimal",
        ),
        (format!("# 2 disks from A to C\n{to_b}"), "optimal"),
        (
            format!("Later, 5 disks from A to C:\ndisks 2\n{to_b}"),
            "optimal",
        ),
    ] {
        assert_eq!(Doc::script(&text).get("verdict"), verdict, "{text}");
    }
    // A grader's goal is not the answer's to change, but among names without an order it has none.
    assert!(!graded(&format!("Moving 2 disks from A to B:\n{to_b}"), &[]).passed);
    assert!(
        !graded(
            "Moving the disks from Tom to Joe:\nTom -> Joe\nTom -> Ann\nJoe -> Ann",
            &[]
        )
        .passed
    );
}

#[test]
fn colour_codes_and_zeros_are_passed_over() {
    let coloured =
        "\x1b[1;32mA\x1b[0m -> \x1b[31mB\x1b[0m\n\x1b[32mB -> A\x1b[0m\n".repeat(5) + "A -> C\n";
    assert_eq!(Doc::script(&coloured).get("verdict"), "solved");
    for padded in [
        "A -> C\nA: 0 0\nB: 0 0\nC: 1 0\n",
        "[[2, 1], [0, 0], [0, 0]]\n[[2, 0], [1, 0], [0, 0]]\n[[0, 0], [1, 0], [2, 0]]\n[[0, 0], [0, 0], [2, 1]]\n",
    ] {
        let doc = Doc::script(padded);
        assert_eq!(
            (doc.get("verdict"), doc.found()),
            ("optimal".into(), String::new()),
            "{padded}"
        );
    }
}

#[test]
fn a_refusal_names_its_cause() {
    assert!(
        Doc::script("Rules: cyclc\nA -> C\n")
            .first_message()
            .ends_with("did you mean `cyclic`?")
    );
    for (text, verdict, cause) in [
        (
            "A -> B\nTo avoid a clash\nA -> C\nB -> C",
            "unreadable",
            "between moves",
        ),
        (
            "def solve(n):\n  print('A -> B')\n  pass\n  print('A -> C')",
            "no-answer",
            "source of a program",
        ),
        ("I give up.", "no-answer", "no move was found"),
        ("A->BA->CB->C", "unreadable", "line end"),
        ("A -> BA -> CB -> C", "unreadable", "line end"),
        (
            "Move disk 1 from A to BMove disk 2 from A to CMove disk 1 from B to C",
            "unreadable",
            "line end",
        ),
        ("1 21 32 3", "unreadable", "line end"),
    ] {
        let grade = graded(text, &[]);
        assert!(
            grade.verdict == verdict && grade.message.as_ref().unwrap().contains(cause),
            "{text}\n{grade:?}"
        );
    }
    assert_eq!(graded(" \n", &[]).message, None);
}

#[test]
fn hidden_reasoning_is_never_the_answer() {
    let moves = "A -> B\nA -> C\nB -> C";
    let template = [
        (Setting::Template, "{from} -> {to}"),
        (Setting::Labels, "A,B,C"),
    ];
    let pattern = (Setting::AnswerPattern, "<answer>(.*?)</answer>");
    for settings in [
        &[][..],
        &template,
        &[pattern],
        &[template[0], template[1], pattern],
    ] {
        let answer = if settings.contains(&pattern) {
            format!("<answer>{moves}</answer>")
        } else {
            moves.into()
        };
        for hidden in [
            "<think>\n@\n</think> ",
            "<think>\n@\n",
            "@\n</think>",
            "[THINK]\n@\n[/THINK]",
        ] {
            let grade = graded(&hidden.replace('@', &answer), settings);
            assert!(
                grade.verdict == "no-answer" && grade.message.unwrap().contains("hidden reasoning"),
                "{hidden} {settings:?}"
            );
        }
        assert!(graded(&format!("<think>C -> A</think>\n{answer}"), settings).passed);
    }
    let with_tags = [(Setting::AnswerPattern, "^<think>.*</think>(.*)")];
    assert!(graded(&format!("<think>hmm</think>{moves}"), &with_tags).passed);
}
