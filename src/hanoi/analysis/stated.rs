//! What the settings state of a puzzle, checked and put in the model's terms.

use super::setup::{Inferred, Reason, SettingError, Setup, usual_goal};
use super::statement::NumberRoles;
use crate::hanoi::model::{Disk, MAX_DISKS, MAX_PEGS, Peg, Position, Puzzle, Rules, Solver};
use crate::hanoi::syntax::native::values::{Numbering, PegName, RuleSet, Stacks};
use crate::hanoi::syntax::{Evidence, Labels, Script, Setting, Settings};
use std::ops::RangeInclusive;

const PEG_COUNTS: RangeInclusive<u64> = 3..=MAX_PEGS as u64;

/// A puzzle as far as it is stated. The script only shows how it spells the pegs and numbers the disks.
pub struct Stated<'a> {
    pub roles: NumberRoles,
    pub labels: Labels,
    pub numbering: Numbering,
    pub disks: Option<u64>,
    pub start: Option<Position>,
    pub goal: Option<Position>,
    pub from: Option<Peg>,
    pub to: Option<Peg>,
    checks: Checks<'a>,
}

/// The values for what the settings leave open. By default they are the usual ones.
#[derive(Default)]
pub struct Completion {
    pub disks: Option<(u64, Reason)>,
    pub from: Option<Peg>,
    pub to: Option<(Peg, Reason)>,
}

/// Turns settings into values, and keeps what was wrong with them or had to be inferred.
struct Checks<'a> {
    settings: &'a Settings,
    inferred: Vec<Inferred>,
    errors: Vec<(Setting, SettingError)>,
}

/// What the script shows of its pegs besides its moves.
pub struct PegClues<'a> {
    /// The labels of a printed position.
    pub printed_labels: &'a [String],
    /// The number of pegs if no setting gives it. Without one, the labels decide.
    pub usual_count: Option<Peg>,
}

impl<'a> Stated<'a> {
    pub fn new(
        settings: &'a Settings,
        script: &Script,
        roles: NumberRoles,
        clues: &PegClues,
    ) -> Self {
        let mut checks = Checks {
            settings,
            inferred: Vec::new(),
            errors: Vec::new(),
        };
        let named_pegs = settings.labels.as_ref().map(|names| names.count());
        let pegs = checks.count(
            Setting::Pegs,
            settings.pegs.or(named_pegs),
            PEG_COUNTS,
            |stacks| stacks.0.len(),
        );
        let labels = labels(settings, script, roles, pegs.map(|pegs| pegs as Peg), clues);
        let named_disks = settings.disk_labels.as_ref().and(settings.disk_count());
        let disks = checks.count(
            Setting::Disks,
            settings.disks.or(named_disks),
            1..=u64::MAX,
            Stacks::disk_count,
        );
        let numbering = checks.numbering(script, roles);
        let start = checks.position(Setting::Start, settings.start.as_ref(), numbering);
        let goal = checks.position(Setting::Goal, settings.goal.as_ref(), numbering);
        let from = checks.peg_of_end(&labels, Setting::From, settings.from.as_ref(), start);
        let to = checks.peg_of_end(&labels, Setting::To, settings.to.as_ref(), goal);
        Self {
            roles,
            labels,
            numbering,
            disks,
            start,
            goal,
            from,
            to,
            checks,
        }
    }

    /// The peg that the tower starts on: the stated one, or else the `inferred`, or else the usual.
    pub fn start_peg(&self, inferred: Option<Peg>) -> Peg {
        let ends_on_first =
            self.to == Some(0) || self.goal.and_then(|goal| goal.tower_peg()) == Some(0);
        let usual = if ends_on_first {
            self.labels.pegs - 1
        } else {
            0
        };
        self.from.or(inferred).unwrap_or(usual)
    }

    /// The number of disks, if it is known and within the limit.
    pub fn disk_count(&self, inferred: Option<u64>) -> Option<Disk> {
        let disks = self
            .disks
            .or(inferred)
            .filter(|&disks| disks <= MAX_DISKS.into())?;
        Some(disks as Disk)
    }

    pub fn start_position(&self, disks: Disk, from: Peg) -> Position {
        let stated = self.start.filter(|start| start.disk_count() == disks);
        stated.unwrap_or(Position::tower(disks, from))
    }

    pub fn complete(mut self, completion: &Completion) -> Setup {
        let known_disks = self.settle_disks(completion.disks);
        let disks = known_disks.unwrap_or(1);
        let start = self.settle_start(disks, completion.from);
        let goal = self.settle_goal(start, completion.to);
        let Self {
            roles,
            labels,
            numbering,
            mut checks,
            ..
        } = self;
        let settings = checks.settings;
        let is_peg_count_stated = settings.pegs.is_some()
            || settings.labels.is_some()
            || settings.start.is_some()
            || settings.goal.is_some();
        if labels.pegs > 3 && !is_peg_count_stated {
            checks.infer(Setting::Pegs, labels.pegs, Reason::Labels);
        }
        let rules = checks.rules(&labels);
        let solver = Solver::new(Puzzle {
            disks,
            pegs: labels.pegs,
            start,
            goal,
            rules,
        });
        if settings.rules.is_some() && checks.errors.is_empty() && solver.is_impossible() {
            checks.reject(Setting::Rules, SettingError::Unreachable);
        }
        checks.inferred.sort_by_key(|inferred| inferred.setting);
        Setup {
            roles,
            labels,
            numbering,
            solver,
            has_disks: known_disks.is_some(),
            inferred: checks.inferred,
            errors: checks.errors,
        }
    }

    fn settle_disks(&mut self, inferred: Option<(u64, Reason)>) -> Option<Disk> {
        let count = self.disks.or(inferred.map(|(disks, _)| disks))?;
        let Some(disks) = self.disk_count(Some(count)) else {
            let settings = self.checks.settings;
            let mut culprits = [Setting::Disks, Setting::Start, Setting::Goal].into_iter();
            let culprit = culprits.find(|&setting| settings.has(setting));
            self.checks.reject(
                culprit.unwrap_or(Setting::Disks),
                SettingError::TooManyDisks,
            );
            return None;
        };
        if let (None, Some((_, reason))) = (self.disks, inferred) {
            self.checks.infer(Setting::Disks, disks, reason);
        }
        Some(disks)
    }

    fn settle_start(&mut self, disks: Disk, inferred: Option<Peg>) -> Position {
        let from = self.start_peg(inferred);
        let settings = self.checks.settings;
        if settings.from.is_none() && settings.start.is_none() {
            let reason = if inferred.is_some() {
                Reason::FirstMove
            } else {
                Reason::Default
            };
            self.checks
                .infer(Setting::From, self.labels.name(from), reason);
        }
        self.start_position(disks, from)
    }

    fn settle_goal(&mut self, start: Position, inferred: Option<(Peg, Reason)>) -> Position {
        if let Some(same) = self.to.take_if(|to| start.tower_peg() == Some(*to)) {
            self.checks
                .reject(Setting::To, SettingError::SameAsStart(same));
        }
        let (taken, reason) =
            inferred.unwrap_or((usual_goal(start, self.labels.pegs), Reason::Default));
        let to = self.to.unwrap_or(taken);
        let settings = self.checks.settings;
        if settings.to.is_none() && settings.goal.is_none() {
            self.checks.infer(Setting::To, self.labels.name(to), reason);
        }
        let disks = start.disk_count();
        let stated = self.goal.filter(|goal| goal.disk_count() == disks);
        stated.unwrap_or(Position::tower(disks, to))
    }
}

/// The pegs' names: the declared ones, or else the family that the script uses.
fn labels(
    settings: &Settings,
    script: &Script,
    roles: NumberRoles,
    pegs: Option<Peg>,
    clues: &PegClues,
) -> Labels {
    match (&settings.labels, &settings.template) {
        (Some(names), Some(_)) => return Labels::exact(&names.0),
        (Some(names), None) => return Labels::by_telling_words(&names.0),
        (None, _) => {}
    }
    let mut used = Vec::new();
    for (parsed, count) in script.moves() {
        used.extend(roles.pegs(parsed).map(|word| (word.text.as_str(), count)));
    }
    used.extend(clues.printed_labels.iter().map(|label| (label.as_str(), 1)));

    let from = settings.from.as_ref().and_then(PegName::label);
    let to = settings.to.as_ref().and_then(PegName::label);
    let first_move = script.first_move().and_then(|piece| piece.parsed_move());
    let mut declared: Vec<&str> = from.into_iter().chain(to).collect();
    if first_move.is_none()
        && let Some(rules) = &settings.rules
    {
        declared.extend(rules.labels());
    }
    let first_source = first_move.and_then(|parsed| roles.source(parsed));
    let printed_pegs =
        Some(clues.printed_labels.len() as u64).filter(|pegs| PEG_COUNTS.contains(pegs));
    Labels::new(&Evidence {
        used,
        declared,
        first: from.or(first_source.map(|word| word.text.as_str())),
        last: to.or(script.last_move().map(|parsed| parsed.to.text.as_str())),
        pegs: pegs
            .or(clues.usual_count)
            .or(printed_pegs.map(|pegs| pegs as Peg)),
        counts_from_0: roles.counts_from_0,
    })
}

impl Checks<'_> {
    fn infer(&mut self, setting: Setting, value: impl ToString, reason: Reason) {
        self.inferred.push(Inferred {
            setting,
            value: value.to_string(),
            reason,
        });
    }

    fn reject(&mut self, setting: Setting, error: SettingError) {
        self.errors.push((setting, error));
    }

    /// The number of disks or pegs. Its own setting may give it, and each position shows it. The first
    /// of these counts, and the others must agree.
    fn count(
        &mut self,
        setting: Setting,
        value: Option<u64>,
        range: RangeInclusive<u64>,
        shown_by: fn(&Stacks) -> usize,
    ) -> Option<u64> {
        let mut first = None;
        match value {
            Some(value) if range.contains(&value) => first = Some((setting, value)),
            Some(value) => self.reject(setting, SettingError::OutOfRange(value)),
            None => {}
        }
        for (setting, position) in [
            (Setting::Start, &self.settings.start),
            (Setting::Goal, &self.settings.goal),
        ] {
            let shown = position.as_ref().map(|position| shown_by(position) as u64);
            if let Some(shown) = shown.filter(|shown| range.contains(shown)) {
                let (first_setting, first_value) = *first.get_or_insert((setting, shown));
                if shown != first_value {
                    self.reject(setting, SettingError::Contradicts(first_setting));
                }
            }
        }
        first.map(|(_, value)| value)
    }

    fn numbering(&mut self, script: &Script, roles: NumberRoles) -> Numbering {
        let settings = self.settings;
        if let Some(numbering) = settings.numbering {
            return numbering;
        }
        let is_in_position = settings
            .start
            .iter()
            .chain(&settings.goal)
            .any(Stacks::has_disk_zero);
        let may_guess = settings.template.is_none() && settings.disk_labels.is_none();
        // Disk 0 would be the one that moves most, so a single one among many is only a slip.
        let moves_of = |disk| script.count_moves(|parsed| roles.disk_number(parsed) == Some(disk));
        if is_in_position || (may_guess && moves_of(0) > 0 && moves_of(0) + 1 >= moves_of(1)) {
            self.infer(
                Setting::Numbering,
                Numbering::From0.name(),
                Reason::DiskZero,
            );
            return Numbering::From0;
        }
        Numbering::From1
    }

    /// `None` if the setting is not given, or has any error.
    fn position(
        &mut self,
        setting: Setting,
        stacks: Option<&Stacks>,
        numbering: Numbering,
    ) -> Option<Position> {
        let stacks = stacks?;
        // A position keeps its own numbers, whatever the moves turn out to count from.
        let is_from_1 = self.settings.numbering.is_none() && !stacks.has_disk_zero();
        let numbering = if is_from_1 {
            Numbering::From1
        } else {
            numbering
        };
        match position(stacks, numbering) {
            Ok(_) if self.errors.iter().any(|(own, _)| *own == setting) => None,
            Ok(position) => Some(position),
            // The limit is reported once, for the number of disks.
            Err(SettingError::TooManyDisks) => None,
            Err(error) => {
                // A position that is faulty in itself is not also said to contradict the others.
                self.errors.retain(|(own, _)| *own != setting);
                self.reject(setting, error);
                None
            }
        }
    }

    fn peg(&mut self, labels: &Labels, setting: Setting, name: &PegName) -> Option<Peg> {
        let PegName::Label(label) = name else {
            return name.place(labels.pegs);
        };
        let peg = labels.peg(label);
        if peg.is_none() {
            self.reject(setting, SettingError::UnknownPeg(label.to_string()));
        }
        peg
    }

    /// The peg of `from` or `to`, which must agree with the position for the same end.
    fn peg_of_end(
        &mut self,
        labels: &Labels,
        setting: Setting,
        name: Option<&PegName>,
        position: Option<Position>,
    ) -> Option<Peg> {
        let peg = self.peg(labels, setting, name?)?;
        if position.is_some_and(|position| position.tower_peg() != Some(peg)) {
            let other = if setting == Setting::From {
                Setting::Start
            } else {
                Setting::Goal
            };
            self.reject(setting, SettingError::Contradicts(other));
        }
        Some(peg)
    }

    fn rules(&mut self, labels: &Labels) -> Rules {
        let classic = Rules::classic(labels.pegs);
        match &self.settings.rules {
            None | Some(RuleSet::Classic) => classic,
            Some(RuleSet::Adjacent) => Rules::adjacent(labels.pegs),
            Some(RuleSet::Cyclic) => Rules::cyclic(labels.pegs),
            Some(rules @ RuleSet::Moves(moves)) => {
                // Rules in letters also hold for an answer that calls its pegs something else.
                let letters = Labels::new(&Evidence {
                    pegs: Some(labels.pegs),
                    ..Evidence::default()
                });
                let knows_all =
                    |labels: &Labels| rules.labels().all(|name| labels.peg(name).is_some());
                let labels = if !knows_all(labels) && knows_all(&letters) {
                    &letters
                } else {
                    labels
                };
                self.listed_moves(labels, moves).map_or(classic, Rules::of)
            }
        }
    }

    fn listed_moves(
        &mut self,
        labels: &Labels,
        moves: &[(PegName, PegName)],
    ) -> Option<Vec<(Peg, Peg)>> {
        let mut allowed = Vec::new();
        for (from, to) in moves {
            let from = self.peg(labels, Setting::Rules, from)?;
            let to = self.peg(labels, Setting::Rules, to)?;
            allowed.push((from, to));
        }
        if let Some(&(peg, _)) = allowed.iter().find(|(from, to)| from == to) {
            self.reject(Setting::Rules, SettingError::MoveToItself(peg));
        }
        Some(allowed)
    }
}

fn position(stacks: &Stacks, numbering: Numbering) -> Result<Position, SettingError> {
    if !PEG_COUNTS.contains(&(stacks.0.len() as u64)) {
        return Err(SettingError::PegCount(stacks.0.len()));
    }
    let disks = match stacks.disk_count() {
        0 => return Err(SettingError::NoDisks),
        count if count > MAX_DISKS.into() => return Err(SettingError::TooManyDisks),
        count => count as Disk,
    };
    let disk = |&written: &u64| match numbering.disk(written, disks) {
        disk @ 1..=MAX_DISKS => Ok(disk),
        _ => Err(SettingError::NoSuchDisk(written)),
    };
    let stacks = stacks
        .0
        .iter()
        .map(|stack| stack.iter().map(disk).collect());
    let stacks: Vec<Vec<Disk>> = stacks.collect::<Result<_, _>>()?;
    Position::from_stacks(&stacks).map_err(SettingError::Stacking)
}
