//! `encode`: what does this number become?

use anyhow::{Result, bail};

use super::encode_check::EncodeCandidates;
use super::encode_tiles::Tiles;
use crate::cli::check::{self, Check};
use crate::cli::conversion::{self, Absent, Conversion, Origin, Subject, write_bits};
use crate::cli::job::{self, Fault, Group, Job};
use crate::cli::options::{
    FormatOptions, Formats, InputOptions, OutputOptions, RoundOptions, radix_parser, refuse,
};
use crate::cli::tile::suits;
use crate::cli::values::Literals;
use crate::cli::view::{Field, FieldSet, Layout, Printer, Record, Sink, View};
use crate::cli::{Status, cards};
use crate::convert::{Encoded, Flags, Position, Wanted};
use crate::format::{Packing, Radix, names};
use crate::number::{Value, print};
use crate::scale::Target;
use crate::stream::{Grouping, Token};
use crate::text::quote;

const EXAMPLES: &str = "\
Examples:
  numbits encode bf16 0.1                   the bits, the neighbours, the error
  numbits encode 0.1                        the common formats side by side
  numbits encode e4m3 500 --like all        what each library gives, and why
  numbits encode f16 -r all 2049            every rounding mode
  numbits encode mxfp4 0.3 -1.2 7           a block with its scale
  numbits encode e4m3fn < weights.txt       one code a line, for a pipeline
  numbits encode bf16 -r all --check < log  which mode a device follows";

/// What does this number become?
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Encode {
    /// Numbers such as 0.1, -inf, 0x1.8p3, 1/3 or '1+2^-11'. Without any, standard input
    #[arg(value_name = "VALUE")]
    pub values: Vec<String>,
    #[command(flatten)]
    formats: FormatOptions,
    /// For 1-, 2- and 4-bit formats: one byte a line, with the first value in the low bits
    #[arg(long, conflicts_with_all = ["raw", "check", "explain"])]
    packed: bool,
    /// Write the codes as binary data
    #[arg(long, conflicts_with = "check")]
    raw: bool,
    /// With --packed or --raw: the first value goes in a byte's high bits
    #[arg(long)]
    high_first: bool,
    /// With --raw: the high byte comes first
    #[arg(long, requires = "raw")]
    big_endian: bool,
    /// Each line is a value and the bits that something else gave: say which rule explains them
    #[arg(long)]
    check: bool,
    /// With --check: how to read bits that have no prefix
    #[arg(long, requires = "check", value_parser = radix_parser())]
    radix: Option<Radix>,
    #[command(flatten)]
    rounding: RoundOptions,
    #[command(flatten)]
    pub input: InputOptions,
    #[command(flatten)]
    output: OutputOptions,
}

impl Encode {
    pub fn run(&self) -> Result<Status> {
        self.rounding.refuse_daz()?;
        let formats = self.formats.resolve(names::COMMON)?;
        let targets = self.rounding.targets(&formats)?;
        let shifts = formats.has_blocks() || self.packed || self.raw;
        refuse(
            &[("--keep-going", self.input.keep_going && shifts)],
            "does not go with blocks, --packed or --raw, where a gap would shift later values",
        )?;
        let literals = Literals {
            notation: self.input.split.notation(),
            bits_cure: "read bits with `numbits decode`",
        };
        let mut encoder = Encoder {
            wanted: None,
            targets,
            literals,
            implicit: formats.implicit,
            packing: self.packing(&formats)?,
            raw: self.raw,
        };
        let input = self.input.open(
            &self.values,
            if self.check { 2 } else { 1 },
            self.input.split.syntax()?,
        )?;
        let (fail_on, keep_going) = (self.rounding.fail_on()?, self.input.keep_going);
        if self.check {
            refuse(
                &[("--column", self.input.split.column.is_some())],
                "gives one value a line, and --check needs two",
            )?;
            let candidates = EncodeCandidates::new(encoder, &formats, self.radix)?;
            return job::run(
                &Check::new(candidates),
                input,
                &Printer::new(check::layout(&self.output)?, fail_on),
                keep_going,
            );
        }
        if encoder.packing.is_some() && encoder.targets.len() > 1 {
            bail!("--packed and --raw write one stream of bytes; pick one mode or library");
        }
        let printer = Printer::new(self.layout(&formats, &encoder)?, fail_on);
        encoder.wanted = printer
            .wanted_of_kernels()
            .filter(|_| encoder.targets.iter().all(|target| suits(target.format())));
        match encoder.packing.is_some_and(|packing| packing.lanes > 1)
            || formats.has_blocks()
            || printer.layout.is_open
        {
            true => job::run(&Together(encoder), input, &printer, keep_going),
            false => job::run(&encoder, input, &printer, keep_going),
        }
    }

    fn packing(&self, formats: &Formats) -> Result<Option<Packing>> {
        if !self.packed && !self.raw {
            return refuse(&[("--high-first", self.high_first)], "needs --packed or --raw")
                .map(|()| None);
        }
        let spec = formats.only(if self.raw { "--raw" } else { "--packed" })?;
        let packing = Packing::of(&spec.element).in_order(self.high_first, self.big_endian);
        let needs_lanes = [("--packed", self.packed), ("--high-first", self.high_first)]
            .map(|(name, given)| (name, given && packing.lanes == 1));
        refuse(
            &needs_lanes,
            &format!(
                "is for formats of 1, 2 or 4 bits, and {} has {}",
                spec.name(),
                spec.element.width()
            ),
        )?;
        refuse(
            &[("--raw", self.raw && spec.block.is_some())],
            "has no layout for a block format's scales; use --packed or --fields scale_bits,bits",
        )?;
        refuse(
            &self.output.given().map(|(name, given)| (name, given && self.raw)),
            "is a view of text, and --raw writes binary data",
        )?;
        Ok(Some(packing))
    }

    fn layout(&self, formats: &Formats, encoder: &Encoder) -> Result<Layout> {
        let blocks = formats.has_blocks();
        let fields = match self.packed {
            true => {
                let all = FieldSet::those(&[
                    (Field::Line, true),
                    (Field::Format, true),
                    (Field::ScaleBits, blocks),
                    (Field::Bits, true),
                    (Field::Hex, true),
                    (Field::Binary, true),
                    (Field::Flags, true),
                ]);
                FieldSet { table: all.clone(), all, extra: Vec::new(), plain: vec![Field::Code] }
            }
            false => rounded_fields(self.values.len() != 1, formats, &self.rounding),
        };
        let default = if encoder.packing.is_some() {
            View::Plain
        } else {
            InputOptions::default_view(&self.values, encoder.targets.len())
        };
        let mut layout = self.output.layout(default, &fields)?;
        if layout.view == View::Plain {
            formats.require_named_one_by_one()?;
        }
        // Blocks and libraries have cards that show several results at once.
        let compares_libraries = !self.rounding.like.is_empty()
            && encoder.targets.len() > formats.specs.len()
            && !formats.implicit;
        layout.is_open &= formats.specs.iter().all(|spec| spec.block.is_some())
            || (compares_libraries && !blocks);
        layout.view = if layout.is_open { View::Card } else { layout.view };
        Ok(layout)
    }
}

/// The fields of a rounded value. A table leaves out what is the same in every row.
pub(super) fn rounded_fields(
    several_inputs: bool,
    formats: &Formats,
    rounding: &RoundOptions,
) -> FieldSet {
    let (blocks, like) = (formats.has_blocks(), !rounding.like.is_empty());
    let table = FieldSet::those(&[
        (Field::Input, several_inputs),
        (Field::Format, formats.specs.len() > 1 || !(like || rounding.has_several_modes())),
        (Field::Round, rounding.has_several_modes()),
        (Field::Like, like),
        (Field::ScaleBits, blocks),
        (Field::Bits, true),
        (Field::Value, true),
        (Field::RelError, true),
        (Field::Flags, true),
    ]);
    FieldSet {
        all: conversion::fields(true, blocks),
        extra: vec![Field::Meaning],
        plain: vec![Field::Code],
        table,
    }
}

/// Answers each value on its own.
pub(super) struct Encoder {
    pub targets: Vec<Target>,
    pub literals: Literals,
    implicit: bool,
    pub packing: Option<Packing>,
    pub raw: bool,
    /// What to ask of the vector kernels, if they can serve.
    pub wanted: Option<Wanted>,
}

impl Encoder {
    /// How many values need each other: those of a block or of a byte.
    pub fn group_len(&self) -> usize {
        self.targets
            .iter()
            .map(Target::block_len)
            .fold(self.packing.map_or(1, |packing| packing.lanes), usize::max)
    }
}

#[cold]
pub(super) fn no_nan(group: &Group, token: Token, target: &Target) -> Fault {
    let text = quote(group.batch.text_of(token).unwrap_or_default());
    Fault::new(
        token,
        format_args!(
            "{text} needs a NaN, and {}; replace it with a number, or see --like",
            target.plan().no_nan()
        ),
    )
}

impl Job for Encoder {
    type Scratch = Tiles;

    fn answer_many(&self, many: Group, tiles: &mut Tiles, sink: &mut Sink) -> usize {
        tiles.answer(self, many, sink)
    }

    fn answer(&self, group: Group, _: &mut Tiles, sink: &mut Sink) -> Result<(), Fault> {
        let token = group.tokens[0];
        for (id, target) in self.targets.iter().enumerate() {
            let (plan, subject) = (target.plan(), Subject::of(target, id));
            let value = self.literals.value(&group, token, &plan.format)?;
            let Encoded { code, flags } =
                plan.convert(&value, plan.random(Position::at(group.index)));
            let origin = Origin { text: group.text(token)?, line: token.line };
            sink.raised |= flags;
            match (flags.intersects(Flags::NO_NAN), &self.packing) {
                (true, _) if self.implicit => sink.record(&Absent(subject, origin)),
                (true, _) => return Err(no_nan(&group, token, target)),
                (_, Some(packing)) => {
                    packing.write(&mut sink.out, packing.word([code]));
                    return Ok(());
                }
                (_, None) => sink.record(&Conversion {
                    input: Some(&value),
                    flags,
                    ..Conversion::of_code(subject, origin, code)
                }),
            }
        }
        sink.end_value();
        Ok(())
    }
}

/// One target's values and results for a group.
#[derive(Default)]
pub(super) struct Column {
    pub values: Vec<Value>,
    pub elements: Vec<Encoded>,
    pub scales: Vec<u8>,
}

impl Column {
    pub fn fill(
        &mut self,
        literals: &Literals,
        group: &Group,
        tokens: impl Iterator<Item = Token>,
        first: u64,
        target: &Target,
    ) -> Result<(), Fault> {
        self.values.clear();
        for token in tokens {
            self.values.push(literals.value(group, token, target.format())?);
        }
        target.encode_all(&self.values, Position::at(first), &mut self.elements, &mut self.scales);
        Ok(())
    }
}

/// The record of the value `at` in `group`. `scales` are those of the group's blocks.
#[inline(always)]
pub(super) fn record<'a>(
    group: &Group<'a>,
    at: usize,
    target: &'a Target,
    id: usize,
    result: Encoded,
    scales: &[u8],
) -> Conversion<'a> {
    let (token, shift) = (group.tokens[at], target.block_len().trailing_zeros());
    let origin = Origin { text: group.batch.text_of(token).unwrap_or_default(), line: token.line };
    let block =
        (target.blocks().map_or(0, |_| scales[at >> shift]), (group.index + at as u64) >> shift);
    Conversion {
        flags: result.flags,
        block,
        ..Conversion::of_code(Subject::of(target, id), origin, result.code)
    }
}

/// Answers values that need each other: those of a block or of a byte. It also draws the cards that show several results.
struct Together(Encoder);

impl Job for Together {
    type Scratch = (Vec<Column>, Tiles);

    fn grouping(&self) -> Grouping {
        Grouping::Count(self.0.group_len())
    }

    fn answer_many(&self, many: Group, (_, tiles): &mut Self::Scratch, sink: &mut Sink) -> usize {
        tiles.answer(&self.0, many, sink)
    }

    fn answer(
        &self,
        group: Group,
        (columns, _): &mut Self::Scratch,
        sink: &mut Sink,
    ) -> Result<(), Fault> {
        let Encoder { targets, literals, .. } = &self.0;
        columns.resize_with(targets.len(), Column::default);
        for (column, target) in columns.iter_mut().zip(targets) {
            column.fill(literals, &group, group.tokens.iter().copied(), group.index, target)?;
            let raised =
                column.elements.iter().fold(Flags::NONE, |raised, element| raised | element.flags);
            sink.raised |= raised;
            if raised.intersects(Flags::NO_NAN) && !sink.layout.is_open {
                let at = column
                    .elements
                    .iter()
                    .take_while(|element| !element.flags.intersects(Flags::NO_NAN))
                    .count();
                return Err(no_nan(&group, group.tokens[at], target));
            }
        }
        let result = |id: usize, at: usize| {
            let Column { values, elements, scales } = &columns[id];
            Conversion {
                input: Some(&values[at]),
                ..record(&group, at, &targets[id], id, elements[at], scales)
            }
        };
        match sink.layout.is_open {
            true => draw_cards(sink, targets, group.tokens.len(), &result),
            false => self.0.write(sink, group.tokens.len(), |at| columns[0].elements[at], result),
        }
        Ok(())
    }
}

impl Encoder {
    /// Writes `len` values' results. `first` gives those of the first target, without the rest of their records.
    #[inline(always)]
    pub fn write<'a>(
        &self,
        sink: &mut Sink,
        len: usize,
        first: impl Fn(usize) -> Encoded,
        result: impl Fn(usize, usize) -> Conversion<'a>,
    ) {
        let Some(packing) = self.packing else {
            return sink.side_by_side(len, self.targets.len(), result);
        };
        for lanes in (0..len).step_by(packing.lanes).map(|at| at..len.min(at + packing.lanes)) {
            let code = packing.word(lanes.clone().map(|at| first(at).code));
            if self.raw {
                packing.write(&mut sink.out, code);
            } else {
                let flags = lanes.clone().fold(Flags::NONE, |flags, at| flags | first(at).flags);
                sink.line(&Byte(Conversion { code, flags, ..result(0, lanes.start) }));
            }
        }
    }
}

fn draw_cards<'a>(
    sink: &mut Sink,
    targets: &[Target],
    len: usize,
    result: &dyn Fn(usize, usize) -> Conversion<'a>,
) {
    if targets[0].blocks().is_none() {
        let results: Vec<Conversion> = (0..targets.len()).map(|id| result(id, 0)).collect();
        return results.chunk_by(|a, b| a.format() == b.format()).for_each(|same_format| {
            cards::comparison(
                &mut sink.page(),
                same_format,
                same_format[0].input.expect("an encoded value"),
            )
        });
    }
    for (id, blocks) in
        targets.iter().enumerate().filter_map(|(id, target)| Some((id, target.blocks()?)))
    {
        let elements: Vec<Conversion> = (0..len).map(|at| result(id, at)).collect();
        elements
            .chunks(blocks.block.len())
            .for_each(|block| cards::block(&mut sink.page(), blocks, block));
    }
}

/// A byte of packed codes, in the place of its first one.
struct Byte<'a>(Conversion<'a>);

impl Record for Byte<'_> {
    #[inline(always)]
    fn write(&self, field: Field, out: &mut Vec<u8>) {
        if field == Field::Code && self.0.subject.blocks.is_some() {
            self.0.write(Field::ScaleBits, out);
            out.push(b':');
        }
        match field {
            Field::Code | Field::Bits => write_bits(out, self.0.code, 2),
            Field::Hex => print::hex(out, self.0.code, 2),
            Field::Binary => print::binary(out, self.0.code, 8),
            _ => self.0.write(field, out),
        }
    }
}
