use crate::domino::analysis::Analysis;
use crate::domino::model::{Cell, Fate, Place, Rectangle};
use crate::domino::syntax::Form;
use crate::report::{SemanticKind, SemanticToken};
use crate::text::{Line, Span};

/// An editor lays out every token of a line after each key. In a longer line than this, a token
/// therefore goes on across the gaps between dominoes of one fate.
const LONGEST_WITH_GAPS: usize = 400;

pub fn semantic_tokens(analysis: &Analysis, within: Span) -> Vec<SemanticToken> {
    let mut tokens: Vec<SemanticToken> = Vec::new();
    for line in analysis.text.lines(within.clone()) {
        if analysis.source.is_title(&line) {
            tokens.push(SemanticKind::Comment.at(line.span()));
        }
        let part = line.start.max(within.start)..line.end().min(within.end);
        let is_long = line.text.len() > LONGEST_WITH_GAPS;
        let goes_on = |last: &SemanticToken, start: usize| {
            let is_plain = matches!(last.kind, SemanticKind::Fallen | SemanticKind::Standing);
            let is_gap = || {
                let between = &line.text.as_bytes()[last.span.end - line.start..start - line.start];
                between.iter().all(|&byte| byte == b' ')
            };
            last.span.end == start
                || (is_long && is_plain && last.span.end > line.start && is_gap())
        };
        for_each_domino(analysis, &line, part, |span, place, cell| {
            let kind = kind(analysis, place, cell);
            match tokens.last_mut() {
                Some(last) if last.kind == kind && goes_on(last, span.start) => {
                    last.span.end = span.end
                }
                _ => tokens.push(kind.at(span)),
            }
        });
    }
    tokens
}

fn for_each_domino(
    analysis: &Analysis,
    line: &Line,
    part: Span,
    mut visit: impl FnMut(Span, Place, Cell),
) {
    if let Form::List { .. } = analysis.source.form {
        for (at, place) in part.filter_map(|at| Some((at, analysis.place(at)?))) {
            let span = analysis.span(place);
            let cell = analysis.board().get(place);
            if span.start == at && cell != Cell::Empty {
                visit(span, place, cell);
            }
        }
    } else if let (Some(first), Some(last)) = (
        analysis.place(part.start),
        analysis.place(part.end.max(part.start)),
    ) {
        let is_ascii = line.text.is_ascii();
        for (place, cell) in analysis
            .board()
            .dominoes_in(Rectangle { first, last })
            .filter(|(place, _)| *place != last)
        {
            let at = if is_ascii {
                line.start + place.column as usize
            } else {
                analysis.span(place).start
            };
            visit(at..at + 1, place, cell);
        }
    }
}

fn kind(analysis: &Analysis, place: Place, cell: Cell) -> SemanticKind {
    let is_start = || {
        let is_power = analysis
            .wiring
            .circuit
            .as_ref()
            .is_some_and(|circuit| circuit.power_line == Some(place));
        let is_input_on = analysis
            .inputs()
            .binary_search(&place)
            .is_ok_and(|input| analysis.wiring.bits[input]);
        matches!(cell, Cell::Pushed(_)) || is_power || is_input_on
    };
    match analysis.simulation.fate(place) {
        Fate::Fallen(_) if is_start() => SemanticKind::Pushed,
        Fate::Fallen(_) => SemanticKind::Fallen,
        Fate::Locked(_) => SemanticKind::Locked,
        _ => SemanticKind::Standing,
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::Doc;

    #[test]
    fn only_in_a_long_line_a_token_goes_on_across_gaps() {
        let tokens = |comment: usize| {
            let row = format!("D| D| |  | ? | ;{}\n", "x".repeat(comment));
            let grid = Doc::grid(&row.repeat(2));
            let tokens = grid.analysis.semantic_tokens(grid.text().all());
            let words = tokens
                .into_iter()
                .map(|token| grid.text().slice(token.span).into_owned());
            words.collect::<Vec<_>>()
        };
        assert_eq!(tokens(10), ["D", "|", "D", "|", "|", "|", "|"].repeat(2));
        assert_eq!(tokens(400), ["D", "|", "D", "|", "|  |", "|"].repeat(2));
    }
}
