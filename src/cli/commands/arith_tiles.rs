//! `arith --op` on the vector path: a tile of rows at a time.

use super::arith_rows::Rows;
use super::encode_tiles::{TileResults, suits};
use crate::arith::Calculator;
use crate::cli::conversion::{Conversion, Origin, Subject};
use crate::cli::job::Group;
use crate::cli::view::{Field, Printer, Sink};
use crate::convert::{Flags, Lanes, Position, TILE, Wanted};
use crate::format::Pattern;

/// What to ask of the vector kernels, if they can serve these rows in this view.
pub fn wanted(rows: &Rows, printer: &Printer) -> Option<Wanted> {
    let can = |calculator: &Calculator| {
        calculator.has_slices(rows.operands.op) && suits(&calculator.working().format)
    };
    let shows_operands = printer.layout.shows_any(&[
        Field::Input,
        Field::ABits,
        Field::BBits,
        Field::CBits,
        Field::Second,
    ]);
    printer
        .wanted_of_kernels()
        .filter(|_| rows.results.calculators.iter().all(can) && !shows_operands)
}

#[derive(Default)]
pub struct RowTiles {
    values: Vec<f64>,
    operands: [TileResults; 3],
    results: Vec<TileResults>,
}

impl RowTiles {
    /// Reads one operand of each of `len` rows, and returns how many come before the first bad one.
    fn read(
        &mut self,
        rows: &Rows,
        many: &Group,
        calculator: &Calculator,
        column: usize,
        len: usize,
        wanted: Wanted,
    ) -> usize {
        let (operands, plan, read) =
            (&rows.operands, calculator.operand_plan(), &mut self.operands[column]);
        let token = |row: usize| many.tokens[row * operands.arity + column];
        if operands.bits {
            let code = |row| {
                Pattern::read(many.batch.text_of(token(row)).ok()?, operands.radix, &plan.format)
                    .ok()
            };
            return (0..len)
                .map_while(|row| code(row).map(|code| read.codes[row] = code as u32))
                .count();
        }
        self.values.resize(len, 0.0);
        let (len, blur) = operands.literals.approximate(
            many,
            &many.tokens[column..],
            operands.arity,
            &plan.format,
            &mut self.values,
        );
        let start = Position { series: column as u64, index: many.index / operands.arity as u64 };
        let mut out = Lanes { start, wanted, codes: &mut read.codes, flags: &mut read.flags };
        let raised = plan.encode_slice(
            &self.values[..len],
            blur,
            &|row| operands.literals.checked_value(many, token(row), &plan.format),
            &mut out,
        );
        read.valid_len(len, raised)
    }

    /// See [`crate::cli::job::Job::answer_many`].
    pub fn answer(&mut self, rows: &Rows, many: Group, sink: &mut Sink) -> usize {
        let Some(wanted) = rows.wanted else { return 0 };
        let (calculators, arity, tokens) =
            (&rows.results.calculators, rows.operands.arity, many.tokens);
        let is_row = |&at: &usize| {
            let line = |at: usize| tokens.get(at).map(|token| token.line);
            line(at + arity - 1) == line(at) && line(at + arity) != line(at)
        };
        let mut len = (0..tokens.len())
            .step_by(arity)
            .take(TILE.div_ceil(calculators.len()))
            .take_while(is_row)
            .count();
        self.results.resize_with(calculators.len(), TileResults::default);
        for (id, calculator) in calculators.iter().enumerate() {
            len = (0..arity).fold(len, |len, column| {
                if len == 0 { 0 } else { self.read(rows, &many, calculator, column, len, wanted) }
            });
            // Rounding a literal is a step, and reading bits is none.
            let (literals, results) =
                (if rows.operands.bits { 0 } else { arity }, &mut self.results[id]);
            let start = Position { series: literals as u64, index: many.index / arity as u64 };
            let mut out =
                Lanes { start, wanted, codes: &mut results.codes, flags: &mut results.flags };
            let raised = calculator.apply_slice(
                rows.operands.op,
                &self.operands.each_ref().map(|operand| &operand.codes[..])[..arity],
                len,
                &mut out,
            );
            len = results.valid_len(len, raised);
            for operand in &self.operands[..literals] {
                results.flags[..len]
                    .iter_mut()
                    .zip(operand.flags)
                    .for_each(|(flags, own)| *flags |= own);
            }
        }
        sink.raised |= Flags(self.results.iter().fold(0, |raised, results| {
            results.flags[..len].iter().fold(raised, |raised, flags| raised | flags)
        }) as u8);

        let result = |id: usize, row: usize| {
            let subject = Subject { plan: calculators[id].working(), blocks: None, id: Some(id) };
            let (result, origin) =
                (self.results[id].get(row), Origin { text: b"", line: tokens[row * arity].line });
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
}
