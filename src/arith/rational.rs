//! Results that are rational numbers, computed exactly.
//!
//! Every result that lies on a rounding boundary is found here, so narrowing an interval around any
//! other result comes to an end.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, NthRoot};

use super::Op;
use super::special::Exact;
use crate::convert::Flags;
use crate::format::low_bits;
use crate::number::{Dyadic, Estimate, MAX_LOG2, Ratio, Value};
use crate::round::{Grid, Mode, round};

/// No boundary of any format, scaled or not, is a fraction of this many bits.
pub(super) const BOUNDARY_BITS: usize = 4096;

/// The result for operands that are no special case, if it is a fraction of at most about
/// `max_bits`.
pub(super) fn rational(op: Op, operands: &[Value], max_bits: usize) -> Option<Ratio> {
    let operand = |i: usize| operands[i].ratio();
    let x = &operand(0)?;
    match op {
        Op::Add => Some(x + &operand(1)?),
        Op::Sub | Op::Fdim => Some(x - &operand(1)?),
        Op::Mul => Some(x * &operand(1)?),
        Op::Div => Some(x / &operand(1)?),
        Op::Fma => Some(&(x * &operand(1)?) + &operand(2)?),
        Op::Fmod | Op::Remainder => Some(remainder(x, &operand(1)?, op == Op::Remainder)),
        Op::Sqrt => root(x, 2),
        Op::Rsqrt => root(&x.recip(), 2),
        Op::Cbrt => root(x, 3),
        Op::Hypot => operand(1).and_then(|y| root(&(&(x * x) + &(&y * &y)), 2)),
        Op::Pow => power(x, &operand(1)?, max_bits),
        Op::Exp2 => power(&Ratio::integer(2), x, max_bits),
        Op::Log2 => x.exact_log2().map(Ratio::integer),
        Op::Log10 => {
            let exponent = x.parts().2;
            let plausible = exponent.unsigned_abs() as usize <= x.size();
            (plausible && *x == Ratio::decimal(false, UBig::ONE, exponent))
                .then(|| Ratio::integer(exponent))
        }
        Op::Tgamma => {
            let n = x.to_i128().filter(|&n| n as usize <= max_bits / 8 && n < 1 << 20)?;
            Some(Ratio::integer((1..n as u32).map(UBig::from).product::<UBig>()))
        }
        _ => None,
    }
}

fn remainder(x: &Ratio, y: &Ratio, to_nearest: bool) -> Ratio {
    let (size, divisor) = (x.abs(), y.abs());
    let (quotient, _) = (&size / &divisor).whole_part();
    let odd = quotient.bit(0);
    let rest = &size - &(&Ratio::integer(quotient) * &divisor);
    let past_half = rest.times_power_of_two(1).cmp(&divisor).then(odd.cmp(&false)).is_gt();
    let rest = if to_nearest && past_half { &rest - &divisor } else { rest };
    rest.with_sign(x.negative != rest.negative)
}

fn root(x: &Ratio, degree: usize) -> Option<Ratio> {
    if x.parts().2 % degree as i64 != 0 {
        return None;
    }
    let reduced = x.reduced();
    let (above, below, exponent) = reduced.parts();
    let whole_root =
        |n: &UBig| Some(NthRoot::nth_root(n, degree)).filter(|root| root.pow(degree) == *n);
    Some(Ratio::new(x.negative, whole_root(above)?, whole_root(below)?, exponent / degree as i64))
}

fn power(x: &Ratio, y: &Ratio, max_bits: usize) -> Option<Ratio> {
    let negative = x.negative && y.is_odd_integer();
    if let Some(log2) = x.exact_log2() {
        let exponent = &Ratio::integer(log2) * y;
        let near = exponent.to_i128().filter(|exponent| exponent.abs() <= 2 * i128::from(MAX_LOG2));
        return match near {
            Some(exponent) => Some(Ratio::power_of_two(exponent as i64).with_sign(negative)),
            None => exponent.is_integer().then(|| Ratio::far(negative, !exponent.negative)),
        };
    }
    if y.parts().2.abs() > 32 {
        return None;
    }
    // An odd part above 1 has no root of a higher degree than it has bits.
    let (count, degree) = y.reduced().aligned(0);
    let degree = usize::try_from(degree).ok().filter(|&degree| degree <= x.size())?;
    let base = root(&x.abs(), degree)?;
    let count = usize::try_from(count)
        .ok()
        .filter(|count| count.saturating_mul(base.size() - 2) <= max_bits)?;
    let (above, below, exponent) = base.parts();
    let result = Ratio::new(negative, above.pow(count), below.pow(count), exponent * count as i64);
    Some(if y.negative { result.recip() } else { result })
}

/// The operations that split a finite, non-zero number or round it to an integer.
#[inline]
pub(super) fn structural(op: Op, operands: &[Value], mode: Mode, random: u32) -> Option<Exact> {
    let x = &operands[0];
    let quietly = |mode| (to_integer(x, mode, random).0, Flags::NONE);
    Some(match op {
        Op::Ceil => quietly(Mode::Up),
        Op::Floor => quietly(Mode::Down),
        Op::Trunc => quietly(Mode::TowardZero),
        Op::Round | Op::Lround => quietly(Mode::NearestAway),
        Op::Nearbyint => quietly(mode),
        Op::Rint | Op::Lrint => to_integer(x, mode, random),
        Op::Logb | Op::Ilogb => (Value::integer(x.log2()?.into()), Flags::NONE),
        Op::Frexp => (x.times_power_of_two(-1 - x.log2()?)?, Flags::NONE),
        Op::Ldexp => {
            (x.times_power_of_two(operands[1].to_f64().clamp(-1e6, 1e6) as i64)?, Flags::NONE)
        }
        Op::Modf => (fraction(x)?, Flags::NONE),
        _ => return None,
    })
}

fn fraction(x: &Value) -> Option<Value> {
    Some(match x.dyadic() {
        Some(x) => {
            Dyadic { significand: x.significand & low_bits(x.exponent.min(0).unsigned_abs()), ..x }
                .into()
        }
        None => remainder(&x.ratio()?, &Ratio::integer(1), false).into(),
    })
}

/// `x` rounded to an integer of any size. Anything but a finite number stays as it is.
pub(super) fn to_integer(x: &Value, mode: Mode, random: u32) -> Exact {
    const INTEGERS: Grid = Grid { min_normal: i32::MIN, ..Grid::float(127, 126, 125) };
    let negative = x.is_negative();
    let rounded = |x| {
        let rounded = round::<u128>(x, &INTEGERS, mode.thresholds(negative), random);
        (Dyadic::new(negative, rounded.index, 0), Flags::INEXACT.when(rounded.inexact))
    };
    match x.dyadic() {
        Some(dyadic) if dyadic.exponent >= 0 || !x.is_finite() => (x.clone(), Flags::NONE),
        Some(dyadic) if dyadic.log2() < 126 => {
            let (integer, flags) = rounded(Estimate::exact(dyadic).low_end());
            (integer.into(), flags)
        }
        _ => {
            // Rounding treats every even integer alike, so only what lies above one needs it.
            let x = x.ratio().expect("a finite number");
            let rest = remainder(&x, &Ratio::integer(2), false);
            let (integer, flags) = rounded(rest.unrounded());
            ((&(&x - &rest) + &integer.into()).with_sign(negative).into(), flags)
        }
    }
}
