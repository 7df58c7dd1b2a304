//! Numbers that carry their format, and the steps that make them: rounding a literal, a cast, an operation.

use super::apply::Rounder;
use super::rational::to_integer;
use super::special::test;
use super::truth::{Oracle, PRECISIONS};
use super::{Action, ArithError, Op, Step, Trace, Truth};
use crate::convert::profile::Quirk;
use crate::convert::{
    Encoded, Flags, Lanes, Library, Plan, PlanError, Position, Rounding, Widener,
};
use crate::format::{Class, Format};
use crate::number::{Kind, Value};
use crate::round::Mode;

/// A format's place in a calculator's list.
pub(super) type FormatId = usize;

pub(super) const WORKING: FormatId = 0;
const PLAIN_INTEGER: FormatId = 1;
/// The format that `--op` operands are in.
const OPERAND: FormatId = 2;
/// The format that operations round to: the working one, but for a library that widens.
const RESULT: FormatId = 3;
const FIXED_FORMATS: usize = 4;
/// More casts than this are not remembered from one expression to the next.
const REMEMBERED_CASTS: usize = 64;

/// A code of one of a calculator's formats.
#[derive(Clone, Debug)]
pub(crate) struct Scalar {
    pub code: u128,
    pub value: Value,
    pub(super) format: FormatId,
    /// The value without any rounding, if that was asked for and is within bounds.
    pub truth: Option<Box<Truth>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Outcome {
    Number(Scalar),
    /// A test's result, and its result without any rounding if that is known.
    Boolean(bool, Option<bool>),
}

/// How much to work out besides the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    Result,
    Truth,
    Trace,
}

/// What builds up over the steps of one calculation.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evaluation {
    pub flags: Flags,
    /// The other part of the last operation, if that was `frexp` or `modf`.
    pub second: Option<Value>,
    pub trace: Option<Box<Trace>>,
    position: Position,
    pub(super) oracle: Option<Oracle>,
}

#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub outcome: Outcome,
    pub evaluation: Evaluation,
}

/// An operand of a row.
#[derive(Clone, Debug)]
pub(crate) enum Operand {
    Literal(Value),
    /// `ldexp`'s exponent, which is not rounded.
    Integer(Value),
    Code(u128),
}

impl Evaluation {
    pub fn new(index: u64, detail: Detail) -> Evaluation {
        Evaluation::with_precision(index, detail, PRECISIONS[0])
    }

    #[inline]
    fn with_precision(index: u64, detail: Detail, bits: u32) -> Evaluation {
        Evaluation {
            position: Position::at(index),
            oracle: (detail >= Detail::Truth).then(|| Oracle::new(bits)),
            trace: (detail == Detail::Trace).then(Box::default),
            ..Evaluation::default()
        }
    }

    /// Runs `calculate`, again at higher precision for as long as its true value needs that.
    #[inline]
    pub(super) fn run(
        index: u64,
        detail: Detail,
        mut calculate: impl FnMut(&mut Evaluation) -> Result<Outcome, ArithError>,
    ) -> Result<Answer, ArithError> {
        let mut level = usize::from(detail == Detail::Trace);
        loop {
            let mut evaluation = Evaluation::with_precision(index, detail, PRECISIONS[level]);
            let mut outcome = calculate(&mut evaluation)?;
            level += 1;
            if let Outcome::Number(Scalar { truth: Some(truth), value, .. }) = &mut outcome
                && !truth.resolves(value)
            {
                if level < PRECISIONS.len() {
                    continue;
                }
                truth.settle();
            }
            return Ok(Answer { outcome, evaluation });
        }
    }

    #[inline]
    fn random(&mut self, plan: &Plan) -> u32 {
        self.position.series += 1;
        plan.random(Position { series: self.position.series - 1, ..self.position })
    }

    #[inline]
    pub(super) fn truth_of(&self, value: &Value) -> Option<Box<Truth>> {
        self.oracle.as_ref().map(|_| Box::new(Truth::exactly(value.clone())))
    }
}

/// Calculates in one working format.
#[derive(Clone, Debug)]
pub(crate) struct Calculator {
    formats: Vec<Rounder>,
    /// The names, as typed, of the formats that casts have added.
    cast_names: Vec<String>,
    denormals_are_zero: bool,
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

    pub fn operand_plan(&self) -> &Plan {
        self.plan(OPERAND)
    }

    fn widener(&self) -> Option<Widener> {
        let format = self.operand_format();
        Widener::new(format)
            .filter(|_| !format.has_parameters() && self.plan(OPERAND).boundary_bits() <= 27)
    }

    /// Whether [`Calculator::apply_slice`] can do `op`.
    pub fn has_slices(&self, op: Op) -> bool {
        let is_plain =
            !op.is_test() && !op.gives_integer() && !matches!(op, Op::Nextafter | Op::Ldexp);
        is_plain
            && self.widener().is_some()
            && !self.denormals_are_zero
            && !self.assignment_rounds()
            && self.working().rounding.via.is_none()
    }

    /// One operation on the first `len` of a tile of rows, given as codes. [`Flags::NO_NAN`] marks a row that has no result.
    pub fn apply_slice(&self, op: Op, operands: &[&[u32]], len: usize, out: &mut Lanes) -> Flags {
        self.formats[RESULT].apply_slice(
            op,
            self.plan(OPERAND),
            self.widener().expect("the calculator has slices"),
            operands,
            len,
            out,
        )
    }

    pub fn operand_format(&self) -> &Format {
        &self.formats[OPERAND].plan.format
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
        if self.cast_names.len() > 16 * REMEMBERED_CASTS {
            return Err(ArithError::new("the expression names more than 1000 formats"));
        }
        let format = name.parse().map_err(ArithError::new)?;
        self.formats.push(Rounder::new(
            cast_plan(format, &self.working().rounding).map_err(ArithError::new)?,
        ));
        self.cast_names.push(name.to_owned());
        Ok(self.formats.len() - 1)
    }

    #[inline]
    fn scalar(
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
            let exact = apply(
                &mut Oracle::new(PRECISIONS[usize::from(trace.count < 1000)]),
                &rounded.iter().collect::<Vec<_>>(),
            );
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

    /// `ilogb`, `lrint` and `lround`. Where C has no value, they give what x86-64 does.
    fn plain_integer(&self, op: Op, x: &Value, random: u32) -> Encoded {
        let invalid = |n: i64| Encoded { code: (n as u64).into(), flags: Flags::INVALID };
        let (integer, flags) = match (op, x.kind()) {
            (Op::Ilogb, Kind::Infinite) => return invalid(i32::MAX.into()),
            (Op::Ilogb, _) => {
                return x.log2().map_or(invalid(i32::MIN.into()), |log2| Encoded {
                    flags: Flags::NONE,
                    ..invalid(log2)
                });
            }
            (Op::Lrint, _) => to_integer(x, self.working().rule.mode, random),
            _ => (to_integer(x, Mode::NearestAway, 0).0, Flags::NONE),
        };
        match self.plan(PLAIN_INTEGER).convert(&integer, 0) {
            Encoded { code, flags: Flags::NONE } => Encoded { code, flags },
            _ => invalid(i64::MIN),
        }
    }

    fn next_after(&self, x: &Value, toward: &Value, random: u32) -> Encoded {
        let plan = self.working();
        let up = match x.compare(toward) {
            None => {
                let signalling = [x, toward].iter().any(|x| x.kind() == Kind::SignallingNan);
                return plan.convert(
                    &Value::special(
                        if signalling { Kind::SignallingNan } else { Kind::QuietNan },
                        false,
                    ),
                    0,
                );
            }
            Some(order) if order.is_eq() => return plan.convert(toward, random),
            Some(order) => order.is_lt(),
        };
        // `x` may be of another format, so its nearest value here may already be the next one.
        let nearest = plan.without_options().convert(x, 0).code;
        let passed = plan
            .format
            .decode(nearest)
            .compare(x)
            .is_some_and(|order| order.is_ne() && order.is_gt() == up);
        let next = if passed { Some(nearest) } else { plan.format.neighbour(nearest, up) };
        let value =
            next.map_or(Value::special(Kind::Infinite, !up), |code| plan.format.decode(code));
        let Encoded { code, flags } = plan.convert(&value, random);
        let raised = match plan.format.class(code) {
            Class::Infinite => Flags::OVERFLOWED,
            Class::Zero | Class::Subnormal => Flags::UNDERFLOWED,
            _ => Flags::NONE,
        };
        Encoded { code, flags: flags | raised }
    }

    #[inline]
    fn row_operand(&self, operand: &Operand, run: &mut Evaluation) -> Result<Scalar, ArithError> {
        match operand {
            Operand::Literal(value) => {
                self.convert(Calculator::unrounded(value.clone(), run), Some(""), OPERAND, run)
            }
            Operand::Integer(value) => Ok(Calculator::unrounded(value.clone(), run)),
            Operand::Code(code) => Ok(self.bits(*code, OPERAND, run)),
        }
    }

    /// The code that a row's operand has. Stochastic rounding gives a literal no fixed one.
    pub fn operand_code(&self, operand: &Operand) -> Option<u128> {
        match operand {
            Operand::Literal(value) if !self.plan(OPERAND).is_stochastic() => {
                Some(self.plan(OPERAND).convert(value, 0).code)
            }
            Operand::Code(code) => Some(*code),
            _ => None,
        }
    }

    /// One operation on a row of operands. `index` is the row's place in the input.
    #[inline]
    pub fn row(
        &self,
        op: Op,
        operands: &[Operand],
        index: u64,
        detail: Detail,
    ) -> Result<Answer, ArithError> {
        Evaluation::run(index, detail, |run| match operands {
            [x] => self.apply(op, &[self.row_operand(x, run)?], run),
            [x, y] => self.apply(op, &[self.row_operand(x, run)?, self.row_operand(y, run)?], run),
            _ => {
                let operand = |i: usize, run: &mut Evaluation| self.row_operand(&operands[i], run);
                self.apply(op, &[operand(0, run)?, operand(1, run)?, operand(2, run)?], run)
            }
        })
    }

    /// `total` plus one term, or plus the product of two with one rounding.
    pub(super) fn add_term(
        &self,
        total: Scalar,
        first: Scalar,
        second: Option<Scalar>,
        run: &mut Evaluation,
    ) -> Result<Scalar, ArithError> {
        let outcome = match second {
            Some(second) => self.apply(Op::Fma, &[first, second, total], run)?,
            None => self.apply(Op::Add, &[total, first], run)?,
        };
        let Outcome::Number(total) = outcome else { unreachable!("a sum is a number") };
        Ok(total)
    }

    /// Adds a row of one or two operands to a running sum or dot product.
    pub fn accumulate(
        &self,
        total: Scalar,
        operands: &[Operand],
        run: &mut Evaluation,
    ) -> Result<Scalar, ArithError> {
        let first = self.row_operand(&operands[0], run)?;
        let second = operands.get(1).map(|operand| self.row_operand(operand, run)).transpose()?;
        self.add_term(total, first, second, run)
    }

    /// As [`Calculator::accumulate`] on the first `len` of a tile of rows, given as codes, in any mode but
    /// stochastic and with no true value. Returns how many rows come before one that has no result.
    pub fn accumulate_slice(
        &self,
        total: &mut Scalar,
        operands: &[&[u32]],
        len: usize,
        run: &mut Evaluation,
    ) -> usize {
        let (source, rounder) = (self.plan(OPERAND), &self.formats[RESULT]);
        let mut add = |row: usize| {
            let (sum, term) = (total.value.clone(), source.decode(operands[0][row].into()));
            let result = match operands.get(1) {
                Some(factors) => {
                    rounder.apply(Op::Fma, &[term, source.decode(factors[row].into()), sum], 0)
                }
                None => rounder.apply(Op::Add, &[sum, term], 0),
            };
            *total = self.scalar(RESULT, result.ok()?, run).ok()?;
            Some(())
        };
        (0..len).take_while(|&row| add(row).is_some()).count()
    }

    /// A sum or a dot product as a result. With no terms, it is still an unrounded zero.
    pub fn total(&self, total: Scalar, run: &mut Evaluation) -> Result<Scalar, ArithError> {
        if total.format == RESULT {
            Ok(total)
        } else {
            self.convert(total, Some("0"), WORKING, run)
        }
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
