//! What a calculation passes around, and what builds up over its steps.

use super::calculator::FormatId;
use super::truth::{Oracle, PRECISIONS};
use super::{ArithError, Trace, Truth};
use crate::convert::{Flags, Plan, Position};
use crate::number::Value;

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
            trace: (detail == Detail::Trace).then(|| Box::new(Trace::new())),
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
    pub(super) fn random(&mut self, plan: &Plan) -> u32 {
        self.position.series += 1;
        plan.random(Position { series: self.position.series - 1, ..self.position })
    }

    #[inline]
    pub(super) fn truth_of(&self, value: &Value) -> Option<Box<Truth>> {
        self.oracle.as_ref().map(|_| Box::new(Truth::exactly(value.clone())))
    }
}
