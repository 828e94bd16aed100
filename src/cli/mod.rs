//! The `topple` command: its arguments, its files and the terminal.

mod args;
mod build;
mod check;
mod examples;
mod explain;
mod files;
mod flag_values;
mod fmt;
mod generate;
mod grade;
mod grid;
mod hanoi_flags;
mod interrupt;
mod output;
mod render;
mod repair;
mod route;
mod run;
mod show;
mod shrink;
mod side_by_side;
mod solve;
mod stale;
mod status;
mod table;
mod watch;

use args::{Cli, Command};
use clap::{CommandFactory, Parser};
use output::terminal;
use status::Status;
use std::ffi::OsString;
use std::io::{self, Write};

/// Takes the program's name and its arguments, and gives the exit code.
pub fn main(arguments: Vec<OsString>) -> u8 {
    let Cli { command, color } = Cli::parse_from(arguments);
    terminal::choose_colour(color);
    let status = dispatch(command).unwrap_or_else(|error| {
        if error.downcast_ref().is_some_and(terminal::is_closed_pipe) {
            return Status::Clean;
        }
        terminal::complain(format_args!("{error:#}"));
        Status::Failed
    });
    // Within another program, nothing else would write what is left.
    let _ = io::stdout().flush();
    status as u8
}

fn dispatch(command: Command) -> anyhow::Result<Status> {
    match command {
        Command::Check(args) if args.watch => watch::watch(&args),
        Command::Check(args) => check::check(&args),
        Command::Run(args) => run::run(&args),
        Command::Table(args) => table::table(&args),
        Command::Route(args) => route::route(&args),
        Command::Repair(args) => repair::repair(&args),
        Command::Build(args) if args.stale => stale::build_stale(&args),
        Command::Build(args) => build::build(&args),
        Command::Shrink(args) => shrink::shrink(&args),
        Command::Solve(args) => solve::solve(&args),
        Command::Grade(args) => grade::grade(&args),
        Command::Generate(args) => generate::generate(&args),
        Command::Fmt(args) => fmt::fmt(&args),
        Command::Render(args) => render::render(&args),
        Command::Explain { code, markdown } => explain::explain(code.as_deref(), markdown),
        Command::Lsp {
            client_process_id, ..
        } => crate::server::serve(client_process_id),
        Command::Completions { shell } => {
            // It is buffered, since the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "topple", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Status::Clean)
        }
    }
}
