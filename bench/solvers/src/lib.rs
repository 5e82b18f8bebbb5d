//! What the timers of our solver and of its peers have in common.

use std::time::Instant;

/// The result of a timer's `main`.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// b and then A, evenly spread from -0.5 to 0.5.
pub fn random_system(n: usize) -> Vec<f64> {
    let mut state = 1u64;
    let next = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        (state >> 11) as f64 / (1u64 << 53) as f64 - 0.5
    };
    std::iter::repeat_with(next).take(n + n * n).collect()
}

/// Prints the least time of `run`, over two or as many as fit in `seconds`. `prepare` is not timed.
pub fn print_best<S>(seconds: f64, state: &mut S, prepare: impl Fn(&mut S), run: impl Fn(&mut S)) {
    let (start, mut best, mut runs) = (Instant::now(), f64::INFINITY, 0);
    while runs < 2 || start.elapsed().as_secs_f64() < seconds {
        prepare(state);
        let begun = Instant::now();
        run(state);
        (best, runs) = (best.min(begun.elapsed().as_secs_f64()), runs + 1);
    }
    println!("{best}");
}
