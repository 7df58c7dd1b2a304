//! `table`: which values does this format have?

mod codes;

use anyhow::{Result, anyhow, bail};

use self::codes::{Codes, landmarks};
use crate::arith::{Op, Operand};
use crate::cli::commands::arith::calculators;
use crate::cli::commands::arith::record::{self, OPERAND_FIELDS, Results};
use crate::cli::commands::arith::rows::{operation_names, parse_operation};
use crate::cli::commands::info;
use crate::cli::conversion::{self, Conversion, Origin, Subject, bits};
use crate::cli::job::MAX_THREADS;
use crate::cli::options::{FormatOptions, Formats, Offering, OutputOptions, RoundOptions, refuse};
use crate::cli::view::table::MAX_ROWS;
use crate::cli::view::{Field, FieldSet, Printer, Record, Sink, View};
use crate::cli::{Status, cards};
use crate::convert::Flags;
use crate::format::{Format, names};
use crate::scale::Target;
use crate::stream::pipeline::{self, Turn};

const EXAMPLES: &str = "\
Examples:
  numbits table                           all built-in formats and their limits
  numbits table e2m1                      every code
  numbits table e4m3 --grid               every code, in one picture
  numbits table bf16 --range 1..2         the values in an interval
  numbits table e4m3 --op mul --csv --fields a_bits,b_bits,bits,flags";

/// Rows that a thread takes at a time.
const PIECE: u128 = 1 << 12;

/// Which values does this format have?
#[derive(clap::Args)]
#[command(before_help = EXAMPLES, override_usage = "numbits table [OPTIONS] [FORMAT]")]
pub struct Table {
    #[command(flatten)]
    formats: FormatOptions,
    /// Only the values in this closed interval
    #[arg(long, value_name = "LO..HI")]
    range: Option<String>,
    /// Draw a format of up to 8 bits as a square
    #[arg(long, conflicts_with_all = ["range", "op", "keep_going", "view", "fields"])]
    grid: bool,
    /// The result of this operation for every operand or pair, as golden vectors
    #[arg(
        long,
        value_name = "NAME",
        value_parser = Offering(operation_names),
        hide_possible_values = true
    )]
    op: Option<String>,
    /// With --op: report and leave out the rows that have no result, as 0 / 0 in fp4; exit with 2
    /// at the end
    #[arg(long, requires = "op")]
    keep_going: bool,
    #[command(flatten)]
    rounding: RoundOptions,
    #[command(flatten)]
    output: OutputOptions,
}

impl Table {
    pub fn run(&self) -> Result<Status> {
        let formats = self.formats.resolve("")?;
        if self.op.is_none() {
            refuse(&self.rounding.given(), "is for rounding, which table does only with --op")?;
        }
        if formats.implicit {
            let given = [
                ("--range", self.range.is_some()),
                ("--grid", self.grid),
                ("--op", self.op.is_some()),
                ("--like", !self.rounding.like.is_empty()),
            ];
            refuse(&given, "needs a format; name one, as in -f e4m3fn")?;
            return info::print(
                &names::built_in().iter().cloned().map(Into::into).collect::<Vec<_>>(),
                &self.output,
                true,
            );
        }
        let format = formats.only("table")?.scalar()?;
        let codes = match &self.range {
            Some(range) => Some(Codes::in_range(format, range)?),
            None => (format.width() <= 16).then(|| Codes::all(format)),
        };
        let too_wide = || {
            anyhow!(
                "{format} has too many codes to list; pick some with --range, as in --range 1..1.001"
            )
        };
        if let Some(name) = &self.op {
            return self.operations(name, &formats, &codes.ok_or_else(too_wide)?);
        }
        let targets = self.rounding.targets(&formats)?;
        let [target] = &targets[..] else { bail!("without --op, table takes one library") };
        let table = FieldSet::those(&[
            (Field::Landmark, codes.is_none()),
            (Field::Bits, true),
            (Field::Binary, format.width() <= 16),
            (Field::Class, codes.is_some()),
            (Field::Value, true),
        ]);
        let fields = FieldSet {
            all: conversion::fields(false, false),
            extra: vec![Field::Meaning, Field::Landmark],
            plain: vec![Field::Value],
            table,
        };
        let layout =
            self.output.layout(if self.grid { View::Card } else { View::Table }, &fields)?;
        match codes {
            _ if self.grid => grid(format, Printer::new(layout, Flags::NONE)),
            Some(codes) => {
                let row = |index, sink: &mut Sink| {
                    sink.line(&listed(target, codes.get(index)));
                    Ok(())
                };
                generate(codes.len(), &Printer::new(layout, Flags::NONE), false, row)
            }
            None if layout.view == View::Table || layout.shows_any(&[Field::Landmark]) => {
                Printer::new(layout, Flags::NONE).print(|sink, _| {
                    landmarks(format)
                        .into_iter()
                        .for_each(|(name, code)| sink.line(&Landmark(name, listed(target, code))));
                    Ok(())
                })
            }
            None => Err(too_wide()),
        }
    }

    fn operations(&self, name: &str, formats: &Formats, codes: &Codes) -> Result<Status> {
        let (op, accumulates) = parse_operation(name)?;
        if accumulates || op == Op::Ldexp {
            bail!(
                "table --op takes operands of one format, which {name} does not; use `numbits arith --op {name}`"
            );
        }
        let (len, arity) = (codes.len(), op.arity());
        let count = len
            .checked_pow(arity as u32)
            .ok_or_else(|| anyhow!("that is too many rows; narrow --range"))?;
        let calculators = calculators(formats, &self.rounding, None)?;
        let mut fields = record::fields(false, formats, &self.rounding, Some(op));
        fields.table.retain(|field| matches!(field, Field::Round | Field::Like));
        fields.table.extend(OPERAND_FIELDS[..arity].iter().chain(&[
            Field::Bits,
            Field::Value,
            Field::Flags,
        ]));
        let mut layout = self.output.layout(View::Table, &fields)?;
        if layout.is_open && count.saturating_mul(calculators.len() as u128) > MAX_ROWS as u128 {
            layout.view = View::Plain;
        }
        let results = Results::new(calculators, &layout, false);
        let row = |index: u128, sink: &mut Sink| {
            let (mut operands, mut rest) = ([const { Operand::Code(0) }; 3], index);
            for operand in operands[..arity].iter_mut().rev() {
                let slower = u64::try_from(rest).map_or_else(
                    |_| rest / len,
                    |rest| (rest / len.min(u64::MAX.into()) as u64).into(),
                );
                (*operand, rest) = (Operand::Code(codes.get(rest - slower * len)), slower);
            }
            let format = results.calculators[0].operand_format();
            let text = || {
                operands[..arity]
                    .iter()
                    .filter_map(|x| Some(bits(format, results.calculators[0].operand_code(x)?)))
                    .collect::<Vec<_>>()
                    .join(" ")
            };
            let shown = if results.shows_input { text() } else { String::new() };
            for (id, calculator) in results.calculators.iter().enumerate() {
                let answer = calculator.row(op, &operands[..arity], index as u64, results.detail);
                let emitted = results.emit(
                    sink,
                    calculator,
                    id,
                    Origin { text: shown.as_bytes(), line: 0 },
                    &operands[..arity],
                    answer,
                );
                emitted.map_err(|error| {
                    anyhow!("{name} of {}: {error}; --keep-going leaves such rows out", text())
                })?;
            }
            sink.end_value();
            Ok(())
        };
        generate(count, &Printer::new(layout, self.rounding.fail_on()?), self.keep_going, row)
    }
}

#[inline(always)]
fn listed(target: &Target, code: u128) -> Conversion<'_> {
    // Each code comes up once, so there is nothing to remember.
    Conversion::of_code(Subject { id: None, ..Subject::of(target, 0) }, Origin::default(), code)
}

fn grid(format: &Format, printer: Printer) -> Result<Status> {
    if format.width() > 8 {
        bail!(
            "--grid draws formats of up to 8 bits, and {format} has {}; use --range to list some of its values",
            format.width()
        );
    }
    printer.print(|sink, _| {
        cards::grid(&mut sink.page(), format);
        Ok(())
    })
}

/// Prints rows 0 to `count`, made on all cores.
fn generate(
    count: u128,
    printer: &Printer,
    keep_going: bool,
    row: impl Fn(u128, &mut Sink) -> Result<()> + Sync,
) -> Result<Status> {
    if printer.layout.view == View::Table && count > MAX_ROWS as u128 {
        bail!(
            "that is {count} rows, and a table holds at most {MAX_ROWS}; narrow --range, or use --csv, --json or --plain"
        );
    }
    let mut starts = (0..count.max(1)).step_by(PIECE as usize);
    let made = pipeline::run(
        MAX_THREADS,
        || (0, Sink::new(&printer.layout)),
        |state| starts.next().map(|start| state.0 = start).is_some(),
        |(start, sink), turn: &Turn<anyhow::Error>| {
            for index in *start..count.min(start.saturating_add(PIECE)) {
                let mark = sink.out.len();
                let made = row(index, sink).inspect_err(|_| sink.out.truncate(mark));
                if made.is_err() || sink.is_full() {
                    if !turn.wait() {
                        return Ok(());
                    }
                    printer.flush(sink)?;
                    match made {
                        Err(error) if keep_going => printer.report(&error),
                        made => made?,
                    }
                }
            }
            if turn.wait() { printer.flush(sink) } else { Ok(()) }
        },
    );
    let printed = printer.finish();
    made.and(printed)
}

struct Landmark<'a>(&'static str, Conversion<'a>);

impl Record for Landmark<'_> {
    fn write(&self, field: Field, out: &mut Vec<u8>) {
        if field == Field::Landmark {
            out.extend_from_slice(self.0.as_bytes())
        } else {
            self.1.write(field, out)
        }
    }
}
