//! A circuit that has no file yet, and the way to one from formulas such as `carry = a & b; sum = a ^ b`.

use super::declarations::{Declarations, Statement, assertion};
use super::expression::Formula;
use super::names::Reference;
use super::parse::FormulaParser;
use super::specification::{Specification, specify};
use crate::report::Malformed;
use crate::text::span_within;
use rustc_hash::FxHashSet;

/// A circuit that is yet to be built.
pub struct Recipe {
    /// Its `@let` and `@spec` lines.
    pub formulas: String,
    pub specification: Specification,
    /// The outputs whose formulas had no name, and were given one.
    pub unnamed: Vec<String>,
    /// What its author should know of how it was read, in whole sentences.
    pub warnings: Vec<String>,
}

/// Whether a text is meant as formulas, and not as the rows of a table.
pub fn looks_like_formulas(text: &str) -> bool {
    let starts_with_name = text.trim_start().starts_with(char::is_alphabetic);
    let is_table = || {
        text.contains(['0', '1'])
            && text.split_whitespace().count() > 1
            && text
                .chars()
                .all(|c| "01xX".contains(c) || c.is_whitespace())
    };
    text.contains(|c| "=!&|^(~¬+-*/%<>?[{'".contains(c))
        || (starts_with_name && !text.contains(',') && !is_table())
}

/// One of the pieces between semicolons.
enum Piece {
    Output(Formula),
    Local(Formula),
    Assertion(Formula),
}

/// The spans of faults are within `text`.
pub fn parse(text: &str) -> Result<Recipe, Malformed> {
    let pieces = pieces(text)?;
    let names = pieces.iter().flat_map(|piece| {
        let (Piece::Output(formula) | Piece::Local(formula) | Piece::Assertion(formula)) = piece;
        formula.reads().chain(&formula.target)
    });
    let taken: FxHashSet<String> = names.map(|name| name.name.clone()).collect();
    let numbered = (2..).map(|number| format!("out{number}"));
    let mut free_names = ["out".into()]
        .into_iter()
        .chain(numbered)
        .filter(|name| !taken.contains(name));

    let mut declarations = Declarations::default();
    let mut formulas = String::new();
    let mut unnamed = Vec::new();
    for piece in pieces {
        let on_one_line = |formula: &Formula| formula.text.replace(char::is_whitespace, " ");
        match piece {
            Piece::Assertion(formula) => {
                formulas += &format!("@assert {}\n", on_one_line(&formula));
                declarations.assertions.push(assertion(formula)?);
            }
            Piece::Local(formula) => {
                let nameless = Malformed::new(
                    formula.span.clone(),
                    "`let` needs a name before `=`, as in `let t = a ^ b`",
                );
                let target = formula.target.clone().ok_or(nameless)?;
                formulas += &format!("@let {}\n", on_one_line(&formula));
                declarations.statements.push(Statement {
                    is_local: true,
                    target,
                    formula,
                });
            }
            Piece::Output(formula) => {
                formulas += "@spec ";
                let target = formula.target.clone().unwrap_or_else(|| {
                    let name = free_names.next().unwrap_or_default();
                    formulas += &format!("{name} = ");
                    unnamed.push(name.clone());
                    Reference {
                        name,
                        span: formula.span.clone(),
                        bits: None,
                    }
                });
                formulas += &format!("{}\n", on_one_line(&formula));
                declarations.statements.push(Statement {
                    is_local: false,
                    target,
                    formula,
                });
            }
        }
    }
    let specification = specify(&declarations, &[]);
    let of_whole = |message| Err(Malformed::new(0..text.len(), message));
    if let Some(fault) = specification.faults.first() {
        return Err(fault.clone());
    }
    if specification.inputs.count() == 0 {
        return of_whole("a circuit needs an input, and no formula has one");
    }
    if specification.outputs.count() == 0 {
        return of_whole("a circuit needs an output, and every formula has `let` or `assert`");
    }
    Ok(Recipe {
        formulas,
        specification,
        unnamed,
        warnings: Vec::new(),
    })
}

fn pieces(text: &str) -> Result<Vec<Piece>, Malformed> {
    let mut parser = FormulaParser::default();
    let mut parse = |written: &str| parser.parse(written, span_within(text, written).start);
    let mut pieces = Vec::new();
    for piece in text
        .split([';', '\n'])
        .filter(|piece| !piece.trim().is_empty())
    {
        // In `let = a` and `assert & b`, the word is only a name.
        let behind = |keyword: &str| {
            let rest = piece
                .trim_start()
                .trim_start_matches('@')
                .strip_prefix(keyword)?;
            rest.trim_start()
                .starts_with(|c: char| c.is_alphanumeric() || "_({!~".contains(c))
                .then_some(rest)
        };
        pieces.push(if let Some(rest) = behind("let ") {
            Piece::Local(parse(rest)?)
        } else if let Some(rest) = behind("assert ") {
            Piece::Assertion(parse(rest)?)
        } else {
            Piece::Output(parse(behind("spec ").unwrap_or(piece))?)
        });
    }
    Ok(pieces)
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn inputs_are_sorted_and_operators_bind_as_in_c() {
        let table = |text| {
            parse(text)
                .unwrap()
                .specification
                .netlist()
                .table()
                .to_string()
        };
        assert_eq!(table("carry = a & b; sum = a ^ b;"), "00,01,01,10");
        assert_eq!(table("y & !X"), "0,1,0,0");
        assert_eq!(table("a | b ^ c & !!a"), "0,0,1,1,1,1,1,1");
        assert_eq!(table("!(a|b) ^ 1 & 0"), "1,0,0,0");
        assert_eq!(table("p = a ^ b\r\nq = !p"), "01,10,10,01");
        assert_eq!(table("let t = a + b; s[1:0] = t"), "00,01,01,10");
        assert_eq!(table("let = a; out & let"), "00,00,10,11");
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
                "expected a name, a number or `(`, but the formula ends",
            ),
            (
                "x = a && b",
                7,
                "expected a name, a number or `(`, but found `&`; write the operator once, between values of one bit, as in `a != 0 & b != 0`",
            ),
            (
                "x = (a | b; y = a",
                10,
                "expected an operator or `)`, but the formula ends",
            ),
            (
                "x = a / b",
                4,
                "`/` and `%` need a constant above 0 on their right, as in `n / 10`",
            ),
            (
                "x = a ? b",
                9,
                "expected an operator or `:`, but the formula ends",
            ),
            ("x = a[b]", 6, "expected the number of a bit, but found `b`"),
            ("x = a; x = b", 7, "`x` has a formula already"),
            (
                "x = x & a",
                4,
                "`x` has no formula above this one for its bit 0",
            ),
            (
                "2 = a",
                0,
                "only a name, or some of its bits, can stand before `=`",
            ),
            (
                "x = 1",
                0,
                "a circuit needs an input, and no formula has one",
            ),
            (
                "x = a + 0b2",
                8,
                "`0b2` is no number; write one as 9, 0x9 or 0b1001",
            ),
            (&deep, 100, "at most 100 brackets can be open at once"),
        ] {
            let fault = parse(text).err().unwrap();
            assert_eq!((fault.span.start, &*fault.message), (at, message));
        }
    }
}
