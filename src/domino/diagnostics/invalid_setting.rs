use crate::domino::analysis::{Analysis, SettingError, Side};
use crate::domino::model::{MAX_INPUTS, MAX_TABLE_BITS};
use crate::domino::render::ports::{declaration, setting};
use crate::domino::render::table::wrong_shape;
use crate::domino::syntax::{NAMES, SettingFault};
use crate::report::words::{correction, count, list, number, quote};
use crate::report::{
    Allowed, Diagnostic, Flaw, Intent, Malformed, Rewrite, Rule, Safety, Severity, TOO_LARGE,
};
use crate::text::{Edit, Span, Text};

pub static RULE: Rule = Rule::unreadable(
    "invalid-setting",
    "An `@` line has an unknown name or a bad value, or does not fit the grid: the table has the \
     wrong shape, the names are too few or too many, a part is missing, or the grid has no inputs or no outputs.",
)
.example("@expects all\nD|||\n", "@expect all\nD|||\n");

pub static MISLEADING: Rule = Rule::new(
    "misleading-formula",
    Severity::Error,
    "A formula can be read, but would not mean what it looks like: it chains comparisons as in `0 < a < 3`, \
     leaves out the brackets of `(a & 1) == 0`, compares two constants, inverts a value of no known width, or \
     gives more than an output of one bit can hold. The fixes write out each thing that it may mean.",
)
.example("@in a\n@out y\n@spec y = a & 1 == 1\n|||\n", "@in a\n@out y\n@spec y = (a & 1) == 1\n|||\n");

/// Also gives the codes, among `rules`, that the file silences.
pub fn check(analysis: &Analysis, rules: &[&'static Rule]) -> (Allowed, Vec<Diagnostic>) {
    let text = &analysis.text;
    let settings = &analysis.source.settings;
    let mut faults: Vec<Diagnostic> = settings
        .faults
        .iter()
        .map(|fault| badly_written(text, fault))
        .collect();
    faults.extend(
        analysis
            .wiring
            .faults
            .iter()
            .map(|(span, fault)| setting_error(analysis, span.clone(), fault)),
    );
    let mut allowed = Allowed::default();
    for value in &settings.allowed {
        for code in text
            .slice(value.clone())
            .split(',')
            .filter(|code| !code.is_empty())
        {
            if let Err(message) = allowed.add(code, rules) {
                faults.push(Diagnostic::new(&RULE, value.clone(), message));
            }
        }
    }
    faults.sort_by_key(|fault| fault.span.start);
    (allowed, faults)
}

fn badly_written(text: &Text, fault: &SettingFault) -> Diagnostic {
    let lower_case = |span: &Span| text.slice(span.clone()).to_lowercase();
    match fault {
        SettingFault::UnknownName(name) => unknown_name(&lower_case(name), name.clone()),
        SettingFault::UnknownExpectation(setting) => Diagnostic::new(
            &RULE,
            setting.span(),
            "the expectations are `@expect all` and `@expect contest`",
        )
        .fix("Write `@expect all`", setting.set_to("all"))
        .fix("Write `@expect contest`", setting.set_to("contest")),
        SettingFault::NothingAllowed(name) => Diagnostic::new(
            &RULE,
            name.clone(),
            "`@allow` needs a code, as in `@allow conflict-lock`",
        ),
        SettingFault::Repeated { name, first } => Diagnostic::new(
            &RULE,
            name.clone(),
            format!("`{}` is given twice", lower_case(name)),
        )
        .related(first.clone(), "first given here"),
    }
}

fn unknown_name(written: &str, span: Span) -> Diagnostic {
    let names = NAMES.map(|(name, _)| name);
    let fault = |ending: String| {
        Diagnostic::new(
            &RULE,
            span.clone(),
            format!("{} is not a setting; {ending}", quote(written)),
        )
    };
    match correction(written, names) {
        Some(name) => fault(format!("did you mean `{name}`?")).fix(
            format!("Change to `{name}`"),
            Edit::replace(span.clone(), name),
        ),
        None => fault(format!("the settings are {}", list(&names, "and"))),
    }
}

fn setting_error(analysis: &Analysis, span: Span, fault: &SettingError) -> Diagnostic {
    let (inputs, outputs) = analysis.wiring.circuit.as_ref().map_or((0, 0), |circuit| {
        (circuit.inputs.len(), circuit.outputs.len())
    });
    let (left, right) = analysis.bounds.map_or((0, 0), |bounds| {
        (bounds.first.column + 1, bounds.last.column + 1)
    });
    let no_ports = |ports, side, column| {
        format!(
            "this is no circuit: {ports} are the `|` in the {side} column, and column {column} has none"
        )
    };
    let (rule, message) = match fault {
        SettingError::NoDominoes => (
            &RULE,
            "there are no dominoes yet; draw some, or let Topple build them".into(),
        ),
        SettingError::NoInputs => (&RULE, no_ports("inputs", "leftmost", left)),
        SettingError::NoOutputs => (&RULE, no_ports("outputs", "rightmost", right)),
        SettingError::TooManyInputs => (
            &TOO_LARGE,
            format!(
                "a truth table can have at most {MAX_INPUTS} inputs, and this circuit has {inputs}"
            ),
        ),
        SettingError::TooManyBits => {
            let shape = format!(
                "{} of {}",
                count(1usize << inputs, "row"),
                count(outputs, "bit")
            );
            (
                &TOO_LARGE,
                format!(
                    "a truth table can have at most {} bits, and this circuit's has {shape}",
                    number(MAX_TABLE_BITS)
                ),
            )
        }
        SettingError::Malformed(fault) => return malformed(fault),
        SettingError::PortCount(side) => {
            let (noun, column) = if *side == Side::Inputs {
                ("input", left)
            } else {
                ("output", right)
            };
            let named = count(analysis.wiring.specified(*side).count(), noun);
            let found = analysis.wiring.ports(*side).len();
            (
                &RULE,
                format!(
                    "`{}` names {named}, but the grid has {found}: the `|` in column {column}",
                    setting(*side)
                ),
            )
        }
        SettingError::Unnamed(side) => return unnamed(analysis, span, *side),
        SettingError::TableShape(table) => (&RULE, wrong_shape(table, inputs, outputs)),
    };
    Diagnostic::new(rule, span, message)
}

fn unnamed(analysis: &Analysis, span: Span, side: Side) -> Diagnostic {
    let name = setting(side);
    let ports = analysis.wiring.specified(side);
    let lines = declaration(side, ports, &(0..ports.count()).collect::<Vec<_>>());
    let diagnostic = Diagnostic::new(
        &RULE,
        span,
        format!("a formula needs `{name}`, which says which row has which name"),
    );
    match lines.lines().next() {
        Some(first) => diagnostic.fix(
            format!("Add {}", quote(first)),
            analysis.text.insert_lines(analysis.text.start(), &lines),
        ),
        None => diagnostic,
    }
}

pub fn malformed(fault: &Malformed) -> Diagnostic {
    let rule = match fault.flaw {
        Flaw::Unreadable => &RULE,
        Flaw::TooLarge => &TOO_LARGE,
        Flaw::Misleading => &MISLEADING,
    };
    let mut diagnostic = Diagnostic::new(rule, fault.span.clone(), &fault.message);
    for (title, edits) in &fault.fixes {
        let rewrite = Rewrite {
            edits: edits.clone(),
            intent: Intent::Fix,
        };
        diagnostic = diagnostic.with_fix(title, rewrite, Safety::AuthorChooses);
    }
    diagnostic
}
