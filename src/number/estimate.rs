//! Interval arithmetic in 128 bits, with no allocation: the fast path to rounding.
//!
//! An operation returns an interval that holds the true result. [`Estimate::settle`] then yields
//! what the exact path would give to the rounding function, or declines.

use std::ops::{Add, Div, Mul, Neg, Sub};

use dashu_int::ops::BitTest;

use super::{Dyadic, Ratio};
use crate::round::{FAR_EXPONENT, Unrounded};

const TOP: u128 = 1 << 127;
/// An interval this wide says nothing. Operations keep it so.
const LOST: u128 = 1 << 120;

/// Upper bounds on the bits of a number's odd numerator and odd denominator.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Height(pub u32, pub u32);

impl Height {
    const UNKNOWN: Height = Height(128, 128);
}

/// A magnitude in units of 2^(`exponent` − 127): exactly `low` if `width` is zero, and otherwise
/// strictly between `low` and `low + width`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub negative: bool,
    pub exponent: i32,
    /// The top bit is set, unless the number is exactly zero.
    pub low: u128,
    pub width: u128,
    pub height: Height,
}

/// What an [`Estimate`] says about a number, as far as some precision goes.
pub(crate) enum Settled {
    Exact(Unrounded<u128>),
    /// The number lies between these two, and no rounding boundary does.
    Between(Unrounded<u128>, Unrounded<u128>),
}

impl Estimate {
    pub const LOST: Estimate = Estimate::between(false, 0, TOP, LOST);

    /// The interval of this `width` above `low`, whose top bit must be set.
    #[inline(always)]
    pub const fn between(negative: bool, exponent: i32, low: u128, width: u128) -> Estimate {
        Estimate { negative, exponent, low, width, height: Height::UNKNOWN }
    }

    /// `x` must be finite.
    #[inline(always)]
    pub fn exact(x: Dyadic) -> Estimate {
        let zeros = x.significand.leading_zeros();
        Estimate {
            negative: x.negative,
            exponent: if x.significand == 0 { -FAR_EXPONENT } else { x.log2() },
            low: x.significand.wrapping_shl(zeros),
            width: 0,
            height: Height(128 - zeros, 0),
        }
    }

    pub fn of(x: &Ratio) -> Estimate {
        let Unrounded { negative, exponent, significand, tail, sticky } = x.unrounded();
        let (numerator, denominator, _) = x.parts();
        let height =
            Height(numerator.bit_len().min(128) as u32, denominator.bit_len().min(128) as u32);
        Estimate {
            negative,
            exponent,
            low: significand,
            width: (tail != 0 || sticky).into(),
            height,
        }
    }

    #[inline(always)]
    pub fn is_zero(&self) -> bool {
        self.low == 0
    }

    #[inline(always)]
    pub fn is_lost(&self) -> bool {
        self.width >= LOST
    }

    #[inline(always)]
    pub fn times_power_of_two(self, power: i32) -> Estimate {
        Estimate { exponent: self.exponent + power, ..self }
    }

    /// The lower end of the magnitude.
    #[inline(always)]
    pub fn low_end(&self) -> Unrounded<u128> {
        let Estimate { negative, exponent, low, width, .. } = *self;
        Unrounded { negative, exponent, significand: low, tail: 0, sticky: width != 0 }
    }

    /// Settles the number for a rounding whose boundaries have at most `bits` significant bits.
    #[inline(always)]
    pub fn settle(&self, bits: u32) -> Option<Settled> {
        let low = self.low_end();
        if self.width == 0 {
            return Some(Settled::Exact(low));
        }
        let to_boundary = !self.low & u128::MAX >> bits;
        if self.width - 1 <= to_boundary && !self.is_lost() {
            let high =
                Unrounded { significand: self.low + (self.width - 1), tail: u32::MAX, ..low };
            return Some(Settled::Between(low, high));
        }
        // n/d and a different m/1 are at least one part in max(n, d × m) apart. So a fraction of
        // small integers that is this near to a boundary lies on it.
        let resolution = self.width.leading_zeros();
        (self.height.0.max(self.height.1 + bits) + 3 <= resolution).then(|| {
            let (boundary, carry) = (self.low + to_boundary).overflowing_add(1);
            let exponent = self.exponent + i32::from(carry);
            Settled::Exact(Unrounded {
                exponent,
                significand: boundary | TOP,
                sticky: false,
                ..low
            })
        })
    }

    /// The number for a rounding that is not stochastic: see [`Estimate::settle`].
    #[inline]
    pub fn representative(&self, bits: u32) -> Option<Unrounded<u128>> {
        self.settle(bits).map(|(Settled::Exact(x) | Settled::Between(x, _))| x)
    }

    /// Adds an error of either sign and at most 2^`log2`.
    #[inline]
    pub fn widened(self, log2: i32) -> Estimate {
        let error = 1u128 << (log2.saturating_sub(self.exponent - 128)).clamp(0, 121);
        match self.low.checked_sub(error) {
            Some(low) => {
                Estimate::normalized(self.negative, self.exponent, low, self.width + 2 * error)
            }
            None => Estimate::LOST,
        }
    }

    /// The interval of this `width` whose upper end is this exact magnitude.
    pub fn just_below(self, width: u128) -> Estimate {
        Estimate::normalized(self.negative, self.exponent, self.low - width, width)
    }

    #[inline(always)]
    fn normalized(negative: bool, exponent: i32, low: u128, width: u128) -> Estimate {
        let zeros = low.leading_zeros();
        if low == 0 && width == 0 {
            Estimate::exact(Dyadic::new(false, 0, 0))
        } else if width != 0 && width.leading_zeros() < zeros + 8 {
            Estimate::LOST
        } else {
            Estimate::between(negative, exponent - zeros as i32, low << zeros, width << zeros)
        }
    }

    /// The interval in units 2^`shift` times as large.
    #[inline(always)]
    fn coarser(&self, shift: u32) -> (u128, u128) {
        let low = self.low.unbounded_shr(shift);
        let width = match self.width {
            0 => u128::from(low.unbounded_shl(shift) != self.low),
            width => width.unbounded_shr(shift) + 2,
        };
        (low, width)
    }

    /// The square root of the magnitude.
    pub fn sqrt(self) -> Estimate {
        if self.is_zero() || self.is_lost() {
            return self;
        }
        let (radicand, width) = self.coarser(u32::from(self.exponent & 1 == 0));
        let root = radicand.isqrt();
        let rest = radicand - root * root;
        let exponent = self.exponent >> 1;
        if rest == 0 && width == 0 {
            return Estimate::between(false, exponent, root << 64, 0);
        }
        // One Newton step, which overshoots by at most one unit and is truncated by less than one.
        let step = ((rest << 63) / root).saturating_sub(2);
        Estimate::between(false, exponent, (root << 64) + step, (width + 4).min(LOST))
    }
}

/// The high and low halves of `a × b`.
#[inline(always)]
fn wide_product(a: u128, b: u128) -> (u128, u128) {
    let halves = |x: u128| (x >> 64, u128::from(x as u64));
    let ((a1, a0), (b1, b0)) = (halves(a), halves(b));
    let lowest = a0 * b0;
    let middle = a1 * b0 + (lowest >> 64);
    let other_middle = a0 * b1 + u128::from(middle as u64);
    (
        a1 * b1 + (middle >> 64) + (other_middle >> 64),
        other_middle << 64 | u128::from(lowest as u64),
    )
}

/// The quotient and remainder of `rest × 2^64 / divisor`, where `rest < divisor` and the divisor's
/// top bit is set: one step of long division.
#[inline(always)]
fn quotient_digit(rest: u128, divisor: u128) -> (u128, u128) {
    let (high, low) = (divisor >> 64, u128::from(divisor as u64));
    let mut digit = (rest / high).min(u64::MAX.into());
    let mut partial = rest - digit * high;
    while partial >> 64 == 0 && digit * low > partial << 64 {
        digit -= 1;
        partial += high;
    }
    (digit, (partial << 64).wrapping_sub(digit * low))
}

impl Neg for Estimate {
    type Output = Estimate;
    #[inline(always)]
    fn neg(self) -> Estimate {
        Estimate { negative: !self.negative, ..self }
    }
}

impl Add for Estimate {
    type Output = Estimate;

    #[inline]
    fn add(self, other: Estimate) -> Estimate {
        if self.is_lost() || other.is_lost() {
            return Estimate::LOST;
        }
        if self.is_zero() || other.is_zero() {
            return if self.is_zero() { other } else { self };
        }
        let swap = (other.exponent, other.low) > (self.exponent, self.low);
        let (large, small) = if swap { (other, self) } else { (self, other) };
        // One spare bit takes the carry.
        let (a, a_width) = large.coarser(1);
        let (b, b_width) = small.coarser(large.exponent.abs_diff(small.exponent).saturating_add(1));
        let low =
            if large.negative == small.negative { Some(a + b) } else { a.checked_sub(b + b_width) };
        low.map_or(Estimate::LOST, |low| {
            Estimate::normalized(large.negative, large.exponent + 1, low, a_width + b_width)
        })
    }
}

impl Sub for Estimate {
    type Output = Estimate;
    #[inline]
    fn sub(self, other: Estimate) -> Estimate {
        self.add(-other)
    }
}

impl Mul for Estimate {
    type Output = Estimate;

    #[inline(always)]
    fn mul(self, other: Estimate) -> Estimate {
        let negative = self.negative != other.negative;
        if self.is_zero() || other.is_zero() {
            return Estimate::exact(Dyadic::new(negative, 0, 0));
        }
        let (high, low) = wide_product(self.low, other.low);
        let short = high < TOP;
        let (high, low) =
            std::hint::select_unpredictable(short, (high << 1 | low >> 127, low << 1), (high, low));
        // In the new units, each operand's width counts less than twice, and their product less
        // than once.
        let widths = self.width + other.width;
        let width = 2 * widths + (widths >> 7) + u128::from(widths != 0) + u128::from(low != 0);
        Estimate {
            negative,
            exponent: self.exponent + other.exponent + i32::from(!short),
            low: high,
            width: width.min(LOST),
            height: Height(
                (self.height.0 + other.height.0).min(128),
                (self.height.1 + other.height.1).min(128),
            ),
        }
    }
}

impl Div for Estimate {
    type Output = Estimate;

    #[inline]
    fn div(self, other: Estimate) -> Estimate {
        let negative = self.negative != other.negative;
        if other.is_zero() || other.is_lost() {
            return Estimate::LOST;
        }
        if self.is_zero() {
            return Estimate { negative, ..self };
        }
        let at_least_one = self.low >= other.low;
        let (high, rest) =
            quotient_digit(self.low - if at_least_one { other.low } else { 0 }, other.low);
        let (low, rest) = quotient_digit(rest, other.low);
        let (bits, exponent) = (high << 64 | low, self.exponent - other.exponent);
        let (bits, inexact, exponent) = match at_least_one {
            true => (TOP | bits >> 1, rest != 0 || bits & 1 != 0, exponent),
            false => (bits, rest != 0, exponent - 1),
        };
        let width = u128::from(inexact) + 2 * (self.width + other.width);
        Estimate::normalized(negative, exponent, bits - 2 * other.width, width)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn at(x: &Estimate, offset: &Ratio) -> Ratio {
        (&Ratio::integer(x.low) + offset)
            .times_power_of_two(i64::from(x.exponent) - 127)
            .with_sign(x.negative)
    }

    fn holds(x: &Estimate, within: impl Fn(&Ratio) -> std::cmp::Ordering) -> bool {
        let (low, high) = (at(x, &Ratio::integer(0)), at(x, &Ratio::integer(x.width)));
        let (low, high) = (within(&low.abs()), within(&high.abs()));
        x.is_lost() || if x.width == 0 { low.is_eq() } else { low.is_lt() && high.is_gt() }
    }

    /// An interval, and a number just inside one of its ends.
    fn bracketed() -> impl Strategy<Value = (Estimate, Ratio)> {
        let low = prop_oneof![any::<u128>(), (0..128u32).prop_map(|n| u128::MAX << n), 0..4u128];
        let width = prop_oneof![Just(0u128), 1..4u128, (0..119u32).prop_map(|n| 1 << n)];
        (any::<[bool; 2]>(), prop_oneof![-2..2, -140..140], low, width).prop_map(
            |(bits, exponent, low, width)| {
                let x = Estimate::between(bits[0], exponent, low | TOP, width);
                let nudge = Ratio::power_of_two(-200);
                let offset = match (width, bits[1]) {
                    (0, _) => Ratio::integer(0),
                    (_, true) => nudge,
                    (_, false) => &Ratio::integer(width) - &nudge,
                };
                (x, at(&x, &offset))
            },
        )
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(20_000))]

        #[test]
        fn results_hold_the_true_value((a, x) in bracketed(), (b, y) in bracketed()) {
            for (estimate, exact) in [(a + b, &x + &y), (a * b, &x * &y), (a / b, &x / &y)] {
                prop_assert!(holds(&estimate, |end| end.cmp_magnitude(&exact)), "{estimate:?}");
                prop_assert!(estimate.is_lost() || exact.is_zero() || estimate.negative == exact.negative);
            }
            prop_assert!(holds(&a.sqrt(), |end| (end * end).cmp_magnitude(&x)));
        }
    }
}
