//! What a rewrite of a grid is compared by.

use crate::domino::analysis::Analysis;
use crate::domino::diagnostics::characters::is_word;
use crate::domino::model::Board;
use crate::domino::syntax::{Leaf, Parser};
use crate::report::{Digest, Meaning, Remarks};

pub fn meaning(analysis: &Analysis) -> Meaning {
    let text = &analysis.text;
    let source = &analysis.source;
    let mut remarks = Remarks::default();
    for line in text.lines(text.all()) {
        let comment = line.text.split_once(';').map_or("", |(_, comment)| comment);
        remarks.add(if source.is_title(&line) {
            &line.text
        } else {
            comment
        });
    }
    let mut parser = Parser::default();
    for line in source
        .flawed
        .iter()
        .map(|&start| text.line_at(start as usize))
    {
        let words = parser
            .nodes(source.grid_part(&line))
            .filter(|node| node.kind == Leaf::Word);
        for word in words
            .map(|node| &line.text[node.span])
            .filter(|word| is_word(word))
        {
            remarks.add(word);
        }
    }
    let allowed = source
        .settings
        .allowed
        .iter()
        .map(|value| text.slice(value.clone()).to_lowercase().replace(',', ""));
    let declarations = &analysis.declarations;
    let claims = &analysis.wiring.specification.claims;
    let gates = [&claims.wanted, &claims.assertions]
        .map(|netlist| (netlist.nodes().collect::<Vec<_>>(), &netlist.outputs));
    let names = declarations.mentions().map(|mention| &mention.name);
    let declared = (names.collect::<Vec<_>>(), gates);
    let setup = (
        &analysis.wiring.expected,
        &analysis.wiring.bits,
        declared,
        source.settings.expects_all,
        source.settings.expects_contest.is_some(),
        allowed.collect::<String>(),
    );
    Meaning {
        content: content(analysis.board()),
        setup: Digest::of([setup]),
        remarks,
    }
}

/// Lines above the first domino are left out, since they move nothing but the whole.
pub fn content(board: &Board) -> Digest {
    let rows = board
        .bounds()
        .into_iter()
        .flat_map(|bounds| bounds.first.row..=bounds.last.row);
    Digest::of(rows.map(|row| board.row(row)))
}
