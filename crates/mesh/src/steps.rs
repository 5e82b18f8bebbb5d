//! Sets of steps, and their spelling: `0:10:2,15,last`.

use std::collections::BTreeSet;
use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::StepId;

/// Steps that someone wants. The default is all of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Steps(Option<Vec<Run>>);

/// `None` stands for the last step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Run {
    first: Option<u32>,
    last: Option<u32>,
    stride: NonZeroU32,
}

const ONE: NonZeroU32 = NonZeroU32::MIN;

/// Steps that are misspelt or that a case does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum StepsError {
    /// The text is not a step or a run of steps.
    #[error(
        "{0:?} is not a step such as 4 or last, or a run such as 0:10 or 0:10:2 (start:end:stride, the end included)"
    )]
    Spelling(String),
    /// A run ends before it starts.
    #[error("the steps {first}:{last} end before they start")]
    Backwards {
        /// Its start.
        first: u32,
        /// Its end.
        last: u32,
    },
    /// A step lies past the case's last.
    #[error("there is no step {step}: the case has steps 0 to {last}")]
    Missing {
        /// The step asked for.
        step: u32,
        /// The case's last step.
        last: u32,
    },
}

impl Steps {
    /// These steps of a case that has `count`, in order and each once.
    pub fn resolve(&self, count: usize) -> Result<Vec<StepId>, StepsError> {
        let final_step = count as u32 - 1;
        let mut steps = BTreeSet::new();
        for run in self.0.as_deref().unwrap_or(&[Run { first: Some(0), last: None, stride: ONE }]) {
            let (first, last) = (run.first.unwrap_or(final_step), run.last.unwrap_or(final_step));
            let reached = first + last.saturating_sub(first) / run.stride * run.stride.get();
            if reached > final_step {
                return Err(StepsError::Missing { step: reached, last: final_step });
            }
            if last < first {
                return Err(StepsError::Backwards { first, last });
            }
            steps.extend((first..=last).step_by(run.stride.get() as usize).map(StepId));
        }
        Ok(steps.into_iter().collect())
    }

    /// Whether this is the default, which names no step.
    pub fn is_all(&self) -> bool {
        self.0.is_none()
    }
}

/// Evenly spaced steps become one run.
impl FromIterator<u32> for Steps {
    fn from_iter<I: IntoIterator<Item = u32>>(steps: I) -> Self {
        let mut runs: Vec<Run> = Vec::new();
        for step in steps {
            if let Some(Run { first: Some(first), last: Some(last), stride }) = runs.last_mut()
                && let Some(gap) = NonZeroU32::new(step.saturating_sub(*last))
                && (first == last || gap == *stride)
            {
                (*stride, *last) = (gap, step);
            } else {
                runs.push(Run { first: Some(step), last: Some(step), stride: ONE });
            }
        }
        Self(Some(runs))
    }
}

impl FromStr for Steps {
    type Err = StepsError;

    fn from_str(text: &str) -> Result<Self, StepsError> {
        let runs = text.split(',').map(|run| parse_run(run).ok_or_else(|| StepsError::Spelling(run.into())));
        Ok(Self(Some(runs.collect::<Result<_, _>>()?)))
    }
}

fn parse_run(text: &str) -> Option<Run> {
    let step = |text: &str| if text == "last" { Some(None) } else { text.parse().ok().map(Some) };
    let (first, last, stride) = match *text.split(':').map(str::trim).collect::<Vec<_>>() {
        [one] => return step(one).map(|step| Run { first: step, last: step, stride: ONE }),
        [first, last] => (first, last, "1"),
        [first, last, stride] => (first, last, stride),
        _ => return None,
    };
    Some(Run {
        first: if first.is_empty() { Some(0) } else { step(first)? },
        last: if last.is_empty() { None } else { step(last)? },
        stride: stride.parse().ok()?,
    })
}

impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(runs) = &self.0 else { return f.write_str("0:last") };
        let step = |step: Option<u32>| step.map_or("last".into(), |step| step.to_string());
        let spelt = runs.iter().map(|run| match run.stride {
            _ if run.first == run.last => step(run.first),
            ONE => format!("{}:{}", step(run.first), step(run.last)),
            stride => format!("{}:{}:{stride}", step(run.first), step(run.last)),
        });
        f.write_str(&spelt.collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn of_eleven(text: &str) -> Result<Vec<u32>, StepsError> {
        Ok(text.parse::<Steps>()?.resolve(11)?.iter().map(|step| step.0).collect())
    }

    #[test]
    fn every_spelling() {
        assert_eq!(of_eleven("0:10:2").unwrap(), [0, 2, 4, 6, 8, 10]);
        assert_eq!(of_eleven("9, 0,4,4").unwrap(), [0, 4, 9]);
        assert_eq!(of_eleven(":1,9:").unwrap(), [0, 1, 9, 10]);
        assert_eq!(of_eleven("::5,last").unwrap(), [0, 5, 10]);
        assert_eq!(of_eleven("0:11:5").unwrap(), [0, 5, 10]);
    }

    #[test]
    fn nothing_is_dropped_quietly() {
        assert_eq!(of_eleven("0:4000000000"), Err(StepsError::Missing { step: 4_000_000_000, last: 10 }));
        assert_eq!(of_eleven("12:"), Err(StepsError::Missing { step: 12, last: 10 }));
        assert_eq!(of_eleven("5:2"), Err(StepsError::Backwards { first: 5, last: 2 }));
        for text in ["", "a", "1.5", "-1", "0:4:0", "1:2:3:4"] {
            assert_eq!(of_eleven(text), Err(StepsError::Spelling(text.into())));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn printed_steps_parse_back(steps in prop::collection::btree_set(0u32..11, 1..11)) {
            let text = steps.iter().copied().collect::<Steps>().to_string();
            prop_assert_eq!(of_eleven(&text).unwrap(), Vec::from_iter(steps));
        }
    }
}
