//! What a format is: its layout, its parameters, its names, and what each of its codes stands for.

mod block;
mod float;
mod integer;
pub(crate) mod names;
mod packing;
mod parameters;
mod pattern;
mod spec;

use std::fmt;

pub(crate) use block::{Block, ScaleRule, Scaling};
pub(crate) use float::{FloatLayout, NanCodes};
pub(crate) use integer::IntegerLayout;
pub(crate) use packing::Packing;
pub(crate) use parameters::{Parameters, Scale};
pub(crate) use pattern::{Pattern, Radix};
pub use spec::FormatError;
pub(crate) use spec::Spec;

use crate::number::{Decimal, Dyadic, Kind, Ratio, Value};

/// A scalar format with its parameters.
///
/// It parses from any name that `-f` takes, and displays the canonical one.
///
/// ```
/// use numbits::Format;
///
/// let format: Format = "torch.float8_e4m3fn".parse()?;
/// assert_eq!(format.to_string(), "e4m3fn");
/// assert_eq!(format.decode(0x7e).to_string(), "448");
/// # Ok::<(), numbits::FormatError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Format {
    /// The canonical name, without scale or zero point.
    pub(crate) name: String,
    pub(crate) layout: Layout,
    pub(crate) scale: Option<Scale>,
    pub(crate) zero_point: i128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Float(FloatLayout),
    Integer(IntegerLayout),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Zero,
    Subnormal,
    Normal,
    Infinite,
    Nan,
    Integer,
}

impl Class {
    pub fn name(self) -> &'static str {
        match self {
            Class::Zero => "zero",
            Class::Subnormal => "subnormal",
            Class::Normal => "normal",
            Class::Infinite => "infinite",
            Class::Nan => "nan",
            Class::Integer => "integer",
        }
    }
}

/// The lowest `count` bits, for a count up to 128.
#[inline]
pub(crate) const fn low_bits(count: u32) -> u128 {
    !u128::MAX.unbounded_shl(count)
}

impl Format {
    pub(crate) fn new(name: impl Into<String>, layout: Layout) -> Format {
        Format { name: name.into(), layout, scale: None, zero_point: 0 }
    }

    /// The format of this name, which must be valid.
    pub(crate) fn named(name: &str) -> Format {
        names::scalar(name).ok().flatten().expect("the name of a format")
    }

    pub(crate) fn with_scale(&self, scale: Option<Scale>) -> Format {
        Format { scale, ..self.clone() }
    }

    /// The number of bits in a code.
    #[inline]
    pub fn width(&self) -> u32 {
        match &self.layout {
            Layout::Float(float) => float.width(),
            Layout::Integer(integer) => integer.width,
        }
    }

    /// The exact value of `code`, with scale and zero point applied. Bits past the width are
    /// ignored.
    #[inline(always)]
    pub fn decode(&self, code: u128) -> Value {
        let stored = self.stored(code & low_bits(self.width()));
        if self.has_parameters() { self.with_parameters(stored) } else { stored.into() }
    }

    #[inline(never)]
    fn with_parameters(&self, stored: Dyadic) -> Value {
        if self.zero_point == 0 {
            return self.scaled(stored);
        }
        let magnitude = stored.significand as i128;
        self.scaled(Dyadic::integer(
            if stored.negative { -magnitude } else { magnitude } - self.zero_point,
        ))
    }

    /// `x` times the scale.
    #[inline]
    pub(crate) fn scaled(&self, x: Dyadic) -> Value {
        let Some(scale) = self.scale.as_ref().filter(|_| x.kind == Kind::Finite) else {
            return x.into();
        };
        if let Some(scale) = scale.ratio.to_dyadic()
            && let Some(significand) = x.significand.checked_mul(scale.significand)
        {
            return Dyadic::new(x.negative, significand, x.exponent + scale.exponent).into();
        }
        if let Some(scale) = scale.decimal
            && x.exponent == 0
            && let Some(digits) = x.significand.checked_mul(scale.digits)
        {
            return Decimal { negative: x.negative, digits, ..scale }.into();
        }
        (&Ratio::from(x) * &scale.ratio).into()
    }

    /// The code's own value, before scale and zero point.
    #[inline(always)]
    pub(crate) fn stored(&self, code: u128) -> Dyadic {
        match &self.layout {
            Layout::Float(float) => float.unpack(code),
            Layout::Integer(integer) => Dyadic::integer(integer.unpack(code)),
        }
    }

    #[inline]
    pub(crate) fn float(&self) -> Option<&FloatLayout> {
        if let Layout::Float(float) = &self.layout { Some(float) } else { None }
    }

    #[inline]
    pub(crate) fn has_parameters(&self) -> bool {
        self.scale.is_some() || self.zero_point != 0
    }

    /// Whether this is the built-in format `name`, with no parameters.
    pub(crate) fn is(&self, name: &str) -> bool {
        self.name == name && !self.has_parameters()
    }

    pub(crate) fn has_nan(&self) -> bool {
        self.float().is_some_and(|float| float.nan != NanCodes::None)
    }

    pub(crate) fn has_infinity(&self) -> bool {
        self.float().is_some_and(|float| float.has_infinity)
    }

    #[inline]
    pub(crate) fn hex_digits(&self) -> u32 {
        self.width().div_ceil(4)
    }

    /// The zero bits below a code in memory: tf32 sits at the top of 32.
    #[inline]
    pub(crate) fn container_shift(&self) -> u32 {
        if self.width() == 19 && self.name == "tf32" { 13 } else { 0 }
    }

    /// The bits that one element takes when elements are packed tight.
    pub(crate) fn storage_bits(&self) -> u32 {
        self.width() + self.container_shift()
    }

    /// Whether raw data holds several codes in a byte.
    pub(crate) fn packs_in_bytes(&self) -> bool {
        matches!(self.width(), 1 | 2 | 4)
    }

    #[inline]
    pub(crate) fn class(&self, code: u128) -> Class {
        self.float().map_or(Class::Integer, |float| float.class(code))
    }

    /// The code of the largest finite value.
    pub(crate) fn max_code(&self) -> u128 {
        match &self.layout {
            Layout::Float(float) => float.pack(false, float.max_index),
            Layout::Integer(integer) => integer.pack(*integer.range().end()),
        }
    }

    /// The code of the lowest finite value.
    pub(crate) fn min_code(&self) -> u128 {
        match &self.layout {
            Layout::Float(float) => {
                float.pack(float.signed, if float.signed { float.max_index } else { 0 })
            }
            Layout::Integer(integer) => integer.pack(*integer.range().start()),
        }
    }

    pub(crate) fn max(&self) -> Value {
        self.decode(self.max_code())
    }

    /// [`Format::max`], which is always finite.
    pub(crate) fn max_ratio(&self) -> Ratio {
        self.max().ratio().expect("the largest finite value is finite")
    }

    pub(crate) fn min_normal(&self) -> Option<Value> {
        self.float().map(|float| self.scaled(Dyadic::new(false, 1, float.min_exponent())))
    }

    pub(crate) fn min_subnormal(&self) -> Option<Value> {
        self.float()
            .filter(|float| float.has_zero && float.mantissa_bits > 0)
            .map(|_| self.decode(1))
    }

    /// The distance between neighbouring values around the finite `x`, as if the range had no top.
    pub(crate) fn spacing_at(&self, x: &Value) -> Value {
        let quantum = match &self.layout {
            Layout::Integer(integer) => integer.odd_valued.into(),
            Layout::Float(float) => {
                let log2 = match (&self.scale, x.is_zero()) {
                    (Some(scale), false) => x.ratio().map(|x| (&x / &scale.ratio).log2()),
                    _ => x.log2(),
                };
                let log2 = log2.map_or(i32::MIN, |log2| log2.clamp(-1 << 28, 1 << 28) as i32);
                log2.max(float.min_exponent()) - float.mantissa_bits as i32
            }
        };
        self.scaled(Dyadic::new(false, 1, quantum))
    }

    /// The gap above 1.
    pub(crate) fn eps(&self) -> Value {
        self.spacing_at(&Value::integer(1))
    }

    /// The code's place among the values in order, with both zeros at one place. `None` for a NaN.
    #[inline]
    pub(crate) fn rank(&self, code: u128) -> Option<i128> {
        match &self.layout {
            Layout::Float(float) => float.rank(code),
            Layout::Integer(integer) if integer.odd_valued => Some(code as i128),
            Layout::Integer(integer) => Some(integer.unpack(code)),
        }
    }

    /// The code of the next value up or down, which may be an infinity.
    pub(crate) fn neighbour(&self, code: u128, up: bool) -> Option<u128> {
        let rank = self.rank(code)?;
        let next = rank.checked_add(if up { 1 } else { -1 })?;
        let last = self.rank(if up { self.max_code() } else { self.min_code() })?;
        let past_end = if up { next.saturating_sub(last) } else { last.saturating_sub(next) };
        match &self.layout {
            Layout::Float(float) => {
                let room = i128::from(float.has_infinity && (up || float.signed));
                let negative = next < 0 || (next == 0 && rank < 0 && float.has_negative_zero());
                (past_end <= room).then(|| float.pack(negative, next.unsigned_abs()))
            }
            Layout::Integer(integer) => {
                (past_end <= 0).then(|| next as u128 & low_bits(integer.width))
            }
        }
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Format) -> bool {
        self.name == other.name
            && self.zero_point == other.zero_point
            && self.scale.as_ref().map(|scale| &scale.ratio)
                == other.scale.as_ref().map(|scale| &scale.ratio)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        if let Some(scale) = &self.scale {
            write!(f, ":{scale}")?;
        }
        if self.zero_point != 0 {
            write!(f, ":zero-point={}", self.zero_point)?;
        }
        Ok(())
    }
}
