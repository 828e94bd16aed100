//! The commands and their flags. The comments here are the help text.

use super::examples;
use super::flag_values::{keyed_path, language_parser, position, rate, seconds, sizes, speed};
use super::hanoi_flags::{HanoiFlags, OfGenerate, OfGrade};
use crate::domino::design::synthesis::{Effort, RequiredForm};
use crate::domino::model::Table;
use crate::domino::syntax::table;
use crate::languages::{Language, Options};
use crate::text::Position;
use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

/// Checks domino grids (.dom), Tower of Hanoi scripts (.hanoi) and card-stack scripts (.cards)
#[derive(Parser)]
#[command(name = "topple", version, max_term_width = 100)]
#[command(
    after_help = "Exit codes: 0 no errors, 1 errors in the input, 2 the command could not do its job."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Whether to print in colour
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        value_enum,
        default_value_t,
        help_heading = "Output"
    )]
    pub color: ColorChoice,
}

// Only the flags of the command that is run are set up, which shortens every start.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Report the diagnostics and a summary of each file
    #[command(after_help = examples::CHECK)]
    Check(Check),
    /// Print the fallen grid, the final pegs, or each card operation's result
    #[command(after_help = examples::RUN)]
    Run(Run),
    /// Print a domino circuit's truth table
    #[command(after_help = examples::TABLE)]
    Table(TruthTable),
    /// Join two dominoes by the shortest chain that disturbs nothing
    #[command(after_help = examples::ROUTE)]
    Route(Route),
    /// Change the fewest cells so that a grid's @table or @expect all holds
    #[command(after_help = examples::REPAIR)]
    Repair(GridInOut),
    /// Print a small circuit for a truth table, formulas, the settings of a file or a netlist
    #[command(after_help = examples::BUILD)]
    Build(Build),
    /// Print a smaller circuit with the same truth table
    #[command(after_help = examples::SHRINK)]
    Shrink(Shrink),
    /// Print an optimal Hanoi script, or the moves that finish one
    #[command(after_help = examples::SOLVE)]
    Solve(Solve),
    /// Mark many answers to a Hanoi puzzle
    #[command(after_help = examples::GRADE)]
    Grade(Grade),
    /// Print Hanoi puzzles with prompts and solutions, as JSON Lines
    #[command(after_help = examples::GENERATE)]
    Generate(Generate),
    /// Rewrite files in their canonical form
    #[command(after_help = examples::FMT)]
    Fmt(Fmt),
    /// Draw a grid or the pegs as an SVG
    #[command(after_help = examples::RENDER)]
    Render(Render),
    /// Say what a diagnostic means, or list them all
    #[command(after_help = examples::EXPLAIN)]
    Explain {
        code: Option<String>,
        /// Print the manual's page of diagnostics
        #[arg(long, hide = true, conflicts_with = "code")]
        markdown: bool,
    },
    /// Run the language server on standard input and output
    #[command(after_help = examples::LSP)]
    Lsp {
        /// Accepted for editors that pass it; there is no other transport
        #[arg(long)]
        stdio: bool,
        /// End when this process does
        #[arg(long = "clientProcessId", value_name = "PID")]
        client_process_id: Option<u32>,
    },
    /// Print a completion script for a shell
    #[command(after_help = examples::COMPLETIONS)]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub paths: Paths,
    /// How to print what is found
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Print only each file's result and the totals, and no diagnostics
    #[arg(short, long, conflicts_with = "format")]
    pub quiet: bool,
    /// Apply the fixes that leave no choice to make
    #[arg(long)]
    pub fix: bool,
    /// Exit with 1 on warnings too
    #[arg(long)]
    pub deny_warnings: bool,
    /// Silence a warning; may be given more than once
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    pub allow: Vec<String>,
    /// Check again whenever a file changes
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub hanoi: HanoiFlags,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub file: File,
    /// Print only the result in one line, such as a circuit's outputs
    #[arg(short, long, conflicts_with = "tick")]
    pub quiet: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t, conflicts_with = "tick")]
    pub format: RunFormat,
    #[command(flatten)]
    pub moment: Moment,
    #[command(flatten)]
    pub hanoi: HanoiFlags,
}

#[derive(Args)]
pub struct TruthTable {
    #[command(flatten)]
    pub file: File,
    /// How to print the table
    #[arg(long, value_enum, default_value_t)]
    pub format: TableFormat,
    /// Exit with 1 unless the circuit computes this table, such as 0,0,0,1
    #[arg(long, value_name = "TABLE", value_parser = table::parse)]
    pub expect: Option<Table>,
}

#[derive(Args)]
pub struct Solve {
    /// A script to finish, or - for standard input
    #[arg(required_unless_present_any = ["disks", "start", "goal"])]
    pub file: Option<PathBuf>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub language: LanguageFlag,
    #[command(flatten)]
    pub hanoi: HanoiFlags,
}

#[derive(Args)]
pub struct Grade {
    /// Answers of any name, folders of them, records as JSON or CSV, or - for records on standard input
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// How to print the marks
    #[arg(long, value_enum, default_value_t)]
    pub format: GradeFormat,
    /// The key of a record that holds its answer, or a path such as resps.0.0
    #[arg(long, value_name = "KEY", default_value = "text")]
    pub text_key: String,
    /// Group the table and the plot by this key of the records
    #[arg(long, value_name = "KEY")]
    pub by: Option<String>,
    /// The key of a record that holds an object with its settings, such as metadata
    #[arg(long, value_name = "KEY")]
    pub settings_key: Option<String>,
    /// Take a setting from this path of each record, as in disks=doc.n
    #[arg(long, value_name = "SETTING=PATH", value_parser = keyed_path)]
    pub key: Vec<(String, String)>,
    /// Add these keys of the row or of the record as further columns or keys
    #[arg(long, value_name = "KEY", value_delimiter = ',')]
    pub keep: Vec<String>,
    /// Print the diagnostics of the answer with this id, in place of the marks
    #[arg(long, value_name = "ID", conflicts_with_all = ["plot", "fail_under"])]
    pub explain: Option<String>,
    /// Exit with 1 if the pass rate is below this, from 0 to 1
    #[arg(long, value_name = "RATE", value_parser = rate)]
    pub fail_under: Option<f64>,
    /// Draw the pass rate against the number of disks, as an SVG
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
    /// Take the paths for programs, and run each with this command, as in 'python3 {}'. This is no sandbox
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["explain", "plot", "by", "key", "settings_key"])]
    pub run: Option<String>,
    /// Stop a run after so many seconds
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, requires = "run")]
    pub timeout: Duration,
    /// Write a text for each program's author into this folder
    #[arg(long, value_name = "FOLDER", requires = "run")]
    pub feedback: Option<PathBuf>,
    /// The number of disks, from 1 to 64. With --run, also a range such as 1..6, which includes both
    #[arg(long, value_name = "N", value_parser = sizes, help_heading = "Hanoi")]
    pub disks: Option<RangeInclusive<u64>>,
    #[command(flatten)]
    pub hanoi: HanoiFlags<OfGrade>,
}

#[derive(Args)]
pub struct Fmt {
    #[command(flatten)]
    pub paths: Paths,
    /// Write nothing, and exit with 1 if a file would change
    #[arg(long)]
    pub check: bool,
    /// As --check, and print what would change
    #[arg(long)]
    pub diff: bool,
}

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    pub file: File,
    #[command(flatten)]
    pub moment: Moment,
    /// Draw the whole run as an endless animation
    #[arg(long, conflicts_with = "tick")]
    pub animate: bool,
    /// Run the animation so many times as fast
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = speed, requires = "animate")]
    pub speed: f64,
    /// The picture's width. Without it, the picture fits in 1,600 by 1,600
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(100..=1_000_000))]
    pub width: Option<u32>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub hanoi: HanoiFlags,
}

#[derive(Args)]
pub struct Route {
    #[command(flatten)]
    pub grid: GridInOut,
    /// A domino that falls
    #[arg(long, value_name = "LINE:COLUMN", value_parser = position)]
    pub from: Position,
    /// A domino that stands
    #[arg(long, value_name = "LINE:COLUMN", value_parser = position)]
    pub to: Position,
    /// Topple it exactly this many ticks after the first
    #[arg(long, value_name = "N")]
    pub ticks: Option<u32>,
}

#[derive(Args)]
pub struct GridInOut {
    #[command(flatten)]
    pub file: File,
    /// Write the new text to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct Build {
    /// A table such as 0,0,0,1, formulas such as 'sum[4:0] = a[3:0] + b[3:0]', or a file as for --file
    #[arg(value_name = "WHAT", required_unless_present_any = ["file", "stale"])]
    pub what: Vec<PathBuf>,
    /// Build from the settings of this .dom file, from a BLIF netlist or from a truth table; - for standard input
    #[arg(long, value_name = "FILE", conflicts_with = "what")]
    pub file: Option<PathBuf>,
    /// Build again, in place and parts first, each of the given files and folders whose copies of parts are out of date
    #[arg(long, conflicts_with_all = ["file", "output", "contest"])]
    pub stale: bool,
    /// Write the circuit to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub searching: Searching,
}

#[derive(Args)]
pub struct Shrink {
    #[command(flatten)]
    pub grid: GridInOut,
    #[command(flatten)]
    pub searching: Searching,
}

#[derive(Args)]
pub struct Searching {
    /// Print only the grid, in the form of the Domino Circuits challenge
    #[arg(long)]
    pub contest: bool,
    /// How much to search, in thousands of simulated falls [default: 16000 for each bit of a table or 8000 for each gate, up to 800000]
    #[arg(long, value_name = "N")]
    pub effort: Option<u64>,
    /// The same seed and effort give the same circuit
    #[arg(long, value_name = "N", default_value_t)]
    pub seed: u64,
}

impl Searching {
    pub fn form(&self) -> RequiredForm {
        if self.contest {
            RequiredForm::Contest
        } else {
            RequiredForm::Any
        }
    }

    pub fn effort(&self) -> Effort {
        Effort {
            amount: self.effort,
            seed: self.seed,
        }
    }
}

#[derive(Args)]
pub struct Paths {
    /// Files, folders, or - for standard input
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub language: LanguageFlag,
}

#[derive(Args)]
pub struct File {
    /// A file, or - for standard input
    #[arg(value_name = "FILE")]
    pub path: PathBuf,
    #[command(flatten)]
    pub language: LanguageFlag,
}

#[derive(Args)]
pub struct LanguageFlag {
    /// The language of standard input, or of a file with another extension
    #[arg(long = "language", value_name = "LANGUAGE", ignore_case = true, value_parser = language_parser())]
    pub named: Option<Language>,
}

#[derive(Args)]
pub struct Moment {
    /// Show this tick of a grid, or the state after so many moves or operations
    #[arg(long, value_name = "N")]
    pub tick: Option<usize>,
    /// Drive a circuit with these inputs: bits from the top, or values by name such as a=9,b=5
    #[arg(long, value_name = "INPUTS", help_heading = "Dominoes")]
    pub inputs: Option<String>,
}

#[derive(Args)]
pub struct Generate {
    /// The number of disks, or a range of them such as 3..10, which includes both
    #[arg(long, value_name = "N", value_parser = sizes)]
    pub disks: RangeInclusive<u64>,
    /// How many puzzles of each size
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub count: u64,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Start from a random position, and not from a tower
    #[arg(long)]
    pub scramble: bool,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    #[command(flatten)]
    pub puzzle: HanoiFlags<OfGenerate>,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum GradeFormat {
    /// Pass rates and the commonest faults, and a row for each answer if there are few
    #[default]
    Table,
    /// A JSON object for each answer
    Jsonl,
    /// A row for each answer
    Csv,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Format {
    /// With excerpts of the source
    #[default]
    Full,
    /// One line for each diagnostic
    Concise,
    /// For programs
    Json,
    /// Annotations for GitHub Actions
    Github,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum TableFormat {
    /// A line for each row of inputs
    #[default]
    Full,
    /// As @table takes it
    Compact,
    /// For a spreadsheet, with an empty column between the inputs and the outputs
    Csv,
    /// For programs
    Json,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum RunFormat {
    /// The grid, the pegs or the stacks
    #[default]
    Full,
    /// The figures of the run, for programs
    Json,
}

impl Moment {
    pub fn options(&self, hanoi: &HanoiFlags) -> Options {
        let mut options = hanoi.options();
        options.domino.inputs = self.inputs.clone();
        options.domino.skips_proof = true;
        options
    }
}
