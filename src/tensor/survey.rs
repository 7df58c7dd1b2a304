//! The first pass over tensors: their extremes, their special values, and the scales that follow.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::elements::{Buffers, Elements};
use super::pieces::{Cuts, for_each_piece};
use super::statistics::contents;
use super::{Progress, Result, Tensor};
use crate::convert::Lane;
use crate::format::{Scale, Scaling, Spec};
use crate::number::{Ratio, Value};
use crate::stream::pipeline::lock;

#[derive(Clone, Debug, Default)]
pub(crate) struct Survey {
    /// The lowest and the highest finite value, if there is any.
    pub range: Option<[Value; 2]>,
    pub zeros: u64,
    pub nans: u64,
    pub infinities: u64,
}

/// How many finite, non-zero values have each floor(log2 |x|).
pub(crate) type Exponents = BTreeMap<i64, u64>;

impl Survey {
    fn of(elements: Elements) -> Survey {
        let mut survey = Survey::default();
        let found = match elements {
            Elements::F32(values) => contents(values),
            Elements::F64(values) => contents(values),
            Elements::Exact(values) => {
                for value in values {
                    survey.zeros += u64::from(value.is_zero());
                    survey.nans += u64::from(value.is_nan());
                    survey.infinities += u64::from(!value.is_finite() && !value.is_nan());
                    survey.include(value);
                }
                return survey;
            }
        };
        let range = (found.min <= found.max).then(|| [found.min.into(), found.max.into()]);
        Survey {
            range,
            zeros: found.zeros.into(),
            nans: found.nans.into(),
            infinities: found.infinities.into(),
        }
    }

    fn include(&mut self, value: &Value) {
        if value.is_finite() {
            let [min, max] = self.range.get_or_insert_with(|| [value.clone(), value.clone()]);
            if value.compare(min).is_some_and(|order| order.is_lt()) {
                *min = value.clone();
            } else if value.compare(max).is_some_and(|order| order.is_gt()) {
                *max = value.clone();
            }
        }
    }

    pub fn add(&mut self, other: &Survey) {
        other.range.iter().flatten().for_each(|end| self.include(end));
        self.zeros += other.zeros;
        self.nans += other.nans;
        self.infinities += other.infinities;
    }

    /// The largest finite magnitude.
    pub fn amax(&self) -> Value {
        self.range
            .iter()
            .flatten()
            .max_by(|a, b| a.cmp_magnitude(b))
            .map_or(Value::integer(0), Value::abs)
    }

    /// `spec` with the scale that this tensor gives it, if it takes one.
    pub fn resolve(&self, spec: &Spec) -> Spec {
        let mut resolved = Spec { auto_scale: false, ..spec.clone() };
        let scale = |max: Ratio| {
            let quotient = self
                .amax()
                .ratio()
                .filter(|amax| !amax.is_zero() && !max.is_zero())
                .map(|amax| &amax / &max);
            Some(Scale::from_f32(quotient.map_or(1.0, |quotient| {
                quotient.unrounded().to_f32().clamp(f32::from_bits(1), f32::MAX)
            })))
        };
        match &mut resolved.block {
            _ if !needs_survey(spec) => {}
            Some(block) => {
                block.scaling = Scaling::Nv(scale(
                    &spec.element.max_ratio() * &block.scale_format().max_ratio(),
                ))
            }
            None => resolved.element.scale = scale(spec.element.max_ratio()),
        }
        resolved
    }
}

/// Whether the format's scale depends on the tensor.
pub(super) fn needs_survey(spec: &Spec) -> bool {
    spec.auto_scale
        || spec.block.as_ref().is_some_and(|block| matches!(block.scaling, Scaling::Nv(None)))
}

/// One thread's counts for each exponent field of an f64. Four copies keep neighbours from waiting
/// on each other.
struct ExponentCounts(Box<[[u32; 2048]; 4]>);

impl Default for ExponentCounts {
    fn default() -> ExponentCounts {
        ExponentCounts(Box::new([[0; 2048]; 4]))
    }
}

impl ExponentCounts {
    fn count<T: Lane>(&mut self, values: &[T], exponents: &mut Exponents) {
        let field = |value: &T| (value.widen().to_bits() >> 52) as usize & 0x7ff;
        let (groups, rest) = values.as_chunks::<4>();
        for group in groups {
            self.0.iter_mut().zip(group).for_each(|(counts, value)| counts[field(value)] += 1);
        }
        rest.iter().for_each(|value| self.0[0][field(value)] += 1);
        let fields = if T::as_f32(values).is_some() { 1023 - 149..1023 + 128 } else { 1..2047 };
        for field in fields {
            let count: u32 =
                self.0.iter_mut().map(|counts| std::mem::take(&mut counts[field])).sum();
            if count > 0 {
                *exponents.entry(field as i64 - 1023).or_default() += u64::from(count);
            }
        }
        self.0.iter_mut().for_each(|counts| (counts[0], counts[2047]) = (0, 0));
        if T::as_f32(values).is_none() {
            count_exactly(
                values
                    .iter()
                    .filter(|value| value.widen().is_subnormal())
                    .map(|&value| value.into()),
                exponents,
            );
        }
    }
}

fn count_exactly(values: impl Iterator<Item = Value>, exponents: &mut Exponents) {
    values
        .filter_map(|value| value.log2())
        .for_each(|log2| *exponents.entry(log2).or_default() += 1);
}

/// Surveys each tensor, and counts all their exponents if asked.
pub(super) fn survey(
    tensors: &[&Tensor],
    with_exponents: bool,
    progress: Progress,
) -> Result<(Vec<Survey>, Exponents)> {
    let totals = Mutex::new((vec![Survey::default(); tensors.len()], Exponents::new()));
    for_each_piece(
        tensors,
        Cuts { blocks: false, small: false },
        progress,
        |(buffers, counts): &mut (Buffers, ExponentCounts), piece, turn| {
            let tensor = tensors[piece.tensor];
            let elements =
                tensor.read(&piece.range, buffers).map_err(|error| error.about(tensor.label()))?;
            let (survey, mut exponents) = (Survey::of(elements), Exponents::new());
            match elements {
                _ if !with_exponents => {}
                Elements::F32(values) => counts.count(values, &mut exponents),
                Elements::F64(values) => counts.count(values, &mut exponents),
                Elements::Exact(values) => count_exactly(values.iter().cloned(), &mut exponents),
            }
            turn.wait();
            let mut totals = lock(&totals);
            totals.0[piece.tensor].add(&survey);
            exponents
                .into_iter()
                .for_each(|(log2, count)| *totals.1.entry(log2).or_default() += count);
            Ok(())
        },
    )?;
    Ok(std::mem::take(&mut *lock(&totals)))
}
