//! Reads the values of flags that have a form of their own.

use crate::hanoi::Setting;
use crate::hanoi::syntax::native::values::whole_number;
use crate::languages::Language;
use crate::text::Position;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::ops::RangeInclusive;
use std::time::Duration;

pub fn language_parser() -> impl TypedValueParser<Value = Language> {
    let ids = PossibleValuesParser::new(Language::ALL.map(Language::id));
    ids.try_map(|id| Language::by_id(&id.to_lowercase()).ok_or("unknown language"))
}

pub fn position(written: &str) -> Result<Position, &'static str> {
    let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
    let indices = written
        .split_once(':')
        .and_then(|(line, column)| index(line).zip(index(column)));
    let (line, column) = indices.ok_or("write a line and a column, each from 1, as in 3:14")?;
    Ok(Position { line, column })
}

pub fn sizes(written: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = written.split_once("..").unwrap_or((written, written));
    let sizes = whole_number(first)?..=whole_number(last.trim_start_matches('='))?;
    if sizes.is_empty() {
        Err("the smaller number comes first".into())
    } else {
        Ok(sizes)
    }
}

pub fn rate(written: &str) -> Result<f64, &'static str> {
    written
        .parse()
        .ok()
        .filter(|rate| (0.0..=1.0).contains(rate))
        .ok_or("expected a number from 0 to 1")
}

pub fn seconds(written: &str) -> Result<Duration, &'static str> {
    let seconds = written.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds above 0")
}

pub fn speed(written: &str) -> Result<f64, &'static str> {
    written
        .parse()
        .ok()
        .filter(|speed| (0.01..=100.0).contains(speed))
        .ok_or("expected a number from 0.01 to 100")
}

pub fn keyed_path(written: &str) -> Result<(String, String), String> {
    let (key, path) = written
        .split_once('=')
        .ok_or("expected a setting and a path, as in disks=doc.n")?;
    let key = key.replace('-', "_");
    let mut keys = vec!["id"];
    keys.extend(Setting::of_records().map(Setting::key));
    if keys.contains(&&*key) {
        Ok((key, path.into()))
    } else {
        Err(format!("the settings are {}", keys.join(", ")))
    }
}
