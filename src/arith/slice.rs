//! One operation on a tile of rows, on the vector path.
//!
//! Operands of up to 26 bits multiply exactly in f64. A sum, a quotient or a root is rounded to odd
//! there, which a later rounding to fewer bits cannot tell from the exact result.

use multiversion::multiversion;

use super::Op;
use super::apply::Rounder;
use super::quick::{TRUSTED_BITS, in_f64};
use crate::convert::{Blur, Encoded, Flags, Lanes, Plan, TILE, Widener};
use crate::number::{Height, Value};
use crate::round::Mode;

/// `nearest` rounded to odd, where the true value exceeds it by something with the sign of
/// `excess`.
#[inline(always)]
fn to_odd(nearest: f64, excess: f64) -> f64 {
    let (bits, inexact) = (nearest.to_bits(), excess != 0.0);
    let toward_zero = bits.wrapping_sub(u64::from(
        inexact & (excess.is_sign_negative() != nearest.is_sign_negative()),
    ));
    std::hint::select_unpredictable(
        nearest.is_finite(),
        f64::from_bits(toward_zero | u64::from(inexact)),
        f64::NAN,
    )
}

#[inline(always)]
fn sum_to_odd(a: f64, b: f64) -> f64 {
    let sum = a + b;
    let from_b = sum - a;
    to_odd(sum, (a - (sum - from_b)) + (b - from_b))
}

/// Fills `results` if `op` is one that f64 does exactly or to odd, and says whether it is.
#[multiversion(targets("x86_64+avx2+fma"))]
fn basic(op: Op, [a, b, c]: &[[f64; TILE]; 3], results: &mut [f64]) -> bool {
    macro_rules! each {
        (|$x:pat_param, $y:pat_param, $z:pat_param| $result:expr) => {
            for (((result, &$x), &$y), &$z) in results.iter_mut().zip(a).zip(b).zip(c) {
                *result = $result;
            }
        };
    }
    match op {
        Op::Add => each!(|x, y, _| sum_to_odd(x, y)),
        Op::Sub => each!(|x, y, _| sum_to_odd(x, -y)),
        Op::Mul => each!(|x, y, _| x * y),
        Op::Fma => each!(|x, y, z| sum_to_odd(x * y, z)),
        Op::Div => each!(|x, y, _| to_odd(x / y, (-x / y).mul_add(y, x) * y.signum())),
        Op::Sqrt => each!(|x, _, _| to_odd(x.sqrt(), (-x.sqrt()).mul_add(x.sqrt(), x))),
        _ => return false,
    }
    true
}

impl Rounder {
    /// Applies `op` to the first `len` codes of each of `operands`, which are in the format of
    /// `source`.
    pub fn apply_slice(
        &self,
        op: Op,
        source: &Plan,
        widener: Widener,
        operands: &[&[u32]],
        len: usize,
        out: &mut Lanes,
    ) -> Flags {
        let (plan, mut wide, mut results) = (&self.plan, [[0.0; TILE]; 3], [0.0; TILE]);
        let results = &mut results[..len];
        operands.iter().zip(&mut wide).for_each(|(codes, wide)| widener.widen(&codes[..len], wide));
        let unknown = |margin| Blur { margin, height: Height(128, 128) };
        let blur = if basic(op, &wide, results) {
            if plan.rule.mode == Mode::Down {
                // An exact zero sum is negative there.
                results
                    .iter_mut()
                    .filter(|result| **result == 0.0)
                    .for_each(|result| *result = f64::NAN);
            }
            Some(if plan.is_stochastic() || plan.format.has_parameters() {
                unknown(2)
            } else {
                Blur::exact::<f64>()
            })
        } else {
            let function = |x: f64, y: f64| {
                in_f64(op, x, y).filter(|result| {
                    result.is_normal() && !(x + y).is_nan() && (op != Op::Lgamma || x > 0.0)
                })
            };
            results
                .iter_mut()
                .zip(&wide[0])
                .zip(&wide[1])
                .for_each(|((result, &x), &y)| *result = function(x, y).unwrap_or(f64::NAN));
            in_f64(op, 1.0, 1.0).map(|_| unknown(1 << (53 - TRUSTED_BITS)))
        };
        let (start, ran) = (out.start, blur.and_then(|blur| plan.run_kernel(results, blur, out)));
        out.finish(len, ran, |lane| {
            let values: [Value; 3] = std::array::from_fn(|i| {
                operands.get(i).map_or(Value::NAN, |codes| source.decode(codes[lane].into()))
            });
            // A row that fails is left for the caller to do again on its own.
            let failed = Encoded { code: 0, flags: Flags::NO_NAN };
            self.apply(op, &values[..operands.len()], plan.random(start.plus(lane)))
                .unwrap_or(failed)
        })
    }
}
