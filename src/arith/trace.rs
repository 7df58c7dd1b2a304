//! The record of a calculation: each step, and what went wrong in it.

use std::collections::VecDeque;

use super::truth::{Oracle, PRECISIONS};
use super::{Op, Truth};
use crate::convert::{Deviation, Flags};
use crate::format::Format;
use crate::number::Value;

/// A long trace keeps this many steps from its start, and as many from its end.
const KEPT: usize = 16;
/// A difference that loses this share of its operands' precision is a cancellation.
const CANCELLED_SHARE: u32 = 3;

#[derive(Clone, Debug)]
pub(crate) enum Action {
    /// A number, as typed.
    Literal(String),
    Cast,
    Apply(Op),
}

/// A way to lose precision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Invalid,
    DivideByZero,
    Overflow,
    Underflow,
    Tie,
    /// An addend left the sum unchanged.
    Absorbed,
    /// This many leading bits cancelled.
    Cancelled(i64),
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    /// Counted from 1.
    pub number: usize,
    pub action: Action,
    pub operands: Vec<Value>,
    /// `None` if it is past the bounds on exact values.
    pub exact: Option<Truth>,
    pub result: Value,
    pub format: Format,
    pub flags: Flags,
    pub events: Vec<Event>,
}

#[derive(Clone, Debug)]
pub(crate) struct Trace {
    /// Finds each step's exact result, within a budget of its own.
    pub(super) oracle: Oracle,
    pub steps: VecDeque<Step>,
    pub count: usize,
    /// For each kind of event: its first occurrence, and how many there were.
    pub events: Vec<(Event, Step, usize)>,
}

/// Whether `exact` lies halfway between `result` and a neighbour.
pub(crate) fn is_tie(result: &Value, exact: &Value, format: &Format) -> bool {
    let ulps = Deviation::Ulps.exact(result, exact, format).and_then(|ulps| ulps.ratio());
    ulps.is_some_and(|ulps| ulps.exact_log2() == Some(-1))
}

impl Trace {
    pub(super) fn new() -> Trace {
        Trace {
            oracle: Oracle::new(PRECISIONS[1]),
            steps: VecDeque::new(),
            count: 0,
            events: Vec::new(),
        }
    }

    pub(super) fn push(&mut self, mut step: Step) {
        self.count += 1;
        step.number = self.count;
        step.events = step.find_events();
        for &event in &step.events {
            match self
                .events
                .iter_mut()
                .find(|known| std::mem::discriminant(&known.0) == std::mem::discriminant(&event))
            {
                Some(known) => known.2 += 1,
                None => self.events.push((event, step.clone(), 1)),
            }
        }
        if self.steps.len() == 2 * KEPT {
            self.steps.remove(KEPT);
        }
        self.steps.push_back(step);
    }
}

impl Step {
    fn find_events(&self) -> Vec<Event> {
        let flagged = [
            (Flags::INVALID, Event::Invalid),
            (Flags::DIVIDE_BY_ZERO, Event::DivideByZero),
            (Flags::OVERFLOW, Event::Overflow),
            (Flags::UNDERFLOW, Event::Underflow),
        ];
        let mut events: Vec<Event> = flagged
            .iter()
            .filter(|pair| self.flags.intersects(pair.0))
            .map(|pair| pair.1)
            .collect();
        let Some(exact) =
            self.exact.as_ref().filter(|exact| exact.is_exact()).map(|exact| &exact.value)
        else {
            return events;
        };
        if self.flags.intersects(Flags::OVERFLOW) || !self.result.is_finite() {
            return events;
        }
        events.extend(is_tie(&self.result, exact, &self.format).then_some(Event::Tie));
        let Some(terms) = self.terms() else { return events };
        let is_result =
            |term: &Value| term.compare(&self.result).is_some_and(|order| order.is_eq());
        if self.flags.intersects(Flags::INEXACT)
            && terms.iter().any(is_result)
            && !terms.iter().any(Value::is_zero)
        {
            events.push(Event::Absorbed);
        }
        if let Some(precision) = self.format.float().map(|float| i64::from(float.precision()))
            && let Some(largest) = terms.iter().filter_map(Value::log2).max()
            && let lost = exact.log2().map_or(precision, |log2| (largest - log2).min(precision))
            && lost >= (precision / i64::from(CANCELLED_SHARE)).max(2)
        {
            events.push(Event::Cancelled(lost));
        }
        events
    }

    /// The two numbers that this step adds.
    pub fn terms(&self) -> Option<[Value; 2]> {
        match (&self.action, &self.operands[..]) {
            (Action::Apply(Op::Add), [a, b]) => Some([a.clone(), b.clone()]),
            (Action::Apply(Op::Sub), [a, b]) => {
                Some([a.clone(), b.clone().with_sign(!b.is_negative())])
            }
            (Action::Apply(Op::Fma), [a, b, c]) => {
                Some([(&a.ratio()? * &b.ratio()?).into(), c.clone()])
            }
            _ => None,
        }
    }
}
