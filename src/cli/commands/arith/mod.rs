//! `arith`: what does this calculation give, and where is precision lost?

pub mod record;
pub mod rows;
mod tiles;

use anyhow::{Result, bail};

use self::record::Results;
use self::rows::{Accumulation, Operands, RowCheck, Rows, operation_names, parse_operation};
use crate::arith::{Calculator, Detail, Op, Patterns, Program};
use crate::cli::check::{Check, verdict_layout};
use crate::cli::conversion::Origin;
use crate::cli::job::{self, Fault, Group, Job};
use crate::cli::options::{
    FormatOptions, Formats, InputOptions, Offering, OutputOptions, RoundOptions, forbid,
    radix_parser, refuse,
};
use crate::cli::values::{Literals, point_at};
use crate::cli::view::{Field, Page, Printer, Sink, View, write_stdout};
use crate::cli::{Status, cards};
use crate::format::{Format, Radix, names};
use crate::scale::Target;
use crate::stream::Syntax;
use crate::text::quote;

const EXAMPLES: &str = "\
Examples:
  numbits arith bf16 '256 + 1'                  each step, and what it lost
  numbits arith '0.1 + 0.2'                     the common formats side by side
  numbits arith f32 'dot(e4m3([0.3, 100]), e4m3([2, 0.5]))'     mixed precision
  numbits arith f16 'x = 0.1; x += 2; exp(x)'   variables and functions
  numbits arith f16 --op mul --bits < pairs     one result for each row";

const LANGUAGE: &str = "\
An expression has + - * / ^, comparisons, variables (x = 1; x += 2; x), casts
(bf16(x)), bits(0x3c00), lists with sum, dot and scaled_dot, the constants pi, e,
max, min_normal, min_subnormal and eps, and C's functions, correctly rounded.";

/// What does this calculation give, and where is precision lost?
#[derive(clap::Args)]
#[command(before_help = format!("{EXAMPLES}\n\n{LANGUAGE}"))]
pub struct Arith {
    /// Expressions, each in quotes; with --op, operands. Without any, standard input
    #[arg(value_name = "EXPR")]
    pub expressions: Vec<String>,
    #[command(flatten)]
    formats: FormatOptions,
    /// Read rows of operands for add, sub, mul, div or a function; sum and dot accumulate over the
    /// rows
    #[arg(
        long,
        value_name = "NAME",
        value_parser = Offering(operation_names),
        hide_possible_values = true
    )]
    pub op: Option<String>,
    /// Operands such as 0x3c00 are bit patterns, and the plain view prints bits
    #[arg(long)]
    bits: bool,
    /// The operands of --op are in this format, not the working one
    #[arg(
        long,
        value_name = "FORMAT",
        requires = "op",
        value_parser = Offering::FORMATS,
        hide_possible_values = true
    )]
    from: Option<String>,
    /// Each row of --op ends with the bits that something else gave: say which rule explains them
    #[arg(long, requires = "op")]
    check: bool,
    /// How to read bit patterns that have no prefix
    #[arg(long, value_parser = radix_parser())]
    radix: Option<Radix>,
    #[command(flatten)]
    rounding: RoundOptions,
    #[command(flatten)]
    pub input: InputOptions,
    #[command(flatten)]
    output: OutputOptions,
}

/// A calculator for each format under each mode or library.
pub(super) fn calculators(
    formats: &Formats,
    rounding: &RoundOptions,
    from: Option<Format>,
) -> Result<Vec<Calculator>> {
    formats.specs.iter().try_for_each(|spec| spec.scalar().map(drop))?;
    let calculator =
        |target: &Target| Ok(Calculator::new(target.plan().clone(), from.clone(), rounding.daz)?);
    rounding.targets(formats)?.iter().map(calculator).collect()
}

impl Arith {
    pub fn run(&self) -> Result<Status> {
        let formats = self.formats.resolve(names::COMMON)?;
        let calculators = calculators(
            &formats,
            &self.rounding,
            self.from.as_deref().map(str::parse).transpose()?,
        )?;
        let Some(name) = &self.op else {
            return self.run_expressions(&formats, calculators);
        };
        let (op, accumulates) = parse_operation(name)?;
        let arity = op.arity() - usize::from(accumulates);
        forbid(
            self.radix.is_some() && !self.bits && !self.check,
            "--radix is for bit patterns; add --bits",
        )?;
        refuse(
            &[
                ("--bits", self.bits && formats.implicit && self.from.is_none()),
                ("--check", self.check && formats.implicit),
            ],
            "needs a format; name one with -f",
        )?;
        forbid(
            self.check && accumulates,
            "--check takes a result on each row, and sum and dot have one in all",
        )?;
        let per_row = arity + usize::from(self.check);
        refuse(
            &[("--column", self.input.split.column.is_some() && per_row > 1)],
            &format!("gives one value a row, and this needs {per_row}"),
        )?;
        let literals = Literals { notation: self.input.split.notation(), bits_cure: "pass --bits" };
        let operands = Operands { op, arity, bits: self.bits, radix: self.radix, literals };
        let (input, keep_going) = (
            self.input.open(&self.expressions, per_row, self.input.split.syntax()?)?,
            self.input.keep_going,
        );
        if self.check {
            let printer = Printer::new(verdict_layout(&self.output)?, self.rounding.fail_on()?);
            return job::run(
                &Check::new(RowCheck::new(operands, calculators)?),
                input,
                &printer,
                keep_going,
            );
        }
        let rows = if accumulates {
            self.expressions.len().min(1)
        } else {
            self.expressions.len().div_ceil(arity)
        };
        let (results, printer) =
            self.results(&formats, calculators, rows, Some(op).filter(|_| !accumulates))?;
        let wanted = tiles::wanted(&operands, &results, &printer);
        match accumulates {
            true => job::run(
                &Accumulation::new(operands, results, name, wanted.is_some()),
                input,
                &printer,
                keep_going,
            ),
            false => job::run(&Rows { operands, results, wanted }, input, &printer, keep_going),
        }
    }

    fn run_expressions(&self, formats: &Formats, calculators: Vec<Calculator>) -> Result<Status> {
        let split = &self.input.split;
        refuse(
            &[
                ("--decimal-comma", split.decimal_comma),
                ("--delimiter", split.delimiter.is_some() && split.column.is_none()),
            ],
            "is for the rows of --op; an expression has its own commas",
        )?;
        if self.expressions.iter().any(|word| Op::is_symbol(word.trim())) {
            bail!(
                "the shell split the expression; put it in quotes: numbits arith {}",
                quote(self.expressions.join(" "))
            );
        }
        let (results, printer) =
            self.results(formats, calculators, self.expressions.len(), None)?;
        let syntax = if split.column.is_some() { split.syntax()? } else { Syntax::lines() };
        let job =
            Expressions { results, patterns: Patterns { radix: self.radix, bare_hex: self.bits } };
        let status = job::run(
            &job,
            self.input.open(&self.expressions, 1, syntax)?,
            &printer,
            self.input.keep_going,
        )?;
        if let ([text], View::Table, true) =
            (&self.expressions[..], printer.layout.view, printer.layout.is_open)
        {
            write_stdout(&job.footer(text.trim()))?;
        }
        Ok(status)
    }

    /// `count` is the number of calculations in the arguments.
    fn results(
        &self,
        formats: &Formats,
        calculators: Vec<Calculator>,
        count: usize,
        op: Option<Op>,
    ) -> Result<(Results, Printer)> {
        let mut fields = record::fields(count != 1, formats, &self.rounding, op);
        if self.bits && !op.is_some_and(Op::is_test) {
            fields.plain = vec![Field::Code];
        }
        let layout = self.output.layout(
            InputOptions::default_view(&self.expressions[..count], calculators.len()),
            &fields,
        )?;
        formats.suit(&layout)?;
        Ok((
            Results::new(calculators, &layout, formats.implicit),
            Printer::new(layout, self.rounding.fail_on()?),
        ))
    }
}

struct Expressions {
    results: Results,
    patterns: Patterns,
}

impl Expressions {
    /// What a table of one expression leaves out: its true value, and what the events mean.
    fn footer(&self, text: &str) -> Vec<u8> {
        let (mut program, mut out) = (Program::default(), Vec::new());
        if program.compile(text).is_ok() {
            let evaluate = |calculator: &Calculator| {
                calculator.clone().evaluate(&program, text, self.patterns, 0, Detail::Trace).ok()
            };
            cards::calculations_footer(
                &mut Page::new(&mut out, false),
                &self.results.calculators.iter().filter_map(evaluate).collect::<Vec<_>>(),
            );
        }
        out
    }
}

impl Job for Expressions {
    /// Each thread has its own calculators, which remember the formats of casts.
    type Scratch = (Program, Vec<Calculator>);

    fn answer(
        &self,
        group: Group,
        (program, calculators): &mut Self::Scratch,
        sink: &mut Sink,
    ) -> Result<(), Fault> {
        let token = group.tokens[0];
        let origin = Origin { text: group.text(token)?, line: token.line };
        let text = str::from_utf8(origin.text).expect("the input was decoded to UTF-8");
        let fault = |error| Fault::new(token, point_at(text, &error));
        program.compile(text).map_err(fault)?;
        if calculators.is_empty() {
            calculators.clone_from(&self.results.calculators);
        }
        for (id, calculator) in calculators.iter_mut().enumerate() {
            let answer =
                calculator.evaluate(program, text, self.patterns, group.index, self.results.detail);
            self.results.emit(sink, calculator, id, origin, &[], answer).map_err(fault)?;
        }
        sink.end_value();
        Ok(())
    }
}
