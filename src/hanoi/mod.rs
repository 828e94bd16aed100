//! Tower of Hanoi scripts (`.hanoi`). Knows nothing of files, the terminal, the protocol or other languages.

mod codes;
mod explore;
mod findings;
mod game;
mod judge;
mod phases;
mod picture;
mod read;
mod remarks;
mod rewrite;
mod rules;
mod settings;

use crate::report::words::{count, number};
use crate::report::*;
use crate::text::{Edit, Span, Text, Unit, printable};
use game::Game;
use itertools::Itertools;
use judge::Judgement;
use read::{Class, Notation, Script};
use serde_json::{Value, json};
use std::{any::Any, io, sync::Arc};

pub static LANGUAGE: Language = Language {
    id: "hanoi",
    extension: "hanoi",
    grammar: crate::grammar!(tree_sitter_hanoi),
    rules: &codes::ALL,
    analyze: |input| Arc::new(Hanoi::new(input)),
};

struct Hanoi {
    text: Arc<Text>,
    options: Options,
    script: Script,
    game: Game,
    judgement: Judgement,
}

impl Hanoi {
    fn new(Input { text, options, earlier }: Input) -> Self {
        let text = if options.extract { Arc::new(read::extract(&text)) } else { text };
        let earlier = earlier.as_ref().filter(|_| !options.extract).and_then(|(analysis, unchanged)| {
            Some((&(&**analysis as &dyn Any).downcast_ref::<Self>()?.script, *unchanged))
        });
        let script = Script::read(&text, earlier);
        let play = |notation| {
            let mut game = Game::new(&text, &script, notation, &options);
            let mut judgement = Judgement::new(&script, &game);
            // Illegal moves may pile every disk on a peg that the script was never heading for.
            if judgement.first_illegal.is_some() && (judgement.legal_moves == 0 || judgement.first_wasted == Some(1)) {
                game.distrust_goal();
                judgement = Judgement::new(&script, &game);
            }
            (judgement, game)
        };
        let notation = Notation::of(&script);
        let other = notation.other_reading().map(play);
        let plain = play(notation);
        let (judgement, game) = other.filter(|other| other.0.legal_moves > plain.0.legal_moves).unwrap_or(plain);
        Self { text, options, script, game, judgement }
    }

    fn is_solved(&self) -> bool {
        !self.judgement.is_stopped && self.judgement.pegs.is_solved()
    }

    fn verdict(&self) -> &'static str {
        let moves = self.game.moves as u64;
        match () {
            _ if self.judgement.is_unreadable => "unreadable",
            _ if self.judgement.first_illegal.is_some() => "illegal",
            _ if self.game.settings.budget.is_some_and(|budget| moves > budget) => "over-budget",
            _ if !self.is_solved() => "unfinished",
            _ if moves > self.game.puzzle.optimum() => "solved",
            _ => "optimal",
        }
    }

    fn remaining(&self) -> Option<u64> {
        self.judgement.pegs.remaining().filter(|_| !self.judgement.is_stopped && self.game.has_disks)
    }

    fn headline(&self) -> String {
        let (puzzle, name) = (self.game.puzzle, |peg| self.game.labels.name(peg));
        let mut parts = vec![count(self.game.moves, "move")];
        parts.extend(self.judgement.first_wasted.map(|first| format!("move {} is the first wasted", number(first))));
        parts.extend(self.judgement.first_illegal.map(|first| format!("move {} is illegal", number(first))));
        parts.extend(self.remaining().filter(|&left| left > 0).map(|left| format!("{} to go", number(left))));
        let is_long = self.is_solved() && self.game.moves as u64 > puzzle.optimum();
        parts.extend(is_long.then(|| format!("{} would do", number(puzzle.optimum()))));
        let pegs = if puzzle.pegs > 3 { format!(" on {} pegs", puzzle.pegs) } else { String::new() };
        let task = format!(" ({}{pegs}, {} to {})", count(puzzle.disks, "disk"), name(puzzle.from), name(puzzle.to));
        format!("{}: {}{}", self.verdict(), parts.join(", "), if self.game.has_disks { &task } else { "" })
    }

    fn notes(&self) -> Vec<String> {
        let Some(first) = self.move_number(1) else { return Vec::new() };
        let mut inferred = self.game.inferred.iter().map(|(name, value, reason)| format!("{name} {value} ({reason})"));
        let mut notes = Vec::from_iter((inferred.len() > 0).then(|| format!("inferred: {}", inferred.join(", "))));
        let (notation, phrase) = (&self.game.notation, &first.piece.form.phrase);
        let is_plain = notation.class <= Class::Cued && phrase.reading.is_some_and(|(_, slots)| slots.lead.is_none());
        let is_plain = is_plain && !phrase.describes_disk();
        if let Some(slots) = notation.slots(phrase).filter(|_| !is_plain || notation.is_ambiguous || notation.by_disk) {
            let parts =
                [(slots.step, "step"), (slots.disk, "disk"), (slots.from, "source"), (Some(slots.to), "destination")];
            let parts =
                parts.into_iter().filter(|(word, _)| word.is_some()).sorted().map(|(_, part)| part).collect_vec();
            notes.push(format!("each move is read as {}", words::list(&parts, "and")));
        }
        if let Some(last) = self.move_number(self.game.moves).filter(|_| self.options.extract) {
            let [first, last] =
                [first, last].map(|step| self.text.position(step.piece.content().start, Unit::Utf8).line + 1);
            notes.push(format!("judged the list on lines {first} to {last}"));
        }
        notes
    }
}

impl Analysis for Hanoi {
    fn diagnostics(&self) -> Diagnostics<'_> {
        let singles = [self.assumed_pegs(), self.over_budget(), self.long_solution(), self.unfinished()];
        let lists: [Diagnostics; 3] = [
            Box::new(self.game.settings.faults.iter().cloned()),
            Box::new(self.findings()),
            Box::new(self.skipped_steps()),
        ];
        let singles = singles.map(|single| Box::new(single.into_iter()) as Diagnostics);
        self.game.settings.allowed.filter(in_order(lists.into_iter().chain(singles)))
    }

    fn summary(&self) -> Summary {
        let (puzzle, has_disks) = (self.game.puzzle, self.game.has_disks);
        let values = vec![
            ("verdict", json!(self.verdict())),
            ("from", json!(self.game.labels.name(puzzle.from))),
            ("to", json!(self.game.labels.name(puzzle.to))),
            ("disks", json!(has_disks.then_some(puzzle.disks))),
            ("pegs", json!(puzzle.pegs)),
            ("moves", json!(self.game.moves)),
            ("optimal", json!(has_disks.then(|| puzzle.optimum()))),
            ("remaining", json!(self.remaining())),
            ("first_illegal_move", json!(self.judgement.first_illegal)),
            ("first_wasted_move", json!(self.judgement.first_wasted)),
        ];
        Summary { values, headline: self.headline(), notes: self.notes() }
    }

    fn format(&self) -> Vec<Edit> {
        self.tidy()
    }

    fn run(&self, tick: Option<usize>, out: &mut dyn io::Write) -> io::Result<()> {
        let pegs = self.pegs_after(tick);
        (0..pegs.puzzle.pegs).try_for_each(|peg| {
            let disks = pegs.stack(peg).filter(|_| self.game.has_disks).map(|disk| format!(" {disk}"));
            writeln!(out, "{}:{}", printable(self.game.labels.name(peg)), disks.format(""))
        })
    }

    fn hover(&self, at: usize) -> Option<Hover> {
        self.explain(at)
    }

    fn hints(&self, within: Span) -> Vec<Hint> {
        self.annotations(within)
    }

    fn tokens(&self, within: Span) -> Vec<Token> {
        self.colours(within)
    }

    fn completions(&self, at: usize) -> Vec<Completion> {
        self.complete(at)
    }

    fn outline(&self) -> Vec<Symbol> {
        self.phases()
    }

    fn definition(&self, at: usize) -> Vec<Span> {
        self.previous_move(at).into_iter().collect()
    }

    fn references(&self, at: usize) -> Vec<Span> {
        self.moves_of_disk(at, self.text.all())
    }

    fn highlights(&self, at: usize) -> Vec<Span> {
        self.nearby_moves(at)
    }

    fn actions(&self, selection: Span) -> Vec<Action<'_>> {
        self.offers(selection)
    }

    fn lenses(&self) -> Vec<Lens> {
        let lens = |title: String, action| Lens { at: self.text.start(), title, action };
        let play = (self.judgement.legal_moves > 0).then(|| lens("Play".into(), LensAction::Play));
        let notes = self.notes().into_iter().map(|note| lens(note, LensAction::None));
        [lens(self.headline(), LensAction::None)].into_iter().chain(play).chain(notes).collect()
    }

    fn timeline(&self) -> Option<Value> {
        Some(self.moves_and_lines())
    }

    fn render(&self, tick: Option<usize>, animate: bool) -> io::Result<Svg> {
        self.draw(tick, animate)
    }

    fn solve(&self, out: &mut dyn io::Write) -> io::Result<()> {
        self.print_solution(out)
    }
}
