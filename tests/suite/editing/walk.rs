//! Seeded random walks over the protocol, each step of which a plain model predicts.

use super::plain::{Cells, cells, comments, gate, is_under_text, shifted};
use crate::support::buffer::{Buffer, URI, cell};
use crate::support::client::lines;
use crate::support::read;
use serde_json::{Value, json};
use std::collections::BTreeMap;

const START: &str = "; two gates\n@table 0,1,1,1\n\n|||/      ; a\n    ||||\n|||\\              ; b\n\n\n; below\n  D||/\n     -\n";
const STEPS: usize = 250;

/// What the plain model expects of an edit.
enum Expected {
    Exactly(Cells),
    Refusal,
    /// A search decides, but these cells stay as they are, unless the edit is refused.
    Keeping(Cells),
}

struct Walk {
    buffer: Buffer,
    random: fastrand::Rng,
    /// The texts that undo and redo lead to.
    earlier: Vec<String>,
    later: Vec<String>,
    /// How often each kind of step has changed the text.
    made: BTreeMap<String, usize>,
}

impl Walk {
    fn place(&mut self) -> (i64, i64) {
        (self.random.i64(1..24), self.random.i64(1..36))
    }

    fn domino(&mut self) -> (i64, i64) {
        let places: Vec<_> = cells(&self.buffer.text).into_keys().collect();
        self.random.choice(places).unwrap_or((4, 1))
    }

    /// `landing` is written over `kept`.
    fn overlay(&self, kept: Cells, landing: Cells) -> Expected {
        let is_barred = |&place: &(i64, i64)| {
            place.0.min(place.1) < 1 || is_under_text(&self.buffer.text, place)
        };
        if landing.keys().any(is_barred) {
            Expected::Refusal
        } else {
            Expected::Exactly(kept.into_iter().chain(landing).collect())
        }
    }

    fn stamp(&mut self, now: Cells) -> (Value, Expected) {
        let name = self.random.choice(["and", "or", "xor"]).unwrap();
        let at = self.place();
        let gate = gate(name, at);
        let corner = (
            gate.keys().map(|place| place.0).max(),
            gate.keys().map(|place| place.1).max(),
        );
        let is_inside = |place: &(i64, i64)| {
            at.0 <= place.0
                && Some(place.0) <= corner.0
                && at.1 <= place.1
                && Some(place.1) <= corner.1
        };
        let clashes = now
            .iter()
            .any(|(place, glyph)| is_inside(place) && gate.get(place) != Some(glyph));
        let expected = if clashes {
            Expected::Refusal
        } else {
            self.overlay(now, gate)
        };
        (
            json!({"kind": "stamp", "name": name, "at": cell(at.0, at.1)}),
            expected,
        )
    }

    fn move_box(&mut self, now: Cells) -> (Value, Expected) {
        let from = self.domino();
        let step = (self.random.i64(-2..3), self.random.i64(-2..3));
        let to = (
            from.0 + self.random.i64(0..4),
            from.1 + self.random.i64(0..8),
        );
        let is_inside = |(line, column): (i64, i64)| {
            (from.0..=to.0).contains(&line) && (from.1..=to.1).contains(&column)
        };
        let (lifted, kept): (Cells, Cells) =
            now.into_iter().partition(|(place, _)| is_inside(*place));
        let is_blocked = kept
            .keys()
            .any(|place| is_inside((place.0 - step.0, place.1 - step.1)));
        let expected =
            if is_blocked || lifted.is_empty() || (from.0 + step.0).min(from.1 + step.1) < 1 {
                Expected::Refusal
            } else {
                self.overlay(kept, shifted(&lifted, step))
            };
        let selection =
            json!({"from": cell(from.0, from.1), "to": cell(to.0, to.1), "isBox": true});
        (
            json!({"kind": "move", "selection": selection, "down": step.0, "right": step.1}),
            expected,
        )
    }

    fn draw(&mut self, mut now: Cells) -> (Value, Expected) {
        let start = self.place();
        let (down, right, glyph) = self
            .random
            .choice([(0, 1, '|'), (1, 0, '-'), (1, 1, '/')])
            .unwrap();
        let path: Vec<_> = (0..self.random.i64(2..7))
            .map(|step| (start.0 + step * down, start.1 + step * right))
            .collect();
        let is_near = |other: &(i64, i64)| {
            path.iter()
                .any(|own| own.0.abs_diff(other.0).max(own.1.abs_diff(other.1)) < 2)
        };
        let expected = if now.keys().any(is_near) {
            now.retain(|place, _| !path.contains(place));
            Expected::Keeping(now)
        } else {
            self.overlay(now, path.iter().map(|&place| (place, glyph)).collect())
        };
        let path: Vec<_> = path.iter().map(|place| cell(place.0, place.1)).collect();
        (
            json!({"kind": "draw", "stroke": [], "path": path}),
            expected,
        )
    }

    fn operation(&mut self) -> (Value, Expected) {
        let mut now = cells(&self.buffer.text);
        let at = self.place();
        let [one, other] = [self.domino(), self.domino()];
        match self.random.u8(0..9) {
            0 => {
                let glyph = self.random.choice(['|', '/', '-', '\\', 'D', 'X']).unwrap();
                (
                    json!({"kind": "put", "at": cell(at.0, at.1), "text": glyph}),
                    self.overlay(now, [(at, glyph)].into()),
                )
            }
            1 => {
                now.remove(&one);
                (
                    json!({"kind": "erase", "cells": [cell(one.0, one.1)]}),
                    Expected::Exactly(now),
                )
            }
            2 => self.stamp(now),
            3 | 4 => self.move_box(now),
            5 | 6 => self.draw(now),
            7 => {
                let moved = now.into_iter().map(|((line, column), glyph)| {
                    ((line + i64::from(line >= at.0), column), glyph)
                });
                (
                    json!({"kind": "insertRow", "at": cell(at.0, 1)}),
                    Expected::Keeping(moved.collect()),
                )
            }
            _ => (
                json!({"kind": "route", "from": cell(one.0, one.1), "to": cell(other.0, other.1)}),
                Expected::Keeping(now),
            ),
        }
    }

    fn operate(&mut self, causes: &[&str]) -> String {
        let before = self.buffer.text.clone();
        let (operation, expected) = self.operation();
        let outcome = self.buffer.operate(operation.clone());
        let after = cells(&self.buffer.text);
        let is_listed = |refusal: &str| causes.iter().any(|cause| refusal.contains(cause));
        let holds = match (&outcome, expected) {
            (Ok(_), Expected::Exactly(expected)) => after == expected,
            (Ok(_), Expected::Keeping(kept)) => kept
                .iter()
                .all(|(place, glyph)| after.get(place) == Some(glyph)),
            (Err(refusal), Expected::Refusal | Expected::Keeping(_)) => is_listed(refusal),
            _ => false,
        };
        assert!(
            holds,
            "{operation}\n{outcome:?}\n{before}\n{}",
            self.buffer.text
        );
        operation["kind"].as_str().unwrap().into()
    }

    /// A lens changes only the line of `@inputs`, which it may have to add.
    fn click_lens(&mut self) -> String {
        let others = |text: &str| {
            text.lines()
                .filter(|line| !line.starts_with("@inputs"))
                .collect::<Vec<_>>()
                .join("\n")
        };
        let before = others(&self.buffer.text);
        let lens = self.buffer.lens("Input");
        if let Some(lens) = lens {
            self.buffer.client.request("workspace/executeCommand", lens);
            self.buffer.accept_edit();
            assert_eq!(
                (
                    others(&self.buffer.text),
                    self.buffer.text.matches("@inputs").count()
                ),
                (before, 1)
            );
        }
        "lens".into()
    }

    fn type_in_line(&mut self) -> String {
        let mut lines: Vec<String> = self.buffer.text.lines().map(String::from).collect();
        let line = self.random.usize(..lines.len());
        if !lines[line].starts_with('@') {
            lines[line].insert(0, self.random.choice([' ', '|', '\n']).unwrap());
        }
        self.buffer.set(lines.join("\n") + "\n");
        "typing".into()
    }

    fn step(&mut self, causes: &[&str]) {
        let before = self.buffer.text.clone();
        let kind = match self.random.u8(0..16) {
            0 => return self.buffer.save(),
            1 | 2 => return travel(&mut self.buffer, &mut self.earlier, &mut self.later),
            3 => return travel(&mut self.buffer, &mut self.later, &mut self.earlier),
            4 => self.type_in_line(),
            5 => self.click_lens(),
            _ => self.operate(causes),
        };
        if self.buffer.text != before {
            *self.made.entry(kind).or_default() += 1;
            self.earlier.push(before);
            self.later.clear();
        }
    }

    fn assert_fresh(&mut self) {
        let Buffer { client, text, .. } = &mut self.buffer;
        client.open("untitled:fresh", "domino", text);
        for method in ["textDocument/codeLens", "textDocument/inlayHint"] {
            let [own, fresh] = [URI, "untitled:fresh"].map(|uri| {
                client
                    .request(method, lines(uri, 0, 999))
                    .to_string()
                    .replace(uri, "")
            });
            assert_eq!(own, fresh, "{text}");
        }
        client.close("untitled:fresh");
        client.unread.clear();
    }
}

/// Undoes or redoes a step, as an editor does.
fn travel(buffer: &mut Buffer, towards: &mut Vec<String>, behind: &mut Vec<String>) {
    if let Some(text) = towards.pop() {
        behind.push(buffer.text.clone());
        buffer.set(text);
    }
}

#[test]
fn each_step_of_a_walk_is_what_the_plain_model_expects_or_has_a_listed_cause() {
    let manual = read("docs/drawing.md");
    let table = manual
        .split("## Refusals")
        .nth(1)
        .unwrap()
        .split("\n## ")
        .next()
        .unwrap();
    let causes: Vec<&str> = table
        .lines()
        .filter_map(|row| row.split(" | ").next()?.strip_prefix("| "))
        .flat_map(|cell| cell.split('"').skip(1).step_by(2))
        .collect();
    let mut made = BTreeMap::new();
    for seed in 0..2 {
        let random = fastrand::Rng::with_seed(seed);
        let mut walk = Walk {
            buffer: Buffer::grid(START),
            random,
            earlier: Vec::new(),
            later: Vec::new(),
            made,
        };
        for _ in 0..STEPS {
            walk.step(&causes);
            assert_eq!(comments(&walk.buffer.text), comments(START));
            walk.assert_fresh();
        }
        made = walk.made;
    }
    assert!(
        made.len() == 9 && made.values().all(|&count| count >= 3),
        "{made:?}"
    );
}
