//! A text and its analysis, without the program around them.

use crate::languages::{Analysis, Language, Options, fix_all};
use crate::monitor::Monitor;
use crate::report::{Allowed, CodeAction, Rewrite, Version};
use crate::text::{Edit, Position, Span, Text, Unchanged, Unit};
use serde_json::Value;

pub struct Doc {
    pub analysis: Analysis,
    options: Options,
}

impl Doc {
    pub fn new(language: Language, text: &str) -> Self {
        Self::with_options(language, text, Options::default())
    }

    pub fn with_options(language: Language, text: &str, options: Options) -> Self {
        Self {
            analysis: Analysis::new(language, Version::of(Text::new(text)), &options),
            options,
        }
    }

    pub fn grid(text: &str) -> Self {
        Self::new(Language::Domino, text)
    }
    pub fn script(text: &str) -> Self {
        Self::new(Language::Hanoi, text)
    }

    pub fn script_with(text: &str, hanoi: crate::hanoi::Settings) -> Self {
        Self::with_options(
            Language::Hanoi,
            text,
            Options {
                hanoi,
                ..Options::default()
            },
        )
    }

    pub fn as_grid(&self) -> &crate::domino::Analysis {
        let Analysis::Domino(grid) = &self.analysis else {
            panic!("this is no grid")
        };
        grid
    }

    pub fn as_script(&self) -> &crate::hanoi::Analysis {
        let Analysis::Hanoi(script) = &self.analysis else {
            panic!("this is no script")
        };
        script
    }

    pub fn followed_by(&self, analysis: Analysis) -> Self {
        Self {
            analysis,
            options: self.options.clone(),
        }
    }

    pub fn text(&self) -> &Text {
        self.analysis.text()
    }
    pub fn source(&self) -> String {
        self.text().contents().into()
    }
    pub fn figures(&self) -> Value {
        serde_json::from_str(self.analysis.summary().figures.get()).unwrap()
    }
    pub fn get(&self, key: &str) -> Value {
        self.figures().get(key).unwrap().clone()
    }

    pub fn run(&self) -> String {
        let mut out = Vec::new();
        self.analysis.print_result(None, &mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    /// `LINE:COLUMN CODE` for each diagnostic.
    pub fn found(&self) -> String {
        let each = self
            .analysis
            .diagnostics()
            .map(|found| format!("{} {}", self.place(&found.span), found.rule.code));
        each.collect::<Vec<_>>().join(", ")
    }

    pub fn first_message(&self) -> String {
        self.analysis.diagnostics().next().unwrap().message
    }

    pub fn place(&self, span: &Span) -> String {
        let position = self.text().position(span.start, Unit::Char);
        format!("{}:{}", position.line + 1, position.column + 1)
    }

    pub fn places(&self, spans: Vec<Span>) -> String {
        spans
            .iter()
            .map(|span| self.place(span))
            .collect::<Vec<_>>()
            .join(" ")
    }

    pub fn at(&self, line: usize, column: usize) -> usize {
        self.text().offset(
            Position {
                line: line - 1,
                column: column - 1,
            },
            Unit::Char,
        )
    }

    pub fn cursor(&self, line: usize, column: usize) -> Span {
        self.at(line, column)..self.at(line, column)
    }

    pub fn edited(&self, edits: &[Edit]) -> Self {
        let version = Version::of(self.text().edited(edits));
        let nothing = Unchanged { head: 0, tail: 0 };
        self.followed_by(self.analysis.after_edit(version, nothing, &self.options))
    }

    pub fn formatted(&self) -> Self {
        self.edited(&self.analysis.verified_formatting())
    }

    pub fn fixed(&self) -> Self {
        let fixed = fix_all(&self.analysis, &Allowed::default());
        self.followed_by(fixed.map_or(self.analysis.clone(), |(fixed, _)| fixed))
    }

    pub fn rewritten(&self, rewrite: &Rewrite) -> Result<Self, String> {
        Ok(self.followed_by(self.analysis.verify(rewrite)?))
    }

    /// The text after an action, or why it cannot be done.
    pub fn apply(&self, action: CodeAction) -> Result<Self, String> {
        self.rewritten(&action.effect.carry_out(&Monitor::default())?.rewrite)
    }

    /// Applies the action whose title starts so.
    pub fn act(&self, selection: Span, title: &str) -> Result<Self, String> {
        let action = self
            .analysis
            .code_actions(selection)
            .into_iter()
            .find(|action| action.title.starts_with(title));
        self.apply(action.ok_or("not offered")?)
    }

    pub fn hover(&self, line: usize, column: usize) -> String {
        let hover = self.analysis.hover(self.at(line, column)).unwrap();
        format!("{}\n{}", hover.paragraphs.join("\n"), hover.picture)
    }
}
