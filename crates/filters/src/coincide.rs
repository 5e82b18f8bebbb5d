//! Finds the points that differ only by rounding.

use foldhash::{HashMap, HashMapExt};
use glam::DVec3;

/// A point, how far another may be from it on each axis, and a class that the other must share.
#[derive(Clone, Copy)]
pub struct Spot {
    pub point: DVec3,
    pub tolerance: f64,
    pub class: u32,
}

const NONE: u32 = u32::MAX;

/// For each spot, the place of the first that it coincides with, which may be its own.
pub fn coincide(spots: &[Spot]) -> Vec<u32> {
    let reach =
        spots.iter().map(|spot| spot.tolerance).filter(|tolerance| tolerance.is_finite()).fold(1e-300, f64::max);
    // Few points are within reach of a wall of such bins, and the shift keeps round numbers off the walls.
    let bin_of = |point: DVec3| (point * (1.0 / (32.0 * reach)) + 0.381_966).floor().as_i64vec3();
    // Bins that share a key only lengthen its chain.
    let key = |x: i64, y: i64, z: i64| {
        (x as u64)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .wrapping_add(y as u64)
            .wrapping_mul(0xbf58_476d_1ce4_e5b9)
            .wrapping_add(z as u64)
    };
    let mut heads: HashMap<u64, u32> = HashMap::with_capacity(spots.len());
    let mut next = vec![NONE; spots.len()];
    let place = |(place, spot): (usize, &Spot)| {
        if !spot.point.is_finite() {
            return place as u32;
        }
        let (low, high) = (bin_of(spot.point - reach), bin_of(spot.point + reach));
        for bin in (low.x..=high.x)
            .flat_map(|x| (low.y..=high.y).flat_map(move |y| (low.z..=high.z).map(move |z| key(x, y, z))))
        {
            let mut earlier = heads.get(&bin).copied().unwrap_or(NONE);
            while let Some(other) = spots.get(earlier as usize) {
                if other.class == spot.class && other.point.abs_diff_eq(spot.point, spot.tolerance.max(other.tolerance))
                {
                    return earlier;
                }
                earlier = next[earlier as usize];
            }
        }
        let own = bin_of(spot.point);
        next[place] = heads.insert(key(own.x, own.y, own.z), place as u32).unwrap_or(NONE);
        place as u32
    };
    spots.iter().enumerate().map(place).collect()
}

/// Scatters a number over 64 bits. Where each side of a closed ring or shell is counted twice, the
/// exclusive or of these is 0; where it is open, all but surely not.
#[inline(always)]
pub fn scatter(number: u64) -> u64 {
    let mixed = (number ^ 0x2545_f491_4f6c_dd1d).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn nearby_points_are_found_across_the_walls_of_bins(
            points in prop::collection::vec((prop::array::uniform3(-3..3), prop::array::uniform3(-0.5..0.5), 0..2u32), 200),
            tolerance in 0.001..0.2f64,
        ) {
            let spot = |&(whole, noise, class): &([i32; 3], [f64; 3], u32)| {
                Spot { point: DVec3::from(whole.map(f64::from)) + tolerance * DVec3::from(noise), tolerance, class }
            };
            let first = |point: &(_, _, _)| points.iter().position(|other| (other.0, other.2) == (point.0, point.2)).unwrap() as u32;
            prop_assert_eq!(coincide(&Vec::from_iter(points.iter().map(spot))), Vec::from_iter(points.iter().map(first)));
        }
    }
}
