//! The native half of the Python package. It passes texts and settings in, and results out.

mod convert;
mod unlocked;

use convert::{options, overridden, row, text_of};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use rayon::prelude::{IntoParallelIterator, ParallelIterator};
use std::ffi::OsString;
use topple::hanoi::grading::record::{Record, standard};
use topple::hanoi::grading::reply;
use topple::hanoi::model::Move;
use topple::hanoi::{Setting, grading};
use topple::languages::{Analysis, Language};
use topple::report::{Checked, Version};
use topple::text::Text;
use unlocked::{set_up_pools, unlocked};

/// A solution, move by move.
#[pyclass(module = "topple._native")]
struct Moves(Box<dyn Iterator<Item = Move> + Send + Sync>);

#[pymethods]
impl Moves {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self) -> Option<(u8, u8, u8)> {
        self.0
            .next()
            .map(|Move { disk, from, to }| (disk, from, to))
    }
}

fn json(value: impl serde::Serialize) -> Result<String, String> {
    serde_json::to_string(&value).map_err(|error| error.to_string())
}

fn analysis(text: Text, language: &str) -> Result<Analysis, String> {
    let language: Language = language.parse()?;
    Ok(Analysis::new(
        language,
        Version::of(text),
        &Default::default(),
    ))
}

#[pyfunction]
fn grade<'py>(
    py: Python<'py>,
    text: &Bound<PyAny>,
    settings: &Bound<PyDict>,
) -> PyResult<Bound<'py, PyTuple>> {
    let text = text_of(text)?;
    let options = options(settings)?;
    row(py, unlocked(py, || grading::grade(text, options))?)
}

/// `first` is the index of this batch's first answer among the caller's records.
#[pyfunction]
fn grade_many<'py>(
    py: Python<'py>,
    answers: Vec<(Bound<PyAny>, Bound<PyDict>)>,
    shared: &Bound<PyDict>,
    first: usize,
) -> PyResult<Vec<Bound<'py, PyTuple>>> {
    let shared = options(shared)?;
    let read = |(text, own)| Ok((text_of(&text)?, overridden(shared.clone(), &own)?));
    let answers: Vec<PyResult<_>> = answers.into_iter().map(read).collect();
    let grades: Vec<PyResult<_>> = unlocked(py, || {
        // The threads of a lasting pool would be missing after a fork.
        let pool = rayon::ThreadPoolBuilder::new()
            .build()
            .map_err(|error| error.to_string())?;
        let grades = answers.into_par_iter().map(|answer| {
            let (text, options) = answer?;
            grading::grade(text, options).map_err(PyValueError::new_err)
        });
        Ok(pool.install(|| grades.collect()))
    })?;
    let rows = (first..).zip(grades).map(|(index, grade)| {
        let placed = |error: PyErr| {
            let message = format!("records[{index}]: {}", error.value(py));
            PyErr::from_type(error.get_type(py), message)
        };
        row(py, grade.map_err(placed)?)
    });
    rows.collect()
}

/// Gives the puzzles as JSON, and a warning if there were too few.
#[pyfunction]
fn generate(
    py: Python,
    settings: &Bound<PyDict>,
    count: u64,
    seed: u64,
    scramble: bool,
) -> PyResult<(Vec<String>, Option<String>)> {
    let options = options(settings)?;
    unlocked(py, || {
        let mut generator = grading::Generator::new(&options, seed, scramble)?;
        let tasks = (0..count)
            .map(|_| json(generator.next_task()?))
            .collect::<Result<_, _>>()?;
        Ok((tasks, generator.shortage()))
    })
}

/// The last reply among chat messages or content blocks, which come as JSON.
#[pyfunction]
fn last_reply(messages: &str) -> Option<String> {
    reply::text(serde_json::from_str(&standard(messages)).ok()?)
}

/// Why the request of a record has failed. The record comes as JSON.
#[pyfunction]
fn failure(record: &str) -> Option<String> {
    reply::failure(&Record::parse(&standard(record)).ok()?)
}

#[pyfunction]
fn solve(py: Python, settings: &Bound<PyDict>) -> PyResult<Moves> {
    let options = options(settings)?;
    unlocked(py, || grading::solve(&options).map(Moves))
}

#[pyfunction]
fn check(py: Python, text: &Bound<PyAny>, language: &str) -> PyResult<String> {
    let text = text_of(text)?;
    unlocked(py, || json(Checked::of(&*analysis(text, language)?)))
}

#[pyfunction]
fn run(py: Python, text: &Bound<PyAny>, language: &str) -> PyResult<String> {
    let text = text_of(text)?;
    unlocked(py, || Ok(analysis(text, language)?.result()))
}

/// Gives the exit code.
#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| topple::cli::main(arguments))
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    set_up_pools();
    module.add_class::<Moves>()?;
    module.add("FAILURE_KEYS", reply::FAILURE_KEYS)?;
    module.add(
        "KEYS",
        Setting::of_records().map(Setting::key).collect::<Vec<_>>(),
    )?;
    module.add_function(wrap_pyfunction!(grade, module)?)?;
    module.add_function(wrap_pyfunction!(grade_many, module)?)?;
    module.add_function(wrap_pyfunction!(generate, module)?)?;
    module.add_function(wrap_pyfunction!(solve, module)?)?;
    module.add_function(wrap_pyfunction!(check, module)?)?;
    module.add_function(wrap_pyfunction!(run, module)?)?;
    module.add_function(wrap_pyfunction!(last_reply, module)?)?;
    module.add_function(wrap_pyfunction!(failure, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)
}
