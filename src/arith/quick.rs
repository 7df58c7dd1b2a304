//! Quick estimates of a result. Each either brackets the true value or is not offered.
//!
//! The basic operations are done in 128-bit intervals. A function is taken from `libm` in f64 and
//! widened by 2^-44 of its value: at least 256 f64 steps, where `libm`'s errors are a few. That
//! settles all but about one f32 result in 2^18.

use super::Op;
use crate::number::{Dyadic, Estimate, Value};

/// `libm`'s result is trusted to this many bits.
pub(super) const TRUSTED_BITS: i32 = 44;
/// Below zero, lgamma is a difference of logarithms up to 2^7, so its error is absolute.
const LGAMMA_ABSOLUTE_LOG2: i32 = -40;
/// Stands for an exponent past f64's.
const OUT_OF_RANGE: i32 = 4096;

#[inline(always)]
pub(super) fn basic(op: Op, operands: &[Value]) -> Option<Estimate> {
    let operand = |i: usize| operands[i].quick_estimate();
    let x = operand(0)?;
    let in_f64 = |exact: fn(f64, f64) -> f64| {
        let result = exact(operands[0].dyadic()?.exact_f64()?, operands[1].dyadic()?.exact_f64()?);
        Some(Estimate::exact(Dyadic::from_f64(result)))
    };
    match op {
        Op::Add => Some(x + operand(1)?),
        Op::Sub | Op::Fdim => Some(x - operand(1)?),
        Op::Mul => Some(x * operand(1)?),
        Op::Div => Some(x / operand(1)?),
        Op::Fma => Some(x * operand(1)? + operand(2)?),
        Op::Sqrt => Some(x.sqrt()),
        Op::Rsqrt => Some(Estimate::exact(Dyadic::integer(1)) / x.sqrt()),
        Op::Hypot => operand(1).map(|y| (x * x + y * y).sqrt()),
        Op::Fmod => in_f64(libm::fmod),
        Op::Remainder => in_f64(libm::remainder),
        _ => None,
    }
}

pub(super) fn in_f64(op: Op, x: f64, y: f64) -> Option<f64> {
    Some(match op {
        Op::Cbrt => libm::cbrt(x),
        Op::Exp => libm::exp(x),
        Op::Exp2 => libm::exp2(x),
        Op::Expm1 => libm::expm1(x),
        Op::Log => libm::log(x),
        Op::Log2 => libm::log2(x),
        Op::Log10 => libm::log10(x),
        Op::Log1p => libm::log1p(x),
        Op::Pow => libm::pow(x, y),
        Op::Sin => libm::sin(x),
        Op::Cos => libm::cos(x),
        Op::Tan => libm::tan(x),
        Op::Asin => libm::asin(x),
        Op::Acos => libm::acos(x),
        Op::Atan => libm::atan(x),
        Op::Atan2 => libm::atan2(x, y),
        Op::Sinh => libm::sinh(x),
        Op::Cosh => libm::cosh(x),
        Op::Tanh => libm::tanh(x),
        Op::Asinh => libm::asinh(x),
        // Outside its domain, this one gives a number.
        Op::Acosh if x < 1.0 => f64::NAN,
        Op::Acosh => libm::acosh(x),
        Op::Atanh => libm::atanh(x),
        Op::Erf => libm::erf(x),
        Op::Erfc => libm::erfc(x),
        Op::Tgamma => libm::tgamma(x),
        Op::Lgamma => libm::lgamma(x),
        _ => return None,
    })
}

/// For a format whose values, and those 2^64 times smaller, are all normal in f64.
#[inline]
pub(super) fn function(op: Op, operands: &[Value]) -> Option<Estimate> {
    let (x, y) =
        (operands[0].dyadic()?.exact_f64()?, operands[operands.len() - 1].dyadic()?.exact_f64()?);
    let result = in_f64(op, x, y)?;
    if !result.is_normal() {
        let exponent = if result.is_infinite() { OUT_OF_RANGE } else { -OUT_OF_RANGE };
        let trusted = !result.is_nan() && op != Op::Lgamma;
        return trusted
            .then(|| Estimate::between(result.is_sign_negative(), exponent, 1 << 127, 1));
    }
    let estimate = Estimate::exact(Dyadic::from_f64(result));
    let floor = if op == Op::Lgamma && x < 0.0 { LGAMMA_ABSOLUTE_LOG2 } else { i32::MIN };
    Some(estimate.widened((estimate.exponent - TRUSTED_BITS).max(floor)))
}
