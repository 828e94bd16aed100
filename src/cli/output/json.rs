//! `--format json`.

use crate::report::Located;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::cell::RefCell;

#[derive(Serialize)]
pub struct File<'a> {
    pub path: Cow<'a, str>,
    pub language: Option<&'static str>,
    #[serde(flatten)]
    pub outcome: Outcome<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Outcome<'a> {
    Failed {
        error: String,
    },
    Checked {
        diagnostics: Streamed<'a>,
        summary: &'a RawValue,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        notes: &'a [String],
    },
}

/// A list that is written as it is made, since a huge file can have millions of diagnostics.
pub struct Streamed<'a>(pub RefCell<Box<dyn Iterator<Item = Located> + 'a>>);

impl Serialize for Streamed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&mut *self.0.borrow_mut())
    }
}
