//! Compares a text with a name, or with the words of a template. Letter case and the amount of
//! white space are free.

/// What follows the literal, if the text starts with it. White space in the literal stands for any
/// amount, or none. Only where the two differ is there a letter case or a gap to allow for.
pub(super) fn strip_literal<'a>(mut literal: &str, mut text: &'a str) -> Option<&'a str> {
    while !literal.is_empty() {
        let (same, own) = literal.split_at(common_prefix(literal, text));
        let mut own = own.chars();
        let mut rest = text[same.len()..].chars();
        text = if same.ends_with(char::is_whitespace) {
            rest.as_str().trim_start()
        } else {
            match own.next() {
                Some(gap) if gap.is_whitespace() => rest.as_str().trim_start(),
                Some(letter) if fold_case(letter) != fold_case(rest.next()?) => return None,
                _ => rest.as_str(),
            }
        };
        literal = own.as_str();
    }
    Some(text)
}

/// The first letter, whatever its case.
pub(super) fn initial(text: &str) -> Option<char> {
    text.chars().next().map(fold_case)
}

/// The same character for each case of a letter.
pub(super) fn fold_case(letter: char) -> char {
    match letter.to_lowercase().next() {
        // At the end of a word, `Σ` has a small form of its own.
        Some('ς') => 'σ',
        lower => lower.unwrap_or(letter),
    }
}

/// The length of the whole characters that both start with.
fn common_prefix(one: &str, other: &str) -> usize {
    let pairs = one.bytes().zip(other.bytes());
    one.floor_char_boundary(pairs.take_while(|(one, other)| one == other).count())
}

#[cfg(test)]
mod tests {
    use super::strip_literal;
    use crate::testing::for_all;
    use proptest::collection::vec;
    use proptest::sample::select;
    use regex::Regex;

    #[test]
    fn a_literal_takes_what_a_regular_expression_takes() {
        // Some of these share their first byte, and some differ in length from their capital.
        let groups = ["aA", "éÉè", "ßẞ", "σςΣ", "-", " \t\u{a0}", " \n\u{2003}"];
        let pair = (select(groups.to_vec()), 0..6usize, vec(0..6usize, 0..3));
        for_all(1500, vec(pair, 0..4), |pairs| {
            let pick = |group: &str, index: usize| group.chars().cycle().nth(index).unwrap();
            let mut literal = String::new();
            let mut text = String::new();
            let mut pattern = "(?i)^".to_string();
            for (group, own, others) in pairs {
                let letter = pick(group, own);
                literal.push(letter);
                text.extend(others.into_iter().map(|index| pick(group, index)));
                if letter.is_whitespace() {
                    pattern += r"\s*"
                } else {
                    pattern.push(letter)
                }
            }
            let found = Regex::new(&pattern).unwrap().find(&text);
            let expected = found.map(|found| &text[found.end()..]);
            assert_eq!(
                strip_literal(&literal, &text),
                expected,
                "{literal:?} in {text:?}"
            );
        });
    }
}
