//! `topple grade` on records as harnesses write them, and `topple generate`.

use crate::support::{PROGRAM, Ran, topple, topple_in};
use serde_json::{Value, json};
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

const RIGHT: &str = "A -> B\nA -> C\nB -> C";

fn grade_file(name: &str, bytes: impl AsRef<[u8]>, flags: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    topple_in(
        folder.path(),
        &format!("grade {name} --disks 2 {flags}"),
        "",
    )
}

fn ten_records(key: &str) -> Vec<Value> {
    (0..10)
        .map(|index| json!({"id": index, key: if index == 9 { RIGHT } else { "A -> C\nA -> C" }}))
        .collect()
}

fn as_lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

#[test]
fn a_collection_is_graded_record_by_record_whatever_its_name() {
    let records = ten_records("text");
    let csv: String = records
        .iter()
        .map(|record| {
            format!(
                "{},\"{}\"\r\n",
                record["id"],
                record["text"].as_str().unwrap()
            )
        })
        .collect();
    let forms = [
        as_lines(&records),
        as_lines(&records).replace("{", "{\"loss\": NaN, "),
        json!(records).to_string(),
        format!("{:#}", json!(records)),
        format!("{:#}", json!({"version": 2, "samples": records})),
        records
            .iter()
            .map(|record| format!("{record:#}\n"))
            .collect(),
        format!("\u{feff}id,text\r\n{csv}"),
        format!("ID, Text\r\n,\r\n{csv}  \r\n"),
        format!("id,text\r{}", csv.replace("\r\n", "\r")),
        format!("```csv\nid,text\n{csv}Total,\n```\n"),
        as_lines(&records).replace('\n', "\r"),
        format!("sep=|\r\nid|text\r\n{}", csv.replace(",\"", "|\"")),
        format!("Answers of class 7,\r\nExported today\r\n\r\nid,text\r\n{csv}"),
    ];
    for (form, name) in forms
        .iter()
        .zip(["a.json", "a.txt", "a.jsonl", "a"].iter().cycle())
    {
        let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(form.as_bytes()).unwrap();
        for ran in [
            grade_file(name, form, "--extract"),
            grade_file(name, packed.finish().unwrap(), ""),
            topple("grade - --disks 2", &**form),
        ] {
            assert!(
                ran.code == 0 && ran.out.ends_with("1 of 10 answers passed (10%)\n"),
                "{form}\n{ran:?}"
            );
            assert!(ran.out.contains("2–40%"));
        }
    }
}

#[test]
fn a_csv_file_of_answers_under_another_heading_is_refused_and_one_of_moves_is_an_answer() {
    let rows = "1,\"A->B\nA->C\nB->C\"\n2,\"A->C\nA->C\"\n";
    for heading in ["id,response\n", "Results\n\nid,response\n"] {
        let ran = grade_file("a.csv", format!("{heading}{rows}"), "--extract");
        assert!(
            ran.code == 2 && ran.err.contains("no heading has `text`"),
            "{ran:?}"
        );
    }
    let ran = grade_file("a.csv", "Name,Your answer\nAda,A -> B\nBo,A -> C\n", "");
    assert!(
        ran.code == 2 && ran.err.contains("`Your answer`"),
        "{ran:?}"
    );
    let ran = grade_file(
        "a.csv",
        "who,work\nada,\"A->B, A->C, B->C\"\nbo,no idea\n",
        "--extract",
    );
    assert!(ran.code == 2 && ran.err.contains("--text-key"), "{ran:?}");
    let ran = grade_file("a.csv", "disk,from,to\n1,A,B\n2,A,C\n1,B,C\n", "");
    assert!(
        ran.out.ends_with("1 of 1 answer passed (100%)\n"),
        "{ran:?}"
    );
}

#[test]
fn what_is_no_answer_and_no_records_is_refused_with_advice() {
    for (bytes, advice) in [
        (b"PK\x03\x04...".to_vec(), "unpack"),
        (b"PAR1...".to_vec(), "read_parquet"),
        (b"\x80\x04\x95\0\0".to_vec(), "binary"),
        (
            as_lines(&ten_records("reply")).into_bytes(),
            "such as `reply`",
        ),
        (
            json!(ten_records("text")).to_string().as_bytes()[..100].to_vec(),
            "no whole JSON",
        ),
    ] {
        let ran = grade_file("a.json", bytes, "--extract");
        assert!(
            ran.code == 2 && ran.err.contains(advice) && ran.out.is_empty(),
            "{ran:?}"
        );
    }
    let moves =
        json!([{"from": "A", "to": "B"}, {"from": "A", "to": "C"}, {"from": "B", "to": "C"}]);
    assert!(
        grade_file("a.json", format!("{moves:#}"), "")
            .out
            .ends_with("1 of 1 answer passed (100%)\n")
    );
}

#[test]
fn an_object_gives_the_settings_that_no_key_flag_names() {
    let records = [
        json!({"id": 1, "text": RIGHT, "doc": {"disks": 2, "to": "C"}, "to": "B"}),
        json!({"id": 2, "text": RIGHT, "doc": {"to": "B"}, "disks": 2}),
        json!({"id": 3, "text": RIGHT, "doc": {"disks": 2, "budget": 1}, "most": 3}),
        json!({"id": 4, "text": RIGHT, "doc": "two disks"}),
    ];
    let flags = "grade - --settings-key doc --key budget=most --format jsonl";
    let ran = topple(flags, as_lines(&records));
    let passed = |row| serde_json::from_str::<Value>(row).unwrap()["passed"] == true;
    assert!(
        ran.out.lines().map(passed).eq([true, false, true]),
        "{}",
        ran.out
    );
    assert!(ran.code == 2 && ran.err.contains("-:4: the record's `doc` is no object"));
    let misspelt = topple("grade - --disks 2 --settings-key dock", as_lines(&records));
    assert!(misspelt.err.contains("No record has `dock`"));
}

#[test]
fn paths_lead_to_the_text_the_settings_and_what_is_kept() {
    let records = [
        json!({"doc_id": 0, "doc": {"n": 2, "model": "a;=1"}, "resps": [[RIGHT]]}),
        json!({"doc_id": 1, "doc": {"n": 2}, "resps": [[null]]}),
        json!({"doc_id": 2, "doc": {"n": 2}, "resps": [[RIGHT]], "pegs": 2}),
    ];
    let flags = "--text-key resps.0.-1 --key disks=doc.n --key id=doc_id --keep doc.model,rule,judged.line,nothing";
    let ran = topple(&format!("grade - {flags} --format csv"), as_lines(&records));
    let rows: Vec<&str> = ran.out.lines().collect();
    assert!(rows[0].ends_with(",message,doc.model,rule,judged.line,nothing"));
    assert_eq!(
        rows[1..],
        [
            "0,true,optimal,2,3,3,3,0,,,,,a;'=1,whole-text,1,",
            "1,false,no-answer,2,0,0,3,,,,,,,,,"
        ]
    );
    for said in [
        "-:3: `pegs` needs",
        "No graded record has `nothing`",
        "1 record could not be graded",
    ] {
        assert!(
            ran.code == 2 && ran.err.contains(said) && !ran.err.contains("`rule`"),
            "{}",
            ran.err
        );
    }
    let json = topple(
        &format!("grade - {flags} --format jsonl"),
        as_lines(&records[..1]),
    )
    .out;
    assert_eq!(
        serde_json::from_str::<Value>(&json).unwrap()["doc.model"],
        "a;=1"
    );
}

#[test]
fn a_rate_below_the_least_fails_and_one_answer_is_explained_as_it_was_graded() {
    let records = as_lines(&ten_records("text"));
    assert_eq!(
        ["0.1", "0.11", "2"].map(|rate| topple(
            &format!("grade - --disks 2 --fail-under {rate}"),
            &*records
        )
        .code),
        [0, 1, 2]
    );
    let record = json!({"id": "x", "disks": 1, "text": "to B\nA -> B"}).to_string();
    let explained = topple("grade - --explain x", &*record).out;
    assert!(
        explained.contains("error[unfinished]") && explained.contains("answer x: unfinished"),
        "{explained}"
    );
    assert_eq!(topple("grade - --explain y", record).code, 2);
}

#[test]
fn on_a_pipe_each_record_is_answered_as_it_comes() {
    let mut command = Command::new(PROGRAM);
    command.args(["grade", "-", "--disks", "2", "--format", "jsonl"]);
    let mut grader = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut rows = BufReader::new(grader.stdout.take().unwrap()).lines();
    for record in ten_records("text") {
        writeln!(grader.stdin.as_mut().unwrap(), "{record}").unwrap();
        assert!(
            rows.next()
                .unwrap()
                .unwrap()
                .starts_with(&format!("{{\"id\":{},", record["id"]))
        );
    }
    assert!(grader.wait().unwrap().success());
}

#[test]
fn generated_records_need_no_flag_and_a_seed_repeats_them() {
    let generate = |flags: &str| {
        topple(
            &format!("generate --disks 3..5 --count 4 --scramble {flags}"),
            "",
        )
    };
    let tasks = generate("--seed 1").out;
    assert!(tasks == generate("--seed 1").out && tasks != generate("--seed 2").out);
    assert!(
        topple("grade - --text-key solution", tasks)
            .out
            .ends_with("12 of 12 answers passed (100%)\n")
    );
    for flags in [
        "--disks 3..40",
        "--disks 0",
        "--disks 3 --pegs 2",
        "--disks 3 --rules A->B",
    ] {
        let ran = topple(&format!("generate {flags}"), "");
        assert_eq!((ran.code, &*ran.out), (2, ""), "{flags}");
    }
}

#[test]
fn an_unclosed_quote_is_an_error_with_its_line() {
    for later in ["3,A -> C\n", "3,\"A -> C\"\n4,\"A -> C\"\n"] {
        let ran = grade_file(
            "a.csv",
            format!("Title\nid,text\n1,\"{RIGHT}\"\n2,\"A -> C\n{later}"),
            "--format csv",
        );
        assert!(
            ran.code == 2 && ran.err.contains("a.csv:6: the quote"),
            "{}",
            ran.err
        );
        assert_eq!(ran.out.lines().count(), 2);
    }
}

#[test]
fn a_failed_request_is_not_the_models_failure() {
    let records = [
        json!({"id": 1, "text": [{"role": "assistant", "content": RIGHT}], "error": null}),
        json!({"id": 2, "text": "", "error": {"message": "rate limit"}}),
        json!({"id": 3, "response": {"status_code": 429}}),
        json!({"id": 1, "text": RIGHT}),
    ];
    let ran = grade_file("a.jsonl", as_lines(&records), "");
    assert!(
        ran.out.contains("2 records could not be graded")
            && ran.out.contains("2 of 2 answers passed (100%)"),
        "{}",
        ran.out
    );
    for said in [
        "a.jsonl:2: the request failed: rate limit",
        "status 429",
        "repeated by 1 answer, first `1` at a.jsonl:4",
    ] {
        assert!(ran.err.contains(said), "{}", ran.err);
    }
}

#[test]
fn doubt_makes_the_rate_a_range_whose_lower_end_counts() {
    let records = [
        json!({"id": "sure", "text": RIGHT}),
        json!({"id": "more", "text": format!("{RIGHT}\n\nFinally, do C -> A.")}),
        json!({"id": "back", "text": "B -> A\nC -> A\nC -> B"}),
        json!({"id": "none", "text": "A -> C"}),
    ];
    for (flags, code) in [
        ("--fail-under 0.25", 0),
        ("--format csv --fail-under 0.5", 1),
        ("--format jsonl", 0),
    ] {
        let ran = grade_file("a.jsonl", as_lines(&records), &format!("--extract {flags}"));
        assert!(ran.code == code && (ran.out + &ran.err).contains("25–75%"));
        assert_eq!(
            ["sure", "more", "back", "none"]
                .map(|id| ran.err.contains(&format!("`{id}` is in doubt"))),
            [false, true, true, false]
        );
    }
}

#[test]
fn standard_input_is_one_answer_unless_it_is_records() {
    let keys = "{\"from\": 0, \"to\": 1}\n{\"from\": 0, \"to\": 2}\n{\"from\": 1, \"to\": 2}\n";
    for answer in [
        RIGHT,
        "[[1, 0, 1], [2, 0, 2], [1, 1, 2]]",
        "[1, 0, 1]\n[2, 0, 2]\n[1, 1, 2]\n",
        keys,
    ] {
        let ran = topple("grade - --disks 2 --format csv", format!("\n\n{answer}"));
        assert!(
            ran.code == 0 && ran.out.contains(",true,optimal,"),
            "{answer}\n{}",
            ran.err
        );
    }
    for records in [
        as_lines(&ten_records("reply")),
        json!(ten_records("reply")).to_string(),
    ] {
        let ran = topple("grade - --disks 2", records);
        assert!(
            ran.code == 2 && ran.err.contains("--text-key"),
            "{}",
            ran.err
        );
    }
}

#[test]
fn every_array_of_records_in_an_object_is_graded() {
    let ran = grade_file(
        "a.json",
        r#"{"one": [{"text": "A->B A->C B->C"}], "other": [{"text": "A->C"}]}"#,
        "",
    );
    assert!(ran.out.contains("1 of 2 answers passed"), "{ran:?}");
}
