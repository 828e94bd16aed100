//! Reads formulas such as `carry = a & b; sum = a ^ b`.

use super::table::Malformed;
use crate::domino::model::{Rows, Table};
use crate::report::words::quote;
use crate::text::Span;
use std::collections::VecDeque;

/// The binary operators, from the loosest to the tightest.
const OPERATORS: [(&str, Step); 3] = [("|", Step::Or), ("^", Step::Xor), ("&", Step::And)];
const MOST_BRACKETS: usize = 100;

pub struct Formulas<'a> {
    /// The names of the inputs, in alphabetical order.
    pub inputs: Vec<&'a str>,
    /// The names of the outputs, in the order of their formulas. A formula needs no name.
    pub outputs: Vec<Option<&'a str>>,
    /// The steps of all the formulas in postfix order, so that each leaves its value on a stack.
    steps: Vec<Step<'a>>,
}

#[derive(Clone, Copy)]
enum Step<'a> {
    Input(&'a str),
    /// The value of an earlier formula.
    Output(usize),
    Constant(bool),
    Not,
    And,
    Xor,
    Or,
}

struct Parser<'a> {
    text: &'a str,
    tokens: VecDeque<Span>,
    formulas: Formulas<'a>,
}

/// Whether a text is meant as formulas, and not as the rows of a table.
pub fn looks_like_formulas(text: &str) -> bool {
    let starts_with_name = text.trim_start().starts_with(char::is_alphabetic);
    text.contains(['=', '!', '&', '|', '^', '(', '~', '¬'])
        || (starts_with_name && !text.contains(','))
}

pub fn parse(text: &str) -> Result<Formulas<'_>, Malformed> {
    let mut parser = Parser {
        text,
        tokens: tokens(text).into(),
        formulas: Formulas {
            inputs: Vec::new(),
            outputs: Vec::new(),
            steps: Vec::new(),
        },
    };
    while parser.peek().is_some() {
        if !parser.take_separator() {
            parser.formula()?;
        }
    }
    let mut formulas = parser.formulas;
    if formulas.inputs.is_empty() {
        return Err(Malformed {
            span: 0..text.len(),
            message: "a circuit needs an input, and no formula has one".into(),
        });
    }
    formulas
        .inputs
        .sort_by_key(|name| (name.to_lowercase(), *name));
    Ok(formulas)
}

impl Formulas<'_> {
    /// It has a row for each setting of the inputs, so count those first.
    pub fn table(&self) -> Table {
        let rows = 1usize << self.inputs.len();
        let pages = 0..rows.div_ceil(Rows::BITS as usize);
        let words = pages.flat_map(|page| self.values(page)).collect();
        Table::from_words(rows, self.outputs.len(), words)
    }

    fn values(&self, page: usize) -> Vec<Rows> {
        let all = Table::full_word(self.inputs.len());
        let mut stack: Vec<Rows> = Vec::new();
        for &step in &self.steps {
            let mut pop = || stack.pop().expect("an operator follows its operands");
            let value = match step {
                Step::Input(name) => {
                    let above = self.inputs.iter().take_while(|other| **other != name);
                    Table::input_word(self.inputs.len(), above.count(), page)
                }
                Step::Output(index) => stack[index],
                Step::Constant(bit) => all * Rows::from(bit),
                Step::Not => pop() ^ all,
                Step::And => pop() & pop(),
                Step::Xor => pop() ^ pop(),
                Step::Or => pop() | pop(),
            };
            stack.push(value);
        }
        stack
    }
}

impl<'a> Parser<'a> {
    fn formula(&mut self) -> Result<(), Malformed> {
        let is_named = self.token(1) == Some("=");
        let name = is_named.then(|| self.output_name()).transpose()?;
        self.operation(0, 0)?;
        if let Some(span) = name.clone().filter(|span| self.is_taken(span)) {
            let message = format!(
                "{} is already an input or an output",
                quote(&self.text[span.clone()])
            );
            return Err(Malformed { span, message });
        }
        self.formulas
            .outputs
            .push(name.map(|span| &self.text[span]));
        if self.peek().is_some() && !self.take_separator() {
            return Err(self.expected("`&`, `|`, `^` or `;`"));
        }
        Ok(())
    }

    fn output_name(&mut self) -> Result<Span, Malformed> {
        let name = self
            .tokens
            .pop_front_if(|span| is_name(&self.text[span.clone()]));
        let name = name.ok_or_else(|| self.expected("the name of an output"))?;
        self.take("=");
        Ok(name)
    }

    fn is_taken(&self, name: &Span) -> bool {
        let name = &self.text[name.clone()];
        self.formulas.inputs.contains(&name) || self.formulas.outputs.contains(&Some(name))
    }

    /// Reads an expression that has no looser operator than this level's.
    fn operation(&mut self, level: usize, brackets: usize) -> Result<(), Malformed> {
        let Some(&(symbol, step)) = OPERATORS.get(level) else {
            return self.operand(brackets);
        };
        self.operation(level + 1, brackets)?;
        while self.take(symbol) {
            self.operation(level + 1, brackets)?;
            self.formulas.steps.push(step);
        }
        Ok(())
    }

    fn operand(&mut self, brackets: usize) -> Result<(), Malformed> {
        let mut is_negated = false;
        while self.take("!") {
            is_negated = !is_negated;
        }
        if self.peek() != Some("(") {
            let step = self.value()?;
            self.formulas.steps.push(step);
        } else if brackets == MOST_BRACKETS {
            return Err(self.expected(&format!("no more than {MOST_BRACKETS} open brackets")));
        } else {
            self.take("(");
            self.operation(0, brackets + 1)?;
            if !self.take(")") {
                return Err(self.expected("`&`, `|`, `^` or `)`"));
            }
        }
        self.formulas.steps.extend(is_negated.then_some(Step::Not));
        Ok(())
    }

    fn value(&mut self) -> Result<Step<'a>, Malformed> {
        let step = match self.peek() {
            Some(bit @ ("0" | "1")) => Step::Constant(bit == "1"),
            Some(name) if is_name(name) => self.named(name),
            _ => return Err(self.expected("a name, `!` or `(`")),
        };
        self.tokens.pop_front();
        Ok(step)
    }

    fn named(&mut self, name: &'a str) -> Step<'a> {
        let Formulas {
            inputs, outputs, ..
        } = &mut self.formulas;
        if let Some(output) = outputs.iter().position(|&output| output == Some(name)) {
            return Step::Output(output);
        }
        if !inputs.contains(&name) {
            inputs.push(name);
        }
        Step::Input(name)
    }

    /// The token that is `index` places ahead.
    fn token(&self, index: usize) -> Option<&'a str> {
        self.tokens.get(index).map(|span| &self.text[span.clone()])
    }

    fn peek(&self) -> Option<&'a str> {
        self.token(0)
    }

    fn take(&mut self, symbol: &str) -> bool {
        self.peek() == Some(symbol) && self.tokens.pop_front().is_some()
    }

    fn take_separator(&mut self) -> bool {
        self.take(";") || self.take("\n")
    }

    fn expected(&self, what: &str) -> Malformed {
        let found = match self.peek() {
            None | Some("\n" | ";") => "the formula ends".into(),
            Some(token) => format!("found {}", quote(token)),
        };
        let end = self.text.len();
        Malformed {
            span: self.tokens.front().cloned().unwrap_or(end..end),
            message: format!("expected {what}, but {found}"),
        }
    }
}

/// Words, line ends, and each other character that is no space.
fn tokens(text: &str) -> Vec<Span> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut tokens: Vec<Span> = Vec::new();
    for (at, c) in text.char_indices() {
        match tokens.last_mut() {
            Some(word) if is_in_word(c) && text[..at].ends_with(is_in_word) => {
                word.end += c.len_utf8()
            }
            _ if c.is_whitespace() && c != '\n' => {}
            _ => tokens.push(at..at + c.len_utf8()),
        }
    }
    tokens
}

fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn inputs_are_sorted_and_operators_bind_as_in_c() {
        let table = |text| parse(text).unwrap().table().to_string();
        assert_eq!(table("carry = a & b; sum = a ^ b;"), "00,01,01,10");
        assert_eq!(table("y & !X"), "0,1,0,0");
        assert_eq!(table("a | b ^ c & !!a"), "0,0,1,1,1,1,1,1");
        assert_eq!(table("!(a|b) ^ 1 & 0"), "1,0,0,0");
        assert_eq!(table("p = a ^ b\r\nq = !p"), "01,10,10,01");
        let wide = table("a & b & c & d & e & f & !g");
        assert_eq!(wide, format!("{}1,0", "0,".repeat(126)));
    }

    #[test]
    fn a_fault_is_pointed_at() {
        let deep = "(".repeat(100_000);
        for (text, at, message) in [
            (
                "x = a &",
                7,
                "expected a name, `!` or `(`, but the formula ends",
            ),
            (
                "x = a && b",
                7,
                "expected a name, `!` or `(`, but found `&`",
            ),
            (
                "x = (a | b; y = a",
                10,
                "expected `&`, `|`, `^` or `)`, but the formula ends",
            ),
            (
                "x = a + b",
                6,
                "expected `&`, `|`, `^` or `;`, but found `+`",
            ),
            ("x = a; x = b", 7, "`x` is already an input or an output"),
            ("x = x & a", 0, "`x` is already an input or an output"),
            ("2 = a", 0, "expected the name of an output, but found `2`"),
            (
                "x = 1",
                0,
                "a circuit needs an input, and no formula has one",
            ),
            (
                &deep,
                100,
                "expected no more than 100 open brackets, but found `(`",
            ),
        ] {
            let fault = parse(text).err().unwrap();
            assert_eq!((fault.span.start, &*fault.message), (at, message));
        }
    }
}
