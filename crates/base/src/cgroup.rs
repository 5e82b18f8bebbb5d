//! Control groups, of either version. A limit on any group above a process holds for it.

use std::path::{Path, PathBuf};

/// One control group.
pub struct Group {
    folder: PathBuf,
    is_unified: bool,
}

/// The groups of `controller` that hold a process, from its own upwards. `membership` is its
/// `/proc/PID/cgroup`, and `root` is `/` outside tests.
///
/// A container sees its own group as the top one, so some of these may not exist.
pub fn groups(root: &Path, membership: &str, controller: &str) -> Vec<Group> {
    let lines = || membership.lines().filter_map(|line| line.split_once(':')?.1.split_once(':'));
    let separate = lines().find(|(controllers, _)| controllers.split(',').any(|name| name == controller));
    let Some((controllers, path)) = separate.or_else(|| lines().find(|(controllers, _)| controllers.is_empty())) else {
        return Vec::new();
    };
    let is_unified = controllers.is_empty();
    let mount = root.join("sys/fs/cgroup").join(if is_unified { "" } else { controller });
    let paths = Path::new(path.trim_start_matches('/')).ancestors();
    paths.map(|path| Group { folder: mount.join(path), is_unified }).collect()
}

impl Group {
    /// One of two things, for version 1 and for version 2.
    pub fn either<T>(&self, first: T, second: T) -> T {
        if self.is_unified { second } else { first }
    }

    /// The path of one of its files.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// The text of one of its files.
    pub fn read(&self, name: &str) -> Option<String> {
        std::fs::read_to_string(self.path(name)).ok()
    }

    /// The number in one of its files.
    pub fn number(&self, name: &str) -> Option<u64> {
        self.read(name)?.trim().parse().ok()
    }

    /// Its limit on memory. For none, version 2 writes `max` and version 1 nearly 2^63.
    pub fn memory_limit_bytes(&self) -> Option<u64> {
        self.number(self.either("memory.limit_in_bytes", "memory.max")).filter(|&limit| limit < 1 << 62)
    }

    /// Its quota of CPU time. For none, version 2 writes `max` and version 1 `-1`.
    pub fn quota_cores(&self) -> Option<f64> {
        let (quota, period): (u64, u64) = if self.is_unified {
            let text = self.read("cpu.max")?;
            let (quota, period) = text.trim().split_once(' ')?;
            (quota.parse().ok()?, period.parse().ok()?)
        } else {
            (self.number("cpu.cfs_quota_us")?, self.number("cpu.cfs_period_us")?)
        };
        Some(quota as f64 / period as f64)
    }
}
