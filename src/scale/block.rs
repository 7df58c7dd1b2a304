//! Quantising blocks. Each scale rule is one more use of the rounding function, applied to the
//! amax.

use std::sync::OnceLock;

use super::power::log2_in_f32;
use crate::convert::profile::{Overflow, Quirk, Rule, STANDARD};
use crate::convert::{Encoded, Flags, Library, Plan, PlanError, Position, Rounding};
use crate::format::{Block, Format, Scale, ScaleRule, Scaling, Spec};
use crate::number::{Dyadic, Estimate, Height, Ratio, Value};
use crate::round::Mode;

/// nvfp4's smallest block scale, 2^-6.
const NV_MIN_SCALE: u8 = 0x08;
const E8M0_BIAS: f32 = 127.0;

/// A compiled conversion to one block format.
#[derive(Clone, Debug)]
pub(crate) struct BlockPlan {
    pub spec: Spec,
    pub block: Block,
    pub rounding: Rounding,
    /// The conversion that every value goes through first.
    pub(super) first: Option<Plan>,
    /// Encodes a value that has been divided by its block's scale.
    pub element: Plan,
    /// Encodes an amax as the code of the block's scale.
    pub(super) amax_to_scale: Plan,
    pub scale_format: Format,
    pub(super) in_f32: bool,
    /// The tensor's scale and the element's largest value, for torchao's arithmetic.
    tensor_scale: f32,
    element_max: f32,
    reciprocals: OnceLock<Vec<Estimate>>,
    pub(super) multipliers: OnceLock<Vec<f64>>,
}

impl BlockPlan {
    pub fn new(spec: &Spec, block: &Block, rounding: &Rounding) -> Result<BlockPlan, PlanError> {
        if let Some(library) = rounding.like {
            library.rule(spec)?;
        }
        let own = Rounding { saturate: true, via: None, like: None, ..rounding.clone() };
        let scale_format = block.scale_format();
        Ok(BlockPlan {
            spec: spec.clone(),
            block: block.clone(),
            rounding: rounding.clone(),
            first: Plan::first_step(rounding),
            element: Plan::new(spec.element.clone(), &own)?,
            amax_to_scale: amax_to_scale(&spec.element, &block.scaling, &scale_format),
            in_f32: Library::has(rounding.like, Quirk::ScalesInF32),
            tensor_scale: scale_format.scaled(Dyadic::integer(1)).to_f32(),
            element_max: spec.element.max().to_f32(),
            scale_format,
            reciprocals: OnceLock::new(),
            multipliers: OnceLock::new(),
        })
    }

    pub fn is_mx(&self) -> bool {
        matches!(self.block.scaling, Scaling::Mx(_))
    }

    pub fn nan_scale(&self) -> u8 {
        if self.is_mx() { 0xff } else { 0x7f }
    }

    pub(super) fn min_scale(&self) -> u8 {
        if self.is_mx() { 0 } else { NV_MIN_SCALE }
    }

    /// The code of the scale for a block whose largest magnitude is `amax`.
    #[inline]
    pub fn scale_code(&self, amax: &Value) -> u8 {
        if !amax.is_finite() {
            return self.nan_scale();
        }
        let code = match (&self.block.scaling, self.in_f32) {
            (Scaling::Mx(ScaleRule::Rceil), true) => {
                let log2 = log2_in_f32(amax.to_f32() / self.element_max).ceil();
                (log2.clamp(-E8M0_BIAS, E8M0_BIAS) + E8M0_BIAS) as u128
            }
            (Scaling::Nv(_), true) => {
                static E4M3: OnceLock<Plan> = OnceLock::new();
                let e4m3 = E4M3.get_or_init(|| Plan::nearest(Format::named("e4m3fn")).clamping());
                e4m3.convert(&(amax.to_f32() / self.element_max / self.tensor_scale).into(), 0).code
            }
            _ => self.amax_to_scale.convert(amax, 0).code,
        };
        (code as u8).max(self.min_scale())
    }

    /// What torchao multiplies an nvfp4 element by.
    pub(super) fn f32_multiplier(&self, scale: u8) -> Option<f32> {
        let block_scale = || Value::from(self.scale_format.stored(scale.into())).to_f32();
        (self.in_f32 && !self.is_mx()).then(|| 1.0 / self.tensor_scale / block_scale())
    }

    /// One over the scale, for each code that encoding can choose.
    pub(super) fn reciprocals(&self) -> &[Estimate] {
        self.reciprocals.get_or_init(|| {
            let one = Estimate::exact(Dyadic::integer(1));
            let shared = self
                .scale_format
                .scale
                .as_ref()
                .map_or(one, |scale| Estimate::of(&scale.ratio.recip()));
            let reciprocal = |code: u8| {
                let own = Estimate::exact(self.scale_format.stored(code.into()));
                Estimate { height: Height(0, own.height.0), ..one / own } * shared
            };
            (0..=self.nan_scale()).map(reciprocal).collect()
        })
    }

    fn scale_ratio(&self, scale: u8) -> Option<Ratio> {
        self.scale_format.decode(scale.into()).ratio().filter(|scale| !scale.is_zero())
    }

    /// Appends the elements of one block to `out`, and returns the code of its scale.
    pub fn encode(&self, values: &[Value], start: Position, out: &mut Vec<Encoded>) -> u8 {
        let Some(first) = &self.first else {
            return self.encode_as_given(values, start, out);
        };
        let between: Vec<Encoded> = values.iter().map(|value| first.convert(value, 0)).collect();
        let decode = |x: &Encoded| {
            if x.flags.intersects(Flags::NO_NAN) { Value::NAN } else { first.decode(x.code) }
        };
        let (from, values) = (out.len(), between.iter().map(decode).collect::<Vec<_>>());
        let scale = self.encode_as_given(&values, start, out);
        for (element, between) in out[from..].iter_mut().zip(between) {
            element.flags |= between.flags.among(Flags::IEEE);
        }
        scale
    }

    #[inline]
    fn encode_as_given(&self, values: &[Value], start: Position, out: &mut Vec<Encoded>) -> u8 {
        let scale = self.scale_code(&BlockPlan::amax(values));
        out.extend(
            values
                .iter()
                .enumerate()
                .map(|(i, value)| self.encode_element(value, scale, start.plus(i))),
        );
        scale
    }

    /// The largest magnitude; a NaN if any value is one.
    pub fn amax(values: &[Value]) -> Value {
        let zero = Value::integer(0);
        let (mut largest, mut bounds) = (&zero, (0.0, 0.0));
        for value in values {
            if value.is_nan() {
                return Value::NAN;
            }
            // Most values are plainly smaller or larger than the best so far.
            let (low, high) = value.rough_bounds();
            if high >= bounds.0 && (low > bounds.1 || value.cmp_magnitude(largest).is_gt()) {
                (largest, bounds) = (value, (low, high));
            }
        }
        largest.abs()
    }

    #[inline(always)]
    pub(super) fn encode_element(&self, value: &Value, scale: u8, position: Position) -> Encoded {
        if scale == self.nan_scale() {
            return Encoded { code: 0, flags: Flags::INVALID };
        }
        let random = self.element.random(position);
        if let Some(multiplier) = self.f32_multiplier(scale) {
            let product = value.to_f32() * multiplier;
            return self
                .element
                .convert(&if product.is_nan() { 0.0 } else { product }.into(), random);
        }
        let quick = value.quick_estimate().and_then(|x| {
            let quotient = match self.is_mx() {
                true => x.times_power_of_two(E8M0_BIAS as i32 - i32::from(scale)),
                false => x * self.reciprocals()[usize::from(scale)],
            };
            self.element.convert_estimate(quotient, random)
        });
        quick.unwrap_or_else(|| self.encode_element_exactly(value, scale, random))
    }

    #[cold]
    fn encode_element_exactly(&self, value: &Value, scale: u8, random: u32) -> Encoded {
        let quotient =
            value.ratio().zip(self.scale_ratio(scale)).map(|(value, scale)| &value / &scale);
        self.element
            .convert_exactly(&quotient.expect("a finite block has a positive scale").into(), random)
    }

    /// The factor that `scale` stands for, the tensor's included.
    pub fn scale_value(&self, scale: u8) -> Value {
        self.scale_format.decode(scale.into())
    }

    /// `element`, a value of the element format, in a block with this scale.
    #[inline]
    pub fn scaled(&self, scale: u8, element: &Value) -> Value {
        let factor = self.scale_format.stored(scale.into());
        match element.dyadic() {
            _ if !Value::from(factor).is_finite() => Value::NAN,
            _ if self.in_f32 => {
                (Value::from(factor).to_f32() * self.tensor_scale * element.to_f32()).into()
            }
            _ if element.is_nan() || (!element.is_finite() && factor.is_zero()) => Value::NAN,
            Some(x) => self.scale_format.scaled(Dyadic {
                negative: x.negative != factor.negative,
                significand: x.significand * factor.significand,
                exponent: x.exponent + factor.exponent,
                kind: x.kind,
            }),
            None => unreachable!("an element's own scale is a power of two"),
        }
    }

    pub fn decode(&self, scale: u8, code: u128) -> Value {
        self.scaled(scale, &self.element.decode(code))
    }

    /// Whether `value` lies beyond the range of a block with this scale.
    pub fn clips(&self, scale: u8, value: &Value) -> bool {
        let element = &self.spec.element;
        let end = self.decode(
            scale,
            if value.is_negative() { element.min_code() } else { element.max_code() },
        );
        !value.is_nan() && !end.is_nan() && value.cmp_magnitude(&end).is_gt()
    }
}

fn amax_to_scale(element: &Format, scaling: &Scaling, scale_format: &Format) -> Plan {
    let saturating = |format, mode| {
        Plan::with_rule(
            format,
            &Rounding::default(),
            Rule { mode, overflow: Overflow::Saturate, ..STANDARD },
        )
    };
    let plan = |format: &Format, divisor, mode| {
        saturating(format.with_scale(Some(Scale::exactly(divisor))), mode)
    };
    let max = element.max_ratio();
    let top_binade = Ratio::power_of_two(max.log2());
    match scaling {
        Scaling::Mx(ScaleRule::Floor) => plan(scale_format, top_binade, Mode::TowardZero),
        Scaling::Mx(ScaleRule::Ceil) => plan(scale_format, top_binade, Mode::Up),
        Scaling::Mx(ScaleRule::Rceil) => plan(scale_format, max, Mode::Up),
        Scaling::Mx(ScaleRule::Even) => {
            let mantissa_bits =
                element.float().map_or(element.width() - 2, |float| float.mantissa_bits);
            let same_precision =
                saturating(Format::named(&format!("e9m{mantissa_bits}ieee")), Mode::NearestAway);
            plan(scale_format, top_binade, Mode::TowardZero).after(Some(same_precision))
        }
        Scaling::Nv(tensor_scale) => {
            let divisor = tensor_scale.as_ref().map_or(max.clone(), |scale| &max * &scale.ratio);
            plan(scale_format, divisor, Mode::NearestEven)
        }
    }
}
