//! What the formulas need of an interval, and how a 128-bit estimate provides it.

use std::ops::{Add, Div, Mul, Neg, Sub};
use std::sync::LazyLock;

use super::Ball;
use super::constants::{self, Constant};
use crate::number::{Dyadic, Estimate, Value};

/// Every operation's result holds the true result for all numbers in its operands. A *lost*
/// interval holds every number.
pub(crate) trait Interval:
    Clone
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    /// An interval around a finite value, for work at a precision of `bits`.
    fn of(value: &Value, bits: u32) -> Self;
    fn constant(constant: Constant, bits: u32) -> Self;
    fn lost(bits: u32) -> Self;
    /// Times 2^`power`.
    fn scaled(self, power: i64) -> Self;
    fn sqrt(self) -> Self;
    /// With an error of up to 2^`log2` on each side.
    fn widened(self, log2: i64) -> Self;
    /// An n with |x| < 2^n: `i64::MAX` if lost, and far below any other for zero.
    fn upper_log2(&self) -> i64;
    /// Some number inside, to choose a method by. NaN if that may be off by more than a tenth.
    fn roughly(&self) -> f64;
    /// An integer near the interval's middle, and its low bits.
    fn nearest_integer(&self) -> (Self, i64);

    fn square(self) -> Self {
        self.clone() * self
    }
}

impl Interval for Estimate {
    #[inline]
    fn of(value: &Value, _: u32) -> Estimate {
        value.estimate().unwrap_or(Estimate::LOST)
    }

    fn constant(constant: Constant, _: u32) -> Estimate {
        fn narrowed(constant: Constant) -> Estimate {
            let [low, _] = Ball::constant(constant, 192).ends().expect("constants are known");
            let estimate = Estimate::of(&low);
            estimate.widened(estimate.exponent - 128)
        }
        static PI: LazyLock<Estimate> = LazyLock::new(|| narrowed(Constant::Pi));
        static LN2: LazyLock<Estimate> = LazyLock::new(|| narrowed(Constant::Ln2));
        static STIRLING: LazyLock<Vec<Estimate>> = LazyLock::new(|| {
            (0..constants::stirling_terms(128)).map(|k| narrowed(Constant::Stirling(k))).collect()
        });
        match constant {
            Constant::Pi => *PI,
            Constant::Ln2 => *LN2,
            Constant::Stirling(k) => STIRLING.get(k).copied().unwrap_or(Estimate::LOST),
        }
    }

    fn lost(_: u32) -> Estimate {
        Estimate::LOST
    }

    #[inline]
    fn scaled(self, power: i64) -> Estimate {
        if self.is_zero() { self } else { self.times_power_of_two(power as i32) }
    }

    fn sqrt(self) -> Estimate {
        Estimate::sqrt(self)
    }

    #[inline]
    fn widened(self, log2: i64) -> Estimate {
        Estimate::widened(self, log2 as i32)
    }

    #[inline]
    fn upper_log2(&self) -> i64 {
        let carries = self.low.checked_add(self.width).is_none();
        if self.is_lost() { i64::MAX } else { i64::from(self.exponent) + 1 + i64::from(carries) }
    }

    fn roughly(&self) -> f64 {
        if self.is_lost() { f64::NAN } else { self.low_end().to_f64() }
    }

    fn nearest_integer(&self) -> (Estimate, i64) {
        match self.roughly().round() {
            n if n.abs() < 1e15 => (Estimate::exact(Dyadic::integer((n as i64).into())), n as i64),
            _ => (Estimate::LOST, 0),
        }
    }
}
