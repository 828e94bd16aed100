//! What a route is asked to do, and why it may be refused.

use crate::domino::design::links::Link;
use crate::domino::model::{Board, Direction, Place};
use crate::monitor::Monitor;

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub board: &'a Board,
    pub source: Link,
    pub target: Place,
    /// The ways in which the target may be toppled.
    pub arrivals: &'a [Direction],
    /// How many ticks after the source the target must fall.
    pub ticks: Option<u32>,
    /// The pushes of the board's only run, if it has just one and the source falls in that. Where
    /// there is no other way, the chain may then brush past dominoes that it cannot affect.
    pub only_run: Option<&'a [(Place, Direction)]>,
    pub is_free: &'a dyn Fn(Place) -> bool,
    pub monitor: &'a Monitor,
}

#[derive(Debug, PartialEq)]
pub enum Refusal {
    AlreadyJoined,
    /// No chain can start at the source.
    SourceBlocked,
    /// No chain can end at the target.
    TargetBlocked,
    /// The search has looked at as many cells as it may.
    TooFar,
    TooManyTicks,
    /// Any chain takes at least this many ticks.
    TooFewTicks(u32),
    NoWay,
}
