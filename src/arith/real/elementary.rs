//! exp, log, sin and atan, from which the other elementary functions follow.
//!
//! Each reduces its argument until every term of its Taylor series is at most half the one before.
//! The terms left out then add up to at most twice the first of them.

use std::marker::PhantomData;

use super::Interval;
use super::constants::Constant;
use crate::number::Value;

/// exp of anything larger is past every format.
const LARGEST_EXPONENT: f64 = (1 << 24) as f64;

/// Arithmetic on intervals of one kind, at a precision of `bits`.
pub(crate) struct Math<I> {
    pub(super) bits: u32,
    interval: PhantomData<I>,
}

impl<I: Interval> Math<I> {
    pub fn new(bits: u32) -> Math<I> {
        Math { bits, interval: PhantomData }
    }

    #[inline]
    pub fn of(&self, value: &Value) -> I {
        I::of(value, self.bits)
    }

    #[inline]
    pub fn integer(&self, n: i64) -> I {
        self.of(&Value::integer(n.into()))
    }

    pub fn lost(&self) -> I {
        I::lost(self.bits)
    }

    pub fn pi(&self) -> I {
        I::constant(Constant::Pi, self.bits)
    }

    pub fn ln2(&self) -> I {
        I::constant(Constant::Ln2, self.bits)
    }

    /// Adds `term(1)`, `term(2)` and so on to `first`, until one is negligible. All later terms
    /// together must be no larger than that one.
    #[inline]
    pub(super) fn series(&self, first: I, mut term: impl FnMut(i64) -> I) -> I {
        let mut sum = first;
        for k in 1..=8 * i64::from(self.bits) {
            let term = term(k);
            match (term.upper_log2(), sum.upper_log2()) {
                (i64::MAX, _) | (_, i64::MAX) => break,
                (small, large) if small < large - i64::from(self.bits) => {
                    return sum.widened(small + 1);
                }
                _ => sum = sum + term,
            }
        }
        self.lost()
    }

    /// The series whose every term is the one before times `factor` over `divisor(k)`.
    #[inline]
    pub(super) fn factorial_series(&self, first: I, factor: I, divisor: impl Fn(i64) -> i64) -> I {
        let mut term = first.clone();
        self.series(first, |k| {
            term = term.clone() * factor.clone() / self.integer(divisor(k));
            term.clone()
        })
    }

    /// x + x s / 3 + x s² / 5 + …, for |x| < 1/2: atanh if s is x², and atan if it is −x².
    fn odd_series(&self, x: I, step: I) -> I {
        if x.upper_log2() > -1 {
            return self.lost();
        }
        let mut power = x.clone();
        self.series(x, |k| {
            power = power.clone() * step.clone();
            power.clone() / self.integer(2 * k + 1)
        })
    }

    /// For |x| < 1. Halves the argument for a shorter series, then doubles the result back.
    fn small_expm1(&self, x: I) -> I {
        if x.upper_log2() > 0 {
            return self.lost();
        }
        let halvings = (x.upper_log2() + i64::from(self.bits.isqrt() / 2) + 2).max(0);
        let x = x.scaled(-halvings);
        let small = self.factorial_series(x.clone(), x, |k| k + 1);
        (0..halvings).fold(small, |grown, _| grown.clone() * (grown + self.integer(2)))
    }

    pub fn exp(&self, x: I) -> I {
        let rough = x.roughly();
        if rough.abs() > LARGEST_EXPONENT {
            return self.integer(3).scaled((4.0 * LARGEST_EXPONENT).copysign(rough) as i64);
        }
        let doublings = (rough * std::f64::consts::LOG2_E).round() as i64;
        let rest = x - self.integer(doublings) * self.ln2();
        (self.small_expm1(rest) + self.integer(1)).scaled(doublings)
    }

    pub fn expm1(&self, x: I) -> I {
        if x.upper_log2() < 0 { self.small_expm1(x) } else { self.exp(x) - self.integer(1) }
    }

    pub fn log(&self, x: I) -> I {
        let upper = x.upper_log2();
        if upper == i64::MAX {
            return x;
        }
        let doublings = upper - i64::from(x.clone().scaled(-upper).roughly() < 0.7);
        let near_one = x.scaled(-doublings);
        let whole = self.integer(doublings) * self.ln2();
        match near_one - self.integer(1) {
            zero if zero.upper_log2() < -1 << 26 => whole,
            rest => whole + self.small_log1p(rest),
        }
    }

    fn small_log1p(&self, x: I) -> I {
        let ratio = x.clone() / (x + self.integer(2));
        self.odd_series(ratio.clone(), ratio.square()).scaled(1)
    }

    pub fn log1p(&self, x: I) -> I {
        if x.upper_log2() < -1 { self.small_log1p(x) } else { self.log(x + self.integer(1)) }
    }

    /// `x` less its nearest multiple of π/2, and the low bits of that multiple.
    pub fn reduce_angle(&self, x: &Value) -> (I, i64) {
        let wide = Math::<I>::new(self.bits + x.log2().unwrap_or(0).clamp(0, 1 << 18) as u32);
        let quarter_turn = wide.pi().scaled(-1);
        let (multiple, low_bits) = (wide.of(x) / quarter_turn.clone()).nearest_integer();
        ((wide.of(x) - multiple * quarter_turn) * self.integer(1), low_bits)
    }

    /// sin(`x` + `quarter_turns` × π/2), for |x| < 1.
    pub fn sin(&self, x: I, quarter_turns: i64) -> I {
        if x.upper_log2() > 0 {
            return self.lost();
        }
        let (step, cosine) = (-x.clone().square(), quarter_turns & 1);
        let first = if cosine == 1 { self.integer(1) } else { x };
        let sum = self.factorial_series(first, step, |k| (2 * k - cosine) * (2 * k + 1 - cosine));
        if quarter_turns & 2 == 0 { sum } else { -sum }
    }

    /// Halves the angle until the series is short.
    pub fn atan(&self, mut x: I) -> I {
        let mut halvings = 0;
        while x.upper_log2() > -3 && halvings < 8 {
            x = x.clone() / (self.integer(1) + (self.integer(1) + x.square()).sqrt());
            halvings += 1;
        }
        self.odd_series(x.clone(), -x.square()).scaled(halvings)
    }
}
