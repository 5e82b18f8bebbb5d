//! The cycle counter.

use std::time::Duration;

use crate::linux::now_nanos;

/// A count that rises at a steady rate, and is the cheapest to read that the processor has.
#[inline]
pub fn ticks() -> u64 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has this instruction, and it touches no memory.
    return unsafe { std::arch::x86_64::_rdtsc() };
    #[cfg(not(target_arch = "x86_64"))]
    now_nanos()
}

/// Measures the cycle counter against the clock. The watcher does that, so that no scope has to.
pub struct TickRate {
    nanos: u64,
    ticks: u64,
    /// The length of a tick over the last stretch that was measured, in 2^-32 ns.
    pub scale: u64,
}

impl TickRate {
    pub fn measure() -> Self {
        let mut rate = Self { nanos: now_nanos(), ticks: ticks(), scale: 1 << 32 };
        std::thread::sleep(Duration::from_micros(500));
        rate.renew();
        rate
    }

    pub fn renew(&mut self) {
        let (nanos, ticks) = (now_nanos(), ticks());
        let scale = (u128::from(nanos - self.nanos) << 32).checked_div(ticks.wrapping_sub(self.ticks).into());
        *self = Self { nanos, ticks, scale: scale.map_or(self.scale, |scale| scale as u64) };
    }
}

/// The length of some ticks, by a [`TickRate::scale`].
#[inline]
pub fn nanos(ticks: u64, scale: u64) -> u64 {
    ((u128::from(ticks) * u128::from(scale)) >> 32).try_into().unwrap_or(u64::MAX)
}

/// The count that the counter will have in some time.
pub fn ticks_after(time: Duration, scale: u64) -> u64 {
    ticks().saturating_add(((time.as_nanos() << 32) / u128::from(scale.max(1))) as u64)
}
