//! Sets of cores.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// More than the kernel supports.
pub(crate) const MAX_CORES: u32 = 1 << 14;

/// A set of cores, written as the kernel does: `0-3,8`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Cores(Arc<[u32]>);

impl std::ops::Deref for Cores {
    type Target = [u32];

    /// Their numbers, rising.
    fn deref(&self) -> &[u32] {
        &self.0
    }
}

impl Cores {
    /// The cores that are in any of `sets`.
    pub(crate) fn union<'a>(sets: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut sets = Vec::from_iter(sets);
        sets.dedup();
        sets.into_iter().flat_map(|set| set.iter().copied()).collect()
    }
}

impl FromIterator<u32> for Cores {
    fn from_iter<I: IntoIterator<Item = u32>>(cores: I) -> Self {
        let mut cores = Vec::from_iter(cores);
        cores.sort_unstable();
        cores.dedup();
        Self(cores.into())
    }
}

impl fmt::Display for Cores {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, run) in self.chunk_by(|a, b| a + 1 == *b).enumerate() {
            write!(out, "{}{}", if index == 0 { "" } else { "," }, run[0])?;
            if let [_, .., last] = run {
                write!(out, "-{last}")?;
            }
        }
        Ok(())
    }
}

impl From<Cores> for String {
    fn from(cores: Cores) -> Self {
        cores.to_string()
    }
}

impl TryFrom<String> for Cores {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut next = 0;
        let run = |run: &str| {
            let (first, last) = run.split_once('-').unwrap_or((run, run));
            let (first, last): (u32, u32) = (first.parse().ok()?, last.parse().ok()?);
            let is_rising = next <= first && first <= last && last < MAX_CORES;
            next = last.saturating_add(1);
            is_rising.then_some(first..=last)
        };
        let runs: Option<Vec<_>> = text.trim().split_terminator(',').map(run).collect();
        Ok(runs.ok_or_else(|| format!("{text:?} is not a list of cores"))?.into_iter().flatten().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_are_written_as_the_kernel_does() {
        assert_eq!(Cores::from_iter([8, 2, 0, 1, 10, 11, 1]).to_string(), "0-2,8,10-11");
        assert!(Cores::try_from("0-4000000000".to_string()).is_err());
    }

    proptest::proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn any_set_comes_back_from_its_text(cores in proptest::collection::vec(0..40u32, 0..30)) {
            let cores = Cores::from_iter(cores);
            assert_eq!(Cores::try_from(cores.to_string()), Ok(cores));
        }
    }
}
