//! `arith --op`: one row of operands a line.

use std::sync::Mutex;

use anyhow::{Result, bail};

use super::record::{Results, working};
use super::tiles::RowTiles;
use crate::arith::{Answer, Calculator, Detail, Evaluation, Op, Operand, Outcome, Scalar};
use crate::cli::Status;
use crate::cli::check::{Candidates, Tally, require_row};
use crate::cli::commands::encode::check::{expected, explains};
use crate::cli::conversion::{Origin, Subject};
use crate::cli::job::{Fault, Group, Job};
use crate::cli::values::{Literals, code};
use crate::cli::view::Sink;
use crate::convert::{Encoded, Wanted};
use crate::format::Radix;
use crate::number::Value;
use crate::stream::Grouping;
use crate::stream::pipeline::lock;
use crate::text::{count, quote, suggest};

pub fn operation_names() -> Vec<&'static str> {
    Op::ALL.iter().map(|op| op.name()).chain(["sum", "dot"]).collect()
}

/// The operation, and whether its last operand is a running total.
pub fn parse_operation(name: &str) -> Result<(Op, bool)> {
    match (name, Op::named(name)) {
        ("sum", _) => Ok((Op::Add, true)),
        ("dot", _) => Ok((Op::Fma, true)),
        (_, Some(op)) => Ok((op, false)),
        _ => bail!(
            "unknown operation {}{}; the operations are {}",
            quote(name),
            suggest(name, operation_names()),
            operation_names().join(", ")
        ),
    }
}

/// How to read a row.
pub struct Operands {
    pub op: Op,
    /// The operands on a row.
    pub arity: usize,
    pub bits: bool,
    pub radix: Option<Radix>,
    pub literals: Literals,
}

type Row = [Operand; 3];
const EMPTY_ROW: Row = [const { Operand::Code(0) }; 3];

impl Operands {
    /// Reads a row that has `extra` more tokens after its operands.
    #[inline(always)]
    fn read(
        &self,
        group: &Group,
        extra: usize,
        calculator: &Calculator,
        row: &mut Row,
    ) -> Result<(), Fault> {
        let shape = || {
            count(self.arity as u64, "operand") + if extra > 0 { ", then the result" } else { "" }
        };
        require_row(group, self.arity + extra, shape)?;
        let format = calculator.operand_format();
        for (at, (operand, &token)) in row.iter_mut().zip(&group.tokens[..self.arity]).enumerate() {
            *operand = match (self.op == Op::Ldexp && at == 1, self.bits) {
                (true, _) => Operand::Integer(self.literals.value(group, token, format)?),
                (_, true) => {
                    Operand::Code(code(group, token, group.text(token)?, self.radix, format)?)
                }
                (_, false) => Operand::Literal(self.literals.value(group, token, format)?),
            };
        }
        Ok(())
    }
}

/// The row's tokens with spaces between them.
fn row_text(group: &Group, text: &mut Vec<u8>) {
    text.clear();
    for &token in group.tokens {
        text.extend_from_slice(group.batch.text_of(token).unwrap_or_default());
        text.push(b' ');
    }
    text.pop();
}

#[cold]
fn row_fault(group: &Group, error: impl std::fmt::Display) -> Fault {
    let mut text = Vec::new();
    row_text(group, &mut text);
    Fault::new(group.tokens[0], format_args!("{}: {error}", quote(text)))
}

pub struct Rows {
    pub operands: Operands,
    pub results: Results,
    /// What to ask of the vector kernels, if they can serve.
    pub wanted: Option<Wanted>,
}

impl Job for Rows {
    type Scratch = (Vec<u8>, RowTiles);

    fn answer_many(&self, many: Group, (_, tiles): &mut Self::Scratch, sink: &mut Sink) -> usize {
        tiles.answer(self, many, sink)
    }

    fn grouping(&self) -> Grouping {
        Grouping::Line
    }

    #[inline(always)]
    fn answer(
        &self,
        group: Group,
        (text, _): &mut Self::Scratch,
        sink: &mut Sink,
    ) -> Result<(), Fault> {
        let Rows { operands, results, .. } = self;
        if results.shows_input {
            row_text(&group, text);
        }
        let (mut row, origin) = (EMPTY_ROW, Origin { text, line: group.tokens[0].line });
        for (id, calculator) in results.calculators.iter().enumerate() {
            operands.read(&group, 0, calculator, &mut row)?;
            let row = &row[..operands.arity];
            let answer =
                calculator.row(operands.op, row, row_index(&group, operands.arity), results.detail);
            results
                .emit(sink, calculator, id, origin, row, answer)
                .map_err(|error| row_fault(&group, error))?;
        }
        sink.end_value();
        Ok(())
    }
}

#[inline(always)]
fn row_index(group: &Group, per_row: usize) -> u64 {
    match per_row {
        1 => group.index,
        2 => group.index / 2,
        3 => group.index / 3,
        _ => group.index / 4,
    }
}

type Totals = Vec<(Scalar, Evaluation)>;

/// `--op sum` and `--op dot`.
pub struct Accumulation {
    operands: Operands,
    results: Results,
    name: String,
    /// Between batches. A batch has them in its thread's scratch.
    totals: Mutex<Totals>,
    by_tiles: bool,
}

impl Accumulation {
    pub fn new(operands: Operands, results: Results, name: &str, has_tiles: bool) -> Accumulation {
        let by_tiles = has_tiles
            && matches!(&results.calculators[..], [only] if !only.working().is_stochastic());
        let run = Evaluation::new(0, results.detail);
        let totals =
            vec![(Calculator::unrounded(Value::integer(0), &run), run); results.calculators.len()];
        Accumulation { operands, results, name: name.into(), totals: Mutex::new(totals), by_tiles }
    }

    fn take_totals(&self, totals: &mut Totals) {
        if totals.is_empty() {
            totals.append(&mut lock(&self.totals));
        }
    }
}

impl Job for Accumulation {
    type Scratch = (Totals, RowTiles);

    fn answer_many(&self, many: Group, (totals, tiles): &mut Self::Scratch, _: &mut Sink) -> usize {
        self.take_totals(totals);
        if self.by_tiles {
            tiles.accumulate(&self.operands, many, &self.results.calculators[0], &mut totals[0])
        } else {
            0
        }
    }

    fn grouping(&self) -> Grouping {
        if self.operands.arity == 1 { Grouping::Count(1) } else { Grouping::Line }
    }

    fn is_sequential(&self) -> bool {
        true
    }

    #[inline(always)]
    fn answer(
        &self,
        group: Group,
        (totals, _): &mut Self::Scratch,
        _: &mut Sink,
    ) -> Result<(), Fault> {
        self.take_totals(totals);
        let mut row = EMPTY_ROW;
        for (calculator, (total, run)) in self.results.calculators.iter().zip(totals) {
            self.operands.read(&group, 0, calculator, &mut row)?;
            *total = calculator
                .accumulate(total.clone(), &row[..self.operands.arity], run)
                .map_err(|error| row_fault(&group, error))?;
        }
        Ok(())
    }

    fn end_batch(&self, (totals, _): &mut Self::Scratch) {
        lock(&self.totals).append(totals);
    }

    fn end_input(&self, sink: &mut Sink) -> Result<Status> {
        let origin = Origin { text: self.name.as_bytes(), line: 0 };
        for (id, (calculator, (total, mut evaluation))) in
            self.results.calculators.iter().zip(lock(&self.totals).drain(..)).enumerate()
        {
            let answer = calculator
                .total(total, &mut evaluation)
                .map(|total| Answer { outcome: Outcome::Number(total), evaluation });
            self.results.emit(sink, calculator, id, origin, &[], answer)?;
        }
        sink.end_value();
        Ok(Status::Done)
    }
}

/// `--op` with `--check`.
pub struct RowCheck {
    operands: Operands,
    calculators: Vec<Calculator>,
}

impl RowCheck {
    pub fn new(operands: Operands, calculators: Vec<Calculator>) -> Result<RowCheck> {
        if calculators.iter().any(|calculator| {
            calculator.working().format.width() != calculators[0].working().format.width()
        }) {
            bail!("--check needs one format, or several of one width");
        }
        Ok(RowCheck { operands, calculators })
    }
}

impl Candidates for RowCheck {
    fn subjects(&self) -> Vec<Subject<'_>> {
        self.calculators.iter().map(working).collect()
    }

    #[inline]
    fn judge(&self, group: Group, tallies: &mut [Tally], sink: &mut Sink) -> Result<(), Fault> {
        let (operands, mut row) = (&self.operands, EMPTY_ROW);
        for (calculator, tally) in self.calculators.iter().zip(tallies) {
            operands.read(&group, 1, calculator, &mut row)?;
            let last = group.tokens[operands.arity];
            let answer = calculator.row(
                operands.op,
                &row[..operands.arity],
                row_index(&group, operands.arity + 1),
                Detail::Result,
            );
            let Ok(Answer { outcome, evaluation }) = answer else {
                tally.count(false, &group, || "an error".into());
                continue;
            };
            sink.raised |= evaluation.flags;
            match outcome {
                Outcome::Number(scalar) => {
                    let (format, result) = (
                        &calculator.plan_of(&scalar).format,
                        Encoded { code: scalar.code, flags: evaluation.flags },
                    );
                    let observed = code(&group, last, group.text(last)?, operands.radix, format)?;
                    tally.count(explains(format, result, observed), &group, || {
                        expected(format, result)
                    });
                }
                Outcome::Boolean(holds, _) => {
                    let observed =
                        operands.literals.value(&group, last, calculator.operand_format())?;
                    tally.count(holds != observed.is_zero(), &group, || holds.to_string());
                }
            }
        }
        Ok(())
    }
}
