//! `grade` on the model answers.

use crate::TOPPLE;
use crate::inputs::{Inputs, corpus};
use crate::timing::{Table, in_turn, peak_megabytes, process};
use std::{fs::File, io};

pub fn measure(inputs: &Inputs, table: &mut Table) {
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
        15.0,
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
