//! One test: make the system, time its solution, and check that.

use std::time::{Instant, SystemTime};

use blockyard_linalg::{System, Tuning};
use blockyard_monitor::{Counter, Monitor, Options};
use rayon::prelude::*;
use serde::Serialize;

use crate::{Result, generator};

/// The unit of rounding, 2^-53.
pub const EPSILON: f64 = f64::EPSILON / 2.0;

/// One combination of an [`Input`](crate::Input)'s lists.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "these are HPL's names")]
pub struct Test {
    /// HPL's code for the other settings, such as `WR01R2R4`.
    pub variant: String,
    pub n: usize,
    pub nb: usize,
    pub p: usize,
    pub q: usize,
    /// A scaled residual below this passes. With zero or less there is no check.
    pub threshold: f64,
}

/// What a test gave.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The test.
    #[serde(flatten)]
    pub test: Test,
    /// When the solution began.
    #[serde(skip)]
    pub start: SystemTime,
    /// How long it took.
    pub time_s: f64,
    /// `2/3 N^3 + 3/2 N^2` over that time.
    pub gflops: f64,
    /// `|A x - b| / (eps (|A| |x| + |b|) N)` in the infinity norm, if it was checked.
    pub residual: Option<f64>,
    /// Whether that is below the threshold, or was not checked.
    pub has_passed: bool,
    /// Where the time went, if that was asked for.
    pub phases: Vec<Phase>,
}

/// One part of the solution.
#[derive(Clone, Debug, Serialize)]
pub struct Phase {
    /// `update`, `panel`, `swap`, `back substitution`, or `idle` for the rest of the threads' time.
    pub name: &'static str,
    /// Its time, summed over the threads.
    pub cpu_s: f64,
    /// Its rate on one thread, if it does arithmetic.
    pub gflops: Option<f64>,
}

impl Test {
    /// Runs it. Phases need [`blockyard_monitor::TaskLayer`] in the program's subscriber.
    pub fn run(self, wants_phases: bool) -> Result<Outcome> {
        let (n, mut tuning) = (self.n, Tuning::default());
        tuning.panel_columns = Some(self.nb);
        let mut system = System::new(n, &tuning, |row, numbers: &mut [f64]| {
            let mut sequence = generator::row(n, row);
            numbers.iter_mut().zip(&mut sequence).for_each(|(number, next)| *number = next);
            sequence.next().unwrap_or_default()
        })?;
        let options = Options { counters: vec![Counter::Tasks], children: false, rate: 4.0, ..Options::default() };
        let monitor = wants_phases.then(|| Monitor::start(options)).transpose()?;

        let (start, timer) = (SystemTime::now(), Instant::now());
        let x = system.solve();
        let time_s = timer.elapsed().as_secs_f64();

        let summary = monitor.map(|monitor| monitor.stop()).transpose()?;
        drop(system);
        let residual = (self.threshold > 0.0).then(|| scaled_residual(&x));
        Ok(Outcome {
            start,
            time_s,
            gflops: (2.0 / 3.0 * n as f64 + 1.5) * (n as f64).powi(2) / time_s / 1e9,
            has_passed: residual.is_none_or(|residual| residual < self.threshold),
            residual,
            phases: summary.map_or_else(Vec::new, |summary| phases(&summary, n, &tuning, time_s)),
            test: self,
        })
    }
}

/// From the generator again, with none of the solver's code.
fn scaled_residual(x: &[f64]) -> f64 {
    let of_row = |row: usize| {
        let mut sequence = generator::row(x.len(), row);
        let (product, norm) =
            x.iter().zip(&mut sequence).fold((0.0, 0.0), |sums, (x, a)| (sums.0 + a * x, sums.1 + a.abs()));
        let b = sequence.next().unwrap_or_default();
        [(product - b).abs(), norm, b.abs(), x[row].abs()]
    };
    // By this order, NaN is the largest.
    let larger = |a: [f64; 4], b: [f64; 4]| std::array::from_fn(|it| std::cmp::max_by(a[it], b[it], f64::total_cmp));
    let [residual, a_norm, b_norm, x_norm] = (0..x.len()).into_par_iter().map(of_row).reduce(|| [0.0; 4], larger);
    if x.is_empty() { 0.0 } else { residual / (EPSILON * (a_norm * x_norm + b_norm) * x.len() as f64) }
}

fn phases(summary: &blockyard_monitor::Summary, n: usize, tuning: &Tuning, time_s: f64) -> Vec<Phase> {
    let width = tuning.panel_columns::<f64>(n);
    let of_panel =
        |first: usize| (width.min(n - first) as f64).powi(2) * ((n - first) as f64 - width.min(n - first) as f64 / 3.0);
    let (panels, n): (f64, f64) = ((0..n).step_by(width).map(of_panel).sum(), n as f64);
    let flops =
        [("update", 2.0 / 3.0 * n.powi(3) - panels), ("panel", panels), ("swap", 0.0), ("back substitution", n * n)];
    let mut phases = Vec::from(flops.map(|(name, flops)| {
        let cpu_s = summary.tasks.iter().find(|task| &*task.name == name).map_or(0.0, |task| task.cpu_s);
        Phase { name, cpu_s, gflops: (flops > 0.0 && cpu_s > 0.0).then(|| flops / cpu_s / 1e9) }
    }));
    let idle_s = tuning.threads as f64 * time_s - phases.iter().map(|phase| phase.cpu_s).sum::<f64>();
    phases.push(Phase { name: "idle", cpu_s: idle_s.max(0.0), gflops: None });
    phases
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_check_passes_a_solution_and_nothing_near_one() {
        let [[a, b, e], [c, d, f]] =
            [0, 1].map(|row| Vec::from_iter(generator::row(2, row).take(3)).try_into().unwrap()) as [[f64; 3]; 2];
        let x = [(e * d - b * f) / (a * d - b * c), (a * f - e * c) / (a * d - b * c)];
        assert!(scaled_residual(&x) < 2.0);
        assert!(scaled_residual(&[x[0], x[1] + 1e-12]) > 16.0);
        assert!(scaled_residual(&[f64::NAN, x[1]]).is_nan());
    }
}
