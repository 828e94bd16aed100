use crate::support::texts::worded;
use crate::support::*;
use insta::assert_snapshot;
use proptest::collection::vec;
use topple::report::Symbol;

fn pasted() -> Doc {
    Doc::new("hanoi", &read("examples/pasted.hanoi"))
}

#[test]
fn a_hover_draws_the_pegs_and_names_the_phase() {
    assert_snapshot!(format!("{}\n\n{}", pasted().hover(4, 1), pasted().hover(6, 1)));
}

#[test]
fn hints_and_colours_follow_the_moves() {
    let doc = pasted();
    let hints = doc
        .analysis
        .hints(doc.text.all())
        .into_iter()
        .map(|hint| format!("{}{}\n", doc.place(&(hint.at..hint.at)), hint.label));
    let tokens = doc
        .analysis
        .tokens(doc.at(3, 1)..doc.at(5, 1))
        .into_iter()
        .map(|token| format!("{:?} {}\n", token.kind, doc.text.slice(token.span)));
    assert_snapshot!(hints.chain(tokens).collect::<String>());
}

#[test]
fn the_outline_is_the_recursion() {
    fn draw(symbols: &[Symbol], depth: usize) -> String {
        symbols
            .iter()
            .map(|it| format!("{}{} ({})\n{}", "  ".repeat(depth), it.name, it.detail, draw(&it.children, depth + 1)))
            .collect()
    }
    assert_snapshot!(draw(&Doc::new("hanoi", &read("examples/three-disks.hanoi")).analysis.outline(), 0));
    assert!(
        draw(&Doc::new("hanoi", &worded(12, "{f}{t}", ["A", "B", "C"])).analysis.outline(), 0).lines().count() < 200
    );
}

#[test]
fn navigation_follows_one_disk() {
    let doc = pasted();
    assert_eq!(doc.places(doc.analysis.definition(doc.at(8, 1))), "3:1");
    assert_eq!(doc.places(doc.analysis.references(doc.at(2, 1))), "2:1 4:1 5:1 7:1 9:1");
}

#[test]
fn completion_offers_the_legal_moves_best_first() {
    let doc = Doc::new("hanoi", "disks 3\nA -> C\n");
    let labels: Vec<_> = doc.analysis.completions(doc.text.end()).into_iter().map(|it| it.label).collect();
    assert_eq!(labels, ["A -> B", "C -> A", "C -> B"]);
    assert!(doc.analysis.completions(2).iter().any(|it| it.label == "disks"));
    assert_eq!(doc.act(doc.at(2, 1)..doc.at(2, 1), "Add the next").unwrap().source(), "disks 3\nA -> C\nA -> B\n");
}

#[test]
fn converting_writes_out_the_settings_and_loses_no_text() {
    let doc = Doc::new("hanoi", "My tower\r\nMove disk 1 from X to Y # easy\r\nTotal moves: 1\r\n");
    let native = "disks 1\r\nfrom X\r\nto Y\r\n# My tower\r\nX -> Y  # easy\r\n# Total moves: 1\r\n";
    assert_eq!(doc.act(0..0, "Convert").unwrap().source(), native);
    assert!(Doc::new("hanoi", "Move disk 1 from A to A\n").act(0..0, "Convert").is_err());
}

#[test]
fn formatting_tidies_native_scripts_and_leaves_pasted_ones() {
    assert_eq!(
        Doc::new("hanoi", " DISKS = 1\nallow detour,undone-move\n  A->C#go \n\n").formatted().source(),
        "disks 1\nallow detour undone-move\nA -> C #go\n"
    );
    assert_eq!(Doc::new("hanoi", "  A to C  ").formatted().source(), "  A to C  ");
}

#[test]
fn removing_every_detour_of_a_wandering_solution_leaves_the_optimum() {
    for_all(100, vec(0..3usize, 1..25), |choices| {
        let mut doc = Doc::new("hanoi", "disks 3\nto C\n");
        for choice in choices {
            let legal: Vec<_> =
                doc.analysis.completions(doc.text.end()).into_iter().filter(|it| it.label.contains("->")).collect();
            doc = Doc::new("hanoi", &format!("{}{}\n", doc.source(), legal[choice % legal.len()].label));
        }
        doc = doc.act(0..0, "Finish").unwrap_or(doc);
        while let Some(first) = doc.get("first_wasted_move").as_u64() {
            let at = doc.at(first as usize + 2, 1);
            let shorter = doc.act(at..at, "Remove the detour").unwrap();
            assert!(shorter.get("moves").as_u64() < doc.get("moves").as_u64());
            doc = shorter;
        }
        assert_eq!(doc.get("verdict"), "optimal");
    });
}
