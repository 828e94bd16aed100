//! The `topple` command: arguments, files and the terminal. Knows no language but through `Analysis`.

mod args;
mod check;
mod excerpt;
mod explain;
mod files;
mod fmt;
mod output;
mod show;
mod terminal;
mod watch;

use args::{Cli, Command};
use clap::{CommandFactory, Parser};
use std::io::{self, Write};
use std::process::ExitCode;

/// The exit code. The worst of several counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    #[default]
    Clean,
    Faulty,
    Failed,
}

pub fn main() -> ExitCode {
    let status = run(Cli::parse().command).unwrap_or_else(|error| {
        if error.downcast_ref().is_some_and(terminal::is_closed_pipe) {
            return Status::Clean;
        }
        terminal::complain(format_args!("{error:#}"));
        Status::Failed
    });
    ExitCode::from(status as u8)
}

fn run(command: Command) -> anyhow::Result<Status> {
    match command {
        Command::Check(args) if args.watch => watch::watch(&args),
        Command::Check(args) => check::check(&args),
        Command::Run(args) => show::run(&args),
        Command::Table(args) => show::table(&args),
        Command::Solve(args) => show::solve(&args),
        Command::Fmt(args) => fmt::fmt(&args),
        Command::Render(args) => show::render(&args),
        Command::Explain { code, markdown } => explain::explain(code.as_deref(), markdown),
        Command::Lsp { client_process_id, .. } => crate::server::serve(client_process_id),
        Command::Completions { shell } => {
            // Buffered, since the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "topple", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Status::Clean)
        }
    }
}

impl Status {
    fn faulty_if(condition: bool) -> Self {
        if condition { Self::Faulty } else { Self::Clean }
    }
}
