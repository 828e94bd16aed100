//! `grade --run`, on real programs. They are shell scripts, so that these tests need nothing installed.

use crate::support::folder::Folder;
use itertools::{Itertools, iproduct};
use serde_json::Value;
use std::process::Command;

const RIGHT: &str = r#"
show() { echo "WORDING"; }
hanoi() {
  if [ $1 -le 1 ]; then show $1 $2 $3; return; fi #base-case
  hanoi $(($1 - 1)) $2 $4 $3 #first-call
  show $1 $2 $3 #move
  hanoi $(($1 - 1)) $4 $3 $2 #second-call
}
read n
hanoi $n A C B #top-call
"#;
const WORDINGS: [&str; 4] = [
    "Move disk $1 from $2 to $3",
    "disk $1: $2 -> $3",
    "take ring $1 off $2 and put it on $3",
    "$2 -> $3",
];

/// A place, and the line that takes the place of the right one there.
type Fault = (&'static str, String);

fn faults() -> Vec<Fault> {
    let mut faults: Vec<Fault> = Vec::new();
    for pegs in ["$2", "$3", "$4"].into_iter().permutations(3) {
        let [all, two] = [pegs.join(" "), pegs[..2].join(" ")];
        let labels = all.replace("$2", "A").replace("$3", "C").replace("$4", "B");
        faults.extend([
            ("first-call", format!("hanoi $(($1 - 1)) {all}")),
            ("second-call", format!("hanoi $(($1 - 1)) {all}")),
            ("move", format!("show $1 {two}")),
            ("move", format!("show $1 {}", &labels[..3])),
            (
                "base-case",
                format!("if [ $1 -le 1 ]; then show $1 {two}; return; fi"),
            ),
            (
                "base-case",
                format!("if [ $1 -le 1 ]; then show $1 {}; return; fi", &labels[..3]),
            ),
            ("top-call", format!("hanoi $n {labels}")),
        ]);
    }
    let others = [
        ("top-call", "hanoi $((n + 1)) A C B"),
        ("top-call", "hanoi $((n - 1)) A C B"),
        ("base-case", "if [ $1 -le 1 ]; then return; fi"),
        ("base-case", "if [ $1 -lt 0 ]; then return; fi"),
        (
            "base-case",
            "if [ $1 -le 2 ]; then show $1 $2 $3; return; fi",
        ),
        (
            "base-case",
            "if [ $1 -le 0 ]; then return; fi; if [ $1 = 1 ]; then show $1 $2 $3; fi",
        ),
        ("first-call", ":"),
        ("second-call", ":"),
        ("move", "show $(($1 + 1)) $2 $3"),
        ("move", "show 1 $2 $3"),
        ("order", "first-call"),
        ("order", "second-call"),
    ];
    faults.extend(others.map(|(place, line)| (place, line.into())));
    faults.retain(|(place, line)| !RIGHT.contains(&format!("{line} #{place}")));
    faults
}

/// A fault in the order swaps the move with the call that it names.
fn program(faults: &[&Fault], wording: &str) -> String {
    let mut lines = RIGHT
        .replace("WORDING", wording)
        .lines()
        .map(String::from)
        .collect_vec();
    for (place, change) in faults {
        let line_of = |place: &str| {
            lines
                .iter()
                .position(|line| line.ends_with(&format!("#{place}")))
                .unwrap()
        };
        if *place == "order" {
            let (one, other) = (line_of("move"), line_of(change));
            lines.swap(one, other);
        } else {
            let at = line_of(place);
            lines[at] = format!("{change} #{place}");
        }
    }
    lines.join("\n") + "\n"
}

fn mark(folder: &Folder, arguments: &str) -> String {
    let ran = folder
        .command(&["grade", "--run", "sh {}"])
        .args(arguments.split(' '))
        .output()
        .unwrap();
    assert!(ran.status.success(), "{ran:?}");
    String::from_utf8(ran.stdout).unwrap()
}

fn rows(folder: &Folder, arguments: &str) -> Vec<Value> {
    let lines = mark(folder, &format!("{arguments} --format jsonl"));
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// The places that the diagnosis of each program names, for four disks.
fn diagnosed(programs: impl Iterator<Item = String>) -> Vec<Vec<String>> {
    let folder = Folder::with(&[]);
    for (index, text) in programs.enumerate() {
        folder.write(&format!("{index:04}.sh"), &text);
    }
    let places = |row: &Value| {
        let faults = row["diagnosis"].as_array().into_iter().flatten();
        faults
            .map(|fault| fault["place"].as_str().unwrap().to_string())
            .collect()
    };
    rows(&folder, ". --disks 4").iter().map(places).collect()
}

#[test]
fn one_fault_at_any_place_is_named_first_in_any_wording() {
    let faults = faults();
    // With no disk in its lines, a program that names the wrong one is right.
    let cases = iproduct!(&faults, WORDINGS).filter(|((_, line), wording)| {
        wording.contains("$1") || !line.starts_with("show") || line.starts_with("show $1")
    });
    let cases = cases.collect_vec();
    let found = diagnosed(
        cases
            .iter()
            .map(|(fault, wording)| program(&[fault], wording)),
    );
    assert_eq!(found.len(), cases.len());
    for (((place, line), wording), places) in cases.into_iter().zip(found) {
        // Without disks, one disk too many and a base case that comes too late print the same.
        let tried = if !wording.contains("$1") && (line.contains("(n ") || line.contains("-le")) {
            2
        } else {
            1
        };
        assert!(
            places.iter().take(tried).contains(&place.to_string()),
            "{place}: {line} as {wording}: {places:?}"
        );
    }
}

/// With `--nocapture` this prints the share that the manual gives.
#[test]
fn most_pairs_of_faults_are_both_named() {
    let faults = faults();
    let pairs = faults
        .iter()
        .tuple_combinations()
        .filter(|(one, other): &(&Fault, &Fault)| one.0 != other.0);
    let pairs = pairs.step_by(7).collect_vec();
    for wording in [WORDINGS[0], WORDINGS[3]] {
        let found = diagnosed(
            pairs
                .iter()
                .map(|&(one, other)| program(&[one, other], wording)),
        );
        let is_named = |((one, other), places): &(&(&Fault, &Fault), Vec<String>)| {
            [one, other]
                .iter()
                .all(|fault| places.contains(&fault.0.into()))
        };
        let named = pairs.iter().zip(found).filter(is_named).count();
        println!("{wording}: {named} of {} pairs", pairs.len());
        assert!(100 * named >= 70 * pairs.len());
    }
}

#[test]
fn the_table_and_the_feedback_say_what_shows_across_sizes() {
    let right = program(&[], WORDINGS[0]);
    let folder = Folder::with(&[
        ("class/ann/hanoi.sh", &right),
        (
            "class/ben/hanoi.sh",
            &right.replace(
                "hanoi $n A C B",
                "if [ $((n % 2)) = 0 ]; then hanoi $n A B C; else hanoi $n A C B; fi",
            ),
        ),
        ("class/cai/hanoi.sh", &right.replace("$4 $3 $2", "$4 $2 $3")),
        ("class/dee/hanoi.sh", &format!("{right}echo Total moves: 1")),
        ("class/fay/hanoi.sh", &right.replace("hanoi $n", "hanoi 3")),
        (
            "class/eli/hanoi.sh",
            "echo 'first' >&2; echo 'no such peg' >&2; exit 3",
        ),
    ]);
    // The second marking must not take the feedback of the first for programs.
    mark(&folder, "class --disks 1..4 --feedback class/marks");
    let table = mark(&folder, "class --disks 1..4 --feedback class/marks");
    let feedback = ["ben", "cai", "dee", "eli"]
        .map(|name| folder.read(&format!("class/marks/{name}/hanoi.sh.txt")));
    insta::assert_snapshot!(format!("{table}\n{}", feedback.join("\n")));
}

#[test]
fn an_unruly_program_harms_nothing_and_the_others_are_marked() {
    let right = program(&[], WORDINGS[0]);
    let leaving = "sleep 600 & echo $! >>left\nif command -v setsid >/dev/null; then setsid sleep 600 & echo $! >>left; fi\n";
    let folder = Folder::with(&[
        ("class/1 loops", &format!("{leaving}while :; do :; done")),
        ("class/2 floods", "yes 'A -> B'"),
        ("class/3 floods its errors", "yes oops >&2"),
        ("class/4 leaves children", &format!("{leaving}{right}")),
        ("class/5; touch harmed $(touch harmed) {disks}", &right),
        ("class/6 is killed", "kill -9 $$"),
    ]);
    let rows = rows(&folder, "class --disks 3 --timeout 2");
    let codes = rows
        .iter()
        .map(|row| row["code"].as_str().unwrap_or("none"))
        .collect_vec();
    assert_eq!(
        codes,
        [
            "timed-out",
            "timed-out",
            "timed-out",
            "none",
            "none",
            "crashed"
        ]
    );
    assert!(
        rows.iter()
            .all(|row| row["passed"] == row["code"].is_null())
    );
    assert!(!folder.path("harmed").exists());
    for id in folder.read("left").lines() {
        // A process that has ended may linger as a zombie, which has no command line.
        let line = std::fs::read(format!("/proc/{id}/cmdline")).unwrap_or_default();
        assert!(line.is_empty(), "{id} still runs");
    }
}

#[test]
fn feedback_never_takes_the_place_of_another_file() {
    let folder = Folder::with(&[
        ("ann/h.sh", ""),
        ("bob/h.sh", ""),
        ("notes/h.sh.txt", "mine"),
    ]);
    mark(&folder, "ann --disks 1 --feedback marks");
    for (student, marks) in [("bob", "marks"), ("ann", "notes")] {
        let before = folder.read(&format!("{marks}/h.sh.txt"));
        let ran = folder
            .command(&[
                "grade",
                "--run",
                "sh {}",
                "--disks",
                "1",
                student,
                "--feedback",
                marks,
            ])
            .output()
            .unwrap();
        assert_eq!(
            (ran.status.code(), folder.read(&format!("{marks}/h.sh.txt"))),
            (Some(2), before)
        );
    }
}

#[test]
fn a_fault_of_the_command_is_no_students() {
    let folder = Folder::with(&[("a.sh", "")]);
    for (command, cause) in [
        ("no-such-program {}", "cannot run `no-such-program`"),
        ("sh", "needs `{}`"),
        ("sh '{}", "not closed"),
    ] {
        let ran = folder
            .command(&["grade", "a.sh", "--disks", "3", "--run", command])
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&ran.stderr);
        assert!(
            ran.status.code() == Some(2) && said.contains(cause),
            "{said}"
        );
    }
}

#[test]
#[ignore = "needs TOPPLE_CORPUS, Python and a C compiler"]
fn each_student_of_the_corpus_is_told_their_true_fault() {
    let students = std::env::var("TOPPLE_CORPUS").unwrap() + "/students";
    let folder = Folder::with(&[(
        "run.sh",
        "case $1 in *.c) cc \"$1\" -o c.out && ./c.out ;; *) python3 \"$1\" ;; esac",
    )]);
    let mut command = Command::new(crate::support::PROGRAM);
    command.current_dir(folder.root()).args([
        "grade",
        "--run",
        "sh run.sh {}",
        "--disks",
        "1..5",
        "--feedback",
        "marks",
        &students,
    ]);
    assert!(command.output().unwrap().status.success());
    for (name, words) in [
        (
            "s01_swap_first.py",
            "its first call goes from the source to the destination",
        ),
        (
            "s02_swap_second.py",
            "its second call goes from the spare to the source",
        ),
        (
            "s03_base_returns_silently.py",
            "its base case returns at 1 disk and prints nothing",
        ),
        ("s04_print_before.py", "before both calls"),
        ("s05_print_after.py", "after both calls"),
        ("s06_no_second_call.py", "its second call is missing"),
        ("s07_off_by_one.py", "its base case stops one size too late"),
        (
            "s08_hardcoded_base.py",
            "its base case always goes from A to C",
        ),
        ("s09_global_counter.py", "Total moves: 0`: this says 0"),
        ("s10_iterative_parity.py", "passes for 1, 3 and 5 disks"),
        (
            "s11_main_swapped.py",
            "the call that starts it goes from A to B",
        ),
        ("s12_base_no_return.py", "it crashed: RecursionError"),
        ("s13_no_newline_ok.c", "needs a line of its own"),
        ("s14_odd_wording_ok.py", "no move could be read"),
        ("s15_debug_prints_ok.py", "could not be read"),
    ] {
        let feedback = folder.read(&format!("marks/{name}.txt"));
        let passes = name.contains("_ok.") && !feedback.contains("fails for");
        assert!(passes || feedback.contains(words), "{feedback}");
    }
}
