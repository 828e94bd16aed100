//! Tells a title or a Markdown fence from a row with mistakes in it.

use super::grammar::{Leaf, Parser};
use crate::text::Node;

pub fn is_title(line: &str, parser: &mut Parser) -> bool {
    let is_domino = |c: char| r"|/-\".contains(c);
    let mut letters = 0;
    let mut dominoes = 0;
    let mut longest_word = 0;
    for Node { kind, span } in parser.nodes(line) {
        let text = &line[span.clone()];
        let length = text.chars().count();
        match kind {
            Leaf::Name => return false,
            Leaf::Dominoes if text.split(' ').any(|run| run.len() > 1) => return false,
            Leaf::Dominoes => dominoes += text.split_whitespace().count(),
            Leaf::Push | Leaf::LowerPush => {
                let touches_domino = line[..span.start].ends_with(is_domino)
                    || line[span.end..].starts_with(is_domino);
                if length == 1 && touches_domino {
                    return false;
                }
                letters += length;
            }
            Leaf::Word => {
                letters += length;
                longest_word = longest_word.max(length);
            }
            _ => {}
        }
    }
    let is_prose = letters > dominoes && longest_word >= if dominoes == 0 { 2 } else { 3 };
    let is_heading = letters > dominoes
        && line.starts_with('#')
        && line.trim_start_matches('#').starts_with(' ');
    is_prose || is_heading || (is_fence(line) && dominoes == 0)
}

fn is_fence(line: &str) -> bool {
    ["```", "~~~"]
        .iter()
        .any(|fence| line.trim_start().starts_with(fence))
}
