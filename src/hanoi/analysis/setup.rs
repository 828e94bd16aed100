//! The puzzle that a script plays: what is declared, and what is inferred where nothing is.

use super::flow::Flow;
use super::statement::{Context, NumberRoles};
use crate::hanoi::model::{
    Disk, MAX_DISKS, MAX_PEGS, Peg, Position, Puzzle, Rules, Solver, StackingFault,
};
use crate::hanoi::syntax::settings::{Given, Origin, Settings};
use crate::hanoi::syntax::values::{Numbering, PegName, RuleSet, Stacks};
use crate::hanoi::syntax::{Evidence, Labels, Name, Options, ParsedMove, Script, Source};

pub struct Setup {
    pub roles: NumberRoles,
    pub labels: Labels,
    pub numbering: Numbering,
    pub solver: Solver,
    /// Without moves or a setting, the puzzle's one disk only stands in.
    pub has_disks: bool,
    pub inferred: Vec<Inferred>,
    pub errors: Vec<(Origin, SettingError)>,
}

/// A setting that was left out.
pub struct Inferred {
    pub name: Name,
    pub value: String,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    Default,
    Header,
    LargestNamed,
    MostAway,
    Labels,
    FirstMove,
    TowerEnds,
    DiskZero,
}

/// Why a setting's value cannot be used.
pub enum SettingError {
    OutOfRange(u64),
    TooManyDisks,
    UnknownPeg(String),
    SameAsStart(Peg),
    PegCount(usize),
    NoDisks,
    NoSuchDisk(u64),
    Stacking(StackingFault),
    /// The value does not agree with this other setting.
    Contradicts(Name),
    MoveToItself(Peg),
    Unreachable,
}

/// What a script gives to go by, besides its settings.
pub struct Clues<'a> {
    pub script: &'a Script,
    pub settings: &'a Settings,
    pub first_move: Option<&'a ParsedMove>,
    /// The number of disks that a header states, or that a printed position shows.
    pub stated_disks: Option<u64>,
    /// The labels of a printed position.
    pub printed_labels: &'a [String],
    pub options: &'a Options,
    /// Neither end of the puzzle is inferred from the moves.
    pub is_grading: bool,
}

struct Builder<'a> {
    clues: &'a Clues<'a>,
    roles: NumberRoles,
    inferred: Vec<Inferred>,
    errors: Vec<(Origin, SettingError)>,
}

impl Setup {
    /// Unless it `trusts_ending`, an undeclared goal is the usual one, wherever the moves end.
    pub fn new(clues: &Clues, roles: NumberRoles, trusts_ending: bool) -> Self {
        let settings = clues.settings;
        let mut builder = Builder {
            clues,
            roles,
            inferred: Vec::new(),
            errors: Vec::new(),
        };
        let labels = builder.labels();
        let declared_disks = builder.declared_disks();
        let numbering = builder.numbering();
        let [start, goal] = [&settings.start, &settings.goal]
            .map(|given| builder.position(given.as_ref()?, numbering));
        let declared_from = builder.end(&labels, &settings.from, start, Name::Start);
        let declared_to = builder.end(&labels, &settings.to, goal, Name::Goal);

        let (from, from_reason) = builder.start_peg(&labels, declared_from, declared_to, goal);

        let known_disks = builder.known_disks(declared_disks, numbering);
        let is_goal_open = declared_to.is_none() && goal.is_none() && !clues.is_grading;
        let flow = if known_disks.is_none() || is_goal_open {
            builder.flow(&labels, numbering, known_disks, start, from)
        } else {
            Flow::default()
        };
        let most_away = clues
            .first_move
            .map(|_| (flow.peak.max(1) as u64, Some(Reason::MostAway)));
        let disks = builder.disks(known_disks.or(most_away));
        let count = disks.unwrap_or(1);
        let [start, goal] = [start, goal]
            .map(|position| position.filter(|position| position.disk_count() == count));

        builder.note_pegs_and_start(&labels, from, from_reason);
        let start = start.unwrap_or(Position::tower(count, from));
        let reached = flow.tower_peg(start, labels.pegs).filter(|_| trusts_ending);
        let to = builder.goal_peg(&labels, start, declared_to, reached);
        let solver = builder.solver(&labels, start, goal.unwrap_or(Position::tower(count, to)));

        builder.inferred.sort_by_key(|inferred| inferred.name);
        Self {
            roles,
            labels,
            numbering,
            solver,
            has_disks: disks.is_some(),
            inferred: builder.inferred,
            errors: builder.errors,
        }
    }

    pub fn reason_for(&self, name: Name) -> Option<Reason> {
        self.inferred
            .iter()
            .find(|inferred| inferred.name == name)
            .map(|inferred| inferred.reason)
    }
}

/// The last peg, or the first if the tower starts on the last.
pub fn usual_goal(start: Position, pegs: Peg) -> Peg {
    if start.tower_peg() == Some(pegs - 1) {
        0
    } else {
        pegs - 1
    }
}

impl Builder<'_> {
    fn infer(&mut self, name: Name, value: impl ToString, reason: Reason) {
        self.inferred.push(Inferred {
            name,
            value: value.to_string(),
            reason,
        });
    }

    fn reject<T>(&mut self, given: &Given<T>, error: SettingError) {
        self.errors.push((given.origin.clone(), error));
    }

    /// The peg that the tower starts on, and what that was inferred from if it is not declared.
    fn start_peg(
        &self,
        labels: &Labels,
        from: Option<Peg>,
        to: Option<Peg>,
        goal: Option<Position>,
    ) -> (Peg, Reason) {
        let first_move = self.clues.first_move.filter(|_| !self.clues.is_grading);
        let ends_on_first = to == Some(0) || goal.and_then(|goal| goal.tower_peg()) == Some(0);
        let (peg, reason) = match first_move.and_then(|first| self.first_source(first, labels)) {
            Some(source) => (source, Reason::FirstMove),
            None if ends_on_first => (labels.pegs - 1, Reason::Default),
            None => (0, Reason::Default),
        };
        (from.unwrap_or(peg), reason)
    }

    fn flow(
        &self,
        labels: &Labels,
        numbering: Numbering,
        known_disks: Option<(u64, Option<Reason>)>,
        start: Option<Position>,
        from: Peg,
    ) -> Flow {
        let context = Context {
            roles: self.roles,
            labels,
            numbering,
            disks: known_disks.map_or(1, |(disks, _)| disks.min(64) as Disk),
            is_grading: false,
        };
        Flow::of(
            self.clues.script,
            &context,
            start,
            from,
            known_disks.is_none(),
        )
    }

    fn note_pegs_and_start(&mut self, labels: &Labels, from: Peg, reason: Reason) {
        let Settings {
            pegs, start, goal, ..
        } = self.clues.settings;
        if labels.pegs > 3 && pegs.is_none() && start.is_none() && goal.is_none() {
            self.infer(Name::Pegs, labels.pegs, Reason::Labels);
        }
        if self.clues.settings.from.is_none() && start.is_none() {
            self.infer(Name::From, labels.name(from), reason);
        }
    }

    /// The peg that is declared, or else the one that the moves have `reached`, or else the usual one.
    fn goal_peg(
        &mut self,
        labels: &Labels,
        start: Position,
        declared: Option<Peg>,
        reached: Option<Peg>,
    ) -> Peg {
        let settings = self.clues.settings;
        let is_other = |&to: &Peg| start.tower_peg() != Some(to);

        let to = declared
            .filter(is_other)
            .or(reached)
            .unwrap_or(usual_goal(start, labels.pegs));
        match (&settings.to, declared) {
            (Some(given), Some(to)) if !is_other(&to) => {
                self.reject(given, SettingError::SameAsStart(to))
            }
            (None, _) if settings.goal.is_none() => {
                let reason = reached.map_or(Reason::Default, |_| Reason::TowerEnds);
                self.infer(Name::To, labels.name(to), reason);
            }
            _ => {}
        }
        to
    }

    fn solver(&mut self, labels: &Labels, start: Position, goal: Position) -> Solver {
        let solver = Solver::new(Puzzle {
            disks: start.disk_count(),
            pegs: labels.pegs,
            start,
            goal,
            rules: self.rules(labels),
        });
        if let Some(given) = &self.clues.settings.rules
            && self.errors.is_empty()
            && solver.is_impossible()
        {
            self.reject(given, SettingError::Unreachable);
        }
        solver
    }

    /// The first of some settings that each give one number. The others must agree with it.
    fn agreed(&mut self, given: impl Iterator<Item = (u64, Origin)>) -> Option<u64> {
        let mut first: Option<(u64, Name)> = None;
        for (value, origin) in given {
            let (agreed, name) = *first.get_or_insert((value, origin.name));
            if value != agreed {
                self.errors.push((origin, SettingError::Contradicts(name)));
            }
        }
        first.map(|(value, _)| value)
    }

    /// A setting that gives a number, and the positions, which show it too.
    fn declared_number(
        &mut self,
        own: &Option<Given<u64>>,
        least: u64,
        most: u64,
        shown: fn(&Stacks) -> usize,
    ) -> Option<u64> {
        let settings = self.clues.settings;
        let mut given = Vec::new();
        match own {
            Some(own) if (least..=most).contains(&own.value) => {
                given.push((own.value, own.origin.clone()))
            }
            Some(own) => self.reject(own, SettingError::OutOfRange(own.value)),
            None => {}
        }
        let positions = settings
            .start
            .iter()
            .chain(&settings.goal)
            .map(|position| (shown(&position.value) as u64, position.origin.clone()));
        given.extend(positions.filter(|(value, _)| (least..=most).contains(value)));
        self.agreed(given.into_iter())
    }

    fn declared_disks(&mut self) -> Option<u64> {
        self.declared_number(&self.clues.settings.disks, 1, u64::MAX, Stacks::disk_count)
    }

    fn labels(&mut self) -> Labels {
        let Clues {
            script,
            settings,
            first_move,
            printed_labels,
            is_grading,
            ..
        } = self.clues;
        let roles = self.roles;
        let declared_pegs =
            self.declared_number(&settings.pegs, 3, MAX_PEGS.into(), |stacks| stacks.0.len());
        if let Some(names) = &self.clues.options.labels {
            return Labels::declared(&names.0, self.clues.options.template.is_some());
        }
        let printed_pegs =
            Some(printed_labels.len() as u64).filter(|pegs| (3..=MAX_PEGS.into()).contains(pegs));
        let used = script
            .moves()
            .flat_map(|(written, count)| roles.pegs(written).map(move |word| (&*word.text, count)));
        let [from, to] = [&settings.from, &settings.to]
            .map(|given| given.as_ref().and_then(|given| given.value.label()));
        let in_rules = settings.rules.iter().flat_map(|given| {
            if let RuleSet::Moves(moves) = &given.value {
                &moves[..]
            } else {
                &[]
            }
        });
        let in_rules = in_rules
            .flat_map(|(from, to)| [from.label(), to.label()])
            .flatten()
            .filter(|_| first_move.is_none());
        Labels::new(&Evidence {
            used: used
                .chain(printed_labels.iter().map(|label| (label.as_str(), 1)))
                .collect(),
            declared: from.into_iter().chain(to).chain(in_rules).collect(),
            first: from.or_else(|| Some(&roles.source((*first_move)?)?.text)),
            last: to.or_else(|| Some(&script.last_move()?.to.text)),
            pegs: declared_pegs
                .or(is_grading.then_some(3))
                .or(printed_pegs)
                .map(|pegs| pegs as Peg),
            counts_from_0: roles.counts_from_0,
        })
    }

    /// Disk 0 is the one that moves most, so a single one among many is only a slip.
    fn numbering(&mut self) -> Numbering {
        let settings = self.clues.settings;
        if let Some(given) = &settings.numbering {
            return given.value;
        }
        let moves_of = |disk| {
            self.clues
                .script
                .moves()
                .filter(|(written, _)| self.roles.disk_number(written) == Some(disk))
                .map(|(_, count)| count)
                .sum::<usize>()
        };
        let in_position = settings
            .start
            .iter()
            .chain(&settings.goal)
            .any(|given| given.value.0.iter().flatten().any(|&disk| disk == 0));
        let may_guess =
            self.clues.options.template.is_none() && self.clues.options.disk_labels.is_none();
        if in_position || (may_guess && moves_of(0) > 0 && moves_of(0) + 1 >= moves_of(1)) {
            self.infer(Name::Numbering, Numbering::From0.name(), Reason::DiskZero);
            return Numbering::From0;
        }
        Numbering::From1
    }

    fn position(&mut self, given: &Given<Stacks>, numbering: Numbering) -> Option<Position> {
        let stacks = &given.value.0;
        let count = given.value.disk_count();
        // A position keeps its own numbers, whatever the moves turn out to count from.
        let has_zero = stacks.iter().flatten().any(|&disk| disk == 0);
        let numbering = if self.clues.settings.numbering.is_none() && !has_zero {
            Numbering::From1
        } else {
            numbering
        };
        let disk = |written: &u64| numbering.disk(*written, count.min(64) as Disk);
        let error = match stacks
            .iter()
            .flatten()
            .find(|written| !(1..=MAX_DISKS).contains(&disk(written)))
        {
            _ if !(3..=MAX_PEGS.into()).contains(&stacks.len()) => {
                SettingError::PegCount(stacks.len())
            }
            _ if count == 0 => SettingError::NoDisks,
            _ if count > MAX_DISKS.into() => return None,
            Some(&written) => SettingError::NoSuchDisk(written),
            None => match Position::from_stacks(
                &stacks
                    .iter()
                    .map(|stack| stack.iter().map(disk).collect())
                    .collect::<Vec<_>>(),
            ) {
                Ok(position) => {
                    return Some(position).filter(|_| {
                        !self
                            .errors
                            .iter()
                            .any(|(origin, _)| origin.name == given.origin.name)
                    });
                }
                Err(fault) => SettingError::Stacking(fault),
            },
        };
        self.errors
            .retain(|(origin, _)| origin.name != given.origin.name);
        self.reject(given, error);
        None
    }

    fn peg(&mut self, labels: &Labels, name: &PegName, origin: &Origin) -> Option<Peg> {
        let peg = name
            .place(labels.pegs)
            .or_else(|| labels.peg(name.label()?));
        if peg.is_none() {
            self.errors.push((
                origin.clone(),
                SettingError::UnknownPeg(name.label()?.into()),
            ));
        }
        peg
    }

    /// The peg of `from` or `to`, which must agree with the position for the same end.
    fn end(
        &mut self,
        labels: &Labels,
        given: &Option<Given<PegName>>,
        position: Option<Position>,
        other: Name,
    ) -> Option<Peg> {
        let given = given.as_ref()?;
        let peg = self.peg(labels, &given.value, &given.origin)?;
        if position.is_some_and(|position| position.tower_peg() != Some(peg)) {
            self.reject(given, SettingError::Contradicts(other));
        }
        Some(peg)
    }

    /// A plan names the peg that its tower starts on only when its largest disk leaves.
    fn first_source(&self, first: &ParsedMove, labels: &Labels) -> Option<Peg> {
        let source = |written: &ParsedMove| labels.peg(&self.roles.source(written)?.text);
        match first.source {
            Source::Support => {
                let on_floor = self.clues.script.moves().filter_map(|(written, _)| {
                    Some((self.roles.disk_number(written)?, source(written)?))
                });
                let largest = self
                    .clues
                    .script
                    .moves()
                    .filter_map(|(written, _)| self.roles.disk_number(written))
                    .max()?;
                on_floor
                    .into_iter()
                    .find(|(disk, _)| *disk == largest)
                    .map(|(_, peg)| peg)
            }
            _ => source(first),
        }
    }

    /// The number of disks and where it comes from, if the order of the moves is not needed for that.
    fn known_disks(
        &self,
        declared: Option<u64>,
        numbering: Numbering,
    ) -> Option<(u64, Option<Reason>)> {
        let named = || {
            let moves = self.clues.script.moves();
            let largest = moves
                .filter_map(|(written, _)| self.roles.disk_number(written))
                .max()?;
            let disks = largest.saturating_add((numbering == Numbering::From0).into());
            (disks > 0).then_some((disks, Some(Reason::LargestNamed)))
        };
        let stated = self
            .clues
            .stated_disks
            .filter(|&disks| disks > 0)
            .map(|disks| (disks, Some(Reason::Header)));
        declared
            .map(|disks| (disks, None))
            .or(stated)
            .or_else(named)
    }

    fn disks(&mut self, found: Option<(u64, Option<Reason>)>) -> Option<Disk> {
        let (disks, reason) = found?;
        if disks > MAX_DISKS.into() {
            let settings = self.clues.settings;
            let positions = settings
                .start
                .iter()
                .chain(&settings.goal)
                .map(|given| &given.origin);
            let origin = settings
                .disks
                .iter()
                .map(|given| &given.origin)
                .chain(positions)
                .next();
            self.errors.push((
                origin.cloned().unwrap_or(Origin {
                    name: Name::Disks,
                    span: None,
                }),
                SettingError::TooManyDisks,
            ));
            return None;
        }
        for reason in reason.into_iter() {
            self.infer(Name::Disks, disks, reason);
        }
        Some(disks as Disk)
    }

    fn rules(&mut self, labels: &Labels) -> Rules {
        let Some(given) = &self.clues.settings.rules else {
            return Rules::classic(labels.pegs);
        };
        let moves = match &given.value {
            RuleSet::Classic => return Rules::classic(labels.pegs),
            RuleSet::Adjacent => return Rules::adjacent(labels.pegs),
            RuleSet::Cyclic => return Rules::cyclic(labels.pegs),
            RuleSet::Moves(moves) => moves,
        };
        // Rules in letters also hold for an answer that calls its pegs something else.
        let letters = Labels::new(&Evidence {
            pegs: Some(labels.pegs),
            ..Evidence::default()
        });
        let names = || {
            moves
                .iter()
                .flat_map(|(from, to)| [from, to])
                .filter_map(PegName::label)
        };
        let labels = if names().any(|name| labels.peg(name).is_none())
            && names().all(|name| letters.peg(name).is_some())
        {
            &letters
        } else {
            labels
        };
        let mut peg = |name| self.peg(labels, name, &given.origin);
        let allowed: Option<Vec<(Peg, Peg)>> = moves
            .iter()
            .map(|(from, to)| Some((peg(from)?, peg(to)?)))
            .collect();
        if let Some(&(peg, _)) = allowed.iter().flatten().find(|(from, to)| from == to) {
            self.reject(given, SettingError::MoveToItself(peg));
        }
        allowed.map_or(Rules::classic(labels.pegs), Rules::of)
    }
}
