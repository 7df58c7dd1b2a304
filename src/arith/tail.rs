//! Where a function's value hugs a simple number: sin(x) just below x, tanh(20) just below 1.
//!
//! No fixed precision tells such a value from its anchor, yet rounding needs only the side. Each
//! bound follows from the first neglected term of the function's series.

use super::Op;
use crate::number::{Dyadic, Estimate, Ratio, Value};

/// A result is its anchor, a quotient, times 1 ± d with 0 < d < 2^`gap`.
pub(super) struct Tail {
    anchor: (Value, Value),
    larger: bool,
    gap: i64,
}

/// Tails wider than this are no use.
const WIDEST: i64 = -26;
/// A rounding boundary either is the anchor or lies farther from it than this.
const NEGLIGIBLE: i64 = -2600;

impl Tail {
    /// The operands must be no special case.
    #[inline]
    pub fn of(op: Op, operands: &[Value]) -> Option<Tail> {
        let (x, y) = (&operands[0], &operands[operands.len() - 1]);
        // |x| < 2^size
        let size = x.log2()? + 1;
        let negative = x.is_negative();
        let one = || Value::integer(1);
        let tail = |anchor: &dyn Fn() -> (Value, Value), larger, gap| {
            (gap <= WIDEST).then(|| Tail { anchor: anchor(), larger, gap })
        };
        let itself = &|| (x.clone(), one());
        let unit = |negative| move || (one().with_sign(negative), one());
        let magnitude = || x.rough_bounds().0.max(if size > 20 { 1e5 } else { 0.0 }).min(1e5);
        match op {
            Op::Tanh if size > 0 => tail(&unit(negative), false, 2 - (2.88 * magnitude()) as i64),
            Op::Erf if size > 0 => {
                tail(&unit(negative), false, -(1.44 * magnitude().powi(2)) as i64)
            }
            Op::Erfc if size > 0 && negative => {
                tail(&|| (Value::integer(2), one()), false, -(1.44 * magnitude().powi(2)) as i64)
            }
            Op::Expm1 if size > 0 && negative => {
                tail(&unit(true), false, -(1.44 * magnitude()) as i64)
            }
            Op::Sin | Op::Atan | Op::Tanh | Op::Asinh => tail(itself, false, 2 * size),
            Op::Tan | Op::Asin | Op::Sinh | Op::Atanh => tail(itself, true, 2 * size),
            Op::Expm1 => tail(itself, !negative, size),
            Op::Log1p => tail(itself, negative, size),
            Op::Cos | Op::Cosh => tail(&unit(false), op == Op::Cosh, 2 * size),
            Op::Exp | Op::Exp2 => tail(&unit(false), !negative, size + 1),
            Op::Erfc => tail(&unit(false), negative, size + 1),
            Op::Tgamma => tail(&|| (one(), x.clone()), negative, size),
            Op::Atan2 if !y.is_negative() => {
                tail(&|| (x.clone(), y.clone()), false, 2 * (size - y.log2()?))
            }
            Op::Hypot => {
                let lead = size - 1 - y.log2()?;
                tail(&|| (if lead > 0 { x } else { y }.abs(), one()), true, 2 * (1 - lead.abs()))
            }
            // |log x| < |size| + 1
            Op::Pow if !negative => {
                let gap = y.log2()? + 3 + i64::from((size.abs() + 1).ilog2());
                tail(&unit(false), (size > 0) != y.is_negative(), gap)
            }
            _ => None,
        }
    }

    pub fn estimate(&self) -> Option<Estimate> {
        let (above, below) = &self.anchor;
        let anchor = match below.dyadic() == Some(Dyadic::integer(1)) {
            true => above.quick_estimate()?,
            false => above.quick_estimate()? / below.quick_estimate()?,
        };
        let gap = self.gap.max(-128) as i32;
        Some(match (anchor.width, self.larger) {
            (0, true) => {
                Estimate::between(anchor.negative, anchor.exponent, anchor.low, 1 << (128 + gap))
            }
            (0, false) => anchor.just_below(1 << (128 + gap)),
            _ => anchor.widened(anchor.exponent + 1 + gap),
        })
    }

    /// A rational number that rounds as the result does in every format, if the tail is that
    /// narrow.
    pub fn stand_in(&self) -> Option<Ratio> {
        let factor =
            || &Ratio::integer(1) + &Ratio::power_of_two(NEGLIGIBLE).with_sign(!self.larger);
        (self.gap < NEGLIGIBLE)
            .then(|| Some(&(&self.anchor.0.ratio()? / &self.anchor.1.ratio()?) * &factor()))?
    }
}
