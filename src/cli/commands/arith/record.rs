//! The record of one calculation.

use crate::arith::{Answer, ArithError, Calculator, Detail, Op, Operand, Outcome};
use crate::cli::cards;
use crate::cli::commands::encode::rounded_fields;
use crate::cli::conversion::{
    Absent, Conversion, Origin, Subject, write_bits, write_flags, write_shown,
};
use crate::cli::options::{Formats, RoundOptions};
use crate::cli::view::{Field, FieldSet, Layout, MemoKey, Page, Record, Sink, View};
use crate::number::print;

pub const OPERAND_FIELDS: [Field; 3] = [Field::ABits, Field::BBits, Field::CBits];

/// With an `op`, the operands' bits are fields too.
pub fn fields(
    several_inputs: bool,
    formats: &Formats,
    rounding: &RoundOptions,
    op: Option<Op>,
) -> FieldSet {
    let mut fields = rounded_fields(several_inputs, formats, rounding);
    fields.plain = vec![Field::Value];
    fields.all.push(Field::Second);
    fields.all.extend(&OPERAND_FIELDS[..op.map_or(0, Op::arity)]);
    fields.extra.push(Field::Events);
    fields.table.retain(|field| !matches!(field, Field::Bits | Field::Flags));
    fields.table.push(Field::Events);
    fields
}

/// The calculators of a command, and how much of their work its view shows.
pub struct Results {
    pub calculators: Vec<Calculator>,
    pub detail: Detail,
    /// Whether the view shows each calculation's text.
    pub shows_input: bool,
    implicit: bool,
}

impl Results {
    pub fn new(calculators: Vec<Calculator>, layout: &Layout, implicit: bool) -> Results {
        let detail = match layout.view {
            View::Card => Detail::Trace,
            _ if layout.shows_any(&[Field::Events]) => Detail::Trace,
            _ if layout.shows_errors() => Detail::Truth,
            _ => Detail::Result,
        };
        Results { calculators, detail, shows_input: layout.shows_any(&[Field::Input]), implicit }
    }

    #[inline(always)]
    pub fn emit(
        &self,
        sink: &mut Sink,
        calculator: &Calculator,
        id: usize,
        origin: Origin,
        operands: &[Operand],
        answer: Result<Answer, ArithError>,
    ) -> Result<(), ArithError> {
        match &answer {
            Ok(answer) => {
                sink.raised |= answer.evaluation.flags;
                sink.record(&Calculation { calculator, id, origin, operands, answer });
            }
            Err(error) if error.lacks_nan && self.implicit => {
                sink.record(&Absent(working(calculator), origin))
            }
            Err(error) => return Err(error.clone()),
        }
        Ok(())
    }
}

pub fn working(calculator: &Calculator) -> Subject<'_> {
    Subject { plan: calculator.working(), blocks: None, id: None }
}

struct Calculation<'a> {
    calculator: &'a Calculator,
    id: usize,
    origin: Origin<'a>,
    operands: &'a [Operand],
    answer: &'a Answer,
}

impl Calculation<'_> {
    /// The result, if it is a number. With `errors`, its input is the true value where that is
    /// known well enough.
    #[inline(always)]
    fn number(&self, errors: bool) -> Option<Conversion<'_>> {
        let Outcome::Number(scalar) = &self.answer.outcome else { return None };
        let subject = Subject {
            plan: self.calculator.plan_of(scalar),
            blocks: None,
            id: self.calculator.is_operation_result(scalar).then_some(self.id),
        };
        let input = scalar
            .truth
            .as_deref()
            .filter(|truth| errors && truth.resolves(&scalar.value))
            .map(|truth| &truth.value);
        Some(Conversion {
            input,
            flags: self.answer.evaluation.flags,
            ..Conversion::of_code(subject, self.origin, scalar.code)
        })
    }

    #[inline(never)]
    fn write_own(&self, field: Field, out: &mut Vec<u8>) {
        let evaluation = &self.answer.evaluation;
        match (field, &self.answer.outcome) {
            (Field::Second, _) => {
                evaluation.second.iter().for_each(|second| print::exact(out, second))
            }
            (Field::Events, _) => {
                let names: Vec<&str> = evaluation
                    .trace
                    .iter()
                    .flat_map(|trace| &trace.events)
                    .map(|event| cards::event_name(event.0))
                    .collect();
                if names.is_empty() {
                    write_flags(out, evaluation.flags)
                } else {
                    write_shown(out, names.join("+"))
                }
            }
            (Field::ABits | Field::BBits | Field::CBits, _) => {
                let operand = OPERAND_FIELDS
                    .iter()
                    .position(|known| *known == field)
                    .and_then(|at| self.operands.get(at));
                let code = operand.and_then(|operand| self.calculator.operand_code(operand));
                code.into_iter().for_each(|code| {
                    write_bits(out, code, self.calculator.operand_format().hex_digits())
                });
            }
            (Field::Value | Field::Code, Outcome::Boolean(holds, _)) => write_shown(out, holds),
            (Field::Flags, _) => write_flags(out, evaluation.flags),
            _ => {
                working(self.calculator).write(field, out);
                self.origin.write(field, out);
            }
        }
    }
}

impl Record for Calculation<'_> {
    #[inline(always)]
    fn write(&self, field: Field, out: &mut Vec<u8>) {
        let is_own = matches!(
            field,
            Field::Second
                | Field::Events
                | Field::ABits
                | Field::BBits
                | Field::CBits
                | Field::Round
                | Field::Like
        );
        match self
            .number(matches!(field, Field::Error | Field::RelError | Field::UlpError))
            .filter(|_| !is_own)
        {
            Some(number) => number.write(field, out),
            None => self.write_own(field, out),
        }
    }

    fn card(&self, page: &mut Page, _: &[Field]) {
        cards::calculation(
            page,
            &working(self.calculator),
            &self.origin,
            self.answer,
            self.number(true).as_ref(),
        );
    }

    #[inline(always)]
    fn memo_key(&self) -> Option<MemoKey> {
        self.number(false)?.memo_key()
    }
}
