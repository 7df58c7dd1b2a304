//! Which codes a table lists.

use anyhow::{Context, Result, bail};

use crate::arith::evaluate_formula;
use crate::cli::values::point_at;
use crate::convert::{Flags, Plan, Rounding};
use crate::format::{Format, Layout, low_bits};
use crate::number::{Kind, Value};
use crate::round::Mode;
use crate::text::quote;

/// Codes in ascending order, as runs of consecutive numbers. x87's are numbered without their
/// integer bit.
pub struct Codes<'a> {
    format: &'a Format,
    /// The first number and the length of each run.
    runs: Vec<(u128, u128)>,
}

impl<'a> Codes<'a> {
    pub fn all(format: &'a Format) -> Codes<'a> {
        Codes { format, runs: vec![(0, 1 << format.width())] }
    }

    /// The codes whose values lie in the closed interval `LO..HI`, either end of which may be left
    /// out.
    pub fn in_range(format: &'a Format, text: &str) -> Result<Codes<'a>> {
        let (low, high) = text
            .split_once("..")
            .with_context(|| format!("the range {} is not LO..HI, as in 1..2", quote(text)))?;
        let end = |text: &str, negative| match text.trim() {
            "" => Ok(Value::special(Kind::Infinite, negative)),
            text => text
                .parse()
                .or_else(|_| evaluate_formula(text, format))
                .map_err(|error| anyhow::anyhow!("--range: {}", point_at(text, &error))),
        };
        let (low, high) = (end(low, true)?, end(high, false)?);
        if low.compare(&high).is_none_or(|order| order.is_gt()) {
            bail!("the range {} is empty; put the lower end first", quote(text));
        }
        let Some((low, high)) =
            innermost(format, &low, true)?.zip(innermost(format, &high, false)?)
        else {
            return Ok(Codes { format, runs: Vec::new() });
        };
        let run = |first: u128, from: i128, to: i128| {
            (from <= to).then(|| (first, to.abs_diff(from) + 1))
        };
        let negatives = match &format.layout {
            Layout::Float(float) if float.signed => {
                let nearest = high.min(-i128::from(!float.has_negative_zero()));
                run(
                    (1 << (float.exponent_bits + float.mantissa_bits)) + nearest.unsigned_abs(),
                    low,
                    nearest,
                )
            }
            _ => run(low as u128 & low_bits(format.width()), low, high.min(-1)),
        };
        Ok(Codes {
            format,
            runs: [run(low.max(0) as u128, low.max(0), high), negatives]
                .into_iter()
                .flatten()
                .collect(),
        })
    }

    pub fn len(&self) -> u128 {
        self.runs.iter().fold(0, |len, run| run.1.saturating_add(len))
    }

    #[inline]
    pub fn get(&self, index: u128) -> u128 {
        let number = match self.runs[..] {
            [(_, len), (first, _)] if index >= len => first + (index - len),
            _ => self.runs[0].0 + index,
        };
        self.format.float().map_or(number, |float| float.with_integer_bit(number))
    }
}

/// The rank of the first value at or above `end` if it is the `lower` one, and otherwise of the
/// last at or below it.
fn innermost(format: &Format, end: &Value, lower: bool) -> Result<Option<i128>> {
    let rounding = Rounding {
        mode: if lower { Mode::Up } else { Mode::Down },
        saturate: true,
        ..Rounding::default()
    };
    let nearest = Plan::new(format.clone(), &rounding)?.convert(end, 0).code;
    let is_inside = |&code: &u128| {
        format
            .decode(code)
            .compare(end)
            .is_some_and(|order| order.is_eq() || order.is_gt() == lower)
    };
    // Saturation stops one short of an infinity, which may belong to the range.
    let candidates =
        [format.neighbour(nearest, !lower), Some(nearest), format.neighbour(nearest, lower)];
    Ok(candidates.into_iter().flatten().find(is_inside).and_then(|code| format.rank(code)))
}

/// The notable codes of a wide format, with their names.
pub fn landmarks(format: &Format) -> Vec<(&'static str, u128)> {
    let plan = Plan::nearest(format.clone());
    let exactly = |value: Value| {
        Some(plan.convert(&value, 0))
            .filter(|encoded| encoded.flags == Flags::NONE)
            .map(|encoded| encoded.code)
    };
    let (float, one) = (format.float(), exactly(Value::integer(1)));
    let min_normal = format.min_normal().and_then(exactly);
    let infinity = |negative| {
        float?.infinity(negative).filter(|_| !negative || float.is_some_and(|float| float.signed))
    };
    let signalling = infinity(false)
        .map(|code| code + 1)
        .filter(|&code| format.stored(code).kind == Kind::SignallingNan);
    let landmarks = [
        ("zero", exactly(Value::integer(0))),
        ("min_subnormal", format.min_subnormal().and_then(exactly)),
        (
            "max subnormal",
            format.min_subnormal().and(min_normal).and_then(|code| format.neighbour(code, false)),
        ),
        ("min_normal", min_normal),
        ("just below 1", float.and(one).and_then(|code| format.neighbour(code, false))),
        ("one", one),
        ("just above 1", float.and(one).and_then(|code| format.neighbour(code, true))),
        ("max", Some(format.max_code())),
        ("infinity", infinity(false)),
        ("signalling NaN", signalling),
        ("quiet NaN", float.and_then(|float| float.quiet_nan(false))),
        (
            "negative zero",
            float.filter(|float| float.has_negative_zero()).map(|float| float.pack(true, 0)),
        ),
        ("minus one", exactly(Value::integer(-1))),
        ("lowest", Some(format.min_code()).filter(|&code| code != 0)),
        ("-infinity", infinity(true)),
    ];
    landmarks.into_iter().filter_map(|(name, code)| Some((name, code?))).collect()
}
