//! The `blockyard` command. Each subcommand converts its options, calls the library and prints.

mod demo;
mod info;
mod options;
mod stats;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Load the wanted part of a simulation result once, into shared memory.
#[derive(Parser)]
#[command(name = "blockyard", version, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write a small rotor wake, load part of it, and show what that cost
    Demo(demo::Options),
    /// Show a case's elements, values and steps, and the memory that a selection would take
    Info(info::Options),
    /// Load a selection, and show its counts, bounds, min, max and sum by step
    Stats(stats::Options),
}

fn run(command: Command) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match command {
        Command::Demo(options) => demo::run(&options, &mut out)?,
        Command::Info(options) => info::run(&options, &mut out)?,
        Command::Stats(options) => stats::run(&options, &mut out)?,
    }
    Ok(out.flush()?)
}

fn main() -> ExitCode {
    let Err(error) = run(Arguments::parse().command) else { return ExitCode::SUCCESS };
    // A reader such as `head` has seen all that it wants.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let advice = match error.downcast_ref() {
        Some(blockyard::Error::OverBudget(_) | blockyard::Error::StepOverBudget(..)) => {
            ". Select less with --values or --only-element, or raise --memory"
        }
        _ => "",
    };
    eprintln!("error: {}{advice}", terminal::printable(&format!("{error:#}")));
    ExitCode::FAILURE
}
