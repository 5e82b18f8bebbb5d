//! What to run: the lists of an HPL.dat, or our own choice.

use std::path::{Path, PathBuf};

use blockyard_base::memory::available_bytes;
use blockyard_linalg::{System, Tuning};

use crate::{Error, Result, Test};

/// With no N given, the test takes about this long, if this share of the memory allows.
const CHOSEN_SECONDS: f64 = 30.0;
const CHOSEN_SHARE: f64 = 0.8;
const PROBE_N: usize = 2000;
/// What the process needs beside the matrix.
const SPARE_BYTES: f64 = 64.0 * 1024.0 * 1024.0;

/// Where the report goes.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Output {
    Stdout,
    Stderr,
    File(PathBuf),
}

/// The settings of a run, by their names in HPL.dat. Each combination of the lists is a test.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    /// Where the report goes.
    pub output: Output,
    pub(crate) n: Vec<usize>,
    pub(crate) nb: Vec<usize>,
    pub(crate) pmap: usize,
    pub(crate) grids: Vec<(usize, usize)>,
    pub(crate) threshold: f64,
    pub(crate) pfact: Vec<usize>,
    pub(crate) nbmin: Vec<usize>,
    pub(crate) ndiv: Vec<usize>,
    pub(crate) rfact: Vec<usize>,
    pub(crate) bcast: Vec<usize>,
    pub(crate) depth: Vec<usize>,
    /// SWAP, its threshold, L1, U, EQUIL and ALIGN.
    pub(crate) rest: [usize; 6],
}

fn available() -> f64 {
    available_bytes(Path::new("/")).map_or(f64::INFINITY, |bytes| bytes as f64)
}

impl Input {
    /// One test. The other settings are those nearest to our method.
    pub fn of_size(n: usize, nb: Option<usize>) -> Self {
        Self {
            output: Output::Stdout,
            n: vec![n],
            nb: vec![nb.unwrap_or_else(|| Tuning::default().panel_columns::<f64>(n))],
            pmap: 0,
            grids: vec![(1, 1)],
            threshold: 16.0,
            pfact: vec![1],
            nbmin: vec![8],
            ndiv: vec![2],
            rfact: vec![2],
            bcast: vec![0],
            depth: vec![1],
            rest: [1, 64, 0, 1, 0, 8],
        }
    }

    /// An N that takes about 30 s on this machine, or less if memory is short. It runs a small test to tell.
    pub fn choose_n() -> Result<usize> {
        let by_memory = ((CHOSEN_SHARE * available() - SPARE_BYTES).max(1e5) / 8.0).sqrt();
        let rates = Self::of_size(PROBE_N.min(by_memory as usize), None)
            .tests()
            .map(|test| Ok(test.run(false)?.gflops))
            .collect::<Result<Vec<f64>>>()?;
        let n = (1.5e9 * rates[0] * CHOSEN_SECONDS).cbrt().min(by_memory) as usize;
        Ok(if n > 256 { n - n % 256 } else { n })
    }

    /// Fails if any N is too large for the memory, so that no run ends half way.
    pub fn check_memory(&self) -> Result<()> {
        let (n, available) = (self.n.iter().copied().max().unwrap_or(0), available());
        let needed = System::<f64>::bytes(n) + SPARE_BYTES;
        if needed <= available {
            return Ok(());
        }
        let largest = ((available - SPARE_BYTES).max(0.0) / 8.0).sqrt() as usize / 100 * 99;
        Err(Error::TooLarge { n, needed_bytes: needed as u64, available_bytes: available as u64, largest })
    }

    /// Every combination, in HPL's order.
    pub fn tests(&self) -> impl Iterator<Item = Test> {
        let grids = Vec::from_iter(0..self.grids.len());
        let lists =
            [&grids, &self.n, &self.nb, &self.depth, &self.bcast, &self.rfact, &self.pfact, &self.nbmin, &self.ndiv]
                .map(Vec::clone);
        (0..lists.iter().map(Vec::len).product()).map(move |mut number: usize| {
            let mut choice = [0; 9];
            for (chosen, list) in choice.iter_mut().zip(&lists).rev() {
                (*chosen, number) = (list[number % list.len()], number / list.len());
            }
            let ([grid, n, nb, depth, bcast, rfact, pfact, nbmin, ndiv], letter) =
                (choice, |fact: usize| ['L', 'C', 'R'][fact]);
            let variant =
                format!("W{}{depth}{bcast}{}{ndiv}{}{nbmin}", ['R', 'C'][self.pmap], letter(rfact), letter(pfact));
            Test { variant, n, nb, p: self.grids[grid].0, q: self.grids[grid].1, threshold: self.threshold }
        })
    }
}
