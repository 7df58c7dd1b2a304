//! Scales that are powers of two: the exact answers, and torchao's from f32 logarithms.

use crate::number::Value;
use crate::round::Mode;

/// The exponent of the power of two that a positive `x` rounds to. Nearest is by distance, and a tie goes up.
pub fn round_log2(x: &Value, mode: Mode) -> Option<i64> {
    let quick = x.quick_estimate().and_then(|x| x.representative(2));
    let x = quick.or_else(|| x.ratio().map(|x| x.unrounded())).filter(|x| x.significand != 0)?;
    let fraction = x.significand << 1;
    let up = match mode {
        Mode::Up => fraction != 0 || x.tail != 0 || x.sticky,
        Mode::NearestEven | Mode::NearestAway => fraction >> 127 == 1,
        _ => false,
    };
    Some(i64::from(x.exponent) + i64::from(up))
}

/// The smallest k with which `amax` / 2^k does not exceed `max`.
pub fn fitting_log2(amax: &Value, max: &Value) -> Option<i64> {
    let (log2, top) = (amax.log2()?, max.log2()?);
    let fits = amax.times_power_of_two(top - log2)?.cmp_magnitude(max).is_le();
    Some(log2 - top + i64::from(!fits))
}

/// log2 rounded to f32. Just under a power of two, it can round up to the integer.
pub fn log2_in_f32(x: f32) -> f32 {
    libm::log2(x.into()) as f32
}

/// torchao's `exp2(floor(log2(scale)))`.
pub fn torchao_round_down(scale: f32) -> f32 {
    libm::exp2(log2_in_f32(scale).floor().into()) as f32
}

/// The power of two that torchao multiplies by, to bring `amax` within `max`.
pub fn torchao_multiplier(amax: f32, max: f64) -> f32 {
    let amax = f64::from(amax);
    torchao_round_down((max / if amax < 1e-12 { 1e-12 } else { amax }) as f32)
}
