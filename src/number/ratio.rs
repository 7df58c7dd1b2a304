//! Rational numbers of any size: the exact path behind every shortcut.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

use dashu_int::ops::{BitTest, DivRem, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::Dyadic;
use crate::round::{FAR_EXPONENT, Unrounded};

/// Magnitudes past 2^±this round correctly, but are neither added nor printed.
pub(crate) const MAX_LOG2: i64 = 1 << 18;

/// ± `numerator` / `denominator` × 2^`exponent`. Zero has a sign.
///
/// Both integers are odd, or the numerator is zero; they may share other factors.
#[derive(Clone, Debug)]
pub(crate) struct Ratio {
    pub negative: bool,
    numerator: UBig,
    denominator: UBig,
    exponent: i64,
}

impl Ratio {
    pub fn new(negative: bool, numerator: UBig, denominator: UBig, exponent: i64) -> Ratio {
        let Some(above) = numerator.trailing_zeros() else {
            return Ratio { negative, numerator, denominator: UBig::ONE, exponent: 0 };
        };
        let below = denominator.trailing_zeros().expect("a denominator is not zero");
        let exponent = exponent + above as i64 - below as i64;
        Ratio {
            negative,
            numerator: numerator >> above,
            denominator: denominator >> below,
            exponent,
        }
    }

    pub fn integer(n: impl Into<IBig>) -> Ratio {
        let n: IBig = n.into();
        Ratio::new(n < IBig::ZERO, n.unsigned_abs(), UBig::ONE, 0)
    }

    pub fn power_of_two(exponent: i64) -> Ratio {
        Ratio::new(false, UBig::ONE, UBig::ONE, exponent)
    }

    /// ± `digits` × 10^`exponent`. Far past [`MAX_LOG2`], a stand-in that rounds the same way.
    pub fn decimal(negative: bool, digits: UBig, exponent: i64) -> Ratio {
        let log2 = digits.bit_len() as f64 + exponent as f64 * std::f64::consts::LOG2_10;
        if digits.is_zero() {
            return Ratio::new(negative, digits, UBig::ONE, 0);
        }
        if log2.abs() > (MAX_LOG2 + 2) as f64 {
            return Ratio::far(negative, log2 > 0.0);
        }
        let fives = UBig::from(5u8).pow(exponent.unsigned_abs() as usize);
        if exponent < 0 {
            Ratio::new(negative, digits, fives, exponent)
        } else {
            Ratio::new(negative, digits * fives, UBig::ONE, exponent)
        }
    }

    /// A stand-in for a magnitude too large or too small to hold.
    pub fn far(negative: bool, large: bool) -> Ratio {
        let exponent = i64::from(FAR_EXPONENT) / if large { 2 } else { -2 };
        Ratio::new(negative, UBig::ONE, UBig::from(3u8), exponent)
    }

    /// The odd numerator, the odd denominator and the power of two.
    pub fn parts(&self) -> (&UBig, &UBig, i64) {
        (&self.numerator, &self.denominator, self.exponent)
    }

    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    /// Whether the magnitude lies past [`MAX_LOG2`].
    pub fn is_far(&self) -> bool {
        self.rough_log2().abs() > MAX_LOG2
    }

    /// The bits in the numerator and the denominator together.
    pub fn size(&self) -> usize {
        self.numerator.bit_len() + self.denominator.bit_len()
    }

    /// [`Ratio::log2`], or one more.
    fn rough_log2(&self) -> i64 {
        self.numerator.bit_len() as i64 - self.denominator.bit_len() as i64 + self.exponent
    }

    /// floor(log2 |x|) of a non-zero number.
    pub fn log2(&self) -> i64 {
        let (above, below) = self.aligned(-self.rough_log2());
        self.rough_log2() - i64::from(above < below)
    }

    /// |x| × 2^`shift` as a fraction of integers.
    pub fn aligned(&self, shift: i64) -> (UBig, UBig) {
        let shift = self.exponent + shift;
        (&self.numerator << shift.max(0) as usize, &self.denominator << (-shift).max(0) as usize)
    }

    pub fn abs(&self) -> Ratio {
        self.with_sign(false)
    }

    pub fn with_sign(&self, negative: bool) -> Ratio {
        Ratio { negative, ..self.clone() }
    }

    pub fn times_power_of_two(&self, power: i64) -> Ratio {
        Ratio { exponent: if self.is_zero() { 0 } else { self.exponent + power }, ..self.clone() }
    }

    pub fn recip(&self) -> Ratio {
        Ratio::new(self.negative, self.denominator.clone(), self.numerator.clone(), -self.exponent)
    }

    /// In lowest terms.
    pub fn reduced(&self) -> Ratio {
        if self.denominator.is_one() {
            return self.clone();
        }
        let common = (&self.numerator).gcd(&self.denominator);
        Ratio::new(
            self.negative,
            &self.numerator / &common,
            &self.denominator / &common,
            self.exponent,
        )
    }

    /// The integer part of |x|, and whether that is all of it.
    pub fn whole_part(&self) -> (UBig, bool) {
        if self.rough_log2() < -1 {
            return (UBig::ZERO, false);
        }
        let (above, below) = self.aligned(0);
        let (whole, rest) = above.div_rem(&below);
        (whole, rest.is_zero())
    }

    pub fn is_integer(&self) -> bool {
        self.exponent >= 0 && (&self.numerator % &self.denominator).is_zero()
    }

    pub fn is_odd_integer(&self) -> bool {
        self.exponent == 0 && !self.is_zero() && self.is_integer()
    }

    /// The number as an integer, if it is one that fits.
    pub fn to_i128(&self) -> Option<i128> {
        if !self.is_integer() || self.rough_log2() > 127 {
            return None;
        }
        let magnitude = i128::try_from(self.whole_part().0).ok()?;
        Some(if self.negative { -magnitude } else { magnitude })
    }

    /// k, if |x| is 2^k.
    pub fn exact_log2(&self) -> Option<i64> {
        (self.numerator == self.denominator).then_some(self.exponent)
    }

    /// The number as a [`Dyadic`], if it is written as one that fits.
    pub fn to_dyadic(&self) -> Option<Dyadic> {
        let significand = u128::try_from(&self.numerator).ok()?;
        (self.denominator.is_one() && !self.is_far())
            .then(|| Dyadic::new(self.negative, significand, self.exponent as i32))
    }

    pub fn unrounded(&self) -> Unrounded<u128> {
        let negative = self.negative;
        if self.is_zero() {
            return Unrounded {
                negative,
                exponent: -FAR_EXPONENT,
                significand: 0,
                tail: 0,
                sticky: false,
            };
        }
        let (above, below) = self.aligned(160 - self.rough_log2());
        let (bits, rest) = above.div_rem(&below);
        let extra = bits.bit_len() - 160;
        let sticky = !rest.is_zero() || (extra == 1 && bits.bit(0));
        let bits = bits >> extra;
        let exponent = self.rough_log2() - 1 + extra as i64;
        Unrounded {
            negative,
            exponent: exponent.clamp((-FAR_EXPONENT).into(), FAR_EXPONENT.into()) as i32,
            tail: &bits & u32::MAX,
            significand: u128::try_from(bits >> 32).expect("160 bits less 32"),
            sticky,
        }
    }

    pub fn to_f64(&self) -> f64 {
        self.unrounded().to_f64()
    }

    pub fn cmp_magnitude(&self, other: &Ratio) -> Ordering {
        if self.is_zero() || other.is_zero() {
            return other.is_zero().cmp(&self.is_zero());
        }
        let gap = self.rough_log2() - other.rough_log2();
        if gap.abs() > 1 {
            return gap.cmp(&0);
        }
        let (above, below) = (self / other).aligned(0);
        above.cmp(&below)
    }
}

impl From<Dyadic> for Ratio {
    /// The number must be finite.
    fn from(x: Dyadic) -> Ratio {
        Ratio::new(x.negative, x.significand.into(), UBig::ONE, x.exponent.into())
    }
}

impl Neg for &Ratio {
    type Output = Ratio;
    fn neg(self) -> Ratio {
        self.with_sign(!self.negative)
    }
}

impl Add for &Ratio {
    type Output = Ratio;

    /// Neither side may be far. A zero sum is negative only if both sides are.
    fn add(self, other: &Ratio) -> Ratio {
        let exponent = self.exponent.min(other.exponent);
        // Decimals' denominators are powers of five, so the larger one serves both.
        let (small, large) = (
            (&self.denominator).min(&other.denominator),
            (&self.denominator).max(&other.denominator),
        );
        let denominator = if (large % small).is_zero() { large.clone() } else { large * small };
        let term = |x: &Ratio| {
            (&x.numerator * (&denominator / &x.denominator)) << (x.exponent - exponent) as usize
        };
        let (a, b) = (term(self), term(other));
        let (negative, numerator) = match a.cmp(&b) {
            _ if self.negative == other.negative => (self.negative, a + b),
            Ordering::Less => (other.negative, b - a),
            order => (self.negative && order.is_gt(), a - b),
        };
        Ratio::new(negative, numerator, denominator, exponent)
    }
}

impl Sub for &Ratio {
    type Output = Ratio;
    fn sub(self, other: &Ratio) -> Ratio {
        self.add(&-other)
    }
}

impl Mul for &Ratio {
    type Output = Ratio;
    fn mul(self, other: &Ratio) -> Ratio {
        Ratio::new(
            self.negative != other.negative,
            &self.numerator * &other.numerator,
            &self.denominator * &other.denominator,
            self.exponent + other.exponent,
        )
    }
}

impl Div for &Ratio {
    type Output = Ratio;

    /// The divisor must not be zero.
    fn div(self, other: &Ratio) -> Ratio {
        self.mul(&other.recip())
    }
}

/// By value, so the two zeros are equal.
impl Ord for Ratio {
    fn cmp(&self, other: &Ratio) -> Ordering {
        match (self.negative && !self.is_zero(), other.negative && !other.is_zero()) {
            (false, false) => self.cmp_magnitude(other),
            (true, true) => other.cmp_magnitude(self),
            (mine, theirs) => theirs.cmp(&mine),
        }
    }
}

impl PartialOrd for Ratio {
    fn partial_cmp(&self, other: &Ratio) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ratio {
    fn eq(&self, other: &Ratio) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Ratio {}
