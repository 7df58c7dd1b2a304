//! Floating-point layouts. A few independent fields describe each; every limit is derived.

use super::{Class, low_bits};
use crate::number::{Dyadic, Kind};
use crate::round::Grid;

/// Which codes are NaNs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NanCodes {
    /// The top exponent with any mantissa but zero.
    Ieee,
    /// The magnitude of all ones.
    Top,
    /// The code that would be −0.
    NegativeZero,
    None,
}

/// A magnitude's *index* is its exponent and mantissa fields read as one integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FloatLayout {
    pub signed: bool,
    pub exponent_bits: u32,
    /// The bits after the binary point.
    pub mantissa_bits: u32,
    pub bias: i32,
    pub nan: NanCodes,
    /// If so, its index follows `max_index`.
    pub has_infinity: bool,
    /// If not, exponent field 0 is an ordinary binade.
    pub has_zero: bool,
    /// Whether the integer bit is stored, as in x87.
    pub explicit_one: bool,
    /// The index of the largest finite value.
    pub max_index: u128,
    /// The index of all ones.
    pub index_mask: u128,
}

/// The stored fields of a code.
pub(crate) struct Fields {
    pub negative: bool,
    pub exponent: u32,
    /// With the integer bit, where that is stored.
    pub mantissa: u128,
}

impl FloatLayout {
    pub const fn new(
        signed: bool,
        exponent_bits: u32,
        mantissa_bits: u32,
        bias: i32,
        nan: NanCodes,
        has_infinity: bool,
    ) -> FloatLayout {
        let nans = match nan {
            NanCodes::Ieee => low_bits(mantissa_bits),
            NanCodes::Top => 1,
            NanCodes::NegativeZero | NanCodes::None => 0,
        };
        let index_mask = low_bits(exponent_bits + mantissa_bits);
        let max_index = index_mask - nans - has_infinity as u128;
        FloatLayout {
            signed,
            exponent_bits,
            mantissa_bits,
            bias,
            nan,
            has_infinity,
            has_zero: true,
            explicit_one: false,
            max_index,
            index_mask,
        }
    }

    const fn signed(
        exponent_bits: u32,
        mantissa_bits: u32,
        nan: NanCodes,
        has_infinity: bool,
    ) -> FloatLayout {
        let bias = (1 << (exponent_bits - 1)) - !matches!(nan, NanCodes::NegativeZero) as i32;
        FloatLayout::new(true, exponent_bits, mantissa_bits, bias, nan, has_infinity)
    }

    /// With no mantissa, the top exponent is infinity and no code is left for a NaN.
    pub const fn ieee(exponent_bits: u32, mantissa_bits: u32) -> FloatLayout {
        let nan = if mantissa_bits == 0 { NanCodes::None } else { NanCodes::Ieee };
        FloatLayout::signed(exponent_bits, mantissa_bits, nan, true)
    }

    /// A signed layout with no infinity.
    pub const fn finite(exponent_bits: u32, mantissa_bits: u32, nan: NanCodes) -> FloatLayout {
        FloatLayout::signed(exponent_bits, mantissa_bits, nan, false)
    }

    pub const fn unsigned(exponent_bits: u32, mantissa_bits: u32) -> FloatLayout {
        FloatLayout::new(
            false,
            exponent_bits,
            mantissa_bits,
            (1 << (exponent_bits - 1)) - 1,
            NanCodes::Top,
            false,
        )
    }

    #[inline]
    pub fn stored_mantissa_bits(&self) -> u32 {
        self.mantissa_bits + u32::from(self.explicit_one)
    }

    #[inline]
    pub fn width(&self) -> u32 {
        u32::from(self.signed) + self.exponent_bits + self.stored_mantissa_bits()
    }

    pub fn precision(&self) -> u32 {
        self.mantissa_bits + 1
    }

    pub fn has_negative_zero(&self) -> bool {
        self.signed && self.nan != NanCodes::NegativeZero
    }

    /// The power of two of the smallest normal value.
    #[inline]
    pub fn min_exponent(&self) -> i32 {
        i32::from(self.has_zero) - self.bias
    }

    /// The power of two of the largest value.
    pub fn max_exponent(&self) -> i32 {
        ((self.max_index >> self.mantissa_bits) as i32 - self.bias).max(self.min_exponent())
    }

    /// Without a zero, the grid's index is one more than the layout's.
    pub fn grid(&self) -> Grid {
        let grid = Grid::float(self.precision(), self.min_exponent(), self.max_exponent());
        Grid { tiny_before_rounding: !self.has_zero, ..grid }
    }

    #[inline]
    pub fn fields(&self, code: u128) -> Fields {
        let mantissa_bits = self.stored_mantissa_bits();
        let above = (code >> mantissa_bits) as u32;
        Fields {
            negative: above >> self.exponent_bits != 0,
            exponent: above & ((1 << self.exponent_bits) - 1),
            mantissa: code & low_bits(mantissa_bits),
        }
    }

    /// The sign and index of a code. `None` for x87's encodings that are no number at all.
    #[inline]
    fn split(&self, code: u128) -> (bool, Option<u128>) {
        if !self.explicit_one {
            return (code > self.index_mask, Some(code & self.index_mask));
        }
        let Fields { negative, exponent, mantissa } = self.fields(code);
        let valid = exponent == 0 || mantissa >> self.mantissa_bits == 1;
        (
            negative,
            valid
                .then(|| (u128::from(exponent.saturating_sub(1)) << self.mantissa_bits) + mantissa),
        )
    }

    pub fn pack(&self, negative: bool, index: u128) -> u128 {
        let sign = u128::from(negative && self.signed) << (self.width() - 1);
        let exponent = index >> self.mantissa_bits;
        let one = u128::from(self.explicit_one && exponent != 0) << self.mantissa_bits;
        sign | exponent << self.stored_mantissa_bits() | one | index & low_bits(self.mantissa_bits)
    }

    /// The code whose sign and index are `bits`. Only x87's has more.
    #[inline]
    pub fn with_integer_bit(&self, bits: u128) -> u128 {
        if self.explicit_one {
            self.pack(bits > self.index_mask, bits & self.index_mask)
        } else {
            bits
        }
    }

    /// The quiet NaN with an empty payload, with this sign if NaNs have one.
    pub fn quiet_nan(&self, negative: bool) -> Option<u128> {
        match self.nan {
            NanCodes::Ieee => {
                Some(self.pack(negative, (self.max_index + 1) | 1 << (self.mantissa_bits - 1)))
            }
            NanCodes::Top => Some(self.pack(negative, self.index_mask)),
            NanCodes::NegativeZero => Some(self.pack(true, 0)),
            NanCodes::None => None,
        }
    }

    pub fn infinity(&self, negative: bool) -> Option<u128> {
        self.has_infinity.then(|| self.pack(negative, self.max_index + 1))
    }

    /// Whether `code` is one of x87's unnormals, pseudo-infinities and pseudo-NaNs.
    pub fn is_invalid(&self, code: u128) -> bool {
        self.split(code).1.is_none()
    }

    #[inline(always)]
    pub fn unpack(&self, code: u128) -> Dyadic {
        let (negative, Some(index)) = self.split(code) else {
            return Dyadic::special(Kind::SignallingNan, self.fields(code).negative);
        };
        if index > self.max_index {
            let kind = match self.nan {
                _ if self.has_infinity && index == self.max_index + 1 => Kind::Infinite,
                NanCodes::Ieee if index >> (self.mantissa_bits - 1) & 1 == 0 => Kind::SignallingNan,
                _ => Kind::QuietNan,
            };
            return Dyadic::special(kind, negative);
        }
        if self.nan == NanCodes::NegativeZero && (index == 0) & negative {
            return Dyadic::special(Kind::QuietNan, false);
        }
        let field = (index >> self.mantissa_bits) as i32;
        let one = u128::from(field != 0 || !self.has_zero) << self.mantissa_bits;
        let exponent = (field - self.bias).max(self.min_exponent()) - self.mantissa_bits as i32;
        Dyadic::new(negative, one | index & low_bits(self.mantissa_bits), exponent)
    }

    #[inline]
    pub fn class(&self, code: u128) -> Class {
        let value = self.unpack(code);
        match value.kind {
            Kind::Finite if value.significand == 0 => Class::Zero,
            Kind::Finite if value.significand >> self.mantissa_bits == 0 => Class::Subnormal,
            Kind::Finite => Class::Normal,
            Kind::Infinite => Class::Infinite,
            Kind::QuietNan | Kind::SignallingNan => Class::Nan,
        }
    }

    #[inline]
    pub fn rank(&self, code: u128) -> Option<i128> {
        let (negative, index) = self.split(code);
        let index =
            index.filter(|&index| index <= self.max_index + u128::from(self.has_infinity))? as i128;
        if self.nan == NanCodes::NegativeZero && (index == 0) & negative {
            return None;
        }
        Some(if negative { -index } else { index })
    }
}
