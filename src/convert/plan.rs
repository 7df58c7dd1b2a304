//! A format and its rounding options, compiled once and then applied to each value.

use std::sync::OnceLock;

use super::encoder::{Encoder, Specials};
use super::profile::{Negative, Overflow, Quirk, Rule, STANDARD};
use super::{Flags, Library, Position};
use crate::format::{Format, low_bits};
use crate::number::{Estimate, Kind, Ratio, Settled, Value};
use crate::round::{Mode, Unrounded};

/// How to round. The default is IEEE 754's: once, to nearest even.
#[derive(Clone, Debug, Default)]
pub struct Rounding {
    /// Which neighbour an inexact value takes. A library sets its own.
    pub mode: Mode,
    /// For [`Mode::Stochastic`].
    pub seed: u64,
    /// Overflow and infinities become the largest finite value.
    pub saturate: bool,
    /// A subnormal result becomes zero.
    pub flush_to_zero: bool,
    /// A format to round to first, to nearest even.
    pub via: Option<Format>,
    /// A library to imitate.
    pub like: Option<Library>,
}

impl Rounding {
    /// Whether every value of a format comes through as it is.
    pub(crate) fn keeps_values(&self) -> bool {
        !self.saturate && !self.flush_to_zero && self.via.is_none() && self.like.is_none()
    }
}

/// Options that do not go with a format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PlanError(pub(crate) String);

/// A NaN that was bound for a format with none.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} has no NaN")]
pub struct NoNan(pub(crate) String);

/// A code, and the flags that rounding to it raised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoded {
    /// The bit pattern, in the low bits.
    pub code: u128,
    /// The flags raised.
    pub flags: Flags,
}

/// What comes between a value and its rounding.
#[derive(Clone, Debug)]
pub(super) enum Divisor {
    /// A power of two, 2^0 included.
    Shift(i32),
    /// Any other scale, with its reciprocal.
    Exact(Ratio, Estimate),
    /// A library's division in f32.
    F32(f32),
}

/// A compiled conversion to one format.
///
/// ```
/// use numbits::{Flags, Plan, Rounding};
///
/// let saturating = Rounding { saturate: true, ..Rounding::default() };
/// let plan = Plan::new("e4m3fn".parse()?, &saturating)?;
/// let result = plan.encode(&"500".parse()?, 0)?;
/// assert_eq!(plan.decode(result.code).to_string(), "448");
/// assert!(result.flags.intersects(Flags::OVERFLOW));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Plan {
    pub(crate) format: Format,
    pub(crate) rounding: Rounding,
    pub(crate) rule: Rule,
    /// The conversion that comes first, for `via` or for a library's f32.
    pub(super) first: Option<Box<Plan>>,
    pub(super) divisor: Divisor,
    pub(super) specials: Specials,
    pub(super) lanes: Option<Encoder<u32>>,
    word: Option<Encoder<u64>>,
    wide: Encoder<u128>,
    nearest: OnceLock<Box<Plan>>,
}

impl Plan {
    /// Fails only if `rounding` names a library that has no such cast.
    pub fn new(format: Format, rounding: &Rounding) -> Result<Plan, PlanError> {
        let Some(library) = rounding.like else {
            return Ok(Plan::with_rule(format, rounding, Rule { mode: rounding.mode, ..STANDARD }));
        };
        let rule = library.rule(&format.clone().into())?;
        let mut plan = Plan::with_rule(format, rounding, rule);
        match (&plan.format.scale, &plan.divisor) {
            (None, _) => {}
            (Some(scale), Divisor::Shift(log2))
                if scale.is_log2 && library.quirk == Some(Quirk::Graphcore) =>
            {
                plan.divisor = Divisor::Shift(-log2);
            }
            (Some(scale), _) if library.quirk == Some(Quirk::Graphcore) => {
                return Err(PlanError(format!("popart has no {scale}; it takes --log2-scale")));
            }
            (Some(scale), _) => match scale.ratio.unrounded().to_f32() {
                0.0 | f32::INFINITY => {
                    return Err(PlanError(format!(
                        "{} holds a scale as an f32, and {scale} is outside its range",
                        library.name
                    )));
                }
                scale => plan.divisor = Divisor::F32(scale),
            },
        }
        Ok(plan)
    }

    /// To nearest even, with no options.
    pub(crate) fn nearest(format: Format) -> Plan {
        Plan::with_rule(format, &Rounding::default(), STANDARD)
    }

    pub(crate) fn with_rule(format: Format, rounding: &Rounding, mut rule: Rule) -> Plan {
        if rounding.saturate && format.float().is_some() {
            let graphcore = Library::has(rounding.like, Quirk::Graphcore);
            rule.overflow = if graphcore { Overflow::SaturateFinite } else { Overflow::Saturate };
        }
        let first = Plan::first_step(rounding).map(Box::new);
        let divisor =
            match format.scale.as_ref().map(|scale| (&scale.ratio, scale.ratio.exact_log2())) {
                None => Divisor::Shift(0),
                Some((_, Some(log2))) => Divisor::Shift(log2 as i32),
                Some((ratio, None)) => Divisor::Exact(ratio.clone(), Estimate::of(&ratio.recip())),
            };
        let (wide, specials) = Encoder::new(&format, &rule, rounding.flush_to_zero);
        let (lanes, word) = (wide.narrow(), wide.narrow());
        Plan {
            format,
            rounding: rounding.clone(),
            rule,
            first,
            divisor,
            specials,
            lanes,
            word,
            wide,
            nearest: OnceLock::new(),
        }
    }

    /// The conversion that comes before the format's own.
    pub(crate) fn first_step(rounding: &Rounding) -> Option<Plan> {
        let via = rounding.via.clone().map(Plan::nearest);
        match rounding.like {
            Some(_) => Some(Plan::nearest(Format::named("f32")).after(via)),
            None => via,
        }
    }

    /// The plan for the same format with no options.
    pub(crate) fn without_options(&self) -> &Plan {
        self.nearest.get_or_init(|| Box::new(Plan::nearest(self.format.clone())))
    }

    /// The same plan, applied to what `first` gives.
    pub(crate) fn after(self, first: Option<Plan>) -> Plan {
        Plan { first: first.map(Box::new), ..self }
    }

    /// The same plan, except that every finite value gives a finite result.
    pub(crate) fn clamping(&self) -> Plan {
        let negative = if self.rule.negative == Negative::Magnitude {
            Negative::Magnitude
        } else {
            Negative::Invalid
        };
        let rule = Rule { overflow: Overflow::Saturate, negative, ..self.rule };
        let plan = Plan::with_rule(
            self.format.clone(),
            &Rounding { saturate: false, ..self.rounding.clone() },
            rule,
        );
        Plan {
            divisor: self.divisor.clone(),
            ..plan.after(self.first.as_deref().map(Plan::clamping))
        }
    }

    /// The format that this plan converts to.
    pub fn format(&self) -> &Format {
        &self.format
    }

    /// Rounds `value`. `index` is its place in the input, which only stochastic rounding uses.
    pub fn encode(&self, value: &Value, index: u64) -> Result<Encoded, NoNan> {
        let encoded = self.convert(value, self.random(Position::at(index)));
        if encoded.flags.intersects(Flags::NO_NAN) { Err(self.no_nan()) } else { Ok(encoded) }
    }

    /// The value of `code`, as the library would compute it if there is one.
    #[inline]
    pub fn decode(&self, code: u128) -> Value {
        match self.divisor {
            Divisor::F32(scale) => {
                let stored =
                    Value::from(self.format.stored(code & low_bits(self.format.width()))).to_f64();
                ((stored - self.format.zero_point as f64) as f32 * scale).into()
            }
            _ => self.format.decode(code),
        }
    }

    #[cold]
    pub(crate) fn no_nan(&self) -> NoNan {
        match &self.first {
            Some(first) if self.format.has_nan() => first.no_nan(),
            _ => NoNan(self.format.name.clone()),
        }
    }

    #[inline(always)]
    pub(crate) fn is_stochastic(&self) -> bool {
        self.rule.mode == Mode::Stochastic
    }

    #[inline(always)]
    pub(crate) fn random(&self, position: Position) -> u32 {
        if self.is_stochastic() {
            position.key(self.rounding.seed).random(position.index as u32)
        } else {
            0
        }
    }

    /// As [`Plan::encode`], with [`Flags::NO_NAN`] in place of the error.
    #[inline(never)]
    pub(crate) fn convert(&self, value: &Value, random: u32) -> Encoded {
        let quick =
            value.quick_estimate().and_then(|estimate| self.convert_estimate(estimate, random));
        quick.unwrap_or_else(|| self.convert_exactly(value, random))
    }

    /// Rounds the number that `estimate` brackets, if it is narrow enough to tell how.
    #[inline]
    pub(crate) fn convert_estimate(&self, estimate: Estimate, random: u32) -> Option<Encoded> {
        match &self.first {
            None => self.round_estimate(estimate, random),
            Some(first) => self.convert_estimate_twice(first, estimate, random),
        }
    }

    #[inline(never)]
    fn convert_estimate_twice(
        &self,
        first: &Plan,
        estimate: Estimate,
        random: u32,
    ) -> Option<Encoded> {
        Some(self.second_step(first, first.convert_estimate(estimate, 0)?, random))
    }

    /// The exact path.
    #[inline(never)]
    pub(crate) fn convert_exactly(&self, value: &Value, random: u32) -> Encoded {
        match &self.first {
            None => self.round_exactly(value, random),
            Some(first) => self.second_step(first, first.convert_exactly(value, 0), random),
        }
    }

    #[inline(always)]
    fn second_step(&self, first: &Plan, between: Encoded, random: u32) -> Encoded {
        let value = match self.divisor {
            Divisor::F32(scale) => {
                let x = f32::from_bits(between.code as u32);
                (x / scale).copysign(x).into()
            }
            _ => first.decode(between.code),
        };
        let quick =
            value.quick_estimate().and_then(|estimate| self.round_estimate(estimate, random));
        let Encoded { code, flags } = quick.unwrap_or_else(|| self.round_exactly(&value, random));
        Encoded { code, flags: flags | between.flags }
    }

    #[inline(always)]
    fn round_estimate(&self, estimate: Estimate, random: u32) -> Option<Encoded> {
        let quotient = match &self.divisor {
            Divisor::Shift(log2) => estimate.times_power_of_two(-log2),
            Divisor::Exact(_, reciprocal) => estimate * *reciprocal,
            Divisor::F32(_) => estimate,
        };
        let (Settled::Exact(low) | Settled::Between(low, _)) =
            quotient.settle(self.boundary_bits())?;
        let encoded = self.round(low, random);
        (!self.is_stochastic() || self.agrees_at_upper_end(quotient, random, encoded))
            .then_some(encoded)
    }

    #[inline(never)]
    fn agrees_at_upper_end(&self, quotient: Estimate, random: u32, encoded: Encoded) -> bool {
        match quotient.settle(self.boundary_bits()) {
            Some(Settled::Between(_, high)) => self.round(high, random) == encoded,
            _ => true,
        }
    }

    /// The most significant bits that a value or a midpoint of the format has.
    #[inline(always)]
    pub(crate) fn boundary_bits(&self) -> u32 {
        self.wide.grid.precision + 1
    }

    fn round_exactly(&self, value: &Value, random: u32) -> Encoded {
        let side = usize::from(value.is_negative());
        let Some(x) = value.ratio() else {
            return match value.kind() {
                Kind::Infinite => self.specials.infinity[side],
                kind => {
                    let Encoded { code, flags } = self.specials.nan[side];
                    Encoded {
                        code,
                        flags: flags | Flags::INVALID.when(kind == Kind::SignallingNan),
                    }
                }
            };
        };
        let quotient = match &self.divisor {
            Divisor::Shift(log2) => x.times_power_of_two((-log2).into()),
            Divisor::Exact(scale, _) => &x / scale,
            Divisor::F32(_) => x,
        };
        self.round(quotient.unrounded(), random)
    }

    #[inline(always)]
    fn round(&self, x: Unrounded<u128>, random: u32) -> Encoded {
        if let Some(zero) = &self.specials.zero
            && x.significand == 0
        {
            return zero[usize::from(x.negative)];
        }
        let Some(word) = &self.word else {
            return self.round_wide(x, random);
        };
        let (code, flags) = word.encode(x.narrow(), random);
        Encoded { code: code.into(), flags: Flags(flags as u8) }
    }

    #[inline(never)]
    fn round_wide(&self, x: Unrounded<u128>, random: u32) -> Encoded {
        let (code, flags) = self.wide.encode(x, random);
        let code = self.format.float().map_or(code, |float| float.with_integer_bit(code));
        Encoded { code, flags: Flags(flags as u8) }
    }
}
