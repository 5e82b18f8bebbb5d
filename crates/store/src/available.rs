//! How much more memory this process can have: what the machine has free, or what the tightest
//! control group above the process allows.

use std::fs::read_to_string;
use std::path::Path;

/// The files of one version of control groups.
struct Version {
    mount: &'static str,
    limit: &'static str,
    usage: &'static str,
    /// The lines of `memory.stat` that count cached files, which the kernel gives up on demand.
    cache: [&'static str; 2],
}

const V1: Version = Version {
    mount: "sys/fs/cgroup/memory",
    limit: "memory.limit_in_bytes",
    usage: "memory.usage_in_bytes",
    cache: ["total_active_file", "total_inactive_file"],
};
const V2: Version = Version {
    mount: "sys/fs/cgroup",
    limit: "memory.max",
    usage: "memory.current",
    cache: ["active_file", "inactive_file"],
};

/// `root` is `/` outside tests. `None` if the system tells nothing.
pub fn available_bytes(root: &Path) -> Option<u64> {
    let read = |path: &str| read_to_string(root.join(path)).unwrap_or_default();
    let machine = field(&read("proc/meminfo"), "MemAvailable:").map(|kibibytes| kibibytes * 1024);
    let in_group = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let version = match controllers {
            "" => V2,
            _ => controllers.split(',').any(|name| name == "memory").then_some(V1)?,
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        groups.filter_map(|group| headroom(&root.join(version.mount).join(group), &version)).min()
    };
    read("proc/self/cgroup").lines().filter_map(in_group).chain(machine).min()
}

/// `None` for a group without a limit: version 2 writes `max` for that, and version 1 nearly 2^63.
fn headroom(group: &Path, version: &Version) -> Option<u64> {
    let read = |name: &str| read_to_string(group.join(name)).ok();
    let number = |name: &str| read(name)?.trim().parse::<u64>().ok();
    let limit = number(version.limit).filter(|&limit| limit < 1 << 62)?;
    let statistics = read("memory.stat").unwrap_or_default();
    let cache: u64 = version.cache.iter().filter_map(|name| field(&statistics, name)).sum();
    Some(limit.saturating_sub(number(version.usage)?.saturating_sub(cache)))
}

fn field(table: &str, name: &str) -> Option<u64> {
    table
        .lines()
        .map(str::split_whitespace)
        .find_map(|mut words| (words.next()? == name).then(|| words.next()?.parse().ok())?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_files(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in [("proc/meminfo", "MemFree: 1 kB\nMemAvailable:  1000 kB\n")].iter().chain(files) {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        available_bytes(root.path())
    }

    #[test]
    fn without_groups_the_machine_decides() {
        assert_eq!(with_files(&[]), Some(1_024_000));
    }

    #[test]
    fn a_limit_on_a_parent_group_counts_and_cached_files_are_free() {
        let files = [
            ("proc/self/cgroup", "0::/job/task\n"),
            ("sys/fs/cgroup/job/task/memory.max", "max\n"),
            ("sys/fs/cgroup/job/memory.max", "5000\n"),
            ("sys/fs/cgroup/job/memory.current", "4000\n"),
            ("sys/fs/cgroup/job/memory.stat", "inactive_file 300\nactive_file 200\nshmem 900\n"),
        ];
        assert_eq!(with_files(&files), Some(1500));
    }

    #[test]
    fn a_container_on_version_one_sees_its_group_as_the_root() {
        let files = [
            ("proc/self/cgroup", "5:cpu:/a\n4:memory:/docker/abc\n0::/\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n"),
            ("sys/fs/cgroup/memory/memory.usage_in_bytes", "1000\n"),
        ];
        assert_eq!(with_files(&files), Some(4000));
    }
}
