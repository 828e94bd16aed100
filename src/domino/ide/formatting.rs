use crate::domino::analysis::Analysis;
use crate::domino::syntax::Form;
use crate::domino::syntax::characters::standard;
use crate::text::{Edit, Line};
use itertools::Itertools;

/// A list, a grid beside its result, and the padded form of the challenge are left as they are.
pub fn formatting(analysis: &Analysis) -> Vec<Edit> {
    match analysis.source.form {
        Form::Plain if !is_padded(analysis) => analysis
            .text
            .tidy_lines(|line| tidy(analysis, line).trim_end().into()),
        _ => Vec::new(),
    }
}

/// Whether the text is nothing but a circuit whose rows are all padded to its width.
fn is_padded(analysis: &Analysis) -> bool {
    let text = &analysis.text;
    let width = analysis
        .bounds
        .map(|bounds| bounds.last.column as usize + 1);
    let is_row = |line: Line| {
        Some(line.text.len()) == width && line.text.bytes().all(|byte| br"|/-\ ".contains(&byte))
    };
    text.lines(text.all())
        .filter(|line| line.start < text.end())
        .all(is_row)
        && text.line_at(text.end()).text.is_empty()
}

fn tidy(analysis: &Analysis, line: &Line) -> String {
    let (content, comment) = line
        .text
        .split_at(line.text.find(';').unwrap_or(line.text.len()));
    if analysis.source.is_title(line) {
        line.text.to_string()
    } else if content
        .trim_start()
        .starts_with(|c: char| c == '@' || c.is_ascii_digit())
    {
        let gap = &content[content.trim_end().len()..];
        format!("{}{gap}{comment}", tidy_setting(content.trim()))
    } else {
        standard(content) + comment
    }
}

/// Names and paths keep their case, and a path keeps its spaces.
fn tidy_setting(setting: &str) -> String {
    let (name, value) = setting
        .split_once(char::is_whitespace)
        .unwrap_or((setting, ""));
    let name = name.to_lowercase();
    let words = value.split_whitespace().join(" ");
    let value = match name.as_str() {
        "@use" => value.trim().into(),
        "@in" | "@out" | "@spec" | "@let" | "@assert" => words,
        "@inputs" if words.contains('=') => words,
        _ => words.to_lowercase().replace(", ", ","),
    };
    format!("{name} {value}").trim_end().into()
}

#[cfg(test)]
mod tests {
    use crate::testing::Doc;

    #[test]
    fn it_moves_no_domino() {
        let doc = Doc::grid("@ALLOW   no-push\n d|\u{a0}|   \n\n  - ; Keep  \n\n\n");
        assert_eq!(
            doc.formatted().source(),
            "@allow no-push\n D| |\n\n  - ; Keep\n"
        );
    }
}
