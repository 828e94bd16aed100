//! Lines and columns, against counting through the text one character at a time.

use crate::support::for_all;
use proptest::{collection::vec, sample::select};
use topple::text::{Position, Text, Unit};

#[test]
fn positions_equal_a_plain_count_in_a_file_and_in_a_rope() {
    let parts = select(vec!["a", "é", "→", "🂡", "\n", "\r", "\r\n", "\u{2028}"]);
    for_all(12, vec((parts, select(vec![1, 1, 1, 2, 700])), 0..60), |runs| {
        let source: String = runs.iter().map(|(part, times)| part.repeat(*times)).collect();
        let widths = [(Unit::Utf8, char::len_utf8 as fn(_) -> _), (Unit::Utf16, char::len_utf16), (Unit::Char, |_| 1)];
        for (text, (unit, width)) in itertools::iproduct!([Text::new(&*source), Text::editable(&source)], widths) {
            let (mut expected, mut locator) = (Position::default(), text.locator(unit));
            for (at, c) in source.char_indices().chain([(source.len(), '\r')]) {
                if c == '\n' && source[..at].ends_with('\r') {
                    continue;
                }
                assert_eq!((text.position(at, unit), locator.position(at)), (expected, expected));
                assert_eq!(text.offset(expected, unit), at);
                expected.column += width(c);
                if "\r\n".contains(c) {
                    assert_eq!(text.offset(Position { column: usize::MAX, ..expected }, unit), at);
                    expected = Position { line: expected.line + 1, column: 0 };
                }
            }
            assert_eq!(text.offset(expected, unit), source.len());
        }
    });
}
