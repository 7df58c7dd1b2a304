//! Intervals of any precision: a midpoint and a radius, as big integers.

use std::ops::{Add, Div, Mul, Neg, Sub};

use dashu_int::ops::{BitTest, DivRem, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::Interval;
use super::constants::{self, Constant};
use crate::number::{Ratio, Value};

/// The numbers within `radius` of `middle`, both in units of 2^`exponent`.
#[derive(Clone, Debug)]
pub(crate) struct Ball {
    middle: IBig,
    radius: UBig,
    exponent: i64,
    /// How many bits to keep. A result keeps as many as the coarser of its operands.
    bits: u32,
    lost: bool,
}

/// Stands for the size of zero.
const NOTHING: i64 = -1 << 40;

impl Ball {
    pub fn new(middle: IBig, radius: UBig, exponent: i64, bits: u32) -> Ball {
        let ball = Ball { middle, radius, exponent, bits, lost: false };
        let excess = ball.size().saturating_sub(bits as usize);
        if excess == 0 { ball } else { ball.in_units(exponent + excess as i64) }
    }

    pub fn of_ratio(x: &Ratio, bits: u32) -> Ball {
        let (above, below, exponent) = x.parts();
        let shift = if below.is_one() { 0 } else { bits as usize + below.bit_len() };
        let (size, rest) = (above << shift).div_rem(below);
        let middle = if x.negative { -IBig::from(size) } else { size.into() };
        Ball::new(middle, u8::from(!rest.is_zero()).into(), exponent - shift as i64, bits)
    }

    pub fn with_bits(&self, bits: u32) -> Ball {
        Ball::new(self.middle.clone(), self.radius.clone(), self.exponent, bits)
    }

    /// The lower and the upper end, unless the ball is lost.
    pub fn ends(&self) -> Option<[Ratio; 2]> {
        let ends = || [&self.middle - &self.radius, &self.middle + &self.radius];
        (!self.lost)
            .then(|| ends().map(|end| Ratio::integer(end).times_power_of_two(self.exponent)))
    }

    fn magnitude(&self) -> UBig {
        (&self.middle).unsigned_abs()
    }

    fn size(&self) -> usize {
        self.middle.bit_len().max(self.radius.bit_len())
    }

    fn is_zero(&self) -> bool {
        self.middle.is_zero() && self.radius.is_zero()
    }

    fn in_units(self, exponent: i64) -> Ball {
        let shift = exponent.abs_diff(self.exponent) as usize;
        if exponent <= self.exponent {
            return Ball {
                middle: self.middle << shift,
                radius: self.radius << shift,
                exponent,
                ..self
            };
        }
        let truncates = self.middle.trailing_zeros().is_some_and(|zeros| zeros < shift);
        let slack = u8::from(truncates) + u8::from(!self.radius.is_zero());
        Ball {
            middle: self.middle >> shift,
            radius: (self.radius >> shift) + slack,
            exponent,
            ..self
        }
    }
}

impl Interval for Ball {
    fn of(value: &Value, bits: u32) -> Ball {
        value.ratio().map_or_else(|| Ball::lost(bits), |x| Ball::of_ratio(&x, bits))
    }

    fn constant(constant: Constant, bits: u32) -> Ball {
        constants::get(constant, bits)
    }

    fn lost(bits: u32) -> Ball {
        Ball { middle: IBig::ZERO, radius: UBig::ZERO, exponent: 0, bits, lost: true }
    }

    fn scaled(self, power: i64) -> Ball {
        Ball { exponent: self.exponent + power, ..self }
    }

    fn sqrt(self) -> Ball {
        if self.lost || self.middle <= self.radius.clone().into() {
            return Ball::lost(self.bits);
        }
        let exponent =
            (self.exponent + self.size() as i64 - 2 * i64::from(self.bits)).min(self.exponent) & !1;
        let ball = self.in_units(exponent);
        let root = ball.magnitude().sqrt();
        // |√(m ± r) − √m| ≤ r / √m
        let radius = ball.radius / &root + 2u8;
        Ball::new(root.into(), radius, exponent / 2, ball.bits)
    }

    fn widened(self, log2: i64) -> Ball {
        let error = Ball {
            middle: IBig::ZERO,
            radius: UBig::ONE,
            exponent: log2,
            bits: self.bits,
            lost: false,
        };
        self + error
    }

    fn upper_log2(&self) -> i64 {
        match (self.lost, self.is_zero()) {
            (true, _) => i64::MAX,
            (_, true) => NOTHING,
            _ => self.exponent + (self.magnitude() + &self.radius).bit_len() as i64,
        }
    }

    fn roughly(&self) -> f64 {
        let dropped = self.size().saturating_sub(64);
        let exponent = (self.exponent + dropped as i64).clamp(-5000, 5000) as i32;
        let rough = self.lost
            || (self.radius.bit_len() + 5 > self.middle.bit_len() && !self.radius.is_zero());
        if rough {
            f64::NAN
        } else {
            libm::ldexp((&self.middle >> dropped).to_f64().value(), exponent)
        }
    }

    fn nearest_integer(&self) -> (Ball, i64) {
        let places = (-self.exponent).max(0) as usize;
        let integer = ((&self.middle << 1 >> places) + 1u8) >> 1;
        let low_bits = (&integer & IBig::from(3u8)).to_f64().value() as i64;
        let low_bits = low_bits << self.exponent.clamp(0, 2);
        (
            Ball {
                lost: self.lost,
                ..Ball::new(integer, UBig::ZERO, self.exponent.max(0), self.bits)
            },
            low_bits,
        )
    }
}

impl Neg for Ball {
    type Output = Ball;
    fn neg(self) -> Ball {
        Ball { middle: -self.middle, ..self }
    }
}

impl Add for Ball {
    type Output = Ball;

    fn add(self, other: Ball) -> Ball {
        let bits = self.bits.min(other.bits);
        if self.lost || other.lost {
            return Ball::lost(bits);
        }
        if self.is_zero() || other.is_zero() {
            return if self.is_zero() { other } else { self };
        }
        let top = (self.exponent + self.size() as i64).max(other.exponent + other.size() as i64);
        let exponent = self.exponent.min(other.exponent).max(top - i64::from(bits) - 2);
        let (a, b) = (self.in_units(exponent), other.in_units(exponent));
        Ball::new(a.middle + b.middle, a.radius + b.radius, exponent, bits)
    }
}

impl Sub for Ball {
    type Output = Ball;
    fn sub(self, other: Ball) -> Ball {
        self.add(-other)
    }
}

impl Mul for Ball {
    type Output = Ball;

    fn mul(self, other: Ball) -> Ball {
        let bits = self.bits.min(other.bits);
        let radius =
            (self.magnitude() + &self.radius) * &other.radius + other.magnitude() * &self.radius;
        let product =
            Ball::new(self.middle * other.middle, radius, self.exponent + other.exponent, bits);
        Ball { lost: self.lost || other.lost, ..product }
    }
}

impl Div for Ball {
    type Output = Ball;

    fn div(self, other: Ball) -> Ball {
        let (bits, divisor) = (self.bits.min(other.bits), other.magnitude());
        if self.lost || other.lost || divisor <= other.radius {
            return Ball::lost(bits);
        }
        let shift = (bits as usize + divisor.bit_len()).saturating_sub(self.size());
        let (quotient, rest) = (self.middle << shift).div_rem(other.middle);
        // |(a ± r) / (b ± s) − a / b| ≤ (r + |a / b| s) / (|b| − s)
        let spread = (self.radius << shift) + ((&quotient).unsigned_abs() + 1u8) * &other.radius;
        let slack = u8::from(!rest.is_zero()) + u8::from(!spread.is_zero());
        Ball::new(
            quotient,
            spread / (divisor - other.radius) + slack,
            self.exponent - other.exponent - shift as i64,
            bits,
        )
    }
}
