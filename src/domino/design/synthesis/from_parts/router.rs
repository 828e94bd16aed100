//! Finds a chain to one target from any domino of a net. A search back from the target gives each link the fewest
//! ticks that it could need, and a walk forwards then lays a chain of just the length that is asked for.

use super::sheet::Sheet;
use crate::domino::design::links::Link;
use crate::domino::design::synthesis::random::Rng;
use crate::domino::model::{Direction, Place};
use itertools::Itertools;
use std::cmp::Reverse;
use std::iter;

/// A walk can wall itself in, so it is given up soon and tried again.
const STEPS_PER_TICK: usize = 6;
const WALKS: usize = 16;
/// A crossable chain may turn after each so many dominoes.
const TICKS_PER_ZIGZAG: i32 = 4;
const UNREACHED: u16 = u16::MAX;

/// A chain between two dominoes, which are not among its links.
#[derive(Clone)]
pub struct Chain {
    pub source: Link,
    pub links: Vec<Link>,
    pub target: Link,
}

/// Which of the chains of one length is laid.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// It zigzags, since only a diagonal stretch can be crossed or branched from.
    Crossable,
    Straight,
}

/// The ways to one target.
pub struct Survey {
    target: Link,
    /// For each cell and each way of falling there, the fewest ticks until the target falls.
    distances: Vec<[u16; 8]>,
    /// How many links have been looked at.
    pub steps: usize,
}

/// How one walk goes: between which ticks it uses up those that it has to spare, and how much it strays by chance.
struct Manner {
    ticks: i32,
    spare: i32,
    spending: [i32; 2],
    style: Style,
    chance: i32,
}

impl Survey {
    /// Looks at the chains of up to so many ticks.
    pub fn new(sheet: &Sheet, target: Link, most_ticks: u32) -> Self {
        // Each way has the same few predecessors at any place, so they are listed once.
        let before = Direction::ALL.map(|way| {
            Link::new(Place::default(), way)
                .predecessors()
                .map(|link| (Place::default().step_to(link.place), link.way))
                .collect_vec()
        });
        let mut survey = Self {
            target,
            distances: vec![[UNREACHED; 8]; sheet.cell_count()],
            steps: sheet.cell_count() / 16,
        };
        let (mut wave, mut next) = (vec![target], Vec::new());
        for distance in 1..most_ticks.min(UNREACHED.into()) as u16 {
            survey.steps += wave.len();
            for later in wave.drain(..) {
                for &(step, way) in &before[later.way as usize] {
                    let link = Link::new(later.place.by(step), way);
                    let Some(index) = sheet.index(link.place) else {
                        continue;
                    };
                    let known = &mut survey.distances[index][way as usize];
                    if *known == UNREACHED
                        && let Some(contacts) = sheet.contacts(link)
                    {
                        *known = distance;
                        // A link that touches another domino can only be the first of a chain.
                        if contacts == u8::from(distance == 1) {
                            next.push(link);
                        }
                    }
                }
            }
            (wave, next) = (next, wave);
        }
        survey
    }

    /// The fewest ticks of a chain from this source, which need not be on the sheet yet.
    pub fn ticks_from(&self, sheet: &Sheet, source: Link) -> Option<i32> {
        let own_contacts = u8::from(sheet.has_domino(source.place));
        let firsts = source
            .successors()
            .filter_map(|link| self.distance(sheet, link, own_contacts));
        Some(firsts.min()? + 1)
    }

    /// Lays a chain of just so many ticks on the sheet, which must have its source.
    pub fn lay(
        &mut self,
        sheet: &mut Sheet,
        source: Link,
        ticks: i32,
        style: Style,
        rng: &mut Rng,
    ) -> Option<Chain> {
        let spare = ticks - self.ticks_from(sheet, source)?;
        (0..WALKS).find_map(|walk| {
            let last = (ticks - 2).max(1);
            let spending = if walk == 0 {
                [0, 2 * last / 3]
            } else {
                [rng.i32(0..last), rng.i32(0..last)]
            };
            let spending = [spending[0].min(spending[1]), spending[0].max(spending[1])];
            let manner = Manner {
                ticks,
                spare,
                spending,
                style,
                chance: (walk as i32).min(6),
            };
            let links = self.walk(sheet, source, &manner, rng)?;
            Some(Chain {
                source,
                links,
                target: self.target,
            })
        })
    }

    /// A search in depth, which sets each link up as it goes, so that the chain keeps clear of itself too.
    fn walk(
        &mut self,
        sheet: &mut Sheet,
        source: Link,
        manner: &Manner,
        rng: &mut Rng,
    ) -> Option<Vec<Link>> {
        let mut links: Vec<Link> = Vec::new();
        let mut choices = vec![self.choices(sheet, source, 1, manner, rng)];
        for _ in 0..STEPS_PER_TICK * manner.ticks as usize {
            self.steps += 8;
            if let Some(link) = choices.last_mut()?.pop() {
                sheet.lay(&[link]);
                links.push(link);
                if links.len() as i32 + 1 == manner.ticks {
                    return Some(links);
                }
                choices.push(self.choices(sheet, link, links.len() as i32 + 1, manner, rng));
            } else {
                choices.pop();
                sheet.lift(&[links.pop()?]);
            }
        }
        sheet.lift(&links);
        None
    }

    /// The links that could fall at `tick` after `last`, with the best at the end.
    fn choices(
        &self,
        sheet: &Sheet,
        last: Link,
        tick: i32,
        manner: &Manner,
        rng: &mut Rng,
    ) -> Vec<Link> {
        let [first, end] = manner.spending;
        let spare_wanted = manner.spare * (end - tick).clamp(0, end - first) / (end - first).max(1);
        let mut rank = |link: Link| {
            let distance = self.distance(sheet, link, 1)?;
            let spare = manner.ticks - tick - distance;
            let (down, right) = link.place.towards(link.way).step_to(self.target.place);
            let score = 2 * neatness(last, link, tick, manner.style)
                - 3 * (spare - spare_wanted).abs()
                + rng.i32(0..=manner.chance);
            (spare >= 0 && (distance > 1 || spare == 0)).then_some((
                score,
                Reverse(down.abs() + right.abs()),
                link,
            ))
        };
        last.successors()
            .filter_map(&mut rank)
            .sorted()
            .map(|(.., link)| link)
            .collect()
    }

    /// A link's ticks to the target, if it touches just so many dominoes besides that.
    fn distance(&self, sheet: &Sheet, link: Link, contacts: u8) -> Option<i32> {
        let distance = self.distances[sheet.index(link.place)?][link.way as usize];
        (distance != UNREACHED && sheet.contacts(link)? == contacts + u8::from(distance == 1))
            .then_some(distance.into())
    }
}

/// How well a link that follows `last` suits a style, from 0 to 2.
fn neatness(last: Link, link: Link, tick: i32, style: Style) -> i32 {
    let is_ahead = link.place == last.place.towards(last.way);
    // Diagonal dominoes side by side look like a saw, and nothing can cross them.
    let is_in_line = is_ahead || link.way != last.way;
    let is_wanted = match style {
        Style::Crossable => link.way.is_diagonal() && tick % TICKS_PER_ZIGZAG != 0,
        Style::Straight => link.way == last.way && !link.way.is_diagonal(),
    };
    i32::from(is_in_line) + i32::from(is_ahead && is_wanted)
}

impl Chain {
    /// The chain from the first of these links to the last.
    pub fn of(all: &[Link]) -> Option<Self> {
        let [source, ref links @ .., target] = *all else {
            return None;
        };
        Some(Self {
            source,
            links: links.into(),
            target,
        })
    }

    pub fn ticks(&self) -> i32 {
        self.links.len() as i32 + 1
    }

    /// Its links, with both ends.
    pub fn all_links(&self) -> impl Iterator<Item = &Link> {
        iter::once(&self.source)
            .chain(&self.links)
            .chain([&self.target])
    }

    /// Whether a push from its target would stop on the way back.
    pub fn is_one_way(&self) -> bool {
        self.all_links()
            .tuple_windows()
            .any(|(before, after)| !after.reversed().successors().contains(&before.reversed()))
    }
}
