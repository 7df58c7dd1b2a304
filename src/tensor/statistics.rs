//! Vector loops for statistics. Each sum runs in a fixed number of lanes, added in a fixed order, so
//! it does not depend on the instruction set.

use std::hint::select_unpredictable as select;

use multiversion::multiversion;

use crate::convert::{Flags, Lane};
use crate::format::{Format, Layout};

const LANES: usize = 16;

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
    (energy, crate::scale::largest_magnitude(values))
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

/// Turns the finite codes of a format into their own values, less the zero point.
#[derive(Clone, Copy)]
pub(super) enum Widener {
    Float { mantissa_bits: u32, index_mask: u32, first_normal: u32, bias: i32, min_quantum: f64 },
    Integer { sign_bit: u32, step: f64, offset: f64 },
}

impl Widener {
    /// `None` unless the format has at most 32 bits and all its values are well within f64's range.
    pub fn new(format: &Format) -> Option<Widener> {
        Some(match format.layout {
            _ if format.width() > 31 + u32::from(format.is("f32")) => return None,
            Layout::Float(float) if float.min_exponent() < -400 || float.max_exponent() > 400 => {
                return None;
            }
            Layout::Float(float) => Widener::Float {
                mantissa_bits: float.mantissa_bits,
                index_mask: (1 << (float.exponent_bits + float.mantissa_bits)) - 1,
                first_normal: u32::from(float.has_zero) << float.mantissa_bits,
                bias: float.bias,
                min_quantum: libm::ldexp(1.0, float.grid().min_quantum),
            },
            Layout::Integer(integer) => Widener::Integer {
                sign_bit: u32::from(integer.signed) << (integer.width - 1),
                step: if integer.odd_valued { 2.0 } else { 1.0 },
                offset: (integer.range().start() - format.zero_point) as f64,
            },
        })
    }

    #[inline(always)]
    fn widen(self, codes: &[u32], values: &mut [f64]) {
        match self {
            Widener::Float { mantissa_bits, index_mask, first_normal, bias, min_quantum } => {
                for (value, &code) in values.iter_mut().zip(codes) {
                    let index = code & index_mask;
                    let normal = f64::from_bits(
                        (u64::from(index) << (52 - mantissa_bits)) + (((1023 - bias) as u64) << 52),
                    );
                    let magnitude =
                        select(index < first_normal, f64::from(index as i32) * min_quantum, normal);
                    *value = select(code > index_mask, -magnitude, magnitude);
                }
            }
            Widener::Integer { sign_bit, step, offset } => {
                for (value, &code) in values.iter_mut().zip(codes) {
                    *value = f64::from((code ^ sign_bit) as i32) * step + offset;
                }
            }
        }
    }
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

/// Compares results with their sources. Lanes whose source is not finite, or whose block is a NaN, do not count.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2+fma"))]
pub(super) fn damage<T: Lane>(values: &[T], results: &Results<'_>, scratch: &mut [f64]) -> Damage {
    let &Results { in_f32, min_normal, unit, .. } = results;
    let scratch = &mut scratch[..values.len()];
    results.widener.widen(results.codes, scratch);
    let (mut overflows, mut to_zero, mut subnormals) = (0u64, 0u64, 0u64);
    for (((error, value), &flags), factor) in
        scratch.iter_mut().zip(values).zip(results.flags).zip(results.factors)
    {
        let (own, value) = (*error, value.widen());
        let counts = value.is_finite() & !factor.is_nan();
        let result = select(in_f32, f64::from((own * factor) as f32), own * factor);
        // The factor is itself rounded, so only the flag can tell that a result is exact.
        let inexact = in_f32 | (flags != 0);
        *error = select(counts & inexact, (result - value) * unit, 0.0);
        overflows += u64::from(counts & (flags & u32::from(Flags::OVERFLOW.0) != 0));
        to_zero += u64::from(counts & (own == 0.0) & (value != 0.0));
        subnormals += u64::from(counts & (own != 0.0) & (own.abs() < min_normal));
    }
    let (error_energy, peak_error) = energy_and_peak(scratch);
    Damage { overflows, to_zero, subnormals, error_energy, peak_error }
}

/// How many values that are not zero got one of the `zeros` codes.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2+fma"))]
pub(super) fn count_to_zero<T: Lane>(values: &[T], codes: &[u32], zeros: [u32; 2]) -> u32 {
    let vanished = |(value, &code): (&T, &u32)| {
        (value.magnitude() != Default::default()) & ((code == zeros[0]) | (code == zeros[1]))
    };
    values.iter().zip(codes).map(|lane| u32::from(vanished(lane))).sum()
}
