use crate::domino::analysis::Analysis;
use crate::domino::syntax::Form;
use crate::domino::syntax::characters::standard;
use crate::text::{Edit, Line};

/// A list, or a grid beside its result, is left as it is.
pub fn formatting(analysis: &Analysis) -> Vec<Edit> {
    match analysis.source.form {
        Form::Plain => analysis
            .text
            .tidy_lines(|line| tidy(analysis, line).trim_end().into()),
        _ => Vec::new(),
    }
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
        let words = content.split_whitespace().collect::<Vec<_>>().join(" ");
        let gap = &content[content.trim_end().len()..];
        format!("{}{gap}{comment}", words.to_lowercase().replace(", ", ","))
    } else {
        standard(content) + comment
    }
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
