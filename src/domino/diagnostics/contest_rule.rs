use crate::domino::analysis::Analysis;
use crate::domino::model::contest::{Breach, MAX_CONTEST_CELLS, MAX_CONTEST_DOMINOES, breaches};
use crate::report::words::number;
use crate::report::{Diagnostic, Rule, Severity};
use crate::text::Span;

pub static RULE: Rule = Rule::new(
    "contest-rule",
    Severity::Error,
    "The file says `@expect contest`, and breaks a rule of the Domino Circuits challenge. The first \
     row is all `/`, across the whole width. Below it, the first and last columns hold only `|` and \
     spaces, and both are empty in the second row. There are no push letters, and at most 8 million \
     cells and 1 million dominoes.",
)
.example(
    "@expect contest\n@table 0,1\n///\n|||\n",
    "@expect contest\n@table 0,1\n///\n\n|||\n",
);

pub fn check(analysis: &Analysis) -> impl Iterator<Item = Diagnostic> {
    let setting = analysis.source.settings.expects_contest.iter();
    setting.flat_map(move |setting| {
        let mut found: Vec<Diagnostic> = breaches(analysis.board())
            .take(MOST_REPORTED)
            .map(|breach| describe(analysis, setting, breach))
            .collect();
        found.sort_by_key(|diagnostic| diagnostic.span.start);
        found
    })
}

/// A grid that was never meant for the challenge may break a rule in every cell.
const MOST_REPORTED: usize = 100;

fn describe(analysis: &Analysis, setting: &Span, breach: Breach) -> Diagnostic {
    let of_whole = |message: String| Diagnostic::new(&RULE, setting.clone(), message);
    let at = |place, message: &str| Diagnostic::new(&RULE, analysis.span(place), message);
    match breach {
        Breach::NoDominoes => {
            of_whole("the challenge needs a power line, and there are no dominoes".into())
        }
        Breach::TooManyCells(cells) => of_whole(format!(
            "the challenge allows {} cells, and this grid covers {}",
            number(MAX_CONTEST_CELLS),
            number(cells)
        )),
        Breach::TooManyDominoes => of_whole(format!(
            "the challenge allows {} dominoes, and this grid has {}",
            number(MAX_CONTEST_DOMINOES),
            number(analysis.board().domino_count())
        )),
        Breach::BrokenPowerLine(place) => at(
            place,
            "the first row must be `/` across the whole width, and this cell is not",
        ),
        Breach::PushLetter(place) => at(place, "the challenge has no push letters"),
        Breach::BesidePowerLine(place) => at(
            place,
            "the first and last columns must be empty in the second row",
        ),
        Breach::NoPort(place) => at(
            place,
            "the first and last columns may hold only `|` below the power line",
        ),
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::Doc;

    #[test]
    fn each_rule_is_reported_where_it_is_broken() {
        let found = |grid: &str| {
            let all = Doc::grid(&format!("@expect contest\n@allow no-push\n{grid}")).found();
            all.replace(" contest-rule", "")
        };
        assert_eq!(found(" ///  ; unpadded\n\n |||\n"), "");
        assert_eq!(found("//\n\n|||\n"), "3:3");
        assert_eq!(found("/|/\n\n|||\n"), "3:2");
        assert_eq!(found("///\n| |\n"), "4:1, 4:3");
        assert_eq!(found("///\n\n-D/\n"), "5:1, 5:2, 5:3");
        assert_eq!(found(""), "1:9");
        let power_line = "/".repeat(4000);
        let rows = |count: usize| format!("{power_line}{}|", "\n".repeat(count - 1));
        assert_eq!(
            (found(&rows(2000)), found(&rows(2001))),
            ("".into(), "1:9".into())
        );
        let solid = format!("\n {}", "|".repeat(3998)).repeat(250);
        assert_eq!(found(&format!("{power_line}{solid}")), "1:9");
    }
}
