//! The lines that the grammar reads: settings, and moves in the native form.

use crate::hanoi::syntax::settings::Setting;
use crate::hanoi::syntax::shape::SettingLine;
use crate::text::{LineParser, Span};
use itertools::Itertools;
use tree_sitter_language::LanguageFn;

pub const GRAMMAR: LanguageFn = crate::grammar!(tree_sitter_hanoi);

#[derive(Clone, Copy, PartialEq)]
enum Leaf {
    Keyword,
    Value,
    Peg,
    Other,
}

pub struct Parser(LineParser<Leaf>);

impl Default for Parser {
    fn default() -> Self {
        Self(LineParser::new(GRAMMAR, |name| match name {
            "keyword" => Leaf::Keyword,
            "value" => Leaf::Value,
            "peg" => Leaf::Peg,
            _ => Leaf::Other,
        }))
    }
}

impl Parser {
    /// The source and the destination. A line of more than three words is no native move, and is not parsed.
    pub fn native_move(&mut self, content: &str) -> Option<(Span, Span)> {
        let may_be_native = content.contains("->") && content.split_whitespace().nth(3).is_none();
        if !may_be_native {
            return None;
        }
        let nodes = self.0.parse(content);
        let pegs = nodes.iter().filter(|node| node.kind == Leaf::Peg);
        pegs.map(|peg| peg.span.clone()).collect_tuple()
    }

    /// `content` is a line without its comment and the spaces around it.
    pub fn setting(&mut self, content: &str) -> Option<SettingLine> {
        let keyword = 0..content
            .find(|c: char| !c.is_ascii_alphabetic())
            .unwrap_or(content.len());
        let setting = Setting::of_keyword(&content[keyword.clone()])?;
        let rest = content[keyword.end..].trim_start();
        let nodes = self.0.parse(content);
        let find = |leaf| {
            nodes
                .iter()
                .find(|node| node.kind == leaf)
                .map(|node| node.span.clone())
        };
        let value = match find(Leaf::Keyword) {
            Some(_) => find(Leaf::Value).unwrap_or(content.len()..content.len()),
            None if is_botched(setting, content, rest) => content.len() - rest.len()..content.len(),
            None => return None,
        };
        Some(SettingLine {
            setting,
            keyword,
            value,
            is_field: rest.starts_with([':', '=']),
        })
    }
}

/// Whether a line was clearly meant to be a position or a list of rules. Passing over it would
/// judge the moves against another puzzle.
fn is_botched(setting: Setting, content: &str, rest: &str) -> bool {
    let is_plain = content.starts_with(setting.key())
        && content[setting.key().len()..].starts_with([' ', '\t'])
        && !rest.starts_with([':', '=']);
    let starts_like_position =
        rest.starts_with(|c: char| c.is_ascii_digit() || "[-".contains(c)) && !rest.contains('>');
    match setting {
        Setting::Start | Setting::Goal => {
            is_plain && (starts_like_position || (rest.contains(" / ") && !rest.contains('>')))
        }
        Setting::Rules => is_plain && rest.contains("->") && !rest.starts_with("->"),
        _ => false,
    }
}
