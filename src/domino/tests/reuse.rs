//! An analysis after an edit, against a fresh one.

use crate::report::Version;
use crate::testing::texts::{grids, scraps};
use crate::testing::{Doc, for_all};
use crate::text::{Edit, Text};

#[test]
fn an_analysis_that_reuses_an_earlier_one_equals_a_fresh_one() {
    let parts = || (grids(r"||||//\- DC"), scraps("domino", 4));
    for_all(
        3000,
        (parts(), parts(), 0.0..1.1, 0..6usize, scraps("domino", 3)),
        |(top, bottom, part, length, typed)| {
            let whole = [top.0.join("\n"), top.1, bottom.0.join("\r\n"), bottom.1].concat();
            let mut text = Text::editable(&whole);
            let earlier = Doc::grid(&whole);
            let start = text.floor((whole.len() as f64 * part) as usize);
            let unchanged = text.apply(&Edit::replace(start..text.floor(start + length), typed));
            let reused = earlier.followed_by(earlier.analysis.after_edit(
                Version::of(text),
                unchanged,
                &Default::default(),
            ));
            let seen = |doc: &Doc| (doc.run(), doc.found(), doc.figures());
            assert_eq!(seen(&reused), seen(&Doc::grid(&reused.source())));
        },
    );
}
