//! Vector kernels: the one rounding function, inlined in loops over slices.
//!
//! A lane that a kernel cannot settle gets [`Flags::UNSURE`], and the caller redoes it.

use std::hint::select_unpredictable as select;

use multiversion::multiversion;

use super::Flags;
use super::encoder::Encoder;
use super::random::Key;
use crate::number::{Estimate, Height, Value};
use crate::round::{FAR_EXPONENT, Unrounded};

/// The most elements in one call: few enough that every buffer stays in the first-level cache.
pub(crate) const TILE: usize = 1024;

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

/// How far an `f64` may be from the number that it stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blur {
    /// In steps of the `f64`.
    pub margin: u32,
    /// That of the true number.
    pub height: Height,
}

impl Blur {
    /// That of a power of two.
    pub const NONE: Blur = Blur { margin: 0, height: Height(0, 0) };

    pub fn exact<T: Lane>() -> Blur {
        Blur { margin: 0, height: Height(T::PRECISION, 0) }
    }

    /// That of a fraction rounded to `f64`, with room for the rounding of a product with it.
    pub fn rounded(height: Height) -> Blur {
        Blur { margin: 4, height }
    }

    /// The numbers that a normal `x` may stand for.
    #[inline(always)]
    pub(super) fn around(self, x: f64) -> Option<Estimate> {
        let exponent = (x.to_bits() >> 52 & 0x7ff) as i32 - 1023;
        let low = (x.to_bits() << 11 | 1 << 63)
            .checked_sub(u64::from(self.margin) << 11)
            .filter(|low| low >> 63 == 1 && x.is_normal())?;
        let width = u128::from(self.margin) << 76;
        Some(Estimate {
            negative: x < 0.0,
            exponent,
            low: u128::from(low) << 64,
            width,
            height: self.height,
        })
    }

    /// A margin grows by up to two, since a product's steps may be relatively finer.
    pub(super) fn times(self, factor: Blur) -> Blur {
        let margin = if factor.margin == 0 { self.margin } else { 2 * self.margin + factor.margin };
        Blur {
            margin,
            height: Height(self.height.0 + factor.height.0, self.height.1 + factor.height.1),
        }
    }
}

/// What a kernel needs besides its input.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub encoder: Encoder<u32>,
    /// Whether zeros need the scalar path.
    pub zero_is_special: bool,
    /// Whether a lane is settled once its code is, whatever its flags.
    pub codes_only: bool,
    /// For stochastic rounding, with the index of the first lane.
    pub random: Option<(Key, u32)>,
}

/// A kernel is compiled three times, so that work which a plan does not need drops out.
///
/// A signed float to nearest even, without the underflow flag.
pub(super) const PLAIN: u8 = 0;
/// Any format in any mode but stochastic, without the underflow flag.
pub(super) const GENERAL: u8 = 1;
/// Everything.
pub(super) const FULL: u8 = 2;

impl Settings {
    #[inline(always)]
    fn encode<const KIND: u8>(&self, x: Unrounded<u32>, lane: usize) -> (u32, u32) {
        let random = match self.random {
            Some((key, first)) if KIND == FULL => key.random(first.wrapping_add(lane as u32)),
            _ => 0,
        };
        let (code, flags) =
            if KIND == PLAIN { self.encoder.as_plain() } else { self.encoder }.encode(x, random);
        (code, if KIND == FULL { flags } else { flags & !u32::from(Flags::UNDERFLOW.0) })
    }
}

const UNSURE: u32 = Flags::UNSURE.0 as u32;

/// Encodes each value over 2 to the power of its shift, and returns all the flags together.
///
/// For [`PLAIN`], no subnormal `f32` may come out normal.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2+fma"))]
pub(super) fn encode_f32<const KIND: u8>(
    settings: Settings,
    values: &[f32],
    shifts: &[i32],
    codes: &mut [u32],
    flags: &mut [u32],
) -> u32 {
    let len = values.len();
    let (shifts, codes, flags, mut raised) =
        (&shifts[..len], &mut codes[..len], &mut flags[..len], 0);
    for lane in 0..len {
        let (value, shift, code, flags) =
            (values[lane], shifts[lane], &mut codes[lane], &mut flags[lane]);
        let magnitude = value.to_bits() & (u32::MAX >> 1);
        let (subnormal, zero) = (magnitude < 1 << 23, magnitude == 0);
        let (exponent, significand) = if KIND == PLAIN {
            // Where the result is subnormal too, leading zeros do no harm.
            (
                (magnitude >> 23).max(1) as i32 - 127,
                select(subnormal, magnitude << 8, magnitude << 8 | 1 << 31),
            )
        } else {
            // Converting a subnormal's mantissa from an integer normalises it.
            let normal = select(subnormal, (magnitude as i32 as f32).to_bits(), magnitude);
            let exponent = (normal >> 23) as i32 - select(subnormal, 127 + 149, 127);
            (select(zero, -FAR_EXPONENT, exponent), select(zero, 0, normal << 8 | 1 << 31))
        };
        let x = Unrounded {
            negative: value.is_sign_negative(),
            exponent: exponent - shift,
            significand,
            tail: 0,
            sticky: false,
        };
        let result = settings.encode::<KIND>(x, lane);
        let unsure = (magnitude >= f32::INFINITY.to_bits())
            | (KIND != PLAIN && zero & settings.zero_is_special);
        (*code, *flags) = (result.0, select(unsure, UNSURE, result.1));
        raised |= *flags;
    }
    raised
}

/// Encodes each value times its multiplier, and returns all the flags together. `blur` is the
/// products'.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2+fma"))]
pub(super) fn encode_products<T: Lane, const KIND: u8>(
    settings: Settings,
    values: &[T],
    multipliers: &[f64],
    blur: Blur,
    codes: &mut [u32],
    flags: &mut [u32],
) -> u32 {
    let (margin, window) = (u64::from(blur.margin), (2 * blur.margin) << (32 - TAIL_BITS));
    // A fraction of small integers that is within the margin of a boundary lies on it.
    let height = blur.height.0.max(blur.height.1 + settings.encoder.grid.precision + 1);
    let near_is_on = margin == 0
        || (settings.random.is_none() && height + (4 * margin).next_power_of_two().ilog2() <= 52);
    let len = values.len();
    let (multipliers, codes, flags, mut raised) =
        (&multipliers[..len], &mut codes[..len], &mut flags[..len], 0);
    // The halves of each product's upper end wait in the outputs, so that the second loop has only
    // 32-bit lanes.
    for lane in 0..len {
        let (value, product) = (values[lane].widen(), values[lane].widen() * multipliers[lane]);
        let in_range = (product.abs() > 4.0 * f64::MIN_POSITIVE) & (product.abs() < f64::MAX / 4.0);
        let bits = select(
            value == 0.0,
            product.to_bits(),
            select(in_range, product.to_bits().wrapping_add(margin), u64::MAX),
        );
        (codes[lane], flags[lane]) = ((bits >> 32) as u32, bits as u32);
    }
    for lane in 0..len {
        let (high, low) = (codes[lane], flags[lane]);
        let (zero, upper) = (high << 1 == 0, from_halves(high, low));
        let near = upper.tail <= window;
        let on = (near & near_is_on) | zero;
        let result =
            settings.encode::<KIND>(Unrounded { tail: select(on, 0, upper.tail), ..upper }, lane);
        let mut unsure = near & !on;
        if KIND == FULL {
            let (low, borrow) = low.overflowing_sub(2 * blur.margin);
            let (code, flags) =
                settings.encode::<KIND>(from_halves(high.wrapping_sub(borrow.into()), low), lane);
            unsure =
                !on & ((code != result.0) | (!settings.codes_only & (near | (flags != result.1))));
        }
        unsure |= (high << 1 >= 0x7ff << 21) | (zero & settings.zero_is_special);
        (codes[lane], flags[lane]) = (result.0, select(unsure, UNSURE, result.1));
        raised |= flags[lane];
    }
    raised
}

/// The normal or zero `f64` with these bits.
#[inline(always)]
fn from_halves(high: u32, low: u32) -> Unrounded<u32> {
    let zero = high << 1 == 0;
    Unrounded {
        negative: (high as i32) < 0,
        exponent: select(zero, -FAR_EXPONENT, (high >> 20 & 0x7ff) as i32 - 1023),
        significand: select(zero, 0, high << 11 | low >> TAIL_BITS | 1 << 31),
        tail: low << (32 - TAIL_BITS),
        sticky: false,
    }
}
