//! Numbers that carry their format, and the steps that make them: rounding a literal, a cast, an
//! operation.

use super::apply::Rounder;
use super::rational::to_integer;
use super::special::test;
use super::truth::Oracle;
use super::{Action, ArithError, Evaluation, Op, Outcome, Scalar, Step, Truth};
use crate::convert::profile::Quirk;
use crate::convert::{Encoded, Flags, Library, Plan, PlanError, Rounding};
use crate::format::{Class, Format};
use crate::number::Value;
use crate::round::Mode;

/// A format's place in a calculator's list.
pub(super) type FormatId = usize;

pub(super) const WORKING: FormatId = 0;
pub(super) const PLAIN_INTEGER: FormatId = 1;
/// The format that `--op` operands are in.
pub(super) const OPERAND: FormatId = 2;
/// The format that operations round to: the working one, but for a library that widens.
pub(super) const RESULT: FormatId = 3;
const FIXED_FORMATS: usize = 4;
/// More casts than this are not remembered from one expression to the next.
const REMEMBERED_CASTS: usize = 64;
const MAX_CASTS: usize = 1024;

/// Calculates in one working format.
#[derive(Clone, Debug)]
pub(crate) struct Calculator {
    pub(super) formats: Vec<Rounder>,
    /// The names, as typed, of the formats that casts have added.
    cast_names: Vec<String>,
    pub(super) denormals_are_zero: bool,
}

impl Calculator {
    /// `from` is the format of rows' operands, if it is not the working one.
    pub fn new(
        working: Plan,
        from: Option<Format>,
        denormals_are_zero: bool,
    ) -> Result<Calculator, PlanError> {
        let operand =
            from.map_or(Ok(working.clone()), |format| cast_plan(format, &working.rounding))?;
        let widens =
            Library::has(working.rounding.like, Quirk::WidensBf16) && working.format.is("bf16");
        let result = if widens { Plan::nearest(Format::named("f32")) } else { working.clone() };
        let formats = [working, Plan::nearest(Format::named("int64")), operand, result];
        Ok(Calculator {
            formats: formats.map(Rounder::new).into(),
            cast_names: Vec::new(),
            denormals_are_zero,
        })
    }

    pub fn working(&self) -> &Plan {
        &self.formats[WORKING].plan
    }

    #[inline]
    pub fn plan_of(&self, scalar: &Scalar) -> &Plan {
        self.plan(scalar.format)
    }

    /// Whether `scalar` is in the format that operations give.
    #[inline]
    pub fn is_operation_result(&self, scalar: &Scalar) -> bool {
        scalar.format == RESULT
    }

    #[inline]
    pub(super) fn plan(&self, format: FormatId) -> &Plan {
        &self.formats[format].plan
    }

    /// Whether an assignment rounds to the working format.
    pub(super) fn assignment_rounds(&self) -> bool {
        self.plan(RESULT).format != self.plan(WORKING).format
    }

    pub(super) fn forget_old_casts(&mut self) {
        if self.cast_names.len() > REMEMBERED_CASTS {
            self.cast_names.clear();
            self.formats.truncate(FIXED_FORMATS);
        }
    }

    pub(super) fn format_named(&mut self, name: &str) -> Result<FormatId, ArithError> {
        if let Some(known) = self.cast_names.iter().position(|known| known == name) {
            return Ok(FIXED_FORMATS + known);
        }
        if self.cast_names.len() >= MAX_CASTS + REMEMBERED_CASTS {
            return Err(ArithError::new(format_args!(
                "the expression names more than {MAX_CASTS} formats"
            )));
        }
        let format = name.parse().map_err(ArithError::new)?;
        self.formats.push(Rounder::new(
            cast_plan(format, &self.working().rounding).map_err(ArithError::new)?,
        ));
        self.cast_names.push(name.to_owned());
        Ok(self.formats.len() - 1)
    }

    #[inline]
    pub(super) fn scalar(
        &self,
        format: FormatId,
        encoded: Encoded,
        run: &mut Evaluation,
    ) -> Result<Scalar, ArithError> {
        let plan = self.plan(format);
        if encoded.flags.intersects(Flags::NO_NAN) {
            return Err(plan.no_nan().into());
        }
        run.flags |= encoded.flags;
        Ok(Scalar { code: encoded.code, value: plan.decode(encoded.code), format, truth: None })
    }

    #[inline]
    pub(super) fn bits(&self, code: u128, format: FormatId, run: &Evaluation) -> Scalar {
        let value = self.plan(format).decode(code);
        Scalar { code, truth: run.truth_of(&value), value, format }
    }

    /// A number that is not rounded to any format, such as the zero that a sum starts from.
    pub fn unrounded(value: Value, run: &Evaluation) -> Scalar {
        Scalar { code: 0, truth: run.truth_of(&value), value, format: PLAIN_INTEGER }
    }

    /// Rounds `x`, a literal if it has a `text` and otherwise the operand of a cast.
    #[inline]
    pub(super) fn convert(
        &self,
        x: Scalar,
        text: Option<&str>,
        format: FormatId,
        run: &mut Evaluation,
    ) -> Result<Scalar, ArithError> {
        let plan = self.plan(format);
        let encoded = plan.convert(&x.value, run.random(plan));
        let result = self.scalar(format, encoded, run)?;
        if let Some(trace) =
            run.trace.as_mut().filter(|_| text.is_none() || encoded.flags != Flags::NONE)
        {
            let action = text.map_or(Action::Cast, |text| {
                Action::Literal(if text.is_empty() { x.value.to_string() } else { text.into() })
            });
            let exact = x
                .truth
                .as_deref()
                .filter(|_| text.is_some())
                .cloned()
                .unwrap_or_else(|| Truth::exactly(x.value.clone()));
            trace.push(self.step(action, vec![x.value], Some(exact), &result, encoded.flags));
        }
        Ok(Scalar { truth: x.truth, ..result })
    }

    fn step(
        &self,
        action: Action,
        operands: Vec<Value>,
        exact: Option<Truth>,
        result: &Scalar,
        flags: Flags,
    ) -> Step {
        let format = self.plan_of(result).format.clone();
        Step {
            number: 0,
            action,
            operands,
            exact,
            result: result.value.clone(),
            format,
            flags,
            events: Vec::new(),
        }
    }

    /// The value that `x` has as an operand.
    #[inline]
    fn operand_value(&self, x: &Scalar) -> Value {
        let flushed =
            self.denormals_are_zero && self.plan_of(x).format.class(x.code) == Class::Subnormal;
        if flushed { Value::integer(0).with_sign(x.value.is_negative()) } else { x.value.clone() }
    }

    #[inline]
    pub(super) fn apply(
        &self,
        op: Op,
        operands: &[Scalar],
        run: &mut Evaluation,
    ) -> Result<Outcome, ArithError> {
        let values: [Value; 3] =
            std::array::from_fn(|i| operands.get(i).map_or(Value::NAN, |x| self.operand_value(x)));
        let values = &values[..operands.len()];
        if op.is_test() {
            return Ok(self.test(op, operands, values, run));
        }
        let random = run.random(self.plan(RESULT));
        let (format, encoded) = match op {
            Op::Nextafter => (WORKING, self.next_after(&values[0], &values[1], random)),
            Op::Ldexp if values[1].parity().is_none() => {
                return Err(ArithError::new("ldexp's exponent must be an integer"));
            }
            _ if op.gives_integer() => (PLAIN_INTEGER, self.plain_integer(op, &values[0], random)),
            _ => (RESULT, self.formats[RESULT].apply(op, values, random)?),
        };
        let mut result = self.scalar(format, encoded, run)?;
        run.second = match op {
            Op::Frexp => {
                Some(Value::integer(values[0].log2().map_or(0, |log2| i128::from(log2) + 1)))
            }
            Op::Modf => Some(to_integer(&values[0], Mode::TowardZero, 0).0),
            _ => None,
        };
        if run.oracle.is_some() {
            self.record(op, operands, values, encoded.flags, &mut result, run);
        }
        Ok(Outcome::Number(result))
    }

    /// Works out the true value, and the step of the trace.
    fn record(
        &self,
        op: Op,
        operands: &[Scalar],
        values: &[Value],
        flags: Flags,
        result: &mut Scalar,
        run: &mut Evaluation,
    ) {
        let mode = self.working().rule.mode;
        let own = op == Op::Nextafter || (op.gives_integer() && flags.intersects(Flags::INVALID));
        let apply = |oracle: &mut Oracle, operands: &[&Truth]| {
            if own {
                Some(Truth::exactly(result.value.clone()))
            } else {
                oracle.apply(op, operands, mode)
            }
        };
        let truths: Option<Vec<&Truth>> = operands.iter().map(|x| x.truth.as_deref()).collect();
        let truth =
            truths.zip(run.oracle.as_mut()).and_then(|(truths, oracle)| apply(oracle, &truths));
        let starts_sum = op == Op::Add
            && operands[0].format == PLAIN_INTEGER
            && values[0].is_zero()
            && flags == Flags::NONE;
        if let Some(trace) = run.trace.as_mut().filter(|_| !starts_sum) {
            let rounded: Vec<Truth> = values.iter().cloned().map(Truth::exactly).collect();
            let exact = apply(&mut trace.oracle, &rounded.iter().collect::<Vec<_>>());
            trace.push(self.step(Action::Apply(op), values.to_vec(), exact, result, flags));
        }
        result.truth = truth.map(Box::new);
    }

    fn test(&self, op: Op, operands: &[Scalar], values: &[Value], run: &mut Evaluation) -> Outcome {
        let (holds, flags) = test(op, values);
        let x = &operands[0];
        let subnormal =
            op == Op::IsNormal && self.plan_of(x).format.class(x.code) == Class::Subnormal;
        run.flags |= flags;
        run.second = None;
        let exact_value = |x: &Scalar| {
            x.truth.as_ref().filter(|truth| truth.is_exact()).map(|truth| truth.value.clone())
        };
        let truths: Option<Vec<Value>> = operands.iter().map(exact_value).collect();
        Outcome::Boolean(
            holds && !subnormal,
            truths.filter(|_| op.is_comparison()).map(|truths| test(op, &truths).0),
        )
    }
}

/// The plan for a cast: the working options, except that any library can hold an f32.
fn cast_plan(format: Format, rounding: &Rounding) -> Result<Plan, PlanError> {
    if rounding.like.is_some() && format.is("f32") {
        Ok(Plan::nearest(format))
    } else {
        Plan::new(format, rounding)
    }
}
