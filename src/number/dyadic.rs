//! Numbers of the form m × 2^e: what every code of every format stands for.

/// Which sort of number a [`Dyadic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Finite,
    Infinite,
    QuietNan,
    SignallingNan,
}

/// ± `significand` × 2^`exponent`, an infinity or a NaN. The last two have a zero significand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dyadic {
    pub kind: Kind,
    pub negative: bool,
    pub significand: u128,
    pub exponent: i32,
}

impl Dyadic {
    #[inline]
    pub const fn new(negative: bool, significand: u128, exponent: i32) -> Dyadic {
        Dyadic { kind: Kind::Finite, negative, significand, exponent }
    }

    pub const fn special(kind: Kind, negative: bool) -> Dyadic {
        Dyadic { kind, negative, significand: 0, exponent: 0 }
    }

    #[inline]
    pub const fn integer(n: i128) -> Dyadic {
        Dyadic::new(n < 0, n.unsigned_abs(), 0)
    }

    #[inline]
    pub fn from_f64(x: f64) -> Dyadic {
        let (field, mantissa) = (x.to_bits() >> 52 & 0x7ff, x.to_bits() & ((1 << 52) - 1));
        let negative = x.is_sign_negative();
        match field {
            0x7ff if mantissa == 0 => Dyadic::special(Kind::Infinite, negative),
            0x7ff => Dyadic::special(Kind::QuietNan, negative),
            0 => Dyadic::new(negative, mantissa.into(), -1074),
            _ => Dyadic::new(negative, (mantissa | 1 << 52).into(), field as i32 - 1075),
        }
    }

    #[inline]
    pub fn is_zero(self) -> bool {
        self.kind == Kind::Finite && self.significand == 0
    }

    /// The power of two of the top bit of a finite, non-zero number.
    #[inline]
    pub fn log2(self) -> i32 {
        self.exponent + 127 - self.significand.leading_zeros() as i32
    }

    #[inline]
    pub fn times_power_of_two(self, power: i32) -> Dyadic {
        Dyadic { exponent: self.exponent + power, ..self }
    }

    /// The same number with an odd significand, or zero with exponent 0.
    #[inline]
    pub fn trimmed(self) -> Dyadic {
        if self.significand == 0 {
            return Dyadic { exponent: 0, ..self };
        }
        let zeros = self.significand.trailing_zeros();
        Dyadic {
            significand: self.significand >> zeros,
            exponent: self.exponent + zeros as i32,
            ..self
        }
    }

    /// The number as an `f64`, if it is finite and plainly one.
    #[inline]
    pub fn exact_f64(self) -> Option<f64> {
        let fits = self.kind == Kind::Finite
            && self.significand < 1 << 53
            && (-1022..=970).contains(&self.exponent);
        fits.then(|| {
            let power = ((self.exponent + 1023) as u64) << 52 | u64::from(self.negative) << 63;
            self.significand as i64 as f64 * f64::from_bits(power)
        })
    }
}
