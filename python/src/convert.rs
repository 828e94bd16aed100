//! Between Python's values and the core's. By way of JSON, that would take longer than grading an answer.

use compact_str::{CompactString, ToCompactString};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};
use serde_json::Value;
use std::collections::BTreeMap;
use topple::hanoi::Settings;
use topple::hanoi::grading::Grade;
use topple::hanoi::render::ProgramFault;
use topple::report::Extent;
use topple::text::{Text, decode};

/// A puzzle from `generate` can be passed whole, though these keys of it are no settings.
const OTHER_KEYS: [&str; 4] = ["id", "optimal", "prompt", "solution"];
/// A position is a list of lists, and NumPy may wrap each level and its numbers. A list can also hold itself.
const MOST_NESTING: usize = 5;

/// A data frame has NaN or `pandas.NA` where a value is missing.
fn is_missing(value: &Bound<PyAny>) -> bool {
    let is_nan = |number: &Bound<PyFloat>| number.value().is_nan();
    value.is_none()
        || value.cast::<PyFloat>().is_ok_and(is_nan)
        || value.get_type().name().is_ok_and(|name| name == "NAType")
}

/// A lone surrogate is read as bytes that do not decode, and a missing text as an empty one.
pub fn text_of(value: &Bound<PyAny>) -> PyResult<Text> {
    let text = match value.cast::<PyString>() {
        Ok(text) => text.to_string_lossy().into_owned(),
        Err(_) if is_missing(value) => String::new(),
        Err(_) => {
            let found = value.get_type().name()?;
            let cause =
                format!("`text` must be a str, a list of chat messages or None, not {found}");
            return Err(PyTypeError::new_err(cause));
        }
    };
    Ok(Text::new(decode(text).0))
}

pub fn options(settings: &Bound<PyDict>) -> PyResult<Settings> {
    overridden(Settings::default(), settings)
}

/// The options, with each of the settings that has a value.
pub fn overridden(mut options: Settings, settings: &Bound<PyDict>) -> PyResult<Settings> {
    for (key, value) in settings {
        let key = key.cast::<PyString>()?.to_string_lossy();
        if OTHER_KEYS.contains(&&*key) {
            continue;
        }
        let key = if key == "from_" { "from" } else { &key };
        let set = match value.cast::<PyString>() {
            Ok(text) => options.set_key(key, unicode(key, text)?),
            Err(_) if is_missing(&value) => continue,
            Err(_) => options.set_key(key, &written(key, &value, MOST_NESTING)?),
        };
        set.map_err(PyValueError::new_err)?;
    }
    Ok(options)
}

fn unicode<'a>(key: &str, text: &'a Bound<PyString>) -> PyResult<&'a str> {
    let refusal = |_| PyValueError::new_err(format!("`{key}` has a lone surrogate"));
    text.to_str().map_err(refusal)
}

/// A setting as a record in JSON has it. Other objects, such as a compiled pattern, would be misread as they print.
fn written(key: &str, value: &Bound<PyAny>, depth: usize) -> PyResult<CompactString> {
    Ok(if let Ok(text) = value.cast::<PyString>() {
        Value::from(unicode(key, text)?).to_compact_string()
    } else if let Ok(truth) = value.cast::<PyBool>() {
        truth.is_true().to_compact_string()
    } else if let Some(number) = value
        .cast::<PyInt>()
        .ok()
        .and_then(|number| number.extract::<i64>().ok())
    {
        number.to_compact_string()
    } else if depth > 0 && (value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>()) {
        let mut list = CompactString::from("[");
        for (index, item) in value.try_iter()?.enumerate() {
            list += if index > 0 { ", " } else { "" };
            list += &written(key, &item?, depth - 1)?;
        }
        list + "]"
    } else if value.is_instance_of::<PyInt>() || value.is_instance_of::<PyFloat>() {
        value.str()?.to_str()?.into()
    } else if depth > 0 && value.hasattr("tolist")? {
        // That is how NumPy's arrays and scalars become Python's own.
        written(key, &value.call_method0("tolist")?, depth - 1)?
    } else {
        let found = value.get_type().name()?;
        let cause = format!("`{key}` must be a str, a number or a list of those, not {found}");
        return Err(PyValueError::new_err(cause));
    })
}

/// The fields of a grade, in the order of the class `Grade`.
pub fn row(py: Python<'_>, grade: Grade) -> PyResult<Bound<'_, PyTuple>> {
    let judged = grade.judged.map(|judged| extent(py, judged)).transpose()?;
    let as_keys = |fault: ProgramFault| {
        BTreeMap::from([("place", fault.place.into()), ("message", fault.message)])
    };
    let faults = grade.diagnosis.filter(|faults| !faults.is_empty());
    let diagnosis: Option<Vec<BTreeMap<&str, String>>> =
        faults.map(|faults| faults.into_iter().map(as_keys).collect());
    let fields = [
        grade.passed.into_py_any(py)?,
        grade.verdict.into_py_any(py)?,
        grade.disks.into_py_any(py)?,
        grade.moves.into_py_any(py)?,
        grade.legal_moves.into_py_any(py)?,
        grade.optimal.into_py_any(py)?,
        grade.remaining.into_py_any(py)?,
        grade.first_illegal_move.into_py_any(py)?,
        grade.first_wasted_move.into_py_any(py)?,
        grade.code.into_py_any(py)?,
        grade.message.into_py_any(py)?,
        judged.into_py_any(py)?,
        grade.rule.into_py_any(py)?,
        grade.notation.into_py_any(py)?,
        grade.notes.into_py_any(py)?,
        grade.doubt.into_py_any(py)?,
        diagnosis.into_py_any(py)?,
    ];
    PyTuple::new(py, fields)
}

fn extent(py: Python<'_>, extent: Extent) -> PyResult<Bound<'_, PyDict>> {
    let keys = PyDict::new(py);
    keys.set_item(intern!(py, "line"), extent.line)?;
    keys.set_item(intern!(py, "column"), extent.column)?;
    keys.set_item(intern!(py, "end_line"), extent.end_line)?;
    keys.set_item(intern!(py, "end_column"), extent.end_column)?;
    Ok(keys)
}
