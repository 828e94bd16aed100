//! A grid's text, its run, and the way between the two.

use super::files::Files;
use super::wiring::{Asked, Side, Wiring};
use crate::domino::formula::foreign::Foreign;
use crate::domino::formula::names::Reference;
use crate::domino::formula::{Declarations, Use, UsedPart};
use crate::domino::model::part::Part;
use crate::domino::model::proof::Proof;
use crate::domino::model::{Board, Cell, Place, Rectangle, Simulation, Table};
use crate::domino::syntax::{self, Form, Source};
use crate::report::words::quote;
use crate::report::{Diagnostic, Malformed, Version};
use crate::text::{Position, Span, Text, Unchanged, Unit};
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};

use std::sync::{Arc, OnceLock};

pub struct Analysis {
    pub text: Arc<Text>,
    pub options: Options,
    pub is_unsaved: bool,
    pub source: Source,
    pub declarations: Declarations,
    /// The file of each `@use`.
    pub part_files: Vec<PartFile>,
    pub bounds: Option<Rectangle>,
    pub wiring: Wiring,
    pub simulation: Simulation,
    /// What the circuit computes, what its settings ask of it, and whether `@spec` holds, once each is known.
    pub(super) table: OnceLock<Arc<Table>>,
    pub(super) specified_table: OnceLock<Table>,
    pub(super) proof: OnceLock<Proof>,
    /// Where the parts lie, once that has been asked.
    pub(super) copies: OnceLock<Vec<PartCopy>>,
    pub(super) copy_names: OnceLock<Vec<String>>,
    /// What another file sees of this one, once one has used it.
    as_part: OnceLock<Result<UsedPart, &'static str>>,
    /// The first error that is not a part's, once a file that uses this one has asked.
    pub own_error: OnceLock<Option<Diagnostic>>,
    /// The change that makes a wrong table right, once it has been looked for.
    pub one_cell_repair: OnceLock<Option<(Place, Cell)>>,
    /// The width of the widest row on screen, once the hints have asked.
    pub widest: OnceLock<usize>,
}

/// What a shell adds to the settings of a file.
#[derive(Clone, Default)]
pub struct Options {
    /// Inputs that take the place of `@inputs`.
    pub inputs: Option<String>,
    /// A truth table will be asked for.
    pub wants_table: bool,
    /// Only one run is wanted, so no costly proof is waited for.
    pub skips_proof: bool,
    /// Without it, no part can be found.
    pub home: Option<Home>,
}

/// Where a text is, and how its parts are found. A `Snapshot` makes one.
#[derive(Clone)]
pub struct Home {
    pub path: PathBuf,
    pub find_parts: Arc<FindParts>,
    /// The other files, for a text that is being edited.
    pub files: Option<Arc<dyn Files>>,
}

type FindParts = dyn Fn(&[Use]) -> Vec<PartFile> + Send + Sync;

#[derive(Clone)]
pub struct PartFile {
    pub path: PathBuf,
    /// The cause of a failure is a sentence without its subject.
    pub analysis: Result<Arc<Analysis>, String>,
}

impl PartialEq for PartFile {
    fn eq(&self, other: &Self) -> bool {
        match (&self.analysis, &other.analysis) {
            (Ok(own), Ok(other)) => Arc::ptr_eq(own, other),
            (own, other) => own.as_ref().err() == other.as_ref().err(),
        }
    }
}

/// One copy of a part in the grid.
pub struct PartCopy {
    /// The index of its `@use`.
    pub part: usize,
    pub area: Rectangle,
    /// The few cells in which it is not as the part is, with what the part has there.
    pub differences: Vec<(Place, Cell)>,
}

impl Analysis {
    pub fn new(version: Version, options: Options) -> Self {
        let source = syntax::read(&version.text, None);
        Self::of_source(source, version, options)
    }

    /// Analyses a later version of this text. It reuses the rows that the edit has not touched, and the
    /// table and the proof if they still apply.
    pub fn after_edit(&self, version: Version, unchanged: Unchanged, options: Options) -> Self {
        let earlier = (&self.source, self.text.end(), unchanged);
        let source = syntax::read(&version.text, Some(earlier));
        let mut later = Self::of_source(source, version, options);
        if later.board() == self.board() {
            later.table = self.table.clone();
            if later.wiring.claims() == self.wiring.claims() {
                later.proof = self.proof.clone();
            }
        }
        later
    }

    fn of_source(source: Source, version: Version, options: Options) -> Self {
        let settings = source.settings.declarations.iter();
        let declarations = Declarations::read(
            &version.text,
            settings.map(|setting| (setting.name.clone(), setting.value.clone())),
        );
        let part_files = find_parts(&declarations.uses, options.home.as_ref());
        let parts = declarations
            .uses
            .iter()
            .zip(&part_files)
            .map(|(used, file)| file.as_part(used));
        let bounds = source.board.bounds();
        let mut wiring = Wiring::declared(&declarations, parts.collect());
        let asked = Asked {
            inputs: options.inputs.as_deref(),
            wants_table: options.wants_table,
        };
        wiring.fit(&version.text, &source, &declarations, bounds, asked);
        Self {
            simulation: wiring.simulate(&source.board),
            text: version.text,
            options,
            is_unsaved: version.is_unsaved,
            source,
            declarations,
            part_files,
            bounds,
            wiring,
            table: OnceLock::new(),
            specified_table: OnceLock::new(),
            proof: OnceLock::new(),
            copies: OnceLock::new(),
            copy_names: OnceLock::new(),
            as_part: OnceLock::new(),
            own_error: OnceLock::new(),
            one_cell_repair: OnceLock::new(),
            widest: OnceLock::new(),
        }
    }

    /// Says whether `@table` or `@spec` tells what the circuit must compute.
    pub fn has_goal(&self) -> bool {
        self.source.settings.table.is_some() || self.declarations.specs().next().is_some()
    }

    /// Whether anything at all is claimed of what the circuit computes.
    pub fn is_checked(&self) -> bool {
        self.has_goal() || !self.declarations.assertions.is_empty()
    }

    pub fn board(&self) -> &Board {
        &self.source.board
    }

    pub fn span(&self, place: Place) -> Span {
        self.source.map.span(&self.text, place)
    }

    pub fn place(&self, at: usize) -> Option<Place> {
        self.source.map.place(&self.text, at)
    }

    /// In a plain grid, a line and a column are a place even where nothing is written.
    pub fn place_at(&self, position: Position) -> Option<Place> {
        match self.source.form {
            Form::List { .. } => self.place(self.text.offset(position, Unit::Char)),
            _ => Some(Place::new(
                position.line.try_into().ok()?,
                position.column.try_into().ok()?,
            )),
        }
    }

    /// How many columns of a row can take a domino without touching other text.
    pub fn free_columns(&self, row: u32) -> u32 {
        let source = &self.source;
        let line = self.source.map.line(&self.text, row);
        let holds_size = source
            .size
            .as_ref()
            .is_some_and(|size| line.span().contains(&size.start));
        let comment = line.text.find(';');
        let before_comment =
            comment.map_or(u32::MAX, |start| line.text[..start].chars().count() as u32);
        match source.form {
            Form::List { .. } => self.board().row(row).len() as u32,
            Form::Plain if row >= self.board().height() => u32::MAX,
            _ if holds_size
                || source.is_title(&line)
                || line.text.trim_start().starts_with('@') =>
            {
                0
            }
            Form::BesideResult { arrow } => before_comment.min(arrow as u32),
            Form::Plain => before_comment,
        }
    }

    pub fn inputs(&self) -> &[Place] {
        self.wiring.ports(Side::Inputs)
    }

    /// A bit for each port of one side, in this run.
    pub fn bits(&self, side: Side) -> Vec<bool> {
        match side {
            Side::Inputs => self.wiring.bits.clone(),
            Side::Outputs => self
                .wiring
                .ports(side)
                .iter()
                .map(|&place| self.simulation.has_fallen(place))
                .collect(),
        }
    }

    /// Each port that has a name, with that name.
    pub fn named_ports(&self, side: Side) -> impl Iterator<Item = (Place, String)> {
        let ports = self.wiring.ports(side).iter().enumerate();
        ports.filter_map(move |(port, &place)| Some((place, self.wiring.names(side)?.name(port))))
    }

    /// The parts at every depth, each once, and each after its own parts.
    pub fn all_parts(&self) -> Vec<&Self> {
        all_parts_of(&self.part_files)
    }

    /// Where the text is. It is empty for one that is in no file.
    pub fn path(&self) -> &Path {
        self.options
            .home
            .as_ref()
            .map_or(Path::new(""), |home| &home.path)
    }

    /// This circuit as a function that a formula can call, or why it is none.
    fn work_out_part(&self) -> Result<UsedPart, &'static str> {
        if self.source.has_flaws(&self.text) {
            return Err("has characters that are no cells; open it to see them");
        }
        if self.board().pushes().next().is_some() {
            return Err(
                "has a push letter, which would not wait for its inputs; give it a power line instead",
            );
        }
        if self.bounds.is_none() {
            return Err("has no dominoes yet; draw them, or build it with `topple build --stale`");
        }
        let part = Part::new(self.board())
            .ok_or("is no circuit: its first and last columns need a `|` each")?;
        let names = |side: Side, declared: &[Reference]| match self.wiring.names(side) {
            None if !declared.is_empty() => {
                Err("has names that do not fit its ports; open it to see why")
            }
            names => Ok(names.cloned()),
        };
        Ok(UsedPart {
            inputs: names(Side::Inputs, &self.declarations.inputs)?,
            outputs: names(Side::Outputs, &self.declarations.outputs)?,
            part: Arc::new(part),
        })
    }
}

impl PartFile {
    fn as_part(&self, used: &Use) -> Result<UsedPart, Malformed> {
        let fault = |cause: &str| {
            Malformed::new(
                used.path_span.clone(),
                format!("the part {} {cause}", quote(&used.path)),
            )
        };
        let analysis = self.analysis.as_ref().map_err(|cause| fault(cause))?;
        let or_foreign = |cause| match Foreign::of(&analysis.text.contents()) {
            Some(_) => {
                "is a circuit in another format, and no grid; `topple build` on it shows the way to one"
            }
            None => cause,
        };
        analysis
            .as_part
            .get_or_init(|| analysis.work_out_part().map_err(or_foreign))
            .clone()
            .map_err(fault)
    }
}

/// The analyses of these files and of their parts at every depth, each once, and each after its own parts.
pub(super) fn all_parts_of(files: &[PartFile]) -> Vec<&Analysis> {
    fn add<'a>(
        files: &'a [PartFile],
        seen: &mut FxHashSet<*const Analysis>,
        parts: &mut Vec<&'a Analysis>,
    ) {
        for part in files.iter().flat_map(|file| &file.analysis) {
            if seen.insert(Arc::as_ptr(part)) {
                add(&part.part_files, seen, parts);
                parts.push(part);
            }
        }
    }
    let mut parts = Vec::new();
    add(files, &mut FxHashSet::default(), &mut parts);
    parts
}

fn find_parts(uses: &[Use], home: Option<&Home>) -> Vec<PartFile> {
    let homeless = |used: &Use| PartFile {
        path: used.path.clone().into(),
        analysis: Err("cannot be found from a text that is in no file; save it first".into()),
    };
    match home {
        Some(home) if !uses.is_empty() => (home.find_parts)(uses),
        _ => uses.iter().map(homeless).collect(),
    }
}
