//! One operation, computed exactly and rounded once.

use super::rational::{BOUNDARY_BITS, rational, structural};
use super::real::{self, Ball};
use super::special::special_case;
use super::tail::Tail;
use super::{ArithError, Op, quick};
use crate::convert::{Encoded, Flags, Plan};
use crate::number::{Estimate, Value};
use crate::round::Mode;

/// An interval that is still too wide at this precision is an error, not a guess.
const MAX_BITS: u32 = 1 << 14;

/// Rounds the results of operations to one format.
#[derive(Clone, Debug)]
pub(super) struct Rounder {
    pub plan: Plan,
    /// Whether f64 has the range and the precision to settle most results.
    within_f64: bool,
}

impl Rounder {
    pub fn new(plan: Plan) -> Rounder {
        let format = &plan.format;
        let in_range = |x: Value| x.log2().is_none_or(|log2| log2.abs() < 900);
        let range = in_range(format.max()) && in_range(format.spacing_at(&Value::integer(0)));
        Rounder {
            within_f64: range && plan.boundary_bits() <= 36 && plan.rounding.via.is_none(),
            plan,
        }
    }

    /// [`Flags::NO_NAN`] marks a NaN that the format cannot hold.
    #[inline]
    pub fn apply(&self, op: Op, operands: &[Value], random: u32) -> Result<Encoded, ArithError> {
        let mode = self.plan.rule.mode;
        if let Some((value, flags)) =
            special_case(op, operands).or_else(|| structural(op, operands, mode, random))
        {
            let encoded = self.plan.convert(&value, random);
            return Ok(Encoded { flags: encoded.flags | flags, ..encoded });
        }
        let quick = match quick::basic(op, operands) {
            Some(x) if x.is_zero() => {
                let negative = zero_is_negative(op, operands, mode).unwrap_or(x.negative);
                self.settle(Estimate { negative, ..x }, random)
            }
            Some(x) => self.settle(x, random),
            None => None,
        };
        quick
            .or_else(|| self.quick_function(op, operands, random))
            .map_or_else(|| self.slowly(op, operands, random), Ok)
    }

    #[inline(always)]
    fn settle(&self, estimate: Estimate, random: u32) -> Option<Encoded> {
        self.plan.convert_estimate(estimate, random)
    }

    #[inline(never)]
    fn quick_function(&self, op: Op, operands: &[Value], random: u32) -> Option<Encoded> {
        let tail = Tail::of(op, operands).and_then(|tail| self.settle(tail.estimate()?, random));
        tail.or_else(|| {
            self.settle(self.within_f64.then(|| quick::function(op, operands))??, random)
        })
    }

    /// The result without any shortcut, for operands that are no special case.
    #[inline(never)]
    pub fn slowly(&self, op: Op, operands: &[Value], random: u32) -> Result<Encoded, ArithError> {
        if let Some(mut exact) =
            rational(op, operands, BOUNDARY_BITS).or_else(|| Tail::of(op, operands)?.stand_in())
        {
            if exact.is_zero() {
                exact.negative =
                    zero_is_negative(op, operands, self.plan.rule.mode).unwrap_or(exact.negative);
            }
            return Ok(self.plan.convert(&exact.into(), random));
        }
        let mut bits = self.plan.boundary_bits() + 20;
        if let Some(encoded) =
            self.settle(real::enclose::<Estimate>(op, operands, bits.min(124)), random)
        {
            return Ok(encoded);
        }
        bits = (bits + 16).next_multiple_of(64);
        while bits <= MAX_BITS {
            if let Some(ends) = real::enclose::<Ball>(op, operands, bits).ends() {
                let [low, high] = ends.map(|end| self.plan.convert(&end.into(), random));
                if low == high && low.flags.intersects(Flags::INEXACT | Flags::INVALID) {
                    return Ok(low);
                }
            }
            bits *= 2;
        }
        Err(ArithError::new(format_args!(
            "{} is too near a rounding boundary to settle in {MAX_BITS} bits",
            op.name()
        )))
    }
}

/// The sign of a sum that is exactly zero. `None` for other operations.
#[inline]
pub(super) fn zero_is_negative(op: Op, operands: &[Value], mode: Mode) -> Option<bool> {
    let sign = |i: usize| operands[i].is_negative();
    let (first, second) = match op {
        Op::Add => (sign(0), sign(1)),
        Op::Sub => (sign(0), !sign(1)),
        Op::Fma => (sign(0) != sign(1), sign(2)),
        _ => return None,
    };
    Some(if first == second { first } else { mode == Mode::Down })
}
