//! Vector loops for statistics. Each sum runs in a fixed number of lanes, added in a fixed order,
//! so it does not depend on the instruction set.

use std::hint::select_unpredictable as select;

use multiversion::multiversion;

use crate::convert::{Flags, Lane, Widener};
use crate::scale::largest_magnitude;

const LANES: usize = 32;

/// The sum of the squares of `values`, and the largest of their magnitudes.
#[inline(always)]
fn energy_and_peak(values: &[f64]) -> (f64, f64) {
    let (chunks, rest) = values.as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    for chunk in chunks {
        for lane in 0..LANES {
            sums[lane] += chunk[lane] * chunk[lane];
        }
    }
    let energy = sums.iter().sum::<f64>() + rest.iter().map(|x| x * x).sum::<f64>();
    (energy, largest_magnitude(values))
}

/// What a tile holds. Without a finite value, `min` exceeds `max`.
pub(super) struct Contents {
    pub min: f64,
    pub max: f64,
    pub zeros: u32,
    pub nans: u32,
    pub infinities: u32,
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2+fma"))]
pub(super) fn contents<T: Lane>(values: &[T]) -> Contents {
    // Flipping a negative number's magnitude bits orders floats as integers.
    let ordered = |bits: i64| bits ^ ((bits >> 63) as u64 >> 1) as i64;
    let (mut min, mut max) =
        (ordered(f64::INFINITY.to_bits() as i64), ordered(f64::NEG_INFINITY.to_bits() as i64));
    let (mut zeros, mut nans, mut infinities) = (0u64, 0u64, 0u64);
    for value in values {
        let value = value.widen();
        let key = ordered(value.to_bits() as i64);
        min = min.min(select(value.is_finite(), key, i64::MAX));
        max = max.max(select(value.is_finite(), key, i64::MIN));
        zeros += u64::from(value == 0.0);
        nans += u64::from(value.is_nan());
        infinities += u64::from(value.is_infinite());
    }
    let float = |key| f64::from_bits(ordered(key) as u64);
    Contents {
        min: float(min),
        max: float(max),
        zeros: zeros as u32,
        nans: nans as u32,
        infinities: infinities as u32,
    }
}

/// The sum of the squares of the finite values, each times `unit`.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2+fma"))]
pub(super) fn energy<T: Lane>(values: &[T], unit: f64, scratch: &mut [f64]) -> f64 {
    for (scaled, value) in scratch.iter_mut().zip(values) {
        *scaled = select(value.widen().is_finite(), value.widen() * unit, 0.0);
    }
    energy_and_peak(&scratch[..values.len()]).0
}

/// A tile's results, and how to read them.
pub(super) struct Results<'a> {
    pub codes: &'a [u32],
    pub flags: &'a [u32],
    pub widener: Widener,
    /// What each lane's own value is multiplied by.
    pub factors: &'a [f64],
    /// Whether a library rounds that product to f32.
    pub in_f32: bool,
    /// The smallest normal value of the format before any scale; zero for integers.
    pub min_normal: f64,
    /// What errors are multiplied by before they are squared.
    pub unit: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Damage {
    pub overflows: u64,
    pub to_zero: u64,
    pub subnormals: u64,
    pub(super) error_energy: f64,
    pub(super) peak_error: f64,
}

impl Damage {
    pub(super) fn add(&mut self, other: Damage) {
        self.overflows += other.overflows;
        self.to_zero += other.to_zero;
        self.subnormals += other.subnormals;
        self.error_energy += other.error_energy;
        self.peak_error = self.peak_error.max(other.peak_error);
    }
}

/// Compares results with their sources. Lanes whose source is not finite, or whose block is a NaN,
/// do not count.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2+fma"))]
pub(super) fn damage<T: Lane>(values: &[T], results: &Results<'_>, scratch: &mut [f64]) -> Damage {
    let &Results { in_f32, min_normal, unit, .. } = results;
    let scratch = &mut scratch[..values.len()];
    results.widener.widen(results.codes, scratch);
    let (flags, factors) = (&results.flags[..values.len()], &results.factors[..values.len()]);
    // The three counts share a word, 16 bits each, which a tile cannot fill.
    let mut counts = 0u64;
    for lane in 0..values.len() {
        let (own, value, factor) = (scratch[lane], values[lane].widen(), factors[lane]);
        let error = select(in_f32, f64::from((own * factor) as f32), own * factor) - value;
        let is_counted = error.abs() < f64::INFINITY;
        // The factor is itself rounded, so only the flag can tell that a result is exact.
        scratch[lane] = select(is_counted & (in_f32 | (flags[lane] != 0)), error * unit, 0.0);
        let small = select(
            own == 0.0,
            select(value == 0.0, 0, 1 << 16),
            select(own.abs() < min_normal, 1 << 32, 0),
        );
        counts += select(
            is_counted,
            small | u64::from(flags[lane] & u32::from(Flags::OVERFLOW.0) != 0),
            0,
        );
    }
    let (error_energy, peak_error) = energy_and_peak(scratch);
    Damage {
        overflows: counts & 0xffff,
        to_zero: counts >> 16 & 0xffff,
        subnormals: counts >> 32,
        error_energy,
        peak_error,
    }
}

/// How many values that are not zero got one of the `zeros` codes.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2+fma"))]
pub(super) fn count_to_zero<T: Lane>(values: &[T], codes: &[u32], zeros: [u32; 2]) -> u32 {
    let (codes, mut count) = (&codes[..values.len()], 0);
    for lane in 0..values.len() {
        let is_zero = (codes[lane] == zeros[0]) | (codes[lane] == zeros[1]);
        count += u32::from(is_zero & (values[lane].magnitude() != Default::default()));
    }
    count
}
