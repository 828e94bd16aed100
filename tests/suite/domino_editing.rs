use crate::support::texts::{grids, written};
use crate::support::*;
use insta::assert_snapshot;
use topple::report::{ActionKind, LensAction};

#[test]
fn a_hover_gives_every_kind_of_fate() {
    let doc = Doc::new("domino", "D||-||\n\nD|A  --\n\nD| ||\n");
    let fates = [(1, 1), (1, 3), (1, 4), (1, 6), (3, 2), (3, 7), (5, 5), (3, 4)];
    let fates = fates.map(|(line, column)| doc.hover(line, column).lines().next().unwrap().to_string());
    assert_snapshot!(format!("{}\n{}\n\n{}", doc.source(), fates.join("\n"), doc.hover(3, 2)));
}

#[test]
fn a_wide_result_is_cropped_in_a_hover_and_says_so() {
    let hover = Doc::new("domino", &format!("D{}\n", "|".repeat(300)).repeat(40)).hover(20, 150);
    assert!(hover.contains("cropped"));
    assert_eq!(hover.lines().filter(|line| line.matches('#').count() == 72).count(), 12);
}

#[test]
fn navigation_follows_cause_and_effect() {
    let doc = Doc::new("domino", "D|/|\n   -\n\nD|A\n");
    assert_eq!(doc.places(doc.analysis.definition(doc.at(2, 4))), "1:3");
    assert_eq!(doc.places(doc.analysis.definition(doc.at(4, 2))), "4:1 4:3");
    assert_eq!(doc.places(doc.analysis.references(doc.at(1, 3))), "1:4 2:4");
    assert_eq!(doc.places(doc.analysis.highlights(doc.at(2, 4))), "1:1 1:2 1:3 2:4");
}

#[test]
fn every_repair_has_the_effect_that_its_title_promises() {
    let repairs = std::cell::Cell::new(0);
    for_all(150, grids(r"|||---///\\\     DAXC"), |grid| {
        let doc = Doc::new("domino", &written(&grid));
        let count = |doc: &Doc, key| doc.get(key).as_i64().unwrap();
        for action in (0..doc.text.end()).flat_map(|at| doc.analysis.actions(at..at)) {
            let Some((_, promise)) = action.title.split_once(": ").filter(|_| action.kind == ActionKind::Fix) else {
                continue;
            };
            let mended = doc.edited(&action.edits.unwrap()());
            let promised = |ending: &str| {
                promise
                    .split(", ")
                    .find(|part| part.contains(ending))
                    .map_or(0, |part| part.split(' ').next().unwrap().parse().unwrap())
            };
            assert_eq!(
                count(&mended, "fallen") - count(&doc, "fallen"),
                promised("more fall") - promised("fewer fall"),
                "{}",
                action.title
            );
            assert_eq!(
                count(&mended, "locked") - count(&doc, "locked"),
                promised("new lock") - promised("lock fewer") - promised("locks fewer"),
                "{}",
                action.title
            );
            repairs.set(repairs.get() + 1);
        }
    });
    assert!(repairs.get() > 200);
}

#[test]
fn no_repair_breaks_a_table_that_holds() {
    let doc = Doc::new("domino", &read("examples/gates/half-adder.dom"));
    assert!(doc.found().contains("conflict-lock"));
    for action in (0..doc.text.end()).flat_map(|at| doc.analysis.actions(at..at)) {
        if action.kind == ActionKind::Fix {
            assert!(!doc.edited(&action.edits.unwrap()()).found().contains("table-mismatch"), "{}", action.title);
        }
    }
}

#[test]
fn a_misplaced_setting_is_explained() {
    let message = |grid| Doc::new("domino", grid).analysis.diagnostics().next().unwrap().message;
    assert!(message("@inputs10\n||\n").ends_with("did you mean `@inputs 10`?"));
    assert!(message("D|| @expect all\n").contains("a line of its own"));
}

#[test]
fn four_turns_or_two_mirrorings_give_back_the_grid() {
    for_all(300, grids(r"|-/\  QWEADZXC"), |mut grid| {
        grid[0].insert(0, '/');
        let doc = Doc::new("domino", &written(&grid));
        for (title, times) in [
            ("Rotate the grid clockwise", 4),
            ("Rotate the grid anti", 4),
            ("Mirror the grid left", 2),
            ("Mirror the grid top", 2),
        ] {
            let mut moved = Doc::new("domino", &doc.source());
            for _ in 0..times {
                moved = moved.act(0..0, title).unwrap();
                assert_eq!((moved.get("fallen"), moved.get("locked")), (doc.get("fallen"), doc.get("locked")));
            }
            assert_eq!(moved.formatted().source(), doc.formatted().source(), "{title}");
        }
    });
}

#[test]
fn a_selection_turns_in_place_and_never_overwrites() {
    let doc = Doc::new("domino", "D| -\n   -  ; note\n");
    assert_eq!(doc.act(0..2, "Rotate the selection clockwise").unwrap().source(), "X  -\n-  -  ; note\n");
    let crowded = Doc::new("domino", "D|\n/\n").act(0..2, "Rotate the selection clockwise");
    assert_eq!(crowded.err().unwrap(), "it would overwrite the domino at line 2, column 1");
}

#[test]
fn a_gate_without_an_inner_domino_names_the_failing_inputs() {
    for (gate, line, column, inputs) in
        [("or", 4, 3, "10"), ("and", 8, 9, "11"), ("xor", 8, 6, "01"), ("not", 6, 7, "0"), ("half-adder", 5, 9, "11")]
    {
        let doc = Doc::new("domino", &read(&format!("examples/gates/{gate}.dom")));
        assert!(!doc.found().contains("table-mismatch"));
        let at = doc.at(line, column);
        let broken = doc.edited(&[topple::text::Edit::replace(at..at + 1, " ")]);
        let mismatch = broken.analysis.diagnostics().find(|it| it.rule.code == "table-mismatch").expect(gate);
        assert!(mismatch.message.starts_with(&format!("for inputs {inputs},")), "{gate}: {}", mismatch.message);
        assert_eq!(&*broken.text.slice(mismatch.related[0].0.clone()), "|");
    }
}

#[test]
fn a_lens_switches_an_input_and_the_result_follows() {
    let doc = Doc::new("domino", "@table 00,01,10,11\n||\n\n||\n");
    let lens = doc.analysis.lenses().into_iter().find(|lens| lens.title == "Input 1: on").unwrap();
    let LensAction::Apply(edit) = lens.action else { panic!("it does nothing") };
    assert_eq!(doc.edited(&[edit]).run(), "@table 00,01,10,11\n@inputs 01\n||\n\n##\n");
}

#[test]
fn formatting_moves_no_domino() {
    let doc = Doc::new("domino", "@ALLOW   no-push\n d|\u{a0}|   \n\n  - ; Keep  \n\n\n");
    assert_eq!(doc.formatted().source(), "@allow no-push\n D| |\n\n  - ; Keep\n");
}

#[test]
fn a_timeline_grows_with_the_falls() {
    let timeline = Doc::new("domino", "; a\nD||A|\n X\n").analysis.timeline().unwrap();
    let ticks = serde_json::json!([[1, 0, 0, 1, 3, 4, 2, 1, 2], [1, 1, 0, 1, 2, 4]]);
    assert_eq!((&timeline["rows"], &timeline["ticks"]), (&serde_json::json!(["", "|||||", " -"]), &ticks));
}
