//! The native half of the Python package. It passes texts and settings in, and results out.

mod convert;
mod fork;

use convert::{options, row};
use fork::unlocked;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyDict, PyTuple};
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use std::ffi::OsString;
use topple::hanoi::{Options, grading, model::Move};
use topple::languages::Language;
use topple::report::{AnyAnalysis, Checked, Version};
use topple::text::{Text, decode};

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

fn text_of(bytes: &[u8]) -> Text {
    Text::new(decode(bytes.to_vec()).0)
}

fn analysis(text: &[u8], language: &str) -> Result<std::sync::Arc<dyn AnyAnalysis>, String> {
    Ok(language
        .parse::<Language>()?
        .analyze(Version::of(text_of(text)), &Default::default()))
}

#[pyfunction]
fn grade<'py>(
    py: Python<'py>,
    text: &[u8],
    settings: &Bound<PyDict>,
) -> PyResult<Bound<'py, PyTuple>> {
    let options = options(settings)?;
    row(
        py,
        unlocked(py, || grading::grade(text_of(text), &options))?,
    )
}

#[pyfunction]
fn grade_many<'py>(
    py: Python<'py>,
    answers: Vec<(PyBackedBytes, Bound<PyDict>)>,
) -> PyResult<Vec<Bound<'py, PyTuple>>> {
    let answers = answers
        .into_iter()
        .map(|(text, settings)| Ok((text, options(&settings)?)));
    let answers: Vec<_> = answers.collect::<PyResult<_>>()?;
    let grades: Vec<_> = unlocked(py, || {
        // The threads of a lasting pool would be missing after a fork.
        let pool = rayon::ThreadPoolBuilder::new()
            .build()
            .map_err(|error| error.to_string())?;
        pool.install(|| {
            answers
                .par_iter()
                .map(|(text, options)| grading::grade(text_of(text), options))
                .collect()
        })
    })?;
    grades.into_iter().map(|grade| row(py, grade)).collect()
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
fn check(py: Python, text: &[u8], language: &str) -> PyResult<String> {
    unlocked(py, || json(Checked::of(&*analysis(text, language)?)))
}

#[pyfunction]
fn run(py: Python, text: &[u8], language: &str) -> PyResult<String> {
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
    module.add("KEYS", Options::KEYS)?;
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
