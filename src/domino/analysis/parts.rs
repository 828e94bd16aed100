//! Finds the parts that a circuit uses, through the shell's way of reading a file.

use crate::domino::formula::ports::Ports;
use crate::domino::formula::{Declarations, Use, UsedPart, specify};
use crate::domino::model::part::Part;
use crate::domino::syntax::{self, Source};
use crate::report::Malformed;
use crate::report::words::{number, quote};
use crate::text::Text;
use rustc_hash::FxHashSet;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

const MOST_USES: usize = 64;
/// How many files are read in the search for a cycle of parts.
const MOST_FILES: usize = 256;

/// Gives the text of a file, or says why it cannot.
pub type Resolver = Arc<dyn Fn(&Path) -> Result<Arc<Text>, String> + Send + Sync>;

/// Where a text is, and how the files around it are read.
#[derive(Clone)]
pub struct Home {
    pub path: PathBuf,
    pub read: Resolver,
}

impl Home {
    /// The file that a `@use` in this text means.
    pub fn path_of(&self, used: &Use) -> PathBuf {
        beside(&self.path, &used.path)
    }
}

pub fn read_declarations(text: &Text, source: &Source) -> Declarations {
    let settings = source.settings.declarations.iter();
    Declarations::read(
        text,
        settings.map(|setting| (setting.name.clone(), setting.value.clone())),
    )
}

/// Gives a part or a fault for each `@use`.
pub fn load_all(uses: &[Use], home: Option<&Home>) -> Vec<Result<UsedPart, Malformed>> {
    let load = |(index, used): (usize, &Use)| {
        if index >= MOST_USES {
            return Err(Malformed::too_large(
                used.path_span.clone(),
                format!("a file can use at most {MOST_USES} parts"),
            ));
        }
        let home =
            home.ok_or("cannot be found from a text that is in no file; save it first".into());
        let loaded = home.and_then(|home| load(used, home));
        loaded.map_err(|cause| {
            Malformed::new(
                used.path_span.clone(),
                format!("the part {} {cause}", quote(&used.path)),
            )
        })
    };
    uses.iter().enumerate().map(load).collect()
}

/// The cause of a failure is a sentence without its subject.
fn load(used: &Use, home: &Home) -> Result<UsedPart, String> {
    let path = home.path_of(used);
    let text = (home.read)(&path).map_err(|cause| format!("cannot be read: {cause}"))?;
    let source = syntax::read(&text, None);
    let mut chain = vec![normalised(&home.path)];
    look_for_cycle(&path, &text, home, &mut chain, &mut FxHashSet::default())?;
    if source.has_flaws(&text) {
        return Err("has characters that are no cells; open it to see them".into());
    }
    if source.board.pushes().next().is_some() {
        return Err(
            "has a push letter, which would not wait for its inputs; give it a power line instead"
                .into(),
        );
    }
    let part = Part::new(&source.board)
        .ok_or("is no circuit: its first and last columns need a `|` each")?;
    let declarations = &read_declarations(&text, &source);
    let names = specify(declarations, &vec![None; declarations.uses.len()]);
    let checked = |is_declared: bool, names: Ports, ports: usize| {
        if is_declared && (names.count() != ports || !declarations.faults.is_empty()) {
            Err("has names that do not fit its ports; open it to see why")
        } else {
            Ok(is_declared.then_some(names))
        }
    };
    Ok(UsedPart {
        inputs: checked(
            !declarations.inputs.is_empty(),
            names.inputs,
            part.circuit().inputs.len(),
        )?,
        outputs: checked(
            !declarations.outputs.is_empty(),
            names.outputs,
            part.circuit().outputs.len(),
        )?,
        part: Arc::new(part),
    })
}

/// `chain` has the files that lead to this one. A part of a part that is missing is that part's own fault.
fn look_for_cycle(
    path: &Path,
    text: &Text,
    home: &Home,
    chain: &mut Vec<PathBuf>,
    seen: &mut FxHashSet<PathBuf>,
) -> Result<(), String> {
    if let Some(start) = chain.iter().position(|earlier| earlier == path) {
        let name = |path: &Path| quote(&path.file_name().unwrap_or_default().to_string_lossy());
        let names: Vec<String> = chain[start..]
            .iter()
            .map(|file| name(file))
            .chain([name(path)])
            .collect();
        return Err(format!("is in a cycle: {}", names.join(" uses ")));
    }
    if !seen.insert(path.into()) {
        return Ok(());
    }
    if seen.len() > MOST_FILES {
        return Err(format!("leads to more than {} files", number(MOST_FILES)));
    }
    chain.push(path.into());
    let declarations = read_declarations(text, &syntax::read(text, None));
    for used in declarations.uses.iter().take(MOST_USES) {
        let inner = beside(path, &used.path);
        let is_new = !seen.contains(&inner) || chain.contains(&inner);
        if let Some(Ok(text)) = is_new.then(|| (home.read)(&inner)) {
            look_for_cycle(&inner, &text, home, chain, seen)?;
        }
    }
    chain.pop();
    Ok(())
}

/// A path that was written on Windows means the same everywhere.
fn beside(file: &Path, relative: &str) -> PathBuf {
    normalised(&file.with_file_name(relative.replace('\\', "/")))
}

fn normalised(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            _ => plain.push(component),
        }
    }
    plain
}
