//! What an editor shows of a script: hovers, hints, the outline, navigation and completion.

use crate::report::Symbol;
use crate::testing::texts::worded;
use crate::testing::{Doc, read};
use insta::assert_snapshot;

fn pasted() -> Doc {
    Doc::script(&read("examples/pasted.hanoi"))
}

#[test]
fn a_hover_draws_the_pegs_and_names_the_phase() {
    assert_snapshot!(format!(
        "{}\n\n{}",
        pasted().hover(4, 1),
        pasted().hover(6, 1)
    ));
}

#[test]
fn hints_and_colours_follow_the_moves() {
    let doc = pasted();
    let hints = doc
        .analysis
        .inlay_hints(doc.text().all())
        .into_iter()
        .map(|hint| format!("{}{}\n", doc.place(&(hint.at..hint.at)), hint.label));
    let tokens = doc
        .analysis
        .semantic_tokens(doc.at(3, 1)..doc.at(5, 1))
        .into_iter()
        .map(|token| format!("{:?} {}\n", token.kind, doc.text().slice(token.span)));
    assert_snapshot!(hints.chain(tokens).collect::<String>());
}

#[test]
fn the_outline_is_the_recursion() {
    fn draw(symbols: &[Symbol], depth: usize) -> String {
        symbols
            .iter()
            .map(|it| {
                format!(
                    "{}{} ({})\n{}",
                    "  ".repeat(depth),
                    it.name,
                    it.detail,
                    draw(&it.children, depth + 1)
                )
            })
            .collect()
    }
    assert_snapshot!(draw(
        &Doc::script(&read("examples/three-disks.hanoi"))
            .analysis
            .document_symbols(),
        0
    ));
    assert!(
        draw(
            &Doc::script(&worded(12, "{f}{t}", ["A", "B", "C"]))
                .analysis
                .document_symbols(),
            0
        )
        .lines()
        .count()
            < 200
    );
}

#[test]
fn navigation_follows_one_disk() {
    let doc = pasted();
    assert_eq!(doc.places(doc.analysis.definition(doc.at(8, 1))), "3:1");
    assert_eq!(
        doc.places(doc.analysis.references(doc.at(2, 1))),
        "2:1 4:1 5:1 7:1 9:1"
    );
}

#[test]
fn completion_offers_the_legal_moves_best_first() {
    let doc = Doc::script("disks 3\nA -> C\n");
    let labels: Vec<_> = doc
        .analysis
        .completion(doc.text().end())
        .into_iter()
        .map(|it| it.label)
        .collect();
    assert_eq!(labels, ["A -> B", "C -> A", "C -> B"]);
    assert!(
        doc.analysis
            .completion(2)
            .iter()
            .any(|it| it.label == "disks")
    );
    assert_eq!(
        doc.act(doc.at(2, 1)..doc.at(2, 1), "Add the next")
            .unwrap()
            .source(),
        "disks 3\nA -> C\nA -> B\n"
    );
}

#[test]
fn a_completion_before_a_move_gets_a_line_of_its_own() {
    let doc = Doc::script("disks 2\nA -> C\n");
    let first = doc.analysis.completion(doc.at(2, 1)).remove(0);
    assert_eq!(
        doc.edited(&[first.edit]).source(),
        "disks 2\nA -> B\nA -> C\n"
    );
    assert_eq!(Doc::script("").analysis.completion(0)[0].label, "disks");
}

#[test]
fn a_tower_that_must_stop_on_its_way_is_not_called_solved() {
    let halfway = "rules adjacent\nA -> B\nB -> C\nA -> B\nC -> B\n";
    let doc = Doc::script(halfway);
    assert_eq!(
        (doc.get("verdict"), doc.get("remaining")),
        ("unfinished".into(), 4.into())
    );
    assert_eq!(
        Doc::script(&format!("to B\n{halfway}")).get("verdict"),
        "optimal"
    );
}

#[test]
fn an_extracted_answer_does_not_choose_its_goal() {
    let settings = crate::hanoi::Settings {
        extract: true,
        ..Default::default()
    };
    let doc = Doc::script_with("Here:\nA -> C\nA -> B\nC -> B\n", settings);
    assert_eq!(doc.get("verdict"), "unfinished");
}
