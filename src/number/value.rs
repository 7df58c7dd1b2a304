//! Any number, in the cheapest form that holds it exactly.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use super::{Decimal, Dyadic, Estimate, Kind, LiteralError, Ratio, parse_literal, print};
use crate::round::Unrounded;

/// An exact number, an infinity or a NaN.
///
/// It parses from any literal that the command line takes, and displays every digit.
///
/// ```
/// use numbits::Value;
///
/// assert_eq!("2^-11".parse::<Value>()?.to_string(), "0.00048828125");
/// assert_eq!(Value::from(0.1f32).to_string(), "0.100000001490116119384765625");
/// # Ok::<(), numbits::LiteralError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Value(pub(crate) Repr);

#[derive(Clone, Debug)]
pub(crate) enum Repr {
    Decimal(Decimal),
    Dyadic(Dyadic),
    Ratio(Box<Ratio>),
}

impl Value {
    pub(crate) const NAN: Value = Value::special(Kind::QuietNan, false);

    pub(crate) const fn special(kind: Kind, negative: bool) -> Value {
        Value(Repr::Dyadic(Dyadic::special(kind, negative)))
    }

    pub(crate) const fn integer(n: i128) -> Value {
        Value(Repr::Dyadic(Dyadic::integer(n)))
    }

    #[inline]
    pub(crate) fn kind(&self) -> Kind {
        self.dyadic().map_or(Kind::Finite, |x| x.kind)
    }

    #[inline]
    pub(crate) fn is_finite(&self) -> bool {
        self.kind() == Kind::Finite
    }

    #[inline]
    pub(crate) fn is_nan(&self) -> bool {
        matches!(self.kind(), Kind::QuietNan | Kind::SignallingNan)
    }

    #[inline]
    pub(crate) fn is_zero(&self) -> bool {
        match &self.0 {
            Repr::Decimal(x) => x.digits == 0,
            Repr::Dyadic(x) => x.is_zero(),
            Repr::Ratio(x) => x.is_zero(),
        }
    }

    /// The sign, which zeros and NaNs have too.
    #[inline]
    pub(crate) fn is_negative(&self) -> bool {
        match &self.0 {
            Repr::Decimal(x) => x.negative,
            Repr::Dyadic(x) => x.negative,
            Repr::Ratio(x) => x.negative,
        }
    }

    #[inline]
    pub(crate) fn with_sign(mut self, negative: bool) -> Value {
        match &mut self.0 {
            Repr::Decimal(x) => x.negative = negative,
            Repr::Dyadic(x) => x.negative = negative,
            Repr::Ratio(x) => x.negative = negative,
        }
        self
    }

    pub(crate) fn abs(&self) -> Value {
        self.clone().with_sign(false)
    }

    #[inline]
    pub(crate) fn dyadic(&self) -> Option<Dyadic> {
        if let Repr::Dyadic(x) = self.0 { Some(x) } else { None }
    }

    /// `None` unless finite.
    pub(crate) fn ratio(&self) -> Option<Ratio> {
        match &self.0 {
            Repr::Decimal(x) => Some(x.ratio()),
            Repr::Dyadic(x) => (x.kind == Kind::Finite).then(|| Ratio::from(*x)),
            Repr::Ratio(x) => Some((**x).clone()),
        }
    }

    /// `None` unless finite and small enough to compute with.
    pub(crate) fn near_ratio(&self) -> Option<Ratio> {
        self.ratio().filter(|x| !x.is_far())
    }

    /// `None` if the value is not finite, or only the exact path can tell.
    #[inline(always)]
    pub(crate) fn quick_estimate(&self) -> Option<Estimate> {
        match &self.0 {
            Repr::Decimal(x) => x.estimate(),
            Repr::Dyadic(x) => (x.kind == Kind::Finite).then(|| Estimate::exact(*x)),
            Repr::Ratio(_) => None,
        }
    }

    /// `None` unless finite.
    #[inline]
    pub(crate) fn estimate(&self) -> Option<Estimate> {
        self.quick_estimate().or_else(|| self.ratio().map(|x| Estimate::of(&x)))
    }

    /// floor(log2 |x|), for a finite value that is not zero.
    pub(crate) fn log2(&self) -> Option<i64> {
        match self.quick_estimate().and_then(|x| x.representative(1)) {
            _ if self.is_zero() => None,
            Some(x) => Some(x.exponent.into()),
            None => self.ratio().map(|x| x.log2()),
        }
    }

    /// The nearest `f64`.
    pub fn to_f64(&self) -> f64 {
        let sign = if self.is_negative() { -1.0 } else { 1.0 };
        self.rounded(f64::MANTISSA_DIGITS).map_or_else(
            || if self.is_nan() { f64::NAN } else { f64::INFINITY }.copysign(sign),
            |x| x.to_f64(),
        )
    }

    /// The nearest `f32`.
    pub(crate) fn to_f32(&self) -> f32 {
        self.rounded(f32::MANTISSA_DIGITS).map_or_else(|| self.to_f64() as f32, |x| x.to_f32())
    }

    #[inline]
    fn rounded(&self, precision: u32) -> Option<Unrounded<u128>> {
        let quick = self.quick_estimate().and_then(|x| x.representative(precision + 1));
        quick.or_else(|| self.ratio().map(|x| x.unrounded()))
    }

    /// `None` unless finite.
    #[inline]
    pub(crate) fn times_power_of_two(&self, power: i64) -> Option<Value> {
        match self.dyadic() {
            Some(x) => self.is_finite().then(|| x.times_power_of_two(power as i32).into()),
            None => Some(self.ratio()?.times_power_of_two(power).into()),
        }
    }

    /// Cheap bounds on the magnitude of a value that is not a NaN.
    #[inline]
    pub(crate) fn rough_bounds(&self) -> (f64, f64) {
        match self.quick_estimate() {
            Some(x) if x.is_zero() => (0.0, 0.0),
            Some(x) if x.exponent.abs() < 1000 => {
                let low =
                    f64::from_bits((((x.exponent + 1022) as u64) << 52) + (x.low >> 75) as u64);
                (low, low * (1.0 + 4.0 * f64::EPSILON))
            }
            _ => (0.0, f64::INFINITY),
        }
    }

    /// Whether the value is an odd integer. `None` if it is no integer.
    #[inline]
    pub(crate) fn parity(&self) -> Option<bool> {
        match self.dyadic().map(Dyadic::trimmed) {
            Some(x) => (x.kind == Kind::Finite && x.exponent >= 0)
                .then_some(x.exponent == 0 && x.significand != 0),
            None => self.ratio().filter(Ratio::is_integer).map(|x| x.is_odd_integer()),
        }
    }

    /// Compares magnitudes. Neither value may be a NaN.
    pub(crate) fn cmp_magnitude(&self, other: &Value) -> Ordering {
        if let (Repr::Decimal(a), Repr::Decimal(b)) = (&self.0, &other.0)
            && a.exponent == b.exponent
        {
            return a.digits.cmp(&b.digits);
        }
        if let (Some(a), Some(b)) = (self.quick_estimate(), other.quick_estimate()) {
            let difference = Estimate { negative: false, ..a } + Estimate { negative: true, ..b };
            match (difference.is_lost(), difference.is_zero(), difference.negative) {
                (true, ..) => {}
                (_, true, _) => return Ordering::Equal,
                (.., true) => return Ordering::Less,
                (.., false) => return Ordering::Greater,
            }
        }
        match (self.ratio(), other.ratio()) {
            (Some(a), Some(b)) => a.cmp_magnitude(&b),
            (a, b) => b.is_some().cmp(&a.is_some()),
        }
    }

    /// IEEE 754's order: the zeros are equal, and a NaN is unordered.
    pub(crate) fn compare(&self, other: &Value) -> Option<Ordering> {
        let below_zero = |x: &Value| x.is_negative() && !x.is_zero();
        (!self.is_nan() && !other.is_nan()).then(|| match (below_zero(self), below_zero(other)) {
            (false, false) => self.cmp_magnitude(other),
            (true, true) => other.cmp_magnitude(self),
            (mine, theirs) => theirs.cmp(&mine),
        })
    }
}

impl From<Decimal> for Value {
    #[inline]
    fn from(x: Decimal) -> Value {
        Value(Repr::Decimal(x))
    }
}

impl From<Dyadic> for Value {
    #[inline]
    fn from(x: Dyadic) -> Value {
        Value(Repr::Dyadic(x))
    }
}

impl From<Ratio> for Value {
    fn from(x: Ratio) -> Value {
        x.to_dyadic().map_or_else(|| Value(Repr::Ratio(Box::new(x))), Value::from)
    }
}

impl From<f64> for Value {
    #[inline]
    fn from(x: f64) -> Value {
        Dyadic::from_f64(x).into()
    }
}

impl From<f32> for Value {
    #[inline]
    fn from(x: f32) -> Value {
        // Widening need not keep a NaN's sign.
        Dyadic { negative: x.is_sign_negative(), ..Dyadic::from_f64(x.into()) }.into()
    }
}

impl FromStr for Value {
    type Err = LiteralError;
    fn from_str(text: &str) -> Result<Value, LiteralError> {
        parse_literal(text)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&print::text(|out| print::exact(out, self)))
    }
}
