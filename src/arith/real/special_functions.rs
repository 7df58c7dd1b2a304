//! The error function and the gamma function.
//!
//! Both use an asymptotic series for large arguments. For real arguments its error is less than the
//! first term left out, and the thresholds let its terms fall below the precision before they grow.

use super::constants::Constant;
use super::{Interval, Math};

impl<I: Interval> Math<I> {
    fn is_in_erf_tail(&self, x: &I) -> bool {
        x.roughly().powi(2) > 0.75 * f64::from(self.bits) + 4.0
    }

    /// exp(−x²) / √π
    fn bell(&self, x: I) -> I {
        self.exp(-x.square()) / self.pi().sqrt()
    }

    /// For positive `x`.
    pub fn erf(&self, x: I) -> I {
        if self.is_in_erf_tail(&x) {
            return self.integer(1) - self.erfc(x);
        }
        // All terms are positive. Short of the tail, they are halving by the time one is
        // negligible.
        let sum = self.factorial_series(x.clone(), x.clone().square().scaled(1), |k| 2 * k + 1);
        (sum * self.bell(x)).scaled(1)
    }

    /// For positive `x`.
    pub fn erfc(&self, x: I) -> I {
        if !self.is_in_erf_tail(&x) {
            return self.integer(1) - self.erf(x);
        }
        let step = -(self.integer(1) / x.clone().square().scaled(1));
        let mut term = self.integer(1);
        let sum = self.series(term.clone(), |k| {
            term = term.clone() * step.clone() * self.integer(2 * k - 1);
            term.clone()
        });
        sum * self.bell(x.clone()) / x
    }

    /// log |Γ(x)|, and whether Γ(x) is negative. `x` is not a pole.
    pub fn lgamma(&self, x: I, negative: bool) -> (I, bool) {
        if !negative {
            return (self.positive_lgamma(x), false);
        }
        // Γ(x) Γ(1 − x) = π / sin πx
        let (whole, low_bits) = x.nearest_integer();
        let rest = x.clone() - whole;
        let side = rest.clone().scaled(-rest.upper_log2().min(0)).roughly();
        if side.is_nan() {
            return (self.lost(), false);
        }
        let rest = if side < 0.0 { -rest } else { rest };
        let sine = match rest.roughly() > 0.25 {
            true => self.sin((rest - self.integer(1).scaled(-1)) * self.pi(), 1),
            false => self.sin(rest * self.pi(), 0),
        };
        let log = self.log(self.pi() / sine) - self.positive_lgamma(self.integer(1) - x);
        (log, (side < 0.0) != (low_bits & 1 == 1))
    }

    /// Stirling's series, after Γ(x + 1) = x Γ(x) has made the argument large enough.
    fn positive_lgamma(&self, x: I) -> I {
        let steps = (f64::from(self.bits) / 4.0 + 1.0 - x.roughly()).max(0.0) as i64;
        let product =
            (0..steps).fold(self.integer(1), |product, k| product * (x.clone() + self.integer(k)));
        let z = x + self.integer(steps);
        let (mut power, step) = (self.integer(1) / z.clone(), self.integer(1) / z.clone().square());
        let leading = (z.clone() - self.integer(1).scaled(-1)) * self.log(z.clone()) - z;
        let sum = self.series(leading, |k| {
            let term = power.clone() * I::constant(Constant::Stirling(k as usize - 1), self.bits);
            power = power.clone() * step.clone();
            term
        });
        sum + self.log(self.pi().scaled(1) / product.square()).scaled(-1)
    }
}
