//! The whole machine: its cores, memory, network and disks.

use std::path::PathBuf;
use std::sync::Arc;

use blockyard_base::field;
use foldhash::HashMap;

use super::files::Kept;
use super::{Round, numbers, tick_nanos};
use crate::cores::MAX_CORES;
use crate::sample::{per_s, percent, rounded};
use crate::{Counter, Machine, Traffic};

/// The kernel gives the cores' times in steps of 10 ms, so they need about half a second.
const PERIOD_NANOS: u64 = 490_000_000;
/// `/proc/diskstats` counts in these, whatever the disk has.
const SECTOR_BYTES: u64 = 512;

pub struct MachineWatch {
    /// `/` outside tests.
    root: PathBuf,
    shown: Option<Arc<Machine>>,
    last_nanos: u64,
    /// Each core's ticks: all of them, and those in which it did no work of ours.
    core_ticks: Vec<Option<[u64; 2]>>,
    interfaces: Devices<4>,
    disks: Devices<2>,
    stat: Kept,
    meminfo: Kept,
    net: Kept,
    diskstats: Kept,
}

impl MachineWatch {
    pub fn new(root: PathBuf) -> Self {
        Self {
            interfaces: Devices { folder: root.join("sys/class/net"), known: HashMap::default() },
            disks: Devices { folder: root.join("sys/block"), known: HashMap::default() },
            root,
            shown: None,
            last_nanos: 0,
            core_ticks: Vec::new(),
            stat: Kept::default(),
            meminfo: Kept::default(),
            net: Kept::default(),
            diskstats: Kept::default(),
        }
    }

    pub fn read(&mut self, round: &mut Round<'_>, now_nanos: u64) -> Option<Arc<Machine>> {
        let nanos = now_nanos - self.last_nanos;
        if round.is_first || nanos >= PERIOD_NANOS {
            self.last_nanos = now_nanos;
            let mut machine = Machine::default();
            self.read_cores(round, nanos, &mut machine);
            self.read_memory(round, &mut machine);
            self.read_network(round, nanos, &mut machine);
            self.read_disks(round, nanos, &mut machine);
            self.shown = (machine != Machine::default()).then(|| machine.into());
        }
        self.shown.clone()
    }

    fn read_cores(&mut self, Round { files, options, .. }: &mut Round<'_>, nanos: u64, machine: &mut Machine) {
        if !options.has(Counter::Machine) && !options.has(Counter::Cores) {
            return;
        }
        let text = files.read(&mut self.stat, || self.root.join("proc/stat")).unwrap_or_default();
        let before = std::mem::take(&mut self.core_ticks);
        for line in text.lines().skip(1).map_while(|line| line.strip_prefix("cpu")) {
            let fields = Vec::from_iter(numbers(line));
            if let [core, user, nice, system, idle, iowait, irq, softirq, steal, ..] = fields[..]
                && core < MAX_CORES.into()
            {
                let unused = idle + iowait + steal;
                self.core_ticks.resize(core as usize, None);
                self.core_ticks.push(Some([user + nice + system + irq + softirq + unused, unused]));
            }
        }
        // Idle time is measured, while busy time is only sampled at each tick.
        let busy = |(core, now): (usize, &Option<[u64; 2]>)| {
            let ([all, unused], [all_before, unused_before]) = ((*now)?, (*before.get(core)?)?);
            let unused_nanos = unused.checked_sub(unused_before)? * tick_nanos();
            (all > all_before).then(|| percent(nanos.saturating_sub(unused_nanos), nanos))
        };
        let cores = Vec::from_iter(self.core_ticks.iter().enumerate().map(busy));
        let (count, sum) = (cores.iter().flatten().count(), cores.iter().flatten().sum::<f64>());
        machine.cpu_percent = (count > 0 && options.has(Counter::Machine)).then(|| rounded(sum / count as f64));
        machine.core_percent = (count > 0 && options.has(Counter::Cores)).then_some(cores);
    }

    fn read_memory(&mut self, Round { files, options, .. }: &mut Round<'_>, machine: &mut Machine) {
        if options.has(Counter::Memory) {
            let text = files.read(&mut self.meminfo, || self.root.join("proc/meminfo")).unwrap_or_default();
            let [total, available] = ["MemTotal:", "MemAvailable:"].map(|name| Some(field(&text, name)? * 1024));
            machine.memory_bytes = total;
            machine.memory_used_bytes = total.zip(available).map(|(total, available)| total.saturating_sub(available));
        }
    }

    fn read_network(&mut self, Round { files, options, .. }: &mut Round<'_>, nanos: u64, machine: &mut Machine) {
        if !options.has(Counter::Network) {
            return;
        }
        let text = files.read(&mut self.net, || self.root.join("proc/net/dev")).unwrap_or_default();
        self.interfaces.update(text.lines().filter_map(|line| {
            let (name, rest) = line.rsplit_once(':')?;
            let mut fields = numbers(rest);
            Some((name.trim(), [fields.next()?, fields.next()?, fields.nth(6)?, fields.next()?]))
        }));
        let traffic = |counts: [u64; 4]| {
            let [in_bytes_per_s, in_packets_per_s, out_bytes_per_s, out_packets_per_s] =
                counts.map(|it| per_s(it, nanos));
            Traffic { in_bytes_per_s, in_packets_per_s, out_bytes_per_s, out_packets_per_s }
        };
        // A container has only virtual interfaces.
        let others = || self.interfaces.rise(|name, _| name != "lo");
        machine.network = self.interfaces.rise(|_, is_hardware| is_hardware).or_else(others).map(traffic);
        machine.loopback = self.interfaces.rise(|name, _| name == "lo").map(traffic);
    }

    fn read_disks(&mut self, Round { files, options, .. }: &mut Round<'_>, nanos: u64, machine: &mut Machine) {
        if !options.has(Counter::Disk) {
            return;
        }
        let text = files.read(&mut self.diskstats, || self.root.join("proc/diskstats")).unwrap_or_default();
        self.disks.update(text.lines().filter_map(|line| {
            let mut fields = line.split_ascii_whitespace();
            Some((fields.nth(2)?, [fields.nth(2)?.parse().ok()?, fields.nth(3)?.parse().ok()?]))
        }));
        let rates =
            self.disks.rise(|_, is_hardware| is_hardware).map(|it| it.map(|it| per_s(it * SECTOR_BYTES, nanos)));
        (machine.disk_read_bytes_per_s, machine.disk_write_bytes_per_s) = rates.map(<(_, _)>::from).unzip();
    }
}

/// Interfaces or disks, which come and go and start counting again. Bonds, bridges, partitions and
/// RAID sets count their hardware's traffic a second time, so hardware is told apart.
struct Devices<const N: usize> {
    folder: PathBuf,
    known: HashMap<String, Device<N>>,
}

struct Device<const N: usize> {
    is_hardware: bool,
    is_present: bool,
    counts: [u64; N],
    rise: Option<[u64; N]>,
}

impl<const N: usize> Devices<N> {
    fn update<'a>(&mut self, readings: impl Iterator<Item = (&'a str, [u64; N])>) {
        for (name, counts) in readings {
            if let Some(device) = self.known.get_mut(name) {
                let before = std::mem::replace(&mut device.counts, counts);
                let has_risen = counts.iter().zip(before).all(|(now, before)| *now >= before);
                device.rise = has_risen.then(|| std::array::from_fn(|count| counts[count] - before[count]));
                device.is_present = true;
            } else {
                let is_hardware = self.folder.join(name.replace('/', "!")).join("device").exists();
                self.known.insert(name.into(), Device { is_hardware, is_present: true, counts, rise: None });
            }
        }
        self.known.retain(|_, device| std::mem::take(&mut device.is_present));
    }

    /// The sum over the chosen devices, if any has a figure.
    fn rise(&self, is_chosen: impl Fn(&str, bool) -> bool) -> Option<[u64; N]> {
        let chosen = self.known.iter().filter(|(name, device)| is_chosen(name, device.is_hardware));
        chosen.filter_map(|(_, device)| device.rise).reduce(|a, b| std::array::from_fn(|count| a[count] + b[count]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::linux::tests::{rounds, write};

    /// The figures after a second in which the files changed from their first text to their second.
    fn after(files: &[(&str, [&str; 2])]) -> Option<Machine> {
        let root = tempfile::tempdir().unwrap();
        let (mut watch, mut machine) = (MachineWatch::new(root.path().into()), None);
        rounds(2, |round, second| {
            files.iter().for_each(|(name, texts)| write(root.path(), name, texts[second]));
            machine = watch.read(round, second as u64 * 1_000_000_000);
        });
        machine.map(Arc::unwrap_or_clone)
    }

    #[test]
    fn what_cannot_be_read_is_missing() {
        let frozen = "cpu  0 0 0 0 0 0 0 0\ncpu0 0 0 0 0 0 0 0 0\n";
        assert_eq!(after(&[("proc/stat", [frozen; 2]), ("proc/meminfo", ["", "nonsense"])]), None);
    }

    #[test]
    fn cores_keep_their_numbers_when_others_go_offline_or_come() {
        let before = "cpu  0\ncpu0 0 0 0 0 0 0 0 0\ncpu1 0 0 0 0 0 0 0 0\ncpu2 0 0 0 0 0 0 0 0\nintr 5\n";
        let now = "cpu  0\ncpu0 20 0 5 60 10 0 0 5\ncpu2 75 0 0 25 0 0 0 0\ncpu3 900 0 0 0 0 0 0 0\nintr 5\n";
        let machine = after(&[("proc/stat", [before, now])]).unwrap();
        assert_eq!(
            (machine.cpu_percent, machine.core_percent),
            (Some(50.0), Some(vec![Some(25.0), None, Some(75.0), None]))
        );
    }

    #[test]
    fn traffic_counts_once_and_a_reset_is_no_traffic() {
        let net = |counts: [u64; 4]| {
            let line = |(name, n)| format!("{name:>6}:{n} 1{n} 0 0 0 0 0 0 2{n} 3{n} 0 0 0 0 0 0\n");
            String::from_iter(["lo", "eth0", "eth1", "bond0"].into_iter().zip(counts).map(line))
        };
        let disks = |n: u64| {
            String::from_iter(["sda", "sda1", "md0"].map(|name| format!(" 8 0 {name} 1 2 {n} 4 5 6 {} 8\n", 2 * n)))
        };
        let machine = after(&[
            ("proc/net/dev", [&net([1, 1, 9, 1]), &net([2, 4, 3, 8])]),
            ("proc/diskstats", [&disks(1), &disks(11)]),
            ("sys/class/net/eth0/device", ["", ""]),
            ("sys/class/net/eth1/device", ["", ""]),
            ("sys/block/sda/device", ["", ""]),
        ])
        .unwrap();
        let all =
            |n| Some(Traffic { in_bytes_per_s: n, in_packets_per_s: n, out_bytes_per_s: n, out_packets_per_s: n });
        assert_eq!((machine.network, machine.loopback), (all(3.0), all(1.0)));
        assert_eq!((machine.disk_read_bytes_per_s, machine.disk_write_bytes_per_s), (Some(5120.0), Some(10240.0)));
    }
}
