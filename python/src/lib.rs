//! The native half of the Python package. It passes texts and settings in, and JSON out.

mod fork;

use fork::unlocked;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use rayon::prelude::{IntoParallelIterator, ParallelIterator};
use std::ffi::OsString;
use topple::hanoi::{Options, grading, model::Move};
use topple::languages::Language;
use topple::report::{AnyAnalysis, Checked, Version};
use topple::text::{Text, decode};

type Settings = Vec<(String, String)>;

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

fn options(settings: &Settings) -> Result<Options, String> {
    let mut options = Options::default();
    settings
        .iter()
        .try_for_each(|(key, value)| options.set(key, value))?;
    Ok(options)
}

fn json(value: impl serde::Serialize) -> Result<String, String> {
    serde_json::to_string(&value).map_err(|error| error.to_string())
}

fn text_of(bytes: &[u8]) -> Text {
    Text::new(decode(bytes.to_vec()).0)
}

fn row(text: &[u8], settings: &Settings) -> Result<String, String> {
    json(grading::grade(text_of(text), &options(settings)?)?)
}

fn analysis(text: &[u8], language: &str) -> Result<std::sync::Arc<dyn AnyAnalysis>, String> {
    Ok(language
        .parse::<Language>()?
        .analyze(Version::of(text_of(text)), &Default::default()))
}

#[pyfunction]
fn grade(py: Python, text: &[u8], settings: Settings) -> PyResult<String> {
    unlocked(py, || row(text, &settings))
}

#[pyfunction]
fn grade_many(py: Python, answers: Vec<(PyBackedBytes, Settings)>) -> PyResult<Vec<String>> {
    unlocked(py, || {
        // The threads of a lasting pool would be missing after a fork.
        let pool = rayon::ThreadPoolBuilder::new()
            .build()
            .map_err(|error| error.to_string())?;
        pool.install(|| {
            answers
                .as_slice()
                .into_par_iter()
                .map(|(text, settings)| row(text, settings))
                .collect()
        })
    })
}

#[pyfunction]
fn generate(
    py: Python,
    settings: Settings,
    count: u64,
    seed: u64,
    scramble: bool,
) -> PyResult<Vec<String>> {
    unlocked(py, || {
        let generator = grading::Generator::new(&options(&settings)?, seed, scramble)?;
        (0..count)
            .map(|index| json(generator.task(index)?))
            .collect()
    })
}

#[pyfunction]
fn solve(py: Python, settings: Settings) -> PyResult<Moves> {
    unlocked(py, || grading::solve(&options(&settings)?).map(Moves))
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
