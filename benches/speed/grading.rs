//! `grade`, on generated answers and on those of real models.

use crate::TOPPLE;
use crate::inputs::{Inputs, corpus};
use crate::timing::{Table, in_turn, peak_megabytes, process};
use std::fs::File;
use std::io;

pub fn measure(inputs: &Inputs, table: &mut Table) {
    scaling(inputs, table);
    awkward_answers(inputs, table);
    model_answers(inputs, table);
    diagnosis(inputs, table);
}

/// The wrong list has a program behind it, so all of it is compared with that program's output.
fn diagnosis(inputs: &Inputs, table: &mut Table) {
    fn print(disks: u8, [from, to, spare]: [char; 3], is_right: bool, out: &mut String) {
        if disks > 0 {
            print(disks - 1, [from, spare, to], is_right, out);
            *out += &format!("Move disk {disks} from {from} to {to}\n");
            print(
                disks - 1,
                if is_right {
                    [spare, to, from]
                } else {
                    [spare, from, to]
                },
                is_right,
                out,
            );
        }
    }
    let [wrong, right] = [false, true].map(|is_right| {
        let mut text = String::new();
        print(20, ['A', 'C', 'B'], is_right, &mut text);
        inputs.scratch(&format!("program-{is_right}.hanoi"), text)
    });
    let check = [TOPPLE, "check", "--disks", "20"];
    let times = in_turn(7, || process(&check, &wrong), || process(&check, &right));
    table.row(
        "`check` on a million moves of a faulty program",
        "on the right ones",
        times,
        "ms",
        2.0,
    );
}

type TextOfSize<'a> = &'a dyn Fn(usize) -> String;

/// Each input is graded at one size and at ten times that.
fn awkward_answers(inputs: &Inputs, table: &mut Table) {
    let grade = [TOPPLE, "grade", "--disks", "3", "--format", "csv"];
    let declared = [
        &grade[..],
        &["--labels", "A,B,C", "--template", "{step}. {from} to {to}"],
    ]
    .concat();
    let blank_lines = |lines: usize| "\n".repeat(2 * lines) + "A -> C\n";
    let steps = |moves: usize| {
        (1..=moves)
            .map(|step| format!("{step}. {}\n", ["B to A", "A to B"][step % 2]))
            .collect()
    };
    let cell = |moves: usize| {
        format!(
            "id,text\n1,\"{}\"\n",
            "Move disk 1 from A to B\nMove disk 1 from B to A\n".repeat(moves / 2)
        )
    };
    let inputs_by_size: [(_, _, &[&str], TextOfSize); 3] = [
        (
            "2 million leading blank lines",
            "blank.txt",
            &grade,
            &blank_lines,
        ),
        (
            "a million moves with `{step}`",
            "steps.txt",
            &declared,
            &steps,
        ),
        ("a CSV cell of a million moves", "cell.csv", &grade, &cell),
    ];
    for (name, file, command, text) in inputs_by_size {
        let [large, small] =
            [1_000_000, 100_000].map(|size| inputs.scratch(&format!("{size}{file}"), text(size)));
        let times = in_turn(5, || process(command, &large), || process(command, &small));
        table.row(
            &format!("`grade` on {name}"),
            "a tenth of it",
            times,
            "ms",
            13.0,
        );
        let memory = [&large, &small].map(|file| peak_megabytes(command, file));
        table.row("Its memory", "that of a tenth", memory, "MB", 10.0);
    }
}

fn scaling(inputs: &Inputs, table: &mut Table) {
    let answer = |moves: usize| {
        format!(
            "moves = [{}]\n\n{}",
            "[1, 0, 2], ".repeat(moves),
            "So we move disk 1 from 2 to 1.\nThat helps.\n".repeat(moves)
        )
    };
    let [long, short] =
        [50_000, 5_000].map(|moves| inputs.scratch(&format!("{moves}.txt"), answer(moves)));
    let extract = [TOPPLE, "grade", "--extract", "--disks", "3"];
    let times = in_turn(7, || process(&extract, &long), || process(&extract, &short));
    table.row(
        "`--extract` on an answer ten times as long",
        "its time before",
        times,
        "ms",
        11.0,
    );

    let record = |index: usize| {
        format!(
            r#"{{"text": "A -> B", "from": "{}", "to": "{}"}}"#,
            ["A", "B", "C", "D"][index % 4],
            ["B", "C", "D", "A"][index % 4]
        ) + "\n"
    };
    let [many, one] = [40, 1].map(|count| {
        inputs.scratch(
            &format!("{count}.jsonl"),
            (0..count).map(record).collect::<String>(),
        )
    });
    let grade = [TOPPLE, "grade", "--disks", "10", "--pegs", "4"];
    let times = in_turn(5, || process(&grade, &many), || process(&grade, &one));
    table.row(
        "`grade` on 40 puzzles of four pegs and ten disks",
        "one of them",
        times,
        "ms",
        1.5,
    );
}

fn model_answers(inputs: &Inputs, table: &mut Table) {
    let Some(packed) = corpus("model-answers/answers.jsonl.gz") else {
        return eprintln!("There is no TOPPLE_CORPUS, so `grade` is not timed.");
    };
    let records =
        io::read_to_string(flate2::read::GzDecoder::new(File::open(packed).unwrap())).unwrap();
    let answers = inputs.scratch("answers.jsonl", &records);
    let tenfold = inputs.scratch("tenfold.jsonl", records.repeat(10));
    let grade = [TOPPLE, "grade", "--extract", "--format", "csv"];
    let times = in_turn(
        21,
        || process(&grade, &answers),
        || process(&["md5sum"], &answers),
    );
    table.row(
        "`grade` on the model answers",
        "`md5sum`",
        times,
        "ms",
        25.0,
    );
    let memory = [&tenfold, &answers].map(|file| peak_megabytes(&grade, file));
    table.row(
        "`grade` on ten times the answers",
        "its memory before",
        memory,
        "MB",
        1.5,
    );
}
