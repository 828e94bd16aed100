//! What a file is whose name does not say.

use super::language::Language;
use crate::domino::formula::foreign::Foreign;
use crate::text::Pattern;

/// The language of a text, or `None` for an answer in which to look for Hanoi moves. If it is neither,
/// the error says what it is.
pub fn language_of(text: &str) -> Result<Option<Language>, String> {
    static PICTURE: Pattern =
        Pattern::new(r"\A \s* (?: <\?xml | <svg | .?PNG | GIF8 | %PDF ) | \x00");
    static SETTING: Pattern =
        Pattern::new(r"(?m) ^ @(?: table | spec | in | out | inputs | use | let | expect ) \s");
    static STACK: Pattern = Pattern::new(r"(?m) ^ stack (?: \x20+ \d+ )+ \s* $");
    if PICTURE.is_in(text) {
        return Err(
            "this is a picture or another binary file, and no text that Topple reads".into(),
        );
    }
    if let Some(foreign) = Foreign::of(text) {
        return Err(foreign.advice());
    }
    Ok(if SETTING.is_in(text) || has_only_cells(text) {
        Some(Language::Domino)
    } else {
        STACK.is_in(text).then_some(Language::Cards)
    })
}

/// The digits and the marks are those of a size line, and of a grid that is written as a list.
fn has_only_cells(text: &str) -> bool {
    let rows = text.lines().filter_map(|line| line.split(';').next());
    let mut cells = rows.flat_map(str::chars).filter(|c| !c.is_whitespace());
    let has_chain = ["||", "//", r"\\"].iter().any(|chain| text.contains(chain));
    has_chain && cells.all(|c| r#"|/-\QWEADZXC"[],"#.contains(c) || c.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::{Language, language_of};

    #[test]
    fn a_text_is_an_answer_only_if_it_is_nothing_else() {
        for (text, expected) in [
            ("D|||/ ; a bend\n    -", Ok(Some(Language::Domino))),
            ("@spec y = a ^ b\n", Ok(Some(Language::Domino))),
            ("stack 1 2\nsize", Ok(Some(Language::Cards))),
            ("A-C\n", Ok(None)),
            ("| from | to |\n|---|---|\n| A | C |", Ok(None)),
            ("<svg xmlns=", Err(())),
            (".model top\n.inputs a", Err(())),
            ("// An adder\nmodule add(input a);", Err(())),
        ] {
            assert_eq!(language_of(text).map_err(drop), expected, "{text}");
        }
    }
}
