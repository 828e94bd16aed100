//! The rules that explain why some text that may be a move is none. `docs/grading.md` has them by name.
//!
//! A rule that is sure needs a sign which a move does not get from the way it is dressed. Any other rule
//! only keeps the answer from being refused, and leaves its grade in doubt.

use super::suspects::{Evidence, Suspect};
use crate::hanoi::model::Peg;
use crate::text::Pattern;
use itertools::Itertools;

pub struct Rule {
    pub name: &'static str,
    pub is_sure: bool,
    applies: fn(&Case) -> bool,
}

/// A suspect, with all that the rules may ask about it.
pub struct Case<'a> {
    pub suspect: &'a Suspect,
    /// Its own text, and the text before and after it on its line, up to any judged move.
    pub own: &'a str,
    pub before: &'a str,
    pub after: &'a str,
    pub place: Place,
    /// Its line is in the list, or touches it.
    pub touches: bool,
    /// The pegs on which the tower starts and must end.
    pub task: (Option<Peg>, Option<Peg>),
    /// It says the same as the judged move before or after it.
    pub repeats_neighbour: bool,
    /// It starts where the next judged move does, or ends where the one before does.
    pub fits_neighbours: bool,
    /// Several moves are said twice in the same words.
    pub is_repeating_usual: bool,
    /// It belongs to another list, which `--extract` has weighed against the judged one.
    pub is_in_other_list: bool,
    pub is_outside_mark: bool,
    /// It is in a row that a table's heading explains.
    pub is_in_read_row: bool,
    /// The list has this move somewhere.
    pub is_move_of_list: bool,
    /// It and the suspect before or after it are two moves in a row of the list.
    pub is_in_quoted_run: bool,
    /// Some step of the list has been replaced by a later one with its number.
    pub has_corrections: bool,
    /// The text is a script, in which a comment is no mere dress.
    pub is_in_script: bool,
    /// The words of its paragraph, or those up to the next judged move.
    pub paragraph: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Above,
    Within,
    Below,
}

/// These rules grant that the text is a move, and only say that it is none of the list.
pub const OF_MOVES_ELSEWHERE: [&str; 2] = ["other-list", "quotation"];

static RETRACTION: Pattern = Pattern::new(
    r"\b(?: wait | wrong | oops | mistake | incorrect | illegal | invalid | correction | corrected | can\W?not | can\Wt | not\s+allowed )\b",
);

/// The first that applies explains the suspect.
pub static RULES: [Rule; 21] = [
    Rule::sure("trace", is_trace),
    Rule::sure("position", is_position),
    Rule::sure("column", is_in_other_columns),
    Rule::sure("echo", is_echo),
    Rule::sure("cycle", is_cycle),
    Rule::sure("title", is_title),
    Rule::sure("summary", is_summary),
    Rule::sure("other-list", is_in_other_list),
    Rule::sure("example", is_example),
    Rule::sure("plan", is_of_plan),
    Rule::sure("quotation", |case| case.is_in_quoted_run && !case.touches),
    Rule::sure("denial", is_denied),
    Rule::sure("corrected", is_corrected),
    Rule::unsure("taken-back", is_taken_back),
    Rule::unsure("excerpt", |case| {
        case.before.contains("...") || case.before.contains('…')
    }),
    Rule::unsure("lone-echo", |case| case.repeats_neighbour),
    Rule::unsure("lone-quotation", |case| {
        case.is_move_of_list && !case.is_item()
    }),
    Rule::unsure("touching-list", |case| case.is_in_other_list),
    Rule::unsure("outside-mark", |case| case.is_outside_mark),
    Rule::unsure("mention", |case| case.suspect.evidence == Evidence::TwoPegs),
    Rule::unsure("comment", is_comment),
];

impl Rule {
    const fn sure(name: &'static str, applies: fn(&Case) -> bool) -> Self {
        Self {
            name,
            is_sure: true,
            applies,
        }
    }

    const fn unsure(name: &'static str, applies: fn(&Case) -> bool) -> Self {
        Self {
            name,
            is_sure: false,
            applies,
        }
    }
}

pub fn explain(case: &Case) -> Option<&'static Rule> {
    RULES.iter().find(|rule| (rule.applies)(case))
}

impl Case<'_> {
    fn is_item(&self) -> bool {
        self.suspect.evidence == Evidence::ItemShape
    }

    fn line(&self) -> String {
        [self.before, self.own, self.after].concat()
    }

    fn line_has(&self, pattern: &Pattern) -> bool {
        [self.before, self.own, self.after]
            .iter()
            .any(|part| pattern.is_in(part))
    }

    fn leaves_goal(&self) -> bool {
        self.suspect.from.is_some() && self.suspect.from == self.task.1
    }

    fn states_task(&self) -> bool {
        (self.suspect.from, self.suspect.to) == self.task && self.suspect.disk.is_none()
    }
}

/// No move can be played twice in a row. So one that is said again in other words is said only to explain it.
fn is_echo(case: &Case) -> bool {
    case.repeats_neighbour && (!case.is_item() || case.is_repeating_usual)
}

/// `A now holds disk 3, and B is empty`, or `peg 2: [3, 2, 1]`.
fn is_position(case: &Case) -> bool {
    static STATE: Pattern = Pattern::new(
        r"\b(?: state | position | configuration | pegs | rods | poles | towers | sticks | empty | free | has | have
              | holds? | contains? | (?:is|are|now|stacked|remains?|left) \s+ (?:on|at) | initial(?:ly)? | goal )\b
          | \[\s*\]",
    );
    static LABELLED_STACK: Pattern = Pattern::new(r"\w \s* [:=] \s* [\[\d]");
    static ENDS_IN_LABEL: Pattern =
        Pattern::new(r"(?: \b(?:peg|rod|pole|tower) \s* \w | \b[A-C] ) \W* [:=] \W* $");

    if case.suspect.evidence == Evidence::TwoPegs {
        return case.suspect.names_three_pegs
            || case.line_has(&STATE)
            || LABELLED_STACK.is_in(case.own);
    }
    is_stack(case.own)
        && (ENDS_IN_LABEL.is_in(case.before)
            || case.line_has(&STATE)
            || shows_every_peg(&case.line()))
}

/// Whether a line has three lists or more in square brackets, with no number twice.
fn shows_every_peg(line: &str) -> bool {
    static LIST: Pattern = Pattern::new(r"\[ [\d,\s]* \]");
    let lists = LIST
        .matches(line)
        .map(|groups| &line[groups[0].clone()])
        .collect_vec();
    let mut numbers = lists
        .iter()
        .flat_map(|list| list.split(|c: char| !c.is_ascii_digit()))
        .filter(|number| !number.is_empty());
    lists.len() >= 3 && numbers.all_unique()
}

/// Whether a text is numbers in brackets that only go down, or only up.
fn is_stack(text: &str) -> bool {
    let inner = text.trim_matches(['[', ']', '(', ')', '{', '}']);
    let Ok(disks) = inner
        .split(',')
        .map(|disk| disk.trim().parse())
        .collect::<Result<Vec<u8>, _>>()
    else {
        return false;
    };
    let is_ordered = disks.is_sorted_by(|a, b| a > b) || disks.is_sorted_by(|a, b| a < b);
    inner.len() < text.len() && is_ordered && !disks.contains(&0)
}

/// Further columns of a table may have small numbers too. A second group of moves is the reader's to refuse.
fn is_in_other_columns(case: &Case) -> bool {
    static LINK: Pattern = Pattern::new(r"> | → | \bto\b | \bfrom\b");
    case.is_in_read_row && !LINK.is_in(case.own)
}

/// `calling hanoi(3, A, C, B)`. A move has no use for a third peg.
fn is_trace(case: &Case) -> bool {
    static CALL: Pattern = Pattern::new(r"\w\( [\w\s='\x22-]+ (?: , [\w\s='\x22]+ ){3} \)");
    !case.is_item() && CALL.is_in(&case.line())
}

/// `Disk 1 goes round, A → C → B`.
fn is_cycle(case: &Case) -> bool {
    static GOES_ON: Pattern = Pattern::new(r"^ \s* (?:->|→) \s* (?:peg\s*)? \w \b");
    static CAME_FROM: Pattern = Pattern::new(r"\b \w \s* (?:->|→) \s* \w \s* (?:->|→) \s* $");
    static ROUND: Pattern = Pattern::new(
        r"\b(?: cycl | circ | rotat | a?round | clockwise | counter | direction | order | pattern | path | sequence | always | every )",
    );
    let is_chain = GOES_ON.is_in(case.after) || CAME_FROM.is_in(case.before);
    !case.touches && is_chain && ROUND.is_in(case.paragraph)
}

/// `Move 3 disks from A to B` heads some moves, and `Towers of Hanoi, A to C` heads them all.
fn is_title(case: &Case) -> bool {
    static LIST: Pattern = Pattern::new(r"\b(?: solution | sequence | moves | steps )\b");
    static ONLY_COLON: Pattern = Pattern::new(r"^ \W* : \W* $");
    let announces_list = || LIST.is_in(case.before) && ONLY_COLON.is_in(case.after);
    match case.place {
        Place::Above if case.states_task() && (names_task(case) || announces_list()) => true,
        Place::Above => moves_several_disks(case),
        Place::Within => case.fits_neighbours && moves_several_disks(case),
        Place::Below => false,
    }
}

/// `All disks went from A to C`, below the list. A summary takes nothing off the goal.
fn is_summary(case: &Case) -> bool {
    let restates_task = case.states_task() && names_task(case);
    case.place == Place::Below
        && !case.leaves_goal()
        && (moves_several_disks(case) || restates_task)
}

fn moves_several_disks(case: &Case) -> bool {
    static SEVERAL: Pattern = Pattern::new(
        r"\b(?: disks | discs | rings | plates | them | everything | sub-?tower | sub-?stack
              | (?:the|a|entire|whole|disk|this|that) \s+ (?:stack|tower|pile) | (?-i: [A-Z] (?: -|,\s ) [A-Z] ) )\b",
    );
    static ONE_DISK: Pattern = Pattern::new(r"\b(?:disk|disc|ring) \W* \d");
    /// In `With all disks in place, C -> A` the move is not said of the disks.
    static LEADS_STRAIGHT_ON: Pattern = Pattern::new(
        r"^ (?: [\s*()\d] | \d[,-] | \b(?: from|of|and|are|were|have|has|been|is|now|successfully|moved|transferred
                                        |go|went|back|the|peg|rod|pole|tower )\b )* $",
    );
    static COUNTED_WITH_COLON: Pattern =
        Pattern::new(r"(?: \d \s+ (?:disks|discs|rings) | disks \s+ \d[\d\s,.-]* ) \W* : \W* $");
    /// In `Move disks 1-3 from A to B`, the shape of an item starts at the `3`.
    static ENDS_IN_RANGE: Pattern =
        Pattern::new(r"\b(?: disks|discs|move ) \s+ \(? (?: \w (?: -|,\s*|\s+and\s+ ) )+ $");
    if case.own.contains("from") && ENDS_IN_RANGE.is_in(case.before) {
        return true;
    }
    let Some(said) = SEVERAL.matches(case.before).last() else {
        return false;
    };
    let between = &case.before[said[0].end..];
    if case.is_item() {
        case.suspect.disk.is_none()
            && (LEADS_STRAIGHT_ON.is_in(between) || COUNTED_WITH_COLON.is_in(case.before))
    } else {
        !ONE_DISK.is_in(between)
    }
}

fn names_task(case: &Case) -> bool {
    static PLAINLY: Pattern = Pattern::new(
        r"\b(?: hanoi | goal | task | puzzle | problem | solving | solves? | objective | \d+ [\s-]+ (?:disks|discs|rings|moves|steps) )\b",
    );
    static LOOSELY: Pattern = Pattern::new(
        r"\b(?: solution | solved | source | start | target | destination | transport | transfer | disks | moves | sequence )\b",
    );
    if case.is_item() {
        // In `A -> C, 7 moves` the words are only a remark on a move.
        case.before.contains(char::is_alphabetic) && case.line_has(&PLAINLY)
    } else {
        case.line_has(&PLAINLY) || case.line_has(&LOOSELY)
    }
}

/// The rules of `--extract` say whether such a list leaves a doubt.
fn is_in_other_list(case: &Case) -> bool {
    case.is_in_other_list && (!case.touches || case.is_outside_mark)
}

/// `For example, [1, 0, 2] means…`, in a paragraph of its own.
fn is_example(case: &Case) -> bool {
    static EXPLAINING: Pattern = Pattern::new(
        r"\b(?: example | means? | meaning | such\s+as | format | represents? | indicates? )\b | \be\.g\.",
    );
    !case.touches && case.line_has(&EXPLAINING)
}

/// The largest disk's move, among steps that each move several disks.
fn is_of_plan(case: &Case) -> bool {
    static LARGER_STEP: Pattern =
        Pattern::new(r"\b(?:move|transfer)\w*\b [\w\s()*$\\-]{0,30} \b(?:disks|discs|rings)\b");
    !case.touches && !case.is_item() && !case.leaves_goal() && LARGER_STEP.is_in(case.paragraph)
}

/// `Do not play [3, 0, 2] first`, in a paragraph of its own.
fn is_denied(case: &Case) -> bool {
    static DENIAL: Pattern = Pattern::new(
        r"(?: \bnot | n\W+t | never | cannot ) \s+ (?: play | move | do | use )\b [^.,:;]* $",
    );
    !case.touches && DENIAL.is_in(case.before)
}

/// A step that a line below it takes back, and whose number then comes again.
fn is_corrected(case: &Case) -> bool {
    let below = case
        .paragraph
        .split_once(['\n', '\r'])
        .map_or("", |(_, below)| below);
    case.has_corrections && case.place == Place::Within && RETRACTION.is_in(below)
}

/// A move among words such as "wait" or "wrong", or in a list in which a step number comes again.
fn is_taken_back(case: &Case) -> bool {
    case.has_corrections || (case.place == Place::Within && RETRACTION.is_in(case.paragraph))
}

/// A comment in other words than the list's, or any comment in a script.
fn is_comment(case: &Case) -> bool {
    (!case.is_item() || case.is_in_script)
        && (case.before.contains('#') || case.before.contains("//"))
}
