//! `arith --op` on the vector path: a tile of rows at a time.

use super::record::Results;
use super::rows::{Operands, Rows};
use crate::arith::{Calculator, Evaluation, Scalar};
use crate::cli::conversion::{Conversion, Origin, Subject};
use crate::cli::job::Group;
use crate::cli::tile::{Column, TileResults, suits};
use crate::cli::view::{Field, Printer, Sink};
use crate::convert::{Position, TILE, Wanted};
use crate::format::Pattern;

/// What to ask of the vector kernels, if they can serve these rows in this view.
pub fn wanted(operands: &Operands, results: &Results, printer: &Printer) -> Option<Wanted> {
    let can = |calculator: &Calculator| {
        calculator.has_slices(operands.op) && suits(&calculator.working().format)
    };
    let shows_operands = printer.layout.shows_any(&[
        Field::Input,
        Field::ABits,
        Field::BBits,
        Field::CBits,
        Field::Second,
    ]);
    printer.wanted_of_kernels().filter(|_| results.calculators.iter().all(can) && !shows_operands)
}

/// How many of the first `most` lines have exactly `arity` tokens each.
fn whole_rows(many: &Group, arity: usize, most: usize) -> usize {
    let line = |at: usize| many.tokens.get(at).map(|token| token.line);
    let is_row = |&at: &usize| line(at + arity - 1) == line(at) && line(at + arity) != line(at);
    (0..many.tokens.len()).step_by(arity).take(most).take_while(is_row).count()
}

#[derive(Default)]
pub struct RowTiles {
    operands: [TileResults; 3],
    results: Vec<TileResults>,
}

impl RowTiles {
    /// Reads the operands of `len` rows, and returns how many rows come before the first bad one.
    fn read(
        &mut self,
        operands: &Operands,
        many: &Group,
        calculator: &Calculator,
        mut len: usize,
        wanted: Wanted,
    ) -> usize {
        let (plan, stride) = (calculator.operand_plan(), operands.arity);
        for (first, read) in self.operands.iter_mut().enumerate().take(stride) {
            let code = |row: usize| {
                Pattern::read(
                    many.batch.text_of(many.tokens[row * stride + first]).ok()?,
                    operands.radix,
                    &plan.format,
                )
                .ok()
            };
            let start = Position { series: first as u64, index: many.index / stride as u64 };
            len = match operands.bits || len == 0 {
                true => (0..len)
                    .map_while(|row| code(row).map(|code| read.codes[row] = code as u32))
                    .count(),
                false => read.read(
                    &Column { literals: &operands.literals, many, first, stride },
                    len,
                    plan,
                    start,
                    wanted,
                ),
            };
        }
        len
    }

    fn codes(&self) -> [&[u32]; 3] {
        self.operands.each_ref().map(|operand| &operand.codes[..])
    }

    /// See [`crate::cli::job::Job::answer_many`].
    pub fn answer(&mut self, rows: &Rows, many: Group, sink: &mut Sink) -> usize {
        let Some(wanted) = rows.wanted else { return 0 };
        let (calculators, arity) = (&rows.results.calculators, rows.operands.arity);
        let (mut len, mut all_results) = (
            whole_rows(&many, arity, TILE.div_ceil(calculators.len())),
            std::mem::take(&mut self.results),
        );
        // Rounding a literal is a step, and reading bits is none.
        let literals = if rows.operands.bits { 0 } else { arity };
        all_results.resize_with(calculators.len(), TileResults::default);
        for (calculator, results) in calculators.iter().zip(&mut all_results) {
            len = self.read(&rows.operands, &many, calculator, len, wanted);
            let start = Position { series: literals as u64, index: many.index / arity as u64 };
            let raised = calculator.apply_slice(
                rows.operands.op,
                &self.codes()[..arity],
                len,
                &mut results.lanes(start, wanted),
            );
            len = results.valid_len(len, raised);
            for operand in &self.operands[..literals] {
                results.flags[..len]
                    .iter_mut()
                    .zip(&operand.flags)
                    .for_each(|(flags, own)| *flags |= own);
            }
        }
        self.results = all_results;
        self.results.iter().for_each(|results| sink.raised |= results.raised(len));

        let result = |id: usize, row: usize| {
            let subject = Subject { plan: calculators[id].working(), blocks: None, id: Some(id) };
            let (result, origin) = (
                self.results[id].get(row),
                Origin { text: b"", line: many.tokens[row * arity].line },
            );
            Conversion { flags: result.flags, ..Conversion::of_code(subject, origin, result.code) }
        };
        match &calculators[..] {
            [only] => {
                sink.lines(&self.results[0].codes[..len], only.working().format.width(), |row| {
                    result(0, row)
                })
            }
            _ => sink.side_by_side(len, calculators.len(), result),
        }
        len * arity
    }

    /// Adds rows to a running total, and returns the number of their tokens.
    pub fn accumulate(
        &mut self,
        operands: &Operands,
        many: Group,
        calculator: &Calculator,
        (total, run): &mut (Scalar, Evaluation),
    ) -> usize {
        let len = if operands.arity == 1 {
            many.tokens.len().min(TILE)
        } else {
            whole_rows(&many, operands.arity, TILE)
        };
        let len = self.read(operands, &many, calculator, len, Wanted::All);
        let len = calculator.accumulate_slice(total, &self.codes()[..operands.arity], len, run);
        self.operands[..if operands.bits { 0 } else { operands.arity }]
            .iter()
            .for_each(|operand| run.flags |= operand.raised(len));
        len * operands.arity
    }
}
