//! IEEE 754's exception flags.

use std::fmt;
use std::ops::{BitOr, BitOrAssign};

/// A set of IEEE 754's exception flags. It displays as `overflow+inexact`, or `exact` if empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags(pub(crate) u8);

impl Flags {
    /// No flag: the result is exact.
    pub const NONE: Flags = Flags(0);
    /// There is no meaningful result.
    pub const INVALID: Flags = Flags(1);
    /// Finite operands gave an exact infinity.
    pub const DIVIDE_BY_ZERO: Flags = Flags(2);
    /// The rounded result lies beyond the largest finite value.
    pub const OVERFLOW: Flags = Flags(4);
    /// The result is inexact, and below the smallest normal value.
    pub const UNDERFLOW: Flags = Flags(8);
    /// The result differs from the exact one.
    pub const INEXACT: Flags = Flags(16);

    pub(crate) const OVERFLOWED: Flags = Flags(Flags::OVERFLOW.0 | Flags::INEXACT.0);
    pub(crate) const UNDERFLOWED: Flags = Flags(Flags::UNDERFLOW.0 | Flags::INEXACT.0);
    pub(crate) const IEEE: Flags = Flags(31);
    /// Not IEEE's: the result would be a NaN, and the format has none.
    pub(crate) const NO_NAN: Flags = Flags(32);
    /// Not IEEE's: a vector kernel leaves this lane to the scalar path.
    pub(crate) const UNSURE: Flags = Flags(64);

    /// In the order of their bits.
    pub(crate) const NAMES: [&str; 5] =
        ["invalid", "divide-by-zero", "overflow", "underflow", "inexact"];

    /// Whether the two sets share a flag.
    #[inline]
    pub fn intersects(self, other: Flags) -> bool {
        self.0 & other.0 != 0
    }

    /// These flags if `raised`, and otherwise none.
    #[inline]
    pub(crate) fn when(self, raised: bool) -> Flags {
        Flags(self.0 * u8::from(raised))
    }

    pub(crate) fn among(self, other: Flags) -> Flags {
        Flags(self.0 & other.0)
    }

    pub(crate) fn named(name: &str) -> Option<Flags> {
        Flags::NAMES.iter().position(|known| *known == name).map(|bit| Flags(1 << bit))
    }

    pub(crate) fn names(self) -> impl Iterator<Item = &'static str> {
        Flags::NAMES
            .into_iter()
            .enumerate()
            .filter(move |(bit, _)| self.0 >> bit & 1 == 1)
            .map(|(_, name)| name)
    }
}

impl BitOr for Flags {
    type Output = Flags;
    #[inline]
    fn bitor(self, other: Flags) -> Flags {
        Flags(self.0 | other.0)
    }
}

impl BitOrAssign for Flags {
    #[inline]
    fn bitor_assign(&mut self, other: Flags) {
        self.0 |= other.0;
    }
}

impl fmt::Display for Flags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&if *self == Flags::NONE {
            "exact".into()
        } else {
            self.names().collect::<Vec<_>>().join("+")
        })
    }
}
