//! Rows of operands: one operation on each, or a running total over them.

use super::calculator::{OPERAND, RESULT, WORKING};
use super::{Answer, ArithError, Calculator, Detail, Evaluation, Op, Operand, Outcome, Scalar};
use crate::convert::{Flags, Lanes, Plan, Widener};
use crate::format::Format;

impl Calculator {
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

    /// One operation on the first `len` of a tile of rows, given as codes. [`Flags::NO_NAN`] marks
    /// a row that has no result.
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

    /// As [`Calculator::accumulate`] on the first `len` of a tile of rows, given as codes, in any
    /// mode but stochastic and with no true value. Returns how many rows come before one that
    /// has no result.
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
