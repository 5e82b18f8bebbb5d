//! The last minute's samples, for graphs and tables.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::{Sample, Summary, TaskTotal, Totals};

/// The samples of the last minute, or at a high rate the last 2,048.
#[derive(Clone, Debug, Default)]
pub struct History(VecDeque<Arc<Sample>>);

impl History {
    /// How far back it reaches.
    pub const SPAN_S: f64 = 60.0;
    pub(crate) const MOST_SAMPLES: usize = 2048;

    /// Adds the next sample, and forgets what is then too old.
    pub fn push(&mut self, sample: Arc<Sample>) {
        let is_full = self.0.len() >= Self::MOST_SAMPLES;
        let old = self.0.iter().take_while(|old| old.time_s <= sample.time_s - Self::SPAN_S).count();
        self.0.drain(..old.max(is_full.into()));
        self.0.push_back(sample);
    }

    /// The newest sample.
    pub fn latest(&self) -> Option<&Sample> {
        self.0.back().map(Arc::as_ref)
    }

    /// The samples that ended in the last `span_s`, oldest first.
    pub fn last(&self, span_s: f64) -> impl DoubleEndedIterator<Item = &Sample> {
        let start_s = self.latest().map_or(0.0, |latest| latest.time_s - span_s);
        self.0.range(self.0.partition_point(|sample| sample.time_s <= start_s)..).map(Arc::as_ref)
    }

    /// The sums over the last `span_s`.
    pub fn summary(&self, span_s: f64) -> Summary {
        Totals::from_iter(self.last(span_s)).summary()
    }

    /// A figure's mean over the last `span_s`, if any sample has it.
    pub fn mean(&self, span_s: f64, figure: impl Fn(&Sample) -> Option<f64>) -> Option<f64> {
        let each =
            self.last(span_s).filter_map(|sample| Some((figure(sample)? * sample.interval_s, sample.interval_s)));
        each.reduce(|a, b| (a.0 + b.0, a.1 + b.1)).map(|(sum, seconds)| sum / seconds)
    }

    /// Each task's sum over the whole of it, the busiest first.
    pub fn task_totals(&self) -> Vec<TaskTotal> {
        let mut totals = Totals::default();
        self.0.iter().for_each(|sample| totals.add_tasks(sample));
        totals.summary().tasks
    }

    /// A figure's means over `points` equal parts of the last `span_s`, oldest first. The parts are
    /// fixed in time, so a graph of them scrolls without shimmering.
    pub fn series(&self, span_s: f64, points: usize, figure: impl Fn(&Sample) -> Option<f64>) -> Vec<Option<f64>> {
        let (step_s, mut sums) = (span_s / points as f64, vec![(0.0, 0.0); points]);
        let start_s = self.latest().map_or(0.0, |latest| (latest.time_s / step_s).ceil() * step_s - span_s);
        for (sample, figure) in self.last(span_s).filter_map(|sample| Some((sample, figure(sample)?))) {
            let [from, to] =
                [sample.time_s - sample.interval_s, sample.time_s].map(|time_s| (time_s - start_s) / step_s);
            for (point, (sum, weights)) in sums.iter_mut().enumerate().take(to.ceil() as usize).skip(from as usize) {
                let weight = (to.min(point as f64 + 1.0) - from.max(point as f64)).max(0.0);
                (*sum, *weights) = (*sum + weight * figure, *weights + weight);
            }
        }
        sums.into_iter().map(|(sum, weights)| (weights > 1e-6).then(|| sum / weights)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn history(interval_s: f64, count: u32) -> History {
        let mut history = History::default();
        for index in 1..=count {
            let index = f64::from(index);
            history.push(
                Sample { time_s: index * interval_s, interval_s, cpu_percent: index, ..Sample::default() }.into(),
            );
        }
        history
    }

    #[test]
    fn a_series_averages_short_samples_and_repeats_long_ones() {
        let series = |history: History| history.series(4.0, 4, |sample| Some(sample.cpu_percent));
        assert_eq!(series(history(0.5, 5)), [None, Some(1.5), Some(3.5), Some(5.0)]);
        assert_eq!(series(history(2.0, 3)), [Some(2.0), Some(2.0), Some(3.0), Some(3.0)]);
    }

    #[test]
    fn it_is_bounded_by_time_and_by_count() {
        assert_eq!([history(1.0, 500).0.len(), history(0.001, 9000).0.len()], [60, History::MOST_SAMPLES]);
    }
}
