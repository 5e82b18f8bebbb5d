//! `blockyard hpl`

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use blockyard_hpl::{Input, Output, Report};
use serde_json::json;

use crate::terminal;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  blockyard hpl\n  blockyard hpl HPL.dat\n  blockyard hpl -n 10000 --phases")]
pub struct Options {
    /// The input of netlib's HPL [default: ./HPL.dat, or else one test of about 30 s]
    #[arg(value_name = "HPL.dat", conflicts_with_all = ["n", "nb"])]
    input: Option<PathBuf>,
    /// Run one test of this size
    #[arg(short, long)]
    n: Option<usize>,
    /// The width of a panel in that test
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
    nb: Option<u16>,
    /// Show the time and rate of each phase
    #[arg(long)]
    phases: bool,
    /// Print JSON in place of a report on standard output
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    let usual =
        Some(PathBuf::from("HPL.dat")).filter(|path| options.n.is_none() && options.nb.is_none() && path.exists());
    let path = options.input.clone().or(usual);
    let input = match &path {
        Some(path) => Input::read(path)?,
        None => Input::of_size(options.n.map_or_else(Input::choose_n, Ok)?, options.nb.map(usize::from)),
    };
    input.check_memory()?;
    let destination: Box<dyn Write> = match &input.output {
        Output::Stdout if options.json => Box::new(io::sink()),
        Output::Stdout => Box::new(&mut *out),
        Output::Stderr => Box::new(io::stderr()),
        Output::File(name) => {
            path.iter().try_for_each(|path| blockyard_monitor::refuse_same_file(path, name))?;
            Box::new(BufWriter::new(File::create(name).with_context(|| name.display().to_string())?))
        }
    };
    let (mut report, mut outcomes) = (Report::begin(destination, &input)?, Vec::new());
    for test in input.tests() {
        let outcome = test.run(options.phases)?;
        report.add(&outcome)?;
        outcomes.push(outcome);
    }
    report.end()?;
    if options.json {
        terminal::json(out, &json!({"tests": outcomes}))?;
        out.flush()?;
    }
    let failed = outcomes.iter().filter(|outcome| !outcome.has_passed).count();
    ensure!(failed == 0, "{failed} of {} failed the residual check", terminal::counted(outcomes.len() as u64, "test"));
    Ok(())
}
