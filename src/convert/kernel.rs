//! Vector kernels: the one rounding function, inlined in loops over slices.
//!
//! A lane that a kernel cannot settle gets [`Flags::UNSURE`], and the caller redoes it.

use std::hint::select_unpredictable as select;

use multiversion::multiversion;

use super::Flags;
use super::encoder::Encoder;
use super::random::Key;
use crate::number::Value;
use crate::round::{FAR_EXPONENT, Unrounded};

/// The most elements in one call: few enough that every buffer stays in the first-level cache.
pub(crate) const TILE: usize = 1024;

/// A product with a rounded reciprocal is within this many f64 steps of the quotient.
const MARGIN: u64 = 4;
/// The bits of an f64's significand below its first 32.
const TAIL_BITS: u32 = 21;

/// A machine float that kernels read.
pub(crate) trait Lane: Copy + Default + Into<f64> + Into<Value> + Send + Sync {
    const PRECISION: u32;
    /// The bits without the sign, which order magnitudes.
    type Magnitude: Copy + Default + Ord;
    fn magnitude(self) -> Self::Magnitude;
    fn from_magnitude(magnitude: Self::Magnitude) -> Self;
    /// The slice itself, if it holds `f32`s.
    fn as_f32(values: &[Self]) -> Option<&[f32]>;
    #[inline(always)]
    fn widen(self) -> f64 {
        self.into()
    }
}

impl Lane for f32 {
    const PRECISION: u32 = f32::MANTISSA_DIGITS;
    type Magnitude = u32;
    #[inline(always)]
    fn magnitude(self) -> u32 {
        self.abs().to_bits()
    }
    #[inline(always)]
    fn from_magnitude(magnitude: u32) -> f32 {
        f32::from_bits(magnitude)
    }
    fn as_f32(values: &[f32]) -> Option<&[f32]> {
        Some(values)
    }
}

impl Lane for f64 {
    const PRECISION: u32 = f64::MANTISSA_DIGITS;
    type Magnitude = u64;
    #[inline(always)]
    fn magnitude(self) -> u64 {
        self.abs().to_bits()
    }
    #[inline(always)]
    fn from_magnitude(magnitude: u64) -> f64 {
        f64::from_bits(magnitude)
    }
    fn as_f32(_: &[f64]) -> Option<&[f32]> {
        None
    }
}

/// What to multiply each lane by before rounding.
#[derive(Clone, Copy)]
pub(crate) struct Multipliers<'a> {
    pub each: &'a [f64],
    /// `None` if they are exact powers of two. Otherwise each is a fraction rounded to `f64`, and this
    /// bounds the bits of its odd numerator and denominator.
    pub height: Option<(u32, u32)>,
}

/// What a kernel needs besides its input.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub encoder: Encoder<u32>,
    /// Whether zeros need the scalar path.
    pub zero_is_special: bool,
    /// For stochastic rounding, with the index of the first lane.
    pub random: Option<(Key, u32)>,
}

impl Settings {
    #[inline(always)]
    fn random<const FULL: bool>(&self, lane: usize) -> u32 {
        match self.random {
            Some((key, first)) if FULL => key.random(first.wrapping_add(lane as u32)),
            _ => 0,
        }
    }
}

/// Without `FULL`, the work for the underflow flag and for stochastic rounding drops out.
#[inline(always)]
fn lane_flags<const FULL: bool>(flags: u32, unsure: bool) -> u32 {
    let wanted = if FULL { u32::MAX } else { !u32::from(Flags::UNDERFLOW.0) };
    select(unsure, Flags::UNSURE.0.into(), flags & wanted)
}

/// Encodes each value over 2^`shift`, and returns all the flags together.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2+fma"))]
pub(super) fn encode_f32<const FULL: bool>(
    settings: Settings,
    values: &[f32],
    shift: i32,
    codes: &mut [u32],
    flags: &mut [u32],
) -> u32 {
    let mut raised = 0;
    for (lane, ((value, code), flags)) in values.iter().zip(codes).zip(flags).enumerate() {
        let magnitude = value.to_bits() & (u32::MAX >> 1);
        let subnormal = magnitude < 1 << 23;
        // Converting a subnormal's mantissa from an integer normalises it.
        let normal = select(subnormal, (magnitude as i32 as f32).to_bits(), magnitude);
        let exponent = (normal >> 23) as i32 - select(subnormal, 127 + 149, 127) - shift;
        let zero = magnitude == 0;
        let x = Unrounded {
            negative: value.is_sign_negative(),
            exponent: select(zero, -FAR_EXPONENT, exponent),
            significand: select(zero, 0, normal << 8 | 1 << 31),
            tail: 0,
            sticky: false,
        };
        let result = settings.encoder.encode(x, settings.random::<FULL>(lane));
        let unsure = (magnitude >= f32::INFINITY.to_bits()) | (zero & settings.zero_is_special);
        (*code, *flags) = (result.0, lane_flags::<FULL>(result.1, unsure));
        raised |= *flags;
    }
    raised
}

/// Encodes each value times its multiplier, and returns all the flags together.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2+fma"))]
pub(super) fn encode_products<T: Lane, const FULL: bool>(
    settings: Settings,
    values: &[T],
    multipliers: Multipliers<'_>,
    codes: &mut [u32],
    flags: &mut [u32],
) -> u32 {
    let margin = if multipliers.height.is_some() { MARGIN } else { 0 };
    // A quotient of small integers that is within the margin of a boundary lies on it.
    let near_is_on = multipliers.height.is_none_or(|(above, below)| {
        settings.random.is_none()
            && (T::PRECISION + above).max(below + settings.encoder.grid.precision + 1) <= 48
    });
    let mut raised = 0;
    for (lane, (((value, multiplier), code), flags)) in
        values.iter().zip(multipliers.each).zip(codes).zip(flags).enumerate()
    {
        let zero = value.widen() == 0.0;
        let bits = (value.widen() * multiplier).to_bits().wrapping_add(margin);
        let (high, low) = ((bits >> 32) as u32, bits as u32);
        let (field, tail) = (high >> 20 & 0x7ff, low << (32 - TAIL_BITS));
        let window = (2 * margin as u32) << (32 - TAIL_BITS);
        let near = tail <= window;
        let x = Unrounded {
            negative: (high as i32) < 0,
            exponent: select(zero, -FAR_EXPONENT, field as i32 - 1023),
            significand: select(zero, 0, high << 11 | low >> TAIL_BITS | 1 << 31),
            tail: select(near, 0, tail),
            sticky: false,
        };
        let random = settings.random::<FULL>(lane);
        let result = settings.encoder.encode(x, random);
        let mut unsure = select(
            zero,
            settings.zero_is_special,
            (field.wrapping_sub(1) >= 0x7fe) | (near & !near_is_on),
        );
        if FULL {
            unsure |= result
                != settings.encoder.encode(
                    Unrounded { tail: select(near, 0, tail.wrapping_sub(window)), ..x },
                    random,
                );
        }
        (*code, *flags) = (result.0, lane_flags::<FULL>(result.1, unsure));
        raised |= *flags;
    }
    raised
}
