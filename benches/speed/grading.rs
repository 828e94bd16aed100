//! `grade`, on generated answers and on those of real models.

use crate::TOPPLE;
use crate::inputs::{Inputs, corpus};
use crate::timing::{Table, in_turn, peak_megabytes, process};
use std::fs::File;
use std::io;

pub fn measure(inputs: &Inputs, table: &mut Table) {
    scaling(inputs, table);
    model_answers(inputs, table);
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
