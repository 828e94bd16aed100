//! Finding one's way round a grid: hovers, causes, the outline, lenses and completion.

use super::characters::{symbol, way_name};
use super::grid::Place;
use super::settings::NAMES;
use super::why::{self, Cause, Search};
use super::{Dominoes, LANGUAGE};
use crate::report::words::{count, crop, list, number};
use crate::report::{Completion, Hover, Lens, LensAction, Symbol};
use itertools::Itertools;

const MOST_IN_OUTLINE: usize = 200;
const MOST_TABLE_ROWS: usize = 16;
const MOST_SWITCHES: usize = 20;

impl Dominoes {
    pub(super) fn explain(&self, at: usize) -> Option<Hover> {
        if let Some(setting) = &self.settings.table
            && setting.span().contains(&at)
        {
            let table = self.truth_table()?;
            let mut heading = "What this circuit computes".to_string();
            if table.rows() > MOST_TABLE_ROWS {
                heading += &format!(", in the first {MOST_TABLE_ROWS} of {} rows", number(table.rows()));
            }
            let picture = table.lines().take(MOST_TABLE_ROWS + 1).map(|line| crop(&line, 72)).join("\n");
            return Some(Hover { span: setting.span(), paragraphs: vec![heading + ":"], picture });
        }
        let (place, bounds) = (self.place(at), self.bounds?);
        let line = self.text.line_at(at);
        let in_comment = line.text.find(';').is_some_and(|start| line.start + start <= at);
        if in_comment || line.text.trim_start().starts_with('@') {
            return None;
        }
        let (picture, is_cropped) = self.framed(place, bounds);
        let mut paragraphs = vec![self.fate(place)];
        paragraphs.extend(
            is_cropped.then(|| format!("The result is cropped from {} × {} cells.", bounds.width(), bounds.height())),
        );
        Some(Hover { span: self.span(place), paragraphs, picture })
    }

    fn fate(&self, place: Place) -> String {
        let cell = self.outcome.grid.get(place);
        let Some(domino) = cell.domino() else { return "Empty cell.".into() };
        let pushers = || {
            let each = self.outcome.pushers(place).into_iter().map(|pusher| {
                format!("the domino at {pusher}, falling {}", way_name(self.outcome.grid.get(pusher).way()))
            });
            each.collect_vec().join(", and ")
        };
        if let Some(lock) = self.outcome.lock(place) {
            return format!("Locked {}, by {}.", self.conflict(lock), pushers());
        }
        match self.outcome.tick(place) {
            Some(0) => return format!("Falls {} at tick 0, pushed at the start.", way_name(cell.way())),
            Some(tick) => return format!("Falls {} at tick {tick}, pushed by {}.", way_name(cell.way()), pushers()),
            None => {}
        }
        let search = why::trace(&self.outcome.grid, place);
        let culprit =
            if let Search::Found(found) = &search { self.outcome.grid.get(found.place).domino() } else { None };
        let domino = culprit.unwrap_or(domino);
        let reason = match search {
            _ if self.outcome.fallen() == 0 => "nothing is pushed, so nothing leads to it".into(),
            Search::Found(found) if found.place == place => format!("it {}", self.reason(place, found.cause)),
            Search::Found(found) => format!(
                "its chain broke at {}. The domino there {}",
                found.place,
                self.reason(found.place, found.cause)
            ),
            Search::Nothing => "nothing that falls leads to it".into(),
            Search::GaveUp(seen) => format!("no fall reaches the nearest {} that lead to it", count(seen, "domino")),
        };
        format!(
            "Left standing: {reason}. A `{}` can fall {}.",
            symbol(domino),
            list(&domino.ways().map(way_name), "or")
        )
    }

    /// The pushers of a domino, or for one that stands, the next step towards the reason.
    pub(super) fn causes(&self, place: Place) -> Vec<Place> {
        if !self.outcome.grid.get(place).is_standing() {
            return self.outcome.pushers(place);
        }
        let Search::Found(found) = why::trace(&self.outcome.grid, place) else { return Vec::new() };
        match found.cause {
            Cause::Struck(last) | Cause::Gap(last) | Cause::Missed(last) if found.place == place => vec![last],
            _ => vec![found.place],
        }
    }

    pub(super) fn symbols(&self) -> Vec<Symbol> {
        let grid = &self.outcome.grid;
        let starts = self.outcome.waves().take(1).flat_map(|wave| wave.cells()).map(|index| grid.place(index)).sorted();
        let pushes = starts.map(|place| (place, format!("Push {}", way_name(grid.get(place).way()))));
        let locks = self.outcome.locks.iter().map(|lock| (lock.place, format!("Lock at tick {}", lock.tick)));
        let mut groups = vec![self.group("Pushes", pushes), self.group("Locks", locks)];
        if let Some(circuit) = &self.settings.circuit {
            let inputs = circuit.inputs.iter().zip(self.settings.bits.iter().copied()).collect_vec();
            let outputs = circuit.outputs.iter().map(|place| (place, grid.get(*place).is_fallen())).collect_vec();
            for (name, ports) in [("Input", inputs), ("Output", outputs)] {
                let each = ports
                    .into_iter()
                    .enumerate()
                    .map(|(index, (&place, on))| (place, format!("{name} {} = {}", index + 1, u8::from(on))));
                groups.push(self.group(&format!("{name}s"), each));
            }
        }
        groups.into_iter().flatten().collect()
    }

    fn group(&self, name: &str, members: impl ExactSizeIterator<Item = (Place, String)>) -> Option<Symbol> {
        let detail = number(members.len());
        let children = members
            .take(MOST_IN_OUTLINE)
            .map(|(place, name)| Symbol::new(name, place.to_string(), self.span(place)))
            .collect_vec();
        let span = children.first()?.span.start..children.last()?.span.end;
        Some(Symbol { children, ..Symbol::new(name, detail, span) })
    }

    /// All on the first line, since a lens between rows would part them.
    pub(super) fn controls(&self) -> Vec<Lens> {
        let lens = |title: String, action| Lens { at: self.text.start(), title, action };
        let mut lenses = vec![lens(self.headline(), LensAction::None), lens("Play".into(), LensAction::Play)];
        let Some(circuit) = &self.settings.circuit else { return lenses };
        if let Some(table) = self.truth_table() {
            let rows =
                (0..table.rows().min(8)).map(|row| format!("{}→{}", table.inputs(row), crop(table.row(row), 12)));
            let more = (table.rows() > 8).then(|| "…".into());
            lenses.push(lens(format!("Table: {}", rows.chain(more).join(" ")), LensAction::None));
        } else if self.settings.expected.is_some() {
            lenses.push(lens("The table is checked on save".into(), LensAction::None));
        }
        for (input, &on) in self.settings.bits.iter().enumerate().take(MOST_SWITCHES) {
            let switched =
                self.settings.bits.iter().enumerate().map(|(other, &bit)| u8::from(bit != (other == input))).join("");
            let title = format!("Input {}: {}", input + 1, if on { "on" } else { "off" });
            lenses.push(lens(title, LensAction::Apply(self.set_inputs(&switched))));
        }
        let outputs = circuit.outputs.iter().map(|&place| u8::from(self.outcome.grid.get(place).is_fallen())).join("");
        lenses.push(lens(format!("Outputs: {}", crop(&outputs, 40)), LensAction::None));
        lenses
    }

    pub(super) fn complete(&self, at: usize) -> Vec<Completion> {
        let before = self.text.slice(self.text.line_start(at).min(at)..at).trim_start().to_lowercase();
        let word = Completion::last_word(&self.text.slice(self.text.line_start(at).min(at)..at), at);
        match before.split_once(char::is_whitespace) {
            _ if before.contains(';') => Vec::new(),
            None if before.is_empty() || before.starts_with('@') => Completion::each(&NAMES, &word),
            Some(("@expect", _)) => vec![Completion::new("all", "Every domino must fall", &word)],
            Some(("@allow", _)) => Completion::codes(LANGUAGE.rules, &word),
            Some(("@table", "")) => self
                .truth_table()
                .map(|table| Completion::new(table.to_string(), "What it computes now", &word))
                .into_iter()
                .collect(),
            _ => Vec::new(),
        }
    }
}
