//! The puzzle of a script that sets its own. What its settings leave open is inferred from its moves.

use super::flow::Flow;
use super::prose::Prose;
use super::setup::{Reason, Setup};
use super::stated::{Completion, PegClues, Stated};
use super::statement::{Context, NumberRoles, TextRole};
use crate::hanoi::model::{Disk, MAX_DISKS, Peg};
use crate::hanoi::syntax::guess::header;
use crate::hanoi::syntax::native::values::Numbering;
use crate::hanoi::syntax::{ParsedMove, PieceKind, Script, Settings, Source};
use crate::text::Text;

pub struct InferredPuzzle<'a> {
    pub settings: &'a Settings,
    pub script: &'a Script,
    /// The number of disks that a header states, or that a printed position shows.
    pub shown_disks: Option<u64>,
    pub printed_labels: &'a [String],
    /// The lines around the moves, which may state the task.
    pub prose: &'a Prose,
}

/// What the goal is taken to be where no setting gives it.
#[derive(Clone, Copy, PartialEq)]
pub enum OpenGoal {
    /// The peg on which the moves pile up the tower, if they do.
    WhereTowerEnds,
    Usual,
}

impl InferredPuzzle<'_> {
    pub fn set_up(&self, roles: NumberRoles, open_goal: OpenGoal) -> Setup {
        let clues = PegClues {
            printed_labels: self.printed_labels,
            usual_count: None,
        };
        let stated = Stated::new(self.settings, self.script, roles, &clues);
        // Under a declared format, only the number of disks is ever inferred.
        let infers_ends = self.settings.template.is_none();
        let mut completion = Completion {
            disks: self.disks_without_order(&stated),
            from: self.first_source(&stated).filter(|_| infers_ends),
            to: None,
        };
        let from = stated.start_peg(completion.from);
        let known_disks = stated.disks.or(completion.disks.map(|(disks, _)| disks));
        let context = Context {
            roles,
            labels: &stated.labels,
            numbering: stated.numbering,
            // Until the number is known, three disks keep `small`, `medium` and `large` apart.
            disks: known_disks.map_or(3, |disks| disks.min(MAX_DISKS.into()) as Disk),
            text_role: TextRole::Script,
        };
        let is_goal_open = infers_ends && stated.to.is_none() && stated.goal.is_none();
        let flow = if known_disks.is_none() {
            Flow::in_order(self.script, &context, stated.start, from)
        } else if is_goal_open {
            Flow::in_total(self.script, &context, stated.start, from)
        } else {
            Flow::default()
        };
        if known_disks.is_none() && self.script.has_moves() {
            completion.disks = Some((flow.most_away.max(1) as u64, Reason::MostAway));
        }
        let disks = stated
            .disk_count(completion.disks.map(|(disks, _)| disks))
            .unwrap_or(1);
        if let Some(goal) = self
            .prose
            .stated_goal(&stated.labels, disks, from)
            .filter(|_| is_goal_open)
        {
            completion.to = Some((goal, Reason::Text));
        } else if open_goal == OpenGoal::WhereTowerEnds {
            let tower = flow.tower_peg(stated.start_position(disks, from), stated.labels.pegs);
            completion.to = tower.map(|peg| (peg, Reason::TowerEnds));
        }
        stated.complete(&completion)
    }

    /// The number of disks, if it shows without following the moves in order.
    fn disks_without_order(&self, stated: &Stated) -> Option<(u64, Reason)> {
        if let Some(disks @ 1..) = self.shown_disks {
            return Some((disks, Reason::Header));
        }
        let largest = self.largest_named(stated.roles)?;
        match (largest, stated.numbering) {
            (_, Numbering::From0) => Some((largest.saturating_add(1), Reason::LargestNamed)),
            (0, _) => None,
            _ => Some((largest, Reason::LargestNamed)),
        }
    }

    fn largest_named(&self, roles: NumberRoles) -> Option<u64> {
        self.script
            .moves()
            .filter_map(|(parsed, _)| roles.disk_number(parsed))
            .max()
    }

    /// The peg that the first move takes a disk from.
    fn first_source(&self, stated: &Stated) -> Option<Peg> {
        let roles = stated.roles;
        let source = |parsed: &ParsedMove| stated.labels.peg(&roles.source(parsed)?.text);
        let first = self.script.first_move()?.parsed_move()?;
        if first.source != Source::Support {
            return source(first);
        }
        // A plan names the peg that its tower starts on only when its largest disk leaves.
        let largest = self.largest_named(roles)?;
        let moves = self.script.moves().map(|(parsed, _)| parsed);
        moves
            .filter(|parsed| roles.disk_number(parsed) == Some(largest))
            .find_map(source)
    }
}

/// The number of disks that a line above the moves states, or a prompt before the first.
pub fn disks_in_header(text: &Text, script: &Script) -> Option<u64> {
    let disks_in = |span| {
        header::read(&text.slice(span))
            .disks
            .map(|(disks, _)| disks)
    };
    for piece in script.pieces() {
        match &piece.shape.kind {
            PieceKind::Move(parsed) => {
                return disks_in(piece.start..piece.start + parsed.core.start);
            }
            PieceKind::Text | PieceKind::Broken(_)
                if let Some(disks) = disks_in(piece.content()) =>
            {
                return Some(disks);
            }
            _ => {}
        }
    }
    None
}
