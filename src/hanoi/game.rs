//! One way to read a script: what each piece means, and the puzzle that is being played.

use super::read::{Form, Header, Kind, Labels, Notation, Piece, Script};
use super::rules::{Attempt, MAX_PEGS, Puzzle};
use super::settings::{POSITIONS, Settings};
use crate::report::words::{count, list};
use crate::report::{Options, TOO_LARGE};
use crate::text::{Span, Text};

const MAX_NESTING: i32 = 8;

pub struct Game {
    pub notation: Notation,
    pub labels: Labels,
    pub settings: Settings,
    /// For each block, what each of its forms means.
    pub meanings: Vec<Vec<Meaning>>,
    pub moves: usize,
    pub first_move: Option<Span>,
    pub puzzle: Puzzle,
    /// Without moves or a setting, the puzzle's one disk only stands in.
    pub has_disks: bool,
    /// Each setting that was left out: its name, its value, and where that came from.
    pub inferred: Vec<(&'static str, String, &'static str)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Blank,
    Move(Attempt),
    UnknownPeg,
    SeveralDisks,
    /// A `Disks: 3` may also be a line of a program's report.
    Setting {
        is_field: bool,
    },
    Text {
        is_broken: bool,
    },
}

/// What the moves would do if any disk could go anywhere.
#[derive(Default)]
struct Flow {
    gained: [i64; MAX_PEGS as usize],
    /// The most disks that are off the starting peg at once.
    peak: i64,
}

impl Game {
    pub fn new(text: &Text, script: &Script, notation: Notation, options: &Options) -> Self {
        let is_move = |form: &Form| notation.slots(&form.phrase).is_some();
        let first = script.described(is_move).find(|(_, is_move)| *is_move).map(|(piece, _)| piece);
        let above = script.pieces().take_while(|piece| first.is_none_or(|first| piece.start < first.start));
        let prompt = first.map_or(0..0, |first| first.start..first.word_span(0).start);
        let settings = Settings::read(text, above, prompt, options);

        let first_source =
            first.and_then(|first| Some(first.form.phrase.word(notation.slots(&first.form.phrase)?.from?)));
        let used = script.forms().filter_map(|(form, count)| Some((form, notation.slots(&form.phrase)?, count)));
        let used = used.flat_map(|(form, slots, count)| {
            slots.from.into_iter().chain([slots.to]).map(move |slot| (form.phrase.word(slot), count))
        });
        let declared = ["from", "to"].into_iter().filter_map(|name| Some(&*settings.get(name)?.text));
        let declared: Vec<_> =
            declared.filter(|label| !label.is_empty() && !POSITIONS.contains(&&*label.to_lowercase())).collect();
        let mut labels = Labels::new(used.collect(), &declared, first_source, settings.pegs);
        let pegs = settings.pegs.unwrap_or(labels.count);
        labels.limit_to(pegs);

        let meaning = |form: &Form| Meaning::of(form, &notation, &labels);
        let meanings =
            script.blocks.iter().map(|(_, block)| block.forms.iter().map(|(form, _)| meaning(form)).collect());
        let mut game = Self {
            meanings: meanings.collect(),
            moves: 0,
            first_move: first.map(|first| first.content()),
            puzzle: Puzzle { disks: 1, pegs, from: 0, to: pegs - 1 },
            has_disks: false,
            inferred: Vec::new(),
            notation,
            labels,
            settings,
        };
        game.moves = game.counted(script).filter(|(meaning, _)| meaning.is_move()).map(|(_, count)| count).sum();
        game.infer(script, first_source.and_then(|label| game.labels.peg(label)));
        game.limit_nesting(script);
        game.settings.faults.sort_by_key(|fault| fault.span.start);
        game
    }

    /// Takes the usual goal in place of the peg on which the moves leave the tower.
    pub fn distrust_goal(&mut self) {
        let usual = self.puzzle.usual_goal();
        if let Some(goal) = self.inferred.iter_mut().find(|(name, ..)| *name == "to") {
            *goal = ("to", self.labels.name(usual).into(), "by default");
            self.puzzle.to = usual;
        }
    }

    pub fn peg_names(&self) -> Vec<&str> {
        (0..self.puzzle.pegs).map(|peg| self.labels.name(peg)).collect()
    }

    fn counted<'a>(&'a self, script: &'a Script) -> impl Iterator<Item = (Meaning, usize)> {
        self.meanings.iter().flatten().copied().zip(script.forms().map(|(_, count)| count))
    }

    fn infer(&mut self, script: &Script, first_source: Option<u8>) {
        let (declared_from, declared_to) = (self.declared_peg("from"), self.declared_peg("to"));
        let last = self.puzzle.pegs - 1;
        let from = declared_from.or(first_source).unwrap_or(if declared_to == Some(0) { last } else { 0 });
        let named =
            self.counted(script).filter_map(|(meaning, _)| meaning.attempt()?.disk).max().filter(|&disk| disk > 0);
        let Settings { disks: declared_disks, stated_disks, .. } = self.settings;
        let flow = self.flow(script, from, declared_disks.or(stated_disks).or(named).is_none());

        let (disks, disks_reason) = match (declared_disks.or(stated_disks), named) {
            (Some(disks), _) => (Some(disks), "as the header says"),
            (None, _) if self.moves == 0 => (None, ""),
            (None, Some(disk)) => (self.limit_disks(script, disk.into()), "the largest named"),
            (None, None) => (self.limit_disks(script, flow.peak.max(1) as u64), "the most that leave the start"),
        };
        let reached =
            (0..=last).find(|&peg| peg != from && Some(flow.gained[usize::from(peg)]) == disks.map(i64::from));
        let to =
            declared_to.filter(|&to| to != from).or(reached).unwrap_or(Puzzle { from, ..self.puzzle }.usual_goal());
        if let Some(value) = self.settings.get("to").filter(|_| declared_to == Some(from)).cloned() {
            self.settings.reject(&value, &format!("another peg than the start, {}", self.labels.name(from)));
        }
        self.puzzle = Puzzle { disks: disks.unwrap_or(1), from, to, ..self.puzzle };
        self.has_disks = disks.is_some();

        let name = |peg| self.labels.name(peg).to_string();
        let all = [
            disks.map(|disks| ("disks", disks.to_string(), disks_reason)),
            (last > 2).then(|| ("pegs", (last + 1).to_string(), "as the labels show")),
            Some((
                "from",
                name(from),
                if first_source.is_some() { "where the first move starts" } else { "by default" },
            )),
            Some(("to", name(to), if reached.is_some() { "where the tower ends" } else { "by default" })),
        ];
        self.inferred = all.into_iter().flatten().filter(|(name, ..)| self.settings.get(name).is_none()).collect();
    }

    fn declared_peg(&mut self, name: &str) -> Option<u8> {
        let (value, last) = (self.settings.get(name)?.clone(), self.puzzle.pegs - 1);
        let position = POSITIONS.iter().position(|position| position.eq_ignore_ascii_case(&value.text));
        let peg = position.map(|position| [0, last / 2, last][position]).or(self.labels.peg(&value.text));
        if peg.is_none() {
            let choices = [self.peg_names(), POSITIONS.into()].concat();
            self.settings.reject(&value, &format!("one of {}", list(&choices, "or")));
        }
        peg
    }

    /// The order of the moves only matters for the peak, or where a move names no source.
    fn flow(&self, script: &Script, start: u8, needs_peak: bool) -> Flow {
        let (mut flow, mut places) = (Flow::default(), [start; 256]);
        let mut add = |meaning: Meaning, count: usize| {
            let Meaning::Move(Attempt { disk, from, to }) = meaning else { return };
            let place = std::mem::replace(&mut places[usize::from(disk.unwrap_or(0))], to);
            flow.gained[usize::from(from.unwrap_or(place))] -= count as i64;
            flow.gained[usize::from(to)] += count as i64;
            flow.peak = flow.peak.max(-flow.gained[usize::from(start)]);
        };
        if needs_peak || self.counted(script).any(|(meaning, _)| meaning.attempt().is_some_and(|it| it.from.is_none()))
        {
            for ((_, block), meanings) in script.blocks.iter().zip(&self.meanings) {
                block.pieces.iter().for_each(|&id| add(meanings[id as usize], 1));
            }
        } else {
            self.counted(script).for_each(|(meaning, count)| add(meaning, count));
        }
        flow
    }

    fn limit_disks(&mut self, script: &Script, disks: u64) -> Option<u8> {
        let names_it = |form: &Form| {
            Meaning::of(form, &self.notation, &self.labels).attempt().and_then(|it| it.disk).map(u64::from)
                == Some(disks)
        };
        let culprit = (disks > super::rules::MAX_DISKS.into())
            .then(|| script.described(names_it).find(|(_, names_it)| *names_it));
        let span = culprit.flatten().map(|(piece, _)| piece.content()).or(self.first_move.clone());
        self.settings.tower(disks, span.unwrap_or_default())
    }

    fn limit_nesting(&mut self, script: &Script) {
        let mut depth = 0;
        let is_too_deep = |piece: &Piece| {
            let deepest = depth + piece.form.nesting.0;
            depth = (depth + piece.form.nesting.1).max(0);
            deepest > MAX_NESTING
        };
        let most: usize = script.forms().map(|(form, count)| form.nesting.1.max(0) as usize * count).sum();
        let may_be_deep = script.forms().any(|(form, _)| most + form.nesting.0 as usize > MAX_NESTING as usize);
        if let Some(piece) = may_be_deep.then(|| script.pieces().find(is_too_deep)).flatten() {
            let message = format!("brackets nest deeper than the limit of {}", count(MAX_NESTING, "level"));
            self.settings.faults.push(TOO_LARGE.at(piece.content(), message));
        }
    }
}

impl Meaning {
    pub fn attempt(self) -> Option<Attempt> {
        if let Self::Move(attempt) = self { Some(attempt) } else { None }
    }

    pub fn is_move(self) -> bool {
        matches!(self, Self::Move(_) | Self::UnknownPeg)
    }

    fn of(form: &Form, notation: &Notation, labels: &Labels) -> Self {
        let phrase = &form.phrase;
        match (&form.kind, notation.slots(phrase)) {
            (Kind::Blank, _) => Self::Blank,
            (Kind::Setting { has_separator, .. }, _) => Self::Setting { is_field: *has_separator },
            (Kind::Words, None) if phrase.moves_several() => Self::SeveralDisks,
            (Kind::Words, None) => {
                let is_header = || !phrase.is_like_a_move && !Header::read(&phrase.text).is_empty();
                Self::Text { is_broken: notation.is_broken(phrase) && !is_header() }
            }
            (Kind::Words, Some(slots)) => {
                let disk = slots.disk.map(|word| phrase.number(word).try_into().unwrap_or(u8::MAX));
                match (slots.from.map(|from| labels.peg(phrase.word(from))), labels.peg(phrase.word(slots.to))) {
                    (Some(None), _) | (_, None) => Self::UnknownPeg,
                    (from, Some(to)) => Self::Move(Attempt { disk, from: from.flatten(), to }),
                }
            }
        }
    }
}
