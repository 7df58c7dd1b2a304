//! Functions to any precision, as intervals that are sure to hold the true value.
//!
//! Each formula is written once, over [`Interval`]. It runs first on 128-bit [`Estimate`]s, and
//! then on [`Ball`]s of big integers with ever more bits. A formula that cancels only gives a wider
//! interval.
//!
//! [`Estimate`]: crate::number::Estimate

mod ball;
mod constants;
mod elementary;
mod interval;
mod special_functions;

pub(super) use ball::Ball;
pub(super) use elementary::Math;
pub(super) use interval::Interval;

use super::Op;
use crate::number::Value;

/// An interval around the result, for operands that are no special case.
pub(super) fn enclose<I: Interval>(op: Op, operands: &[Value], bits: u32) -> I {
    let math = Math::<I>::new(bits);
    let (first, second) = (&operands[0], &operands[operands.len() - 1]);
    let negative = first.is_negative();
    let signed = |result: I| if negative { -result } else { result };
    let size = || math.of(&first.abs());
    let (x, y, one) = (|| math.of(first), || math.of(second), || math.integer(1));
    let at_end = || first.cmp_magnitude(&Value::integer(1)).is_eq();
    match op {
        Op::Sqrt => x().sqrt(),
        Op::Rsqrt => one() / x().sqrt(),
        Op::Cbrt => signed(math.exp(math.log(size()) / math.integer(3))),
        Op::Hypot => (x().square() + y().square()).sqrt(),
        Op::Exp => math.exp(x()),
        Op::Exp2 => math.exp(x() * math.ln2()),
        Op::Expm1 => math.expm1(x()),
        Op::Log => math.log(x()),
        Op::Log2 => math.log(x()) / math.ln2(),
        Op::Log10 => math.log(x()) / math.log(math.integer(10)),
        Op::Log1p => math.log1p(x()),
        Op::Pow if second.parity() == Some(true) => signed(math.exp(y() * math.log(size()))),
        Op::Pow => math.exp(y() * math.log(size())),
        Op::Sin | Op::Cos | Op::Tan => {
            let (rest, quarter_turns) = math.reduce_angle(first);
            match op {
                Op::Tan => {
                    math.sin(rest.clone(), quarter_turns) / math.sin(rest, quarter_turns + 1)
                }
                _ => math.sin(rest, quarter_turns + i64::from(op == Op::Cos)),
            }
        }
        Op::Asin if at_end() => signed(math.pi().scaled(-1)),
        Op::Asin => math.atan(x() / ((one() - x()) * (one() + x())).sqrt()),
        Op::Acos if at_end() => math.pi(),
        Op::Acos => math.atan(((one() - x()) / (one() + x())).sqrt()).scaled(1),
        Op::Atan if !first.is_finite() => signed(math.pi().scaled(-1)),
        Op::Atan => math.atan(x()),
        Op::Atan2 => signed(atan2(&math, &first.abs(), second)),
        Op::Sinh => {
            let grown = math.expm1(size());
            signed((grown.clone() + grown.clone() / (grown + one())).scaled(-1))
        }
        Op::Cosh => {
            let grown = math.exp(size());
            (grown.clone() + one() / grown).scaled(-1)
        }
        Op::Tanh => {
            let grown = math.expm1(size().scaled(1));
            signed(grown.clone() / (grown + math.integer(2)))
        }
        Op::Asinh => {
            signed(math.log1p(size() + x().square() / (one() + (one() + x().square()).sqrt())))
        }
        Op::Acosh => math.log1p(x() - one() + ((x() - one()) * (x() + one())).sqrt()),
        Op::Atanh => signed(math.log1p(size().scaled(1) / (one() - size())).scaled(-1)),
        Op::Erf => signed(math.erf(size())),
        Op::Erfc if negative => one() + math.erf(size()),
        Op::Erfc => math.erfc(x()),
        Op::Lgamma => math.lgamma(x(), negative).0,
        Op::Tgamma => match math.lgamma(x(), negative) {
            (log, true) => -math.exp(log),
            (log, false) => math.exp(log),
        },
        _ => math.lost(),
    }
}

/// The angle of the point (`x`, `y`), where `y` is not negative.
fn atan2<I: Interval>(math: &Math<I>, y: &Value, x: &Value) -> I {
    let acute = match (y.is_finite(), x.is_finite()) {
        (false, false) => math.pi().scaled(-2),
        (true, _) if y.is_zero() || !x.is_finite() => return math.pi(),
        _ if x.is_zero() || !y.is_finite() => return math.pi().scaled(-1),
        _ => math.atan(math.of(y) / math.of(&x.abs())),
    };
    if x.is_negative() { math.pi() - acute } else { acute }
}
