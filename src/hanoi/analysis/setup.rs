//! The puzzle that a script plays: what is declared, and what is inferred where nothing is.

use super::flow::Flow;
use super::senses::{Key, Reading};
use crate::hanoi::model::{
    Disk, MAX_DISKS, MAX_PEGS, Peg, Position, Puzzle, Rules, Solver, StackingFault,
};
use crate::hanoi::syntax::settings::{
    Given, Numbering, Origin, PegName, RuleSet, Settings, Stacks,
};
use crate::hanoi::syntax::{Evidence, Labels, Name, Script, Source, Written};

pub struct Setup {
    pub reading: Reading,
    pub labels: Labels,
    pub numbering: Numbering,
    pub solver: Solver,
    /// Without moves or a setting, the puzzle's one disk only stands in.
    pub has_disks: bool,
    pub inferred: Vec<Inferred>,
    pub misfits: Vec<(Origin, Misfit)>,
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
pub enum Misfit {
    OutOfRange(u64),
    TooManyDisks,
    UnknownPeg(String),
    SameAsStart(Peg),
    PegCount(usize),
    NoDisks,
    NoSuchDisk(u64),
    Stacking(StackingFault),
    /// It does not agree with this other setting.
    Contradicts(Name),
    MoveToItself(Peg),
    Unreachable,
}

/// What a script gives to go by, besides its settings.
pub struct Clues<'a> {
    pub script: &'a Script,
    pub settings: &'a Settings,
    pub first_move: Option<&'a Written>,
    /// The number of disks that a header states, or that a printed position shows.
    pub stated_disks: Option<u64>,
    /// The labels of a printed position.
    pub printed_labels: &'a [String],
    pub is_grading: bool,
}

struct Builder<'a> {
    clues: &'a Clues<'a>,
    reading: Reading,
    inferred: Vec<Inferred>,
    misfits: Vec<(Origin, Misfit)>,
}

impl Setup {
    /// Unless it `trusts_ending`, an undeclared goal is the usual one, wherever the moves end.
    pub fn new(clues: &Clues, reading: Reading, trusts_ending: bool) -> Self {
        let settings = clues.settings;
        let mut builder = Builder {
            clues,
            reading,
            inferred: Vec::new(),
            misfits: Vec::new(),
        };
        let labels = builder.labels();
        let declared_disks = builder.declared_disks();
        let numbering = builder.numbering();
        let [start, goal] = [&settings.start, &settings.goal]
            .map(|given| builder.position(given.as_ref()?, numbering));
        let declared_from = builder.end(&labels, &settings.from, start, Name::Start);
        let declared_to = builder.end(&labels, &settings.to, goal, Name::Goal);

        let last = labels.pegs - 1;
        let first_source = clues
            .first_move
            .filter(|_| !clues.is_grading)
            .and_then(|first| builder.first_source(first, &labels));
        let usual_from =
            if declared_to == Some(0) || goal.and_then(|goal| goal.tower_peg()) == Some(0) {
                last
            } else {
                0
            };
        let from = declared_from.or(first_source).unwrap_or(usual_from);
        let known_disks = builder.known_disks(declared_disks, numbering);
        let key = Key {
            reading,
            labels: &labels,
            numbering,
            disks: known_disks.map_or(1, |(disks, _)| disks.min(64) as Disk),
            is_grading: false,
        };
        let needs_flow =
            known_disks.is_none() || (declared_to.is_none() && goal.is_none() && !clues.is_grading);
        let flow = if needs_flow {
            Flow::of(clues.script, &key, start, from, known_disks.is_none())
        } else {
            Flow::default()
        };
        let disks = builder.disks(
            known_disks.or(clues
                .first_move
                .map(|_| (flow.peak.max(1) as u64, Some(Reason::MostAway)))),
        );
        let count = disks.unwrap_or(1);
        let [start, goal] = [start, goal]
            .map(|position| position.filter(|position| position.disk_count() == count));

        if last > 2
            && settings.pegs.is_none()
            && settings.start.is_none()
            && settings.goal.is_none()
        {
            builder.infer(Name::Pegs, labels.pegs, Reason::Labels);
        }
        if settings.from.is_none() && settings.start.is_none() {
            builder.infer(
                Name::From,
                labels.name(from),
                if first_source.is_some() {
                    Reason::FirstMove
                } else {
                    Reason::Default
                },
            );
        }
        let start = start.unwrap_or(Position::tower(count, from));
        let ends_on = |&peg: &Peg| {
            start.tower_peg() != Some(peg)
                && flow.gained[usize::from(peg)] + start.stack(peg).count() as i64
                    == i64::from(count)
        };
        let reached = (0..=last).find(ends_on).filter(|_| trusts_ending);
        let is_other = |&to: &Peg| start.tower_peg() != Some(to);
        let to = declared_to.filter(is_other).or(reached).unwrap_or(
            if start.tower_peg() == Some(last) {
                0
            } else {
                last
            },
        );
        match (&settings.to, declared_to) {
            (Some(given), Some(to)) if !is_other(&to) => {
                builder.reject(given, Misfit::SameAsStart(to))
            }
            (None, _) if settings.goal.is_none() => builder.infer(
                Name::To,
                labels.name(to),
                if reached.is_some() {
                    Reason::TowerEnds
                } else {
                    Reason::Default
                },
            ),
            _ => {}
        }

        let rules = builder.rules(&labels);
        let solver = Solver::new(Puzzle {
            disks: count,
            pegs: labels.pegs,
            start,
            goal: goal.unwrap_or(Position::tower(count, to)),
            rules,
        });
        if let Some(given) = settings
            .rules
            .as_ref()
            .filter(|_| builder.misfits.is_empty() && solver.is_impossible())
        {
            builder.reject(given, Misfit::Unreachable);
        }
        let Builder {
            mut inferred,
            misfits,
            ..
        } = builder;
        inferred.sort_by_key(|inferred| inferred.name);
        Self {
            reading,
            labels,
            numbering,
            solver,
            has_disks: disks.is_some(),
            inferred,
            misfits,
        }
    }

    pub fn reason_for(&self, name: Name) -> Option<Reason> {
        self.inferred
            .iter()
            .find(|inferred| inferred.name == name)
            .map(|inferred| inferred.reason)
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

    fn reject<T>(&mut self, given: &Given<T>, misfit: Misfit) {
        self.misfits.push((given.origin.clone(), misfit));
    }

    /// The first of some settings that each give one number. The others must agree with it.
    fn agreed(&mut self, given: impl Iterator<Item = (u64, Origin)>) -> Option<u64> {
        let mut first: Option<(u64, Name)> = None;
        for (value, origin) in given {
            let (agreed, name) = *first.get_or_insert((value, origin.name));
            if value != agreed {
                self.misfits.push((origin, Misfit::Contradicts(name)));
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
            Some(own) => self.reject(own, Misfit::OutOfRange(own.value)),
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
        let (
            Clues {
                script,
                settings,
                first_move,
                printed_labels,
                is_grading,
                ..
            },
            reading,
        ) = (self.clues, self.reading);
        let declared_pegs =
            self.declared_number(&settings.pegs, 3, MAX_PEGS.into(), |stacks| stacks.0.len());
        let printed_pegs =
            Some(printed_labels.len() as u64).filter(|pegs| (3..=MAX_PEGS.into()).contains(pegs));
        let used = script.moves().flat_map(|(written, count)| {
            reading.pegs(written).map(move |word| (&*word.text, count))
        });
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
            first: from.or_else(|| Some(&reading.source((*first_move)?)?.text)),
            last: to.or_else(|| Some(&script.last_move()?.to.text)),
            pegs: declared_pegs
                .or(is_grading.then_some(3))
                .or(printed_pegs)
                .map(|pegs| pegs as Peg),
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
                .filter(|(written, _)| self.reading.disk_number(written) == Some(disk))
                .map(|(_, count)| count)
                .sum::<usize>()
        };
        let in_position = settings
            .start
            .iter()
            .chain(&settings.goal)
            .any(|given| given.value.0.iter().flatten().any(|&disk| disk == 0));
        if in_position || (moves_of(0) > 0 && moves_of(0) + 1 >= moves_of(1)) {
            self.infer(Name::Numbering, Numbering::From0.name(), Reason::DiskZero);
            return Numbering::From0;
        }
        Numbering::From1
    }

    fn position(&mut self, given: &Given<Stacks>, numbering: Numbering) -> Option<Position> {
        let (stacks, count) = (&given.value.0, given.value.disk_count());
        // A position keeps its own numbers, whatever the moves turn out to count from.
        let has_zero = stacks.iter().flatten().any(|&disk| disk == 0);
        let numbering = if self.clues.settings.numbering.is_none() && !has_zero {
            Numbering::From1
        } else {
            numbering
        };
        let disk = |written: &u64| numbering.disk(*written, count.min(64) as Disk);
        let misfit = match stacks
            .iter()
            .flatten()
            .find(|written| !(1..=MAX_DISKS).contains(&disk(written)))
        {
            _ if !(3..=MAX_PEGS.into()).contains(&stacks.len()) => Misfit::PegCount(stacks.len()),
            _ if count == 0 => Misfit::NoDisks,
            _ if count > MAX_DISKS.into() => return None,
            Some(&written) => Misfit::NoSuchDisk(written),
            None => match Position::from_stacks(
                &stacks
                    .iter()
                    .map(|stack| stack.iter().map(disk).collect())
                    .collect::<Vec<_>>(),
            ) {
                Ok(position) => {
                    return Some(position).filter(|_| {
                        !self
                            .misfits
                            .iter()
                            .any(|(origin, _)| origin.name == given.origin.name)
                    });
                }
                Err(fault) => Misfit::Stacking(fault),
            },
        };
        self.misfits
            .retain(|(origin, _)| origin.name != given.origin.name);
        self.reject(given, misfit);
        None
    }

    fn peg(&mut self, labels: &Labels, name: &PegName, origin: &Origin) -> Option<Peg> {
        let peg = name
            .place(labels.pegs)
            .or_else(|| labels.peg(name.label()?));
        if peg.is_none() {
            self.misfits
                .push((origin.clone(), Misfit::UnknownPeg(name.label()?.into())));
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
            self.reject(given, Misfit::Contradicts(other));
        }
        Some(peg)
    }

    /// A plan names the peg that its tower starts on only when its largest disk leaves.
    fn first_source(&self, first: &Written, labels: &Labels) -> Option<Peg> {
        let source = |written: &Written| labels.peg(&self.reading.source(written)?.text);
        match first.source {
            Source::Support => {
                let on_floor = self.clues.script.moves().filter_map(|(written, _)| {
                    Some((self.reading.disk_number(written)?, source(written)?))
                });
                let largest = self
                    .clues
                    .script
                    .moves()
                    .filter_map(|(written, _)| self.reading.disk_number(written))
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
        let largest = self
            .clues
            .script
            .moves()
            .filter_map(|(written, _)| self.reading.disk_number(written))
            .max();
        let named = largest
            .map(|largest| largest.saturating_add((numbering == Numbering::From0).into()))
            .filter(|&disks| disks > 0);
        let stated = self
            .clues
            .stated_disks
            .filter(|&disks| disks > 0)
            .map(|disks| (disks, Some(Reason::Header)));
        declared
            .map(|disks| (disks, None))
            .or(stated)
            .or(named.map(|disks| (disks, Some(Reason::LargestNamed))))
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
            self.misfits.push((
                origin.cloned().unwrap_or(Origin {
                    name: Name::Disks,
                    span: None,
                }),
                Misfit::TooManyDisks,
            ));
            return None;
        }
        reason
            .into_iter()
            .for_each(|reason| self.infer(Name::Disks, disks, reason));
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
            self.reject(given, Misfit::MoveToItself(peg));
        }
        allowed.map_or(Rules::classic(labels.pegs), Rules::of)
    }
}
