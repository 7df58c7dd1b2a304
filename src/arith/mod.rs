//! Arithmetic in any format: operations, correctly rounded functions, and expressions.
//!
//! An operation tries, in order: its special cases, a quick estimate, an exact rational result, and
//! ever narrower intervals. Each way ends in the one rounding function.

mod apply;
mod calculator;
mod error;
mod evaluation;
mod formula;
mod inspection;
mod interpreter;
mod operation;
mod quick;
mod rational;
mod real;
mod rows;
mod slice;
mod special;
mod syntax;
mod tail;
#[cfg(test)]
mod tests;
mod trace;
mod truth;

pub(crate) use calculator::Calculator;
pub(crate) use error::ArithError;
pub(crate) use evaluation::{Answer, Detail, Evaluation, Operand, Outcome, Scalar};
pub(crate) use formula::evaluate_formula;
pub(crate) use interpreter::Patterns;
pub(crate) use operation::Op;
pub(crate) use syntax::{Program, is_constant};
pub(crate) use trace::{Action, Event, Step, Trace, is_tie};
pub(crate) use truth::Truth;
