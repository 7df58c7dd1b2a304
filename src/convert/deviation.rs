//! How far a result is from the number that it stands for.

use crate::format::Format;
use crate::number::{Estimate, Settled, Value, print};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deviation {
    /// The result minus the input.
    Absolute,
    /// That, over the input.
    Relative,
    /// That, over the format's spacing at the input.
    Ulps,
}

impl Deviation {
    fn unit(self, input: &Value, format: &Format) -> Value {
        match self {
            Deviation::Absolute => Value::integer(1),
            Deviation::Relative => input.clone(),
            Deviation::Ulps => format.spacing_at(input),
        }
    }

    /// `None` where it is undefined, or too large to compute.
    pub fn exact(self, result: &Value, input: &Value, format: &Format) -> Option<Value> {
        let difference = &result.near_ratio()? - &input.near_ratio()?;
        let unit = self.unit(input, format).ratio().filter(|unit| !unit.is_zero())?;
        Some((&difference / &unit).into())
    }

    /// The nearest `f64`, where an estimate can tell.
    fn quick(self, result: &Value, input: &Value, format: &Format) -> Option<f64> {
        let (result, estimate) = (result.quick_estimate()?, input.quick_estimate()?);
        let estimate = match estimate.settle(64) {
            Some(Settled::Exact(x)) => Estimate::between(x.negative, x.exponent, x.significand, 0),
            _ => estimate,
        };
        let quotient = (result - estimate) / self.unit(input, format).quick_estimate()?;
        let nearest = quotient.representative(f64::MANTISSA_DIGITS + 1)?.to_f64();
        (nearest.is_normal() || quotient.is_zero()).then_some(nearest)
    }

    /// Writes up to 17 digits, or nothing where [`Deviation::exact`] has none.
    pub fn write(self, out: &mut Vec<u8>, result: &Value, input: &Value, format: &Format) {
        if let Some(nearest) = self.quick(result, input, format) {
            return print::shortest(out, nearest + 0.0);
        }
        self.exact(result, input, format).into_iter().for_each(|size| print::measure(out, &size));
    }
}
