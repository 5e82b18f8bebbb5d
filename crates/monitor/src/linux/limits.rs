//! What a process's control groups allow it, and how often a quota stops it.

use std::path::PathBuf;
use std::sync::Arc;

use blockyard_base::cgroup::{Group, groups};
use blockyard_base::field;

use super::Round;
use super::files::Kept;
use crate::sample::{percent, rounded};
use crate::{Cores, Limits};

/// Long enough for several of a quota's periods, which are usually 100 ms.
const PERIOD_NANOS: u64 = 490_000_000;
/// How often the limits of groups that are already known are read again.
const SURVEY_PERIOD_NANOS: u64 = 4_000_000_000;

#[derive(Default)]
pub struct LimitWatch {
    /// `/` outside tests.
    root: PathBuf,
    shown: Arc<Limits>,
    last_nanos: u64,
    survey_nanos: u64,
    pid: u32,
    cgroup: Kept,
    membership: String,
    quotas: Vec<Quota>,
}

struct Quota {
    stat_path: PathBuf,
    stat: Kept,
    /// How many periods there have been, and how many ran out.
    periods: Option<[u64; 2]>,
}

impl LimitWatch {
    pub fn new(root: PathBuf) -> Self {
        Self { root, ..Self::default() }
    }

    pub fn read(
        &mut self,
        round: &mut Round<'_>,
        now_nanos: u64,
        pid: u32,
        affinity: impl FnOnce() -> Option<Cores>,
    ) -> Option<Arc<Limits>> {
        if round.is_first || now_nanos - self.last_nanos >= PERIOD_NANOS {
            self.last_nanos = now_nanos;
            if std::mem::replace(&mut self.pid, pid) != pid {
                self.cgroup = Kept::default();
            }
            let membership = round.files.read(&mut self.cgroup, || self.root.join(format!("proc/{pid}/cgroup")));
            let membership = membership.map_or_else(|| self.membership.clone(), String::from);
            if round.is_first || membership != self.membership || now_nanos - self.survey_nanos > SURVEY_PERIOD_NANOS {
                (self.membership, self.survey_nanos) = (membership, now_nanos);
                self.survey();
            }
            let limits = Arc::make_mut(&mut self.shown);
            limits.throttled_percent =
                self.quotas.iter_mut().filter_map(|quota| quota.throttled(round)).reduce(f64::max);
            limits.affinity = affinity();
            let allowed = limits.affinity.as_ref().unwrap_or(&limits.cores).len().min(limits.cores.len());
            limits.usable_cores = limits.quota_cores.unwrap_or(f64::INFINITY).min(allowed as f64);
        }
        (!self.shown.cores.is_empty()).then(|| self.shown.clone())
    }

    fn survey(&mut self) {
        let groups = |controller| groups(&self.root, &self.membership, controller);
        let limits = Arc::make_mut(&mut self.shown);
        limits.memory_bytes = groups("memory").iter().filter_map(Group::memory_limit_bytes).min();

        let cpuset = |group: &Group| group.read(group.either("cpuset.effective_cpus", "cpuset.cpus.effective"));
        let online = || std::fs::read_to_string(self.root.join("sys/devices/system/cpu/online")).ok();
        let cores = groups("cpuset").iter().find_map(cpuset).or_else(online);
        limits.cores = cores.and_then(|text| text.try_into().ok()).unwrap_or_default();

        let mut known = std::mem::take(&mut self.quotas);
        limits.quota_cores = None;
        for group in groups("cpu") {
            let Some(cores) = group.quota_cores().map(rounded) else { continue };
            limits.quota_cores = Some(limits.quota_cores.map_or(cores, |tightest| tightest.min(cores)));
            let stat_path = group.path("cpu.stat");
            let quota = known.extract_if(.., |quota| quota.stat_path == stat_path).next();
            self.quotas.push(quota.unwrap_or(Quota { stat_path, stat: Kept::default(), periods: None }));
        }
    }
}

impl Quota {
    fn throttled(&mut self, round: &mut Round<'_>) -> Option<f64> {
        let text = round.files.read(&mut self.stat, || &self.stat_path)?;
        let [all, throttled] = [field(&text, "nr_periods")?, field(&text, "nr_throttled")?];
        let [all_before, throttled_before] = self.periods.replace([all, throttled])?;
        Some(percent(throttled.checked_sub(throttled_before)?, all.checked_sub(all_before)?).min(100.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::linux::tests::{rounds, write};

    fn check(files: &[(&str, &str)], stat: &str, expected: &Limits) {
        let root = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| write(root.path(), name, text));
        let (mut watch, mut limits) = (LimitWatch::new(root.path().into()), None);
        rounds(2, |round, second| {
            write(root.path(), stat, &format!("nr_periods {}\nnr_throttled {}\n", 50 + 10 * second, 7 + 4 * second));
            limits = watch.read(round, second as u64 * 1_000_000_000, 5, || None);
        });
        assert_eq!(limits.as_deref(), Some(expected));
    }

    #[test]
    fn a_quota_on_a_parent_group_counts_in_both_versions() {
        let expected = Limits {
            usable_cores: 1.5,
            cores: Cores::from_iter(4..8),
            affinity: None,
            quota_cores: Some(1.5),
            throttled_percent: Some(40.0),
            memory_bytes: Some(5000),
        };
        let second = [
            ("proc/5/cgroup", "0::/job/task\n"),
            ("sys/fs/cgroup/job/task/cpu.max", "max 100000\n"),
            ("sys/fs/cgroup/job/cpu.max", "150000 100000\n"),
            ("sys/fs/cgroup/job/cpuset.cpus.effective", "4-7\n"),
            ("sys/fs/cgroup/job/memory.max", "5000\n"),
        ];
        check(&second, "sys/fs/cgroup/job/cpu.stat", &expected);
        let first = [
            ("proc/5/cgroup", "3:memory:/job\n2:cpu,cpuacct:/job/task\n0::/\n"),
            ("sys/fs/cgroup/cpu/job/task/cpu.cfs_quota_us", "-1\n"),
            ("sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "75000\n"),
            ("sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "50000\n"),
            ("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "5000\n"),
            ("sys/devices/system/cpu/online", "4-7\n"),
        ];
        check(&first, "sys/fs/cgroup/cpu/job/cpu.stat", &expected);
    }
}
