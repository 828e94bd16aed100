//! Real inputs that may not be copied here. `docs/development.md` says how to run these.

use crate::support::{checked, topple, topple_in};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::{env, fs};

fn corpus(path: &str) -> PathBuf {
    PathBuf::from(env::var_os("TOPPLE_CORPUS").expect("TOPPLE_CORPUS names the folder")).join(path)
}

#[test]
#[ignore = "needs TOPPLE_CORPUS"]
fn every_circuit_computes_its_published_table() {
    let index = fs::read_to_string(corpus("circuits/index.tsv")).unwrap();
    assert_eq!(index.lines().skip(1).count(), 39);
    for row in index
        .lines()
        .skip(1)
        .map(|line| line.split('\t').collect::<Vec<_>>())
    {
        let ran = topple_in(
            &corpus("circuits"),
            &format!("table --format compact {}", row[0]),
            "",
        );
        assert_eq!((ran.code, ran.out.trim()), (0, row[4]), "{}", row[0]);
    }
}

#[test]
#[ignore = "needs TOPPLE_CORPUS"]
fn the_largest_circuit_falls_as_known() {
    let circuit = fs::read_to_string(corpus("circuits/38-3-bit-multiplier.dom")).unwrap();
    let summary = &checked(
        "- --language domino",
        circuit.replacen('/', "C", 1).replace("\n|", "\nD"),
    )["summary"];
    assert_eq!(
        *summary,
        json!({"dominoes": 156_889, "fallen": 136_028, "standing": 20_760, "locked": 101, "ticks": 1943, "width": 1621, "height": 961})
    );
}

#[test]
#[ignore = "needs TOPPLE_CORPUS"]
fn verdicts_agree_with_the_labels_of_model_answers() {
    let file = flate2::read::GzDecoder::new(
        fs::File::open(corpus("model-answers/answers.jsonl.gz")).unwrap(),
    );
    let answers: Vec<Value> = BufReader::new(file)
        .lines()
        .map(|line| serde_json::from_str(&line.unwrap()).unwrap())
        .collect();
    let records: String = answers.iter().map(|answer| format!("{answer}\n")).collect();
    let ran = topple("grade - --extract --from 0 --to 2 --format jsonl", records);
    let marks = ran
        .out
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let differing = answers
        .iter()
        .zip(marks)
        .filter(|(answer, mark)| answer["solved"] != mark["passed"]);
    assert_eq!(
        differing
            .map(|(_, mark)| mark["id"].clone())
            .collect::<Vec<_>>(),
        [455]
    );
    assert_eq!((ran.code, ran.out.lines().count()), (0, 540));
    assert!(ran.out.matches(r#""doubt":true"#).count() < 27);

    let closing = "\n\nEach entry [disk, from_peg, to_peg] moves a disk from one peg to another. For example, [1, 0, 2] means \"move disk 1 from peg 0 to peg 2.\"";
    let right = answers
        .iter()
        .filter(|answer| answer["solved"] == true && answer["id"] != 455);
    let explained = right.map(|answer| json!({"disks": answer["disks"], "text": answer["text"].as_str().unwrap().to_string() + closing}).to_string() + "\n");
    let ran = topple(
        "grade - --extract --from 0 --to 2 --format csv",
        explained.collect::<String>(),
    );
    assert!(
        ran.out
            .lines()
            .skip(1)
            .all(|row| row.split(',').nth(1) == Some("true"))
    );
}

#[test]
#[ignore = "needs TOPPLE_CORPUS"]
fn answers_whose_disks_are_letters_pass_only_if_they_are_right() {
    let ran = topple_in(
        &corpus("answers"),
        "grade lettered.jsonl --extract --format csv --keep right",
        "",
    );
    let passed = |right: &str| {
        ran.out
            .lines()
            .filter(|row| row.contains(",true,") && row.ends_with(right))
            .count()
    };
    assert!(
        passed(",true") >= 45 && passed(",false") == 0,
        "{}",
        ran.out
    );
}

#[test]
#[ignore = "needs TOPPLE_CORPUS"]
fn answers_in_free_prose_pass_only_if_they_are_right() {
    let ran = topple_in(
        &corpus("answers"),
        "grade volunteered.jsonl --extract --format csv --keep right",
        "",
    );
    let passed = |right: &str| {
        ran.out
            .lines()
            .filter(|row| row.contains(",true,") && row.ends_with(right))
            .count()
    };
    assert_eq!([passed(",true"), passed(",false")], [15, 0]);
}
