//! The one rounding function.
//!
//! Every source of numbers reduces to an [`Unrounded`], and [`round`] places that on a [`Grid`].
//! It has no branches, so a loop around it vectorises.

use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

/// How a value between two representable ones is resolved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// The nearer neighbour; on a tie, the one whose last bit is 0.
    #[default]
    NearestEven,
    /// The nearer neighbour; on a tie, the one farther from zero.
    NearestAway,
    /// The neighbour nearer to zero.
    TowardZero,
    /// The neighbour toward +∞.
    Up,
    /// The neighbour toward −∞.
    Down,
    /// The neighbour whose last bit is 1.
    Odd,
    /// Either neighbour, the nearer one more often, so that the mean is the input.
    Stochastic,
}

const HALF: u32 = 1 << 31;
const NEVER: u32 = u32::MAX;

impl Mode {
    /// Every mode but [`Mode::Stochastic`].
    pub const DETERMINISTIC: [Mode; 6] =
        [Mode::NearestEven, Mode::NearestAway, Mode::TowardZero, Mode::Up, Mode::Down, Mode::Odd];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Mode::NearestEven => "nearest-even",
            Mode::NearestAway => "nearest-away",
            Mode::TowardZero => "toward-zero",
            Mode::Up => "up",
            Mode::Down => "down",
            Mode::Odd => "odd",
            Mode::Stochastic => "stochastic",
        }
    }

    #[inline(always)]
    pub(crate) fn thresholds(self, negative: bool) -> Thresholds {
        let (even, odd) = match (self, negative) {
            (Mode::NearestEven, _) => (HALF, HALF - 1),
            (Mode::NearestAway, _) => (HALF - 1, HALF - 1),
            (Mode::TowardZero, _) | (Mode::Up, true) | (Mode::Down, false) => (NEVER, NEVER),
            (Mode::Up | Mode::Down | Mode::Stochastic, _) => (0, 0),
            (Mode::Odd, _) => (0, NEVER),
        };
        Thresholds { even, odd }
    }

    /// Whether an overflow of this sign stops at the largest finite value.
    pub(crate) fn stops_at_max(self, negative: bool) -> bool {
        self.thresholds(negative).odd == NEVER
    }
}

/// A magnitude rounds up when the fraction that it drops, in units of 2^-32, exceeds the threshold
/// for the parity of its lower neighbour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Thresholds {
    pub even: u32,
    pub odd: u32,
}

/// An unsigned integer that holds a significand.
pub(crate) trait Word:
    Copy
    + Ord
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + From<bool>
    + Into<u128>
{
    const BITS: u32;
    const ZERO: Self;
    fn truncate(wide: u128) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
}

macro_rules! impl_word {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;
            const ZERO: Self = 0;
            #[inline(always)]
            fn truncate(wide: u128) -> Self { wide as Self }
            #[inline(always)]
            fn plus(self, other: Self) -> Self { self.wrapping_add(other) }
            #[inline(always)]
            fn minus(self, other: Self) -> Self { self.wrapping_sub(other) }
        }
    )*};
}
impl_word!(u32, u64, u128);

/// Exponents are clamped to ± this: far outside every format, and safe to add a few of in an `i32`.
pub(crate) const FAR_EXPONENT: i32 = 1 << 28;

/// A finite number, with all that rounding needs to know of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unrounded<W> {
    pub negative: bool,
    /// The power of two of the significand's top bit; `-FAR_EXPONENT` for zero.
    pub exponent: i32,
    /// The leading bits. The top one is set unless the number is zero.
    pub significand: W,
    /// The next 32 bits.
    pub tail: u32,
    /// Whether any later bit is set.
    pub sticky: bool,
}

impl Unrounded<u128> {
    /// The same number in a narrower word.
    #[inline(always)]
    pub fn narrow<W: Word>(self) -> Unrounded<W> {
        let (tail, lost) = match self.significand.checked_shl(W::BITS) {
            Some(rest) => ((rest >> 96) as u32, rest << 32 != 0 || self.tail != 0),
            None => (self.tail, false),
        };
        Unrounded {
            negative: self.negative,
            exponent: self.exponent,
            significand: W::truncate(self.significand >> (128 - W::BITS)),
            tail,
            sticky: self.sticky | lost,
        }
    }
}

/// The magnitudes that a format can hold, numbered upward from zero.
///
/// Integers are a grid whose every point is subnormal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid {
    /// Significand bits, the hidden one included. Less than the word's.
    pub precision: u32,
    /// The power of two of the finest spacing.
    pub min_quantum: i32,
    /// An exponent at which everything overflows. Larger ones count as this, so indices fit the
    /// word.
    pub ceiling: i32,
    /// Results with a smaller exponent are tiny.
    pub min_normal: i32,
    /// Whether a value that rounds up to 2^`min_normal` at full precision is still tiny.
    pub tiny_before_rounding: bool,
    /// Whether the points lie halfway between multiples of the spacing, as odd integers do.
    pub staggered: bool,
}

impl Grid {
    pub const F32: Grid = Grid::float(24, -126, 127);
    pub const F64: Grid = Grid::float(53, -1022, 1023);

    pub const fn float(precision: u32, min_normal: i32, max_exponent: i32) -> Grid {
        Grid {
            precision,
            min_quantum: min_normal - (precision as i32 - 1),
            ceiling: max_exponent + 1,
            min_normal,
            tiny_before_rounding: false,
            staggered: false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rounded<W> {
    /// The grid point. It goes on counting past the format's largest value.
    pub index: W,
    pub inexact: bool,
    pub tiny: bool,
}

/// Rounds `x` to `grid`. `random` is 32 random bits for stochastic rounding, and zero otherwise.
#[inline(always)]
pub(crate) fn round<W: Word>(
    x: Unrounded<W>,
    grid: &Grid,
    thresholds: Thresholds,
    random: u32,
) -> Rounded<W> {
    let exponent = x.exponent.min(grid.ceiling);
    let x = Unrounded { exponent, ..x };
    let mantissa_bits = grid.precision - 1;
    let unbounded_quantum = exponent - mantissa_bits as i32;
    let (index, inexact) =
        to_quantum(x, unbounded_quantum.max(grid.min_quantum), grid, thresholds, random);
    let reaches_normal = (exponent + 1 == grid.min_normal)
        & (to_quantum(x, unbounded_quantum, grid, thresholds, random).0
            == W::from(true) << mantissa_bits)
        & !grid.tiny_before_rounding;
    Rounded { index, inexact, tiny: (exponent < grid.min_normal) & !reaches_normal }
}

/// The index of `x` rounded to a multiple of 2^`quantum`, and whether that is inexact.
#[inline(always)]
fn to_quantum<W: Word>(
    x: Unrounded<W>,
    quantum: i32,
    grid: &Grid,
    thresholds: Thresholds,
    random: u32,
) -> (W, bool) {
    let (kept, fraction) = split(x, (quantum - x.exponent) as u32);
    let (fraction, carry) = fraction.overflowing_add(u32::from(grid.staggered) << 31);
    let binade = W::truncate((quantum - grid.min_quantum) as u128);
    let below = (binade << (grid.precision - 1)).plus(kept).plus(W::from(carry));
    let odd = below & W::from(true) != W::ZERO;
    let threshold = std::hint::select_unpredictable(odd, thresholds.odd, thresholds.even);
    (below.plus(W::from(fraction > threshold | random)), fraction != 0)
}

/// Splits `x` below the bit that lies `above_top` (two's complement) places above its top bit: the
/// integer above, and the first 32 bits of the fraction, the last of which stands for all later
/// ones.
#[inline(always)]
fn split<W: Word>(x: Unrounded<W>, above_top: u32) -> (W, u32) {
    let shift = above_top.wrapping_add(W::BITS - 1);
    let within = shift.min(W::BITS);
    let kept = (x.significand >> 1) >> (within - 1);
    let dropped = x.significand << (W::BITS - within);
    let (tail, tail_lost) = shift_right(x.tail, within);
    let leading = (dropped >> (W::BITS - 32)).into() as u32 | tail;
    // From 31 places on, only the last bit is left, and it stands for all the rest.
    let (fraction, leading_lost) = shift_right(leading, (shift - within).min(31));
    let dropped_lost = (dropped << 16) << 16 != W::ZERO;
    (kept, fraction | u32::from(x.sticky | tail_lost | leading_lost | dropped_lost))
}

/// `bits >> shift` for any shift, and whether that lost a set bit.
#[inline(always)]
fn shift_right(bits: u32, shift: u32) -> (u32, bool) {
    let kept = bits.unbounded_shr(shift);
    (kept, kept.unbounded_shl(shift) != bits)
}

/// The bits of the IEEE value nearest to `x`, for the grids of `f32` and `f64`.
fn nearest_ieee(x: Unrounded<u128>, grid: &Grid, infinity: u64) -> u64 {
    round(x.narrow::<u64>(), grid, Mode::NearestEven.thresholds(false), 0).index.min(infinity)
}

impl Unrounded<u128> {
    pub fn to_f64(self) -> f64 {
        let magnitude = nearest_ieee(self, &Grid::F64, f64::INFINITY.to_bits());
        f64::from_bits(magnitude | u64::from(self.negative) << 63)
    }

    pub fn to_f32(self) -> f32 {
        let magnitude = nearest_ieee(self, &Grid::F32, f32::INFINITY.to_bits().into());
        f32::from_bits(magnitude as u32 | u32::from(self.negative) << 31)
    }
}
