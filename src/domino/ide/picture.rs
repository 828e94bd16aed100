//! Mends a grid that was pasted with box-drawing characters.

use crate::domino::analysis::Analysis;
use crate::domino::syntax::Form;
use crate::domino::syntax::characters::{is_corner, look_alike};
use crate::report::{Intent, Rewrite};
use crate::text::{Edit, Line};

/// Replaces box-drawing characters with dominoes, if the grid has corners.
pub fn fix_picture(analysis: &Analysis) -> Option<Rewrite> {
    let lines = || {
        analysis
            .source
            .flawed
            .iter()
            .map(|&start| analysis.text.line_at(start as usize))
    };
    let without_comment = |line: &Line| line.text.split(';').next().unwrap_or_default().to_string();
    if !matches!(analysis.source.form, Form::Plain)
        || !lines().any(|line| without_comment(&line).chars().any(is_corner))
    {
        return None;
    }
    let strokes = analysis.source.strokes(&analysis.text);
    let meant = |c: char| match c {
        '─'..='╿' if look_alike(c).is_some() => strokes.intended(c).unwrap_or(c),
        _ => c,
    };
    let edits = lines().filter_map(|line| {
        let written = without_comment(&line);
        let mended: String = written.chars().map(meant).collect();
        (mended != written).then(|| Edit::replace(line.start..line.start + written.len(), mended))
    });
    Some(Rewrite {
        edits: edits.collect(),
        intent: Intent::Fix,
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::Doc;

    #[test]
    fn corners_become_the_bends_that_keep_the_chain_whole() {
        for picture in ["D││┐ ┌││\n   ─ ─\n   └│┘\n", "D──╮ ╭──\n   │ │\n   ╰─╯\n"]
        {
            let mended = Doc::grid(picture).fixed();
            assert_eq!(
                (mended.source(), mended.get("standing")),
                ("D||/ \\||\n   - -\n   /|\\\n".into(), 0.into())
            );
        }
    }
}
