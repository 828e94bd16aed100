//! The native half of the Python package. It passes texts and settings in, and results out.

mod convert;
mod fork;

use convert::{options, overridden, row, text_of};
use fork::unlocked;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use rayon::prelude::{IntoParallelIterator, ParallelIterator};
use std::ffi::OsString;
use topple::hanoi::model::Move;
use topple::hanoi::{Setting, grading};
use topple::languages::{Analysis, Language};
use topple::report::{Checked, Version};
use topple::text::Text;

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

#[pyfunction]
fn generate(
    py: Python,
    settings: &Bound<PyDict>,
    count: u64,
    seed: u64,
    scramble: bool,
) -> PyResult<Vec<String>> {
    let options = options(settings)?;
    unlocked(py, || {
        let generator = grading::Generator::new(&options, seed, scramble)?;
        (0..count)
            .map(|index| json(generator.task(index)?))
            .collect()
    })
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
    module.add_class::<Moves>()?;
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
    module.add_function(wrap_pyfunction!(main, module)?)?;
    module.add_function(wrap_pyfunction!(fork::before_fork, module)?)?;
    module.add_function(wrap_pyfunction!(fork::after_fork, module)?)
}
