//! From a rounded magnitude to a code. Everything that depends on the format, the mode or a library
//! is worked out ahead, once for each sign.

use std::hint::select_unpredictable as select;

use super::profile::{Nan, Negative, Overflow, Rule};
use super::{Encoded, Flags};
use crate::format::{FloatLayout, Format, IntegerLayout, Layout, low_bits};
use crate::round::{Grid, Mode, Thresholds, Unrounded, Word, round};

/// How to encode the finite values of one sign.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Side<W> {
    thresholds: Thresholds,
    /// The code is `base` plus the grid index, or minus it where `flip` is all ones.
    base: W,
    flip: W,
    /// The code of index 0.
    zero: W,
    /// The largest index that does not overflow.
    limit: W,
    /// Whether anything past the limit overflows, even if it rounds back to it.
    strict: bool,
    overflow: W,
    overflow_flags: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Encoder<W> {
    pub grid: Grid,
    sides: [Side<W>; 2],
    /// Whether index 0 has a code of its own, not `base`.
    has_own_zero: bool,
    /// Indices below this are flushed to zero.
    flush_below: W,
    mask: W,
}

/// The results that need no rounding, for the positive and the negative sign.
#[derive(Clone, Copy, Debug)]
pub(super) struct Specials {
    pub infinity: [Encoded; 2],
    pub nan: [Encoded; 2],
    /// Only for a format that has no zero.
    pub zero: Option<[Encoded; 2]>,
}

impl<W: Word> Encoder<W> {
    /// The code and the flags' bits. An x87 code comes without its integer bit.
    #[inline(always)]
    pub fn encode(&self, x: Unrounded<W>, random: u32) -> (W, u32) {
        // A vector lane cannot index, and a scalar indexes faster than it selects.
        let side = if W::BITS == 32 {
            self.select_side(x.negative)
        } else {
            self.sides[usize::from(x.negative)]
        };
        let rounded = round(x, &self.grid, side.thresholds, random);
        let flushed = (rounded.index < self.flush_below) & (rounded.index != W::ZERO);
        let inexact = rounded.inexact | flushed;
        let underflow = (rounded.tiny & inexact) | flushed;
        let flags = (u32::from(inexact) * u32::from(Flags::INEXACT.0))
            | (u32::from(underflow) * u32::from(Flags::UNDERFLOW.0));
        let code = side.base.plus((rounded.index ^ side.flip).minus(side.flip)) & self.mask;
        let code =
            select(flushed | (self.has_own_zero & (rounded.index == W::ZERO)), side.zero, code);
        let overflow = rounded.index.plus(W::from(side.strict & rounded.inexact)) > side.limit;
        (select(overflow, side.overflow, code), select(overflow, side.overflow_flags, flags))
    }

    #[inline(always)]
    fn select_side(&self, negative: bool) -> Side<W> {
        let [plus, minus] = self.sides;
        Side {
            thresholds: Thresholds {
                even: select(negative, minus.thresholds.even, plus.thresholds.even),
                odd: select(negative, minus.thresholds.odd, plus.thresholds.odd),
            },
            base: select(negative, minus.base, plus.base),
            flip: select(negative, minus.flip, W::ZERO),
            zero: select(negative, minus.zero, plus.zero),
            limit: select(negative, minus.limit, plus.limit),
            strict: (negative & minus.strict) | (!negative & plus.strict),
            overflow: select(negative, minus.overflow, plus.overflow),
            overflow_flags: select(negative, minus.overflow_flags, plus.overflow_flags),
        }
    }
}

impl Encoder<u32> {
    /// The encoder with every field that a signed float to nearest even fixes written as a
    /// constant, for the compiler to fold.
    #[inline(always)]
    pub fn as_plain(&self) -> Encoder<u32> {
        let [plus, minus] = self.sides;
        let side = |base| Side {
            thresholds: Mode::NearestEven.thresholds(false),
            base,
            flip: 0,
            zero: base,
            limit: plus.limit,
            strict: false,
            overflow: plus.overflow | base,
            overflow_flags: Flags::OVERFLOWED.0.into(),
        };
        let grid = Grid { staggered: false, tiny_before_rounding: false, ..self.grid };
        Encoder {
            grid,
            sides: [side(0), side(minus.base)],
            has_own_zero: false,
            flush_below: 0,
            mask: self.mask,
        }
    }
}

impl Encoder<u128> {
    pub fn new(format: &Format, rule: &Rule, flush: bool) -> (Encoder<u128>, Specials) {
        let (grid, width, flush_below) = match &format.layout {
            Layout::Float(float) => {
                let flush_below = u128::from(flush && float.has_zero) << float.mantissa_bits;
                (float.grid(), float.width() - u32::from(float.explicit_one), flush_below)
            }
            Layout::Integer(integer) => (integer.grid(), integer.width, 0),
        };
        let [plus, minus] = [false, true].map(|negative| match &format.layout {
            // The side without x87's integer bit, and the infinity with it.
            Layout::Float(float) => (
                float_side(&FloatLayout { explicit_one: false, ..*float }, rule, negative).0,
                float_side(float, rule, negative).1,
            ),
            Layout::Integer(integer) => integer_side(integer, format.zero_point, rule, negative),
        });
        let no_zero =
            format.float().filter(|float| !float.has_zero).map(|float| match rule.negative {
                Negative::InvalidWithZero => {
                    Encoded { code: float.max_index + 1, flags: Flags::INVALID }
                }
                _ => Encoded { code: 0, flags: Flags::UNDERFLOWED },
            });
        let specials = Specials {
            infinity: [plus.1, minus.1],
            nan: [false, true].map(|negative| nan(format, rule.nan, negative)),
            zero: no_zero.map(|zero| [zero; 2]),
        };
        let has_own_zero = plus.0.zero != plus.0.base || minus.0.zero != minus.0.base;
        (
            Encoder {
                grid,
                sides: [plus.0, minus.0],
                has_own_zero,
                flush_below,
                mask: low_bits(width),
            },
            specials,
        )
    }

    /// The same encoder in a narrower word, if the codes and the indices past the limit fit it.
    pub fn narrow<W: Word>(&self) -> Option<Encoder<W>> {
        let magnitude_bits = 128 - self.sides[0].limit.max(self.sides[1].limit).leading_zeros();
        let fits = self.mask >> W::BITS == 0
            && magnitude_bits < W::BITS
            && self.grid.precision + 1 < W::BITS;
        let narrow = |side: Side<u128>| Side {
            thresholds: side.thresholds,
            base: W::truncate(side.base),
            flip: W::truncate(side.flip),
            zero: W::truncate(side.zero),
            limit: W::truncate(side.limit),
            strict: side.strict,
            overflow: W::truncate(side.overflow),
            overflow_flags: side.overflow_flags,
        };
        fits.then(|| Encoder {
            grid: self.grid,
            sides: self.sides.map(narrow),
            has_own_zero: self.has_own_zero,
            flush_below: W::truncate(self.flush_below),
            mask: W::truncate(self.mask),
        })
    }
}

/// The thresholds for a side whose codes have the opposite parity to its indices.
fn swapped(thresholds: Thresholds) -> Thresholds {
    Thresholds { even: thresholds.odd, odd: thresholds.even }
}

/// One side of a float, and what its infinity becomes.
fn float_side(float: &FloatLayout, rule: &Rule, negative: bool) -> (Side<u128>, Encoded) {
    let negative = negative && (float.signed || rule.negative != Negative::Magnitude);
    let refused = negative && !float.signed;
    let largest = if refused { 0 } else { float.pack(negative, float.max_index) };
    let infinity = float.infinity(negative).filter(|_| !refused);
    let beyond = infinity.or(float.quiet_nan(negative)).unwrap_or(largest);
    let overflow_flags = if refused { Flags::INVALID } else { Flags::OVERFLOWED };
    let clamps = match rule.overflow {
        Overflow::Saturate | Overflow::SaturateFinite => true,
        Overflow::PastLargest => false,
        _ => rule.mode.stops_at_max(negative) && !refused,
    };
    let thresholds = match rule.mode {
        _ if float.has_zero => rule.mode.thresholds(negative),
        // With one digit of precision, the even significand is the upper one.
        Mode::NearestEven => Mode::NearestAway.thresholds(negative),
        mode => swapped(mode.thresholds(negative)),
    };
    let missing_zero = u128::from(!float.has_zero);
    let side = Side {
        thresholds,
        base: float.pack(negative, 0).wrapping_sub(missing_zero),
        flip: 0,
        zero: float.pack(negative && float.has_negative_zero(), 0),
        limit: if refused { 0 } else { float.max_index + missing_zero },
        strict: refused || rule.overflow == Overflow::PastLargest,
        overflow: if clamps { largest } else { beyond },
        overflow_flags: overflow_flags.0.into(),
    };
    let infinite = match infinity {
        _ if rule.overflow == Overflow::Saturate => {
            Encoded { code: largest, flags: overflow_flags }
        }
        Some(code) => Encoded { code, flags: Flags::NONE },
        None => Encoded { code: beyond, flags: overflow_flags },
    };
    (side, infinite)
}

/// One side of an integer, and what its infinity becomes.
fn integer_side(
    integer: &IntegerLayout,
    zero_point: i128,
    rule: &Rule,
    negative: bool,
) -> (Side<u128>, Encoded) {
    let (lowest, highest) = integer.range().into_inner();
    let end = if negative { lowest } else { highest };
    let thresholds = rule.mode.thresholds(negative);
    let last = if rule.overflow == Overflow::LastF32 && !negative {
        end & !(end >> f32::MANTISSA_DIGITS)
    } else {
        end
    };
    let mut side = Side {
        thresholds,
        base: integer.pack(zero_point),
        flip: if negative { u128::MAX } else { 0 },
        zero: integer.pack(zero_point),
        limit: end.abs_diff(zero_point),
        strict: false,
        overflow: integer.pack(last),
        overflow_flags: Flags::OVERFLOWED.0.into(),
    };
    if integer.odd_valued {
        // Index 0 is the first value of the other sign.
        let one = if negative { -1 } else { 1 };
        side.base = integer.pack(-one);
        side.zero = integer.pack(if rule.mode == Mode::TowardZero { one } else { -one });
        side.limit = end.unsigned_abs().div_ceil(2);
        side.thresholds = if side.base & 1 == 1 { swapped(thresholds) } else { thresholds };
    }
    (side, Encoded { code: side.overflow, flags: Flags::OVERFLOWED })
}

fn nan(format: &Format, rule: Nan, negative: bool) -> Encoded {
    let all_ones = |float: &FloatLayout, negative| float.pack(negative, float.index_mask);
    let code = match (rule, format.float()) {
        (Nan::Lowest, _) => Some(format.min_code()),
        (_, None) => None,
        (Nan::Quiet, Some(float)) => float.quiet_nan(negative),
        (Nan::OnesPositive, Some(float)) => Some(all_ones(float, false)),
        (Nan::OnesNegative, Some(float)) => Some(all_ones(float, true)),
        (Nan::OnesWithSign, Some(float)) => Some(all_ones(float, negative)),
        (Nan::OppositeZero, Some(float)) => Some(float.pack(!negative, 0)),
    };
    match code {
        Some(code) => Encoded { code, flags: Flags::INVALID.when(!format.has_nan()) },
        None => Encoded { code: 0, flags: Flags::INVALID | Flags::NO_NAN },
    }
}
