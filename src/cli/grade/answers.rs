//! An answer, with the puzzle that it is graded against and what its row keeps of its record.

use super::inputs::Input;
use crate::cli::args::Grade as Args;
use crate::hanoi::grading::record::{Record, as_text, standard};
use crate::hanoi::grading::{Grade, grade, reply};
use crate::hanoi::{Setting, Settings};
use crate::report::words::quote;
use crate::text::{Text, printable};
use serde_json::value::{RawValue, to_raw_value};
use std::collections::BTreeMap;

pub struct Answer {
    /// Its file, and its line if it is a record.
    pub place: String,
    /// As JSON, since a record's own may be a number.
    pub id: Box<RawValue>,
    /// `None` if it is too large to read.
    pub text: Option<Text>,
    pub settings: Settings,
    /// The values at those paths of the flags that its record has.
    values: BTreeMap<String, Box<RawValue>>,
}

pub struct Mark {
    pub place: String,
    pub id: Box<RawValue>,
    pub grade: Grade,
    pub values: BTreeMap<String, Box<RawValue>>,
}

/// The paths into a record that the flags name, besides that of the text.
pub fn named_paths(args: &Args) -> impl Iterator<Item = &String> {
    args.by
        .iter()
        .chain(&args.keep)
        .chain(&args.settings_key)
        .chain(args.key.iter().map(|(_, path)| path))
}

impl Answer {
    /// Gives a message with the place if it is none.
    pub fn of(input: Input, args: &Args, flags: &Settings) -> Result<Self, String> {
        match input {
            Input::Answer { path, text } => Ok(Self {
                id: as_json(&path),
                place: path,
                text: text.map(Text::new),
                settings: flags.clone(),
                values: BTreeMap::new(),
            }),
            Input::Record { place, json } => Self::of_record(&place, &standard(&json), args, flags)
                .map_err(|cause| format!("{place}: {cause}")),
            Input::Problem(problem) => Err(problem),
        }
    }

    fn of_record(place: &str, json: &str, args: &Args, flags: &Settings) -> Result<Self, String> {
        let record = Record::parse(json).map_err(|error| {
            format!(
                "this is no JSON object: {}",
                error.to_string().replace(" line 1 ", " ")
            )
        })?;
        if let Some(failure) = reply::failure(&record) {
            return Err(format!("{}, so it is not graded", printable(&failure)));
        }
        let key = quote(&args.text_key);
        let Some(text) = record.find(&args.text_key) else {
            return Err(format!(
                "the record has no {key}; `--text-key` names another key"
            ));
        };
        let Some(text) = reply::text(text) else {
            return Err(format!(
                "the record's {key} is no string and no list of messages; `--text-key` takes a path into it, such as `resps.0.0`"
            ));
        };
        let nested = settings_of(&record, args)?;
        let value_of = |key: &str| match args.key.iter().rfind(|(own, _)| own == key) {
            Some((_, path)) => record.get(path),
            None => nested.get(key).or(record.get(key)),
        };
        let mut settings = flags.clone();
        for (key, value) in Setting::of_records()
            .map(Setting::key)
            .filter_map(|key| Some((key, value_of(key)?)))
        {
            settings
                .set_key(key, &without_exponent(as_text(value)))
                .map_err(|cause| format!("the record's {cause}"))?;
        }
        let values = named_paths(args)
            .filter_map(|path| Some((path.clone(), record.find(path)?.to_owned())));
        Ok(Self {
            id: value_of("id").map_or_else(|| as_json(place), RawValue::to_owned),
            place: place.into(),
            text: Some(Text::new(text)),
            settings,
            values: values.collect(),
        })
    }

    pub fn mark(self) -> Result<Mark, String> {
        let graded = match self.text {
            Some(text) => grade(text, self.settings),
            None => grade(Text::new(""), self.settings).map(Grade::too_large),
        };
        let grade = graded.map_err(|cause| format!("{}: {cause}", self.place))?;
        Ok(Mark {
            place: self.place,
            id: self.id,
            grade,
            values: self.values,
        })
    }
}

impl Mark {
    pub fn of_file(path: &str, grade: Grade) -> Self {
        Self {
            place: path.into(),
            id: as_json(path),
            grade,
            values: BTreeMap::new(),
        }
    }

    /// A key of the row as JSON, or else a value of the record.
    pub fn value(&self, key: &str, row: &Record) -> Option<Box<RawValue>> {
        row.find(key)
            .or(self.values.get(key).map(|value| &**value))
            .map(RawValue::to_owned)
    }
}

/// The object that `--settings-key` names, or else an empty one.
fn settings_of<'a>(record: &Record<'a>, args: &Args) -> Result<Record<'a>, String> {
    if let Some(path) = &args.settings_key
        && let Some(value) = record.get(path)
    {
        return Record::parse(value.get())
            .map_err(|_| format!("the record's {} is no object", quote(path)));
    }
    Ok(Record::default())
}

fn as_json(text: &str) -> Box<RawValue> {
    to_raw_value(text).expect("a string is JSON")
}

/// A spreadsheet may write 3 as `3.00E+00`.
fn without_exponent(value: String) -> String {
    match value.parse::<f64>() {
        Ok(number) if value.to_lowercase().contains("e+") && number.fract() == 0.0 => {
            number.to_string()
        }
        _ => value,
    }
}
