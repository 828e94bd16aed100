//! Rotating and mirroring.

use crate::domino::analysis::Analysis;
use crate::domino::commands::patch::{Originals, carry};
use crate::domino::model::{Place, Rectangle, Transform};
use crate::report::{ActionKind, CodeAction, Rewrite};
use crate::text::Span;

/// For a selection with dominoes in it, or with no selection for the whole grid.
pub fn actions(analysis: &Analysis, selection: Span) -> Vec<CodeAction<'_>> {
    let has_selection = !selection.is_empty();
    let (subject, area) = if has_selection {
        ("the selection", covered(analysis, selection))
    } else {
        ("the grid", analysis.bounds)
    };
    let Some(area) = area else { return Vec::new() };
    let action = |way: Transform| {
        let size = area.width() as usize * area.height() as usize;
        let action = CodeAction::new(title(way, subject), ActionKind::Rewrite, size, move || {
            transform(analysis, way, area)
        });
        CodeAction {
            transform: has_selection.then(|| name(way)),
            ..action
        }
    };
    Transform::ALL.map(action).into()
}

/// The name by which an editor asks for a transform.
pub fn name(transform: Transform) -> &'static str {
    match transform {
        Transform::Clockwise => "clockwise",
        Transform::Anticlockwise => "anticlockwise",
        Transform::LeftRight => "leftRight",
        Transform::TopBottom => "topBottom",
    }
}

fn title(transform: Transform, subject: &str) -> String {
    match transform {
        Transform::Clockwise => format!("Rotate {subject} clockwise"),
        Transform::Anticlockwise => format!("Rotate {subject} anticlockwise"),
        Transform::LeftRight => format!("Mirror {subject} left to right"),
        Transform::TopBottom => format!("Mirror {subject} top to bottom"),
    }
}

/// The smallest rectangle around the dominoes that an ordinary selection covers.
pub fn covered(analysis: &Analysis, selection: Span) -> Option<Rectangle> {
    let start = selection.clone().find_map(|at| analysis.place(at))?;
    let end = analysis.place(selection.end).or_else(|| {
        Some(
            selection
                .rev()
                .find_map(|at| analysis.place(at))?
                .by((0, 1)),
        )
    })?;
    let ends_of_rows = (start.row..=end.row).flat_map(|row| {
        let glyphs = analysis.board().row(row);
        let from = if row == start.row {
            start.column as usize
        } else {
            0
        };
        let to = if row == end.row {
            end.column as usize
        } else {
            usize::MAX
        };
        let mut occupied = (from..to.min(glyphs.len())).filter(|&column| glyphs[column] != b' ');
        [occupied.next(), occupied.next_back()]
            .into_iter()
            .flatten()
            .map(move |column| Place::new(row, column as u32))
    });
    Rectangle::enclosing(ends_of_rows)
}

pub fn transform(
    analysis: &Analysis,
    transform: Transform,
    area: Rectangle,
) -> Result<Rewrite, String> {
    let turned = |(place, cell)| (transform.place(place, area), transform.cell(cell));
    carry(
        analysis,
        area,
        transform.area(area),
        Originals::Removed,
        turned,
    )
}

#[cfg(test)]
mod tests {
    use crate::testing::texts::grids;
    use crate::testing::{Doc, for_all};

    #[test]
    fn four_turns_or_two_mirrorings_give_back_the_grid() {
        for_all(200, grids(r"|-/\  QWEADZXC"), |rows| {
            let doc = Doc::grid(&format!("/{}\n", rows.join("\n")));
            for (title, times) in [
                ("Rotate the grid clockwise", 4),
                ("Rotate the grid anti", 4),
                ("Mirror the grid left", 2),
                ("Mirror the grid top", 2),
            ] {
                let mut moved = Doc::grid(&doc.source());
                for _ in 0..times {
                    moved = moved.act(0..0, title).unwrap();
                    for key in ["dominoes", "fallen", "standing", "locked", "ticks"] {
                        assert_eq!(moved.get(key), doc.get(key));
                    }
                }
                assert_eq!(
                    moved.formatted().source(),
                    doc.formatted().source(),
                    "{title}"
                );
            }
        });
    }

    #[test]
    fn a_selection_turns_in_place_and_never_overwrites() {
        let doc = Doc::grid("D| -\n   -  ; note\n");
        assert_eq!(
            doc.act(0..2, "Rotate the selection clockwise")
                .unwrap()
                .source(),
            "X  -\n-  -  ; note\n"
        );
        let refusal = |grid| {
            Doc::grid(grid)
                .act(0..2, "Rotate the selection clockwise")
                .err()
                .unwrap()
        };
        assert_eq!(
            refusal("D|\n/\n"),
            "the domino at line 2, column 1 is in the way"
        );
        assert_eq!(
            refusal("D|\n; note\n"),
            "it would overwrite the text at line 2, column 1"
        );
    }

    #[test]
    fn all_of_a_grid_with_a_short_last_row_is_mirrored_and_its_size_line_follows() {
        let doc = Doc::grid("7 2\nD|||||/\n  -");
        assert_eq!(
            doc.act(doc.text().all(), "Mirror the selection left")
                .unwrap()
                .source(),
            "7 2\n\\|||||A\n    -"
        );
        assert!(
            doc.act(0..0, "Rotate the grid clockwise")
                .unwrap()
                .source()
                .starts_with("2 7\n X\n")
        );
    }
}
