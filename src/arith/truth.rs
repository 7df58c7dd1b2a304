//! The value that an expression would have with no rounding at all.
//!
//! Rational values are exact. An irrational one is carried as two nearby numbers, one from each end
//! of its interval; the digits on which they still agree at the end are taken as right.

use super::Op;
use super::apply::zero_is_negative;
use super::rational::{rational, structural};
use super::real::{self, Ball};
use super::special::special_case;
use super::tail::Tail;
use crate::number::{Estimate, MAX_LOG2, Ratio, Value};
use crate::round::Mode;

/// The most bits in one exact intermediate.
pub(super) const MAX_BITS: usize = MAX_LOG2 as usize;
/// The most bits in all large intermediates together, which bounds the time.
const BUDGET: usize = 1 << 24;
/// The precisions to try.
pub(super) const PRECISIONS: [u32; 3] = [120, 512, 2560];

#[derive(Clone, Debug)]
pub(crate) struct Truth {
    pub value: Value,
    /// A second approximation, if `value` is not exact.
    other: Option<Value>,
}

impl Truth {
    pub fn exactly(value: Value) -> Truth {
        Truth { value, other: None }
    }

    pub fn is_exact(&self) -> bool {
        self.other.is_none()
    }

    pub(super) fn values(&self) -> [&Value; 2] {
        [&self.value, self.other.as_ref().unwrap_or(&self.value)]
    }

    /// Whether the value and its distance from `result` are both known to 17 digits.
    pub fn resolves(&self, result: &Value) -> bool {
        let Some(other) = &self.other else { return true };
        match (self.value.near_ratio(), other.near_ratio(), result.ratio()) {
            (Some(a), Some(b), Some(result)) => {
                self.is_known()
                    && (&a - &b).times_power_of_two(58).cmp_magnitude(&(&a - &result)).is_lt()
            }
            _ => self.is_known(),
        }
    }

    /// At the last precision, a value that is still nothing but noise is taken for zero, as sin(pi)
    /// is.
    pub(super) fn settle(&mut self) {
        let is_noise = |x: &&Value| x.is_zero() || x.near_ratio().is_some_and(|x| x.log2() < -2000);
        if !self.is_known() && self.values().iter().all(is_noise) {
            *self = Truth { value: Value::integer(0), other: Some(Value::integer(0)) };
        }
    }

    /// Whether the value itself is known to 17 digits.
    pub fn is_known(&self) -> bool {
        let [a, b] = self.values();
        match (a.near_ratio(), b.near_ratio()) {
            (Some(a), Some(b)) => (&a - &b).times_power_of_two(58).cmp_magnitude(&a).is_le(),
            _ => !a.is_finite() && a.kind() == b.kind(),
        }
    }
}

/// Computes true values, within a bound on their size and on the total work.
#[derive(Clone, Debug)]
pub(super) struct Oracle {
    bits: u32,
    spent: usize,
}

impl Oracle {
    pub fn new(bits: u32) -> Oracle {
        Oracle { bits, spent: 0 }
    }

    /// The result if it is rational: `Some(None)` if it is not, and `None` if it is past the
    /// bounds.
    pub fn rational(&mut self, op: Op, operands: &[Value], mode: Mode) -> Option<Option<Value>> {
        if let Some((value, _)) = special_case(op, operands) {
            return Some(Some(value));
        }
        if self.spent > BUDGET
            || operands.iter().any(|x| x.ratio().is_some_and(|x| x.is_far() || x.size() > MAX_BITS))
        {
            return None;
        }
        if let Some((value, _)) = structural(op, operands, mode, 1 << 31) {
            return Some(Some(value));
        }
        let Some(mut x) = rational(op, operands, MAX_BITS) else { return Some(None) };
        if x.is_zero() {
            x.negative = zero_is_negative(op, operands, Mode::NearestEven).unwrap_or(x.negative);
        }
        if x.size() > 1024 {
            self.spent += x.size();
            x = x.reduced();
        }
        (!x.is_far() && x.size() <= MAX_BITS).then(|| Some(x.into()))
    }

    fn enclose(&mut self, op: Op, operands: &[Value]) -> Option<[Value; 2]> {
        self.spent += self.bits.pow(2) as usize / 16;
        let ends = match Tail::of(op, operands).and_then(|tail| tail.stand_in()) {
            Some(x) => [&x * &(&Ratio::integer(1) + &Ratio::power_of_two(-2000)), x],
            None if self.bits < 128 => {
                let x = real::enclose::<Estimate>(op, operands, self.bits);
                let end = |units: u128| {
                    Ratio::integer(x.low / 2 + units)
                        .times_power_of_two(i64::from(x.exponent) - 126)
                        .with_sign(x.negative)
                };
                if x.is_lost() {
                    real::enclose::<Ball>(op, operands, 256).ends()?
                } else {
                    [end(0), end(x.width + 1)]
                }
            }
            None => real::enclose::<Ball>(op, operands, self.bits).ends()?,
        };
        // Uneven ends keep the errors of two such values from cancelling.
        let stretch = Ratio::integer(3 + self.spent % 17);
        (!ends[0].is_far()).then(|| {
            [(&ends[0] + &(&(&ends[1] - &ends[0]) * &stretch)).into(), ends[0].clone().into()]
        })
    }

    pub fn apply(&mut self, op: Op, operands: &[&Truth], mode: Mode) -> Option<Truth> {
        let mut side = |side: usize| {
            let values: Vec<Value> =
                operands.iter().map(|truth| truth.values()[side].clone()).collect();
            Some(match self.rational(op, &values, mode)? {
                Some(value) => Truth::exactly(value),
                None => self
                    .enclose(op, &values)
                    .map(|[other, value]| Truth { value, other: Some(other) })?,
            })
        };
        let first = side(0)?;
        if operands.iter().all(|truth| truth.is_exact()) {
            return Some(first);
        }
        Some(Truth { value: first.value, other: Some(side(1)?.values()[1].clone()) })
    }

    /// π or e.
    pub fn constant(&mut self, op: Op, operand: i128, negative: bool) -> Option<Truth> {
        let [other, value] =
            self.enclose(op, &[Value::integer(operand)])?.map(|x| x.with_sign(negative));
        Some(Truth { value, other: Some(other) })
    }
}
