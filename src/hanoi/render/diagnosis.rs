//! Says what a faulty program does, and what it should do.

use super::phrases::peg;
use crate::hanoi::analysis::Analysis;
use crate::hanoi::model::recursion::{
    AS_GIVEN, Arguments, BaseCase, Change, Exercise, FIRST_CALL, MoveLine, Named, Order, Printed,
    RIGHT_PEGS, Role, SECOND_CALL,
};
use serde::Serialize;

/// One entry of a row's `diagnosis`.
#[derive(Clone, Debug, Serialize)]
pub struct ProgramFault {
    pub place: &'static str,
    pub message: String,
    /// What the program does, in a few words for a table. Only the faults of the first explanation have that.
    #[serde(skip)]
    pub in_short: Option<String>,
}

/// What is wrong, as a clause about "its" parts, and a sentence that says what would be right.
type Advice = (String, String);

/// The faults of each explanation in turn. It is empty if no program explains the moves.
pub fn program_faults(analysis: &Analysis) -> Vec<ProgramFault> {
    let Some(diagnosis) = analysis.diagnosis() else {
        return Vec::new();
    };
    let mut faults = Vec::new();
    for (explanation, changes) in diagnosis.explanations.iter().enumerate() {
        for (index, &change) in changes.iter().enumerate() {
            let opening = match (explanation, changes.len(), index) {
                (0, 1, _) => "These moves are what a program prints if",
                (_, 1, _) => "A program also prints them if",
                (0, _, 0) => "These moves are what a program with two faults prints. First,",
                (_, _, 0) => "Two other faults give the same moves. First,",
                _ => "Second,",
            };
            let (fault, remedy) = advice(analysis, diagnosis.exercise, change);
            faults.push(ProgramFault {
                place: change.site().into(),
                message: format!("{opening} {fault}. {remedy}."),
                in_short: (explanation == 0).then_some(fault),
            });
        }
    }
    faults
}

fn advice(analysis: &Analysis, exercise: Exercise, change: Change) -> Advice {
    match change {
        Change::TopPegs(arguments) => {
            let [[from, to, _], [right_from, right_to, spare]] =
                [arguments, AS_GIVEN].map(|own| exercise.pegs(own).map(|own| peg(analysis, own)));
            (
                format!("the call that starts it goes from {from} to {to}"),
                format!("It should go from {right_from} to {right_to}, with {spare} as the spare; compare the order of its pegs with that of the parameters"),
            )
        }
        Change::TopDisks(more) => (
            format!(
                "the call that starts it asks for one disk too {}",
                if more > 0 { "many" } else { "few" }
            ),
            "It should ask for just the number that the program is given".into(),
        ),
        Change::BaseCase(base_case) => of_base_case(analysis, base_case),
        Change::FirstCall(call) => of_call("first", call, FIRST_CALL),
        Change::SecondCall(call) => of_call("second", call, SECOND_CALL),
        Change::SwappedCalls => ("its two calls have changed places".into(), "The first should go from the source to the spare, and the second from the spare to the destination".into()),
        Change::Move(line) => of_move(analysis, line),
        Change::Order(order) => (
            format!(
                "it prints its move {} both calls",
                if order == Order::Before {
                    "before"
                } else {
                    "after"
                }
            ),
            "It should print the move between the two".into(),
        ),
    }
}

fn of_base_case(analysis: &Analysis, base_case: BaseCase) -> Advice {
    let (fault, remedy) = match base_case {
        BaseCase::Prints(1, pegs) => return of_pegs(analysis, "its base case", pegs),
        BaseCase::Prints(..) => (
            "its base case is reached at 2 disks, so disk 1 never moves",
            "It should be reached at 1 disk",
        ),
        BaseCase::Silent(1) => (
            "its base case returns at 1 disk and prints nothing",
            "It should print the move of that disk, or return only at 0 disks",
        ),
        BaseCase::Silent(_) => (
            "its base case returns at 2 disks and prints nothing",
            "It should return only at 0 disks",
        ),
        BaseCase::FallsThrough => (
            "its base case prints its move and does not return",
            "It should return there",
        ),
        BaseCase::BelowZero => (
            "its base case stops one size too late, so it also moves a disk 0",
            "At 0 disks it should return, and print nothing",
        ),
    };
    (fault.into(), remedy.into())
}

fn of_call(which: &str, call: Option<Arguments>, right: Arguments) -> Advice {
    let [right_from, right_to, right_spare] = right.map(name);
    let whole_way = format!("from {right_from} to {right_to}");
    let Some([from, to, spare]) = call.map(|arguments| arguments.map(name)) else {
        return (
            format!("its {which} call is missing"),
            format!("That call should move the smaller disks {whole_way}"),
        );
    };
    let mut remedy = match (from == right_from, to == right_to) {
        (true, true) => {
            return (
                format!("its {which} call uses {spare} as its spare"),
                format!("It should use {right_spare}"),
            );
        }
        (true, false) => format!("It should go to {right_to}"),
        (false, true) => format!("It should start from {right_from}"),
        (false, false) => format!("It should go {whole_way}"),
    };
    // Whoever passes each peg once gets the spare right along with the other two.
    if spare != right_spare && (from == to || spare == from || spare == to) {
        remedy += &format!(", with {right_spare} as its spare");
    }
    (format!("its {which} call goes from {from} to {to}"), remedy)
}

fn of_move(analysis: &Analysis, line: MoveLine) -> Advice {
    let named = match line.disk {
        _ if line.pegs != RIGHT_PEGS => return of_pegs(analysis, "its move", line.pegs),
        Named::Size(..0) => "names disk n - 1",
        Named::Size(_) => "names disk n + 1",
        Named::One => "always names disk 1",
        Named::Largest => "always names the largest disk",
    };
    (
        format!("its move {named}"),
        "It should name disk n, where n is the number of disks of that call".into(),
    )
}

fn of_pegs(analysis: &Analysis, subject: &str, pegs: Printed) -> Advice {
    match pegs {
        Printed::Roles(from, to) => (
            format!("{subject} goes from {} to {}", name(from), name(to)),
            "It should go from the source to the destination".into(),
        ),
        Printed::Fixed(from, to) => (
            format!(
                "{subject} always goes from {} to {}",
                peg(analysis, from),
                peg(analysis, to)
            ),
            "It should print the source and the destination that it was called with".into(),
        ),
    }
}

fn name(role: Role) -> &'static str {
    match role {
        Role::Source => "the source",
        Role::Destination => "the destination",
        Role::Spare => "the spare",
    }
}
