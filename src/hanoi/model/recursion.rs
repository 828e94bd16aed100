//! The textbook recursion, with a choice at each place where a student's program may differ from it.
//!
//! ```text
//! hanoi(n, source, destination, spare):
//!     if n == 1: print(1, source, destination); return      the base case
//!     hanoi(n - 1, source, spare, destination)              the first call
//!     print(n, source, destination)                         the move
//!     hanoi(n - 1, spare, destination, source)              the second call
//! hanoi(disks, from, to, other)                             the top call
//! ```

use super::position::{Disk, Move, Peg};
use std::ops::ControlFlow;

/// The part that a peg plays in one call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Source,
    Destination,
    Spare,
}

/// What a call is given as its source, its destination and its spare.
pub type Arguments = [Role; 3];

pub const AS_GIVEN: Arguments = [Role::Source, Role::Destination, Role::Spare];
pub const FIRST_CALL: Arguments = [Role::Source, Role::Spare, Role::Destination];
pub const SECOND_CALL: Arguments = [Role::Spare, Role::Destination, Role::Source];

/// The two pegs that a line prints.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Printed {
    Roles(Role, Role),
    Fixed(Peg, Peg),
}

pub const RIGHT_PEGS: Printed = Printed::Roles(Role::Source, Role::Destination);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BaseCase {
    /// At this size it prints one move and returns. The textbook's size is 1.
    Prints(Disk, Printed),
    /// At this size it only returns.
    Silent(Disk),
    /// It prints its move, and then goes on to the rest of the function.
    FallsThrough,
    /// It stops only below 0.
    BelowZero,
}

/// The number by which the move names its disk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Named {
    /// It is `n`, plus this.
    Size(i8),
    One,
    Largest,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveLine {
    pub pegs: Printed,
    pub disk: Named,
    /// The program stops at `n == 0`, so this line prints the moves of disk 1 too.
    pub serves_as_base: bool,
}

pub const RIGHT_MOVE: MoveLine = MoveLine {
    pegs: RIGHT_PEGS,
    disk: Named::Size(0),
    serves_as_base: false,
};

/// Where the move stands among the two calls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Before,
    Between,
    After,
}

/// One way to differ from the textbook. A call that is `None` is missing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    TopPegs(Arguments),
    TopDisks(i8),
    BaseCase(BaseCase),
    FirstCall(Option<Arguments>),
    SecondCall(Option<Arguments>),
    Move(MoveLine),
    Order(Order),
    SwappedCalls,
}

/// What a program is run for.
#[derive(Clone, Copy, Debug)]
pub struct Exercise {
    pub disks: Disk,
    pub from: Peg,
    pub to: Peg,
}

#[derive(Clone, Copy)]
pub struct Program {
    exercise: Exercise,
    /// It is one more or one less than the exercise's, if the top call is wrong in that.
    disks: i8,
    top_call: Arguments,
    base_case: BaseCase,
    first_call: Option<Arguments>,
    second_call: Option<Arguments>,
    move_line: MoveLine,
    order: Order,
}

impl Exercise {
    /// The pegs of a call that is given these, out of the exercise's own.
    pub fn pegs(self, arguments: Arguments) -> [Peg; 3] {
        pick([self.from, self.to, 3 - self.from - self.to], arguments)
    }
}

impl Program {
    pub fn new(exercise: Exercise, changes: &[Change]) -> Self {
        let mut program = Self {
            exercise,
            disks: exercise.disks as i8,
            top_call: AS_GIVEN,
            base_case: BaseCase::Prints(1, RIGHT_PEGS),
            first_call: Some(FIRST_CALL),
            second_call: Some(SECOND_CALL),
            move_line: RIGHT_MOVE,
            order: Order::Between,
        };
        for &change in changes {
            match change {
                Change::TopPegs(arguments) => program.top_call = arguments,
                Change::TopDisks(more) => program.disks += more,
                Change::BaseCase(base_case) => program.base_case = base_case,
                Change::FirstCall(call) => program.first_call = call,
                Change::SecondCall(call) => program.second_call = call,
                Change::Move(line) => program.move_line = line,
                Change::Order(order) => program.order = order,
                Change::SwappedCalls => {
                    (program.first_call, program.second_call) =
                        (Some(SECOND_CALL), Some(FIRST_CALL))
                }
            }
        }
        program
    }

    /// How many moves it prints, without running it.
    pub fn move_count(&self) -> u64 {
        let calls = u64::from(self.first_call.is_some()) + u64::from(self.second_call.is_some());
        let (base_size, at_base) = match self.base_case {
            BaseCase::Prints(size, _) => (size as i8, 1),
            BaseCase::Silent(size) => (size as i8, 0),
            BaseCase::FallsThrough => (1, 2),
            BaseCase::BelowZero => (0, 1),
        };
        (base_size..self.disks).fold(at_base, |below: u64, _| {
            below.saturating_mul(calls).saturating_add(1)
        })
    }

    /// Gives each move to `print`, until that breaks off.
    pub fn run(&self, print: &mut impl FnMut(Move) -> ControlFlow<()>) -> ControlFlow<()> {
        self.call(self.disks, self.exercise.pegs(self.top_call), print)
    }

    fn call(
        &self,
        n: i8,
        pegs: [Peg; 3],
        print: &mut impl FnMut(Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let own_move = self.move_line.at(n, self.disks, pegs);
        match self.base_case {
            BaseCase::BelowZero if n < 0 => return ControlFlow::Continue(()),
            BaseCase::Silent(size) if n <= size as i8 => return ControlFlow::Continue(()),
            BaseCase::Prints(1, RIGHT_PEGS) if n <= 1 && self.move_line.serves_as_base => {
                return print(own_move);
            }
            BaseCase::Prints(size, printed) if n <= size as i8 => {
                return print(printed.of(n, pegs));
            }
            BaseCase::FallsThrough if n <= 1 => {
                print(RIGHT_PEGS.of(n, pegs))?;
                return print(own_move);
            }
            _ => {}
        }
        for (order, call) in [
            (Order::Before, self.first_call),
            (Order::Between, self.second_call),
            (Order::After, None),
        ] {
            if order == self.order {
                print(own_move)?;
            }
            if let Some(arguments) = call {
                self.call(n - 1, pick(pegs, arguments), print)?;
            }
        }
        ControlFlow::Continue(())
    }
}

impl Printed {
    fn of(self, disk: i8, pegs: [Peg; 3]) -> Move {
        let (from, to) = match self {
            Self::Roles(from, to) => (pegs[from as usize], pegs[to as usize]),
            Self::Fixed(from, to) => (from, to),
        };
        Move {
            disk: disk as Disk,
            from,
            to,
        }
    }
}

impl MoveLine {
    fn at(self, n: i8, largest: i8, pegs: [Peg; 3]) -> Move {
        let disk = match self.disk {
            Named::Size(more) => n + more,
            Named::One => 1,
            Named::Largest => largest,
        };
        self.pegs.of(disk, pegs)
    }
}

fn pick(pegs: [Peg; 3], [source, destination, spare]: Arguments) -> [Peg; 3] {
    [
        pegs[source as usize],
        pegs[destination as usize],
        pegs[spare as usize],
    ]
}
