//! Scales that are powers of two: the exact answers, and torchao's from f32 logarithms.

use super::BlockPlan;
use crate::convert::profile::{LIBRARIES, Quirk};
use crate::convert::{Library, PlanError, Rounding};
use crate::format::Spec;
use crate::number::{Dyadic, Ratio, Value};
use crate::round::Mode;

/// The exponent of the power of two that a positive `x` rounds to. Nearest is by distance, and a
/// tie goes up.
pub fn round_log2(x: &Value, mode: Mode) -> Option<i64> {
    let quick = x.quick_estimate().and_then(|x| x.representative(2));
    let x = quick.or_else(|| x.ratio().map(|x| x.unrounded())).filter(|x| x.significand != 0)?;
    let fraction = x.significand << 1;
    let up = match mode {
        Mode::Up => fraction != 0 || x.tail != 0 || x.sticky,
        Mode::NearestEven | Mode::NearestAway => fraction >> 127 == 1,
        _ => false,
    };
    Some(i64::from(x.exponent) + i64::from(up))
}

/// The smallest k with which `amax` / 2^k does not exceed `max`.
fn fitting_log2(amax: &Value, max: &Value) -> Option<i64> {
    let (log2, top) = (amax.log2()?, max.log2()?);
    let fits = amax.times_power_of_two(top - log2)?.cmp_magnitude(max).is_le();
    Some(log2 - top + i64::from(!fits))
}

/// log2 rounded to f32. Just under a power of two, it can round up to the integer.
pub fn log2_in_f32(x: f32) -> f32 {
    libm::log2(x.into()) as f32
}

/// torchao's `exp2(floor(log2(scale)))`.
fn torchao_round_down(scale: f32) -> f32 {
    libm::exp2(log2_in_f32(scale).floor().into()) as f32
}

/// The power of two that torchao multiplies by, to bring `amax` within `max`.
fn torchao_multiplier(amax: f32, max: f64) -> f32 {
    let amax = f64::from(amax);
    torchao_round_down((max / if amax < 1e-12 { 1e-12 } else { amax }) as f32)
}

/// A format that an amax must fit.
pub struct Fit {
    pub spec: Spec,
    pub like: Option<Library>,
    pub blocks: Option<BlockPlan>,
    max: Value,
}

impl Fit {
    pub fn new(spec: &Spec, like: Option<Library>) -> Result<Fit, PlanError> {
        spec.require_fixed_scale().map_err(|error| PlanError(error.0))?;
        like.map(|library| library.rule(spec)).transpose()?;
        let blocks = spec
            .block
            .as_ref()
            .map(|block| BlockPlan::new(spec, block, &Rounding { like, ..Rounding::default() }))
            .transpose()?;
        if blocks.as_ref().is_some_and(|blocks| !blocks.is_mx()) {
            return Err(PlanError(String::from(
                "nvfp4's block scale is no power of two; `numbits encode nvfp4 AMAX` shows it",
            )));
        }
        if spec.element.max().is_zero() {
            return Err(PlanError(format!(
                "{spec} has no positive value, so no scale fits an amax into it"
            )));
        }
        Ok(Fit { spec: spec.clone(), like, blocks, max: spec.element.max() })
    }

    pub fn scale(&self, amax: &Value) -> Value {
        match (&self.blocks, self.like) {
            (Some(blocks), _) => blocks.scale_value(blocks.scale_code(amax)),
            (_, Some(_)) => {
                (1.0 / f64::from(torchao_multiplier(amax.to_f32(), self.max.to_f64()))).into()
            }
            _ => fitting_log2(amax, &self.max).map_or_else(|| amax.abs(), two_to),
        }
    }

    /// Whether `amax` over `scale` exceeds the format's largest value.
    pub fn clips(&self, amax: &Value, scale: &Value) -> bool {
        let largest = scale
            .ratio()
            .zip(self.max.ratio())
            .map(|(scale, max): (Ratio, Ratio)| Value::from(&scale * &max));
        largest.and_then(|largest| amax.compare(&largest)).is_some_and(|order| order.is_gt())
    }
}

pub fn two_to(log2: i64) -> Value {
    Dyadic::new(false, 1, log2 as i32).into()
}

/// How a number gives a power of two.
pub enum PowerRule {
    Power(Mode),
    Torchao,
    For(Box<Fit>),
}

impl PowerRule {
    #[inline]
    pub fn scale(&self, input: &Value) -> Value {
        match self {
            PowerRule::Power(mode) => {
                round_log2(input, *mode).map_or_else(|| input.clone(), two_to)
            }
            PowerRule::Torchao => torchao_round_down(input.to_f32()).into(),
            PowerRule::For(fit) => fit.scale(input),
        }
    }
}

pub fn torchao() -> Option<Library> {
    LIBRARIES.iter().copied().find(|library| library.quirk == Some(Quirk::ScalesInF32))
}
