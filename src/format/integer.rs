//! Integer layouts.

use std::ops::RangeInclusive;

use super::low_bits;
use crate::round::Grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct IntegerLayout {
    pub width: u32,
    /// Two's complement.
    pub signed: bool,
    /// MegEngine's kind: the value is 2 × code − (2^width − 1).
    pub odd_valued: bool,
}

impl IntegerLayout {
    pub fn range(&self) -> RangeInclusive<i128> {
        let top = low_bits(self.width) as i128;
        match (self.odd_valued, self.signed) {
            (true, _) => -top..=top,
            (_, true) => -(top / 2) - 1..=top / 2,
            (_, false) => 0..=top,
        }
    }

    #[inline]
    pub fn unpack(&self, code: u128) -> i128 {
        let spare = 128 - self.width;
        match (self.odd_valued, self.signed) {
            (true, _) => 2 * code as i128 - low_bits(self.width) as i128,
            (_, true) => (code << spare) as i128 >> spare,
            (_, false) => code as i128,
        }
    }

    pub fn pack(&self, value: i128) -> u128 {
        let top = low_bits(self.width);
        (if self.odd_valued { (value + top as i128) / 2 } else { value }) as u128 & top
    }

    /// Index k is the magnitude k, or 2k − 1 if the values are odd.
    pub fn grid(&self) -> Grid {
        Grid {
            precision: self.width + 1,
            min_quantum: self.odd_valued.into(),
            ceiling: (self.width + u32::from(self.odd_valued)) as i32,
            min_normal: i32::MIN,
            tiny_before_rounding: false,
            staggered: self.odd_valued,
        }
    }
}
